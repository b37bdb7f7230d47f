/* The configured seed, presets and packs, and how versions and keys follow them. */
#include "asking.h"
#include "service/catalog/catalog_contents.h"

#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>

#define CELL "/area?width=1&height=1"

static const char *version_of(const char *target)
{
    return member_of(ask("%s", target), "version");
}

START_TEST(one_version_serves_a_whole_world)
{
    static const char *const targets[] = {"/chunk/5/5.png?", "/tiles/3/1/1.png?", "/places?width=9&height=9&",
                                          "/nearest?kind=city&", "/tiles.json?"};
    const char *version = version_of(CELL "&seed=9&river_scale=1.234");
    ck_assert_int_eq(strlen(strchr(version, '-')), strlen("-01234567"));
    for (size_t i = 0; i < MG_COUNT(targets); i++) {
        reply loose = ask("%sseed=9&river_scale=1.234", targets[i]);
        reply pinned = ask("%sseed=9&river_scale=1.234&version=%s", targets[i], version);
        ck_assert(same_key(loose, pinned) && pinned.facts.pinned && !loose.facts.pinned);
        ck_assert_int_eq(ask("%sseed=8&river_scale=1.234&version=%s", targets[i], version).status,
                         MG_WRONG_VERSION);
        ck_assert_int_eq(ask("%sseed=9&river_scale=3&version=%s", targets[i], version).status,
                         MG_WRONG_VERSION);
    }
}
END_TEST

START_TEST(the_configured_seed_is_only_a_default)
{
    reply zero = ask("/dungeon");
    reply named = ask("/dungeon?seed=home");
    reply posted = post("/dungeon", "{}");
    reply described = ask("/algorithms");
    mg_error error;
    ASSERT_OK(use_catalog("home", NULL, NULL, &error));
    ck_assert(same_key(ask("/dungeon"), named) && same_bytes(ask("/dungeon"), named));
    ck_assert(same_key(ask("/dungeon?seed=0"), zero));
    ck_assert(!same_key(post("/dungeon", "{}"), posted) && !same_key(ask("/algorithms"), described));
    ck_assert_int_eq(ask("/dungeon?version=%s", member_of(zero, "version")).status, MG_WRONG_VERSION);
}
END_TEST

START_TEST(a_preset_is_its_settings)
{
    reply spelled_out = ask(CELL "&preset=overmap&river_scale=1.234");
    reply plain = ask(CELL);
    mg_error error;
    ASSERT_OK(
        use_catalog(NULL,
                    "{\"Wet\": {\"river_scale\": 1.234, \"preset\": \"overmap\", \"summary\": \"Damp.\"},"
                    " \"wetter\": {\"preset\": \"wet\"}, \"same\": {}}",
                    NULL, &error));
    ck_assert(same_key(ask(CELL "&preset=wet"), spelled_out) &&
              same_bytes(ask(CELL "&preset=WETTER"), spelled_out));
    ck_assert(same_key(ask(CELL "&preset=same"), plain));
    ck_assert_ptr_nonnull(strstr(ask("/algorithms").bytes,
                                 "{\"name\":\"Wet\",\"summary\":\"Damp.\",\"pack\":\"modern\",\"values\":{"));

    ASSERT_OK(use_catalog(NULL, "{\"overmap\": {\"river_scale\": 1.234}}", NULL, &error));
    ck_assert(same_bytes(ask(CELL "&preset=overmap"), spelled_out));
    /* These names were free in 1.0.0, where such a preset started from continents. */
    ASSERT_OK(use_catalog(NULL, "{\"island\": {}, \"Realms\": {\"preset\": \"island\"}}", NULL, &error));
    ck_assert(same_bytes(ask(CELL "&preset=island"), plain) && same_bytes(ask(CELL "&preset=realms"), plain));
    ck_assert(same_key(ask(CELL "&preset=island&generation=1"), ask(CELL "&generation=1")));
    ASSERT_OK(use_catalog(NULL, "{\"continents\": {\"river_scale\": 1.234}}", NULL, &error));
    ck_assert_str_ne(version_of(CELL), member_of(plain, "version"));
}
END_TEST

START_TEST(a_bad_preset_is_refused_by_name)
{
    static const char *const rows[][2] = {
        {"{\"a\": {\"river_scal\": 2}}",
         "presets: \"a\": unknown key \"river_scal\" (did you mean river_scale?)"},
        {"{\"a\": {\"river_scale\": -1}}", "presets: \"a\": river_scale must be"},
        {"{\"a\": {\"preset\": \"b\"}, \"b\": {}}",
         "preset must be one of continents, overmap, archipelago, realms, island, not"},
        {"{\"a\": 1}", "an object of settings"},
        {"{\"a\": {}, \"A\": {}}", "only in letter case"},
        {"[]", "presets must be an object"},
    };
    for (size_t i = 0; i < MG_COUNT(rows); i++) {
        reply refusal = {0};
        refusal.status = use_catalog(NULL, rows[i][0], NULL, &refusal.error);
        expect_refusal(refusal, MG_INVALID, rows[i][1]);
    }
}
END_TEST

static void write_file(const char *root, const char *folder, const char *name, const char *text)
{
    char path[256];
    snprintf(path, sizeof path, "%s/%s", root, folder);
    mkdir(path, S_IRWXU);
    snprintf(path, sizeof path, "%s/%s/%s", root, folder, name);
    FILE *file = fopen(path, "w");
    ck_assert(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

static int remove_entry(const char *path, const struct stat *file, int type, struct FTW *walk)
{
    (void)file, (void)type, (void)walk;
    return remove(path);
}

START_TEST(a_pack_counts_only_where_it_is_used)
{
    char root[] = "/tmp/mapgen-packs-XXXXXX";
    ck_assert_ptr_nonnull(mkdtemp(root));
    reply built_in = ask("/dungeon?algo=fixed");
    write_file(root, "My Rooms", "a.txt", "#####\n#@.>#\n#####\n");
    write_file(root, ".git", "junk.txt", "?");
    write_file(root, ".", "README.txt", "?");
    mg_error error;
    ASSERT_OK(use_catalog(NULL, NULL, root, &error));
    reply before = ask("/dungeon?algo=fixed&pack=my+rooms");
    reply unused = ask("/dungeon?algo=cave&vaults=0&pack=my+rooms");
    ck_assert(same_key(ask("/dungeon?algo=fixed"), built_in) && !same_key(before, built_in));

    write_file(root, "My Rooms", "a.txt", "######\n#@..>#\n######\n");
    write_file(root, "shaft", "a.txt", "#####\n#@.>#\n#####\n");
    ASSERT_OK(use_catalog(NULL, NULL, root, &error));
    ck_assert_str_ne(version_of("/dungeon?algo=fixed&pack=my+rooms"), member_of(before, "version"));
    ck_assert(same_bytes(ask("/dungeon?algo=cave&vaults=0&pack=my+rooms"), unused));
    ck_assert_str_eq(version_of("/dungeon?algo=fixed"), member_of(before, "version"));

    reply refusal = {0};
    write_file(root, "shaft", "a.txt", "#?#");
    refusal.status = use_catalog(NULL, NULL, root, &refusal.error);
    expect_refusal(refusal, MG_INVALID, "a.txt:1:2");
    write_file(root, ".", "pack.json", "{}");
    refusal.status = use_catalog(NULL, NULL, root, &refusal.error);
    expect_refusal(refusal, MG_INVALID, "is itself a pack");
    ck_assert_int_eq(nftw(root, remove_entry, 8, FTW_DEPTH | FTW_PHYS), 0);
    refusal.status = use_catalog(NULL, NULL, root, &refusal.error);
    expect_refusal(refusal, MG_INVALID, root);
}
END_TEST

static reply ask_with_rules(const char *root, const char *prefab, const char *manifest)
{
    write_file(root, "ruled", "a.txt", prefab);
    write_file(root, "ruled", "pack.json", manifest);
    mg_error error;
    ASSERT_OK(use_catalog(NULL, NULL, root, &error));
    return ask("/dungeon?algo=cave&pack=ruled");
}

START_TEST(a_pack_that_gives_only_rules_counts_only_by_them)
{
    static const char rules[] = "{\"rules\": {\"wall\": {\"default\": 1}}}";
    char root[] = "/tmp/mapgen-packs-XXXXXX";
    ck_assert_ptr_nonnull(mkdtemp(root));
    reply first = ask_with_rules(root, "#.#", rules);
    reply redrawn = ask_with_rules(root, "#..#", rules);
    reply other = ask_with_rules(root, "#.#", "{\"rules\": {\"wall\": {\"default\": 2}}}");
    ck_assert_int_eq(nftw(root, remove_entry, 8, FTW_DEPTH | FTW_PHYS), 0);
    ck_assert(same_key(first, redrawn) && same_bytes(first, redrawn));
    ck_assert(!same_key(first, other));
    ck_assert_str_ne(member_of(first, "version"), member_of(other, "version"));
}
END_TEST

START_TEST(what_is_said_of_a_built_in_pack_is_what_it_has)
{
    mg_error error;
    mg_catalog *own = NULL;
    ASSERT_OK(mg_catalog_open(&(mg_catalog_options){0}, &own, &error));
    for (size_t i = 0; i < own->pack_count; i++) {
        const mg_pack *pack = NULL;
        ASSERT_OK(mg_catalog_pack_at(own, i, &pack, &error));
        mg_pack_summary said = mg_catalog_pack_summary(own, i), has = mg_pack_summarise(pack);
        EXPECT(memcmp(&said, &has, sizeof said) == 0, "mend the row for %s in catalog_builtins.c",
               own->packs[i].name);
    }
    mg_catalog_release(own);
}
END_TEST

TEST_MAIN(what_is_said_of_a_built_in_pack_is_what_it_has, one_version_serves_a_whole_world,
          the_configured_seed_is_only_a_default, a_preset_is_its_settings, a_bad_preset_is_refused_by_name,
          a_pack_counts_only_where_it_is_used, a_pack_that_gives_only_rules_counts_only_by_them)

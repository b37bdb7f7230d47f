#include "base/numbers.h"
#include "base/random.h"
#include "content/world/content.h"
#include "content/world/naming.h"
#include "packs.h"

#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

/* Written apart from the filter's own list. */
static const char *const rude[] = {"penis", "dildo", "shit", "cunt", "fuck",  "nigg", "anal",
                                   "anus",  "arse",  "wank", "rape", "semen", "homo", "coon",
                                   "nazi",  "piss",  "dick", "cock", "fag",   "klan"};

static bool is_rude(const char *name)
{
    for (size_t i = 0; i < MG_COUNT(rude); i++)
        if (strcasestr(name, rude[i]))
            return true;
    return false;
}

static const mg_culture *culture_of(const char *members)
{
    char text[1024];
    snprintf(text, sizeof text, "{'world': {'names': {'name': 'own', %s}}}", members);
    const mg_content *content = mg_pack_world(pack_of(text));
    return &content->cultures[content->culture_count - 1];
}

/* The name as release 1.0.0 made it. */
static void released_name(const mg_culture *english, uint64_t random, char name[MG_PLACE_NAME_SIZE])
{
    mg_rng rng = {~random};
    const char *parts[3];
    for (int i = 0; i < 3; i++)
        parts[i] = english->parts[i].items[mg_rng_below(&rng, (int32_t)english->parts[i].count)];
    int link = parts[1][0] && parts[1][1] == parts[0][strlen(parts[0]) - 1] ? 1 : (int)strlen(parts[1]);
    snprintf(name, MG_PLACE_NAME_SIZE, "%s%.*s%s", parts[0], link, parts[1], parts[2]);
}

/* Counts the names that go on from `name`, and those of them that the filter stops. */
static void try_all(const mg_culture *culture, size_t part, const char *name, int32_t counts[2])
{
    char next[MG_FOLDED_SIZE];
    if (part == culture->part_count) {
        mg_fold_text(name, next);
        EXPECT(!is_rude(name) || mg_is_offensive(next), "%s would pass", name);
        counts[0]++;
        counts[1] += mg_is_offensive(next);
        return;
    }
    for (size_t i = 0; i < culture->parts[part].count; i++) {
        snprintf(next, sizeof next, "%s%s", name, culture->parts[part].items[i]);
        try_all(culture, part + 1, next, counts);
    }
}

START_TEST(no_name_that_built_in_parts_can_make_passes_if_it_is_rude)
{
    for (const char *const *name = mg_builtin_packs; *name; name++) {
        const mg_content *content = mg_pack_world(builtin(*name));
        for (size_t i = 0; content && i < content->culture_count; i++) {
            int32_t counts[2] = {0};
            try_all(&content->cultures[i], 0, "", counts);
            ck_assert_msg(counts[1] * 25 < counts[0], "%s loses %d of %d", content->cultures[i].name,
                          counts[1], counts[0]);
        }
    }
}
END_TEST

START_TEST(only_offensive_names_differ_from_the_released_ones)
{
    enum { DRAWS = 300000 };
    const mg_culture *english = mg_pack_world(builtin("modern"))->cultures;
    int32_t replaced = 0;
    for (uint64_t i = 0; i < DRAWS; i++) {
        char was[MG_PLACE_NAME_SIZE];
        char now[MG_PLACE_NAME_SIZE];
        char folded[MG_FOLDED_SIZE];
        released_name(english, mg_mix(i), was);
        mg_culture_name(english, mg_mix(i), now, sizeof now);
        mg_fold_text(was, folded);
        EXPECT((strcmp(was, now) != 0) == mg_is_offensive(folded), "%s became %s", was, now);
        replaced += strcmp(was, now) != 0;
    }
    ck_assert_msg(replaced > DRAWS / 10000 && replaced < DRAWS / 100, "%d were replaced", replaced);
}
END_TEST

START_TEST(the_filter_covers_every_source_however_a_word_is_written)
{
    const mg_culture *cultures[] = {
        culture_of("'parts': [['SHÍ', 'Pén', 'Oak'], ['t', 'is', 'by']], 'avoid': 'ÓAKB'"),
        culture_of("'examples': ['Penton', 'Denis', 'Penrith', 'Lenisle', 'Shire', 'Whitby', 'Oakby'], "
                   "'avoid': 'oakb'")};
    for (uint64_t i = 0; i < 20000; i++) {
        char name[sizeof((mg_place){0}).name];
        char folded[MG_FOLDED_SIZE];
        mg_culture_title(cultures[i % 2], mg_mix(i), i % 4 < 2 ? "{}tale" : "Hall", name, sizeof name);
        mg_fold_text(name, folded);
        EXPECT(!is_rude(folded) && !strstr(folded, "oakb"), "%s", name);
    }
}
END_TEST

static int by_text(const void *a, const void *b)
{
    return strcmp(a, b);
}

/* Of 1,000, each of which must be sound. */
static int count_different(const mg_culture *culture)
{
    static char names[1000][MG_PLACE_NAME_SIZE];
    for (size_t i = 0; i < MG_COUNT(names); i++) {
        mg_culture_name(culture, mg_mix(i), names[i], sizeof *names);
        EXPECT(names[i][0] && utf8proc_decompose((uint8_t *)names[i], 0, NULL, 0, UTF8PROC_NULLTERM) > 0,
               "%s", names[i]);
    }
    qsort(names, MG_COUNT(names), sizeof *names, by_text);
    int count = 1;
    for (size_t i = 1; i < MG_COUNT(names); i++)
        count += strcmp(names[i - 1], names[i]) != 0;
    return count;
}

START_TEST(examples_in_any_script_give_new_names)
{
    ck_assert_int_gt(count_different(culture_of("'examples': ['Hallvik', 'Torsheim', 'Ulvanes']")), 10);
    ck_assert_int_gt(count_different(culture_of(
                         "'examples': ['Новгород', 'Суздаль', 'Владимир', 'Коломна', 'Ростов', 'Калуга']")),
                     40);
    ck_assert_int_gt(
        count_different(culture_of("'examples': ['青森', '横浜', '金沢', '長崎', '松山', '名古屋']")), 20);
    ck_assert_int_eq(count_different(culture_of("'examples': 'A'")), 1);
    const mg_content *fantasy = mg_pack_world(builtin("fantasy"));
    for (size_t i = 0; i < fantasy->culture_count; i++)
        ck_assert_msg(count_different(&fantasy->cultures[i]) > 600, "%s", fantasy->cultures[i].name);
}
END_TEST

START_TEST(cultures_are_chosen_by_weight_and_a_new_one_moves_no_other)
{
    const mg_content *content =
        mg_pack_world(pack_of("{'world': {'names': [{'name': 'a', 'examples': 'A', 'weight': 3},"
                              " {'name': 'b', 'examples': 'B', 'weight': 4}]}}"));
    int counts[3] = {0};
    for (uint64_t i = 0; i < 8000; i++) {
        const mg_culture *chosen = mg_culture_choose(content->cultures, 3, mg_mix(i));
        EXPECT(chosen == &content->cultures[2] ||
                   chosen == mg_culture_choose(content->cultures, 2, mg_mix(i)),
               "draw %d", (int)i);
        counts[chosen - content->cultures]++;
    }
    ck_assert(abs(counts[0] - 1000) < 150 && abs(counts[1] - 3000) < 200);
}
END_TEST

TEST_MAIN(no_name_that_built_in_parts_can_make_passes_if_it_is_rude,
          only_offensive_names_differ_from_the_released_ones,
          the_filter_covers_every_source_however_a_word_is_written, examples_in_any_script_give_new_names,
          cultures_are_chosen_by_weight_and_a_new_one_moves_no_other)

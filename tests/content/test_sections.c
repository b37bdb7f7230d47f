/* `extends`, sections in files of their own, the hash of each part, and the faults of a world. */
#include "base/numbers.h"
#include "content/world/content.h"
#include "map/terrain.h"
#include "map/tile.h"
#include "packs.h"

#include <stdio.h>
#include <string.h>

#define ORE "'scatter': {'type': 'iron', 'density': 2}"

static const mg_content *world_of(const char *json)
{
    return mg_pack_world(pack_of(json));
}

START_TEST(an_entry_replaces_or_removes_the_inherited_one_of_its_name)
{
    const mg_site_kinds *modern = &mg_pack_world(builtin("modern"))->sites;
    const mg_site_kinds *own =
        &world_of("{'extends': 'modern', 'world': {'sites': [{'kind': 'den'},"
                  " {'kind': 'MINE', 'floors': 4}, {'kind': 'cave', 'remove': true}]}}")
             ->sites;
    ck_assert_uint_eq(own->count, modern->count);
    ck_assert(own->kinds[0].floors.low == 4 && strcmp(own->kinds[own->count - 1].kind, "den") == 0);
    ck_assert_uint_eq(
        world_of("{'world': {'sites': [{'kind': '*', 'remove': true}, {'kind': 'cave'}]}}")->sites.count, 1);
    expect_in(refusal_of("{'world': {'sites': {'kind': 'cvae', 'remove': true}}}", MG_INVALID),
              "(did you mean cave?)");
    expect_in(refusal_of("{'extends': 'fantsy'}", MG_INVALID), "(did you mean fantasy?)");
}
END_TEST

START_TEST(rooms_and_legends_are_inherited_too)
{
    const mg_pack *castle = builtin("castle");
    ck_assert(mg_pack_hash(pack_of("{'extends': 'castle'}")) == mg_pack_hash(castle));
    const mg_pack *hedged =
        pack_of("{'extends': 'castle', 'legend': {'#': {'name': 'hedge', 'kind': 'building'}},"
                " 'prefabs': {'rows': ['...']}}");
    ck_assert_int_eq(hedged->prefab_count, castle->prefab_count + 1);
    ck_assert_str_eq(hedged->legend.entries[hedged->wall].name, "hedge");
}
END_TEST

START_TEST(an_inherited_landmark_keeps_its_own_legend)
{
    const mg_content *content =
        world_of("{'extends': 'fantasy', 'legend': {'O': {'name': 'orb', 'kind': 'ground'}}}");
    ck_assert_int_lt(mg_legend_find(&content->legend, "orb"), 0);
    ck_assert(content->hash == mg_pack_world(builtin("fantasy"))->hash);
}
END_TEST

START_TEST(a_section_may_be_a_file_or_a_list_of_files)
{
    const mg_pack *pack = pack_of_files(
        FILES(FILE_OF("Ores/more.JSON", "\xEF\xBB\xBF[{\"type\": \"tin\", \"density\": 1}]\r\n"),
              FILE_OF("hut.txt", "#+#"), FILE_OF("pack.json", "{\"world\": \"world.json\"}"),
              FILE_OF("room.txt", "..."),
              FILE_OF("world.json",
                      "{\"scatter\": [{\"type\": \"iron\", \"density\": 1}, \".\\\\ores\\\\more.json\"],"
                      " \"landmarks\": {\"kind\": \"hut\", \"files\": \"hut.txt\"}}")));
    ck_assert_str_eq(pack->world->scatter[1].type, "tin");
    ck_assert_int_eq(pack->prefab_count, 1);
    expect_in(refusal_of_files(FILES(FILE_OF("ores.json", "[\n  {\"type\": \"tin\", \"densty\": 1}]"),
                                     FILE_OF("pack.json", "{\"world\": {\"scatter\": \"ores.json\"}}")),
                               MG_INVALID),
              "ores.json:2:19: scatter[0].densty: unknown key (did you mean density?)");
    expect_in(refusal_of("{'world': 'world.json'}", MG_INVALID), "cannot name files");
}
END_TEST

START_TEST(each_part_has_a_hash_of_its_own)
{
    ck_assert(mg_pack_world(builtin("modern"))->hash == 0 && world_of("{'extends': 'modern'}")->hash == 0);
    const mg_pack *ore = pack_of("{'world': {" ORE "}}");
    const mg_pack *more =
        pack_of("{'legend': {'x': {'name': 'moss', 'kind': 'ground'}}, 'prefabs': {'rows': 'x'},"
                " 'world': {'comment': '', 'scatter': {'density': 2.0, '_why': 1, 'type': 'iron'}}}");
    ck_assert(ore->world->hash != 0 && ore->world->hash == more->world->hash);
    ck_assert(mg_pack_hash(ore) == mg_pack_hash(pack_of("{}")));
    static const char *const different[] = {
        "{'world': {'scatter': {'type': 'iron', 'density': 3}}}",
        "{'world': {'scatter': {'type': 'iron', 'density': 2, 'properties': {'comment': 1}}}}",
        "{'world': {'scatter': {'type': 'iron', 'density': 2, 'properties': {'comment': 2}}}}",
        "{'extends': 'fantasy', 'world': {" ORE "}}",
        "{'world': {" ORE "}}",
        "{'legend': {'x': {'name': 'a', 'kind': 'ground'}}, 'world': {'landmarks': {'kind': 'k', 'rows': "
        "'x'}}}",
        "{'legend': {'x': {'name': 'b', 'kind': 'ground'}}, 'world': {'landmarks': {'kind': 'k', 'rows': "
        "'x'}}}",
    };
    for (size_t i = 0; i < MG_COUNT(different); i++)
        for (size_t j = 0; j < i; j++)
            ck_assert_msg(world_of(different[i])->hash != world_of(different[j])->hash, "%zu and %zu", i, j);
}
END_TEST

START_TEST(the_default_pack_restates_the_built_in_terrains)
{
    const mg_legend *legend = &mg_pack_world(builtin("modern"))->legend;
    for (size_t id = 0; id < MG_TERRAIN_COUNT; id++)
        ck_assert(legend->entries[id].color == mg_world_legend.entries[id].color &&
                  strcmp(legend->entries[id].glyph, mg_world_legend.entries[id].glyph) == 0);
}
END_TEST

START_TEST(a_world_has_room_for_230_terrains)
{
    char text[16384];
    for (int count = MG_MAX_TILES - MG_TERRAIN_COUNT; count <= MG_MAX_TILES - MG_TERRAIN_COUNT + 1; count++) {
        int size = snprintf(text, sizeof text, "{'world': {'terrains': [{'name': 'sea', 'color': '#000'}");
        for (int i = 0; i < count; i++)
            size +=
                snprintf(text + size, sizeof text - (size_t)size, ", {'name': 't%d', 'color': '#000'}", i);
        snprintf(text + size, sizeof text - (size_t)size, "]}}");
        if (count + MG_TERRAIN_COUNT > MG_MAX_TILES) {
            expect_in(refusal_of(text, MG_TOO_LARGE), "limit of 255");
            continue;
        }
        const mg_legend *legend = &world_of(text)->legend;
        for (size_t id = 0; id < legend->count; id++)
            for (size_t other = 0; other < id; other++)
                EXPECT(legend->entries[id].color != legend->entries[other].color, "%zu and %zu", id, other);
    }
}
END_TEST

START_TEST(the_faults_of_a_world_name_their_cause)
{
    static const struct {
        const char *members, *words;
        mg_status status;
    } cases[] = {
        {"'terains': []", "(did you mean terrains?)", MG_INVALID},
        {"'terrains': {'on': 'field'}", "needs a name", MG_INVALID},
        {"'terrains': [{'name': 'a', 'on': 'b'}, {'name': 'b'}]", "no terrain is named \"b\"", MG_INVALID},
        {"'terrains': [{'name': 'a'}, {'name': 'A'}]", "use \"also\"", MG_INVALID},
        {"'terrains': {'name': 'sea', 'walkable': true}", "built in", MG_INVALID},
        {"'terrains': {'name': 'a', 'glyph': 'ab'}", "one character", MG_INVALID},
        {"'terrains': {'name': 'a', 'where': {'elevation': 5}}", "expected a range", MG_INVALID},
        {"'terrains': {'name': 'a', 'where': {'moisture': [60, 40]}}", "above the high end", MG_INVALID},
        {"'terrains': {'name': 'a', 'where': {'water': 25}}", "from 0 to 24", MG_INVALID},
        {"'terrains': {'name': 'a', 'patches': {'size': 9}}", "needs a size", MG_INVALID},
        {"'scatter': {'type': 'a'}", "needs a density", MG_INVALID},
        {"'scatter': {'type': 'a ', 'density': 1}", "stray blank", MG_INVALID},
        {"'scatter': [{'type': 'a', 'density': 600}, {'type': 'b', 'density': 600}]", "add up", MG_TOO_LARGE},
        {"'scatter': {'type': 'a', 'density': 1, 'cluster': {'count': 9, 'radius': 1}}", "do not fit",
         MG_INVALID},
        {"'sites': [{'kind': 'a'}, {'kind': 'a'}]", "an earlier entry", MG_INVALID},
        {"'sites': {'kind': 'a', 'dungeon': {'floors': 2}}", "put floors beside dungeon", MG_INVALID},
        {"'sites': {'kind': 'a', 'where': {'road': 2}}", "before roads", MG_INVALID},
        {"'landmarks': {'kind': 'a'}", "needs either rows", MG_INVALID},
        {"'landmarks': {'kind': 'a', 'rows': '#?'}", "'?' (U+003F) is not in the legend", MG_INVALID},
        {"'landmarks': {'kind': 'a', 'rows': '#@'}", "stairs", MG_IMPOSSIBLE},
        {"'landmarks': {'kind': 'a', 'rows': '#', 'on': 'river'}", "never covers water", MG_INVALID},
        {"'landmarks': {'kind': 'a', 'rows': '#', 'distance': 9}", "only a unique", MG_INVALID},
        {"'landmarks': {'kind': 'a', 'rows': "
         "'#################################################################'}",
         "64 cells", MG_TOO_LARGE},
        {"'landmarks': [{'kind': 'a', 'rows': '#', 'spacing': 20}, {'kind': 'b', 'rows': '#', 'spacing': "
         "20}]",
         "closer than", MG_TOO_LARGE},
        {"'names': {'name': '*', 'remove': true}", "needs a culture", MG_INVALID},
        {"'names': {'name': 'a', 'parts': ['Oak', 'by']}", "expected a list of words", MG_INVALID},
        {"'names': {'name': 'a', 'parts': [['Oak']], 'avoid': 'ak'}", "all empty, offensive, avoided",
         MG_INVALID},
    };
    for (size_t i = 0; i < MG_COUNT(cases); i++) {
        char text[512];
        snprintf(text, sizeof text, "{'world': {%s}}", cases[i].members);
        expect_in(refusal_of(text, cases[i].status), cases[i].words);
    }
}
END_TEST

START_TEST(a_single_star_stays_in_one_folder)
{
    static const struct {
        const char *pattern, *name;
        bool matches;
    } cases[] = {{"**/room*.txt", "x/rooms_old/junk.txt", false},
                 {"**/room*.txt", "room1.txt", true},
                 {"**/room*.txt", "x/y/Room1.txt", true},
                 {"a/**/b/*.txt", "a/x/b/y/z.txt", false},
                 {"**/b/**/*.txt", "a/b/c/d/e.txt", true},
                 {"a/**.txt", "a/b/c.txt", true},
                 {"*/**", "a.txt", false},
                 {"**/?.txt", "a/bc.txt", false}};
    for (size_t i = 0; i < MG_COUNT(cases); i++)
        ck_assert_msg(mg_pack_file_matches(cases[i].pattern, cases[i].name) == cases[i].matches, "%s and %s",
                      cases[i].pattern, cases[i].name);
}
END_TEST

TEST_MAIN(an_entry_replaces_or_removes_the_inherited_one_of_its_name, rooms_and_legends_are_inherited_too,
          an_inherited_landmark_keeps_its_own_legend, a_section_may_be_a_file_or_a_list_of_files,
          each_part_has_a_hash_of_its_own, the_default_pack_restates_the_built_in_terrains,
          a_world_has_room_for_230_terrains, the_faults_of_a_world_name_their_cause,
          a_single_star_stays_in_one_folder)

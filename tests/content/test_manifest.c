/* pack.json, and the pack of a request. */
#include "packs.h"

#include "base/numbers.h"
#include "content/prefab/legend.h"
#include "map/autotile.h"

#include <string.h>

START_TEST(key_order_and_spelling_do_not_matter)
{
    const mg_pack *one =
        pack_of("{'legend': {'~': {'name': 'water', 'kind': 'ground', 'movement': ['swim', 'fly']},"
                "'O': {'name': 'pillar', 'kind': 'building', 'joins': ['wall'], 'color': '#aabbcc'}},"
                "'prefabs': [{'rows': ['.O~'], 'min': 1, 'transforms': ['flip_x', 'rotate']}]}");
    const mg_pack *other =
        pack_of("{'Prefabs': {'transforms': ['Rotate', 'FlipX'], 'MIN': 1.0, 'max': null,"
                "'rows': '.O~', '_note': 1}, 'name': 'other', '$schema': 'x',"
                "'legend': {'O': {'color': 'ABC', 'joins': 'Wall', 'kind': 'Building', 'name': 'pillar'},"
                "'~': {'movement': ['swim', 'fly'], 'kind': 'ground', 'name': 'water'}}}");
    ck_assert(mg_pack_hash(one) == mg_pack_hash(other));
    ck_assert_int_eq(mg_legend_find(&other->legend, "pillar"), MG_TILE_COUNT);
    ck_assert_int_eq(mg_legend_find(&other->legend, "water"), MG_TILE_COUNT + 1);
}
END_TEST

START_TEST(accents_in_names_are_composed)
{
    const mg_pack *pack = pack_of("{'legend': {'c': {'name': 'cafe\u0301', 'kind': 'ground'},"
                                  "'d': {'kind': 'door', 'joins': 'cafe\u0301'}}, 'rules': {'café': []}}");
    ck_assert_str_eq(pack->legend.entries[MG_TILE_COUNT].name, "café");
}
END_TEST

START_TEST(file_names_and_order_do_not_matter)
{
    const mg_pack *one = pack_of_files(FILES(FILE_OF("a.txt", "..#"), FILE_OF("b.txt", "#..")));
    const mg_pack *other =
        pack_of_files(FILES(FILE_OF("z/a.txt", "#.."), FILE_OF("README.txt", "Hello"),
                            FILE_OF("b.TXT", "..#"), FILE_OF("b.png", "?"), FILE_OF("b copy.txt", "..#")));
    ck_assert(mg_pack_hash(one) == mg_pack_hash(other));
}
END_TEST

START_TEST(whatever_affects_a_map_changes_the_hash)
{
    static const char *const packs[] = {
        "{'prefabs': {'rows': ['m.', '..']}}",
        "{'prefabs': {'rows': ['m...']}}",
        "{'prefabs': {'rows': ['m...'], 'weight': 0.5}}",
        "{'prefabs': {'rows': ['m...'], 'min': 1}}",
        "{'prefabs': {'rows': ['m...'], 'max': 1}}",
        "{'prefabs': {'rows': ['m...'], 'tags': 'boss'}}",
        "{'prefabs': {'rows': ['m...'], 'transforms': []}}",
        "{'prefabs': {'rows': ['m...'], 'transforms': 'rotate'}}",
        "{'prefabs': {'rows': ['m...']}, 'rules': {'wall': {'default': 1}}}",
        "{'prefabs': {'rows': ['m...']}, 'rules': {'wall': {'default': 2}}}",
        "{'prefabs': {'rows': ['m...']}, 'legend': {'m': {'kind': 'actor', 'chance': 9}}}",
        "{'prefabs': {'rows': ['m...']}, 'legend': {'m': {'kind': 'actor', 'name': 'orc'}}}",
        "{'prefabs': {'rows': ['m...']}, 'legend': {'.': {'kind': 'ground', 'color': '123'}}}",
        "{'prefabs': {'rows': ['m...']}, 'legend': {'.': {'kind': 'ground', 'joins': []}}}",
        "{'prefabs': {'rows': ['m...']}, 'legend': {'#': {'kind': 'building', 'movement': 'dig'}}}",
        "{'prefabs': {'rows': ['m...']}, 'legend': {'#': {'kind': 'building', 'movement': 'fly'}}}",
    };
    uint64_t hashes[MG_COUNT(packs)];
    for (size_t i = 0; i < MG_COUNT(packs); i++) {
        hashes[i] = mg_pack_hash(pack_of(packs[i]));
        for (size_t earlier = 0; earlier < i; earlier++)
            EXPECT(hashes[i] != hashes[earlier], "%s and %s", packs[i], packs[earlier]);
    }
}
END_TEST

START_TEST(the_legend_adds_to_the_default)
{
    const mg_pack *pack = pack_of(
        "{'legend': {'.': {'name': 'grass', 'kind': 'ground', 'color': '#34303d'},"
        "'b': {'name': 'branch', 'kind': 'ground', 'movement': ['canopy', 'ground'], 'joins': 'trunk'},"
        "'O': {'name': 'trunk', 'kind': 'building', 'movement': ['canopy']},"
        "'o': {'name': 'orc', 'kind': 'actor'}, 'n': {'kind': 'actor', 'chance': 0}},"
        "'prefabs': {'rows': ['@bO#', 'o^n>']}}");
    const mg_map *map = level_of("algo=fixed", pack, 1);
    ck_assert_str_eq(text_of(map), "@bO#\n...>\n");
    ck_assert_str_eq(tile_at(map, 0, 1)->name, "grass");
    ck_assert_str_eq(map->legend->layers[1], "canopy");
    ck_assert_uint_eq(tile_at(map, 1, 0)->movement, 3);
    ck_assert_uint_eq(tile_at(map, 2, 0)->movement, 2);
    ck_assert_uint_eq(map->entity_count, 2);
    ck_assert_uint_eq(count_entities(map, "orc") * count_entities(map, "trap"), 1);
    ck_assert_uint_eq(tile_at(map, 0, 1)->color, tile_at(map, 3, 0)->color ^ 1);
    ck_assert(mg_legend_joins(map->legend, map->tiles[1], map->tiles[2]));
    ck_assert(!mg_legend_joins(map->legend, map->tiles[2], map->tiles[1]));
    ck_assert(mg_legend_joins(map->legend, map->tiles[4], MG_TILE_START));
}
END_TEST

START_TEST(each_fault_names_its_place_and_cause)
{
    static const char *const cases[][2] = {
        {"[]", "pack: expected an object"},
        {"{'prefab': []}", "pack.prefab: unknown key (did you mean prefabs?)"},
        {"{'legend': {}, 'Legend': {}}", "given twice"},
        {"{'legend': {'ab': {'kind': 'door'}}}", "one printable character"},
        {"{'legend': {'x': 'wall'}}", "pack.legend.x: expected an object"},
        {"{'legend': {'%': {'name': 'x'}}}", "pack.legend[\"%\"]: needs a kind"},
        {"{'legend': {'x': {'kind': 'grund'}}}", "did you mean ground?"},
        {"{'legend': {'x': {'kind': 'ground', 'name': 'wall'}}}", "the name wall is for kind building"},
        {"{'legend': {'x': {'kind': 'actor', 'name': 'key'}}}", "only the generator places a key"},
        {"{'legend': {'x': {'kind': 'door', 'name': 'gate', 'movement': []}}}", "gate must include ground"},
        {"{'legend': {'x': {'name': 'wall', 'movement': 'ground'}}}", "wall cannot include ground"},
        {"{'legend': {'x': {'kind': 'trap', 'movement': 'fly'}}}", "movement of its own"},
        {"{'legend': {'x': {'kind': 'door', 'color': 'red'}}}", "expected a color"},
        {"{'legend': {'x': {'kind': 'door', 'chance': 5}}}", "only a trap or an actor"},
        {"{'legend': {'x': {'kind': 'door', 'joins': ['x']}}}", "joins[0]: expected the name of a tile"},
        {"{'legend': {'x': {'kind': 'door', 'name': 'a'}, 'y': {'kind': 'ground', 'name': 'a'}}}",
         "another kind"},
        {"{'legend': {' ': {'kind': 'door'}, '\u00A0': {'kind': 'door'}}}", "the same character"},
        {"{'prefabs': [{'files': 'a.txt'}]}", "prefabs[0].files: a pack in a request cannot name files"},
        {"{'prefabs': [{}]}", "prefabs[0]: needs"},
        {"{'prefabs': [{'rows': ['.', 1]}]}", "rows[1]: expected a string"},
        {"{'prefabs': [{'rows': '.', 'min': 2, 'max': 1}]}", "2 is more than the max, 1"},
        {"{'prefabs': [{'rows': '.', 'min': 1.5}]}", "min: expected an integer"},
        {"{'prefabs': [{'rows': '.', 'weight': -1}]}", "weight: expected a number"},
        {"{'prefabs': [{'rows': '.', 'transforms': ['spin']}]}", "flip_x, flip_y, rotate"},
        {"{'rules': {'lava': []}}", "no tile in the legend is named \"lava\""},
    };
    for (size_t i = 0; i < MG_COUNT(cases); i++)
        expect_in(refusal_of(cases[i][0], MG_INVALID), cases[i][1]);
}
END_TEST

START_TEST(a_fault_in_the_file_has_its_line_and_column)
{
    expect_in(
        refusal_of_files(
            FILES(FILE_OF("PACK.JSON", "\xEF\xBB\xBF{\"legend\": {\"\\\"\": {\"kind\": \"door\"}},\r\n"
                                       " \"prefabs\": [{\"rows\": [\"#\", \"\\\"\"], \"min\": 1e0},\r\n"
                                       "  {\"name\": \"é[\", \"rows\": \".\", \"tags\": [\"a\", true]}]}")),
            MG_INVALID),
        "PACK.JSON:3:45: prefabs[1].tags[1]: expected a name");
    expect_in(refusal_of_files(FILES(FILE_OF("pack.json", "{\n  \"legend\": {\"x\": {}}\n}")), MG_INVALID),
              "pack.json:2:14: legend.x: needs a kind");
    expect_in(refusal_of_files(FILES(FILE_OF("pack.json", "{\n\"legend\": {},\n}")), MG_INVALID),
              "pack.json:3:1: ");
    expect_in(refusal_of_files(FILES(FILE_OF("pack.json", "{\"prefabs\": [{\"files\": \"../*.txt\"}]}")),
                               MG_INVALID),
              "pack.json:1:15: prefabs[0].files: no file in the pack's folder matches");
}
END_TEST

START_TEST(patterns_match_as_a_designer_expects)
{
    static const struct {
        const char *pattern, *name;
        bool matches;
    } cases[] = {
        {"big/*.txt", "Big/a.TXT", true},   {"*.txt", "big/a.txt", false},
        {"**/*.txt", "a.txt", true},        {"**/*.txt", "a/b/c.txt", true},
        {"a/**", "a/b/c.xp", true},         {"big/*", "big/a/b.txt", false},
        {"*.map", "a.map", true},           {"*.txt", "ReadMe.txt", false},
        {"notes.txt", "notes.txt", true},   {"a[1].txt", "a[1].txt", true},
        {"room?.txt", "room12.txt", false},
    };
    for (size_t i = 0; i < MG_COUNT(cases); i++)
        EXPECT(mg_pack_file_matches(cases[i].pattern, cases[i].name) == cases[i].matches, "%s, %s",
               cases[i].pattern, cases[i].name);
}
END_TEST

TEST_MAIN(accents_in_names_are_composed, key_order_and_spelling_do_not_matter,
          file_names_and_order_do_not_matter, whatever_affects_a_map_changes_the_hash,
          the_legend_adds_to_the_default, each_fault_names_its_place_and_cause,
          a_fault_in_the_file_has_its_line_and_column, patterns_match_as_a_designer_expects)

#include "encode/text.h"
#include "encoded.h"
#include "map/terrain.h"
#include "map/wants.h"

#include <inttypes.h>
#include <stdio.h>

#define EXPECT_LAYER(document, name, map, layer)                                         \
    do {                                                                                 \
        const json_t *array = member(document, name);                                    \
        ck_assert_uint_eq(json_array_size(array), (size_t)(map).width *(map).height);    \
        for (size_t i = 0; i < json_array_size(array); i++)                              \
            EXPECT(integer_at(array, i) == (map).layer[i], "%s[%zu] is wrong", name, i); \
    } while (0)

START_TEST(integers_of_every_length_are_as_printf_has_them)
{
    for (uint64_t power = 1; power <= INT64_MAX; power *= 10) {
        const int64_t values[] = {(int64_t)power - 1, (int64_t)power, -(int64_t)power, INT64_MIN, INT64_MAX};
        for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
            char expected[32];
            mg_buffer out = {0};
            mg_write_integer(values[i], &out);
            ck_assert_uint_eq(out.size, snprintf(expected, sizeof expected, "%" PRId64, values[i]));
            ck_assert_mem_eq(out.bytes, expected, out.size);
            mg_buffer_free(&out);
        }
    }
}
END_TEST

START_TEST(a_window_of_the_world_reads_back)
{
    mg_map map = sample_world(-386547056640, 5, 70, 41, &arena);
    mg_encoding encoding = usual_encoding;
    json_t *plain = parsed(encoded("json", &map, &encoding));
    ck_assert(!member(plain, "autotile") && !member(plain, "elevation") && !member(plain, "rule_sprite"));

    encoding.include = MG_WANT_AUTOTILE | MG_WANT_ELEVATION;
    json_t *world = parsed(encoded("json", &map, &encoding));
    EXPECT_LAYER(world, "tiles", map, tiles);
    EXPECT_LAYER(world, "autotile", map, autotile);
    EXPECT_LAYER(world, "elevation", map, elevation);
    ck_assert_str_eq(json_string_value(member(world, "seed")), AWKWARD_SEED);
    expect_json(member(world, "version"), "'1-abc'");
    expect_json(member(world, "width"), "70");
    expect_json(member(world, "height"), "41");
    expect_json(member(world, "origin"), "{'x': -386547056640, 'y': 5}");
    expect_json(member(world, "cities"),
                "[{'x': -386547056640, 'y': 5, 'kind': 'city', 'name': 'Ashford', 'size': 7}]");
    expect_json(member(world, "sites/0/dungeon"), "'/dungeon?algo=cave&seed=1'");
    expect_json(
        member(world, "buildings"),
        "[{'x': -386547056640, 'y': 5, 'id': 'b1', 'kind': 'house', 'size': 2, 'width': 2, 'height': 2,"
        " 'facing': 's', 'entrance': {'x': -386547056640, 'y': 7}, 'interior': '/dungeon?algo=building'}]");
    ck_assert_uint_eq(json_array_size(member(world, "legend")), MG_TERRAIN_COUNT);
    expect_json(member(world, "legend/1/joins"), "[1, 3, 4, 5, 18]");
}
END_TEST

START_TEST(a_dungeon_reads_back)
{
    mg_map map = sample_dungeon("rooms", 1, 4, 4, &arena);
    map.rule_sprite = (int32_t[16]){-1, 0, 1000, INT32_MAX, INT32_MIN};
    map.rule_transform = (uint8_t[16]){0, 15, 3};
    json_t *level = parsed(encoded("json", &map, &usual_encoding));
    EXPECT_LAYER(level, "tiles", map, tiles);
    EXPECT_LAYER(level, "rule_sprite", map, rule_sprite);
    EXPECT_LAYER(level, "rule_transform", map, rule_transform);
    expect_json(member(level, "algo"), "'rooms'");
    expect_json(member(level, "start"), "{'x': 0, 'y': 2}");
    expect_json(member(level, "exit"), "{'x': 3, 'y': 3}");
    expect_json(
        member(level, "rooms/1"),
        "{'id': 1, 'x': 2, 'y': 1, 'width': 2, 'height': 2, 'type': '<b>&\\'hall\\'', 'distance': 1}");
    expect_json(member(level, "links"), "[{'from': 0, 'to': 1}]");
    expect_json(member(level, "doors"),
                "[{'x': 1, 'y': 0, 'rooms': [0, 1]}, {'x': 2, 'y': 0, 'key': 2, 'rooms': [1]},"
                " {'x': 3, 'y': 0, 'secret': true, 'rooms': []}]");
    expect_json(member(level, "entities"),
                "[{'x': 0, 'y': 1, 'type': 'monster'},"
                " {'x': 1, 'y': 1, 'type': 'key', 'key': 2}, {'x': 2, 'y': 1, 'type': 'imp\\\\&'}]");
    expect_json(
        member(level, "legend/8"),
        "{'id': 8, 'name': 'brick \\'red\\'', 'glyph': '\\u2588', 'color': '#c04040', 'kind': 'building',"
        " 'walkable': false, 'movement': ['canopy'], 'joins': [8]}");
    expect_json(member(level, "legend/9/movement"), "['ground', 'canopy']");
}
END_TEST

START_TEST(places_leave_out_what_they_lack)
{
    static const char *const expected[] = {"[]", "[{'x': -1, 'y': 2, 'kind': 'lake'}]"};
    for (size_t count = 0; count < 2; count++) {
        mg_buffer out = {0};
        mg_write_places(&(mg_place){.kind = "lake", .x = -1, .y = 2}, count, &out);
        expect_json(parsed(out), expected[count]);
        mg_buffer_free(&out);
    }
}
END_TEST

TEST_MAIN(integers_of_every_length_are_as_printf_has_them, a_window_of_the_world_reads_back,
          a_dungeon_reads_back, places_leave_out_what_they_lack)

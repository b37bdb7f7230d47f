/* Tiled maps and Universal VTT. tests/tiled has Tiled itself draw them. */
#include "encoded.h"
#include "map/tile.h"
#include "render/scene.h"

#include <nettle/base64.h>
#include <stdio.h>
#include <string.h>

static void expect_tiled_map(const mg_map *map)
{
    json_t *document = parsed(encoded("tmj", map, &usual_encoding));
    ck_assert_str_eq(json_string_value(member(document, "properties/0/value")), AWKWARD_SEED);
    bool collides[MG_MAX_SPRITES] = {false};
    const json_t *tiles = member(document, "tilesets/0/tiles");
    for (size_t i = 0; i < json_array_size(tiles); i++)
        collides[json_integer_value(member(json_array_get(tiles, i), "id")) + 1] =
            json_is_true(member(json_array_get(tiles, i), "properties/0/value"));

    const mg_stack *cells = scene_of(map, built_in_art(), &arena);
    for (size_t layer = 0; layer < (map->algo ? MG_LAYER_DETAILS : MG_LAYER_ENTITIES); layer++) {
        const json_t *data = member(json_array_get(member(document, "layers"), layer), "data");
        ck_assert_uint_eq(json_array_size(data), (size_t)map->width * map->height);
        for (size_t i = 0; i < json_array_size(data); i++) {
            bool blocked = layer == MG_LAYER_FEATURES && !(map->legend->entries[map->tiles[i]].movement & 1);
            EXPECT(integer_at(data, i) == cells[i].layers[layer], "layer %zu, cell %zu", layer, i);
            EXPECT(collides[integer_at(data, i)] == blocked, "collision in layer %zu, cell %zu", layer, i);
        }
    }
}

START_TEST(a_tiled_map_holds_the_scene_and_collides_where_it_cannot_be_walked)
{
    const mg_map maps[] = {sample_world(-7, 3, 61, 40, &arena), sample_dungeon("rooms", 5, 33, 47, &arena)};
    expect_tiled_map(&maps[0]);
    expect_tiled_map(&maps[1]);
}
END_TEST

START_TEST(objects_lie_on_their_cells)
{
    mg_map world = sample_world(-1000, 2000, 3, 2, &arena);
    json_t *site = member(parsed(encoded("tmj", &world, &usual_encoding)), "layers/5/objects/1");
    json_object_del(site, "name");
    expect_json(site, "{'id': 2, 'type': 'cave', 'x': 40, 'y': 24, 'width': 0, 'height': 0, 'point': true,"
                      " 'rotation': 0, 'visible': true, 'properties': "
                      "[{'name': 'dungeon', 'type': 'string', 'value': '/dungeon?algo=cave&seed=1'},"
                      " {'name': 'kind', 'type': 'string', 'value': 'cave'}]}");

    mg_map dungeon = sample_dungeon("rooms", 1, 4, 4, &arena);
    json_t *level = parsed(encoded("tmj", &dungeon, &usual_encoding));
    expect_json(member(level, "layers/3/objects/1/y"), "32");
    expect_json(
        member(level, "layers/3/objects/1/properties"),
        "[{'name': 'key', 'type': 'int', 'value': 2}, {'name': 'kind', 'type': 'string', 'value': 'key'}]");
    expect_json(member(level, "layers/4/objects/0/type"), "'start'");
    expect_json(member(level, "layers/4/objects/0/y"), "40");
    expect_json(member(level, "layers/4/objects/2/height"), "48");
    expect_json(member(level, "nextobjectid"), "11");
}
END_TEST

START_TEST(an_entity_keeps_all_its_properties)
{
    enum { COUNT = 125 };
    char text[COUNT * sizeof "\"7f\":0,"] = "";
    for (int i = 0, used = 0; i < COUNT; i++)
        used += snprintf(text + used, sizeof text - used, "%c\"%02x\":0%s", i ? ',' : '{', i,
                         i + 1 < COUNT ? "" : "}");
    mg_map map = sample_dungeon("rooms", 1, 4, 4, &arena);
    map.entities = &(mg_entity){.type = "orc", .properties = text};
    map.entity_count = 1;
    json_t *level = parsed(encoded("tmj", &map, &usual_encoding));
    ck_assert_uint_eq(json_array_size(member(level, "layers/3/objects/0/properties")),
                      COUNT + 1); /* And kind. */
}
END_TEST

START_TEST(text_stays_text_in_xml)
{
    mg_map map = sample_dungeon("rooms", 1, 4, 4, &arena);
    const char *xml = encoded("tmx", &map, &usual_encoding).bytes;
    ck_assert_ptr_nonnull(
        strstr(xml, "value=\"&quot;\\&lt;/a&gt;&amp;amp;'&#9;&#10;\xef\xbf\xbd \xc3\xa9\xef\xbf\xbd\""));
    ck_assert_ptr_nonnull(strstr(xml, "name=\"&lt;b&gt;&amp;&quot;hall&quot;\""));
}
END_TEST

START_TEST(a_tabletop_map_has_walls_round_the_floor_and_a_portal_in_each_door_that_is_no_secret)
{
    enum { W = MG_TILE_WALL, F = MG_TILE_FLOOR, D = MG_TILE_DOOR, S = MG_TILE_SECRET_DOOR, L = SAMPLE_LAVA };
    mg_map map = sample_dungeon("rooms", 1, 4, 4, &arena);
    map.tiles = (uint8_t[]){W, W, W, W, L, D, F, W, W, W, S, W, W, W, F, W};
    map.door_count = 0;
    json_t *document = parsed(encoded("dd2vtt", &map, &usual_encoding));
    expect_json(member(document, "resolution"),
                "{'map_origin': {'x': 0, 'y': 0}, 'map_size': {'x': 4, 'y': 4}, 'pixels_per_grid': 64}");
    expect_json(member(document, "line_of_sight"),
                "[[{'x': 0, 'y': 1}, {'x': 3, 'y': 1}], [{'x': 0, 'y': 2}, {'x': 2, 'y': 2}],"
                " [{'x': 2, 'y': 4}, {'x': 3, 'y': 4}], [{'x': 0, 'y': 1}, {'x': 0, 'y': 2}],"
                " [{'x': 2, 'y': 2}, {'x': 2, 'y': 4}], [{'x': 3, 'y': 1}, {'x': 3, 'y': 4}],"
                " [{'x': 2, 'y': 2}, {'x': 3, 'y': 2}], [{'x': 2, 'y': 3}, {'x': 3, 'y': 3}]]");
    ck_assert_uint_eq(json_array_size(member(document, "portals")), 1);
    expect_json(member(document, "portals/0/bounds"), "[{'x': 1.5, 'y': 1}, {'x': 1.5, 'y': 2}]");

    const char *text = json_string_value(member(document, "image"));
    size_t size = strlen(text);
    uint8_t *png = MG_TAKE(&arena, uint8_t, size);
    struct base64_decode_ctx decoder;
    base64_decode_init(&decoder);
    ck_assert(base64_decode_update(&decoder, &size, png, strlen(text), text) &&
              base64_decode_final(&decoder));
    map.entity_count = 0;
    map.tiles[10] = MG_TILE_WALL;
    expect_png(png, size, rendered(&map, built_in_art(), MG_STYLE_SPRITES, 64, &arena));
}
END_TEST

START_TEST(too_large_a_tabletop_map_is_refused)
{
    mg_map map = sample_dungeon("rooms", 1, 513, 512, &arena);
    mg_buffer out = {0};
    ck_assert_int_eq(format_named("dd2vtt")->write(&map, &usual_encoding, &arena, &out, &error), MG_INVALID);
    ck_assert_ptr_nonnull(strstr(error.detail, "262144 cells; this level has 513x512"));
}
END_TEST

TEST_MAIN(a_tiled_map_holds_the_scene_and_collides_where_it_cannot_be_walked, objects_lie_on_their_cells,
          an_entity_keeps_all_its_properties, text_stays_text_in_xml,
          a_tabletop_map_has_walls_round_the_floor_and_a_portal_in_each_door_that_is_no_secret,
          too_large_a_tabletop_map_is_refused)

#include "map/terrain.h"
#include "map/tile.h"
#include "pictures.h"
#include "sample_maps.h"
#include "support/test.h"

#include <string.h>

static mg_arena arena;

static const mg_stack *cells_of(const mg_map *map)
{
    return scene_of(map, built_in_art(), &arena);
}

static const char *name_at(const mg_stack *scene, size_t cell, mg_sprite_layer layer)
{
    return set_of(scene[cell].layers[layer])->name;
}

START_TEST(solid_sprites_stand_on_just_the_cells_that_cannot_be_walked)
{
    const mg_map maps[] = {sample_world(-50, -50, 100, 100, &arena),
                           sample_dungeon("rooms", 1, 80, 80, &arena),
                           sample_dungeon("cave", 2, 80, 80, &arena)};
    for (const mg_map *map = maps; map < maps + 3; map++) {
        const mg_stack *scene = cells_of(map);
        for (int32_t i = 0; i < map->width * map->height; i++) {
            const mg_legend_entry *entry = &map->legend->entries[map->tiles[i]];
            for (int layer = 0; layer < MG_LAYER_COUNT; layer++) {
                const mg_sprite_set *set = set_of(scene[i].layers[layer]);
                EXPECT(set->solid == (layer == MG_LAYER_FEATURES && !(entry->movement & 1)), "%s on %s",
                       set->name, entry->name);
            }
        }
    }
}
END_TEST

START_TEST(windows_of_the_world_agree_where_they_overlap)
{
    enum { SIDE = 60, PART = 7 };
    static const int64_t origins[] = {-SIDE / 2, (int64_t)INT32_MAX * MG_CHUNK_SIZE,
                                      (int64_t)INT32_MIN * MG_CHUNK_SIZE};
    for (int i = 0; i < 3; i++) {
        mg_map whole = sample_world(origins[i], -origins[i], SIDE, SIDE, &arena);
        whole.building_count = whole.site_count = 0;
        const mg_stack *expected = cells_of(&whole);
        for (int32_t top = 0; top + PART <= SIDE; top += PART) {
            for (int32_t left = 0; left + PART <= SIDE; left += PART) {
                mg_map part = sample_world(whole.x + left, whole.y + top, PART, PART, &arena);
                part.building_count = part.site_count = 0;
                const mg_stack *scene = cells_of(&part);
                for (int32_t y = 0; y < PART; y++)
                    EXPECT(!memcmp(scene + y * PART, expected + (top + y) * SIDE + left,
                                   PART * sizeof(mg_stack)),
                           "the window at %d,%d", left, top);
            }
        }
    }
}
END_TEST

START_TEST(ways_sites_and_shores_lie_on_the_ground_around_them)
{
    static const uint8_t grounds[] = {MG_FIELD, MG_FOREST, MG_DESERT, MG_TUNDRA, MG_SNOW};
    static const uint8_t features[] = {MG_ROAD, MG_TRAIL, MG_SITE, MG_RIVER, MG_SEA, MG_BRIDGE};
    for (size_t i = 0; i < sizeof grounds; i++) {
        for (size_t j = 0; j < sizeof features; j++) {
            uint8_t tiles[9];
            memset(tiles, grounds[i], sizeof tiles);
            mg_map map = {.width = 3, .height = 3, .legend = &mg_world_legend, .tiles = tiles};
            const mg_stack *bare = cells_of(&map);
            tiles[1] = tiles[4] = tiles[7] = features[j];
            const mg_stack *crossed = cells_of(&map);
            ck_assert_str_eq(name_at(crossed, 4, MG_LAYER_GROUND), name_at(bare, 4, MG_LAYER_GROUND));
        }
    }
}
END_TEST

START_TEST(a_packs_tile_is_drawn_by_its_name_or_else_its_kind_and_colour)
{
    static const struct {
        uint8_t tile;
        mg_sprite_layer layer;
        const char *set;
    } cases[] = {
        {SAMPLE_PILLAR, MG_LAYER_FEATURES, "tile_pillar"},
        {SAMPLE_RED_BLOCK, MG_LAYER_FEATURES, "any_block_red"},
        {SAMPLE_BLUE_FLOOR, MG_LAYER_GROUND, "any_floor_blue"},
        {SAMPLE_LAVA, MG_LAYER_FEATURES, "any_pool_orange"},
        {SAMPLE_HATCH, MG_LAYER_FEATURES, "any_door_teal"},
    };
    mg_map map = sample_dungeon("fixed", 1, 4, 4, &arena);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        map.tiles[15] = cases[i].tile;
        const mg_stack *scene = cells_of(&map);
        ck_assert_str_eq(name_at(scene, 15, cases[i].layer), cases[i].set);
    }
}
END_TEST

START_TEST(a_door_follows_its_wall_and_a_lock_matches_its_key)
{
    enum { W = MG_TILE_WALL, F = MG_TILE_FLOOR, D = MG_TILE_LOCKED_DOOR };
    uint8_t tiles[2][9] = {{F, F, F, W, D, W, F, F, F}, {F, W, F, F, D, F, F, W, F}};
    for (int upright = 0; upright < 2; upright++) {
        for (int32_t key = 1; key <= 20; key++) {
            mg_map map = {.algo = "rooms",
                          .width = 3,
                          .height = 3,
                          .legend = &mg_dungeon_legend,
                          .tiles = tiles[upright],
                          .doors = &(mg_door){1, 1, .key = key},
                          .door_count = 1,
                          .entities = &(mg_entity){"key", .key = key},
                          .entity_count = 1};
            const mg_stack *scene = cells_of(&map);
            int door = scene[4].layers[MG_LAYER_FEATURES] -
                       mg_tileset_find(built_in_art()->tileset, "tile_", "locked_door")->first;
            int colour = scene[0].layers[MG_LAYER_ENTITIES] -
                         mg_tileset_find(built_in_art()->tileset, "entity_", "key")->first;
            ck_assert_int_eq(colour, (key - 1) % 8);
            ck_assert_int_eq(door, 2 * colour + upright);
        }
    }
}
END_TEST

TEST_MAIN(solid_sprites_stand_on_just_the_cells_that_cannot_be_walked,
          windows_of_the_world_agree_where_they_overlap, ways_sites_and_shores_lie_on_the_ground_around_them,
          a_packs_tile_is_drawn_by_its_name_or_else_its_kind_and_colour,
          a_door_follows_its_wall_and_a_lock_matches_its_key)

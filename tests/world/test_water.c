#include "world/terrain/ground.h"
#include "worlds.h"

#define LAKE (KIND(MG_LAKE) | KIND(MG_LAKE_SHORE))

static void check_node(const mg_drainage *drainage, int64_t x, int64_t y)
{
    mg_drain node = *mg_drainage_at(drainage, x, y);
    int32_t dx = mg_drain_dx(node);
    int32_t dy = mg_drain_dy(node);
    mg_drain next = *mg_drainage_at(drainage, x + dx, y + dy);
    if (mg_drain_heading(node) == MG_SINK) {
        EXPECT(mg_drain_height(node) < 0, "level %d: a dry basin", drainage->level);
        return;
    }
    EXPECT(mg_drain_height(next) <= mg_drain_height(node), "level %d: water runs uphill", drainage->level);
    EXPECT(mg_drain_rank(next) >= mg_drain_rank(node), "level %d: a river narrows", drainage->level);
    EXPECT(mg_drain_heading(next) != mg_heading(-dx, -dy), "level %d: a river turns back", drainage->level);
    if (dx && dy)
        EXPECT(mg_drain_heading(*mg_drainage_at(drainage, x + dx, y)) != mg_heading(-dx, dy) &&
                   mg_drain_heading(*mg_drainage_at(drainage, x, y + dy)) != mg_heading(dx, -dy),
               "level %d: rivers cross", drainage->level);
}

START_TEST(at_every_level_streams_fall_widen_and_never_cross)
{
    mg_rng rng = {1};
    for (int i = 0; i < 96; i++) {
        mg_world world = i % 5 ? world_of(i % MG_PRESET_COUNT, i) : random_world(&rng);
        mg_rect rect = {mg_rng_between(&rng, -9000, 9000), i * 100, 80, 80};
        mg_ground ground = mg_ground_refine((mg_work){&arena, MG_SIMD_NONE}, &world, NULL,
                                            mg_rect_grow(rect, 1), 1 + i % MG_CONTINENT_LEVEL);
        for (int64_t y = rect.y; y <= mg_rect_bottom(rect); y++)
            for (int64_t x = rect.x; x <= mg_rect_right(rect); x++)
                check_node(&ground.drainage, x, y);
        tidy();
    }
}
END_TEST

START_TEST(rivers_end_in_still_water)
{
    int rivers = 0;
    for (int seed = 0; seed < 24; seed++) {
        mg_world world = world_of(seed % MG_PRESET_COUNT, seed);
        mg_map map = around_origin(&world, 1200, 0);
        regions waters = regions_of(&map, STILL_WATER | KIND(MG_RIVER) | KIND(MG_BRIDGE));
        for (const region *water = waters.items + 1; water < waters.items + waters.count; water++) {
            rivers += water->cells[MG_RIVER] > 0;
            EXPECT(!water->cells[MG_RIVER] || water->on_rim || water->cells[MG_SEA] ||
                       water->cells[MG_LAKE_SHORE],
                   "seed %d: a river ends nowhere", seed);
        }
        tidy();
    }
    ck_assert_int_gt(rivers, 50);
}
END_TEST

START_TEST(no_lake_is_tiny_and_large_ones_lie_on_rivers)
{
    int large = 0;
    int alone = 0;
    for (int seed = 0; seed < 20; seed++) {
        mg_world world = world_of(seed % 4 ? OVERMAP : CONTINENTS, seed);
        world.settings[MG_SET_ROADS] = world.settings[MG_SET_TRAILS] =
            false; /* Bridges would cut lakes in two. */
        mg_map map = around_origin(&world, 1400, 0);
        regions lakes = regions_of(&map, LAKE);
        for (const region *lake = lakes.items + 1; lake < lakes.items + lakes.count; lake++) {
            int32_t cells = lake->cells[MG_LAKE] + lake->cells[MG_LAKE_SHORE];
            EXPECT(cells >= 20 || lake->on_rim, "seed %d: a lake of %d cells", seed, cells);
            large += cells >= 65 && !lake->on_rim;
            alone += cells >= 65 && !lake->on_rim && !(lake->beside & KIND(MG_RIVER));
        }
        tidy();
    }
    ck_assert_int_gt(large, 150);
    ck_assert_int_le(alone, large / 50);
}
END_TEST

START_TEST(shore_is_lake_beside_dry_land)
{
    int shores = 0;
    for (int seed = 0; seed < 6; seed++) {
        mg_world world = world_of(OVERMAP, seed);
        mg_map map = around_origin(&world, 800, 0);
        for (int32_t y = 1; y < map.height - 1; y++) {
            for (int32_t x = 1; x < map.width - 1; x++) {
                bool dry = false;
                for (int i = 0; i < 9 && is(&map, x, y, LAKE); i++)
                    dry |= !is(&map, x + i % 3 - 1, y + i / 3 - 1, LAKE | KIND(MG_RIVER) | KIND(MG_BRIDGE));
                EXPECT(dry == is(&map, x, y, KIND(MG_LAKE_SHORE)), "seed %d: cell %d,%d", seed, x, y);
                shores += dry;
            }
        }
        tidy();
    }
    ck_assert_int_gt(shores, 1000);
}
END_TEST

START_TEST(only_the_sea_lies_below_sea_level_and_rivers_lie_in_valleys)
{
    int64_t above_river = 0;
    int64_t banks = 0;
    for (int seed = 0; seed < 10; seed++) {
        mg_world world = world_of(CONTINENTS, seed);
        mg_map map = around_origin(&world, 1000, MG_WANT_ELEVATION);
        for (int32_t i = 0; i < map.width * map.height; i++) {
            EXPECT((map.elevation[i] < 0) == (map.tiles[i] == MG_SEA), "seed %d: cell %d", seed, i);
            if (map.tiles[i] == MG_RIVER && i % map.width > 0 && map.tiles[i - 1] != MG_RIVER &&
                map.tiles[i - 1] != MG_SEA)
                EXPECT(map.elevation[i - 1] + 2 >= map.elevation[i],
                       "seed %d: a river above its bank at cell %d", seed, i);
            if (map.tiles[i] == MG_RIVER && i % map.width >= 40 && i % map.width < map.width - 40) {
                above_river += map.elevation[i - 40] + map.elevation[i + 40] >= 2 * map.elevation[i];
                banks++;
            }
        }
        tidy();
    }
    ck_assert_int_gt(above_river, banks * 3 / 4);
}
END_TEST

TEST_MAIN(at_every_level_streams_fall_widen_and_never_cross, rivers_end_in_still_water,
          no_lake_is_tiny_and_large_ones_lie_on_rivers, shore_is_lake_beside_dry_land,
          only_the_sea_lies_below_sea_level_and_rivers_lie_in_valleys)

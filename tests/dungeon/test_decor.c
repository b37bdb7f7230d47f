/* The shapes and decor passes. test_guarantees.c mixes both into its random requests too. */
#include "base/numbers.h"
#include "content/prefab/prefab.h"
#include "content/tileset/builtin.h"
#include "support/test.h"
#include "verify.h"

#include <stdio.h>
#include <string.h>

static mg_arena arena, other_arena;

static mg_map build(const char *query, uint64_t seed, mg_arena *into)
{
    const mg_dungeon request = request_from(query, seed);
    verdict result;
    judge(&request, into, &result);
    EXPECT(result.status == MG_OK && !result.fault, "%s (%s): %s", request_text(&request), query,
           result.fault ? result.fault : result.error.detail);
    return result.map;
}

static bool is_walkable(const mg_map *map, int32_t cell)
{
    return map->legend->entries[map->tiles[cell]].movement & MG_GROUND_LAYER;
}

static bool is_a_box(const mg_map *map, const mg_room *room)
{
    for (int32_t i = 0; i < room->width * room->height; i++)
        if (!is_walkable(map, (room->y + i / room->width) * map->width + room->x + i % room->width))
            return false;
    return true;
}

START_TEST(shapes_is_the_percent_of_rooms_that_are_not_boxes)
{
    static const char *const algorithms[] = {"rooms", "bsp", "digger", "walk"};
    for (size_t i = 0; i < MG_COUNT(algorithms); i++) {
        for (int percent = 0; percent <= 100; percent += 50) {
            char query[QUERY_SIZE];
            snprintf(query, sizeof query, "algo=%s&shapes=%d", algorithms[i], percent);
            int rooms = 0, shaped = 0;
            for (uint64_t seed = 0; rooms < 400; seed++) {
                const mg_map map = build(query, seed, &arena);
                for (size_t room = 0; room < map.room_count; room++, rooms++)
                    shaped += !is_a_box(&map, &map.rooms[room]);
            }
            EXPECT(abs(100 * shaped / rooms - percent) <= (percent ? 9 : 0), "%s: %d of %d", query, shaped,
                   rooms);
        }
    }
}
END_TEST

START_TEST(neither_opens_a_cell_nor_moves_a_door_or_a_key)
{
    for (uint64_t seed = 0; seed < 30; seed++) {
        const mg_map plain = build("algo=bsp&locks=3&secrets=3", seed, &arena);
        const mg_map dressed = build("algo=bsp&locks=3&secrets=3&shapes=100&decor=100", seed, &other_arena);
        for (int32_t cell = 0; cell < plain.width * plain.height; cell++) {
            EXPECT(is_walkable(&plain, cell) || !is_walkable(&dressed, cell), "cell %d was opened", cell);
            EXPECT(plain.tiles[cell] <= MG_TILE_FLOOR || plain.tiles[cell] == dressed.tiles[cell],
                   "cell %d has lost a door or the stairs", cell);
        }
        ck_assert_uint_eq(plain.entity_count, dressed.entity_count);
        for (size_t i = 0; i < plain.entity_count; i++)
            ck_assert_str_eq(plain.entities[i].id, dressed.entities[i].id);
    }
}
END_TEST

START_TEST(at_70_three_kinds_cover_a_tenth_of_the_floor)
{
    static const char *const queries[] = {"algo=rooms&decor=70", "algo=digger&decor=70", "algo=cave&decor=70",
                                          "algo=maze&decor=70", "algo=walk&decor=70&corridor_width=3"};
    int bridges = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        const mg_map map = build(queries[seed % MG_COUNT(queries)], seed, &arena);
        int32_t counts[UINT8_MAX + 1] = {0}, floor = 0, covered = 0, kinds = 0;
        for (int32_t cell = 0; cell < map.width * map.height; cell++) {
            floor += is_walkable(&map, cell);
            covered += map.tiles[cell] >= MG_TILE_COUNT;
            kinds += map.tiles[cell] >= MG_TILE_COUNT && counts[map.tiles[cell]]++ == 0;
        }
        EXPECT(kinds >= 3 && covered * 10 > floor, "seed %d: %d kinds on %d of %d", (int)seed, kinds, covered,
               floor);
        bridges += counts[mg_legend_find(map.legend, "rope_bridge")] > 0;
    }
    ck_assert_int_gt(bridges, 80);
}
END_TEST

/* Without a door, nothing else keeps a pool from wearing a dead end away, room and all. */
START_TEST(a_wide_body_can_still_enter_a_room_that_has_no_door)
{
    for (uint64_t seed = 0; seed < 40; seed++)
        build("algo=digger&doors=0&decor=100&corridor_width=3&pack=caverns", seed, &arena);
    build("algo=digger&width=127&height=109&floor=4&fill=23&doors=63&decor=100&corridor_width=3",
          15011271026588258127U, &arena);
}
END_TEST

/* A name that has no drawing would get a plain stand-in, and nothing else would notice. */
static void expect_art(const mg_legend *legend)
{
    const mg_tileset *tileset = NULL;
    mg_error error;
    ASSERT_OK(mg_tileset_builtin(&tileset, &error));
    for (const mg_legend_entry *tile = legend->entries; tile < legend->entries + legend->count; tile++) {
        const mg_sprite_set *set = mg_tileset_find(tileset, "tile_", tile->name);
        EXPECT(set && set->solid == !(tile->movement & MG_GROUND_LAYER), "%s has no art", tile->name);
    }
}

START_TEST(every_built_in_decor_keeps_the_guarantees_and_has_art)
{
    int packs = 0;
    mg_rng rng = {12};
    for (const char *const *name = mg_builtin_packs; *name; name++) {
        char query[QUERY_SIZE];
        snprintf(query, sizeof query, "decor=100&pack=%s", *name);
        const mg_pack *pack = request_from(query, 0).decor_pack;
        if (!pack->decor)
            continue;
        packs++;
        expect_art(build(query, 0, &arena).legend);
        for (const mg_algorithm *const *algorithm = mg_algorithms; *algorithm; algorithm++) {
            mg_dungeon request = random_request(*algorithm, &rng, 80 * 50);
            request.decor_pack = pack;
            request.own_decor = true;
            request.spawns = pack->spawns;
            request_set(&request, "decor", 100);
            verdict result;
            judge(&request, &arena, &result);
            EXPECT(!result.fault, "%s: %s", request_text(&request), result.fault);
        }
    }
    ck_assert_int_ge(packs, 16);
}
END_TEST

TEST_MAIN(shapes_is_the_percent_of_rooms_that_are_not_boxes, neither_opens_a_cell_nor_moves_a_door_or_a_key,
          a_wide_body_can_still_enter_a_room_that_has_no_door, at_70_three_kinds_cover_a_tenth_of_the_floor,
          every_built_in_decor_keeps_the_guarantees_and_has_art)

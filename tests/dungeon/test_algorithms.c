/* That each generated algorithm's own parameters do what they say. */
#include "base/numbers.h"
#include "support/test.h"
#include "verify.h"

#include <string.h>

enum { SEEDS = 8 };

static mg_arena arena;

/* Totals over the seeds. */
typedef struct {
    int32_t cells, floor, edges, dead_ends, bends;
    int32_t rooms, links, doors;
} census;

static void count_cells(const mg_map *map, census *c)
{
    for (int32_t cell = 0; cell < map->width * map->height; cell++) {
        const uint8_t *tile = map->tiles + cell;
        c->cells++;
        if (*tile == MG_TILE_WALL)
            continue;
        int across = (tile[-1] != MG_TILE_WALL) + (tile[1] != MG_TILE_WALL);
        int down = (tile[-map->width] != MG_TILE_WALL) + (tile[map->width] != MG_TILE_WALL);
        c->floor++;
        c->edges += (tile[1] != MG_TILE_WALL) + (tile[map->width] != MG_TILE_WALL);
        c->dead_ends += across + down == 1;
        c->bends += across == 1 && down == 1;
    }
}

static census census_of(const char *query)
{
    census c = {0};
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        mg_dungeon request = request_from(query, seed);
        verdict result;
        judge(&request, &arena, &result);
        EXPECT(result.status == MG_OK && !result.fault, "%s: %s", request_text(&request),
               result.fault ? result.fault : result.error.detail);
        count_cells(&result.map, &c);
        c.rooms += (int32_t)result.map.room_count;
        c.links += (int32_t)result.map.link_count;
        c.doors += (int32_t)result.map.door_count;
    }
    return c;
}

START_TEST(a_maze_is_perfect_until_it_is_braided)
{
    census perfect = census_of("algo=maze&width=41&height=31");
    ck_assert_int_eq(perfect.floor, SEEDS * (2 * 20 * 15 - 1));
    ck_assert_int_eq(perfect.edges, perfect.floor - SEEDS);
    ck_assert_int_eq(census_of("algo=maze&braid=100").dead_ends, SEEDS); /* The exit. */
    ck_assert_int_gt(census_of("algo=maze&winding=100").bends, 2 * census_of("algo=maze&winding=10").bends);
}
END_TEST

START_TEST(a_walk_is_a_tree_with_a_door_at_each_end_of_each_link)
{
    census c = census_of("algo=walk&rooms=150&min_room=3&max_room=4&locks=3");
    ck_assert_int_eq(c.links, c.rooms - SEEDS);
    ck_assert_int_eq(c.doors, 2 * c.links);
}
END_TEST

START_TEST(corridors_lead_somewhere_even_after_locks_close_loops)
{
    ck_assert_int_eq(census_of("algo=rooms&loops=100&locks=4").dead_ends, 0);
    ck_assert_int_eq(census_of("algo=bsp&loops=100&locks=4").dead_ends, 0);
    ck_assert_int_eq(census_of("algo=digger&loops=100&locks=4").dead_ends, 0);
    ck_assert_int_gt(census_of("algo=rooms&dead_ends=50").dead_ends, 5 * SEEDS);
}
END_TEST

START_TEST(loops_add_links)
{
    census tree = census_of("algo=bsp&loops=0");
    ck_assert_int_eq(tree.links, tree.rooms - SEEDS);
    ck_assert_int_gt(census_of("algo=bsp&loops=100").links, tree.links + 3 * SEEDS);
    ck_assert_int_gt(census_of("algo=rooms&loops=100").links,
                     census_of("algo=rooms&loops=0").links + 3 * SEEDS);
    ck_assert_int_gt(census_of("algo=digger&loops=100").links,
                     census_of("algo=digger&loops=0").links + 3 * SEEDS);
}
END_TEST

START_TEST(shares_of_floor_follow_their_parameters)
{
    ck_assert_int_eq(census_of("algo=drunkard&fill=20").floor, SEEDS * 80 * 50 * 20 / 100);
    ck_assert_int_eq(census_of("algo=drunkard&fill=70&momentum=90").floor, SEEDS * 80 * 50 * 70 / 100);
    census dug = census_of("algo=digger&fill=25&loops=0");
    ck_assert_int_ge(dug.floor * 100, dug.cells * 25);
    ck_assert_int_le(dug.floor * 100, dug.cells * 29);
    ck_assert_int_gt(census_of("algo=cave&fill=40").floor, census_of("algo=cave&fill=52").floor * 3 / 2);
    ck_assert_int_gt(census_of("algo=rooms&density=40").rooms, 2 * census_of("algo=rooms&density=10").rooms);
    ck_assert_int_gt(census_of("algo=bsp&leaf=8").rooms, 2 * census_of("algo=bsp&leaf=16").rooms);
}
END_TEST

START_TEST(doors_is_a_share_of_the_entrances)
{
    int32_t all = census_of("algo=bsp").doors;
    int32_t half = census_of("algo=bsp&doors=50").doors;
    ck_assert_int_eq(census_of("algo=bsp&doors=0").doors, 0);
    ck_assert(half > all / 3 && half < 2 * all / 3);
}
END_TEST

START_TEST(a_refusal_names_its_constraint)
{
    static const char *const cases[][2] = {
        {"algo=rooms&min_room=12", "min_room (12) must not be more than max_room (11)"},
        {"algo=bsp&width=16&height=16&min_room=9", "min_room: a 16x16 level cannot hold"},
        {"algo=digger&width=16&min_room=20&max_room=20", "min_room: a 16x50 level cannot hold"},
        {"algo=walk&rooms=2&locks=5", "locks: the level has room for 2, not 5"},
        {"algo=cave&width=16&height=16&monsters=200", "monsters: only "},
        {"algo=maze&width=16&height=16&secrets=200", "secrets: the level's walls can hide "},
    };
    for (size_t i = 0; i < MG_COUNT(cases); i++) {
        mg_dungeon request = request_from(cases[i][0], 1);
        verdict result;
        judge(&request, &arena, &result);
        ck_assert_int_eq(result.status, MG_IMPOSSIBLE);
        ck_assert_msg(strstr(result.error.detail, cases[i][1]), "%s: %s", cases[i][0], result.error.detail);
    }
}
END_TEST

TEST_MAIN(a_maze_is_perfect_until_it_is_braided, a_walk_is_a_tree_with_a_door_at_each_end_of_each_link,
          corridors_lead_somewhere_even_after_locks_close_loops, loops_add_links,
          shares_of_floor_follow_their_parameters, doors_is_a_share_of_the_entrances,
          a_refusal_names_its_constraint)

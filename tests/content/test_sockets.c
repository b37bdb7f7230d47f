/* A prefab that has sockets is entered through them alone, whatever uses it. */
#include "packs.h"

#include "base/numbers.h"

#include <stdio.h>

#define SOCKETS "'legend': {'s': {'kind': 'socket'}}"
#define ROOM                                                                                             \
    "'transforms': 'rotate', 'rows': ['###sss###', '#.......#', 's.......s', 's.......s', 's.......s', " \
    "'#.......#', '###sss###']"
#define PASSAGE "'transforms': 'rotate', 'rows': ['#####', '#...#', 's...s', '#...#', '#####']"

/* The verifier has seen that their walls are whole. */
static size_t count_prefabs(const mg_map *map)
{
    size_t count = 0;
    for (size_t i = 0; i < map->room_count; i++)
        count += map->rooms[i].prefab != NULL;
    return count;
}

START_TEST(every_use_enters_by_sockets)
{
    static const char *const queries[] = {"algo=graph&rooms=8&secrets=6",
                                          "algo=tree&secrets=4&locks=1",
                                          "algo=tree&corridor_width=3&secrets=2",
                                          "algo=tree&corridor_width=2&vaults=1",
                                          "algo=islands&locks=1",
                                          "algo=walk&vaults=3&secrets=20",
                                          "algo=walk&vaults=2&corridor_width=3",
                                          "algo=walk&vaults=2&corridor_width=4"};
    const mg_pack *pack = pack_of("{" SOCKETS ", 'prefabs': {" ROOM "}}");
    for (uint64_t seed = 0; seed < 8 * MG_COUNT(queries); seed++) {
        const mg_map *map = level_of(queries[seed % MG_COUNT(queries)], pack, seed);
        EXPECT(count_prefabs(map) > 0 && map->sealed_count == 0, "seed %d:\n%s", (int)seed, text_of(map));
    }
}
END_TEST

START_TEST(tree_takes_a_prefab_that_has_sockets_on_the_right_sides)
{
    const mg_pack *pack = pack_of("{" SOCKETS ", 'prefabs': [{" ROOM "}, {" PASSAGE "}]}");
    size_t passages = 0;
    for (uint64_t seed = 0; seed < 20; seed++) {
        const mg_map *map = level_of("algo=tree", pack, seed);
        for (size_t i = 0; i < map->room_count; i++)
            passages += map->rooms[i].width == 3;
    }
    ck_assert_uint_ge(passages, 20);
    pack = pack_of("{" SOCKETS ", 'prefabs': {'rows': ['#s###', '#...#', '#...#', '#...#', '#####']}}");
    expect_in(refusal_of_level("algo=tree", pack), "pack.prefabs: a room of this tree has corridors on");
}
END_TEST

START_TEST(tree_bends_a_corridor_to_sockets_that_are_off_centre)
{
    const mg_pack *pack =
        pack_of("{" SOCKETS ", 'prefabs': {'transforms': ['rotate', 'flip_x'], 'rows': ["
                "'#sss#######', '#.........s', '#.........s', '#.........s', '#.........#', "
                "'s.........#', 's.........#', 's.........#', '#######sss#']}}");
    for (int seed = 0; seed < 36; seed++) {
        char query[QUERY_SIZE];
        snprintf(query, sizeof query, "algo=tree&locks=2&corridor_width=%d&corridor=%d", 1 + seed % 3,
                 1 + seed % 4);
        const mg_map *map = level_of(query, pack, seed);
        ck_assert_uint_eq(count_prefabs(map), map->room_count);
    }
}
END_TEST

TEST_MAIN(every_use_enters_by_sockets, tree_takes_a_prefab_that_has_sockets_on_the_right_sides,
          tree_bends_a_corridor_to_sockets_that_are_off_centre)

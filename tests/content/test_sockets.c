/* A prefab that has sockets is entered through them alone, whatever uses it. */
#include "packs.h"

#include "base/numbers.h"
#include "content/prefab/prefab.h"

#include <string.h>

#define SOCKETS "'legend': {'s': {'kind': 'socket'}}"
#define ROOM                                                                                             \
    "'transforms': 'rotate', 'rows': ['###sss###', '#.......#', 's.......s', 's.......s', 's.......s', " \
    "'#.......#', '###sss###']"
#define PASSAGE "'transforms': 'rotate', 'rows': ['#####', '#...#', 's...s', '#...#', '#####']"

static const mg_prefab *prefab_of(const mg_pack *pack, const mg_room *room)
{
    for (int32_t i = 0; i < pack->prefab_count; i++)
        if (room->prefab && strcmp(room->prefab, pack->prefabs[i].file) == 0)
            return &pack->prefabs[i];
    return NULL;
}

/* Returns how many of the level's rooms are prefabs. */
static size_t expect_whole_walls(const mg_map *map, const mg_pack *pack)
{
    size_t prefabs = 0;
    for (const mg_room *room = map->rooms; room < map->rooms + map->room_count; room++) {
        if (!prefab_of(pack, room))
            continue;
        const mg_view view = mg_prefab_view(prefab_of(pack, room), room->transform);
        for (int32_t cell = 0; cell < view.width * view.height; cell++) {
            const mg_point at = {cell % view.width, cell / view.width};
            EXPECT(pack->symbols[mg_view_at(&view, at.x, at.y)].character != '#' ||
                       !tile_at(map, room->origin.x + at.x, room->origin.y + at.y)->movement,
                   "a wall was dug:\n%s", text_of(map));
        }
        prefabs++;
    }
    return prefabs;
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
        EXPECT(expect_whole_walls(map, pack) > 0 && map->sealed_count == 0, "seed %d:\n%s", (int)seed,
               text_of(map));
    }
}
END_TEST

START_TEST(tree_takes_a_prefab_whose_sockets_are_in_line)
{
    const mg_pack *pack = pack_of("{" SOCKETS ", 'prefabs': [{" ROOM "}, {" PASSAGE "}]}");
    size_t passages = 0;
    for (uint64_t seed = 0; seed < 20; seed++) {
        const mg_map *map = level_of("algo=tree", pack, seed);
        expect_whole_walls(map, pack);
        for (size_t i = 0; i < map->room_count; i++)
            passages += map->rooms[i].width == 3;
    }
    ck_assert_uint_ge(passages, 20);
    pack = pack_of("{" SOCKETS ", 'prefabs': {'rows': ['#s###', '#...#', '#...#', '#...#', '#####']}}");
    expect_in(refusal_of_level("algo=tree", pack), "pack.prefabs: tree enters a room in line");
}
END_TEST

TEST_MAIN(every_use_enters_by_sockets, tree_takes_a_prefab_whose_sockets_are_in_line)

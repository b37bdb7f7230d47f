/* What generation 2 promises of a user's own pack, beyond what the verifier can see in one level. */
#include "packs.h"

#include "base/numbers.h"

#include <string.h>

#define ACTORS                                                                                            \
    "'legend': {'a': {'kind': 'actor', 'name': 'a'}, 'b': {'kind': 'actor', 'name': 'b'}, 'c': {'kind': " \
    "'actor', 'name': 'c'}}"
#define PLAIN_ROOM "{'rows': ['##+##', '#...#', '+...+', '#...#', '##+##']}"

static size_t count_tiles(const mg_map *map, const char *name)
{
    size_t count = 0;
    for (int32_t cell = 0; cell < map->width * map->height; cell++)
        count += strcmp(map->legend->entries[map->tiles[cell]].name, name) == 0;
    return count;
}

START_TEST(weights_set_the_odds_and_equal_ones_take_turns)
{
    static const char *const queries[] = {"algo=jigsaw&columns=20&rows=20", "algo=tree&grid=31&depth=200",
                                          "algo=cave&width=300&height=300&vaults=400"};
    const mg_pack *pack = pack_of("{" ACTORS ", 'prefabs': [{'rows': ['...', '.a.', '...'], 'weight': 8},"
                                  "{'rows': ['...', '.b.', '...']}, {'rows': ['...', '.c.', '...']}]}");
    for (size_t i = 0; i < MG_COUNT(queries); i++) {
        const mg_map *map = level_of(queries[i], pack, i);
        int percent = (int)(100 * count_entities(map, "a") / map->entity_count);
        EXPECT(percent > 72 && percent < 88, "%s: %d%%", queries[i], percent);
        /* A vault that finds no place, or a start room, may take a turn out of order. */
        EXPECT(abs((int)count_entities(map, "b") - (int)count_entities(map, "c")) <= 2, "%s", queries[i]);
    }
}
END_TEST

START_TEST(passes_build_with_the_packs_own_wall_and_floor)
{
    static const char *const queries[] = {"algo=islands&locks=3", "algo=wfc&width=40&height=30&locks=3",
                                          "algo=tree&locks=2&secrets=4&vaults=1", "algo=graph&secrets=3",
                                          "algo=tree&corridor_width=2&secrets=2&vaults=1"};
    const mg_pack *pack = pack_of(
        "{'legend': {'#': {'name': 'hedge', 'kind': 'building'}, '.': {'name': 'grass', 'kind': 'ground'}},"
        "'prefabs': {'rows': ['#######', '#.....#', '#.....#', '#.....#', '#.....#', '#.....#', "
        "'###+###']}}");
    for (uint64_t seed = 0; seed < 25; seed++) {
        const mg_map *map = level_of(queries[seed % MG_COUNT(queries)], pack, seed);
        EXPECT(count_tiles(map, "wall") + count_tiles(map, "floor") == 0, "seed %d:\n%s", (int)seed,
               text_of(map));
    }
}
END_TEST

START_TEST(three_room_sized_vaults_fit_at_the_default_size)
{
    static const char *const queries[] = {"algo=rooms", "algo=bsp",      "algo=digger",
                                          "algo=cave",  "algo=drunkard", "algo=maze",
                                          "algo=wfc",   "algo=walk",     "algo=tree"};
    const mg_pack *pack =
        pack_of("{" ACTORS ", 'prefabs': [" PLAIN_ROOM ", {'tags': 'vault', 'rows': ['####+####',"
                "'#.......#', '#.......#', '#...a...#', '#.......#', '#.......#', '#########']}]}");
    for (uint64_t seed = 0; seed < 10 * MG_COUNT(queries); seed++) {
        char query[QUERY_SIZE];
        snprintf(query, sizeof query, "%s&vaults=3&locks=2", queries[seed % MG_COUNT(queries)]);
        EXPECT(count_entities(level_of(query, pack, seed), "a") == 3, "%s, seed %d", query, (int)seed);
    }
}
END_TEST

START_TEST(a_vaults_door_widens_with_the_corridors)
{
    const mg_pack *pack =
        pack_of("{'prefabs': {'rows': ['###+###', '#.....#', '#.....#', '#.....#', '#######']}}");
    for (uint64_t seed = 0; seed < 10; seed++) {
        const mg_map *map = level_of("algo=bsp&corridor_width=3&vaults=2", pack, seed);
        for (size_t i = 0; i < map->door_count; i++)
            EXPECT(map->doors[i].width * map->doors[i].height == 3, "seed %d:\n%s", (int)seed, text_of(map));
    }
    expect_in(refusal_of_level("algo=tree&corridor_width=4", pack), "pack.prefabs has a floor of 5x3");
}
END_TEST

/* The room next to it that is nearer the start. */
static const mg_room *room_before(const mg_map *map, const mg_room *room)
{
    for (const mg_link *link = map->links;; link++) {
        const mg_room *from = &map->rooms[link->from];
        const mg_room *to = &map->rooms[link->to];
        if ((from == room || to == room) && from->distance + to->distance < 2 * room->distance)
            return from == room ? to : from;
    }
}

START_TEST(side_rooms_are_off_the_way_and_before_the_boss)
{
    for (uint64_t seed = 0; seed < 100; seed++) {
        const mg_map *map = level_of("algo=tree&depth=4", NULL, seed);
        for (const mg_room *room = map->rooms + 1; room < map->rooms + map->room_count; room++) {
            const char *before = room_before(map, room)->type;
            EXPECT(strcmp(before, "shop") != 0 && strcmp(before, "treasure") != 0 &&
                       (strcmp(before, "boss") == 0) == (strcmp(room->type, "exit") == 0),
                   "seed %d: %s behind %s", (int)seed, room->type, before);
        }
    }
    const mg_pack *pack =
        pack_of("{'prefabs': [{'rows': '@..'}, {'rows': '..>'}, {'rows': '...', 'tags': 'shop'},"
                "{'rows': '.m.', 'name': 'fights', 'max': 2}]}");
    expect_in(refusal_of_level("algo=tree&depth=4", pack), "needs more ordinary rooms, but fights");
    ck_assert_uint_eq(count_entities(level_of("algo=tree&depth=2", pack, 1), "monster"), 2);
}
END_TEST

START_TEST(traps_leave_a_way_among_those_that_prefabs_bring)
{
    const mg_pack *pack =
        pack_of("{'prefabs': {'rows': ['@.......................', '.######################.',"
                "'.........^.............>']}}");
    for (uint64_t seed = 0; seed < 20; seed++) {
        const mg_map *map = level_of("algo=fixed&traps=4", pack, seed);
        for (size_t i = 0; i < map->entity_count; i++)
            EXPECT(map->entities[i].y == 2, "seed %d", (int)seed);
    }
}
END_TEST

/* The verifier looks for the way. */
START_TEST(a_prefabs_trap_moves_only_if_it_cannot_be_avoided)
{
    static const char *const queries[] = {"algo=tree&locks=1&traps=30", "algo=graph&rooms=6&traps=30",
                                          "algo=graph&rooms=6&traps=30&corridor_width=2"};
    const mg_pack *pack =
        pack_of("{'prefabs': {'rows': ['..........', '..........', '..........', '^^^^######',"
                "'..........', '..........', '..........', '..........']}}");
    for (uint64_t seed = 0; seed < 10 * MG_COUNT(queries); seed++)
        level_of(queries[seed % MG_COUNT(queries)], pack, seed);
    pack = pack_of("{'prefabs': {'rows': ['.......', '.......', '..^^^..', '.......', '.......']}}");
    for (uint64_t seed = 0; seed < 10; seed++) {
        const mg_map *map = level_of("algo=graph&rooms=6&locks=0&traps=18", pack, seed);
        for (const mg_entity *trap = map->entities; trap < map->entities + map->entity_count; trap++)
            EXPECT(trap->room >= 0 && trap->y == map->rooms[trap->room].y + 2, "seed %d", (int)seed);
    }
}
END_TEST

START_TEST(sealed_cells_are_listed_and_left_alone)
{
    static const char *const queries[] = {"algo=cave&vaults=2&locks=2&secrets=4&treasure=30",
                                          "algo=bsp&vaults=2&corridor_width=2&secrets=4",
                                          "algo=islands&width=30&height=30&locks=1&monsters=9",
                                          "algo=tree&secrets=4&traps=2",
                                          "algo=graph&secrets=2",
                                          "algo=jigsaw&treasure=6",
                                          "algo=fixed"};
    const mg_pack *pack = pack_of(
        "{'legend': {'G': {'name': 'glass', 'kind': 'building'}, 'a': {'kind': 'actor', 'name': 'a'}},"
        "'prefabs': {'transforms': 'rotate', 'rows': ['.........', '.........', '.........', '.........', "
        "'.........',"
        "'.GGGG....', '.Ga.G....', '.GGG.....', '.........']}}");
    for (uint64_t seed = 0; seed < 5 * MG_COUNT(queries); seed++) {
        const mg_map *map = level_of(queries[seed % MG_COUNT(queries)], pack, seed);
        size_t inside = 0;
        for (size_t i = 0; i < map->sealed_count * map->entity_count; i++) {
            const mg_entity *entity = &map->entities[i / map->sealed_count];
            const mg_point at = map->sealed[i % map->sealed_count];
            inside += entity->x == at.x && entity->y == at.y;
        }
        EXPECT(map->sealed_count > 0 && map->sealed_count == 2 * inside && inside == count_entities(map, "a"),
               "seed %d:\n%s", (int)seed, text_of(map));
    }
}
END_TEST

START_TEST(a_corridor_that_breaks_into_a_sealed_cell_frees_it)
{
    const mg_pack *pack = pack_of("{'prefabs': {'rows': ['.......', '.#####.', '.#...#.', '.#####.', "
                                  "'.......'], 'transforms': 'rotate'}}");
    ck_assert_uint_gt(level_of("algo=tree", pack, 1)->sealed_count, 0);
    pack = pack_of("{'prefabs': {'rows': ['..#.#.', '..#.#.', '..#.#.'], 'transforms': 'rotate'}}");
    for (uint64_t seed = 0; seed < 30; seed++) {
        const mg_map *map = level_of("algo=tree", pack, seed);
        EXPECT(map->sealed_count < 6 * map->room_count, "seed %d:\n%s", (int)seed, text_of(map));
    }
}
END_TEST

START_TEST(a_rooms_box_shrinks_if_a_lock_walls_up_its_side)
{
    const mg_pack *pack = pack_of("{'legend': {'m': {'kind': 'actor', 'name': 'm'}},"
                                  "'prefabs': {'rows': ['##.#', '....', '.m..']}}");
    const mg_room *room = level_of("algo=fixed&locks=1", pack, 12101505545238476039U)->rooms;
    ck_assert(room->y == 1 && room->height == 2);
}
END_TEST

TEST_MAIN(a_rooms_box_shrinks_if_a_lock_walls_up_its_side, weights_set_the_odds_and_equal_ones_take_turns,
          passes_build_with_the_packs_own_wall_and_floor, three_room_sized_vaults_fit_at_the_default_size,
          a_vaults_door_widens_with_the_corridors, side_rooms_are_off_the_way_and_before_the_boss,
          traps_leave_a_way_among_those_that_prefabs_bring, a_prefabs_trap_moves_only_if_it_cannot_be_avoided,
          sealed_cells_are_listed_and_left_alone, a_corridor_that_breaks_into_a_sealed_cell_frees_it)

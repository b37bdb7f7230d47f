/* Prefabs with gaps in their walls, stray doors or floor in several parts keep every guarantee. */
#include "packs.h"

#define PREFAB(rows)                                                                                       \
    "{'legend': {'s': {'kind': 'socket'}}, 'prefabs': {'transforms': ['rotate', 'flip_x'], 'rows': [" rows \
    "]}}"

/* Such a prefab may be refused on some seeds, but not on all. */
static void expect_sound(const char *query, const mg_pack *pack, int32_t seeds)
{
    int32_t built = 0;
    for (int32_t seed = 0; seed < seeds; seed++)
        built += judged(query, pack, seed)->status == MG_OK;
    EXPECT(built > 0, "%s: %s", query, refusal_of_level(query, pack));
}

START_TEST(shutting_an_outer_door_cuts_off_no_door_beside_it)
{
    expect_sound("algo=graph", pack_of(PREFAB("'++###', '#...#', '#...#', '#...#', '#####'")), 10);
}
END_TEST

START_TEST(no_corridor_runs_along_a_wall_to_pass_a_socket)
{
    const mg_pack *pack = pack_of(PREFAB("'#.#s#s#', '#.....#', 's.....s', '#.....#', '###s###'"));
    expect_sound("algo=graph", pack, 40);
    expect_sound("algo=tree", pack_of(PREFAB("'s#.#s#', '#....#', '#....s', '##s###'")), 40);
}
END_TEST

START_TEST(no_vault_opens_a_sealed_cell_that_has_no_wall)
{
    expect_sound("algo=tree&vaults=3", pack_of(PREFAB("'#         ', '#.##.#+...', '###+##    '")), 60);
}
END_TEST

START_TEST(no_step_from_a_door_through_sealed_cells_passes_a_lock)
{
    expect_sound("algo=cave&width=24&height=24&vaults=2&locks=1",
                 pack_of(PREFAB("'####.', '+#..#', '#.#.#', '#...#', '#####'")), 60);
}
END_TEST

START_TEST(a_lock_leaves_a_room_the_box_round_its_floor)
{
    level_of("algo=tree&vaults=3&locks=1", pack_of(PREFAB("'..  #..'")), 967);
}
END_TEST

START_TEST(a_door_names_no_room_that_lies_behind_its_own)
{
    const mg_dungeon request = request_from("algo=tree&seed=9557550673668805922&prefabs=random", 0);
    level_of("algo=tree", request.pack, request.seed);
}
END_TEST

START_TEST(stray_doors_are_not_taken_for_the_floor)
{
    const mg_pack *pack = pack_of(PREFAB("'#++##', '#####', '##.##', '#####'"));
    expect_sound("algo=tree", pack, 20);
}
END_TEST

/* A body of three cells fits in the nook, over the middle cell, but cannot move from there. */
START_TEST(a_wide_body_never_begins_in_a_pocket)
{
    const mg_pack *pack = pack_of(PREFAB("'###################', "
                                         "'###################', "
                                         "'########...########', "
                                         "'########..........#', "
                                         "'########..........#', "
                                         "'#########.........#', "
                                         "'###################'"));
    expect_sound("algo=graph&rooms=6&locks=0&corridor_width=3", pack, 20);
    expect_sound("algo=tree&depth=1&corridor_width=3", pack, 20);
    /* This pocket has cells that were sealed until a corridor broke in. */
    const mg_dungeon request = request_from("algo=tree&seed=15290643806845238920&prefabs=random", 0);
    level_of("algo=tree&corridor_width=3", request.pack, request.seed);
}
END_TEST

/* A closet may open off the pocket, and then the room's doors are not all joined. */
START_TEST(traps_leave_a_way_from_a_start_that_is_drawn_beside_a_pocket)
{
    const mg_pack *pack = pack_of(PREFAB("'##################', "
                                         "'#...##############', "
                                         "'#.@..............#', "
                                         "'#................#', "
                                         "'##...............#', "
                                         "'##################'"));
    expect_sound("algo=graph&rooms=6&locks=0&corridor_width=3&secrets=4&traps=3", pack, 30);
}
END_TEST

TEST_MAIN(traps_leave_a_way_from_a_start_that_is_drawn_beside_a_pocket,
          stray_doors_are_not_taken_for_the_floor, a_wide_body_never_begins_in_a_pocket,
          shutting_an_outer_door_cuts_off_no_door_beside_it, no_corridor_runs_along_a_wall_to_pass_a_socket,
          no_vault_opens_a_sealed_cell_that_has_no_wall,
          no_step_from_a_door_through_sealed_cells_passes_a_lock,
          a_lock_leaves_a_room_the_box_round_its_floor, a_door_names_no_room_that_lies_behind_its_own)

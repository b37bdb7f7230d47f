/* The inside of a building: rooms round a hub, furnished from the pack. */
#include "content/prefab/prefab.h"
#include "dungeon/algorithm.h"
#include "dungeon/building/furnish.h"
#include "dungeon/registry.h"

#include <stdlib.h>

enum { WIDTH, HEIGHT, FACING };
enum {
    MIN_SIDE = 8,
    MAX_SIDE = 64,
    MAX_FLOORS = 100,
    MARGIN = 2 /* The ground outside, then the outer wall. */
};

/* In the order of the directions. */
static const char *const facings[] = {"n", "e", "s", "w", NULL};

static const mg_param params[] = {
    [WIDTH] =
        MG_INTEGER("width", MIN_SIDE, MAX_SIDE, 21, "Cells across, with one outside the wall on each side."),
    [HEIGHT] =
        MG_INTEGER("height", MIN_SIDE, MAX_SIDE, 16, "Cells down, with one outside the wall on each side."),
    [FACING] = MG_CHOICE("facing", facings, MG_DOWN, "The side that has the front door."),
};

/* NULL if the pack has none. */
static const mg_floor_plan *plan_of(const mg_dungeon *dungeon)
{
    if (!dungeon->pack->interiors || dungeon->pack->interiors->plan_count == 0)
        return NULL;
    const mg_floor_plan *plan = dungeon->floor_plan ? dungeon->floor_plan : dungeon->pack->interiors->plans;
    int32_t area = (dungeon->values[WIDTH] - 2 * MARGIN) * (dungeon->values[HEIGHT] - 2 * MARGIN);
    return area < plan->small_below ? plan->small : plan;
}

static int32_t floor_count(const mg_dungeon *dungeon)
{
    const mg_floor_plan *plan = plan_of(dungeon);
    return plan ? plan->storey_count : 0;
}

/* Floors above those of the plan are like its last. */
static const mg_storey *storey_of(const mg_floor_plan *plan, int32_t floor)
{
    return &plan->storeys[MG_MIN(floor, plan->storey_count) - 1];
}

static mg_point inside_front_door(const mg_level *level, mg_patch inside, mg_rng *rng)
{
    int facing = level->values[FACING];
    bool upright = facing == MG_UP || facing == MG_DOWN;
    int32_t length = upright ? inside.width : inside.height;
    int32_t along = mg_rng_between(rng, MG_MAX(length / 4, 1), length - 1 - MG_MAX(length / 4, 1));
    if (mg_room_is_formal(plan_of(level->dungeon)->storeys[0].rooms[0]))
        along = length / 2;
    if (upright)
        return (mg_point){inside.x + along, facing == MG_UP ? inside.y : inside.y + inside.height - 1};
    return (mg_point){facing == MG_LEFT ? inside.x : inside.x + inside.width - 1, inside.y + along};
}

/* Each floor is entered where the one below has its stairs, so all those are partitioned too. */
static void partition_up_to_floor(const mg_level *level, mg_patch inside, mg_partition *partition)
{
    mg_rng rng = mg_rng_for(level->dungeon->seed, 0);
    mg_point threshold = inside_front_door(level, inside, &rng);
    int inward = level->values[FACING] ^ 2;
    for (int32_t floor = 1; floor <= level->floor; floor++) {
        mg_partition_floor(storey_of(plan_of(level->dungeon), floor), inside, threshold, inward, &rng,
                           partition);
        threshold = partition->stairs;
        inward = 2 * (threshold.y - inside.y) < inside.height ? MG_DOWN : MG_UP;
    }
}

static void hang_door(mg_level *level, mg_cell cell, int32_t step)
{
    level->tiles[cell] = MG_TILE_DOOR;
    level->marks[cell - step] |= MG_MARK_TAKEN;
    level->marks[cell + step] |= MG_MARK_TAKEN;
}

static bool is_doorway_between(const mg_level *level, mg_cell cell, int32_t step, int32_t aside)
{
    bool on_stairs = (level->marks[cell - step] | level->marks[cell + step]) & MG_MARK_AUTHORED;
    return !on_stairs && !mg_is_open(level, cell + aside) && !mg_is_open(level, cell - aside);
}

/* Puts a door in the wall that they share, if they share one. */
static bool join_rooms(mg_level *level, const mg_chamber *from, mg_chamber *room)
{
    mg_cell doors[MAX_SIDE];
    for (int inward = 0; inward < MG_DIRECTIONS; inward++) {
        int32_t step = level->steps[inward];
        int32_t count = 0;
        for (int32_t i = 0; i < room->floor.width * room->floor.height; i++) {
            mg_cell door = mg_cell_at(level, room->floor.x + i % room->floor.width,
                                      room->floor.y + i / room->floor.width) -
                           step;
            if (!mg_is_open(level, door) && mg_patch_holds(from->floor, mg_point_of(level, door - step)) &&
                is_doorway_between(level, door, step, level->steps[inward ^ 1]))
                doors[count++] = door;
        }
        if (count == 0)
            continue;
        mg_cell door = doors[mg_room_is_formal(room->kind) ? count / 2 : mg_rng_below(&level->rng, count)];
        hang_door(level, door, step);
        room->threshold = mg_point_of(level, door + step);
        room->inward = inward;
        return true;
    }
    return false;
}

/* Breadth first, so that a room opens on the hub if it can. Leaves only the rooms that were reached. */
static void join_all_rooms(mg_level *level, mg_partition *partition)
{
    mg_chamber *rooms = partition->rooms;
    int32_t joined = 1;
    for (int32_t from = 0; from < joined; from++) {
        for (int32_t i = joined; i < partition->count; i++) {
            if (!join_rooms(level, &rooms[from], &rooms[i]))
                continue;
            mg_chamber room = rooms[i];
            rooms[i] = rooms[joined];
            rooms[joined++] = room;
        }
    }
    for (; partition->count > joined; partition->count--)
        mg_level_fill(level, level->tiles, rooms[partition->count - 1].floor, level->wall_tile);
}

static void put_stairs(mg_level *level, mg_point at, uint8_t tile)
{
    mg_cell cell = mg_cell_of(level, at);
    level->tiles[cell] = tile;
    level->marks[cell] |= MG_MARK_AUTHORED;
}

/* The top floor has no stairs up, so its exit is the way that one came in. */
static void add_ways_in(mg_level *level, const mg_partition *partition)
{
    level->start = partition->rooms[0].threshold;
    if (level->floor == 1) {
        int32_t outward = level->steps[level->values[FACING]];
        mg_cell door = mg_cell_of(level, level->start) + outward;
        hang_door(level, door, outward);
        level->start = mg_point_of(level, door + outward);
    }
    put_stairs(level, level->start, level->floor == 1 ? MG_TILE_DOORSTEP : MG_TILE_STAIRS_DOWN);
    level->exit = level->start;
    if (mg_dungeon_has_next(level->dungeon)) {
        level->exit = partition->stairs;
        put_stairs(level, level->exit, MG_TILE_STAIRS_UP);
    }
}

static mg_status generate(mg_level *level)
{
    if (!plan_of(level->dungeon))
        return mg_fail(level->error, MG_IMPOSSIBLE,
                       "pack: algo=building needs one with interiors.plans, such as modern or fantasy");
    int32_t floors = mg_common_values_of(level->dungeon).floors;
    if (floors > MAX_FLOORS)
        return mg_fail(level->error, MG_IMPOSSIBLE, "floors: a building has at most %d, not %d", MAX_FLOORS,
                       floors);
    int32_t width = level->values[WIDTH];
    int32_t height = level->values[HEIGHT];
    mg_patch inside = {MARGIN, MARGIN, width - 2 * MARGIN, height - 2 * MARGIN};
    mg_level_use_legend(level, &level->pack->interiors->legend);
    MG_TRY(mg_level_begin(level, width, height));
    level->wall_tile = plan_of(level->dungeon)->wall;
    mg_level_fill(level, level->tiles, (mg_patch){0, 0, width, height}, MG_TILE_OUTSIDE);
    mg_level_fill(level, level->tiles, (mg_patch){1, 1, width - 2, height - 2}, level->wall_tile);

    mg_partition partition = {0};
    partition_up_to_floor(level, inside, &partition);
    for (int32_t i = 0; i < partition.count; i++)
        mg_level_fill(level, level->tiles, partition.rooms[i].floor, partition.rooms[i].kind->floor);
    add_ways_in(level, &partition);
    join_all_rooms(level, &partition);
    for (int32_t i = 0; i < partition.count; i++) {
        MG_TRY(mg_level_add_room(level, partition.rooms[i].floor, partition.rooms[i].kind->name));
        MG_TRY(mg_furnish_room(level, &partition.rooms[i]));
    }
    return MG_OK;
}

static mg_estimate estimate(const mg_dungeon *dungeon)
{
    enum { CELLS_PER_US = 20 };
    int32_t cells = dungeon->values[WIDTH] * dungeon->values[HEIGHT];
    return (mg_estimate){cells, cells / CELLS_PER_US};
}

const mg_algorithm mg_algorithm_building = {
    .name = "building",
    .summary = "The furnished inside of a house, a shop or any other kind of building in the pack.",
    .pack = "modern",
    .drawn = true,
    .indoors = true,
    .params = params,
    .param_count = MG_COUNT(params),
    .estimate = estimate,
    .floor_count = floor_count,
    .generate = generate,
};

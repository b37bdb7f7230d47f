/* The start and the exit. */
#include "base/numbers.h"
#include "dungeon/algorithm.h"
#include "dungeon/grid/body.h"
#include "dungeon/grid/points.h"
#include "dungeon/grid/ring.h"
#include "dungeon/passes/passes.h"
#include "dungeon/stamp/sealed.h"

enum { STAIRS_STREAM = 1000, EDGE_GAP = 3 };

static int32_t odd_between(mg_rng *rng, int32_t low, int32_t high)
{
    return 2 * mg_rng_between(rng, low / 2, (high - 1) / 2) + 1;
}

/* Staircase n leads from floor n to floor n + 1. Staircases take turns at the two ends of the level. */
static mg_point staircase(const mg_level *level, uint64_t seed, int32_t n)
{
    uint64_t stairs_seed = mg_salt(seed, STAIRS_STREAM);
    mg_rng rng = mg_rng_for(stairs_seed, (uint64_t)n);
    bool wide = level->width >= level->height;
    int32_t length = wide ? level->width : level->height;
    int32_t breadth = wide ? level->height : level->width;
    int32_t along = (stairs_seed + (uint64_t)n) % 2
                        ? odd_between(&rng, EDGE_GAP, length / 4)
                        : odd_between(&rng, length - 1 - length / 4, length - 1 - EDGE_GAP);
    int32_t across = odd_between(&rng, EDGE_GAP, breadth - 1 - EDGE_GAP);
    return wide ? (mg_point){along, across} : (mg_point){across, along};
}

void mg_choose_stairs(mg_level *level, uint64_t seed)
{
    level->start = staircase(level, seed, level->floor - 1);
    level->exit = staircase(level, seed, level->floor);
    level->marks[mg_cell_of(level, level->start)] |= MG_MARK_TAKEN;
    level->marks[mg_cell_of(level, level->exit)] |= MG_MARK_TAKEN;
}

enum { WAY_ROUND_MERIT = 1, PLAIN_MERIT = 2, FULL_MERIT = PLAIN_MERIT + WAY_ROUND_MERIT };

/* Prefers a cell that the stairs can be drawn on, and then one on which they plug nothing. */
static int merit_of(const mg_level *level, mg_cell cell)
{
    const bool way_round = level->generation == MG_GENERATION_1 || mg_has_way_round(level, cell);
    return PLAIN_MERIT * mg_is(level, cell, MG_TRAIT_PLAIN) + WAY_ROUND_MERIT * way_round;
}

typedef struct {
    mg_cell cell;
    int merit; /* -1 for none. */
    int32_t distance;
} place;

/* Of the vacant cells that are at least so far, the first with the most merit and then the greatest distance.
 */
static place find_best(const mg_level *level, const int32_t *distances, int32_t least)
{
    place best = {.merit = -1};
    for (mg_cell cell = 0, end = level->cell_count; cell < end; cell++) {
        if (distances[cell] < least || !mg_is_vacant(level, cell))
            continue;
        const place here = {cell, merit_of(level, cell), distances[cell]};
        if (here.merit > best.merit || (here.merit == best.merit && here.distance > best.distance))
            best = here;
        least = best.merit == FULL_MERIT ? best.distance + 1 : least;
    }
    return best;
}

static mg_status find_farthest(const mg_level *level, mg_cell from, mg_point *farthest)
{
    const int32_t *distances = mg_level_distances(level, from);
    if (!distances)
        return mg_no_memory(level->error);
    int32_t most = 0;
    for (mg_cell cell = 0; cell < level->cell_count; cell++)
        most = MG_MAX(most, distances[cell]);
    /* One of the very farthest nearly always has every merit, and then no other need be weighed. */
    place best = find_best(level, distances, most);
    if (best.merit < FULL_MERIT)
        best = find_best(level, distances, 0);
    if (best.merit < 0)
        return mg_fail(level->error, MG_IMPOSSIBLE, "the level has no free ground for its start and exit");
    *farthest = mg_point_of(level, best.cell);
    return MG_OK;
}

static mg_cell any_open_cell(mg_level *level)
{
    mg_cell cell = mg_rng_below(&level->rng, level->cell_count);
    for (int32_t tried = 0; tried < level->cell_count; tried++, cell = (cell + 1) % level->cell_count)
        if (mg_is_open(level, cell))
            return cell;
    return mg_cell_at(level, 0, 0);
}

static mg_status settle(mg_level *level, mg_point *stairs, mg_point other, mg_tile tile)
{
    if (stairs->x < 0)
        MG_TRY(find_farthest(level, other.x < 0 ? any_open_cell(level) : mg_cell_of(level, other), stairs));
    mg_cell cell = mg_cell_of(level, *stairs);
    level->marks[cell] |= MG_MARK_TAKEN;
    if (mg_is(level, cell, MG_TRAIT_PLAIN))
        level->tiles[cell] = (uint8_t)tile;
    return MG_OK;
}

/* The nearest of the best cells in the room that the walk covers, and covers in every way that a body can. */
static place find_clear_start(const mg_level *level, const mg_walk *walk, mg_patch room)
{
    place best = {.merit = -1};
    for (mg_point at = {0, room.y}; at.y < room.y + room.height; at.y++) {
        for (at.x = room.x; at.x < room.x + room.width; at.x++) {
            const mg_cell cell = mg_cell_of(level, at);
            if (!mg_is_vacant(level, cell) || !mg_walk_over(walk, cell) || mg_walk_missed(walk, cell))
                continue;
            const place here = {cell, merit_of(level, cell), mg_steps_between(at, level->start)};
            if (here.merit > best.merit || (here.merit == best.merit && here.distance < best.distance))
                best = here;
        }
    }
    return best;
}

/* Among a prefab's pillars, a wide body may fit over the start in a pocket that it cannot leave. */
static mg_status keep_start_from_pockets(mg_level *level)
{
    MG_TRY(mg_free_opened_cells(level)); /* They may hold one. */
    const mg_arena_mark scratch = mg_arena_here(level->arena);
    const mg_cell start = mg_cell_of(level, level->start);
    mg_walk walk;
    MG_TRY(mg_walk_open(level, &walk));
    mg_walk_allow(&walk, mg_level_patch(level));
    mg_walk_from_cell(&walk, mg_cell_of(level, level->exit));
    const bool has_pocket = mg_walk_missed(&walk, start);
    place best = {.merit = -1};
    for (size_t i = 0; i < level->room_count && has_pocket; i++)
        if (mg_patch_holds(mg_room_patch(&level->rooms[i]), level->start))
            best = find_clear_start(level, &walk, mg_room_patch(&level->rooms[i]));
    if (best.merit >= 0) {
        level->marks[start] &= (uint8_t)~MG_MARK_TAKEN;
        level->start = mg_point_of(level, best.cell);
    }
    mg_arena_rewind(level->arena, scratch);
    return MG_OK;
}

mg_status mg_settle_stairs(mg_level *level)
{
    if (level->exit.x >= 0)
        level->marks[mg_cell_of(level, level->exit)] |= MG_MARK_TAKEN;
    if (level->corridor_width > 1 && level->dungeon->algorithm->drawn && !level->start_is_drawn)
        MG_TRY(keep_start_from_pockets(level));
    MG_TRY(settle(level, &level->start, level->exit, MG_TILE_START));
    return settle(level, &level->exit, level->start, MG_TILE_EXIT);
}

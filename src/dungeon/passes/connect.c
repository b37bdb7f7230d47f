/* Every pocket spreads through the rock at the same pace, and where two that are still apart meet, the way
 * they came is dug. The largest region only waits to be reached, which spares most of the rock a visit. */
#include "dungeon/grid/regions.h"
#include "dungeon/grid/sets.h"
#include "dungeon/passes/passes.h"

#include <string.h>

/* In `ways`, a rock cell holds 1 + the direction back to its region. */
enum { ORIGIN = 0 };

typedef struct {
    mg_level *level;
    int32_t *owners, *sets;
    uint8_t *ways;
    mg_cell *queue;
    int32_t queued;
    int32_t apart; /* Regions not yet joined to each other. */
} spread;

/* A walled-up region's runs become empty. Returns how many regions are left. */
static int32_t wall_up_pockets(mg_level *level, mg_regions *regions, int32_t least)
{
    for (int32_t i = 0; i < regions->run_count; i++) {
        const mg_cell_run run = regions->runs[i];
        for (mg_cell cell = run.first; cell < run.end && regions->sizes[run.region] < least; cell++)
            if (level->marks[cell] & MG_MARK_TAKEN)
                regions->sizes[run.region] = least;
    }
    for (mg_cell_run *run = regions->runs; run < regions->runs + regions->run_count; run++) {
        if (regions->sizes[run->region] < least) {
            memset(level->tiles + run->first, level->wall_tile, run->end - run->first);
            run->end = run->first;
        }
    }
    int32_t left = 0;
    for (int32_t region = 0; region < regions->count; region++)
        left += regions->sizes[region] >= least;
    return left;
}

static void queue_pockets(spread *s, const mg_regions *regions)
{
    int32_t largest = 0;
    for (int32_t region = 1; region < regions->count; region++)
        if (regions->sizes[region] > regions->sizes[largest])
            largest = region;
    for (const mg_cell_run *run = regions->runs; run < regions->runs + regions->run_count; run++)
        for (mg_cell cell = run->first; cell < run->end && run->region != largest; cell++)
            s->queue[s->queued++] = cell;
}

/* A door with rock in front of it may be dug free, but its jambs stay. */
static bool is_jamb(const mg_level *level, mg_cell cell)
{
    for (int direction = 0; direction < MG_DIRECTIONS; direction++) {
        mg_cell door = cell + level->steps[direction];
        int32_t aside = level->steps[direction ^ 1];
        if (mg_is(level, door, MG_TRAIT_DOOR) &&
            (mg_is_open(level, door + aside) || mg_is_open(level, door - aside)))
            return true;
    }
    return false;
}

/* Digs from `cell` back to its region. `last` is the cell dug most recently, or 0. */
static mg_status dig_back(const spread *s, mg_cell cell, mg_cell last)
{
    for (; s->ways[cell] != ORIGIN; cell += s->level->steps[s->ways[cell] - 1]) {
        s->level->tiles[cell] = s->level->floor_tile;
        last = cell;
    }
    return last ? mg_level_add_entrance(s->level, last) : MG_OK;
}

static mg_status dig_between(const spread *s, mg_cell a, mg_cell b)
{
    MG_TRY(dig_back(s, a, s->ways[b] != ORIGIN ? b : 0));
    return dig_back(s, b, s->ways[a] != ORIGIN ? a : 0);
}

static mg_status spread_from(spread *s, mg_cell cell)
{
    mg_level *level = s->level;
    int first = (int)(mg_rng_next(&level->rng) % MG_DIRECTIONS); /* Or every tunnel would be an L. */
    for (int turn = 0; turn < MG_DIRECTIONS; turn++) {
        int direction = (first + turn) % MG_DIRECTIONS;
        mg_cell next = cell + level->steps[direction];
        if (s->owners[next] == s->owners[cell])
            continue;
        if (s->owners[next] != MG_NO_REGION) {
            if (mg_sets_join(s->sets, s->owners[cell], s->owners[next])) {
                s->apart--;
                MG_TRY(dig_between(s, cell, next));
            }
        } else if (!(level->marks[next] & (MG_MARK_AUTHORED | MG_MARK_RIM)) && !is_jamb(level, next)) {
            s->owners[next] = s->owners[cell];
            s->ways[next] = (uint8_t)(1 + (direction ^ 2));
            s->queue[s->queued++] = next;
        }
    }
    return MG_OK;
}

mg_status mg_connect(mg_level *level, int32_t least_pocket)
{
    mg_regions regions;
    MG_TRY(mg_regions_find(level, level->tiles, level->traits, MG_TRAIT_OPEN, &regions));
    spread s = {.level = level, .apart = wall_up_pockets(level, &regions, least_pocket)};
    if (s.apart <= 1)
        return MG_OK;
    s.owners = mg_regions_paint(level, &regions);
    s.sets = mg_sets_new(level->arena, regions.count);
    s.ways = MG_ZEROED(level->arena, uint8_t, level->cell_count);
    s.queue = MG_TAKE(level->arena, mg_cell, level->cell_count);
    if (!s.owners || !s.sets || !s.ways || !s.queue)
        return mg_no_memory(level->error);
    queue_pockets(&s, &regions);
    for (int32_t head = 0; head < s.queued && s.apart > 1; head++)
        MG_TRY(spread_from(&s, s.queue[head]));
    if (s.apart > 1)
        return mg_fail(level->error, MG_IMPOSSIBLE,
                       "a prefab's walls shut in floor that cannot be joined to the rest of the level");
    return MG_OK;
}

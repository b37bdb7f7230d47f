#include "dungeon/regions.h"

#include "dungeon/sets.h"

#include <string.h>

/* Lists the cells at which a run begins or ends, without a branch that depends on the grid. */
static int32_t find_edges(const uint8_t *grid, int32_t count, const uint8_t *traits, unsigned wanted,
                          mg_cell *edges)
{
    int32_t found = 0;
    unsigned before = 0;
    for (mg_cell cell = 0; cell < count; cell++) {
        unsigned inside = traits[grid[cell]] & wanted;
        edges[found] = cell;
        found += inside != before;
        before = inside;
    }
    return found;
}

static void join_rows(const mg_run *runs, int32_t count, int32_t stride, int32_t *sets)
{
    for (int32_t upper = 0, lower = 0; lower < count;) {
        mg_cell first = runs[upper].first + stride;
        mg_cell end = runs[upper].end + stride;
        if (first < runs[lower].end && runs[lower].first < end)
            mg_sets_join(sets, upper, lower);
        bool upper_ends_first = end < runs[lower].end;
        upper += upper_ends_first;
        lower += !upper_ends_first;
    }
}

mg_status mg_regions_find(const mg_level *level, const uint8_t *grid, const uint8_t *traits, unsigned wanted,
                          mg_regions *regions)
{
    mg_cell *edges = MG_TAKE(level->arena, mg_cell, level->cell_count);
    if (!edges)
        return mg_no_memory(level->error);
    int32_t run_count = find_edges(grid, level->cell_count, traits, wanted, edges) / 2;
    mg_run *runs = MG_TAKE(level->arena, mg_run, run_count);
    int32_t *sizes = MG_ZEROED(level->arena, int32_t, run_count);
    int32_t *sets = mg_sets_new(level->arena, run_count);
    if (!runs || !sizes || !sets)
        return mg_no_memory(level->error);
    for (int32_t i = 0; i < run_count; i++)
        runs[i] = (mg_run){edges[2 * i], edges[2 * i + 1], 0};
    join_rows(runs, run_count, level->stride, sets);

    int32_t count = 0;
    for (int32_t i = 0; i < run_count; i++) {
        runs[i].region = sets[i] == i ? count++ : runs[sets[i]].region; /* Each points to an earlier run. */
        sizes[runs[i].region] += runs[i].end - runs[i].first;
    }
    *regions = (mg_regions){runs, sizes, run_count, count};
    return MG_OK;
}

int32_t *mg_regions_paint(const mg_level *level, const mg_regions *regions)
{
    int32_t *labels = MG_TAKE(level->arena, int32_t, level->cell_count);
    if (!labels)
        return NULL;
    memset(labels, MG_NO_REGION, level->cell_count * sizeof *labels);
    for (int32_t i = 0; i < regions->run_count; i++) {
        const mg_run run = regions->runs[i];
        for (mg_cell cell = run.first; cell < run.end; cell++)
            labels[cell] = run.region;
    }
    return labels;
}

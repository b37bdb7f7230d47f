#include "dungeon/grid/regions.h"

#include "dungeon/grid/scan.h"
#include "dungeon/grid/sets.h"

#include <string.h>

/* Marks the cells at which a run begins or ends, a bit each, and returns the number of runs. */
static int32_t find_edges(const mg_level *level, const uint8_t *grid, const uint8_t *traits, unsigned wanted,
                          uint64_t *edges)
{
    int32_t count = 0;
    uint64_t before = 0;
    for (mg_cell first = 0; first < level->cell_count; first += MG_SCAN_CELLS, edges++) {
        uint64_t inside = mg_scan(level, grid, traits, wanted, first);
        *edges = inside ^ (inside << 1 | before >> (MG_SCAN_CELLS - 1));
        count += mg_count_bits(*edges);
        before = inside;
    }
    return count / 2;
}

static void list_runs(const uint64_t *edges, mg_cell_run *runs, int32_t count)
{
    for (int32_t edge = 0, first = 0; edge < 2 * count; first += MG_SCAN_CELLS) {
        for (uint64_t bits = *edges++; bits; bits &= bits - 1, edge++) {
            mg_cell_run *run = &runs[edge / 2];
            *(edge % 2 ? &run->end : &run->first) = first + mg_lowest_bit(bits);
        }
    }
}

static void join_rows(const mg_cell_run *runs, int32_t count, int32_t stride, int32_t *sets,
                      mg_run_links *links)
{
    for (int32_t upper = 0, lower = 0; lower < count;) {
        mg_cell first = runs[upper].first + stride;
        mg_cell end = runs[upper].end + stride;
        if (first < runs[lower].end && runs[lower].first < end && mg_sets_join(sets, upper, lower) && links) {
            links[upper] = (mg_run_links){links[upper].count + 1, links[upper].others ^ lower};
            links[lower] = (mg_run_links){links[lower].count + 1, links[lower].others ^ upper};
        }
        bool upper_ends_first = end < runs[lower].end;
        upper += upper_ends_first;
        lower += !upper_ends_first;
    }
}

mg_status mg_regions_span(const mg_level *level, const uint8_t *grid, const uint8_t *traits, unsigned wanted,
                          mg_regions *regions, mg_run_links **links)
{
    uint64_t *edges = MG_TAKE(level->arena, uint64_t, level->cell_count / MG_SCAN_CELLS + 1);
    if (!edges)
        return mg_no_memory(level->error);
    int32_t run_count = find_edges(level, grid, traits, wanted, edges);
    mg_cell_run *runs = MG_TAKE(level->arena, mg_cell_run, run_count);
    int32_t *sizes = MG_ZEROED(level->arena, int32_t, run_count);
    int32_t *sets = mg_sets_new(level->arena, run_count);
    if (!runs || !sizes || !sets || (links && !(*links = MG_ZEROED(level->arena, mg_run_links, run_count))))
        return mg_no_memory(level->error);
    list_runs(edges, runs, run_count);
    join_rows(runs, run_count, level->stride, sets, links ? *links : NULL);

    int32_t count = 0;
    for (int32_t i = 0; i < run_count; i++) {
        runs[i].region = count;
        runs[i].region = runs[sets[i]].region; /* Each points to itself or to an earlier run. */
        count += sets[i] == i;
        sizes[runs[i].region] += runs[i].end - runs[i].first;
    }
    *regions = (mg_regions){runs, sizes, run_count, count};
    return MG_OK;
}

mg_status mg_regions_find(const mg_level *level, const uint8_t *grid, const uint8_t *traits, unsigned wanted,
                          mg_regions *regions)
{
    return mg_regions_span(level, grid, traits, wanted, regions, NULL);
}

int32_t mg_run_at(const mg_regions *regions, mg_cell cell)
{
    int32_t low = 0;
    for (int32_t high = regions->run_count; low < high;) {
        const int32_t middle = (low + high) / 2;
        if (regions->runs[middle].end <= cell)
            low = middle + 1;
        else
            high = middle;
    }
    return low < regions->run_count && regions->runs[low].first <= cell ? low : -1;
}

int32_t *mg_regions_paint(const mg_level *level, const mg_regions *regions)
{
    int32_t *labels = MG_TAKE(level->arena, int32_t, level->cell_count);
    if (!labels)
        return NULL;
    memset(labels, MG_NO_REGION, level->cell_count * sizeof *labels);
    for (int32_t i = 0; i < regions->run_count; i++) {
        const mg_cell_run run = regions->runs[i];
        for (mg_cell cell = run.first; cell < run.end; cell++)
            labels[cell] = run.region;
    }
    return labels;
}

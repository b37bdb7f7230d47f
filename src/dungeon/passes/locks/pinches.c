/* Many games let a player step diagonally between two walls, so a lock must hold against such steps too. */
#include "dungeon/grid/ring.h"
#include "dungeon/grid/scan.h"
#include "dungeon/passes/locks/gates.h"

static mg_status add_pinch(const mg_level *level, mg_gate_graph *graph, size_t *capacity, mg_cell a,
                           mg_cell b)
{
    graph->pinches =
        mg_arena_grow(level->arena, graph->pinches, graph->pinch_count, capacity, sizeof(mg_pinch));
    if (!graph->pinches)
        return mg_no_memory(level->error);
    graph->pinches[graph->pinch_count++] = (mg_pinch){{a, b}};
    graph->parts[a] &= (uint8_t)~MG_PART_BUILDABLE;
    graph->parts[b] &= (uint8_t)~MG_PART_BUILDABLE;
    return MG_OK;
}

/* Sealed cells that meet the floor at corners are a way between all those corners. A door at such a
 * corner has wall on two sides that meet, so it is never a gate. */
static mg_status add_ways_through_sealed(const mg_level *level, mg_gate_graph *graph, size_t *capacity)
{
    mg_cell last = 0;
    for (size_t i = 0; i < level->sealed_count; i++) {
        last = i > 0 && level->sealed[i].stamp == level->sealed[i - 1].stamp ? last : 0;
        for (int corner = 1; corner < MG_RING_CELLS; corner += 2) {
            const mg_cell cell = mg_ring_cell(level, level->sealed[i].cell, corner);
            if (!mg_is_open(level, cell))
                continue;
            MG_TRY(add_pinch(level, graph, capacity, cell, last ? last : cell));
            last = cell;
        }
    }
    return MG_OK;
}

mg_status mg_find_pinches(const mg_level *level, mg_gate_graph *graph)
{
    const int32_t stride = level->stride;
    size_t capacity = 0;
    /* Bit i is about the square of four cells whose north-west one is first + i. The last bit has no square.
     */
    for (mg_cell first = stride; first < level->cell_count - 2 * stride; first += MG_SCAN_CELLS - 1) {
        const uint64_t upper = mg_scan(level, graph->parts, NULL, MG_PART_OPEN, first);
        const uint64_t lower = mg_scan(level, graph->parts, NULL, MG_PART_OPEN, first + stride);
        uint64_t checkered = (upper ^ upper >> 1) & (lower ^ lower >> 1) & (upper ^ lower) & UINT64_MAX >> 1;
        for (; checkered; checkered &= checkered - 1) {
            const int bit = mg_lowest_bit(checkered);
            const int falls = upper >> bit & 1;
            MG_TRY(add_pinch(level, graph, &capacity, first + bit + !falls, first + bit + stride + falls));
        }
    }
    return add_ways_through_sealed(level, graph, &capacity);
}

#include "dungeon/passes/locks/gates.h"

#include "base/numbers.h"
#include "dungeon/grid/doorway.h"
#include "dungeon/grid/ring.h"
#include "dungeon/grid/scan.h"
#include "dungeon/grid/sets.h"

enum { LONGEST_NECK = 4, NONE = -1 };

typedef struct {
    const mg_level *level;
    uint8_t *parts;
    mg_gate *gates;
    size_t count, capacity;
} finder;

static void classify_cells(const mg_level *level, uint8_t *restrict parts)
{
    for (mg_cell cell = 0; cell < level->cell_count; cell++) {
        bool buildable =
            mg_is(level, cell, MG_TRAIT_PLAIN) & !(level->marks[cell] & (MG_MARK_TAKEN | MG_MARK_NARROW));
        parts[cell] = (uint8_t)(mg_is_open(level, cell) * (MG_PART_OPEN | MG_PART_AREA) |
                                buildable * MG_PART_BUILDABLE);
    }
    for (size_t id = 0; id < level->room_count && !level->all_authored; id++) {
        const mg_room *room = &level->rooms[id];
        for (int32_t y = room->y; y < room->y + room->height; y++) {
            uint8_t *row = parts + mg_cell_at(level, room->x, y);
            for (int32_t x = 0; x < room->width; x++)
                row[x] = (row[x] & (MG_PART_OPEN | MG_PART_AREA)) | MG_PART_ROOM;
        }
    }
}

/* From generation 2 that holds for the corners too, so that no two doors touch. */
static void keep_clear(const finder *f, mg_cell cell)
{
    const int32_t stride = f->level->stride;
    const uint8_t beside = (uint8_t)~MG_PART_BUILDABLE;
    const uint8_t corner = f->level->generation >= MG_GENERATION_2 ? beside : UINT8_MAX;
    for (int32_t side = -1; side <= 1; side += 2) {
        f->parts[cell + side] &= beside;
        f->parts[cell + side * stride] &= beside;
        f->parts[cell + side * stride - 1] &= corner;
        f->parts[cell + side * stride + 1] &= corner;
    }
}

static mg_status add_gate(finder *f, mg_cell first, int32_t length, int32_t step, int32_t cost)
{
    f->gates = mg_arena_grow(f->level->arena, f->gates, f->count, &f->capacity, sizeof *f->gates);
    if (!f->gates)
        return mg_no_memory(f->level->error);
    f->gates[f->count++] = (mg_gate){.first = first, .length = length, .step = step, .cost = cost};
    for (mg_cell cell = first; length > 0; length--, cell += step) {
        f->parts[cell] = MG_PART_OPEN;
        keep_clear(f, cell);
    }
    return MG_OK;
}

static mg_status add_doors(finder *f)
{
    const mg_level *level = f->level;
    mg_cell_search doors = mg_search_tiles(level, MG_TRAIT_DOOR);
    for (mg_cell cell = 0; mg_search_next(&doors, &cell);) {
        keep_clear(f, cell);
        bool ground_only = level->legend->entries[level->tiles[cell]].movement == MG_GROUND_LAYER;
        bool follows_a_door = mg_sides_with(level, cell, MG_TRAIT_DOOR) & (1 << MG_UP | 1 << MG_LEFT);
        const mg_line doorway = mg_doorway_at(level, cell);
        if (ground_only && !follows_a_door && !(f->parts[cell] & MG_PART_ROOM) &&
            !(level->marks[cell] & (MG_MARK_TAKEN | MG_MARK_NARROW)) && doorway.length > 0 &&
            doorway.length == mg_door_at(level, cell).length)
            MG_TRY(add_gate(f, cell, doorway.length, doorway.step, 0));
    }
    return MG_OK;
}

/* A neck has open cells all along both its sides. Returns 0 if the line from `first` is no gate. */
static int32_t gate_length(const finder *f, mg_cell first, int32_t step, int32_t longest, bool neck)
{
    const int32_t across = mg_other_step(f->level, step);
    int32_t length = 0;
    mg_cell cell = first;
    for (; f->parts[cell] & MG_PART_BUILDABLE && length < longest; cell += step, length++)
        if (neck && !(f->parts[cell - across] & f->parts[cell + across] & MG_PART_AREA))
            return 0;
    return mg_is_open(f->level, cell) ? 0 : length;
}

static uint64_t find_parts(const finder *f, unsigned part, mg_cell first)
{
    return mg_scan(f->level, f->parts, NULL, part, first);
}

static mg_status add_lines(finder *f, int32_t step, int32_t longest, bool necks)
{
    const mg_level *level = f->level;
    const int32_t across = mg_other_step(level, step);
    for (mg_cell block = level->stride; block < level->cell_count - level->stride; block += MG_SCAN_CELLS) {
        uint64_t firsts =
            find_parts(f, MG_PART_BUILDABLE, block) & ~find_parts(f, MG_PART_OPEN, block - step);
        if (necks && firsts)
            firsts &=
                find_parts(f, MG_PART_AREA, block - across) & find_parts(f, MG_PART_AREA, block + across);
        for (; firsts; firsts &= firsts - 1) {
            mg_cell first = block + mg_lowest_bit(firsts);
            int32_t length = gate_length(f, first, step, longest, necks);
            if (length >= level->corridor_width)
                MG_TRY(add_gate(f, first, length, step, MG_MIN(length, MG_MAX_GATE_COST)));
        }
    }
    return MG_OK;
}

/* Finds the gate's two areas and the place for its door. False if it has no such place, or if closing it
 * would part the cells along one of its sides from each other. */
static bool has_two_sides(const mg_level *level, const int32_t *areas, int32_t *sets, mg_gate *gate)
{
    const int32_t across = mg_other_step(level, gate->step);
    gate->door = gate->areas[0] = gate->areas[1] = NONE;
    for (int32_t i = 0; i < gate->length; i++) {
        mg_cell cell = gate->first + i * gate->step;
        const int32_t beside[2] = {areas[cell - across], areas[cell + across]};
        for (int side = 0; side < 2; side++) {
            int32_t area =
                beside[side] == MG_NO_REGION ? gate->areas[side] : mg_sets_find(sets, beside[side]);
            if (gate->areas[side] != NONE && gate->areas[side] != area)
                return false;
            gate->areas[side] = area;
        }
        if (beside[0] != MG_NO_REGION && beside[1] != MG_NO_REGION &&
            (gate->door == NONE || i <= (gate->length - level->corridor_width + 1) / 2))
            gate->door = cell;
    }
    return gate->door != NONE;
}

/* Makes one area of the gate and all that it touches. */
static void dissolve(const mg_level *level, const mg_gate_graph *graph, int32_t *sets, const mg_gate *gate)
{
    const int32_t across = mg_other_step(level, gate->step);
    const mg_cell end = gate->first + gate->length * gate->step;
    int32_t area = MG_NO_REGION;
    for (mg_cell cell = gate->first; cell < end; cell += gate->step) {
        for (mg_cell beside = cell - across; beside <= cell + across; beside += 2 * across) {
            if (graph->areas[beside] == MG_NO_REGION)
                continue;
            area = area == MG_NO_REGION ? graph->areas[beside] : area;
            mg_sets_join(sets, area, graph->areas[beside]);
        }
    }
    for (mg_cell cell = gate->first; cell < end; cell += gate->step) {
        graph->areas[cell] = area;
        graph->parts[cell] |= MG_PART_AREA;
    }
}

/* Numbers the areas that dissolving has left, and keeps the gates between them. */
static mg_status settle_areas(const mg_level *level, mg_gate_graph *graph, int32_t *sets,
                              int32_t region_count)
{
    for (int32_t region = 0; region < region_count; region++)
        sets[region] = sets[region] == region ? graph->area_count++ : sets[sets[region]];
    graph->vacancies = MG_ZEROED(level->arena, int32_t, graph->area_count);
    if (!graph->vacancies)
        return mg_no_memory(level->error);
    for (mg_cell cell = 0; cell < level->cell_count; cell++) {
        if (graph->areas[cell] != MG_NO_REGION) {
            graph->areas[cell] = sets[graph->areas[cell]];
            graph->vacancies[graph->areas[cell]] += mg_is_vacant(level, cell);
        }
    }
    for (mg_gate *gate = graph->gates; gate < graph->gates + graph->gate_count; gate++)
        for (int side = 0; side < 2; side++)
            gate->areas[side] = sets[gate->areas[side]];
    return MG_OK;
}

mg_status mg_find_gates(const mg_level *level, int32_t step, bool may_build, mg_gate_graph *graph)
{
    finder f = {.level = level, .parts = MG_TAKE(level->arena, uint8_t, level->cell_count)};
    f.gates = mg_arena_grow(level->arena, NULL, 0, &f.capacity, sizeof *f.gates);
    if (!f.parts || !f.gates)
        return mg_no_memory(level->error);
    classify_cells(level, f.parts);
    *graph = (mg_gate_graph){.parts = f.parts};
    if (level->generation >= MG_GENERATION_2) {
        keep_clear(&f, mg_cell_of(level, level->exit)); /* The way round it. */
        MG_TRY(mg_find_pinches(level, graph));
    }
    const bool any_length = may_build && level->corridor_width == 1;
    const int32_t longest_neck = any_length ? LONGEST_NECK : level->corridor_width;
    MG_TRY(add_doors(&f));
    MG_TRY(add_lines(&f, step, longest_neck, true));
    MG_TRY(add_lines(&f, mg_other_step(level, step), longest_neck, true));
    if (any_length)
        MG_TRY(add_lines(&f, step, INT32_MAX, false));

    mg_regions regions;
    MG_TRY(mg_regions_find(level, f.parts, NULL, MG_PART_AREA, &regions));
    graph->gates = f.gates;
    graph->areas = mg_regions_paint(level, &regions);
    int32_t *sets = mg_sets_new(level->arena, regions.count);
    if (!graph->areas || !sets)
        return mg_no_memory(level->error);
    for (size_t i = 0; i < f.count; i++) {
        if (has_two_sides(level, graph->areas, sets, &f.gates[i]))
            graph->gates[graph->gate_count++] = f.gates[i];
        else
            dissolve(level, graph, sets, &f.gates[i]);
    }
    return settle_areas(level, graph, sets, regions.count);
}

#include "dungeon/stamp/lots.h"

#include "base/numbers.h"
#include "dungeon/grid/ring.h"

#include <stdlib.h>
#include <string.h>

enum { WORD_BITS = 64, STEPS_PER_CELL = 32, LEAST_STEPS = 1 << 21 };

mg_status mg_lots_open(mg_level *level, mg_lots *lots)
{
    *lots = (mg_lots){.level = level,
                      .steps_left = (int64_t)level->cell_count * STEPS_PER_CELL + LEAST_STEPS,
                      .row_words = level->stride / WORD_BITS + 1};
    lots->taken = MG_TAKE(level->arena, uint64_t, lots->row_words * (level->height + 2));
    return lots->taken ? MG_OK : mg_no_memory(level->error);
}

void mg_lots_clear(mg_lots *lots)
{
    int32_t words = lots->row_words * (lots->level->height + 2);
    memset(lots->taken, 0, words * sizeof *lots->taken);
    lots->steps_left -= words;
    lots->count = 0;
    lots->covered = 0;
    lots->cursor = 0;
}

/* The bits of a word that lie in the columns from `first` up to `end`. */
static uint64_t span_in(int32_t word, int32_t first, int32_t end)
{
    int32_t low = MG_MAX(first - word * WORD_BITS, 0);
    int32_t high = MG_MIN(end - word * WORD_BITS, WORD_BITS);
    return UINT64_MAX << low & UINT64_MAX >> (WORD_BITS - high);
}

/* Of the box and a cell all round it, which in the grid's own coordinates begins at the box's corner. */
static bool is_clear(mg_lots *lots, mg_patch box)
{
    int32_t end = box.x + box.width + 2;
    for (int32_t word = box.x / WORD_BITS; word * WORD_BITS < end; word++) {
        uint64_t span = span_in(word, box.x, end);
        uint64_t found = 0;
        for (int32_t y = box.y; y < box.y + box.height + 2; y++)
            found |= lots->taken[y * lots->row_words + word];
        lots->steps_left -= box.height;
        if (found & span)
            return false;
    }
    return true;
}

static void take(mg_lots *lots, mg_patch box)
{
    int32_t first = box.x + 1;
    int32_t end = first + box.width;
    for (int32_t word = first / WORD_BITS; word * WORD_BITS < end; word++)
        for (int32_t y = box.y + 1; y <= box.y + box.height; y++)
            lots->taken[y * lots->row_words + word] |= span_in(word, first, end);
}

static bool suits_edges(const mg_level *level, const mg_view *view, mg_patch box)
{
    int32_t right = level->width - box.x - box.width;
    int32_t bottom = level->height - box.y - box.height;
    if (box.x < 0 || box.y < 0 || right < 0 || bottom < 0)
        return false;
    unsigned touched = (box.y ? 0 : MG_SIDE_TOP) | (right ? 0 : MG_SIDE_RIGHT) |
                       (bottom ? 0 : MG_SIDE_BOTTOM) | (box.x ? 0 : MG_SIDE_LEFT);
    return !touched || (!(touched & (touched - 1)) && touched & mg_view_sides(view, view->prefab->backs));
}

static const mg_symbol *symbol_on(const mg_level *level, const mg_view *view, mg_patch box, mg_point point)
{
    return &level->pack->symbols[mg_view_at(view, point.x - box.x, point.y - box.y)];
}

static bool spares(const mg_level *level, const mg_view *view, mg_patch box, mg_point stairs)
{
    if (!mg_patch_holds(box, stairs))
        return true;
    const mg_symbol *symbol = symbol_on(level, view, box, stairs);
    return (mg_is_free_ground(symbol) || symbol->kind == MG_SYMBOL_EMPTY) &&
           !mg_is_sealed(level, view->prefab, mg_view_cell(view, stairs.x - box.x, stairs.y - box.y));
}

/* Whether there is still a way round the exit, or it is where the prefab's author marked it. Only the prefab
 * that holds it may come next to it, so whatever is outside the box is floor. */
static bool leaves_way_round_exit(const mg_level *level, const mg_view *view, mg_patch box)
{
    if (level->generation == MG_GENERATION_1 || !mg_patch_holds(mg_patch_grown(box, 1), level->exit))
        return true;
    if (!mg_patch_holds(box, level->exit))
        return false;
    unsigned open = 0;
    for (int i = 0; i < MG_RING_CELLS; i++) {
        const mg_point at = {level->exit.x + mg_ring_offset(i).x, level->exit.y + mg_ring_offset(i).y};
        const mg_symbol *symbol = mg_patch_holds(box, at) ? symbol_on(level, view, box, at) : NULL;
        open |= (unsigned)(!symbol || symbol->kind == MG_SYMBOL_EMPTY || symbol->movement & MG_GROUND_LAYER)
                << i;
    }
    return mg_ring_is_joined(open) || symbol_on(level, view, box, level->exit)->kind == MG_SYMBOL_EXIT;
}

static bool try_lot(mg_lots *lots, const mg_view *view, mg_point corner)
{
    mg_level *level = lots->level;
    mg_patch box = {corner.x, corner.y, view->width, view->height};
    if (--lots->steps_left < 0 || !suits_edges(level, view, box) || !is_clear(lots, box) ||
        !spares(level, view, box, level->start) || !spares(level, view, box, level->exit) ||
        !leaves_way_round_exit(level, view, box))
        return false;
    lots->lots = mg_arena_grow(level->arena, lots->lots, lots->count, &lots->capacity, sizeof *lots->lots);
    if (!lots->lots) {
        lots->out_of_memory = true;
        lots->steps_left = 0;
        lots->count = 0;
        return false;
    }
    lots->lots[lots->count++] = (mg_prefab_lot){*view, corner};
    lots->covered += box.width * box.height;
    take(lots, box);
    return true;
}

bool mg_lots_scatter(mg_lots *lots, const mg_prefab *prefab, int32_t tries)
{
    mg_level *level = lots->level;
    const mg_view view = mg_random_view(level, prefab);
    lots->steps_left--;
    if (view.width > level->width || view.height > level->height)
        return false;
    for (; tries > 0; tries--) {
        int32_t x = mg_rng_between(&level->rng, 0, level->width - view.width);
        int32_t y = mg_rng_between(&level->rng, 0, level->height - view.height);
        if (try_lot(lots, &view, (mg_point){x, y}))
            return true;
    }
    return false;
}

/* Every transform that its group allows, from a random one on. Returns how many. */
static int32_t list_views(mg_level *level, const mg_prefab *prefab, mg_view views[MG_TRANSFORM_COUNT])
{
    unsigned allowed = level->pack->groups[prefab->group].transforms;
    unsigned first = (unsigned)mg_rng_below(&level->rng, MG_TRANSFORM_COUNT) & allowed;
    int32_t count = 0;
    for (unsigned change = 0; change < MG_TRANSFORM_COUNT; change++)
        if (!(change & ~allowed))
            views[count++] = mg_prefab_view(prefab, first ^ change);
    return count;
}

bool mg_lots_pack(mg_lots *lots, const mg_prefab *prefab)
{
    mg_level *level = lots->level;
    mg_view views[MG_TRANSFORM_COUNT];
    const int32_t view_count = list_views(level, prefab, views);
    const int32_t area = level->width * level->height;
    for (int32_t tried = 0; tried < area && lots->steps_left > 0; tried++) {
        mg_point corner = {lots->cursor % level->width, lots->cursor / level->width};
        /* No transform helps where even the corner is taken. */
        bool corner_clear = is_clear(lots, (mg_patch){corner.x, corner.y, 1, 1});
        for (int32_t i = 0; corner_clear && i < view_count; i++)
            if (try_lot(lots, &views[i], corner))
                return true;
        lots->cursor = (lots->cursor + 1) % area;
    }
    return false;
}

bool mg_lots_anchor(mg_lots *lots, const mg_prefab *prefab, int32_t cell, mg_point point)
{
    mg_level *level = lots->level;
    mg_view views[MG_TRANSFORM_COUNT];
    const int32_t view_count = list_views(level, prefab, views);
    const int32_t area = prefab->width * prefab->height;
    const int32_t first = cell == MG_NO_CELL ? mg_rng_below(&level->rng, area) : cell;
    for (int32_t tried = 0; tried < (cell == MG_NO_CELL ? area : 1) && --lots->steps_left > 0; tried++) {
        int32_t anchor = (first + tried) % area;
        if (!mg_can_hold_stairs(level, prefab, anchor))
            continue;
        for (int32_t i = 0; i < view_count; i++) {
            mg_point offset = mg_view_locate(&views[i], anchor);
            if (try_lot(lots, &views[i], (mg_point){point.x - offset.x, point.y - offset.y}))
                return true;
        }
    }
    return false;
}

bool mg_lots_anchor_near(mg_lots *lots, const mg_prefab *prefab, int32_t cell, mg_point point)
{
    const mg_point mark = {cell % prefab->width, cell / prefab->width};
    const mg_patch whole = {0, 0, prefab->width, prefab->height};
    for (int32_t steps = 1; steps < prefab->width + prefab->height && lots->steps_left > 0; steps++) {
        for (int32_t i = 0; i < 4 * steps; i++) {
            /* Round a diamond: down its east half, and up its west half. */
            const int32_t down = steps - abs(i - 2 * steps);
            const mg_point at = {mark.x + (i < 2 * steps ? 1 : -1) * (steps - abs(down)), mark.y + down};
            if (mg_patch_holds(whole, at) && mg_lots_anchor(lots, prefab, at.y * prefab->width + at.x, point))
                return true;
        }
    }
    return false;
}

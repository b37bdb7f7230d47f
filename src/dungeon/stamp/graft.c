#include "dungeon/stamp/graft.h"

#include "base/numbers.h"

#include <string.h>

/* Of a cell, as it would be with the prefab in place. */
enum { OPEN = 1, DIGGABLE = 2, DRAWN = 4, DOOR = 8, REACHED = 16, JOINED = 32 };
/* The ring, and then a border with no state, which no search enters. */
enum { PADDING = 2 };

typedef struct {
    uint8_t *states;
    int32_t *parents, *queue;
    int32_t width, height, area;
    int32_t steps[MG_DIRECTIONS];
    int32_t reached; /* The queue begins with these; floods use the rest of it. */
} window;

mg_status mg_graft_open(mg_level *level, unsigned roles, const uint8_t *kept, mg_graft *graft)
{
    int32_t area = 0;
    for (int32_t i = 0; i < level->pack->prefab_count; i++) {
        const mg_prefab *prefab = &level->pack->prefabs[i];
        if (prefab->role & roles)
            area = MG_MAX(area, (prefab->width + 2 * PADDING) * (prefab->height + 2 * PADDING));
    }
    *graft = (mg_graft){.level = level, .kept = kept};
    graft->states = MG_TAKE(level->arena, uint8_t, area);
    graft->parents = MG_TAKE(level->arena, int32_t, area);
    graft->queue = MG_TAKE(level->arena, int32_t, 2 * area);
    return graft->states && graft->parents && graft->queue ? MG_OK : mg_no_memory(level->error);
}

/* Returns a cell of the ring that is walkable, or 0. */
static int32_t fill_window(const mg_graft *graft, const mg_view *view, mg_point corner, const window *w)
{
    const mg_level *level = graft->level;
    int32_t contact = 0;
    memset(w->states, 0, w->area);
    for (int32_t y = -1; y <= view->height; y++) {
        for (int32_t x = -1; x <= view->width; x++) {
            int32_t at = (y + PADDING) * w->width + x + PADDING;
            mg_cell cell = mg_cell_at(level, corner.x + x, corner.y + y);
            bool in_box = mg_patch_holds((mg_patch){0, 0, view->width, view->height}, (mg_point){x, y});
            const mg_symbol *symbol = in_box ? &level->pack->symbols[mg_view_at(view, x, y)] : NULL;
            if (symbol && symbol->kind != MG_SYMBOL_EMPTY)
                w->states[at] = DRAWN | (symbol->movement & MG_GROUND_LAYER ? OPEN : 0) |
                                (symbol->kind == MG_SYMBOL_DOOR ? DOOR : 0);
            else if (mg_is_open(level, cell))
                w->states[at] = OPEN;
            else if (!graft->kept[cell] && !level->marks[cell])
                w->states[at] = DIGGABLE;
            if (!in_box && w->states[at] == OPEN)
                contact = at;
        }
    }
    for (int32_t cell = 0; view->prefab->seals && cell < view->width * view->height; cell++) {
        const mg_point at = {cell % view->width, cell / view->width};
        if (mg_is_sealed(level, view->prefab, mg_view_cell(view, at.x, at.y)))
            w->states[(at.y + PADDING) * w->width + at.x + PADDING] = DRAWN;
    }
    return contact;
}

static mg_cell cell_of(const mg_level *level, const window *w, mg_point corner, int32_t at)
{
    return mg_cell_at(level, corner.x + at % w->width - PADDING, corner.y + at / w->width - PADDING);
}

/* Whether it is walkable, and drawn beside a cell that is not. */
static bool is_exposed_floor(const window *w, int32_t at)
{
    const uint8_t *here = w->states + at;
    const unsigned all_round = here[-w->width] & here[1] & here[w->width] & here[-1] & DRAWN;
    return (*here & (DRAWN | OPEN) & ~all_round) == (DRAWN | OPEN);
}

/* For a prefab that touches nothing walkable: opens a cell of the ring that is a thin wall between the
 * prefab's floor and the level's, as a room's wall may be. Returns that cell, or 0. */
static int32_t break_through(const mg_level *level, mg_point corner, const window *w)
{
    for (int32_t at = w->width; at < w->area - w->width; at++) {
        if (!is_exposed_floor(w, at))
            continue;
        for (int direction = 0; direction < MG_DIRECTIONS; direction++) {
            int32_t gap = at + w->steps[direction];
            if (w->states[gap] & DRAWN)
                continue;
            mg_cell cell = cell_of(level, w, corner, gap);
            if (mg_is(level, cell, MG_TRAIT_WALL) && !(level->marks[cell] & MG_MARK_RIM) &&
                mg_sides_with(level, cell, MG_TRAIT_HOLLOW) == 1U << direction &&
                mg_is_vacant(level, cell + level->steps[direction])) {
                w->states[gap] = OPEN | DIGGABLE;
                return gap;
            }
        }
    }
    return 0;
}

/* Finds the shortest way to each cell that can be reached round the outside of the drawing. */
static void reach_round(window *w, int32_t contact)
{
    w->states[contact] |= REACHED | JOINED;
    w->queue[w->reached++] = contact;
    for (int32_t head = 0; head < w->reached; head++) {
        for (int direction = 0; direction < MG_DIRECTIONS; direction++) {
            int32_t next = w->queue[head] + w->steps[direction];
            if (w->states[next] == OPEN || w->states[next] == DIGGABLE) {
                w->states[next] |= REACHED;
                w->parents[next] = w->queue[head];
                w->queue[w->reached++] = next;
            }
        }
    }
}

static void join_back(const window *w, int32_t at)
{
    for (; !(w->states[at] & JOINED); at = w->parents[at])
        w->states[at] |= JOINED | OPEN;
}

/* Joins what can be walked to from a cell that is joined. */
static void flood_from(const window *w, int32_t from)
{
    int32_t *stack = w->queue + w->reached;
    int32_t waiting = 0;
    for (stack[waiting++] = from; waiting > 0;) {
        int32_t at = stack[--waiting];
        for (int direction = 0; direction < MG_DIRECTIONS; direction++) {
            int32_t next = at + w->steps[direction];
            if ((w->states[next] & (OPEN | JOINED)) == OPEN) {
                w->states[next] |= JOINED;
                stack[waiting++] = next;
            }
        }
    }
}

/* Whether a door of the drawing opens from its floor on to this cell. */
static bool is_before_door(const window *w, int32_t at)
{
    for (int direction = 0; direction < MG_DIRECTIONS; direction++) {
        int32_t step = w->steps[direction];
        if (w->states[at + step] & DOOR && (w->states[at + 2 * step] & (DRAWN | OPEN)) == (DRAWN | OPEN))
            return true;
    }
    return false;
}

static bool touches_unjoined(const window *w, int32_t at)
{
    for (int direction = 0; direction < MG_DIRECTIONS; direction++)
        if ((w->states[at + w->steps[direction]] & (OPEN | JOINED)) == OPEN)
            return true;
    return false;
}

static bool join_up(const window *w)
{
    for (int32_t i = 0; i < w->reached; i++)
        if (w->states[w->queue[i]] & OPEN || is_before_door(w, w->queue[i]))
            join_back(w, w->queue[i]);
    for (int32_t i = 0; i < w->reached; i++)
        if (w->states[w->queue[i]] & JOINED)
            flood_from(w, w->queue[i]);
    /* Floor that has no door is opened wherever it is nearest. */
    for (int32_t i = 0; i < w->reached; i++) {
        if (touches_unjoined(w, w->queue[i])) {
            join_back(w, w->queue[i]);
            flood_from(w, w->queue[i]);
        }
    }
    for (int32_t at = w->width + 1; at < w->area - w->width - 1; at++) {
        uint8_t state = w->states[at];
        if (state & OPEN ? !(state & JOINED) : !(state & DRAWN) && is_before_door(w, at))
            return false;
    }
    return true;
}

mg_status mg_graft_prefab(const mg_graft *graft, const mg_view *view, mg_point corner, bool *done)
{
    mg_level *level = graft->level;
    const int32_t width = view->width + 2 * PADDING;
    const int32_t height = view->height + 2 * PADDING;
    window w = {graft->states, graft->parents, graft->queue,           width,
                height,        width * height, {-width, 1, width, -1}, 0};
    int32_t contact = fill_window(graft, view, corner, &w);
    if (!contact)
        contact = break_through(level, corner, &w);
    if (contact)
        reach_round(&w, contact);
    *done = contact && join_up(&w);
    if (!*done)
        return MG_OK;
    for (int32_t i = 0; i < w.reached; i++) {
        int32_t at = w.queue[i];
        if (w.states[at] & DIGGABLE && w.states[at] & OPEN)
            level->tiles[cell_of(level, &w, corner, at)] = level->floor_tile;
    }
    return mg_stamp(level, view, corner);
}

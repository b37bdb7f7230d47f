/* Rectangles that are drawn at about the same time lie close together. So they are taken in groups, each
 * keeps the hull of its group up to itself, and a search skips a group whose hull it misses. */
#include "dungeon/graph/solids.h"

enum { GROUP = 8 };

bool mg_solids_add(mg_solids *solids, mg_bounds cells, int32_t margin, mg_arena *arena)
{
    const int32_t index = solids->count;
    size_t capacity = solids->capacity;
    mg_solid *items = mg_arena_grow(arena, solids->items, index, &capacity, sizeof *items);
    if (!items)
        return false;
    cells = mg_grown(cells, margin);
    items[index] = (mg_solid){cells, index % GROUP ? mg_united(items[index - 1].hull, cells) : cells, margin};
    *solids = (mg_solids){items, index + 1, capacity};
    return true;
}

/* The latest come first, as they are the likeliest to be in the way. */
bool mg_solids_meet(const mg_solids *solids, mg_bounds area)
{
    for (int32_t last = solids->count - 1; last >= 0; last = (last & -GROUP) - 1) {
        if (!mg_overlap(area, solids->items[last].hull))
            continue;
        bool any = false;
        for (int32_t i = last & -GROUP; i <= last; i++)
            any |= mg_overlap(area, solids->items[i].kept_clear);
        if (any)
            return true;
    }
    return false;
}

int32_t mg_solids_list(const mg_solids *solids, mg_bounds area, bool with_margins, mg_bounds *list)
{
    const mg_solid *items = solids->items;
    int32_t count = 0;
    for (int32_t last = solids->count - 1; last >= 0; last = (last & -GROUP) - 1) {
        if (!mg_overlap(area, items[last].hull))
            continue;
        for (int32_t i = last & -GROUP; i <= last; i++) {
            list[count] =
                with_margins ? items[i].kept_clear : mg_grown(items[i].kept_clear, -items[i].margin);
            count += mg_overlap(area, items[i].kept_clear);
        }
    }
    return count;
}

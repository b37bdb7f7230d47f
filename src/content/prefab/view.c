#include "content/prefab/prefab.h"

#include <stdlib.h>

static inline mg_view view_of(const mg_prefab *prefab, mg_point size, unsigned transform)
{
    const mg_point across = mg_transform_offset((mg_point){1, 0}, transform);
    const mg_point down = mg_transform_offset((mg_point){0, 1}, transform);
    const int32_t width = abs(across.x * size.x + down.x * size.y);
    const int32_t height = abs(across.y * size.x + down.y * size.y);
    const int32_t step_x = across.x + down.x * size.x;
    const int32_t step_y = across.y + down.y * size.x;
    const mg_point first = {(size.x - 1) * (1 - across.x - across.y) / 2,
                            (size.y - 1) * (1 - down.x - down.y) / 2};
    return (mg_view){prefab, transform, width, height, first.y * size.x + first.x, step_x, step_y};
}

mg_view mg_view_of_size(int32_t width, int32_t height, unsigned transform)
{
    return view_of(NULL, (mg_point){width, height}, transform);
}

mg_view mg_prefab_view(const mg_prefab *prefab, unsigned transform)
{
    return view_of(prefab, (mg_point){prefab->width, prefab->height}, transform);
}

mg_point mg_view_locate(const mg_view *view, int32_t cell)
{
    const mg_prefab *prefab = view->prefab;
    /* In half cells, because the centre of an even side lies between two. */
    mg_point offset = {2 * (cell % prefab->width) - (prefab->width - 1),
                       2 * (cell / prefab->width) - (prefab->height - 1)};
    offset = mg_transform_offset(offset, view->transform);
    return (mg_point){(offset.x + view->width - 1) / 2, (offset.y + view->height - 1) / 2};
}

/* The bits of the sides go clockwise, as turns do. */
static unsigned turn_sides(unsigned sides, unsigned turns)
{
    return (sides << turns | sides >> (MG_SIDE_COUNT - turns)) & MG_ALL_SIDES;
}

unsigned mg_view_sides(const mg_view *view, unsigned sides)
{
    const unsigned opposite = turn_sides(sides, 2);
    const unsigned flipped = (view->transform & MG_FLIP_X ? MG_SIDE_LEFT | MG_SIDE_RIGHT : 0) |
                             (view->transform & MG_FLIP_Y ? MG_SIDE_TOP | MG_SIDE_BOTTOM : 0);
    return turn_sides((opposite & flipped) | (sides & ~flipped), view->transform & MG_QUARTER_TURNS);
}

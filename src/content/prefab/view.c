#include "content/prefab/prefab.h"

/* Clockwise from the top, as the side bits are. */
static const mg_point outward[MG_SIDE_COUNT] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};

mg_view mg_view_of_size(int32_t width, int32_t height, unsigned transform)
{
    mg_point across = mg_transform_offset((mg_point){1, 0}, transform);
    mg_point down = mg_transform_offset((mg_point){0, 1}, transform);
    bool sideways = across.x == 0;
    mg_view view = {
        .transform = transform,
        .width = sideways ? height : width,
        .height = sideways ? width : height,
        .step_x = across.x + down.x * width,
        .step_y = across.y + down.y * width,
    };
    if (view.step_x < 0)
        view.origin -= (view.width - 1) * view.step_x;
    if (view.step_y < 0)
        view.origin -= (view.height - 1) * view.step_y;
    return view;
}

mg_view mg_prefab_view(const mg_prefab *prefab, unsigned transform)
{
    mg_view view = mg_view_of_size(prefab->width, prefab->height, transform);
    view.prefab = prefab;
    return view;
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

unsigned mg_view_sides(const mg_view *view, unsigned sides)
{
    unsigned moved = 0;
    for (int from = 0; from < MG_SIDE_COUNT; from++) {
        if (!(sides >> from & 1))
            continue;
        mg_point facing = mg_transform_offset(outward[from], view->transform);
        for (int to = 0; to < MG_SIDE_COUNT; to++)
            if (facing.x == outward[to].x && facing.y == outward[to].y)
                moved |= 1U << to;
    }
    return moved;
}

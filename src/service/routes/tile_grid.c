/* Where a web tile lies, for every kind of tile. */
#include "service/routes/routes.h"

#include "map/pyramid.h"

const mg_route_param mg_zoom_param = {
    .arg = MG_ARG_Z,
    .param = MG_INTEGER("z", 0, MG_MAX_ZOOM, 0, "The zoom. 14 is a pixel a cell."),
    .required = true,
    .names_a_resource = true,
};
const mg_route_param mg_column_param = {
    .arg = MG_ARG_X,
    .param = MG_INTEGER("x", 0, (1 << MG_MAX_ZOOM) - 1, 0, "The tile's column from the west, below 2^z."),
    .required = true,
    .names_a_resource = true,
};
const mg_route_param mg_row_param = {
    .arg = MG_ARG_Y,
    .param = MG_INTEGER("y", 0, (1 << MG_MAX_ZOOM) - 1, 0, "The tile's row from the north, below 2^z."),
    .required = true,
    .names_a_resource = true,
};

mg_status mg_check_tile(const mg_order *order, mg_error *error)
{
    const int64_t *values = order->values;
    int z = (int)values[MG_ARG_Z];
    if (values[MG_ARG_X] >> z || values[MG_ARG_Y] >> z)
        return mg_fail(error, MG_NOT_FOUND, "%s must be from 0 to %d at zoom %d",
                       values[MG_ARG_X] >> z ? "x" : "y", (1 << z) - 1, z);
    return MG_OK;
}

mg_window mg_tile_window(const mg_order *order, int32_t density)
{
    int z = (int)order->values[MG_ARG_Z];
    int64_t span = mg_tile_span(z);
    int32_t samples = (int32_t)MG_MIN(span, MG_TILE_SIZE * density);
    return (mg_window){order->values[MG_ARG_X] * span - MG_PYRAMID_REACH,
                       order->values[MG_ARG_Y] * span - MG_PYRAMID_REACH, samples, samples,
                       mg_highest_bit((uint64_t)(span / samples))};
}

mg_status mg_check_on_the_globe(const mg_order *order, mg_error *error)
{
    mg_window window = mg_order_window(order);
    if (MG_MIN(window.x, window.y) < -MG_PYRAMID_REACH ||
        MG_MAX(window.x + window.width, window.y + window.height) > MG_PYRAMID_REACH)
        return mg_fail(error, MG_INVALID,
                       "the window must lie within %d cells of the origin, where the web tiles end",
                       MG_PYRAMID_REACH);
    return MG_OK;
}

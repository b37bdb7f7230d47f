/* /at: all that is known of one cell. */
#include "service/routes/routes.h"

#include "encode/json_parts.h"
#include "service/links.h"
#include "world/query/at.h"

enum { COST_OF_A_CELL = 200 };

static const mg_route_param x = {
    .arg = MG_ARG_X, .param = MG_INTEGER("x", MG_WORLD_MIN, MG_WORLD_MAX, 0, "The cell's column.")};
static const mg_route_param y = {.arg = MG_ARG_Y,
                                 .param = MG_INTEGER("y", MG_WORLD_MIN, MG_WORLD_MAX, 0, "The cell's row.")};

static mg_status settle(mg_order *order, mg_error *error)
{
    (void)error;
    order->cost = COST_OF_A_CELL;
    return MG_OK;
}

mg_status mg_order_cell(const mg_order *order, const mg_memo *memo, mg_arena *arena, mg_cell_info *cell,
                        mg_error *error)
{
    return mg_world_at(&order->world, order->values[MG_ARG_X], order->values[MG_ARG_Y], memo, arena, cell,
                       &(mg_map){0}, error);
}

static mg_status answer(const mg_order *order, const mg_memo *memo, mg_arena *arena, mg_result *result,
                        mg_error *error)
{
    mg_cell_info cell;
    mg_map map;
    MG_TRY(mg_world_at(&order->world, order->values[MG_ARG_X], order->values[MG_ARG_Y], memo, arena, &cell,
                       &map, error));
    MG_TRY(mg_link_map(order, arena, &map, error));
    mg_buffer *out = &result->body;
    result->media_type = "application/json";
    mg_write_string("{\"seed\":", order->seed.text, out);
    mg_write_string(",\"version\":", order->version, out);
    mg_write_literal(",", out);
    mg_json_cell_members(&cell, &map, out);
    mg_write_literal("}\n", out);
    return MG_OK;
}

const mg_route mg_at_route = {
    .name = "at",
    .path = "/at",
    .params = (const mg_route_param *const[]){&x, &y, MG_WORLD_PARAMS, &mg_version_param, NULL},
    .generator = &mg_world_generator,
    .settle = settle,
    .answer = answer,
};

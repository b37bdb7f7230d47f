/* /nearest. */
#include "service/routes/routes.h"

#include "encode/text.h"
#include "service/links.h"

#include <inttypes.h>

/* Rough speeds, for the queue. */
enum { COST_OF_A_PLACE = 20, COST_OF_A_TERRAIN = 20000 };

static const char *kind_name(const mg_catalog *catalog, size_t kind)
{
    (void)catalog;
    if (kind < MG_TERRAIN_COUNT)
        return mg_world_legend.entries[kind].name;
    return kind == MG_SEEK_CITY ? "city" : NULL;
}

static const mg_route_param kind = {
    .arg = MG_ARG_KIND,
    .param = {.name = "kind", .type = MG_PARAM_CHOICE, .help = "What to look for: city, site or a terrain."},
    .choice = kind_name,
    .required = true,
};
static const mg_route_param from_x = {
    .arg = MG_ARG_X,
    .param = MG_INTEGER("x", MG_WORLD_MIN, MG_WORLD_MAX, 0, "The column to search from, in cells.")};
static const mg_route_param from_y = {
    .arg = MG_ARG_Y,
    .param = MG_INTEGER("y", MG_WORLD_MIN, MG_WORLD_MAX, 0, "The row to search from, in cells.")};
static const mg_route_param limit = {
    .arg = MG_ARG_LIMIT,
    .param = MG_INTEGER("limit", 1, MG_NEAREST_MAX_LIMIT, 1, "The most places to return.")};

void mg_begin_places(const mg_order *order, mg_places places, mg_result *result)
{
    mg_buffer *out = &result->body;
    result->media_type = "application/json";
    mg_buffer_text(out, "{\"seed\":");
    mg_write_json_string(order->seed.text, out);
    mg_buffer_printf(out, ",\"version\":\"%s\",\"places\":", order->version);
    mg_write_places(places.items, places.count, out);
}

static mg_status settle_nearest(mg_order *order, mg_error *error)
{
    (void)error;
    int64_t sought = order->values[MG_ARG_KIND];
    bool is_place = sought == MG_SEEK_CITY || sought == MG_SITE;
    order->cost += is_place ? (uint64_t)order->values[MG_ARG_LIMIT] * COST_OF_A_PLACE : COST_OF_A_TERRAIN;
    return MG_OK;
}

static mg_status answer_nearest(const mg_order *order, const mg_memo *memo, mg_arena *arena,
                                mg_result *result, mg_error *error)
{
    int sought = (int)order->values[MG_ARG_KIND];
    int64_t x = order->values[MG_ARG_X];
    int64_t y = order->values[MG_ARG_Y];
    int32_t radius = mg_world_nearest_radius(sought);
    mg_places places;
    MG_TRY(mg_world_nearest(&order->world, sought, x, y, (int32_t)order->values[MG_ARG_LIMIT], memo, arena,
                            &places, error));
    mg_link_places(order, places.items, places.count);
    mg_begin_places(order, places, result);
    mg_buffer_printf(&result->body, ",\"radius\":%" PRId32, radius);
    if (places.count == 0)
        mg_buffer_printf(&result->body,
                         ",\"detail\":\"no %s found within %" PRId32 " cells of %" PRId64 ", %" PRId64 "\"",
                         kind_name(NULL, (size_t)sought), radius, x, y);
    mg_buffer_text(&result->body, "}\n");
    return MG_OK;
}

const mg_route mg_nearest_route = {
    .name = "nearest",
    .path = "/nearest",
    .params = (const mg_route_param *const[]){&kind, &from_x, &from_y, &limit, MG_WORLD_PARAMS,
                                              &mg_version_param, NULL},
    .generator = &mg_world_generator,
    .settle = settle_nearest,
    .answer = answer_nearest,
};

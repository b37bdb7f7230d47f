/* /nearest. */
#include "service/routes/routes.h"

#include "base/spelling.h"
#include "encode/text.h"
#include "service/links.h"

#include <inttypes.h>
#include <stdio.h>
#include <strings.h>

enum { FARTHEST = 1 << 21 };

/* Those of every world. A pack adds more, so the parameter is read as text. */
static const char *kind_name(const mg_catalog *catalog, size_t index)
{
    (void)catalog;
    if (index < MG_TERRAIN_COUNT)
        return mg_world_legend.entries[index].name;
    return index == MG_TERRAIN_COUNT ? "city" : NULL;
}

static const mg_route_param kind = {
    .arg = MG_ARG_KIND,
    .param = {.name = "kind",
              .type = MG_PARAM_CHOICE,
              .help =
                  "What to look for: city, site, landmark, a rank of city, or any terrain or kind of site, "
                  "landmark, building or scatter in the world's pack."},
    .choice = kind_name,
    .is_text = true,
    .required = true,
};
static const mg_route_param min_distance = {
    .arg = MG_ARG_MIN_DISTANCE,
    .param = MG_INTEGER("min_distance", 0, FARTHEST, 0, "Leaves out what is nearer than this many cells.")};
static const mg_route_param radius = {
    .arg = MG_ARG_RADIUS,
    .param =
        MG_INTEGER("radius", 0, FARTHEST, 0, "How far to look, in cells; 0 for as far as the kind allows.")};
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

/* Returns the kind's own spelling, or NULL if the world has no such kind. */
static const char *read_query(const mg_order *order, mg_nearest_query *query)
{
    const int64_t *values = order->values;
    *query = (mg_nearest_query){.x = values[MG_ARG_X],
                                .y = values[MG_ARG_Y],
                                .limit = (int32_t)values[MG_ARG_LIMIT],
                                .min_distance = (int32_t)values[MG_ARG_MIN_DISTANCE],
                                .radius = (int32_t)values[MG_ARG_RADIUS]};
    const char *name = NULL;
    for (size_t i = 0; (name = mg_nearest_kind(&order->world, i, query)); i++)
        if (strcasecmp(name, order->texts[MG_ARG_KIND]) == 0)
            break;
    return name;
}

static mg_status refuse_kind(const mg_order *order, mg_error *error)
{
    mg_spelling spelling = {.word = order->texts[MG_ARG_KIND]};
    const char *name = NULL;
    for (size_t i = 0; (name = mg_nearest_kind(&order->world, i, &(mg_nearest_query){0})); i++)
        mg_spelling_offer(&spelling, name);
    return mg_fail(error, MG_INVALID, "kind must be one of %s, not \"%.60s\"%s", spelling.list, spelling.word,
                   spelling.hint);
}

static mg_status settle_nearest(mg_order *order, mg_error *error)
{
    mg_nearest_query query;
    const char *name = read_query(order, &query);
    if (!name)
        return refuse_kind(order, error);
    int32_t most = mg_nearest_radius(&order->world, &query);
    if (query.radius > most)
        return mg_fail(error, MG_INVALID, "radius must be at most %" PRId32 " for %s, not %" PRId32, most,
                       name, query.radius);
    order->texts[MG_ARG_KIND] = name;
    order->values[MG_ARG_RADIUS] = query.radius ? query.radius : most;
    if (query.min_distance > order->values[MG_ARG_RADIUS])
        return mg_fail(error, MG_INVALID,
                       "min_distance must be at most the radius, %" PRId64 ", not %" PRId32,
                       order->values[MG_ARG_RADIUS], query.min_distance);
    order->cost += mg_nearest_cost(&order->world, &query);
    return MG_OK;
}

static mg_status answer_nearest(const mg_order *order, const mg_memo *memo, mg_arena *arena,
                                mg_result *result, mg_error *error)
{
    mg_nearest_query query;
    const char *name = read_query(order, &query);
    mg_places places;
    MG_TRY(mg_world_nearest(&order->world, &query, memo, arena, &places, error));
    mg_link_places(order, places.items, places.count);
    mg_begin_places(order, places, result);
    mg_buffer_printf(&result->body, ",\"radius\":%" PRId32, query.radius);
    if (places.count == 0) {
        char detail[256];
        snprintf(detail, sizeof detail,
                 "no %.100s found within %" PRId32 " cells of %" PRId64 ", %" PRId64 "%s", name, query.radius,
                 query.x, query.y, query.min_distance ? " and beyond min_distance" : "");
        mg_buffer_text(&result->body, ",\"detail\":");
        mg_write_json_string(detail, &result->body);
    }
    mg_buffer_text(&result->body, "}\n");
    return MG_OK;
}

const mg_route mg_nearest_route = {
    .name = "nearest",
    .path = "/nearest",
    .params = (const mg_route_param *const[]){&kind, &from_x, &from_y, &limit, &min_distance, &radius,
                                              MG_WORLD_PARAMS, &mg_version_param, NULL},
    .generator = &mg_world_generator,
    .settle = settle_nearest,
    .answer = answer_nearest,
};

/* /roads, /route and /route.geojson. */
#include "service/routes/routes.h"

#include "encode/text.h"
#include "encode/vectors.h"
#include "map/pyramid.h"
#include "service/links.h"
#include "world/query/route.h"
#include "world/query/ways.h"

#include <stdio.h>

/* Rough speeds, for the queue. */
enum {
    COST_OF_ROADS = 1000,
    ROAD_CELLS_PER_US = 500,
    COST_OF_A_ROUTE = 2000,
    COST_OF_A_STEP = 6, /* Three times the usual, for the searches that rivers and inlets draw out. */
    COST_OF_A_DIRECT_STEP = 8
};

enum { BY_ROADS, DIRECT };

static void begin_reply(const mg_order *order, mg_result *result)
{
    result->media_type = "application/json";
    mg_write_string("{\"seed\":", order->seed.text, &result->body);
    mg_write_string(",\"version\":", order->version, &result->body);
}

static void write_cell(mg_location cell, size_t index, mg_buffer *out)
{
    mg_write_literal(index > 0 ? ",[" : "[", out);
    mg_write_integer(cell.x, out);
    mg_write_number(",", cell.y, out);
    mg_write_literal("]", out);
}

static mg_status settle_roads(mg_order *order, mg_error *error)
{
    order->cost = COST_OF_ROADS +
                  (uint64_t)(order->values[MG_ARG_WIDTH] * order->values[MG_ARG_HEIGHT] / ROAD_CELLS_PER_US);
    return mg_check_window(order, error);
}

static void write_road(const mg_way_line *road, mg_buffer *out)
{
    mg_write_string("{\"id\":", road->id, out);
    mg_write_string(",\"kind\":", road->kind, out);
    mg_write_string(",\"from\":", road->from, out);
    mg_write_string(",\"to\":", road->to, out);
    mg_write_number(",\"length\":", (int64_t)road->count - 1, out);
    mg_write_literal(",\"path\":[", out);
    for (size_t i = 0; i < road->count; i++)
        write_cell((mg_location){road->points[i].x >> MG_VERTEX_BITS, road->points[i].y >> MG_VERTEX_BITS}, i,
                   out);
    mg_write_literal("]}", out);
}

static mg_status answer_roads(const mg_order *order, const mg_memo *memo, mg_arena *arena, mg_result *result,
                              mg_error *error)
{
    mg_way_lines roads;
    MG_TRY(mg_world_whole_ways(&order->world, mg_order_window(order), memo, arena, &roads, error));
    begin_reply(order, result);
    mg_write_literal(",\"roads\":[", &result->body);
    for (size_t i = 0; i < roads.count; i++) {
        mg_write_literal(i > 0 ? "," : "", &result->body);
        write_road(&roads.items[i], &result->body);
    }
    mg_write_literal("]}\n", &result->body);
    return mg_written(&result->body, error);
}

static mg_status parse_cell(const char *name, const char *text, mg_location *cell, mg_error *error)
{
    static const mg_param coordinate = MG_INTEGER("", MG_WORLD_MIN, MG_WORLD_MAX, 0, "");
    char x[MG_ARG_MAX_TEXT + 1];
    snprintf(x, sizeof x, "%s", text);
    char *y = strchr(x, ',');
    if (y)
        *y++ = '\0';
    if (!y || mg_param_parse(&coordinate, x, &cell->x, error) != MG_OK ||
        mg_param_parse(&coordinate, y + strspn(y, " "), &cell->y, error) != MG_OK)
        return mg_fail(error, MG_INVALID,
                       "%s must be a cell as X,Y, two integers from %lld to %lld, not \"%.60s\"", name,
                       (long long)MG_WORLD_MIN, (long long)MG_WORLD_MAX, text);
    return MG_OK;
}

static mg_status read_trip(const mg_order *order, mg_trip *trip, mg_error *error)
{
    *trip = (mg_trip){.direct = order->values[MG_ARG_MODE] == DIRECT};
    MG_TRY(parse_cell("from", order->texts[MG_ARG_FROM], &trip->from, error));
    return parse_cell("to", order->texts[MG_ARG_TO], &trip->to, error);
}

static mg_status settle_route(mg_order *order, mg_error *error)
{
    mg_trip trip;
    MG_TRY(read_trip(order, &trip, error));
    int64_t limit = trip.direct ? MG_DIRECT_ROUTE_MAX_DISTANCE : MG_ROUTE_MAX_DISTANCE;
    int64_t dx = llabs(trip.to.x - trip.from.x);
    int64_t dy = llabs(trip.to.y - trip.from.y);
    if (MG_MAX(dx, dy) > limit || dx * dx + dy * dy > limit * limit)
        return mg_fail(error, MG_INVALID, "from and to must be at most %lld cells apart%s", (long long)limit,
                       trip.direct ? " with mode=direct" : "");
    order->cost =
        COST_OF_A_ROUTE + (uint64_t)(dx + dy) * (trip.direct ? COST_OF_A_DIRECT_STEP : COST_OF_A_STEP);
    return MG_OK;
}

mg_status mg_order_journey(const mg_order *order, const mg_memo *memo, mg_arena *arena, mg_journey *journey,
                           mg_error *error)
{
    mg_trip trip;
    MG_TRY(read_trip(order, &trip, error));
    MG_TRY(mg_world_route(&order->world, trip, memo, arena, journey, error));
    mg_link_places(order, journey->via, journey->via_count);
    return MG_OK;
}

static mg_status answer_route(const mg_order *order, const mg_memo *memo, mg_arena *arena, mg_result *result,
                              mg_error *error)
{
    mg_journey journey;
    MG_TRY(mg_order_journey(order, memo, arena, &journey, error));
    mg_buffer *out = &result->body;
    begin_reply(order, result);
    mg_write_number(",\"length\":", (int64_t)journey.length, out);
    mg_write_number(",\"cost\":", journey.cost, out);
    mg_write_literal(",\"via\":", out);
    mg_write_places(journey.via, journey.via_count, out);
    mg_write_literal(",\"path\":[", out);
    for (size_t i = 0; i <= journey.length; i++)
        write_cell(journey.path[i], i, out);
    mg_write_literal("]}\n", out);
    return mg_written(out, error);
}

static mg_status settle_geojson(mg_order *order, mg_error *error)
{
    mg_trip trip;
    MG_TRY(settle_route(order, error));
    MG_TRY(read_trip(order, &trip, error));
    int64_t least = MG_MIN(MG_MIN(trip.from.x, trip.from.y), MG_MIN(trip.to.x, trip.to.y));
    int64_t most = MG_MAX(MG_MAX(trip.from.x, trip.from.y), MG_MAX(trip.to.x, trip.to.y));
    if (least < -MG_PYRAMID_REACH || most >= MG_PYRAMID_REACH)
        return mg_fail(error, MG_INVALID,
                       "from and to must lie within %d cells of the origin, where the web tiles end",
                       MG_PYRAMID_REACH);
    return MG_OK;
}

/* The path's ends and corners. A line needs two, even if they are the same. */
static size_t list_corners(const mg_journey *journey, mg_vertex *vertices)
{
    const mg_location *path = journey->path;
    size_t count = 0;
    vertices[count++] = mg_cell_middle(path[0].x, path[0].y);
    for (size_t i = 1; i < journey->length; i++)
        if (path[i - 1].x != path[i + 1].x && path[i - 1].y != path[i + 1].y)
            vertices[count++] = mg_cell_middle(path[i].x, path[i].y);
    vertices[count++] = mg_cell_middle(path[journey->length].x, path[journey->length].y);
    return count;
}

static mg_status answer_geojson(const mg_order *order, const mg_memo *memo, mg_arena *arena,
                                mg_result *result, mg_error *error)
{
    mg_journey journey;
    MG_TRY(mg_order_journey(order, memo, arena, &journey, error));
    mg_feature line = {MG_FEATURES_ROADS,
                       MG_LINE,
                       "route",
                       "route",
                       "",
                       .extras = {{"length", NULL, (int64_t)journey.length}, {"cost", NULL, journey.cost}},
                       .vertices = MG_TAKE(arena, mg_vertex, journey.length + 2)};
    if (!line.vertices)
        return mg_no_memory(error);
    line.count = list_corners(&journey, line.vertices);
    mg_features features = {.arena = arena};
    mg_features_add(&features, &line);
    for (size_t i = 0; i < journey.via_count; i++)
        mg_features_add_place(&features, MG_FEATURES_PLACES, &journey.via[i], journey.via[i].size);
    if (features.failed)
        return mg_no_memory(error);
    result->media_type = MG_GEOJSON_TYPE;
    return mg_write_geojson(&features, order->seed.text, order->version, &result->body, error);
}

static const mg_route_param from = {.arg = MG_ARG_FROM,
                                    .param = {.name = "from", .help = "The cell to start from, as X,Y."},
                                    .is_text = true,
                                    .required = true};
static const mg_route_param to = {
    .arg = MG_ARG_TO,
    .param = {.name = "to", .help = "The cell to go to, as X,Y. It is at most 20,000 cells away."},
    .is_text = true,
    .required = true};
static const char *const modes[] = {[BY_ROADS] = "roads", [DIRECT] = "direct", NULL};
static const mg_route_param mode = {
    .arg = MG_ARG_MODE,
    .param = MG_CHOICE("mode", modes, BY_ROADS,
                       "`direct` counts roads as open ground, and goes at most 2,000 cells.")};

static const mg_route_param *const route_params[] = {&from, &to, &mode, MG_WORLD_PARAMS, &mg_version_param,
                                                     NULL};

const mg_route mg_roads_route = {
    .name = "roads",
    .path = "/roads",
    .params = (const mg_route_param *const[]){&mg_left_param, &mg_top_param, &mg_width_param,
                                              &mg_height_param, MG_WORLD_PARAMS, &mg_version_param, NULL},
    .generator = &mg_world_generator,
    .settle = settle_roads,
    .answer = answer_roads,
};

const mg_route mg_journey_route = {
    .name = "route",
    .path = "/route",
    .params = route_params,
    .generator = &mg_world_generator,
    .settle = settle_route,
    .answer = answer_route,
};

const mg_route mg_journey_geojson_route = {
    .name = "route_geojson",
    .path = "/route.geojson",
    .params = route_params,
    .generator = &mg_world_generator,
    .settle = settle_geojson,
    .answer = answer_geojson,
};

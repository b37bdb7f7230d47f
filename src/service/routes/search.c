/* /places: the named things in a window. */
#include "service/routes/routes.h"

#include "encode/text.h"
#include "encode/vectors.h"
#include "service/links.h"
#include "world/query/features.h"
#include "world/query/search.h"

static const mg_route_param width = {.arg = MG_ARG_WIDTH,
                                     .param = MG_INTEGER("width", 1, MG_PLACES_MAX_SIZE, 0, "Cells across."),
                                     .required = true};
static const mg_route_param height = {.arg = MG_ARG_HEIGHT,
                                      .param = MG_INTEGER("height", 1, MG_PLACES_MAX_SIZE, 0, "Cells down."),
                                      .required = true};
static const mg_route_param kinds = {
    .arg = MG_ARG_KIND,
    .is_text = true,
    .param = {.name = "kind",
              .help = "What to list, comma-separated: city, site, landmark, a rank of city, a kind of site, "
                      "landmark or region, or all. Without it, cities, sites and landmarks."},
};
static const mg_route_param name = {
    .arg = MG_ARG_NAME,
    .is_text = true,
    .param = {.name = "q", .help = "The start of a name, in any letter case and with or without accents."},
};

static mg_search search_of(const mg_order *order)
{
    return (mg_search){order->texts[MG_ARG_KIND], order->texts[MG_ARG_NAME]};
}

static mg_status settle(mg_order *order, mg_error *error)
{
    MG_TRY(mg_search_check(&order->world, mg_order_window(order), search_of(order), &order->cost, error));
    return order->route == &mg_places_route ? mg_check_window(order, error)
                                            : mg_check_on_the_globe(order, error);
}

mg_status mg_order_places(const mg_order *order, const mg_memo *memo, mg_arena *arena, mg_places *places,
                          mg_error *error)
{
    MG_TRY(
        mg_world_search(&order->world, mg_order_window(order), search_of(order), memo, arena, places, error));
    mg_link_places(order, places->items, places->count);
    return MG_OK;
}

static mg_status answer_json(const mg_order *order, const mg_memo *memo, mg_arena *arena, mg_result *result,
                             mg_error *error)
{
    mg_places places;
    MG_TRY(mg_order_places(order, memo, arena, &places, error));
    mg_begin_places(order, places, result);
    mg_write_literal("}\n", &result->body);
    return MG_OK;
}

static mg_status answer_geojson(const mg_order *order, const mg_memo *memo, mg_arena *arena,
                                mg_result *result, mg_error *error)
{
    mg_places places;
    MG_TRY(mg_order_places(order, memo, arena, &places, error));
    mg_features features = {arena, MG_TAKE(arena, mg_feature, places.count), .capacity = places.count};
    if (!features.items)
        return mg_no_memory(error);
    for (size_t i = 0; i < places.count; i++)
        mg_features_add_place(&features, MG_FEATURES_PLACES, &places.items[i],
                              mg_place_priority(&places.items[i]));
    result->media_type = MG_GEOJSON_TYPE;
    return mg_write_geojson(&features, order->seed.text, order->version, &result->body, error);
}

static const mg_route_param *const params[] = {
    &mg_left_param, &mg_top_param, &width, &height, &kinds, &name, MG_WORLD_PARAMS, &mg_version_param, NULL};

const mg_route mg_places_route = {
    .name = "places",
    .path = "/places",
    .params = params,
    .generator = &mg_world_generator,
    .settle = settle,
    .answer = answer_json,
};

const mg_route mg_places_geojson_route = {
    .name = "places_geojson",
    .path = "/places.geojson",
    .params = params,
    .generator = &mg_world_generator,
    .settle = settle,
    .answer = answer_geojson,
};

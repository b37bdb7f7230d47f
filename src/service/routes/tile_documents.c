/* TileJSON and MapLibre styles, which point web maps at the tiles. */
#include "service/routes/routes.h"

#include "base/utf8.h"
#include "map/features.h"
#include "map/pyramid.h"
#include "service/json_text.h"
#include "service/themes.h"

enum { HOME_ZOOM = 11, TERRAIN_PITCH = 60, COST_OF_A_THEME = 400 };

/* Where Web Mercator ends. */
#define MAX_LATITUDE 85.0511287798066

enum { PNG, MVT };
static const char *const formats[] = {[PNG] = "png", [MVT] = "mvt", NULL};
static const char *const themes[] = {"atlas", "political", "parchment", "dark", NULL};

static const mg_route_param format = {
    .arg = MG_ARG_FORMAT, .param = MG_CHOICE("format", formats, PNG, "Pictures, or vector tiles.")};
static const mg_route_param theme = {
    .arg = MG_ARG_THEME,
    .param =
        MG_CHOICE("theme", themes, MG_DEPENDS,
                  "A labelled style on the vector tiles. Without it, the style shows the pictures alone.")};
static const mg_route_param terrain = {
    .arg = MG_ARG_TERRAIN,
    .param = MG_BOOLEAN("terrain", false, "Whether the land stands up in three dimensions.")};

static mg_status settle(mg_order *order, mg_error *error)
{
    if (!mg_is_utf8(order->base_url))
        return mg_fail(error, MG_INVALID, "the host must be UTF-8, not \"%.60s\"", order->base_url);
    if (order->given[MG_ARG_STYLE] && (order->given[MG_ARG_THEME] || order->values[MG_ARG_FORMAT] == MVT))
        return mg_fail(error, MG_INVALID, "style is for pictures, and does not go with %s",
                       order->given[MG_ARG_THEME] ? "theme" : "format=mvt");
    order->cost += order->given[MG_ARG_THEME] ? COST_OF_A_THEME : 0;
    return MG_OK;
}

/* The list of one URL template, pinned to the world's version. A `style` replaces the order's. */
static json_t *tile_urls(const mg_order *order, const mg_route *route, const char *style)
{
    mg_order unstyled = *order;
    if (style)
        unstyled.values[MG_ARG_STYLE] = mg_tile_style_param.param.fallback;
    mg_buffer query = {0};
    mg_order_world_query(&unstyled, &query);
    if (style)
        mg_query_add(&query, "style", style);
    json_t *urls = query.failed
                       ? NULL
                       : json_pack("[s+++%]", order->base_url, route->path, "?", query.bytes, query.size);
    mg_buffer_free(&query);
    return urls;
}

/* From the zoom at which a pixel is a cell, vectors and heights gain nothing, and clients enlarge them. */
static int last_zoom(const mg_order *order)
{
    return order->values[MG_ARG_FORMAT] == MVT || order->values[MG_ARG_STYLE] == MG_TILE_TERRARIUM
               ? MG_CELL_ZOOM
               : MG_MAX_ZOOM;
}

static json_t *describe_fields(const mg_feature_layer_info *layer)
{
    json_t *fields = json_pack("{s:s, s:s, s:s, s:s}", "id", "String", "kind", "String", "name", "String",
                               "priority", "Number");
    int failed = 0;
    for (const char *const *key = layer->texts; *key; key++)
        failed |= json_object_set_new(fields, *key, json_string("String"));
    for (const char *const *key = layer->numbers; *key; key++)
        failed |= json_object_set_new(fields, *key, json_string("Number"));
    if (failed)
        json_decref(fields);
    return failed ? NULL : fields;
}

static json_t *describe_layers(const mg_order *order)
{
    json_t *layers = json_array();
    for (size_t i = 0; order->values[MG_ARG_FORMAT] == MVT && i < MG_FEATURE_LAYER_COUNT; i++)
        mg_json_append(&layers, json_pack("{s:s, s:s, s:o}", "id", mg_feature_layers[i].name, "description",
                                          mg_feature_layers[i].summary, "fields",
                                          describe_fields(&mg_feature_layers[i])));
    return layers;
}

static mg_status answer_tilejson(const mg_order *order, const mg_memo *memo, mg_arena *arena,
                                 mg_result *result, mg_error *error)
{
    (void)memo, (void)arena;
    bool vectors = order->values[MG_ARG_FORMAT] == MVT;
    /* TileJSON's own `version` must be semver, so the world's goes beside the seed. */
    json_t *document =
        json_pack("{s:s, s:s+, s:s, s:o, s:i, s:s*, s:i, s:i, s:[i,f,i,f], s:[i,i,i], s:o, s:{s:s, s:s}}",
                  "tilejson", "3.0.0", "name", "mapgen, seed ", order->seed.text, "scheme", "xyz", "tiles",
                  tile_urls(order, vectors ? &mg_vector_tile_route : &mg_tile_route, NULL), "tileSize",
                  MG_TILE_SIZE << vectors, "encoding",
                  order->values[MG_ARG_STYLE] == MG_TILE_TERRARIUM ? "terrarium" : NULL, "minzoom", 0,
                  "maxzoom", last_zoom(order), "bounds", -180, -MAX_LATITUDE, 180, MAX_LATITUDE, "center", 0,
                  0, HOME_ZOOM, "vector_layers", describe_layers(order), "mapgen", "seed", order->seed.text,
                  "version", order->version);
    return mg_answer_json(document, result, error);
}

static json_t *picture_source(const mg_order *order, const char *style, int last)
{
    return json_pack("{s:s, s:o, s:i, s:i, s:i}", "type", "raster", "tiles",
                     tile_urls(order, &mg_tile_route, style), "tileSize", MG_TILE_SIZE, "minzoom", 0,
                     "maxzoom", last);
}

/* NULL, which json_pack leaves out, unless the order asks for terrain. Sets `failed` if memory runs out. */
static json_t *height_source(const mg_order *order, bool *failed)
{
    if (!order->values[MG_ARG_TERRAIN])
        return NULL;
    json_t *source = json_pack("{s:s, s:s, s:o, s:i, s:i, s:i}", "type", "raster-dem", "encoding",
                               "terrarium", "tiles", tile_urls(order, &mg_tile_route, "terrarium"),
                               "tileSize", MG_TILE_SIZE, "minzoom", 0, "maxzoom", MG_CELL_ZOOM);
    *failed |= !source;
    return source;
}

/* An object with the "sources" and "layers" of the style. */
static json_t *compose(const mg_order *order, bool *failed)
{
    if (!order->given[MG_ARG_THEME]) {
        /* A tilted view shows several zooms at once, and `auto` would change style among them. */
        bool one_style = order->values[MG_ARG_TERRAIN] && order->values[MG_ARG_STYLE] == MG_TILE_AUTO;
        return json_pack("{s:{s:o, s:o*}, s:[{s:s, s:s, s:s, s:{s:s}}]}", "sources", "world",
                         picture_source(order, one_style ? "relief" : NULL, MG_MAX_ZOOM), "heights",
                         height_source(order, failed), "layers", "id", "world", "type", "raster", "source",
                         "world", "paint", "raster-resampling", "nearest");
    }
    json_t *design = mg_theme_load(themes[order->values[MG_ARG_THEME]]);
    if (!design)
        return NULL;
    json_t *made = json_pack(
        "{s:{s:o, s:{s:s, s:o, s:i, s:i}, s:o*}, s:O}", "sources", "land",
        picture_source(order, json_string_value(json_object_get(design, "raster")), MG_CELL_ZOOM), "features",
        "type", "vector", "tiles", tile_urls(order, &mg_vector_tile_route, NULL), "minzoom", 0, "maxzoom",
        MG_CELL_ZOOM, "heights", height_source(order, failed), "layers", json_object_get(design, "layers"));
    json_decref(design);
    return made;
}

static mg_status answer_style(const mg_order *order, const mg_memo *memo, mg_arena *arena, mg_result *result,
                              mg_error *error)
{
    (void)memo, (void)arena;
    /* MapLibre counts zoom in tiles of 512 pixels, so its number is one less. */
    json_t *document = json_pack("{s:i, s:s+, s:[i,i], s:i}", "version", 8, "name", "mapgen, seed ",
                                 order->seed.text, "center", 0, 0, "zoom", HOME_ZOOM - 1);
    bool failed = false;
    json_t *parts = compose(order, &failed);
    failed |= json_object_update_new(document, parts) != 0;
    if (order->values[MG_ARG_TERRAIN])
        failed |= json_object_update_new(document,
                                         json_pack("{s:i, s:{s:s, s:i}}", "pitch", TERRAIN_PITCH, "terrain",
                                                   "source", "heights", "exaggeration", 1)) != 0;
    if (failed)
        json_decref(document);
    return mg_answer_json(failed ? NULL : document, result, error);
}

const mg_route mg_tilejson_route = {
    .name = "tilejson",
    .path = "/tiles.json",
    .params = (const mg_route_param *const[]){MG_WORLD_PARAMS, &format, &mg_tile_style_param,
                                              &mg_version_param, NULL},
    .generator = &mg_world_generator,
    .describes_service = true,
    .settle = settle,
    .answer = answer_tilejson,
};

const mg_route mg_style_route = {
    .name = "style",
    .path = "/style.json",
    .params = (const mg_route_param *const[]){MG_WORLD_PARAMS, &mg_tile_style_param, &theme, &terrain,
                                              &mg_version_param, NULL},
    .generator = &mg_world_generator,
    .describes_service = true,
    .settle = settle,
    .answer = answer_style,
};

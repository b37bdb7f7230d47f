/* /chunk, /area and /dungeon: a map in any format. */
#include "service/routes/routes.h"

#include "base/numbers.h"
#include "map/block.h"
#include "map/pyramid.h"
#include "service/links.h"

#include <string.h>

/* A bit of `include` is the MG_WANT_ bit of the same layer. */
static const char *const world_layers[] = {"autotile", "elevation", "temperature",
                                           "moisture", "province",  NULL};
static const char *const dungeon_layers[] = {"autotile", NULL};
_Static_assert(MG_WANT_AUTOTILE == 1 && MG_WANT_ELEVATION == 2 && MG_WANT_TEMPERATURE == 4 &&
                   MG_WANT_MOISTURE == 8 && MG_WANT_PROVINCE == 16,
               "layers are listed in the order of their bits");

static const char *const world_styles[] = {
    [MG_STYLE_FLAT] = "flat", [MG_STYLE_RELIEF] = "relief", [MG_STYLE_SPRITES] = "sprites", NULL};
static const char *const area_styles[] = {[MG_STYLE_FLAT] = "flat",
                                          [MG_STYLE_RELIEF] = "relief",
                                          [MG_STYLE_SPRITES] = "sprites",
                                          [MG_AREA_HEIGHT] = "height",
                                          NULL};
static const char *const dungeon_styles[] = {"flat", "sprites", NULL};

enum { DUNGEON_FLAT_SCALE = 8 };

/* Rough speeds, for the queue. */
enum { NS_PER_US = 1000, WORLD_CELLS_PER_US = 100, PIXELS_PER_US = 700 };

#define INCLUDE_HELP "Extra arrays, in json and bin."
#define STYLE_HELP "How a PNG is drawn."

static const char *algorithm_name(const mg_catalog *catalog, size_t index)
{
    (void)catalog;
    return mg_algorithms[index] ? mg_algorithm_name(mg_algorithms[index]) : NULL;
}

static const mg_route_param chunk_x = {
    .arg = MG_ARG_X,
    .param = MG_INTEGER("x", INT32_MIN, INT32_MAX, 0, "The chunk's column; it grows eastward."),
    .required = true};
static const mg_route_param chunk_y = {
    .arg = MG_ARG_Y,
    .param = MG_INTEGER("y", INT32_MIN, INT32_MAX, 0, "The chunk's row; it grows southward."),
    .required = true};
static const mg_route_param area_width = {
    .arg = MG_ARG_WIDTH,
    .param = MG_INTEGER("width", 1, 2 * MG_PYRAMID_REACH, 0,
                        "Cells across: at most 2048, but for a heightmap or an overview."),
    .required = true};
static const mg_route_param area_height = {
    .arg = MG_ARG_HEIGHT,
    .param = MG_INTEGER("height", 1, 2 * MG_PYRAMID_REACH, 0, "Cells down, with the same limits."),
    .required = true};
static const mg_route_param area_zoom = {
    .arg = MG_ARG_Z,
    .param = MG_INTEGER("zoom", 0, MG_CELL_ZOOM, MG_CELL_ZOOM,
                        "Below 14, a PNG is an overview at the scale of those web tiles, in relief by "
                        "default, and up to 4096 pixels a side.")};
static const mg_route_param area_style = {
    .arg = MG_ARG_STYLE,
    .param = MG_CHOICE("style", area_styles, MG_STYLE_FLAT,
                       STYLE_HELP " height is a 16-bit heightmap, up to 4097 pixels a side.")};
static const mg_route_param world_include = {.arg = MG_ARG_INCLUDE,
                                             .param = MG_SET("include", world_layers, INCLUDE_HELP)};
static const mg_route_param world_style = {
    .arg = MG_ARG_STYLE, .param = MG_CHOICE("style", world_styles, MG_STYLE_FLAT, STYLE_HELP)};
static const mg_route_param world_scale = {
    .arg = MG_ARG_SCALE,
    .param = MG_INTEGER("scale", 1, MG_MAX_SCALE, 1, "Pixels a cell in a PNG. Sprites are drawn for 16.")};

static const mg_route_param algo = {
    .arg = MG_ARG_ALGO,
    .param = {.name = "algo",
              .type = MG_PARAM_CHOICE,
              .help = "The algorithm, which has parameters of its own."},
    .choice = algorithm_name,
};
static const mg_route_param pack = {
    .arg = MG_ARG_PACK,
    .param = {.name = "pack",
              .type = MG_PARAM_CHOICE,
              .fallback = MG_DEPENDS,
              .help =
                  "Where prefabs, vaults, rules and art come from. Without it, the algorithm's own pack."},
    .choice = mg_pack_choice,
};
static const mg_route_param flow = {
    .arg = MG_ARG_FLOW,
    .is_text = true,
    .param = {.name = "flow",
              .help = "For algo=graph, the name of one of the pack's graphs.",
              .since = MG_GENERATION_2},
};
static const mg_route_param building_kind = {
    .arg = MG_ARG_KIND,
    .param = {.name = "kind",
              .help = "For algo=building, one of the pack's floor plans. Without it, the first."},
    .is_text = true,
};
static const mg_route_param dungeon_include = {.arg = MG_ARG_INCLUDE,
                                               .param = MG_SET("include", dungeon_layers, INCLUDE_HELP)};
static const mg_route_param dungeon_style = {.arg = MG_ARG_STYLE,
                                             .param = MG_CHOICE("style", dungeon_styles, 0, STYLE_HELP)};
static const mg_route_param dungeon_scale = {
    .arg = MG_ARG_SCALE,
    .param = MG_INTEGER("scale", 1, MG_MAX_SCALE, MG_DEPENDS,
                        "Pixels a cell in a PNG. Without it, 8 for flat and 16 for sprites, or what fits.")};

static const mg_format *format_of(const mg_order *order)
{
    return mg_formats[order->values[MG_ARG_FORMAT]];
}

/* Of a level. */
static int32_t usual_scale(const mg_order *order)
{
    if (order->values[MG_ARG_STYLE] != MG_STYLE_SPRITES)
        return DUNGEON_FLAT_SCALE;
    return mg_order_own_art(order) ? mg_order_own_art(order)->tile_size : MG_SPRITE_SIZE;
}

static bool shows_sprites(const mg_order *order)
{
    return format_of(order)->uses_art ||
           (format_of(order)->draws && order->values[MG_ARG_STYLE] == MG_STYLE_SPRITES);
}

/* A request's rules are applied or refused. A pack's may be meant for another format. */
static mg_status check_rules(const mg_order *order, mg_error *error)
{
    const mg_own_art *own = mg_order_own_art(order);
    if (!order->posted.rules || format_of(order) == mg_formats[0])
        return MG_OK;
    if (!shows_sprites(order))
        return mg_fail(error, MG_INVALID, "rules: format %s has no place for sprites; ask for json, %s",
                       format_of(order)->name,
                       format_of(order)->draws ? "or add style=sprites" : "a picture or a Tiled map");
    if (!own)
        return mg_fail(error, MG_INVALID,
                       "rules: in format %s they choose from a pack's tileset; name a pack that has one, or "
                       "ask for json",
                       format_of(order)->name);
    int32_t highest = mg_rules_highest_sprite(order->posted.rules);
    if (highest >= own->tile_count)
        return mg_fail(error, MG_INVALID, "rules: there is no sprite %d; the pack's tileset has 0 to %d",
                       highest, own->tile_count - 1);
    return MG_OK;
}

/* Refuses what the format has no use for. A size not yet known is 0 by 0. */
static mg_status settle_format(mg_order *order, int32_t width, int32_t height, mg_error *error)
{
    const mg_format *format = format_of(order);
    int64_t *values = order->values;
    int64_t cells = width && height ? width * height : mg_dungeon_cells(&order->dungeon);
    order->cost += (uint64_t)(cells * format->ns_per_cell / NS_PER_US);
    order->compressible = format->compressible;
    if (values[MG_ARG_INCLUDE] && !format->holds_layers)
        return mg_fail(error, MG_INVALID,
                       "include: format %s has no place for extra arrays; ask for json or bin", format->name);
    MG_TRY(check_rules(order, error));
    if (!format->draws) {
        if (order->given[MG_ARG_STYLE] || order->given[MG_ARG_SCALE])
            return mg_fail(error, MG_INVALID, "%s is for format png, and not %s",
                           order->given[MG_ARG_STYLE] ? "style" : "scale", format->name);
        values[MG_ARG_STYLE] = MG_STYLE_FLAT;
        values[MG_ARG_SCALE] = 1;
        return MG_OK;
    }
    int64_t scale = values[MG_ARG_SCALE] == MG_DEPENDS ? usual_scale(order) : values[MG_ARG_SCALE];
    order->cost += (uint64_t)(cells * scale * scale / PIXELS_PER_US);
    if (width == 0 || height == 0)
        return MG_OK;
    return mg_render_check(width, height, (int32_t)values[MG_ARG_SCALE], error);
}

static mg_status settle_area(mg_order *order, mg_error *error)
{
    MG_TRY(mg_check_window(order, error));
    if (mg_is_poster(order))
        return mg_settle_poster(order, error);
    if (MG_MAX(order->values[MG_ARG_WIDTH], order->values[MG_ARG_HEIGHT]) > MG_WINDOW_MAX_SIZE)
        return mg_fail(error, MG_INVALID,
                       "%s must be an integer from 1 to %d, but for a PNG with a zoom or style=height",
                       order->values[MG_ARG_WIDTH] > MG_WINDOW_MAX_SIZE ? "width" : "height",
                       MG_WINDOW_MAX_SIZE);
    if (format_of(order)->dungeons_only)
        return mg_fail(error, MG_INVALID, "format %s is for /dungeon only", format_of(order)->name);
    mg_window window = mg_order_window(order);
    order->cost += (uint64_t)(window.width * window.height / WORLD_CELLS_PER_US);
    return settle_format(order, window.width, window.height, error);
}

/* A chunk is an area, and shares its key. */
static mg_status settle_chunk(mg_order *order, mg_error *error)
{
    order->route = &mg_area_route;
    order->values[MG_ARG_Z] = MG_CELL_ZOOM;
    order->values[MG_ARG_X] *= MG_CHUNK_SIZE;
    order->values[MG_ARG_Y] *= MG_CHUNK_SIZE;
    order->values[MG_ARG_WIDTH] = order->values[MG_ARG_HEIGHT] = MG_CHUNK_SIZE;
    return settle_area(order, error);
}

/* 0 if the algorithm has no such parameter. */
static int32_t dungeon_value(const mg_dungeon *dungeon, const char *name)
{
    const mg_param *params[MG_DUNGEON_MAX_PARAMS];
    size_t count = mg_algorithm_params(dungeon->algorithm, params);
    for (size_t i = 0; i < count; i++)
        if (strcmp(params[i]->name, name) == 0)
            return dungeon->values[i];
    return 0;
}

static int32_t default_scale(const mg_order *order, int32_t width, int32_t height)
{
    int32_t scale = usual_scale(order);
    while (scale > 1 && (int64_t)width * height * scale * scale > MG_MAX_PIXELS)
        scale /= 2;
    return scale;
}

static mg_status settle_dungeon(mg_order *order, mg_error *error)
{
    int64_t *values = order->values;
    int32_t width = dungeon_value(&order->dungeon, "width");
    int32_t height = dungeon_value(&order->dungeon, "height");
    values[MG_ARG_STYLE] = values[MG_ARG_STYLE] ? MG_STYLE_SPRITES : MG_STYLE_FLAT;
    if (width && height && values[MG_ARG_SCALE] == MG_DEPENDS)
        values[MG_ARG_SCALE] = default_scale(order, width, height);
    order->cost += mg_dungeon_cost(&order->dungeon);
    return settle_format(order, width, height, error);
}

mg_status mg_order_generate(const mg_order *order, unsigned wants, const mg_memo *memo, mg_arena *arena,
                            mg_map *map, mg_error *error)
{
    if (order->route == &mg_area_route && mg_is_poster(order))
        return mg_fail(error, MG_INVALID, "an overview or a heightmap is a picture, and not a map");
    wants |= (unsigned)order->values[MG_ARG_INCLUDE];
    if (order->route->generator == &mg_world_generator)
        MG_TRY(mg_world_generate(&order->world, mg_order_window(order), wants, memo, arena, map, error));
    else
        MG_TRY(mg_dungeon_generate(&order->dungeon, wants, arena, map, error));
    if (order->rules)
        MG_TRY(mg_rules_apply(order->rules, order->seed.value, arena, map, error));
    return mg_link_map(order, arena, map, error);
}

/* The lists of a huge level leave as much again behind them as they grow. Moving the map to `block` frees
 * that before the reply, which may be as large, is written. */
static mg_status compact(mg_map *map, mg_arena *arena, mg_arena_mark before, mg_arena *block, mg_error *error)
{
    enum { WORTH_COMPACTING = 192 << 20 };
    if (arena->held < WORTH_COMPACTING)
        return MG_OK;
    mg_arena_free_spares(arena, 0);
    void *bytes = mg_arena_take(block, mg_map_block_size(map), 1);
    if (!bytes)
        return mg_no_memory(error);
    *map = *mg_map_to_block(map, bytes);
    mg_arena_rewind(arena, before);
    mg_arena_free_spares(arena, 0);
    return MG_OK;
}

static mg_status answer(const mg_order *order, const mg_memo *memo, mg_arena *arena, mg_result *result,
                        mg_error *error)
{
    if (order->route == &mg_area_route && mg_is_poster(order))
        return mg_answer_poster(order, memo, arena, result, error);
    const mg_format *format = format_of(order);
    mg_encoding encoding = {
        .seed = order->seed.text,
        .version = order->version,
        .include = (unsigned)order->values[MG_ARG_INCLUDE],
        .style = (mg_style)order->values[MG_ARG_STYLE],
        .scale = (int32_t)order->values[MG_ARG_SCALE],
        .rules = order->rules,
        .rules_seed = order->seed.value,
    };
    if (shows_sprites(order))
        MG_TRY(mg_order_art(order, &encoding.art, error));
    unsigned wants = format->wants | (format->draws ? mg_style_wants(encoding.style) : 0);
    mg_map map;
    mg_arena_mark before = mg_arena_here(arena);
    MG_TRY(mg_order_generate(order, wants, memo, arena, &map, error));
    if (encoding.scale == MG_DEPENDS)
        encoding.scale = default_scale(order, map.width, map.height);
    result->media_type = format->media_type;
    mg_arena block = {0};
    mg_status status = compact(&map, arena, before, &block, error);
    if (status == MG_OK)
        status = format->write(&map, &encoding, arena, &result->body, error);
    mg_arena_reset(&block, 0);
    return status;
}

const mg_route mg_chunk_route = {
    .name = "chunk",
    .path = "/chunk/{x}/{y}",
    .params =
        (const mg_route_param *const[]){&chunk_x, &chunk_y, MG_WORLD_PARAMS, &mg_format_param, &world_include,
                                        &world_style, &world_scale, &mg_version_param, NULL},
    .generator = &mg_world_generator,
    .takes_suffix = true,
    .settle = settle_chunk,
    .answer = answer,
};

const mg_route mg_area_route = {
    .name = "area",
    .path = "/area",
    .params = (const mg_route_param *const[]){&mg_left_param, &mg_top_param, &area_width, &area_height,
                                              MG_WORLD_PARAMS, &mg_format_param, &world_include, &area_style,
                                              &area_zoom, &world_scale, &mg_version_param, NULL},
    .generator = &mg_world_generator,
    .takes_suffix = true,
    .settle = settle_area,
    .answer = answer,
};

const mg_route mg_dungeon_route = {
    .name = "dungeon",
    .path = "/dungeon",
    .params =
        (const mg_route_param *const[]){&algo, &mg_seed_param, &mg_generation_param, &pack, &building_kind,
                                        &mg_preset_param, &flow, &mg_format_param, &dungeon_include,
                                        &dungeon_style, &dungeon_scale, &mg_version_param, NULL},
    .generator = &mg_level_generator,
    .takes_suffix = true,
    .settle = settle_dungeon,
    .answer = answer,
};

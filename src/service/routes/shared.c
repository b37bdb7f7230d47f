#include "service/routes/routes.h"

#include "service/json_text.h"

static const char *preset_name(const mg_catalog *catalog, size_t index)
{
    return index < catalog->preset_count ? catalog->presets[index].name : NULL;
}

const char *mg_pack_choice(const mg_catalog *catalog, size_t index)
{
    return index < catalog->pack_count ? catalog->packs[index].name : NULL;
}

static const char *format_name(const mg_catalog *catalog, size_t index)
{
    (void)catalog;
    return mg_formats[index] ? mg_formats[index]->name : NULL;
}

const mg_route_param mg_seed_param = {
    .arg = MG_ARG_SEED,
    .is_text = true,
    .param = {.name = "seed",
              .help = "A signed or unsigned 64-bit integer, or any other text of up to 256 bytes, which is "
                      "hashed. Without it, the configured seed."},
};

const mg_route_param mg_version_param = {
    .arg = MG_ARG_VERSION,
    .is_text = true,
    .param = {.name = "version",
              .help = "Pins the map to the `version` of an earlier reply, of any release. The reply can then "
                      "be cached, and is 409 if the seed, a setting or a pack differs."},
};

const mg_route_param mg_generation_param = {
    .arg = MG_ARG_GENERATION,
    .param = MG_INTEGER("generation", MG_GENERATION_1, MG_NEWEST_GENERATION, MG_DEPENDS,
                        "1 gives the maps of release 1.0.0. Without it, that of `version`, or else the "
                        "configured one, which is the newest by default."),
};

const mg_route_param mg_preset_param = {
    .arg = MG_ARG_PRESET,
    .param = {.name = "preset", .type = MG_PARAM_CHOICE, .help = "The settings to start from."},
    .choice = preset_name,
};

const mg_route_param mg_world_pack_param = {
    .arg = MG_ARG_PACK,
    .param = {.name = "pack",
              .type = MG_PARAM_CHOICE,
              .fallback = MG_DEPENDS,
              .help = "Where terrains, sites, landmarks, names and art come from. Without it, the preset's."},
    .choice = mg_pack_choice,
};

const mg_route_param mg_format_param = {
    .arg = MG_ARG_FORMAT,
    .param = {.name = "format",
              .type = MG_PARAM_CHOICE,
              .help = "The format of a path with no suffix. Without it, the Accept header chooses."},
    .choice = format_name,
};

const mg_route_param mg_left_param = {
    .arg = MG_ARG_X,
    .param = MG_INTEGER("x", MG_WORLD_MIN, MG_WORLD_MAX, 0, "The westmost column, in cells."),
};

const mg_route_param mg_top_param = {
    .arg = MG_ARG_Y,
    .param = MG_INTEGER("y", MG_WORLD_MIN, MG_WORLD_MAX, 0, "The northmost row, in cells."),
};

const mg_route_param mg_width_param = {
    .arg = MG_ARG_WIDTH,
    .param = MG_INTEGER("width", 1, MG_WINDOW_MAX_SIZE, 0, "Cells across."),
    .required = true,
};

const mg_route_param mg_height_param = {
    .arg = MG_ARG_HEIGHT,
    .param = MG_INTEGER("height", 1, MG_WINDOW_MAX_SIZE, 0, "Cells down."),
    .required = true,
};

mg_window mg_order_window(const mg_order *order)
{
    const int64_t *values = order->values;
    return (mg_window){values[MG_ARG_X], values[MG_ARG_Y], (int32_t)values[MG_ARG_WIDTH],
                       (int32_t)values[MG_ARG_HEIGHT], 0};
}

mg_status mg_check_window(const mg_order *order, mg_error *error)
{
    mg_window window = mg_order_window(order);
    bool too_wide = window.x + window.width - 1 > MG_WORLD_MAX;
    if (too_wide || window.y + window.height - 1 > MG_WORLD_MAX)
        return mg_fail(error, MG_INVALID, "%s must be at most %lld, where the world ends",
                       too_wide ? "x + width" : "y + height", (long long)MG_WORLD_MAX + 1);
    return MG_OK;
}

mg_status mg_answer_json(json_t *document, mg_result *result, mg_error *error)
{
    mg_buffer_json(&result->body, document, JSON_COMPACT);
    json_decref(document);
    result->media_type = "application/json";
    return result->body.failed ? mg_no_memory(error) : MG_OK;
}

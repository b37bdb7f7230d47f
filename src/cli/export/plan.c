#include "cli/export/plan.h"

#include "base/numbers.h"
#include "base/param.h"
#include "base/utf8.h"
#include "content/json/json_parse.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

enum { MAX_CHUNKS = 65536, LIST_SIZE = 128 };

static const mg_param zoom_fields[] = {
    MG_INTEGER("--zoom", 0, MG_MAX_ZOOM, 0, ""),
    MG_INTEGER("--zoom", 0, MG_MAX_ZOOM, 0, ""),
};
static const mg_param area_fields[] = {
    MG_INTEGER("--area: X", -MG_PYRAMID_REACH, MG_PYRAMID_REACH - 1, 0, ""),
    MG_INTEGER("--area: Y", -MG_PYRAMID_REACH, MG_PYRAMID_REACH - 1, 0, ""),
    MG_INTEGER("--area: WIDTH", 1, 2 * MG_PYRAMID_REACH, 0, ""),
    MG_INTEGER("--area: HEIGHT", 1, 2 * MG_PYRAMID_REACH, 0, ""),
};
static const mg_param chunk_fields[] = {
    MG_INTEGER("--chunks: X", INT32_MIN, INT32_MAX, 0, ""),
    MG_INTEGER("--chunks: Y", INT32_MIN, INT32_MAX, 0, ""),
    MG_INTEGER("--chunks: COLUMNS", 1, MAX_CHUNKS, 0, ""),
    MG_INTEGER("--chunks: ROWS", 1, MAX_CHUNKS, 0, ""),
};

static bool ends_with(const char *text, const char *end)
{
    return strlen(text) >= strlen(end) && strcasecmp(text + strlen(text) - strlen(end), end) == 0;
}

/* Reads exactly `count` fields from the option's text. */
static mg_status read_list(const mg_options *options, mg_option_id id, const char *separator,
                           const mg_param *fields, size_t count, int64_t *values, mg_error *error)
{
    const char *text = options->of[id].text;
    char copy[LIST_SIZE];
    char *rest = snprintf(copy, sizeof copy, "%s", text) < (int)sizeof copy ? copy : NULL;
    size_t read = 0;
    for (; rest && read < count; read++) {
        rest += strspn(rest, " ");
        MG_TRY(mg_param_parse(&fields[read], strsep(&rest, separator), &values[read], error));
    }
    if (rest || read < count)
        return mg_fail(error, MG_INVALID, "--%s must be %s, not \"%.60s\"", mg_option_table[id].name,
                       mg_option_table[id].placeholder, text);
    return MG_OK;
}

/* The box must lie within the range of its x and y. */
static mg_status read_box(const mg_options *options, mg_option_id id, const mg_param fields[4], mg_box *box,
                          mg_error *error)
{
    int64_t values[4] = {0};
    MG_TRY(read_list(options, id, ",", fields, MG_COUNT(values), values, error));
    *box = (mg_box){values[0], values[1], values[2], values[3]};
    if (box->x + box->width - 1 > fields[0].max || box->y + box->height - 1 > fields[1].max)
        return mg_fail(error, MG_INVALID, "--%s must end by column and row %" PRId64,
                       mg_option_table[id].name, fields[0].max);
    return MG_OK;
}

static mg_status read_zooms(const mg_options *options, mg_plan *plan, mg_error *error)
{
    int64_t zooms[2] = {0};
    /* A leading minus is a sign. */
    size_t count = strchr(options->of[MG_OPT_ZOOM].text + 1, '-') ? 2 : 1;
    MG_TRY(read_list(options, MG_OPT_ZOOM, count == 2 ? "-" : "", zoom_fields, count, zooms, error));
    plan->range.min_zoom = (int)zooms[0];
    plan->range.max_zoom = (int)zooms[count - 1];
    if (plan->range.min_zoom > plan->range.max_zoom)
        return mg_fail(error, MG_INVALID, "--zoom must give the smaller zoom first: %d-%d",
                       plan->range.max_zoom, plan->range.min_zoom);
    return MG_OK;
}

static int64_t tile_of(int64_t cell, int zoom)
{
    return (cell + MG_PYRAMID_REACH) / mg_tile_span(zoom);
}

static void list_tiles(mg_plan *plan)
{
    const mg_box *area = &plan->range.area;
    plan->count = 0;
    for (int zoom = plan->range.min_zoom; zoom <= plan->range.max_zoom; zoom++) {
        mg_box *tiles = &plan->items[zoom];
        tiles->x = tile_of(area->x, zoom);
        tiles->y = tile_of(area->y, zoom);
        tiles->width = tile_of(area->x + area->width - 1, zoom) - tiles->x + 1;
        tiles->height = tile_of(area->y + area->height - 1, zoom) - tiles->y + 1;
        plan->count += tiles->width * tiles->height;
    }
}

static mg_status read_tiles(const mg_options *options, mg_plan *plan, mg_error *error)
{
    if (options->of[MG_OPT_CHUNKS].text || options->of[MG_OPT_TMX].number)
        return mg_fail(error, MG_INVALID,
                       "--chunks and --tmx make a Tiled world, whose name must end in .world");
    if (!options->of[MG_OPT_ZOOM].text)
        return mg_fail(error, MG_INVALID, "give the zooms to export, such as --zoom 0-4");
    MG_TRY(read_zooms(options, plan, error));
    mg_box area = {-MG_PYRAMID_REACH, -MG_PYRAMID_REACH, 2 * MG_PYRAMID_REACH, 2 * MG_PYRAMID_REACH};
    if (options->of[MG_OPT_AREA].text)
        MG_TRY(read_box(options, MG_OPT_AREA, area_fields, &area, error));
    plan->range.area = area;
    list_tiles(plan);
    if (plan->count > MG_MOST_TILES)
        return mg_fail(error, MG_TOO_LARGE,
                       "that is %" PRId64 " tiles, and an export holds at most %d; narrow --zoom or --area",
                       plan->count, MG_MOST_TILES);
    return MG_OK;
}

static mg_status read_chunks(const mg_options *options, mg_plan *plan, mg_error *error)
{
    if (options->of[MG_OPT_ZOOM].text || options->of[MG_OPT_AREA].text || !options->of[MG_OPT_CHUNKS].text)
        return mg_fail(error, MG_INVALID,
                       "a Tiled world takes --chunks, such as --chunks -1,-1,3,3, and no --zoom or --area");
    MG_TRY(read_box(options, MG_OPT_CHUNKS, chunk_fields, &plan->range.area, error));
    plan->items[0] = plan->range.area;
    plan->suffix = options->of[MG_OPT_TMX].number ? "tmx" : "tmj";
    plan->count = plan->range.area.width * plan->range.area.height;
    if (plan->count > MAX_CHUNKS)
        return mg_fail(error, MG_TOO_LARGE, "that is %" PRId64 " chunks, and a Tiled world holds at most %d",
                       plan->count, MAX_CHUNKS);
    return MG_OK;
}

mg_status mg_plan_fetch(const mg_plan *plan, json_t **document, mg_error *error, const char *format, ...)
{
    char *target = NULL;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&target, format, arguments);
    va_end(arguments);
    if (length < 0)
        return mg_no_memory(error);
    mg_arena arena = {0};
    mg_result result = {0};
    json_error_t fault;
    mg_status status =
        mg_job_answer(plan->catalog, &(mg_request){.target = target}, NULL, &arena, &result, error);
    *document = status == MG_OK ? mg_json_parse(result.body.bytes, result.body.size, &fault) : NULL;
    mg_buffer_free(&result.body);
    mg_arena_reset(&arena, 0);
    free(target);
    return status == MG_OK && !*document ? mg_no_memory(error) : status;
}

/* The service checks the query, and its TileJSON has the shortest that means the same. */
static mg_status read_query(mg_plan *plan, const char *version, mg_error *error)
{
    json_t *tilejson = NULL;
    mg_error cause;
    mg_status status = mg_plan_fetch(plan, &tilejson, &cause, "/tiles.json?%s%s%s", plan->given_query,
                                     version ? "&version=" : "", version ? version : "");
    if (status != MG_OK)
        return mg_fail(error, status, "--query: %s", cause.detail);
    const char *url = json_string_value(json_array_get(json_object_get(tilejson, "tiles"), 0));
    bool is_vector = strstr(url, ".mvt?");
    char *query = strdup(strchr(url, '?') + 1);
    if (!query) {
        json_decref(tilejson);
        return mg_no_memory(error);
    }
    mg_plan_free(plan);
    plan->query = query;
    plan->tilejson = tilejson;
    if (plan->kind != MG_EXPORT_WORLD)
        plan->suffix = is_vector ? "mvt" : "png";
    else if (is_vector)
        return mg_fail(error, MG_INVALID, "--query: a Tiled world takes no format; for .tmx, give --tmx");
    return MG_OK;
}

mg_status mg_plan_pin(mg_plan *plan, const char *version, mg_error *error)
{
    return read_query(plan, version, error);
}

mg_status mg_plan_vary(const mg_plan *plan, const char *query, mg_plan *varied, mg_error *error)
{
    *varied = *plan;
    varied->given_query = query;
    varied->query = NULL;
    varied->tilejson = NULL;
    return read_query(varied, NULL, error);
}

/* A name such as "map.tif" is surely meant as a file, unless there is a folder of that name already. */
static bool looks_like_a_file(const char *path)
{
    const char *name = basename(path);
    const char *dot = strrchr(name, '.');
    struct stat file;
    return dot && dot != name && isalpha((unsigned char)dot[1]) &&
           !(stat(path, &file) == 0 && S_ISDIR(file.st_mode));
}

static mg_status read_kind(mg_plan *plan, mg_error *error)
{
    static const char *const suffixes[] = {
        [MG_EXPORT_MBTILES] = ".mbtiles", [MG_EXPORT_PMTILES] = ".pmtiles", [MG_EXPORT_WORLD] = ".world"};
    if (!plan->path || strcmp(plan->path, "-") == 0)
        return mg_fail(error, MG_INVALID,
                       "give -o with a folder, or a file whose name ends in .mbtiles, .pmtiles or .world");
    for (mg_export_kind kind = 0; kind < MG_COUNT(suffixes); kind++)
        if (suffixes[kind] && ends_with(plan->path, suffixes[kind]))
            plan->kind = kind;
    if (plan->kind == MG_EXPORT_FOLDER && looks_like_a_file(plan->path))
        return mg_fail(
            error, MG_INVALID,
            "an export cannot be a %.20s file; end its name in .mbtiles, .pmtiles or .world, or in / "
            "for a folder",
            strrchr(plan->path, '.'));
    if (plan->kind != MG_EXPORT_FOLDER && (plan->url || plan->theme))
        return mg_fail(error, MG_INVALID, "%s is only for a folder", plan->url ? "--url" : "--theme");
    return MG_OK;
}

/* Allocates nothing. */
static mg_status read_path_and_range(const mg_options *options, mg_plan *plan, mg_error *error)
{
    const mg_option_value *of = options->of;
    *plan =
        (mg_plan){.path = of[MG_OPT_OUTPUT].text, .url = of[MG_OPT_URL].text, .theme = of[MG_OPT_THEME].text};
    MG_TRY(read_kind(plan, error));
    if (plan->kind != MG_EXPORT_WORLD)
        return read_tiles(options, plan, error);
    const char *name = basename(plan->path);
    if (name[0] == '.' || !mg_is_utf8(name))
        return mg_fail(error, MG_INVALID,
                       "the name of a Tiled world must be UTF-8 and not start with a dot: %s", plan->path);
    return read_chunks(options, plan, error);
}

mg_status mg_plan_check_options(const mg_options *options, mg_error *error)
{
    mg_plan plan;
    return read_path_and_range(options, &plan, error);
}

mg_status mg_plan_open_chunk(const mg_plan *plan, mg_job **job, mg_error *error)
{
    char *target = NULL;
    if (asprintf(&target, "/chunk/0/0.%s?%s", plan->suffix, plan->query) < 0)
        return mg_no_memory(error);
    mg_status status = mg_job_open(plan->catalog, &(mg_request){.target = target}, job, error);
    free(target);
    return status;
}

static mg_status read_art(mg_plan *plan, mg_error *error)
{
    mg_job *job = NULL;
    MG_TRY(mg_plan_open_chunk(plan, &job, error));
    if (mg_job_art_hash(job))
        snprintf(plan->art, sizeof plan->art, "%016" PRIx64, mg_job_art_hash(job));
    mg_job_close(job);
    return MG_OK;
}

mg_status mg_plan_read(const mg_options *options, mg_catalog *catalog, mg_plan *plan, mg_error *error)
{
    MG_TRY(read_path_and_range(options, plan, error));
    const char *query = options->of[MG_OPT_QUERY].text;
    plan->catalog = catalog;
    plan->given_query = query ? query + (*query == '?') : "";
    MG_TRY(read_query(plan, NULL, error));
    if (plan->theme && !mg_plan_is_vector(plan))
        return mg_fail(error, MG_INVALID, "--theme styles vector tiles; add format=mvt to --query");
    if (!plan->theme && mg_plan_is_vector(plan) && plan->kind == MG_EXPORT_FOLDER)
        plan->theme = "atlas";
    return plan->kind == MG_EXPORT_WORLD ? read_art(plan, error) : MG_OK;
}

void mg_plan_free(mg_plan *plan)
{
    free(plan->query);
    json_decref(plan->tilejson);
}

mg_item mg_plan_item(const mg_plan *plan, int64_t index)
{
    const mg_box *box = &plan->items[plan->range.min_zoom];
    for (; index >= box->width * box->height; box++)
        index -= box->width * box->height;
    return (mg_item){(int)(box - plan->items), box->x + index / box->height, box->y + index % box->height};
}

bool mg_plan_has(const mg_plan *plan, mg_item item)
{
    if (item.zoom < plan->range.min_zoom || item.zoom > plan->range.max_zoom)
        return false;
    const mg_box *box = &plan->items[item.zoom];
    return item.x >= box->x && item.x < box->x + box->width && item.y >= box->y &&
           item.y < box->y + box->height;
}

bool mg_plan_is_vector(const mg_plan *plan)
{
    return strcmp(plan->suffix, "mvt") == 0;
}

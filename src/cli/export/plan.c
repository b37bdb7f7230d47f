#include "cli/export/plan.h"

#include "base/numbers.h"
#include "base/param.h"
#include "base/utf8.h"
#include "service/job.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_TILES = 100000000, MAX_CHUNKS = 65536, LIST_SIZE = 128 };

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
    plan->min_zoom = (int)zooms[0];
    plan->max_zoom = (int)zooms[count - 1];
    if (plan->min_zoom > plan->max_zoom)
        return mg_fail(error, MG_INVALID, "--zoom must give the smaller zoom first: %d-%d", plan->max_zoom,
                       plan->min_zoom);
    return MG_OK;
}

static int64_t tile_of(int64_t cell, int zoom)
{
    return (cell + MG_PYRAMID_REACH) / mg_tile_span(zoom);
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
    plan->area = area;
    plan->suffix = "png";
    for (int zoom = plan->min_zoom; zoom <= plan->max_zoom; zoom++) {
        mg_box *tiles = &plan->items[zoom];
        tiles->x = tile_of(area.x, zoom);
        tiles->y = tile_of(area.y, zoom);
        tiles->width = tile_of(area.x + area.width - 1, zoom) - tiles->x + 1;
        tiles->height = tile_of(area.y + area.height - 1, zoom) - tiles->y + 1;
        plan->count += tiles->width * tiles->height;
    }
    if (plan->count > MAX_TILES)
        return mg_fail(error, MG_TOO_LARGE,
                       "that is %" PRId64 " tiles, and an export holds at most %d; narrow --zoom or --area",
                       plan->count, MAX_TILES);
    return MG_OK;
}

static mg_status read_chunks(const mg_options *options, mg_plan *plan, mg_error *error)
{
    if (options->of[MG_OPT_ZOOM].text || options->of[MG_OPT_AREA].text || !options->of[MG_OPT_CHUNKS].text)
        return mg_fail(error, MG_INVALID,
                       "a Tiled world takes --chunks, such as --chunks -1,-1,3,3, and no --zoom or --area");
    MG_TRY(read_box(options, MG_OPT_CHUNKS, chunk_fields, &plan->area, error));
    plan->items[0] = plan->area;
    plan->suffix = options->of[MG_OPT_TMX].number ? "tmx" : "tmj";
    plan->count = plan->area.width * plan->area.height;
    if (plan->count > MAX_CHUNKS)
        return mg_fail(error, MG_TOO_LARGE, "that is %" PRId64 " chunks, and a Tiled world holds at most %d",
                       plan->count, MAX_CHUNKS);
    return MG_OK;
}

/* Has the service check the query, on a route that takes nothing but a world and a style. */
static mg_status read_query(const char *given, mg_catalog *catalog, mg_plan *plan, mg_error *error)
{
    mg_buffer text = {0};
    mg_buffer_printf(&text, "/tiles.json?%s%c", given + (*given == '?'), '\0');
    mg_job *job = NULL;
    mg_error cause = {"out of memory"};
    mg_status status =
        text.failed ? MG_NO_MEMORY : mg_job_open(catalog, &(mg_request){.target = text.bytes}, &job, &cause);
    text.size = 0;
    if (status == MG_OK)
        mg_job_world_query(job, &text);
    mg_buffer_add(&text, "", 1);
    mg_job_close(job);
    plan->query = text.bytes;
    if (status != MG_OK)
        return mg_fail(error, status, "--query: %s", cause.detail);
    return text.failed ? mg_no_memory(error) : MG_OK;
}

static json_t *describe(const mg_plan *plan)
{
    const mg_box *box = &plan->area;
    json_t *area = json_pack("[I,I,I,I]", (json_int_t)box->x, (json_int_t)box->y, (json_int_t)box->width,
                             (json_int_t)box->height);
    /* The release is there because the version covers the cells, but not how they are drawn. */
    if (plan->kind == MG_EXPORT_WORLD)
        return json_pack("{s:i, s:s, s:s, s:s, s:o}", "export_format", MG_EXPORT_FORMAT, "release",
                         MG_RELEASE, "format", plan->suffix, "query", plan->query, "chunks", area);
    return json_pack("{s:i, s:s, s:s, s:s, s:[i,i], s:o}", "export_format", MG_EXPORT_FORMAT, "release",
                     MG_RELEASE, "format", plan->suffix, "query", plan->query, "zoom", plan->min_zoom,
                     plan->max_zoom, "area", area);
}

/* Allocates nothing. */
static mg_status read_path_and_range(const mg_options *options, mg_plan *plan, mg_error *error)
{
    *plan = (mg_plan){.path = options->of[MG_OPT_OUTPUT].text};
    if (!plan->path || strcmp(plan->path, "-") == 0)
        return mg_fail(error, MG_INVALID,
                       "give -o with a folder, or a file whose name ends in .mbtiles or .world");
    plan->kind = ends_with(plan->path, ".mbtiles") ? MG_EXPORT_MBTILES
                 : ends_with(plan->path, ".world") ? MG_EXPORT_WORLD
                                                   : MG_EXPORT_FOLDER;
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

mg_status mg_plan_read(const mg_options *options, mg_catalog *catalog, mg_plan *plan, mg_error *error)
{
    MG_TRY(read_path_and_range(options, plan, error));
    const char *query = options->of[MG_OPT_QUERY].text;
    MG_TRY(read_query(query ? query : "", catalog, plan, error));
    plan->manifest = describe(plan);
    return plan->manifest ? MG_OK : mg_no_memory(error);
}

void mg_plan_free(mg_plan *plan)
{
    free(plan->query);
    json_decref(plan->manifest);
}

mg_item mg_plan_item(const mg_plan *plan, int64_t index)
{
    const mg_box *box = &plan->items[plan->min_zoom];
    for (; index >= box->width * box->height; box++)
        index -= box->width * box->height;
    return (mg_item){(int)(box - plan->items), box->x + index / box->height, box->y + index % box->height};
}

static mg_status compare(const mg_plan *plan, const char *place, const json_t *stored, mg_error *error)
{
    if (!json_object_get(stored, "export_format"))
        return mg_fail(error, MG_INVALID,
                       "%s holds something that is not a mapgen export; choose another path", place);
    const char *key = NULL;
    json_t *ours = NULL;
    json_object_foreach(plan->manifest, key, ours)
    {
        json_t *theirs = json_object_get(stored, key);
        if (json_equal(ours, theirs))
            continue;
        char *was = json_dumps(theirs, JSON_ENCODE_ANY | JSON_COMPACT);
        char *is = json_dumps(ours, JSON_ENCODE_ANY | JSON_COMPACT);
        mg_error_set(error,
                     "%s holds a different export, whose %s is %.140s, not %.140s; choose another path",
                     place, key, was ? was : "unknown", is ? is : "this one's");
        free(was);
        free(is);
        return MG_INVALID;
    }
    return MG_OK;
}

mg_status mg_plan_check_same(const mg_plan *plan, const char *place, json_t *stored, mg_error *error)
{
    mg_status status = compare(plan, place, stored, error);
    json_decref(stored);
    return status;
}

/* What an export holds: which tiles or chunks, of which world. */
#pragma once

#include "cli/options.h"
#include "map/pyramid.h"
#include "service/job.h"

typedef enum { MG_EXPORT_FOLDER, MG_EXPORT_MBTILES, MG_EXPORT_PMTILES, MG_EXPORT_WORLD } mg_export_kind;

enum { MG_MOST_TILES = 100000000 };

typedef struct {
    int64_t x, y, width, height;
} mg_box;

/* A tile, or a chunk with zoom 0. */
typedef struct {
    int zoom;
    int64_t x, y;
} mg_item;

typedef struct {
    int min_zoom, max_zoom;
    mg_box area; /* In cells; for a Tiled world, in chunks. */
} mg_export_range;

typedef struct {
    mg_export_kind kind;
    const char *path;
    const char *url; /* Where a folder will be published, or NULL. */
    mg_catalog *catalog;
    const char *given_query;
    const char *theme; /* Of a vector site's style, or NULL. */

    const char *suffix; /* Of each item: png, mvt, tmj or tmx. */
    char *query;        /* Names the world and pins its version. */
    json_t *tilejson;   /* What the service says of such tiles. */

    /* For a Tiled world, whose maps number their tiles by it: a hash of the pack's own art, or empty. */
    char art[sizeof "0123456789abcdef"];

    mg_export_range range;         /* What this run was asked for. */
    mg_box items[MG_MAX_ZOOM + 1]; /* Those of each zoom. */
    int64_t count;
} mg_plan;

/* All that mg_plan_read checks without a catalog: the path and the range, but not the query. */
MG_MUST_USE mg_status mg_plan_check_options(const mg_options *options, mg_error *error);

/* Free the plan even after a failure. */
MG_MUST_USE mg_status mg_plan_read(const mg_options *options, mg_catalog *catalog, mg_plan *plan,
                                   mg_error *error);
void mg_plan_free(mg_plan *plan);

/* Reads the given query again, as if it had this `version`, and so in that version's generation. A failure
 * changes nothing. */
MG_MUST_USE mg_status mg_plan_pin(mg_plan *plan, const char *version, mg_error *error);

/* The same range with another query, which must outlast it. Free it even after a failure. */
MG_MUST_USE mg_status mg_plan_vary(const mg_plan *plan, const char *query, mg_plan *varied, mg_error *error);

/* Zoom by zoom, and column by column. */
mg_item mg_plan_item(const mg_plan *plan, int64_t index);
bool mg_plan_has(const mg_plan *plan, mg_item item);

bool mg_plan_is_vector(const mg_plan *plan);

/* Opens the job of one chunk of a Tiled world. */
MG_MUST_USE mg_status mg_plan_open_chunk(const mg_plan *plan, mg_job **job, mg_error *error);

/* Asks the service for a JSON document. Its links begin at the root, with no host. */
MG_MUST_USE mg_status mg_plan_fetch(const mg_plan *plan, json_t **document, mg_error *error,
                                    const char *format, ...) MG_PRINTF(4, 5);

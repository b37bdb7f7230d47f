/* What an export holds: which tiles or chunks, of which world. */
#pragma once

#include "cli/options.h"
#include "map/pyramid.h"
#include "service/catalog/catalog.h"

/* Rises if the layout of what is stored ever changes. */
enum { MG_EXPORT_FORMAT = 1 };

typedef enum { MG_EXPORT_FOLDER, MG_EXPORT_MBTILES, MG_EXPORT_WORLD } mg_export_kind;

typedef struct {
    int64_t x, y, width, height;
} mg_box;

/* A tile, or a chunk with zoom 0. */
typedef struct {
    int zoom;
    int64_t x, y;
} mg_item;

typedef struct {
    mg_export_kind kind;
    const char *path;
    const char *suffix; /* Of each item: png, tmj or tmx. */
    char *query;        /* Names the world and pins its version. */
    int min_zoom, max_zoom;
    mg_box area;                   /* In cells; for a Tiled world, in chunks. */
    mg_box items[MG_MAX_ZOOM + 1]; /* Those of each zoom. */
    int64_t count;
    json_t *manifest; /* All of the above but the path. Two exports are the same if these are equal. */
} mg_plan;

/* All that mg_plan_read checks without a catalog: the path and the range, but not the query. */
MG_MUST_USE mg_status mg_plan_check_options(const mg_options *options, mg_error *error);

/* Free the plan even after a failure. */
MG_MUST_USE mg_status mg_plan_read(const mg_options *options, mg_catalog *catalog, mg_plan *plan,
                                   mg_error *error);
void mg_plan_free(mg_plan *plan);

/* Zoom by zoom, and column by column. */
mg_item mg_plan_item(const mg_plan *plan, int64_t index);

/* Refuses unless `stored`, the manifest found at `place` or NULL, is the plan's. Releases it. */
MG_MUST_USE mg_status mg_plan_check_same(const mg_plan *plan, const char *place, json_t *stored,
                                         mg_error *error);

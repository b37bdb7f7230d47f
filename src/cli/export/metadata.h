/* What web maps and tile servers need to know of an export, in the forms that they read. */
#pragma once

#include "cli/export/manifest.h"

/* In degrees. */
typedef struct {
    double west, south, east, north;
    double longitude, latitude; /* Of the middle of what is shown. */
    int zoom;                   /* The nearest that the export has to one at which that fills a screen. */
} mg_extent;

mg_extent mg_extent_of(const mg_manifest *manifest);

/* The rows of MBTiles' metadata table, all strings, with the manifest as `mapgen`. NULL if memory runs out.
 */
json_t *mg_metadata_rows(const mg_manifest *manifest, const mg_plan *plan);

/* Narrows a TileJSON document to the export. False if memory runs out. */
bool mg_metadata_narrow(json_t *tilejson, const mg_manifest *manifest);

/* Features as a vector tile or as GeoJSON. */
#pragma once

#include "base/buffer.h"
#include "map/features.h"

#define MG_MVT_TYPE "application/vnd.mapbox-vector-tile"
#define MG_GEOJSON_TYPE "application/geo+json"

/* The tile covers `span` cells, a power of two, each way from cell x, y. Lines are cut a little outside it.
 */
MG_MUST_USE mg_status mg_write_mvt(const mg_features *features, int64_t x, int64_t y, int64_t span,
                                   mg_buffer *out, mg_error *error);

/* A FeatureCollection in longitude and latitude, on the projection of the web tiles. What lies beyond
 * them is put on their edge. */
MG_MUST_USE mg_status mg_write_geojson(const mg_features *features, const char *seed, const char *version,
                                       mg_buffer *out, mg_error *error);

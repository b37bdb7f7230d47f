#include "cli/export/metadata.h"

#include "base/numbers.h"

#include <math.h>
#include <stdlib.h>

enum { SCREEN_PIXELS = 1024, HALF_TURN = 180 };

static double longitude(int64_t cell)
{
    return (double)cell * HALF_TURN / MG_PYRAMID_REACH;
}

static double latitude(int64_t cell)
{
    return atan(sinh((double)-cell * M_PI / MG_PYRAMID_REACH)) * HALF_TURN / M_PI;
}

mg_extent mg_extent_of(const mg_manifest *manifest)
{
    const mg_box *whole = &manifest->whole.area;
    const mg_box *shown = &manifest->shown.area;
    int zoom = manifest->shown.max_zoom;
    while (zoom > manifest->shown.min_zoom &&
           MG_MAX(shown->width, shown->height) * MG_TILE_SIZE > SCREEN_PIXELS * mg_tile_span(zoom))
        zoom--;
    return (mg_extent){longitude(whole->x),
                       latitude(whole->y + whole->height),
                       longitude(whole->x + whole->width),
                       latitude(whole->y),
                       longitude(shown->x + shown->width / 2),
                       latitude(shown->y + shown->height / 2),
                       zoom};
}

/* Releases the value. */
static json_t *as_text(json_t *value)
{
    char *text = json_dumps(value, JSON_COMPACT);
    json_t *string = json_string(text);
    free(text);
    json_decref(value);
    return string;
}

json_t *mg_metadata_rows(const mg_manifest *manifest, const mg_plan *plan)
{
    mg_extent at = mg_extent_of(manifest);
    bool is_vector = mg_plan_is_vector(plan);
    json_t *rows = json_pack("{s:O, s:s, s:s, s:s, s:o, s:o, s:o, s:o, s:O*, s:o}", "name",
                             json_object_get(plan->tilejson, "name"), "format", is_vector ? "pbf" : "png",
                             "type", "baselayer", "description", plan->query, "minzoom",
                             json_sprintf("%d", manifest->whole.min_zoom), "maxzoom",
                             json_sprintf("%d", manifest->whole.max_zoom), "bounds",
                             json_sprintf("%.10f,%.10f,%.10f,%.10f", at.west, at.south, at.east, at.north),
                             "center", json_sprintf("%.10f,%.10f,%d", at.longitude, at.latitude, at.zoom),
                             "encoding", json_object_get(plan->tilejson, "encoding"), "mapgen",
                             as_text(mg_manifest_write(manifest, plan, true)));
    if (!is_vector)
        return rows;
    json_t *layers = json_pack("{s:O}", "vector_layers", json_object_get(plan->tilejson, "vector_layers"));
    if (json_object_set_new(rows, "json", as_text(layers)) == 0)
        return rows;
    json_decref(rows);
    return NULL;
}

bool mg_metadata_narrow(json_t *tilejson, const mg_manifest *manifest)
{
    mg_extent at = mg_extent_of(manifest);
    json_t *members = json_pack("{s:i, s:i, s:[f,f,f,f], s:[f,f,i]}", "minzoom", manifest->whole.min_zoom,
                                "maxzoom", manifest->whole.max_zoom, "bounds", at.west, at.south, at.east,
                                at.north, "center", at.longitude, at.latitude, at.zoom);
    return json_object_update_new(tilejson, members) == 0;
}

/* GeoJSON, RFC 7946. */
#include "base/numbers.h"
#include "encode/text.h"
#include "encode/vectors.h"
#include "map/pyramid.h"

#include <math.h>

/* To seven places, which tell a hundredth of a cell even near the poles. Not printf, which follows the
 * locale. */
static void degrees(const char *before, double angle, mg_buffer *out)
{
    enum { PLACES = 7, ONE = 10000000 };
    long long scaled = llround(fabs(angle) * ONE);
    mg_write_literal(before, out);
    mg_write_number(angle < 0 && scaled ? "-" : "", scaled / ONE, out);
    char fraction[PLACES + 1] = {'.'};
    for (int place = PLACES; place > 0; place--, scaled /= 10)
        fraction[place] = (char)('0' + scaled % 10);
    mg_buffer_add(out, fraction, sizeof fraction);
}

/* From -1 to 1. A line near the edge of the globe may stray past it, and then runs along it. */
static double share_of_globe(int64_t coordinate)
{
    const int64_t reach = (int64_t)MG_PYRAMID_REACH * MG_VERTEX_CELL;
    return (double)MG_CLAMP(coordinate, -reach, reach) / (double)reach;
}

static void position(const char *before, mg_vertex vertex, mg_buffer *out)
{
    mg_write_literal(before, out);
    degrees("[", share_of_globe(vertex.x) * 180, out);
    degrees(",", atan(sinh(share_of_globe(-vertex.y) * M_PI)) * 180 / M_PI, out);
    mg_write_literal("]", out);
}

static void geometry(const mg_feature *feature, mg_buffer *out)
{
    const mg_vertex *vertices = feature->vertices;
    if (feature->geometry == MG_POINT) {
        position("\"Point\",\"coordinates\":", vertices[0], out);
    } else if (feature->geometry == MG_LINE) {
        position("\"LineString\",\"coordinates\":[", vertices[0], out);
        /* A line has at least two positions. */
        for (size_t i = feature->count > 1; i < feature->count; i++)
            position(",", vertices[i], out);
        mg_write_literal("]", out);
    } else {
        /* GeoJSON's rings are closed, and run anticlockwise. */
        position("\"Polygon\",\"coordinates\":[[", vertices[0], out);
        for (size_t i = feature->count; i-- > 0;)
            position(",", vertices[i], out);
        mg_write_literal("]]", out);
    }
}

static void write_feature(const mg_feature *feature, mg_buffer *out)
{
    mg_feature_property properties[MG_FEATURE_PROPERTIES];
    size_t count = mg_feature_properties(feature, properties);
    mg_write_string(
        "{\"type\":\"Feature\",\"properties\":{\"layer\":", mg_feature_layers[feature->layer].name, out);
    for (size_t i = 0; i < count; i++) {
        mg_write_string(",", properties[i].key, out);
        if (properties[i].text)
            mg_write_string(":", properties[i].text, out);
        else
            mg_write_number(":", properties[i].number, out);
    }
    mg_write_literal("},\"geometry\":{\"type\":", out);
    geometry(feature, out);
    mg_write_literal("}}", out);
}

mg_status mg_write_geojson(const mg_features *features, const char *seed, const char *version, mg_buffer *out,
                           mg_error *error)
{
    if (features->failed)
        return mg_no_memory(error);
    mg_write_string("{\"type\":\"FeatureCollection\",\"seed\":", seed, out);
    mg_write_string(",\"version\":", version, out);
    mg_write_literal(",\"features\":[", out);
    for (size_t i = 0; i < features->count; i++) {
        mg_write_literal(i ? "," : "", out);
        write_feature(&features->items[i], out);
    }
    mg_write_literal("]}\n", out);
    return mg_written(out, error);
}

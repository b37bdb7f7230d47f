/* A byte a cell, and then the arrays that were asked for. */
#include "encode/formats.h"
#include "encode/text.h"
#include "map/layers.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the arrays are sent as they lie in memory");

static mg_status write_bin(const mg_map *map, const mg_encoding *encoding, mg_arena *arena, mg_buffer *out,
                           mg_error *error)
{
    (void)arena;
    size_t cells = (size_t)map->width * map->height;
    mg_buffer_add(out, map->tiles, cells);
    for (const mg_map_layer *layer = mg_map_layers; layer->name; layer++) {
        const void *values = layer->want ? mg_layer_values(map, layer, encoding->include) : NULL;
        if (values)
            mg_buffer_add(out, values, cells * layer->type);
    }
    return mg_written(out, error);
}

const mg_format mg_format_bin = {
    .name = "bin",
    .media_type = "application/octet-stream",
    .compressible = true,
    .holds_layers = true,
    .write = write_bin,
};

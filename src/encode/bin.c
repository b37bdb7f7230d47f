/* A byte a cell. */
#include "encode/formats.h"
#include "encode/text.h"

static mg_status write_bin(const mg_map *map, const mg_encoding *encoding, mg_arena *arena, mg_buffer *out,
                           mg_error *error)
{
    (void)encoding, (void)arena;
    mg_buffer_add(out, map->tiles, (size_t)map->width * map->height);
    return mg_written(out, error);
}

const mg_format mg_format_bin = {
    .name = "bin",
    .media_type = "application/octet-stream",
    .compressible = true,
    .write = write_bin,
};

#include "world/mosaic.h"

#include "base/numbers.h"

#include <string.h>

enum { PIECE = 512 };

typedef struct {
    const mg_map *whole, *piece;
    int32_t left, top;
} placing;

static void paste(placing at, void *whole, const void *piece, size_t size)
{
    for (int32_t y = 0; whole && y < at.piece->height; y++)
        memcpy((char *)whole + ((size_t)(at.top + y) * at.whole->width + at.left) * size,
               (const char *)piece + (size_t)y * at.piece->width * size, at.piece->width * size);
}

static bool make_room(unsigned wants, mg_arena *arena, mg_map *map)
{
    size_t count = (size_t)map->width * map->height;
    return (map->tiles = MG_TAKE(arena, uint8_t, count)) &&
           (!(wants & MG_WANT_SHADE) || (map->shade = MG_TAKE(arena, uint8_t, count))) &&
           (!(wants & MG_WANT_EIGHTHS) || (map->eighths = MG_TAKE(arena, uint8_t, count))) &&
           (!(wants & (MG_WANT_ELEVATION | MG_WANT_ROUGH_ELEVATION)) ||
            (map->elevation = MG_TAKE(arena, int16_t, count)));
}

mg_status mg_world_mosaic(const mg_world *world, mg_window window, unsigned wants, const mg_memo *memo,
                          mg_arena *arena, mg_map *map, mg_error *error)
{
    *map = (mg_map){.x = window.x,
                    .y = window.y,
                    .width = window.width,
                    .height = window.height,
                    .shift = window.shift,
                    .legend = &world->content->legend};
    if (!make_room(wants, arena, map))
        return mg_no_memory(error);
    int64_t step = 1 << window.shift;
    for (int32_t top = 0; top < window.height; top += PIECE) {
        for (int32_t left = 0; left < window.width; left += PIECE) {
            mg_arena_mark mark = mg_arena_here(arena);
            mg_window part = {window.x + left * step, window.y + top * step,
                              MG_MIN(PIECE, window.width - left), MG_MIN(PIECE, window.height - top),
                              window.shift};
            mg_map piece;
            MG_TRY(mg_world_generate(world, part, wants, memo, arena, &piece, error));
            placing at = {map, &piece, left, top};
            paste(at, map->tiles, piece.tiles, sizeof *map->tiles);
            paste(at, map->shade, piece.shade, sizeof *map->shade);
            paste(at, map->eighths, piece.eighths, sizeof *map->eighths);
            paste(at, map->elevation, piece.elevation, sizeof *map->elevation);
            mg_arena_rewind(arena, mark);
        }
    }
    return MG_OK;
}

/* Universal VTT, for virtual tabletops: a picture, with the walls and doors that block sight. Lengths are in
 * cells. */
#include "encode/formats.h"
#include "encode/text.h"

#include "map/tile.h"
#include "render/scene.h"

#include <nettle/base64.h>

/* Tabletops like a large grid; it halves until the picture is small enough for a browser to hold. */
enum { LARGEST_GRID = 64, SMALLEST_GRID = MG_SPRITE_SIZE, COMFORTABLE_PIXELS = 4096 * 4096 };

static const mg_legend_entry *entry_at(const mg_map *map, int32_t x, int32_t y)
{
    if (x < 0 || y < 0 || x >= map->width || y >= map->height)
        return NULL;
    return &map->legend->entries[map->tiles[(size_t)y * map->width + x]];
}

/* Water and pits stop feet but not eyes. */
static bool blocks_sight(const mg_map *map, int32_t x, int32_t y)
{
    const mg_legend_entry *entry = entry_at(map, x, y);
    return !entry || (entry->kind != MG_CELL_GROUND && !(entry->movement & 1));
}

static void write_corner(const char *before, bool upright, int32_t line, int32_t along, mg_buffer *out)
{
    mg_write_number(before, upright ? line : along, out);
    mg_write_number(",\"y\":", upright ? along : line, out);
}

/* The unbroken stretches of wall along one grid line. */
static void write_walls(const mg_map *map, bool upright, int32_t line, size_t *written, mg_buffer *out)
{
    int32_t length = upright ? map->height : map->width;
    bool in_wall = false;
    for (int32_t along = 0; along <= length; along++) {
        bool wall = upright ? blocks_sight(map, line - 1, along) != blocks_sight(map, line, along)
                            : blocks_sight(map, along, line - 1) != blocks_sight(map, along, line);
        if (wall && !in_wall) {
            write_corner((*written)++ ? ",[{\"x\":" : "[{\"x\":", upright, line, along, out);
        } else if (in_wall && !wall) {
            write_corner("},{\"x\":", upright, line, along, out);
            mg_write_literal("}]", out);
        }
        in_wall = wall;
    }
}

/* Each runs through the middle of its cell, from wall to wall. */
static void write_portals(const mg_map *map, mg_buffer *out)
{
    size_t written = 0;
    for (int32_t y = 0; y < map->height; y++) {
        for (int32_t x = 0; x < map->width; x++) {
            if (entry_at(map, x, y)->kind != MG_CELL_DOOR || blocks_sight(map, x, y))
                continue;
            bool upright = blocks_sight(map, x, y - 1) + blocks_sight(map, x, y + 1) >
                           blocks_sight(map, x - 1, y) + blocks_sight(map, x + 1, y);
            mg_buffer_printf(out, "%s{\"position\":{\"x\":%d.5,\"y\":%d.5},", written++ ? "," : "", x, y);
            if (upright)
                mg_buffer_printf(
                    out, "\"bounds\":[{\"x\":%d.5,\"y\":%d},{\"x\":%d.5,\"y\":%d}],\"rotation\":1.570796", x,
                    y, x, y + 1);
            else
                mg_buffer_printf(out,
                                 "\"bounds\":[{\"x\":%d,\"y\":%d.5},{\"x\":%d,\"y\":%d.5}],\"rotation\":0", x,
                                 y, x + 1, y);
            mg_write_literal(",\"closed\":true,\"freestanding\":false}", out);
        }
    }
}

/* Players see the picture, so it has no entities, and its secret doors are wall. */
static mg_status write_image(const mg_map *map, int32_t grid, mg_arena *arena, mg_buffer *out,
                             mg_error *error)
{
    mg_map bare = *map;
    bare.entity_count = 0;
    bare.tiles = MG_TAKE(arena, uint8_t, map->width * map->height);
    if (!bare.tiles)
        return mg_no_memory(error);
    for (int32_t i = 0; i < map->width * map->height; i++)
        bare.tiles[i] = map->tiles[i] == MG_TILE_SECRET_DOOR ? MG_TILE_WALL : map->tiles[i];
    mg_image image;
    MG_TRY(mg_render(&bare, MG_STYLE_SPRITES, grid, arena, &image, error));
    mg_buffer png = {0};
    mg_status status = mg_write_png(&image, arena, &png, error);
    char *end = mg_buffer_reserve(out, BASE64_ENCODE_RAW_LENGTH(png.size));
    if (status == MG_OK && end) {
        base64_encode_raw(end, png.size, (const uint8_t *)png.bytes);
        out->size += BASE64_ENCODE_RAW_LENGTH(png.size);
    }
    mg_buffer_free(&png);
    return status;
}

static mg_status write_dd2vtt(const mg_map *map, const mg_encoding *encoding, mg_arena *arena, mg_buffer *out,
                              mg_error *error)
{
    (void)encoding;
    int64_t cells = (int64_t)map->width * map->height;
    if (cells * SMALLEST_GRID * SMALLEST_GRID > MG_MAX_PIXELS)
        return mg_fail(
            error, MG_INVALID,
            "format: dd2vtt holds a picture of at most %d pixels, which is %d cells; this level has %dx%d",
            MG_MAX_PIXELS, MG_MAX_PIXELS / (SMALLEST_GRID * SMALLEST_GRID), map->width, map->height);
    int32_t grid = LARGEST_GRID;
    while (grid > SMALLEST_GRID && cells * grid * grid > COMFORTABLE_PIXELS)
        grid /= 2;

    mg_buffer_printf(out,
                     "{\"format\":0.3,\"resolution\":{\"map_origin\":{\"x\":0,\"y\":0},"
                     "\"map_size\":{\"x\":%d,\"y\":%d},\"pixels_per_grid\":%d},\n\"line_of_sight\":[",
                     map->width, map->height, grid);
    size_t written = 0;
    for (int32_t y = 0; y <= map->height; y++)
        write_walls(map, false, y, &written, out);
    for (int32_t x = 0; x <= map->width; x++)
        write_walls(map, true, x, &written, out);
    mg_write_literal("],\n\"objects_line_of_sight\":[],\n\"portals\":[", out);
    write_portals(map, out);
    mg_write_literal(
        "],\n\"lights\":[],\n\"environment\":{\"baked_lighting\":false,\"ambient_light\":\"ffffffff\"},\n"
        "\"image\":\"",
        out);
    MG_TRY(write_image(map, grid, arena, out, error));
    mg_write_literal("\"}\n", out);
    return mg_written(out, error);
}

const mg_format mg_format_dd2vtt = {
    .name = "dd2vtt",
    .media_type = "application/json",
    .compressible = true,
    .dungeons_only = true,
    .wants = MG_SCENE_WANTS,
    .ns_per_cell = 9000,
    .write = write_dd2vtt,
};

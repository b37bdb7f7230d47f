/* Universal VTT, for virtual tabletops: a picture, with the walls and doors that block sight. Lengths are in
 * cells. */
#include "encode/formats.h"
#include "encode/text.h"
#include "encode/vtt_lights.h"

#include "base/numbers.h"
#include "map/tile.h"
#include "render/scene.h"

#include <nettle/base64.h>

/* Pixels a cell. Foundry takes no fewer than 50, or 20 from its version 12. */
enum { FOUNDRY_GRID = 50, SMALLEST_GRID = MG_SPRITE_SIZE };
static const int32_t smaller_grids[] = {64, FOUNDRY_GRID, 32, 20, SMALLEST_GRID};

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

static bool is_secret_door(const mg_map *map, int32_t x, int32_t y)
{
    return entry_at(map, x, y) && map->tiles[(size_t)y * map->width + x] == MG_TILE_SECRET_DOOR;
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

/* Importers would show players a portal, so a secret door is closed by a short wall on each open side. The
 * game master can make doors of those. */
static void write_secret_doors(const mg_map *map, size_t *written, mg_buffer *out)
{
    static const mg_point steps[] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    for (int32_t i = 0; i < map->width * map->height; i++) {
        int32_t x = i % map->width, y = i / map->width;
        for (size_t side = 0; map->tiles[i] == MG_TILE_SECRET_DOOR && side < MG_COUNT(steps); side++) {
            mg_point step = steps[side];
            if (blocks_sight(map, x + step.x, y + step.y) || is_secret_door(map, x + step.x, y + step.y))
                continue;
            bool upright = step.x != 0;
            int32_t line = upright ? x + (step.x > 0) : y + (step.y > 0), along = upright ? y : x;
            write_corner((*written)++ ? ",[{\"x\":" : "[{\"x\":", upright, line, along, out);
            write_corner("},{\"x\":", upright, line, along + 1, out);
            mg_write_literal("}]", out);
        }
    }
}

/* How much a neighbour is like the wall that a door stands in. The other leaves of a wide door count too. */
static int wall_weight(const mg_map *map, int32_t x, int32_t y)
{
    return blocks_sight(map, x, y) ? 2 : entry_at(map, x, y)->kind == MG_CELL_DOOR;
}

/* Each runs through the middle of its cell, from wall to wall. */
static void write_portals(const mg_map *map, mg_buffer *out)
{
    size_t written = 0;
    for (int32_t y = 0; y < map->height; y++) {
        for (int32_t x = 0; x < map->width; x++) {
            if (entry_at(map, x, y)->kind != MG_CELL_DOOR || blocks_sight(map, x, y) ||
                is_secret_door(map, x, y))
                continue;
            bool upright = wall_weight(map, x, y - 1) + wall_weight(map, x, y + 1) >
                           wall_weight(map, x - 1, y) + wall_weight(map, x + 1, y);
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

/* The tile of the wall that a secret door stands in, which decor or a pack may have made its own. */
static uint8_t wall_of(const mg_map *map)
{
    size_t counts[UINT8_MAX + 1] = {0};
    uint8_t wall = MG_TILE_WALL;
    for (int32_t i = 0; i < map->width * map->height; i++)
        if (map->legend->entries[map->tiles[i]].groups & MG_GROUP_WALL &&
            ++counts[map->tiles[i]] > counts[wall])
            wall = map->tiles[i];
    return wall;
}

/* Players see the picture, so it has no entities, and its secret doors are wall. */
static mg_status hide_secrets(const mg_encoding *encoding, mg_arena *arena, mg_map *map, mg_error *error)
{
    const uint8_t *tiles = map->tiles;
    const uint8_t wall = wall_of(map);
    map->entity_count = 0;
    map->tiles = MG_TAKE(arena, uint8_t, map->width * map->height);
    if (!map->tiles)
        return mg_no_memory(error);
    for (int32_t i = 0; i < map->width * map->height; i++)
        map->tiles[i] = tiles[i] == MG_TILE_SECRET_DOOR ? wall : tiles[i];
    return map->rule_sprite ? mg_rules_apply(encoding->rules, encoding->rules_seed, arena, map, error)
                            : MG_OK;
}

static mg_status write_image(const mg_map *map, const mg_encoding *encoding, int32_t grid, mg_arena *arena,
                             mg_buffer *out, mg_error *error)
{
    mg_map bare = *map;
    MG_TRY(hide_secrets(encoding, arena, &bare, error));
    mg_image image;
    MG_TRY(mg_render(&bare, &encoding->art, MG_STYLE_SPRITES, grid, arena, &image, error));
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

/* A whole multiple of the art's size keeps its pixels even. */
static int32_t choose_grid(int64_t cells, int32_t tile_size)
{
    int32_t grid = (FOUNDRY_GRID + tile_size - 1) / tile_size * tile_size;
    for (size_t i = 0; i < MG_COUNT(smaller_grids) && cells * grid * grid > MG_MAX_PIXELS; i++)
        grid = MG_MIN(grid, smaller_grids[i]);
    return grid;
}

static mg_status write_dd2vtt(const mg_map *map, const mg_encoding *encoding, mg_arena *arena, mg_buffer *out,
                              mg_error *error)
{
    int64_t cells = (int64_t)map->width * map->height;
    if (cells * SMALLEST_GRID * SMALLEST_GRID > MG_MAX_PIXELS)
        return mg_fail(
            error, MG_INVALID,
            "format: dd2vtt holds a picture of at most %d pixels, which is %d cells; this level has %dx%d",
            MG_MAX_PIXELS, MG_MAX_PIXELS / (SMALLEST_GRID * SMALLEST_GRID), map->width, map->height);
    int32_t grid = choose_grid(cells, mg_art_tile_size(&encoding->art));

    mg_buffer_printf(out,
                     "{\"format\":0.3,\"resolution\":{\"map_origin\":{\"x\":0,\"y\":0},"
                     "\"map_size\":{\"x\":%d,\"y\":%d},\"pixels_per_grid\":%d},\n\"line_of_sight\":[",
                     map->width, map->height, grid);
    mg_vtt_lights lights;
    MG_TRY(mg_find_vtt_lights(map->legend, &lights, error));
    mg_map seen = *map;
    seen.legend = &lights.legend;
    size_t written = 0;
    for (int32_t y = 0; y <= map->height; y++)
        write_walls(&seen, false, y, &written, out);
    for (int32_t x = 0; x <= map->width; x++)
        write_walls(&seen, true, x, &written, out);
    write_secret_doors(map, &written, out);
    mg_write_literal("],\n\"objects_line_of_sight\":[],\n\"portals\":[", out);
    write_portals(map, out);
    mg_write_literal("],\n\"lights\":[", out);
    mg_write_vtt_lights(map, &lights, out);
    mg_write_literal("],\n\"environment\":{\"baked_lighting\":false,\"ambient_light\":\"ffffffff\"},\n"
                     "\"image\":\"",
                     out);
    MG_TRY(write_image(map, encoding, grid, arena, out, error));
    mg_write_literal("\"}\n", out);
    return mg_written(out, error);
}

const mg_format mg_format_dd2vtt = {
    .name = "dd2vtt",
    .media_type = "application/json",
    .compressible = true,
    .dungeons_only = true,
    .uses_art = true,
    .wants = MG_SCENE_WANTS,
    .ns_per_cell = 2000,
    .write = write_dd2vtt,
};

#include "render/render.h"

#include "base/numbers.h"
#include "render/relief.h"
#include "render/scene.h"
#include "render/sprites.h"

#include <assert.h>
#include <string.h>

unsigned mg_style_wants(mg_style style)
{
    static const unsigned wants[] = {
        [MG_STYLE_FLAT] = 0,
        [MG_STYLE_RELIEF] = MG_WANT_ELEVATION | MG_WANT_SHADE,
        [MG_STYLE_SPRITES] = MG_SCENE_WANTS,
    };
    return wants[style];
}

mg_status mg_render_check(int32_t width, int32_t height, int32_t scale, mg_error *error)
{
    assert(width > 0 && height > 0 && scale > 0 && scale <= MG_MAX_SCALE);
    int64_t cells = (int64_t)width * height;
    if (cells * scale * scale <= MG_MAX_PIXELS)
        return MG_OK;
    return mg_fail(error, MG_INVALID,
                   "scale: a picture has at most %d pixels, so %dx%d cells take a scale of at most %u",
                   MG_MAX_PIXELS, width, height, mg_isqrt((uint64_t)(MG_MAX_PIXELS / cells)));
}

/* Draws a map of one cell of each. */
mg_status mg_relief_colors(int32_t shift, mg_arena *arena, uint32_t colors[MG_TERRAIN_COUNT], mg_error *error)
{
    enum { LEVEL_SHADE = 128, SEA_FLOOR = -200 };
    uint8_t tiles[MG_TERRAIN_COUNT];
    uint8_t shade[MG_TERRAIN_COUNT];
    int16_t elevation[MG_TERRAIN_COUNT] = {[MG_SEA] = SEA_FLOOR};
    for (int terrain = 0; terrain < MG_TERRAIN_COUNT; terrain++) {
        tiles[terrain] = (uint8_t)terrain;
        shade[terrain] = LEVEL_SHADE;
    }
    mg_map samples = {.width = MG_TERRAIN_COUNT,
                      .height = 1,
                      .shift = shift,
                      .legend = &mg_world_legend,
                      .tiles = tiles,
                      .elevation = elevation,
                      .shade = shade};
    mg_image image;
    MG_TRY(mg_render_relief(&samples, arena, &image, error));
    for (int terrain = 0; terrain < MG_TERRAIN_COUNT; terrain++)
        colors[terrain] = image.palette[image.pixels[terrain]];
    return MG_OK;
}

static void render_flat(const mg_map *map, mg_image *image)
{
    image->width = map->width;
    image->height = map->height;
    image->pixels = map->tiles;
    image->color_count = (int32_t)map->legend->count;
    image->transparent = -1;
    for (size_t id = 0; id < map->legend->count; id++)
        image->palette[id] = map->legend->entries[id].color;
}

static mg_status enlarge(mg_image *image, int32_t scale, mg_arena *arena, mg_error *error)
{
    if (scale == 1)
        return MG_OK;
    size_t stride = (size_t)image->width * scale;
    /* Every cell is filled at the largest width, which takes no call; the next cell overwrites the excess. */
    uint8_t *row = MG_TAKE(arena, uint8_t, stride * image->height * scale + MG_MAX_SCALE);
    if (!row)
        return mg_no_memory(error);
    const uint8_t *cell = image->pixels;
    image->pixels = row;
    for (int32_t y = 0; y < image->height; y++, row += stride * scale) {
        for (size_t x = 0; x < stride; x += scale)
            memset(row + x, *cell++, MG_MAX_SCALE);
        for (int32_t copy = 1; copy < scale; copy++)
            memcpy(row + copy * stride, row, stride);
    }
    image->width *= scale;
    image->height *= scale;
    return MG_OK;
}

mg_status mg_render(const mg_map *map, mg_style style, int32_t scale, mg_arena *arena, mg_image *image,
                    mg_error *error)
{
    MG_TRY(mg_render_check(map->width, map->height, scale, error));
    if (style == MG_STYLE_SPRITES)
        return mg_render_sprites(map, scale, arena, image, error);
    if (style == MG_STYLE_RELIEF)
        MG_TRY(mg_render_relief(map, arena, image, error));
    else
        render_flat(map, image);
    return enlarge(image, scale, arena, error);
}

/* Draws a scene a row at a time, from a stamp for each cell. */
#include "render/sprites.h"

#include "render/stamps.h"

#include <string.h>

typedef struct {
    mg_sprite_scene *scene;
    mg_stamps *stamps;
    mg_stamp_shape shape;
    int32_t width, scale;
    const uint8_t **found; /* The stamps of the row of cells in hand. */
} drawer;

/* A copy of a fixed size takes no call; the next cell overwrites the excess. */
MG_INLINE void copy_cells(const drawer *d, size_t offset, size_t copied, uint8_t *restrict row)
{
    const uint8_t **found = d->found;
    size_t step = d->shape.row_size;
    for (int32_t x = 0, width = d->width; x < width; x++, row += step)
        memcpy(row, found[x] + offset, copied);
}

static bool draw_row(void *state, int32_t y, uint8_t *row)
{
    enum { SHORT_ROW = 16, LONG_ROW = 64 };
    drawer *d = state;
    int32_t within = y % d->scale, stamp_row = within * d->shape.rows / d->scale;
    if (within == 0)
        mg_stamps_find(d->stamps, mg_sprite_scene_row(d->scene, y / d->scale), d->found);
    else if (stamp_row == (within - 1) * d->shape.rows / d->scale)
        return false;
    size_t size = d->shape.row_size;
    if (size <= SHORT_ROW)
        copy_cells(d, stamp_row * size, SHORT_ROW, row);
    else if (size <= LONG_ROW)
        copy_cells(d, stamp_row * size, LONG_ROW, row);
    else
        copy_cells(d, stamp_row * size, size, row);
    return true;
}

mg_status mg_render_sprites(const mg_map *map, const mg_art *art, int32_t scale, mg_arena *arena,
                            mg_image *image, mg_error *error)
{
    drawer *d = MG_TAKE(arena, drawer, 1);
    if (!d)
        return mg_no_memory(error);
    *d = (drawer){.width = map->width, .scale = scale, .found = MG_TAKE(arena, const uint8_t *, map->width)};
    d->stamps = mg_stamps_new(map, art, scale, arena, &d->shape);
    if (!d->found || !d->stamps)
        return mg_no_memory(error);
    *image = (mg_image){map->width * scale,   map->height * scale, d->shape.format,
                        .draw_row = draw_row, .drawer = d,         .color_count = art->tileset->color_count};
    memcpy(image->palette, art->tileset->palette, sizeof image->palette);
    return mg_sprite_scene_begin(map, art, arena, &d->scene, error);
}

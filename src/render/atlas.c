#include "render/atlas.h"

#include "base/numbers.h"

#include <string.h>

static void add(mg_atlas *atlas, int32_t first, int32_t count)
{
    mg_sprite *restrict sprites = atlas->sprites + atlas->count;
    uint16_t *restrict gids = atlas->gids + first;
    for (int32_t i = 0, before = atlas->count; i < count; i++) {
        sprites[i] = (mg_sprite)(first + i);
        gids[i] = (uint16_t)(before + i + 1);
    }
    atlas->count += count;
}

mg_status mg_atlas_lay_out(const mg_art *art, const bool *wanted, mg_arena *arena, mg_atlas *atlas,
                           mg_error *error)
{
    const mg_tileset *tileset = art->tileset;
    int32_t size = mg_art_tile_size(art);
    *atlas = (mg_atlas){*art, size, .width = 1, .height = 1};
    atlas->sprites = MG_TAKE(arena, mg_sprite, mg_art_sprite_count(art));
    atlas->gids = MG_ZEROED(arena, uint16_t, mg_art_sprite_count(art));
    if (!atlas->sprites || !atlas->gids)
        return mg_no_memory(error);
    add(atlas, tileset->sprite_count, art->own ? art->own->tile_count : 0);
    for (int32_t i = 0; i < tileset->set_count; i++)
        if (!wanted || wanted[i])
            add(atlas, tileset->sets[i].first, tileset->sets[i].count);
    while ((atlas->width / size) * (atlas->height / size) < MG_MAX(atlas->count, 1))
        *(atlas->height < atlas->width ? &atlas->height : &atlas->width) *= 2;
    atlas->columns = atlas->width / size;
    atlas->rows = atlas->height / size;
    return MG_OK;
}

typedef struct {
    mg_atlas atlas;
    mg_pixel_format format;
    uint8_t *tiles; /* Those of the row in hand, one after another. */
} drawer;

static void draw_tiles(const drawer *d, const mg_sprite *sprites, int32_t count)
{
    size_t size = (size_t)d->atlas.tile_size * d->atlas.tile_size * d->format;
    for (int32_t i = 0; i < count; i++) {
        if (d->format == MG_PIXEL_INDEXED)
            memcpy(d->tiles + i * size, d->atlas.art.tileset->sprites[sprites[i]], size);
        else
            mg_sprite_draw(&d->atlas.art, sprites[i], d->atlas.tile_size, d->tiles + i * size);
    }
}

static bool draw_row(void *state, int32_t y, uint8_t *row)
{
    const drawer *d = state;
    int32_t side = d->atlas.tile_size, first = y / side * d->atlas.columns;
    int32_t count = MG_CLAMP(d->atlas.count - first, 0, d->atlas.columns);
    size_t size = (size_t)side * d->format;
    bool repeats = y % side > 0;
    if (!repeats && count > 0)
        draw_tiles(d, d->atlas.sprites + first, count);
    const uint8_t *source = d->tiles + y % side * size;
    for (int32_t i = 0; repeats && i < count; i++)
        repeats = memcmp(source + i * side * size, source + i * side * size - size, size) == 0;
    if (repeats)
        return false;
    for (int32_t i = 0; i < count; i++)
        memcpy(row + i * size, source + i * side * size, size);
    memset(row + count * size, 0, (size_t)d->atlas.width * d->format - count * size);
    return true;
}

mg_status mg_atlas_image(const mg_atlas *atlas, mg_arena *arena, mg_image *image, mg_error *error)
{
    mg_pixel_format format = atlas->art.own ? MG_PIXEL_RGBA : MG_PIXEL_INDEXED;
    drawer *d = MG_TAKE(arena, drawer, 1);
    uint8_t *tiles = mg_arena_take(arena, (size_t)atlas->width * atlas->tile_size, format);
    if (!d || !tiles)
        return mg_no_memory(error);
    *d = (drawer){*atlas, format, tiles};
    const mg_tileset *tileset = atlas->art.tileset;
    *image = (mg_image){atlas->width,         atlas->height, format,
                        .draw_row = draw_row, .drawer = d,   .color_count = tileset->color_count,
                        .has_clear = true};
    memcpy(image->palette, tileset->palette, sizeof image->palette);
    return MG_OK;
}

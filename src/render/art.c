#include "render/art.h"

#include "render/image.h"

#include <string.h>

enum { RGBA = 4, ALPHA = 3 };

static void look_up_colors(const mg_tileset *tileset, mg_sprite sprite, uint8_t *pixels)
{
    for (int i = 0; i < MG_SPRITE_PIXELS; i++, pixels += RGBA) {
        uint8_t index = tileset->sprites[sprite][i];
        mg_put_rgb(tileset->palette[index], pixels);
        pixels[ALPHA] = index == MG_CLEAR ? 0 : UINT8_MAX;
    }
}

/* Colours are weighed by their alpha, so that what is clear does not darken the edges. */
static void take_mean(const uint8_t *corner, int32_t stride, int32_t width, int32_t height, uint8_t *mean)
{
    uint32_t sums[RGBA] = {0};
    for (int32_t y = 0; y < height; y++) {
        const uint8_t *pixel = corner + y * stride * RGBA;
        for (int32_t x = 0; x < width; x++, pixel += RGBA) {
            for (int channel = 0; channel < ALPHA; channel++)
                sums[channel] += pixel[channel] * pixel[ALPHA];
            sums[ALPHA] += pixel[ALPHA];
        }
    }
    uint32_t count = (uint32_t)(width * height);
    for (int channel = 0; channel < ALPHA; channel++)
        mean[channel] = (uint8_t)(sums[ALPHA] ? (sums[channel] + sums[ALPHA] / 2) / sums[ALPHA] : 0);
    mean[ALPHA] = (uint8_t)(count ? sums[ALPHA] / count : 0);
}

static void resize(const uint8_t *source, int32_t from, int32_t to, uint8_t *pixels)
{
    int32_t starts[MG_MAX_TILE_SIZE + 1];
    for (int32_t i = 0; i <= to; i++)
        starts[i] = i * from / to;
    for (int32_t y = 0; y < to; y++) {
        const uint8_t *row = source + starts[y] * from * RGBA;
        for (int32_t x = 0; x < to; x++, pixels += RGBA) {
            if (to < from)
                take_mean(row + starts[x] * RGBA, from, starts[x + 1] - starts[x], starts[y + 1] - starts[y],
                          pixels);
            else
                memcpy(pixels, row + starts[x] * RGBA, RGBA);
        }
    }
}

void mg_sprite_draw(const mg_art *art, mg_sprite sprite, int32_t size, uint8_t *pixels)
{
    if (mg_sprite_is_own(art, sprite)) {
        size_t side = (size_t)art->own->tile_size;
        resize(art->own->pixels + mg_own_tile(art, sprite) * side * side * RGBA, (int32_t)side, size, pixels);
        return;
    }
    uint8_t colors[MG_SPRITE_PIXELS * RGBA];
    look_up_colors(art->tileset, sprite, colors);
    resize(colors, MG_SPRITE_SIZE, size, pixels);
}

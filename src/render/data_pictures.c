#include "render/data_pictures.h"

#include "base/numbers.h"
#include "map/terrain.h"

enum { EIGHTHS = 8, TERRARIUM_ONE = 256, TERRARIUM_ZERO = 32768, HEIGHTMAP_ZERO = 4096 };

typedef struct {
    const mg_map *map;
    int32_t scale, margin;
} drawer;

static mg_status begin(drawer how, bool (*draw_row)(void *, int32_t, uint8_t *), mg_pixel_format format,
                       mg_arena *arena, mg_image *image, mg_error *error)
{
    drawer *kept = MG_TAKE(arena, drawer, 1);
    if (!kept)
        return mg_no_memory(error);
    *kept = how;
    *image = (mg_image){.width = (how.map->width - 2 * how.margin) * how.scale,
                        .height = (how.map->height - 2 * how.margin) * how.scale,
                        .format = format,
                        .draw_row = draw_row,
                        .drawer = kept,
                        .smooth = format != MG_PIXEL_INDEXED};
    return MG_OK;
}

static int32_t height_at(const mg_map *map, size_t index)
{
    return map->elevation[index] * EIGHTHS + map->eighths[index];
}

static void put_terrarium(int32_t in_256ths, uint8_t *pixel)
{
    mg_put_rgb((uint32_t)(in_256ths + TERRARIUM_ZERO * TERRARIUM_ONE), pixel);
}

static bool draw_terrarium_row(void *context, int32_t y, uint8_t *row)
{
    const drawer *d = context;
    const mg_map *map = d->map;
    int32_t width = (map->width - 2 * d->margin) * d->scale;
    if (d->scale == 1) {
        for (int32_t x = 0; x < width; x++)
            put_terrarium(height_at(map, (size_t)y * map->width + x) * (TERRARIUM_ONE / EIGHTHS),
                          row + x * MG_PIXEL_RGB);
        return true;
    }
    /* A pixel's middle, in half pixels from the middle of the first cell. */
    int32_t span = 2 * d->scale;
    int32_t first = d->margin * span + 1 - d->scale;
    int32_t down = (first + 2 * y) % span;
    for (int32_t x = 0; x < width; x++) {
        int32_t across = (first + 2 * x) % span;
        size_t above = (size_t)((first + 2 * y) / span) * map->width + (first + 2 * x) / span;
        size_t below = above + map->width;
        int64_t sum =
            (int64_t)(height_at(map, above) * (span - across) + height_at(map, above + 1) * across) *
                (span - down) +
            (int64_t)(height_at(map, below) * (span - across) + height_at(map, below + 1) * across) * down;
        put_terrarium((int32_t)(sum * (TERRARIUM_ONE / EIGHTHS) / (span * span)), row + x * MG_PIXEL_RGB);
    }
    return true;
}

mg_status mg_draw_terrarium(const mg_map *map, int32_t scale, int32_t margin, mg_arena *arena,
                            mg_image *image, mg_error *error)
{
    return begin((drawer){map, scale, margin}, draw_terrarium_row, MG_PIXEL_RGB, arena, image, error);
}

static bool draw_heightmap_row(void *context, int32_t y, uint8_t *row)
{
    const mg_map *map = ((const drawer *)context)->map;
    for (int32_t x = 0; x < map->width; x++) {
        int32_t value = height_at(map, (size_t)y * map->width + x) + HEIGHTMAP_ZERO * EIGHTHS;
        row[2 * x] = (uint8_t)(value >> 8);
        row[2 * x + 1] = (uint8_t)value;
    }
    return true;
}

mg_status mg_draw_heightmap(const mg_map *map, mg_arena *arena, mg_image *image, mg_error *error)
{
    return begin((drawer){map, 1, 0}, draw_heightmap_row, MG_PIXEL_GREY16, arena, image, error);
}

enum {
    REALM_TINTS = 9,
    OPEN_LAND = REALM_TINTS,
    WOOD,
    TINTS,
    SHADES = 16,
    WATER = TINTS * SHADES,
    SHALLOWS,
    COAST
};

typedef struct {
    uint32_t tints[TINTS], water, shallows, coast;
    int32_t shadow; /* The 256ths of its light that a tint loses at each darker shade. */
} inks;

static bool is_wet(uint8_t tile)
{
    return tile == MG_SEA || tile == MG_LAKE || tile == MG_LAKE_SHORE;
}

static bool has_land_at(const uint8_t *tile, ptrdiff_t across, ptrdiff_t down)
{
    return !is_wet(tile[-across]) || !is_wet(tile[across]) || !is_wet(tile[-down]) || !is_wet(tile[down]);
}

static int32_t ink_of(const mg_map *map, int32_t x, int32_t y)
{
    ptrdiff_t stride = map->width + 2 * MG_BORDER;
    const uint8_t *tile = map->bordered + (y + MG_BORDER) * stride + x + MG_BORDER;
    if (is_wet(*tile))
        return has_land_at(tile, 1, stride) ? COAST : has_land_at(tile, 2, 2 * stride) ? SHALLOWS : WATER;
    size_t at = (size_t)y * map->width + x;
    int32_t tint = map->province ? map->provinces[map->province[at]].tint
                   : map->legend->entries[*tile].groups & MG_GROUP_WOOD ? WOOD
                                                                        : OPEN_LAND;
    return tint * SHADES + map->shade[at] / (256 / SHADES);
}

static bool draw_tinted_row(void *context, int32_t y, uint8_t *row)
{
    const drawer *d = context;
    if (y % d->scale)
        return false;
    for (int32_t x = 0; x < d->map->width; x++) {
        uint8_t index = (uint8_t)ink_of(d->map, x, y / d->scale);
        for (int32_t i = 0; i < d->scale; i++)
            *row++ = index;
    }
    return true;
}

static uint32_t shaded(uint32_t color, int32_t shade, int32_t shadow)
{
    enum { GLEAM = 2 };
    int32_t light = 256 + (shade - SHADES / 2) * (shade < SHADES / 2 ? shadow : GLEAM);
    uint32_t made = 0;
    for (int shift = 0; shift < 24; shift += 8)
        made |= (uint32_t)MG_MIN((int32_t)(color >> shift & UINT8_MAX) * light >> 8, UINT8_MAX) << shift;
    return made;
}

static mg_status draw_tinted(const inks *colors, const mg_map *map, int32_t scale, mg_arena *arena,
                             mg_image *image, mg_error *error)
{
    MG_TRY(begin((drawer){map, scale, 0}, draw_tinted_row, MG_PIXEL_INDEXED, arena, image, error));
    for (int32_t i = 0; i < WATER; i++)
        image->palette[i] = shaded(colors->tints[i / SHADES], i % SHADES, colors->shadow);
    image->palette[WATER] = colors->water;
    image->palette[SHALLOWS] = colors->shallows;
    image->palette[COAST] = colors->coast;
    image->color_count = COAST + 1;
    return MG_OK;
}

mg_status mg_draw_political(const mg_map *map, int32_t scale, mg_arena *arena, mg_image *image,
                            mg_error *error)
{
    static const inks colors = {{0xf6d9a8, 0xcfe5b4, 0xf3c4c0, 0xd9cdea, 0xf7efb2, 0xbfe2d4, 0xefcdb0,
                                 0xe9c9de, 0xdfe3a6, [OPEN_LAND] = 0xf1ead8, [WOOD] = 0xe9e8d2},
                                .water = 0xc4e0ee,
                                .shallows = 0xb7d7e9,
                                .coast = 0x7fa9c6,
                                .shadow = 5};
    return draw_tinted(&colors, map, scale, arena, image, error);
}

mg_status mg_draw_parchment(const mg_map *map, int32_t scale, mg_arena *arena, mg_image *image,
                            mg_error *error)
{
    static const inks colors = {{[OPEN_LAND] = 0xefdfb6, [WOOD] = 0xddd5a5},
                                .water = 0xbfc8b4,
                                .shallows = 0xaab6a4,
                                .coast = 0x62563c,
                                .shadow = 10};
    return draw_tinted(&colors, map, scale, arena, image, error);
}

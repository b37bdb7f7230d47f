#include "render/heights.h"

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
                        .smooth = true};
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

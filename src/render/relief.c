/* A shaded map. The palette holds a ramp from shadow to light for each cover, one of depths for the sea, and
 * a plain colour for everything else. */
#include "render/relief.h"

#include "base/numbers.h"
#include "map/terrain.h"

enum { SHADES = 21, DEPTHS = 28, DEPTH_STEPS = 1024 };

/* Covers, and the colours that suit them in relief, where the legend's would be too loud. */
static const struct {
    mg_terrain terrain;
    uint32_t near, far; /* From afar woods are paler, so as not to hide the relief. */
} covers[] = {
    {MG_FIELD, 0xbccd8c, 0xbccd92}, {MG_FOREST, 0x8fb56e, 0x9fbf80}, {MG_THICK_FOREST, 0x70a05f, 0x88b072},
    {MG_SWAMP, 0x6fa088, 0x84ad8e}, {MG_HILLS, 0xc2bd88, 0xc4bf8c},  {MG_MOUNTAIN, 0xaa9e8f, 0xad9f8e},
    {MG_SNOW, 0xeef2f5, 0xeef2f5},  {MG_DESERT, 0xe2cd98, 0xe2cf9e}, {MG_TUNDRA, 0xb5bca4, 0xb7bda6},
};

static const uint32_t far_road = 0x94725a, far_trail = 0xa5ae7c;
static const uint32_t skylight = 0x66708c, sunlight = 0xfffbe8, shallows = 0x8dbcdc, deeps = 0x35679c,
                      inland_water = 0x5796cc;

/* `share` is in 256ths. */
static uint32_t blend(uint32_t from, uint32_t to, uint32_t share)
{
    uint32_t color = 0;
    for (int shift = 0; shift < 24; shift += 8)
        color |= ((from >> shift & 255) * (256 - share) + (to >> shift & 255) * share) >> 8 << shift;
    return color;
}

/* In full shadow only the sky lights it, which is blue. */
static uint32_t shaded(uint32_t color)
{
    uint32_t result = 0;
    for (int shift = 0; shift < 24; shift += 8)
        result |= (color >> shift & 255) * (skylight >> shift & 255) >> 8 << shift;
    return result;
}

static uint32_t lit(uint32_t color, int32_t step)
{
    int32_t light = (2 * step + 1 - SHADES) * 128 / SHADES;
    return light < 0 ? blend(color, shaded(color), (uint32_t)(-light * 2))
                     : blend(color, sunlight, (uint32_t)(light * 9 / 8));
}

mg_status mg_render_relief(const mg_map *map, mg_arena *arena, mg_image *image, mg_error *error)
{
    size_t count = (size_t)map->width * map->height;
    uint8_t *pixels = MG_TAKE(arena, uint8_t, count);
    if (!pixels)
        return mg_no_memory(error);
    *image = (mg_image){map->width, map->height, pixels, {0}, MG_TERRAIN_COUNT, -1};
    uint8_t first[MG_TERRAIN_COUNT];
    uint8_t steps[MG_TERRAIN_COUNT] = {0};
    for (int terrain = 0; terrain < MG_TERRAIN_COUNT; terrain++) {
        image->palette[terrain] = map->legend->entries[terrain].color;
        first[terrain] = (uint8_t)terrain;
    }
    if (map->shift > 0) {
        /* The further out, the closer the roads lie, and the fainter they must be. */
        image->palette[MG_ROAD] = image->palette[MG_BRIDGE] =
            blend(far_road, covers[0].far, (uint32_t)MG_CLAMP(map->shift - 2, 0, 2) * 56);
        image->palette[MG_TRAIL] = far_trail;
    }
    image->palette[MG_LAKE] = image->palette[MG_RIVER] = image->palette[MG_LAKE_SHORE] = inland_water;
    for (size_t i = 0; i < MG_COUNT(covers); i++) {
        first[covers[i].terrain] = (uint8_t)image->color_count;
        steps[covers[i].terrain] = SHADES;
        for (int32_t step = 0; step < SHADES; step++)
            image->palette[image->color_count++] =
                lit(blend(covers[i].near, covers[i].far, (uint32_t)MG_MIN(map->shift, 4) * 64), step);
    }
    /* Depth goes by its square root, so that shoals show as well as trenches. */
    uint8_t depths[DEPTH_STEPS];
    for (int32_t metres = 0, step = 0; metres < DEPTH_STEPS; metres++) {
        step += (step + 1) * (step + 1) * DEPTH_STEPS <= metres * DEPTHS * DEPTHS;
        depths[metres] = (uint8_t)(image->color_count + step);
    }
    for (uint32_t step = 0; step < DEPTHS; step++)
        image->palette[image->color_count++] = blend(shallows, deeps, step * 256 / DEPTHS);

    const uint8_t *tiles = map->tiles;
    const uint8_t *shade = map->shade;
    const int16_t *elevation = map->elevation;
    for (size_t i = 0; i < count; i++) {
        uint8_t tile = tiles[i];
        pixels[i] = tile == MG_SEA ? depths[MG_MIN(-elevation[i], DEPTH_STEPS - 1)]
                                   : (uint8_t)(first[tile] + (shade[i] * steps[tile] >> 8));
    }
    return MG_OK;
}

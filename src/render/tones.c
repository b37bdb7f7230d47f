#include "render/tones.h"

#include "base/numbers.h"

#include <string.h>

enum { SHADES = MG_SHADES, DEPTHS = 28 };
enum { LEVEL_STEP = SHADES / 2, SHELF_STEP = 12, FARTHEST_SHIFT = 4 };
enum { FIELD_FAR = 0xbccd92, INLAND_WATER = 0x5796cc, FAR_ROAD = 0x94725a, FAR_TRAIL = 0xa5ae7c };

typedef enum { COVER, PLAIN, SEA, ROAD, TRAIL } treatment;

/* Terrains whose colours in the legend would be too loud in relief, or that are not shaded. Any other ground
 * is shaded in the legend's colour, which 0 also stands for. */
typedef struct {
    const char *name;
    uint32_t usual; /* Its colour in the built-in packs. A pack that gives it another gets that one. */
    treatment treatment;
    uint32_t near, far; /* From afar woods are paler, so as not to hide the relief. */
} relief_look;

static const relief_look looks[] = {
    {"field", 0xb8c480, COVER, 0xbccd8c, FIELD_FAR},
    {"forest", 0x739f5c, COVER, 0x8fb56e, 0x9fbf80},
    {"thick_forest", 0x52854e, COVER, 0x70a05f, 0x88b072},
    {"swamp", 0x5f8f7c, COVER, 0x6fa088, 0x84ad8e},
    {"hills", 0xb0aa74, COVER, 0xc2bd88, 0xc4bf8c},
    {"mountain", 0x968b7e, COVER, 0xaa9e8f, 0xad9f8e},
    {"snow", 0xf1f4f6, COVER, 0xeef2f5, 0xeef2f5},
    {"desert", 0xe0c890, COVER, 0xe2cd98, 0xe2cf9e},
    {"tundra", 0xb4bca8, COVER, 0xb5bca4, 0xb7bda6},
    {"steppe", 0xcfc786, COVER, 0xd0cf96, 0xcdd09a},
    {"savanna", 0xd6c172, COVER, 0xd8cc88, 0xd4cd92},
    {"heath", 0xa89a96, COVER, 0xb2ac98, 0xb4b39c},
    {"marsh", 0x86ab8c, COVER, 0x8fb59a, 0x98bb9a},
    {"meadow", 0xabcb7a, COVER, 0xaecb84, 0xb2ca8a},
    {"conifer_forest", 0x3f7259, COVER, 0x5f8f6e, 0x7ba380},
    {"broadleaf_forest", 0x5f9a42, COVER, 0x75a856, 0x8ab46c},
    {"jungle", 0x2f8447, COVER, 0x56995c, 0x74aa70},
    {"badlands", 0xcf9a6c, COVER, 0xd6b088, 0xd8bb92},
    {"dunes", 0xedd08a, COVER, 0xecd49a, 0xe9d4a0},
    {"salt_flat", 0xeee8d8, COVER, 0xebe3cf, 0xe9dfc2},
    {"sea", 0x4a83b4, SEA, 0, 0},
    {"river", 0x5c9ccb, PLAIN, INLAND_WATER, 0},
    {"lake", 0x5593c4, PLAIN, INLAND_WATER, 0},
    {"lake_shore", 0x7db4d8, PLAIN, INLAND_WATER, 0},
    {"road", 0x5e554e, ROAD, 0, 0},
    {"bridge", 0x7d5636, ROAD, 0, 0},
    {"trail", 0xa58657, TRAIL, 0, 0},
    {"beach", 0xeadfae, PLAIN, 0, 0},
    {"park", 0x8fce76, PLAIN, 0, 0},
    {"site", 0xd6273b, PLAIN, 0, 0},
};

static const uint32_t skylight = 0x66708c, sunlight = 0xfffbe8, shallows = 0x8dbcdc, deeps = 0x35679c;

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

static relief_look look_of(const mg_legend_entry *terrain)
{
    relief_look look = {.treatment = terrain->kind == MG_CELL_GROUND ? COVER : PLAIN};
    for (size_t i = 0; i < MG_COUNT(looks); i++)
        if (looks[i].usual == terrain->color && strcmp(looks[i].name, terrain->name) == 0)
            look = looks[i];
    look.near = look.near ? look.near : terrain->color;
    look.far = look.far ? look.far : look.near;
    return look;
}

static uint32_t color_of(const relief_look *look, int32_t shift, int32_t step)
{
    switch (look->treatment) {
    case COVER:
        return lit(
            blend(look->near, look->far, (uint32_t)MG_MIN(shift, FARTHEST_SHIFT) * 256 / FARTHEST_SHIFT),
            step);
    case SEA:
        return blend(shallows, deeps, (uint32_t)step * 256 / DEPTHS);
    case ROAD:
        /* The further out, the closer the roads lie, and the fainter they must be. */
        return shift > 0 ? blend(FAR_ROAD, FIELD_FAR, (uint32_t)MG_CLAMP(shift - 2, 0, 2) * 56) : look->near;
    case TRAIL:
        return shift > 0 ? FAR_TRAIL : look->near;
    default:
        return look->near;
    }
}

uint32_t mg_relief_color(const mg_legend_entry *terrain, int32_t shift)
{
    relief_look look = look_of(terrain);
    return color_of(&look, shift, look.treatment == SEA ? SHELF_STEP : LEVEL_STEP);
}

mg_tones *mg_tones_new(const mg_map *map, mg_arena *arena)
{
    mg_tones *tones = MG_TAKE(arena, mg_tones, 1);
    if (!tones)
        return NULL;
    /* Depth goes by its square root, so that shoals show as well as trenches. */
    for (int32_t metres = 0, step = 0; metres < MG_DEPTH_STEPS; metres++) {
        step += (step + 1) * (step + 1) * MG_DEPTH_STEPS <= metres * DEPTHS * DEPTHS;
        tones->depths[metres] = (uint8_t)step;
    }
    tones->sea = -1;
    for (size_t id = 0; id < map->legend->count; id++) {
        treatment how = look_of(&map->legend->entries[id]).treatment;
        tones->shades[id] = how == COVER ? SHADES : 0;
        tones->sea = how == SEA ? (int)id : tones->sea;
    }
    tones->first_extra = (uint16_t)(map->legend->count * MG_RAMP_SIZE);
    memset(tones->used, 0, tones->first_extra + (size_t)MG_EXTRA_TONES);
    return tones;
}

static void choose_colors(const mg_map *map, const uint32_t *extras, mg_tones *tones, mg_image *image)
{
    size_t count = tones->first_extra + (extras ? (size_t)MG_EXTRA_TONES : 0), used = 0;
    for (size_t tone = 0; tone < count; tone++)
        used += tones->used[tone];
    image->format = used <= MG_COUNT(image->palette) ? MG_PIXEL_INDEXED : MG_PIXEL_RGB;
    relief_look look = {0};
    for (size_t tone = 0, looked_up = SIZE_MAX; tone < count; tone++) {
        if (!tones->used[tone])
            continue;
        if (tone < tones->first_extra && looked_up != tone / MG_RAMP_SIZE) {
            looked_up = tone / MG_RAMP_SIZE;
            look = look_of(&map->legend->entries[looked_up]);
        }
        tones->colors[tone] = extras && tone >= tones->first_extra
                                  ? extras[tone - tones->first_extra]
                                  : color_of(&look, map->shift, (int32_t)(tone % MG_RAMP_SIZE));
        if (image->format == MG_PIXEL_INDEXED) {
            image->palette[image->color_count] = tones->colors[tone];
            tones->colors[tone] = (uint32_t)image->color_count++;
        }
    }
}

mg_status mg_tones_paint(const mg_map *map, const uint32_t *extras, mg_tones *tones, const uint16_t *drawn,
                         mg_arena *arena, mg_image *image, mg_error *error)
{
    size_t count = (size_t)image->width * image->height;
    MG_UNROLLED_LOOP
    for (size_t i = 0; i < count; i++)
        tones->used[drawn[i]] = true;
    choose_colors(map, extras, tones, image);
    uint8_t *restrict pixels = mg_arena_take(arena, count, image->format);
    if (!pixels)
        return mg_no_memory(error);
    if (image->format == MG_PIXEL_INDEXED) {
        MG_UNROLLED_LOOP
        for (size_t i = 0; i < count; i++)
            pixels[i] = (uint8_t)tones->colors[drawn[i]];
    } else {
        for (size_t i = 0; i < count; i++)
            mg_put_rgb(tones->colors[drawn[i]], pixels + i * MG_PIXEL_RGB);
    }
    image->pixels = pixels;
    return MG_OK;
}

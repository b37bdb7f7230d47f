#include "render/inked.h"

#include "base/numbers.h"
#include "map/terrain.h"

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
    int32_t shadow, gleam; /* The 256ths of its light that a tint loses, or gains, at each shade. */
} ink_set;

static const ink_set ink_sets[] = {
    [MG_INKS_POLITICAL] = {{0xf6d9a8, 0xcfe5b4, 0xf3c4c0, 0xd9cdea, 0xf7efb2, 0xbfe2d4, 0xefcdb0, 0xe9c9de,
                            0xdfe3a6, [OPEN_LAND] = 0xf1ead8, [WOOD] = 0xe9e8d2},
                           0xc4e0ee,
                           0xb7d7e9,
                           0x7fa9c6,
                           5,
                           2},
    [MG_INKS_PARCHMENT] = {{[OPEN_LAND] = 0xefdfb6, [WOOD] = 0xddd5a5}, 0xbfc8b4, 0xaab6a4, 0x62563c, 10, 2},
    [MG_INKS_DARK] = {{[OPEN_LAND] = 0x2f343c, [WOOD] = 0x273533}, 0x0b1626, 0x12233a, 0x2f557c, 18, 24},
};

typedef struct {
    const mg_map *map;
    int32_t scale;
} drawer;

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

static bool draw_row(void *context, int32_t y, uint8_t *row)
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

static uint32_t shaded(const ink_set *set, uint32_t color, int32_t shade)
{
    int32_t light = 256 + (shade - SHADES / 2) * (shade < SHADES / 2 ? set->shadow : set->gleam);
    uint32_t made = 0;
    for (int shift = 0; shift < 24; shift += 8)
        made |= (uint32_t)MG_MIN((int32_t)(color >> shift & UINT8_MAX) * light >> 8, UINT8_MAX) << shift;
    return made;
}

mg_status mg_draw_inked(const mg_map *map, mg_inks inks, int32_t scale, mg_arena *arena, mg_image *image,
                        mg_error *error)
{
    const ink_set *set = &ink_sets[inks];
    drawer *how = MG_TAKE(arena, drawer, 1);
    if (!how)
        return mg_no_memory(error);
    *how = (drawer){map, scale};
    *image = (mg_image){.width = map->width * scale,
                        .height = map->height * scale,
                        .format = MG_PIXEL_INDEXED,
                        .draw_row = draw_row,
                        .drawer = how,
                        .palette = {[WATER] = set->water, [SHALLOWS] = set->shallows, [COAST] = set->coast},
                        .color_count = COAST + 1};
    for (int32_t i = 0; i < WATER; i++)
        image->palette[i] = shaded(set, set->tints[i / SHADES], i % SHADES);
    return MG_OK;
}

#include "render/distant.h"

#include "base/random.h"
#include "render/flatten.h"
#include "render/tones.h"
#include "render/world_stage.h"

#include <string.h>

enum { CELL_PIXELS = MG_DISTANT_SCALE * MG_DISTANT_SCALE };

/* Out of 256, how much lighter a crown is than the land, and how much darker its shadow. */
enum { CROWN_LIGHT = 22, CROWN_SHADOW = 30, DENSE_WOOD = 50, CROWN_SALT = 3 };

typedef struct {
    bool known;
    uint8_t colors[CELL_PIXELS]; /* In the tileset's palette. */
} small_sprite;

typedef struct {
    const mg_map *map;
    mg_stage *stage;
    const mg_cast *cast;
    mg_tones *tones;
    small_sprite *sprites;
    int32_t scale;
    int offsets[MG_DISTANT_SCALE]; /* Of each pixel from the middle, in 256ths of a cell. */
    ptrdiff_t stride;              /* Of the picture. */
} painter;

/* Of a square of a sprite. It is clear unless nearly half is drawn: a little less keeps trails whole. */
static uint8_t mean_color(const mg_tileset *tileset, const uint8_t *corner, int32_t side)
{
    uint32_t red_and_blue = 0, green = 0, count = 0;
    for (int32_t y = 0; y < side; y++) {
        for (int32_t x = 0; x < side; x++) {
            uint8_t index = corner[y * MG_SPRITE_SIZE + x];
            red_and_blue += tileset->palette[index] & 0xff00ff;
            green += tileset->palette[index] >> 8 & 0xff;
            count += index != MG_CLEAR;
        }
    }
    if (count == 0 || count * 5 < (uint32_t)(side * side * 2))
        return MG_CLEAR;
    return mg_nearest_color(tileset, (red_and_blue >> 16) / count << 16 | green / count << 8 |
                                         (red_and_blue & 0xffff) / count);
}

static const uint8_t *small_colors(const painter *p, mg_sprite sprite)
{
    small_sprite *small = &p->sprites[sprite];
    if (small->known)
        return small->colors;
    const uint8_t *pixels = p->stage->art.tileset->sprites[sprite];
    int32_t side = MG_SPRITE_SIZE / p->scale;
    for (int32_t i = 0; i < p->scale * p->scale; i++)
        small->colors[i] = mean_color(p->stage->art.tileset,
                                      pixels + (i / p->scale * MG_SPRITE_SIZE + i % p->scale) * side, side);
    small->known = true;
    return small->colors;
}

static bool is_land(const mg_role *role)
{
    return role->look.ground != MG_BORROWED_GROUND && !role->look.family.count;
}

/* What shows round a cell's sprite: the land beside it, or water under a bridge; failing those, itself. */
static uint8_t backdrop(const painter *p, const uint8_t *cell)
{
    static const int edges_first[MG_NEIGHBOURS] = {0, 2, 4, 6, 1, 3, 5, 7};
    const mg_role *roles = p->cast->roles;
    if (is_land(&roles[*cell]))
        return *cell;
    for (int i = 0; i < MG_NEIGHBOURS; i++) {
        uint8_t other = cell[p->stage->steps[edges_first[i]]];
        if (roles[*cell].look.under ? roles[other].look.open != NULL : is_land(&roles[other]))
            return other;
    }
    return *cell;
}

/* The light at each pixel, between that of the cell and that of the neighbours which it is nearest. */
static void find_light(const painter *p, int32_t x, int32_t y, int16_t light[CELL_PIXELS])
{
    static const int dither[2][2] = {{-4, 2},
                                     {5, -1}}; /* About one shade, which would otherwise show in bands. */
    const mg_map *map = p->map;
    const uint8_t *own = map->shade + (size_t)y * map->width + x;
    int west = own[-(x > 0)] - *own, east = own[x < map->width - 1] - *own;
    int north = own[y > 0 ? -map->width : 0] - *own, south = own[y < map->height - 1 ? map->width : 0] - *own;
    int across[MG_DISTANT_SCALE], down[MG_DISTANT_SCALE];
    for (int32_t i = 0; i < MG_DISTANT_SCALE; i++) {
        int offset = p->offsets[i];
        across[i] = (offset < 0 ? -offset * west : offset * east) / 256;
        down[i] = (offset < 0 ? -offset * north : offset * south) / 256;
    }
    for (int32_t row = 0; row < MG_DISTANT_SCALE; row++)
        for (int32_t column = 0; column < MG_DISTANT_SCALE; column++)
            *light++ = (int16_t)(*own + down[row] + across[column] + dither[row % 2][column % 2]);
}

/* Each lies anywhere in its cell, and wraps round its edges, so that no lattice shows. */
static void add_crowns(uint64_t bits, unsigned count, int16_t light[CELL_PIXELS])
{
    enum { LAST = CELL_PIXELS - 1, BELOW = MG_DISTANT_SCALE };
    for (; count > 0; count--, bits /= CELL_PIXELS) {
        light[bits & LAST] += CROWN_LIGHT;
        light[(bits + 1) & LAST] += CROWN_LIGHT / 2;
        light[(bits + BELOW) & LAST] -= CROWN_SHADOW / 2;
        light[(bits + BELOW + 1) & LAST] -= CROWN_SHADOW;
    }
}

static uint16_t tone_at(const painter *p, uint8_t terrain, int light, int32_t elevation)
{
    return mg_tone(p->tones, terrain, (unsigned)MG_CLAMP(light, 0, UINT8_MAX), elevation);
}

static bool is_wild(const painter *p, uint8_t terrain)
{
    const mg_role *role = &p->cast->roles[terrain];
    return is_land(role) && !p->cast->grounds[role->look.ground].kept;
}

/* Where wild lands meet, each gives the other some pixels along its side, so that the edge shows no steps. */
static void fray_edges(const painter *p, const uint8_t *cell, uint64_t bits, const int16_t *light,
                       uint16_t *corner)
{
    int32_t last = p->scale - 1;
    for (int side = 0; side < 4; side++) {
        uint8_t other = cell[p->stage->steps[2 * side]];
        if (other == *cell || !is_wild(p, other) || !is_wild(p, *cell))
            continue;
        for (int32_t i = 0; i <= last; i++) {
            int32_t row = side == 0 ? 0 : side == 2 ? last : i, column = side == 3 ? 0 : side == 1 ? last : i;
            if (bits >> (side * MG_DISTANT_SCALE + i) & 1)
                corner[row * p->stride + column] =
                    tone_at(p, other, light[row * MG_DISTANT_SCALE + column], 0);
        }
    }
}

static void paint_backdrop(const painter *p, int32_t x, int32_t y, uint8_t terrain, uint16_t *corner)
{
    const mg_map *map = p->map;
    int16_t light[CELL_PIXELS];
    find_light(p, x, y, light);
    const mg_role *role = &p->cast->roles[terrain];
    uint64_t bits = mg_hash_at(CROWN_SALT, map->x + x, map->y + y);
    if (role->treatment == MG_CLUSTERED && p->scale == MG_DISTANT_SCALE)
        add_crowns(bits >> 32, role->look.density > DENSE_WOOD ? 2 : 1, light);
    int32_t elevation = map->elevation[(size_t)y * map->width + x];
    uint16_t darkest = tone_at(p, terrain, 0, elevation), shades = p->tones->shades[terrain],
             tones[CELL_PIXELS];
    for (int i = 0; i < CELL_PIXELS; i++)
        tones[i] = (uint16_t)(darkest + ((uint16_t)(MG_CLAMP(light[i], 0, UINT8_MAX) * shades) >> 8));
    for (int32_t row = 0; row < p->scale; row++)
        memcpy(corner + row * p->stride, tones + row * MG_DISTANT_SCALE,
               p->scale == MG_DISTANT_SCALE ? sizeof tones / MG_DISTANT_SCALE : p->scale * sizeof *tones);
    fray_edges(p, p->stage->tiles + y * p->stage->stride + x, bits, light, corner);
}

/* With a tone, only the sprite's shape shows. */
static void paint_sprite(const painter *p, mg_sprite sprite, const uint16_t *tone, uint16_t *corner)
{
    const uint8_t *colors = small_colors(p, sprite);
    for (int32_t row = 0; row < p->scale; row++)
        for (int32_t column = 0; column < p->scale; column++, colors++)
            if (*colors != MG_CLEAR)
                corner[row * p->stride + column] = tone ? *tone : (uint16_t)(p->tones->first_extra + *colors);
}

/* A road that runs on into streets keeps its sprite's colour, since relief's would be a scar among them. */
static bool is_only_a_shape(const painter *p, uint8_t terrain)
{
    const mg_terrain_look *look = &p->cast->roles[terrain].look;
    return look->joins && (p->tones->shades[terrain] || look->otherwise == MG_BORROWED_GROUND);
}

static void paint_cell(const painter *p, const mg_sprite_row *row, int32_t x, int32_t y, uint16_t *corner)
{
    const uint8_t *cell = p->stage->tiles + y * p->stage->stride + x;
    const mg_role *role = &p->cast->roles[*cell];
    uint8_t behind = backdrop(p, cell);
    paint_backdrop(p, x, y, behind, corner);
    mg_sprite feature = row->layers[MG_LAYER_FEATURES][x];
    if (feature && (!is_land(role) || role->treatment == MG_SCATTERED)) {
        size_t at = (size_t)y * p->map->width + x;
        uint16_t tone = mg_tone(p->tones, *cell, p->map->shade[at], p->map->elevation[at]);
        paint_sprite(p, feature, is_only_a_shape(p, *cell) ? &tone : NULL, corner);
    }
    if (row->layers[MG_LAYER_DETAILS][x] && role->look.open)
        paint_sprite(p, row->layers[MG_LAYER_DETAILS][x], NULL, corner);
}

mg_status mg_render_distant(const mg_map *map, const mg_art *art, int32_t scale, mg_arena *arena,
                            mg_image *image, mg_error *error)
{
    *image = (mg_image){.width = map->width * scale, .height = map->height * scale};
    painter *p = MG_TAKE(arena, painter, 1);
    uint16_t *drawn = MG_TAKE(arena, uint16_t, (size_t)image->width * image->height);
    if (!p || !drawn)
        return mg_no_memory(error);
    *p = (painter){.map = map, .scale = scale, .stride = image->width, .tones = mg_tones_new(map, arena)};
    p->sprites = MG_ZEROED(arena, small_sprite, mg_art_sprite_count(art));
    if (!p->tones || !p->sprites)
        return mg_no_memory(error);
    MG_TRY(mg_sprite_scene_begin(map, art, arena, &p->stage, error));
    for (int32_t i = 0; i < scale; i++)
        p->offsets[i] = (2 * i + 1 - scale) * 128 / scale;
    p->cast = &p->stage->world->cast;
    for (int32_t y = 0; y < map->height; y++) {
        const mg_sprite_row *row = mg_sprite_scene_row(p->stage, y);
        for (int32_t x = 0; x < map->width; x++)
            paint_cell(p, row, x, y, drawn + (y * p->stride + x) * scale);
    }
    return mg_tones_paint(map, art->tileset->palette, p->tones, drawn, arena, image, error);
}

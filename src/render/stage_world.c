/* Sprites for what grows and stands on the world's ground. */
#include "render/world_stage.h"

#include "base/numbers.h"
#include "base/random.h"

#include <string.h>

enum { CORNER_SALT = 2, CORNERS = 4, PERCENT = 100, ALWAYS = UINT16_MAX + 1 };

static unsigned neighbours_alike(const mg_stage *stage, const uint8_t *cell)
{
    unsigned mask = 0;
    for (int i = 0; i < MG_NEIGHBOURS; i++)
        mask |= (unsigned)(cell[stage->steps[i]] == *cell) << i;
    return mask;
}

static void look_up_woods(const mg_stage *stage, int32_t y)
{
    const uint8_t *tiles = stage->tiles + y * stage->stride - 1;
    uint16_t *restrict woods = stage->world->wood_rows[y & 1];
    for (int32_t x = 0, count = stage->map->width + 2; x < count; x++)
        woods[x] = stage->world->woods[tiles[x]];
}

/* A tree may stand on a corner whose four cells are of one wood. They all come to the same verdict. */
static void find_corner_trees(const mg_stage *stage, int32_t y)
{
    const mg_world_stage *world = stage->world;
    const uint16_t *below = world->wood_rows[y & 1], *above = world->wood_rows[~y & 1];
    const uint32_t *bits = world->bits;
    uint8_t *restrict trees = world->corner_trees + y * stage->stride;
    int32_t count = stage->map->width + 1;
    look_up_woods(stage, y);
    mg_random_row(CORNER_SALT, stage->map->x, stage->map->y + y, count, world->bits);
    for (int32_t x = 0; x < count; x++) {
        uint16_t differs = (above[x] ^ below[x]) | (above[x + 1] ^ below[x]) | (below[x + 1] ^ below[x]);
        uint16_t density =
            (uint16_t)((above[x] & 0xff) + (above[x + 1] & 0xff) + (below[x] & 0xff) + (below[x + 1] & 0xff));
        trees[x] = (differs <= UINT8_MAX) & ((uint16_t)mg_pick(bits[x], CORNERS * PERCENT) < density);
    }
}

/* With two links among those that it prefers it takes no others: a trail beside a road does not link to it.
 */
static mg_sprite joined_sprite(const mg_stage *stage, const mg_terrain_look *look, const uint8_t *cell)
{
    unsigned mask = look->prefers ? mg_neighbours_in(stage, cell, look->prefers) : 0;
    if (mg_count_bits(mg_link_index(mask)) < 2)
        mask = look->joins ? mg_neighbours_in(stage, cell, look->joins) : neighbours_alike(stage, cell);
    return mg_sprite_joined(look->set, mask);
}

/* A large peak needs a drawing of its size, and its whole square to be of one terrain. */
static bool peak_fits(const mg_stage *stage, mg_family peaks, const uint8_t *cell, mg_footprint lot)
{
    if ((size_t)lot.size > peaks.count || peaks.sets[lot.size - 1]->columns != lot.size ||
        peaks.sets[lot.size - 1]->rows != lot.size)
        return false;
    for (int row = 0; row < lot.size; row++)
        for (int column = 0; column < lot.size; column++)
            if (cell[(row - lot.row) * stage->stride + column - lot.column] != *cell)
                return false;
    return true;
}

static mg_sprite peak_sprite(const mg_stage *stage, mg_family peaks, const uint8_t *cell, int64_t x,
                             int64_t y)
{
    mg_footprint lot = mg_peak_lot(x, y, stage->world->lots);
    if (!peak_fits(stage, peaks, cell, lot))
        lot = (mg_footprint){.size = 1};
    const mg_sprite_set *set = peaks.sets[lot.size - 1];
    unsigned tiles = lot.size * lot.size;
    unsigned design = mg_pick(mg_hash_at(MG_CELL_SALT, x - lot.column, y - lot.row), set->count / tiles);
    return (mg_sprite)(set->first + design * tiles + lot.row * lot.size + lot.column);
}

static void lay_listed_feature(const mg_stage *stage, int32_t x, int32_t y)
{
    const mg_world_stage *world = stage->world;
    ptrdiff_t at = y * stage->stride + x;
    const uint8_t *cell = stage->tiles + at;
    const mg_terrain_look *look = &world->cast.roles[*cell].look;
    mg_sprite *feature = &stage->row.layers[MG_LAYER_FEATURES][x];
    if (world->cast.roles[*cell].treatment == MG_PEAKS)
        *feature = peak_sprite(stage, look->peaks, cell, stage->map->x + x, stage->map->y + y);
    else if (look->open && world->grounds[at] == MG_BORROWED_GROUND)
        *feature = mg_sprite_variant(look->open, world->bits[x]);
    else
        *feature = joined_sprite(stage, look, cell);
    if (look->under)
        stage->row.layers[MG_LAYER_BLEND][x] =
            mg_sprite_joined(look->under, mg_neighbours_in(stage, cell, look->under_joins));
}

/* For a cell of wood: the corners that have trees, and how far along its set its design is, in 256ths. */
static void find_stands(const mg_stage *stage, int32_t y, uint8_t *restrict corners, uint8_t *restrict stands)
{
    const uint8_t *north = stage->world->corner_trees + y * stage->stride, *south = north + stage->stride;
    const uint8_t *patchiness = stage->world->patchiness + y * stage->stride;
    const uint32_t *bits = stage->world->bits;
    for (int32_t x = 0, width = stage->map->width; x < width; x++) {
        int16_t along = (int16_t)(2 * (patchiness[x] - 128) + (uint8_t)bits[x]);
        corners[x] = (uint8_t)(north[x + 1] + 2 * south[x + 1] + 4 * south[x] + 8 * north[x]);
        stands[x] = (uint8_t)MG_CLAMP(along, 0, UINT8_MAX);
    }
}

static void lay_features(const mg_stage *stage, int32_t y)
{
    const mg_world_stage *world = stage->world;
    const uint8_t *tiles = stage->tiles + y * stage->stride, *corners = world->bytes[0],
                  *stands = world->bytes[1];
    const uint32_t *bits = world->bits;
    mg_sprite *restrict features = stage->row.layers[MG_LAYER_FEATURES];
    uint16_t *restrict listed = world->listed;
    int32_t count = 0;
    find_stands(stage, y, world->bytes[0], world->bytes[1]);
    for (int32_t x = 0, width = stage->map->width; x < width; x++) {
        const mg_growth *growth = &world->growths[tiles[x]];
        unsigned by_patches = 0U - growth->by_patches, is_there = 0U - (bits[x] >> 16 < growth->odds);
        unsigned design = mg_pick((bits[x] & ~by_patches) | (stands[x] << 8 & by_patches), growth->designs);
        features[x] = (mg_sprite)((growth->first + design * growth->step + corners[x]) & is_there);
        listed[count] = (uint16_t)x;
        count += growth->is_listed;
    }
    for (int32_t i = 0; i < count; i++)
        lay_listed_feature(stage, listed[i], y);
}

static void lay_own_features(const mg_stage *stage, int32_t y)
{
    for (int32_t x = 0; x < stage->map->width; x++) {
        if (stage->world->cast.roles[stage->tiles[y * stage->stride + x]].is_own_ground)
            continue;
        mg_sprite sprite = mg_own_choose(stage, x, y, stage->world->bits[x]);
        if (sprite)
            stage->row.layers[MG_LAYER_FEATURES][x] = sprite;
    }
}

void mg_world_stage_row(const mg_stage *stage, int32_t y)
{
    const mg_map *map = stage->map;
    mg_random_row(MG_CELL_SALT, map->x, map->y + y, map->width, stage->world->bits);
    mg_lay_grounds(stage, y);
    lay_features(stage, y);
    if (stage->art.own)
        lay_own_features(stage, y);
}

static void put_sites(mg_stage *stage)
{
    const mg_map *map = stage->map;
    for (size_t i = 0; i < map->site_count; i++) {
        const mg_place *site = &map->sites[i];
        int64_t x = site->x - map->x, y = site->y - map->y;
        if (x < 0 || y < 0 || x >= map->width || y >= map->height)
            continue;
        uint64_t bits = mg_hash_at(MG_CELL_SALT, site->x, site->y);
        const mg_own_look *own = mg_own_art_find(stage->art.own, site->kind);
        const mg_sprite_set *set = mg_tileset_find(stage->art.tileset, "site_", site->kind);
        if (own && own->plain.count)
            mg_stage_put(stage, x, y, MG_LAYER_FEATURES, mg_own_variant(&stage->art, own->plain, bits));
        else if (set && !stage->own[stage->tiles[y * stage->stride + x]].look)
            mg_stage_put(stage, x, y, MG_LAYER_FEATURES, mg_sprite_variant(set, bits));
    }
}

static void note_terrain(mg_world_stage *world, size_t id)
{
    const mg_role *role = &world->cast.roles[id];
    const mg_terrain_look *look = &role->look;
    world->groups[id] = look->in;
    world->usual_grounds[id] = look->ground;
    world->woods[id] = 0;
    world->growths[id] =
        (mg_growth){role->first, role->count, role->odds, 1, false, role->treatment != MG_SCATTERED};
    if (role->treatment != MG_CLUSTERED)
        return;
    world->growths[id] =
        (mg_growth){look->set->first, look->set->count / MG_LINK_COUNT, ALWAYS, MG_LINK_COUNT, true, false};
    if (look->in)
        world->woods[id] = (uint16_t)((1 + mg_lowest_bit(look->in)) << 8 | look->density);
}

static uint8_t *take_plane(const mg_stage *stage)
{
    uint8_t *plane = MG_TAKE(stage->arena, uint8_t, stage->stride * (stage->map->height + 2));
    return plane ? plane + stage->stride + 1 : NULL;
}

static bool take_room(const mg_stage *stage, mg_world_stage *world)
{
    size_t count = (size_t)stage->map->width + 2;
    world->grounds = take_plane(stage);
    world->patchiness = take_plane(stage);
    world->corner_trees = take_plane(stage);
    world->bits = MG_TAKE(stage->arena, uint32_t, count);
    world->listed = MG_TAKE(stage->arena, uint16_t, count);
    world->lots = MG_ZEROED(stage->arena, mg_known_lots, 1);
    bool taken = world->grounds && world->patchiness && world->corner_trees && world->bits && world->listed &&
                 world->lots;
    for (int i = 0; i < 2; i++) {
        world->wood_rows[i] = MG_TAKE(stage->arena, uint16_t, count);
        world->bytes[i] = MG_TAKE(stage->arena, uint8_t, count);
        taken = taken && world->wood_rows[i] && world->bytes[i];
    }
    return taken;
}

bool mg_world_stage_begin(mg_stage *stage)
{
    const mg_map *map = stage->map;
    mg_world_stage *world = MG_TAKE(stage->arena, mg_world_stage, 1);
    if (!world || !take_room(stage, world))
        return false;
    stage->world = world;
    mg_cast_world(stage, &world->cast);
    for (size_t id = 0; id < map->legend->count; id++)
        note_terrain(world, id);
    for (int32_t y = -1; y <= map->height; y++)
        mg_find_grounds(stage, y);
    look_up_woods(stage, -1);
    for (int32_t y = 0; y <= map->height; y++)
        find_corner_trees(stage, y);
    mg_put_buildings(stage);
    put_sites(stage);
    return true;
}

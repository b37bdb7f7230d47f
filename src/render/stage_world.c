/* Sprites for the world. A cell's depend only on its position and on the terrain within MG_BORDER of it, so
 * windows meet without seams. Whatever can be is worked out for a whole row, in loops that vectorise. */
#include "render/casting.h"

#include "base/numbers.h"
#include "base/random.h"
#include "render/patterns.h"

#include <string.h>

/* Open country would be one flat colour, so where the patchiness is above this a ground has its patches. */
enum { PATCH_LEVEL = 140 };

enum { CORNER_SALT = 2, TERRAINS = UINT8_MAX + 1, CORNERS = 4, PERCENT = 100 };

struct mg_world_stage {
    mg_cast cast;
    /* By terrain. Trees stand on a corner only if its four cells are of one wood, which 0 is not. */
    uint32_t groups[TERRAINS];
    uint8_t woods[TERRAINS], wood_densities[TERRAINS];
    /* These are laid out like the stage's tiles, and good for one cell past the map. */
    uint8_t *grounds, *patchiness;
    uint8_t *corner_trees; /* Whether one stands on a cell's north-west corner. */
    /* Room for a row, and a cell past each end. */
    uint32_t *bits;
    uint8_t *covered;
    mg_known_lots *lots;
};

static unsigned neighbours_in(const mg_stage *stage, const uint8_t *cell, uint32_t groups)
{
    unsigned mask = 0;
    for (int i = 0; i < MG_NEIGHBOURS; i++)
        mask |= (unsigned)((stage->world->groups[cell[stage->steps[i]]] & groups) != 0) << i;
    return mask;
}

static unsigned neighbours_alike(const mg_stage *stage, const uint8_t *cell)
{
    unsigned mask = 0;
    for (int i = 0; i < MG_NEIGHBOURS; i++)
        mask |= (unsigned)(cell[stage->steps[i]] == *cell) << i;
    return mask;
}

/* The commonest of the grounds before `limit`, or else MG_BORROWED_GROUND. Edges count double. */
static uint8_t commonest(const uint8_t around[MG_NEIGHBOURS], uint8_t limit)
{
    uint8_t best = MG_BORROWED_GROUND;
    int most = 0;
    for (int i = 0; i < MG_NEIGHBOURS; i++) {
        if (around[i] >= limit)
            continue;
        int votes = 0;
        for (int j = 0; j <= i; j++)
            votes += (around[j] == around[i]) * (2 - j % 2);
        if (votes > most) {
            most = votes;
            best = around[i];
        }
    }
    return best;
}

/* Open water borrows none: no ground shows there. */
static uint8_t borrow_ground(const mg_stage *stage, const uint8_t *cell)
{
    const mg_cast *cast = &stage->world->cast;
    const mg_terrain_look *look = &cast->roles[*cell].look;
    uint32_t water = look->open ? look->joins : look->under_joins;
    if (water && neighbours_in(stage, cell, water) == MG_ALL_NEIGHBOURS)
        return MG_BORROWED_GROUND;
    uint8_t around[MG_NEIGHBOURS];
    for (int i = 0; i < MG_NEIGHBOURS; i++) {
        uint8_t ground = cast->roles[cell[stage->steps[i]]].look.ground;
        around[i] = cast->grounds[ground].kept ? MG_BORROWED_GROUND : ground;
    }
    uint8_t borrowed = commonest(around, MG_BORROWED_GROUND);
    borrowed = borrowed == MG_BORROWED_GROUND ? look->otherwise : borrowed;
    return borrowed == MG_BORROWED_GROUND ? cast->usual_ground : borrowed;
}

static void find_grounds(const mg_stage *stage, int32_t y)
{
    const mg_world_stage *world = stage->world;
    ptrdiff_t first = y * stage->stride - 1;
    int32_t count = stage->map->width + 2;
    const uint8_t *tiles = stage->tiles + first;
    uint8_t *restrict grounds = world->grounds + first, *restrict patchiness = world->patchiness + first;
    mg_patchiness_row(stage->map->x - 1, stage->map->y + y, count, patchiness);
    for (int32_t x = 0; x < count; x++) {
        uint8_t ground = world->cast.roles[tiles[x]].look.ground;
        if (ground == MG_BORROWED_GROUND)
            ground = borrow_ground(stage, tiles + x);
        uint8_t patch = world->cast.grounds[ground].patches;
        grounds[x] = patchiness[x] > PATCH_LEVEL ? patch : ground;
    }
}

static void find_corner_trees(const mg_stage *stage, int32_t y)
{
    const mg_world_stage *world = stage->world;
    const uint8_t *below = stage->tiles + y * stage->stride, *above = below - stage->stride;
    const uint8_t *woods = world->woods, *densities = world->wood_densities;
    uint8_t *restrict trees = world->corner_trees + y * stage->stride;
    int32_t count = stage->map->width + 1;
    mg_random_row(CORNER_SALT, stage->map->x, stage->map->y + y, count, world->bits);
    memset(trees, 0, (size_t)count);
    for (int32_t x = 0; x < count; x++) {
        uint8_t wood = woods[below[x]];
        if (!wood)
            continue;
        unsigned density =
            densities[above[x - 1]] + densities[above[x]] + densities[below[x - 1]] + densities[below[x]];
        trees[x] = (woods[above[x - 1]] == wood) & (woods[above[x]] == wood) & (woods[below[x - 1]] == wood) &
                   (mg_pick(world->bits[x], CORNERS * PERCENT) < density);
    }
}

/* For each cell, the neighbours whose ground is its own or lies over it. */
static void find_covered(const uint8_t *grounds, const ptrdiff_t *steps, int32_t count,
                         uint8_t *restrict covered)
{
    memset(covered, 0, (size_t)count);
    for (int i = 0; i < MG_NEIGHBOURS; i++) {
        const uint8_t *others = grounds + steps[i];
        uint8_t bit = (uint8_t)(1 << i);
        for (int32_t x = 0; x < count; x++)
            covered[x] |= others[x] >= grounds[x] ? bit : 0;
    }
}

static mg_sprite ground_sprite(const mg_stage *stage, const mg_cast_ground *ground, uint32_t bits)
{
    unsigned variant = mg_pick(bits, ground->count);
    return ground->own_tiles ? mg_own_sprite(&stage->art, ground->own_tiles[variant])
                             : (mg_sprite)(ground->first + variant);
}

static void lay_grounds(const mg_stage *stage, int32_t y)
{
    const mg_world_stage *world = stage->world;
    const uint8_t *grounds = world->grounds + y * stage->stride;
    mg_sprite *restrict fills = stage->row.layers[MG_LAYER_GROUND];
    int32_t width = stage->map->width;
    find_covered(grounds, stage->steps, width, world->covered);
    for (int32_t x = 0; x < width; x++) {
        const mg_cast_ground *ground = &world->cast.grounds[grounds[x]];
        fills[x] = ground_sprite(stage, ground, world->bits[x] >> 8);
        if (world->covered[x] == MG_ALL_NEIGHBOURS || !ground->edge)
            continue;
        uint8_t around[MG_NEIGHBOURS];
        for (int i = 0; i < MG_NEIGHBOURS; i++)
            around[i] = grounds[x + stage->steps[i]];
        fills[x] = ground_sprite(stage, &world->cast.grounds[commonest(around, grounds[x])], 0);
        stage->row.layers[MG_LAYER_BLEND][x] = mg_sprite_joined(ground->edge, world->covered[x]);
    }
}

/* With two links among those that it prefers it takes no others: a trail beside a road does not link to it.
 */
static mg_sprite joined_sprite(const mg_stage *stage, const mg_terrain_look *look, const uint8_t *cell)
{
    unsigned mask = look->prefers ? neighbours_in(stage, cell, look->prefers) : 0;
    if (mg_count_bits(mg_link_index(mask)) < 2)
        mask = look->joins ? neighbours_in(stage, cell, look->joins) : neighbours_alike(stage, cell);
    return mg_sprite_joined(look->set, mask);
}

/* The design goes partly by the patches, so that trees which are close in their set grow together in stands.
 */
static mg_sprite cluster_sprite(const mg_stage *stage, const mg_sprite_set *set, ptrdiff_t at, uint32_t bits)
{
    const uint8_t *north = stage->world->corner_trees + at, *south = north + stage->stride;
    int along = 2 * (stage->world->patchiness[at] - 128) + (uint8_t)bits;
    unsigned design = (unsigned)MG_CLAMP(along, 0, UINT8_MAX) * (set->count / MG_LINK_COUNT) / 256;
    return (mg_sprite)(set->first + design * MG_LINK_COUNT +
                       (north[1] | south[1] << 1 | south[0] << 2 | north[0] << 3));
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

static void lay_features(const mg_stage *stage, int32_t y)
{
    const mg_world_stage *world = stage->world;
    const mg_map *map = stage->map;
    mg_sprite *restrict features = stage->row.layers[MG_LAYER_FEATURES];
    for (int32_t x = 0, width = map->width; x < width; x++) {
        ptrdiff_t at = y * stage->stride + x;
        const uint8_t *cell = stage->tiles + at;
        const mg_role *role = &world->cast.roles[*cell];
        const mg_terrain_look *look = &role->look;
        uint32_t bits = world->bits[x];
        if (role->treatment == MG_SCATTERED) {
            features[x] = (mg_sprite)((role->first + mg_pick(bits, role->count)) * (bits >> 16 < role->odds));
        } else if (role->treatment == MG_CLUSTERED) {
            features[x] = cluster_sprite(stage, look->set, at, bits);
        } else if (role->treatment == MG_PEAKS) {
            features[x] = peak_sprite(stage, look->peaks, cell, map->x + x, map->y + y);
        } else if (look->open && world->grounds[at] == MG_BORROWED_GROUND) {
            features[x] = mg_sprite_variant(look->open, bits);
        } else {
            features[x] = joined_sprite(stage, look, cell);
            if (look->under)
                stage->row.layers[MG_LAYER_BLEND][x] =
                    mg_sprite_joined(look->under, neighbours_in(stage, cell, look->under_joins));
        }
    }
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
    lay_grounds(stage, y);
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

static void note_groups(mg_world_stage *world, size_t terrain_count)
{
    for (size_t id = 0; id < terrain_count; id++) {
        const mg_role *role = &world->cast.roles[id];
        bool is_wood = role->treatment == MG_CLUSTERED && role->look.in;
        world->groups[id] = role->look.in;
        world->woods[id] = is_wood ? (uint8_t)(1 + mg_lowest_bit(role->look.in)) : 0;
        world->wood_densities[id] = role->look.density;
    }
}

static uint8_t *take_plane(const mg_stage *stage)
{
    uint8_t *plane = MG_TAKE(stage->arena, uint8_t, stage->stride * (stage->map->height + 2));
    return plane ? plane + stage->stride + 1 : NULL;
}

bool mg_world_stage_begin(mg_stage *stage)
{
    const mg_map *map = stage->map;
    mg_world_stage *world = MG_TAKE(stage->arena, mg_world_stage, 1);
    if (!world)
        return false;
    world->grounds = take_plane(stage);
    world->patchiness = take_plane(stage);
    world->corner_trees = take_plane(stage);
    world->bits = MG_TAKE(stage->arena, uint32_t, map->width + 2);
    world->lots = MG_ZEROED(stage->arena, mg_known_lots, 1);
    world->covered = MG_TAKE(stage->arena, uint8_t, map->width + 2);
    if (!world->grounds || !world->patchiness || !world->corner_trees || !world->bits || !world->lots ||
        !world->covered)
        return false;
    stage->world = world;
    mg_cast_world(stage, &world->cast);
    note_groups(world, map->legend->count);
    for (int32_t y = -1; y <= map->height; y++)
        find_grounds(stage, y);
    for (int32_t y = 0; y <= map->height; y++)
        find_corner_trees(stage, y);
    mg_put_buildings(stage);
    put_sites(stage);
    return true;
}

/* Sprites for the world. A cell's depend only on its position and on the terrain within MG_BORDER of it, so
 * windows meet without seams. */
#include "render/stage.h"

#include "base/numbers.h"
#include "base/random.h"
#include "map/terrain.h"
#include "render/patterns.h"

/* Where two meet, the later lies over the earlier. */
typedef enum {
    BEACH,
    DESERT,
    SCRUB,
    TUNDRA,
    HEATH,
    FIELD,
    MEADOW,
    HILLS,
    SWAMP,
    WOODLAND,
    ROCK,
    SCREE,
    SNOW,
    ICE,
    LAWN,
    PAVING,
    GROUND_COUNT,
    BORROWED = GROUND_COUNT /* Whatever the cells around have. */
} ground;

static const char *const ground_names[GROUND_COUNT] = {
    "beach", "desert",   "scrub", "tundra", "heath", "field", "meadow", "hills",
    "swamp", "woodland", "rock",  "scree",  "snow",  "ice",   "lawn",   "paving",
};

typedef enum { SCATTERED, WATER, WAY, BRIDGE, CLUSTER, RANGE, BUILDING, SITE } treatment;

#define BIT(index) (1U << (index))
enum {
    WATERS = BIT(MG_SEA) | BIT(MG_RIVER) | BIT(MG_LAKE) | BIT(MG_LAKE_SHORE) | BIT(MG_BRIDGE),
    ROADS = BIT(MG_ROAD) | BIT(MG_BRIDGE),
    WAYS = ROADS | BIT(MG_TRAIL) | BIT(MG_SITE),
    PATCHY = BIT(DESERT) | BIT(TUNDRA) | BIT(FIELD) | BIT(ROCK) | BIT(SNOW),
    WOODS = BIT(MG_FOREST) | BIT(MG_THICK_FOREST),
};

static const struct {
    ground ground;
    treatment treatment;
    const char *set;
    uint32_t joins;   /* A bit for each terrain that counts as its kind. */
    unsigned density; /* Percent. Of cells if scattered; of corners in a cluster. */
} looks[MG_TERRAIN_COUNT] = {
    [MG_FIELD] = {FIELD, SCATTERED, "field_plants", 0, 7},
    [MG_SEA] = {BORROWED, WATER, "sea", WATERS, 0},
    [MG_BEACH] = {BEACH, SCATTERED, "beach_litter", 0, 5},
    [MG_RIVER] = {BORROWED, WATER, "river", WATERS, 0},
    [MG_LAKE] = {BORROWED, WATER, "river", WATERS, 0},
    [MG_LAKE_SHORE] = {BORROWED, WATER, "river", WATERS, 0},
    [MG_FOREST] = {WOODLAND, CLUSTER, "forest", WOODS, 40},
    [MG_THICK_FOREST] = {WOODLAND, CLUSTER, "thick_forest", WOODS, 96},
    [MG_SWAMP] = {SWAMP, SCATTERED, "swamp_plants", 0, 75},
    [MG_ROAD] = {BORROWED, WAY, "road", ROADS, 0},
    [MG_HOUSE] = {LAWN, BUILDING, "house_", 0, 0},
    [MG_SHOP] = {PAVING, BUILDING, "shop_", 0, 0},
    [MG_PARK] = {LAWN, BUILDING, "park_", 0, 0},
    [MG_HILLS] = {HILLS, RANGE, "hills_", 0, 0},
    [MG_MOUNTAIN] = {ROCK, RANGE, "mountain_", 0, 0},
    [MG_SNOW] = {SNOW, SCATTERED, "snow_drifts", 0, 16},
    [MG_DESERT] = {DESERT, SCATTERED, "desert_plants", 0, 14},
    [MG_TUNDRA] = {TUNDRA, SCATTERED, "tundra_plants", 0, 14},
    [MG_BRIDGE] = {BORROWED, BRIDGE, "bridge", WAYS, 0},
    [MG_TRAIL] = {BORROWED, WAY, "trail", WAYS, 0},
    [MG_SITE] = {BORROWED, SITE, "site", 0, 0},
};

/* mg_map.detail holds a building's size, row and column as digits in this base. */
enum { LOT_BASE = 5, MAX_BUILDING_SIZE = 5 };

/* Open country would be one flat colour, so above this it has the next ground in the list instead. */
enum { PATCH_LEVEL = 140 };

enum { CELL_SALT = 1, CORNER_SALT = 2 };

typedef struct {
    const mg_stage *stage;
    const uint8_t *grounds; /* Laid out like the stage's tiles, and good for one cell past the map. */
    const mg_sprite_set *ground_sets[GROUND_COUNT], *edge_sets[GROUND_COUNT];
    const mg_sprite_set *sets[MG_TERRAIN_COUNT][MAX_BUILDING_SIZE + 1]; /* By size, or else at 0. */
    const mg_sprite_set *open_water, *bridge_water;
} painter;

static void find_sets(painter *p)
{
    const mg_stage *stage = p->stage;
    for (int i = 0; i < GROUND_COUNT; i++) {
        p->ground_sets[i] = mg_stage_set(stage, "ground_", ground_names[i]);
        p->edge_sets[i] = i > 0 ? mg_stage_set(stage, "edge_", ground_names[i]) : NULL;
    }
    for (int terrain = 0; terrain < MG_TERRAIN_COUNT; terrain++) {
        if (looks[terrain].treatment != BUILDING && looks[terrain].treatment != RANGE) {
            p->sets[terrain][0] = mg_stage_set(stage, "", looks[terrain].set);
            continue;
        }
        for (int size = 1; size <= MAX_BUILDING_SIZE; size++)
            p->sets[terrain][size] =
                mg_tileset_find(stage->tileset, looks[terrain].set, (char[]){(char)('0' + size), '\0'});
    }
    p->open_water = mg_stage_set(stage, "", "open_water");
    p->bridge_water = mg_stage_set(stage, "", "bridge_water");
}

static unsigned neighbours_in(const mg_stage *stage, ptrdiff_t at, uint32_t terrains)
{
    unsigned mask = 0;
    for (int i = 0; i < MG_NEIGHBOURS; i++)
        mask |= (terrains >> stage->tiles[at + stage->steps[i]] & 1) << i;
    return mask;
}

/* The commonest of the neighbours' grounds that come before `limit`, or else BORROWED. Edges count double. */
static ground commonest(const uint8_t around[MG_NEIGHBOURS], ground limit)
{
    int votes[GROUND_COUNT + 1] = {0};
    ground best = BORROWED;
    for (int i = 0; i < MG_NEIGHBOURS; i++) {
        if (around[i] >= limit)
            continue;
        votes[around[i]] += i % 2 ? 1 : 2;
        if (votes[around[i]] > votes[best])
            best = around[i];
    }
    return best;
}

/* Open water stays BORROWED: no ground shows there. */
static ground ground_of(const mg_stage *stage, ptrdiff_t at)
{
    uint8_t terrain = stage->tiles[at];
    if (looks[terrain].ground != BORROWED)
        return looks[terrain].ground;
    if (WATERS & BIT(terrain) && neighbours_in(stage, at, WATERS) == MG_ALL_NEIGHBOURS)
        return BORROWED;
    uint8_t around[MG_NEIGHBOURS];
    for (int i = 0; i < MG_NEIGHBOURS; i++)
        around[i] = (uint8_t)looks[stage->tiles[at + stage->steps[i]]].ground;
    ground borrowed = commonest(around, PAVING);
    return borrowed == BORROWED ? FIELD : borrowed;
}

static void lay_ground(const painter *p, ptrdiff_t at, uint64_t bits, mg_stack *stack)
{
    ground own = p->grounds[at];
    if (own == BORROWED)
        return;
    uint8_t around[MG_NEIGHBOURS];
    unsigned covered = 0;
    for (int i = 0; i < MG_NEIGHBOURS; i++) {
        around[i] = p->grounds[at + p->stage->steps[i]];
        covered |= (unsigned)(around[i] >= own) << i;
    }
    if (covered == MG_ALL_NEIGHBOURS) {
        stack->layers[MG_LAYER_GROUND] = mg_sprite_variant(p->ground_sets[own], bits);
    } else {
        stack->layers[MG_LAYER_GROUND] = p->ground_sets[commonest(around, own)]->first;
        stack->layers[MG_LAYER_BLEND] = mg_sprite_joined(p->stage->tileset, p->edge_sets[own], covered);
    }
}

/* A trail that only runs beside a road does not link to it. */
static unsigned way_links(const mg_stage *stage, ptrdiff_t at)
{
    if (stage->tiles[at] == MG_TRAIL) {
        unsigned onward = neighbours_in(stage, at, WAYS & ~BIT(MG_ROAD));
        if (mg_count_bits(mg_link_index(onward)) >= 2)
            return onward;
    }
    return neighbours_in(stage, at, looks[stage->tiles[at]].joins);
}

/* Partly by the patches, so that trees which are close in their set grow together in stands. */
static unsigned tree_design(const mg_sprite_set *set, uint64_t bits, int64_t x, int64_t y)
{
    int along = 2 * (mg_patchiness(x, y) - 128) + (uint8_t)bits;
    return (unsigned)MG_CLAMP(along, 0, UINT8_MAX) * (set->count / MG_LINK_COUNT) / 256;
}

/* A tree may stand on a corner inside the cluster. All four cells there come to the same verdict. */
static unsigned cluster_corners(const mg_stage *stage, ptrdiff_t at, int64_t x, int64_t y)
{
    static const int corner_x[] = {1, 1, 0, 0}, corner_y[] = {0, 1, 1, 0};
    uint32_t joins = looks[stage->tiles[at]].joins;
    unsigned chosen = 0;
    for (int corner = 0; corner < 4; corner++) {
        const uint8_t *below = stage->tiles + at + corner_y[corner] * stage->stride + corner_x[corner];
        const uint8_t *above = below - stage->stride;
        uint32_t terrains = BIT(above[-1]) | BIT(above[0]) | BIT(below[-1]) | BIT(below[0]);
        unsigned density = looks[above[-1]].density + looks[above[0]].density + looks[below[-1]].density +
                           looks[below[0]].density;
        uint64_t bits = mg_hash_at(CORNER_SALT, x + corner_x[corner], y + corner_y[corner]);
        chosen |= (unsigned)(((terrains & ~joins) == 0) & (mg_pick(bits, 4 * 100) < density)) << corner;
    }
    return chosen;
}

static const mg_footprint single_cell = {1, 0, 0};

static mg_footprint building_lot(unsigned detail)
{
    mg_footprint found = {(int)detail / (LOT_BASE * LOT_BASE), detail % LOT_BASE,
                          detail / LOT_BASE % LOT_BASE};
    return found.size <= MAX_BUILDING_SIZE && MG_MAX(found.column, found.row) < found.size ? found
                                                                                           : single_cell;
}

/* A large peak needs its whole square to be of one terrain. */
static mg_footprint range_lot(const mg_stage *stage, ptrdiff_t at, int64_t x, int64_t y)
{
    mg_footprint found = mg_peak_lot(x, y);
    for (int row = 0; row < found.size; row++)
        for (int column = 0; column < found.size; column++)
            if (stage->tiles[at + (row - found.row) * stage->stride + column - found.column] !=
                stage->tiles[at])
                return single_cell;
    return found;
}

/* A size that has no drawing is filled with drawings of one cell. */
static mg_sprite lot_sprite(const painter *p, uint8_t terrain, mg_footprint place, int64_t x, int64_t y)
{
    if (!p->sets[terrain][place.size])
        place = single_cell;
    const mg_sprite_set *set = p->sets[terrain][place.size];
    unsigned tiles = place.size * place.size;
    unsigned design = mg_pick(mg_hash_at(CELL_SALT, x - place.column, y - place.row), set->count / tiles);
    return (mg_sprite)(set->first + design * tiles + place.row * place.size + place.column);
}

static mg_stack paint(const painter *p, int32_t column, int32_t row)
{
    const mg_stage *stage = p->stage;
    const mg_map *map = stage->map;
    ptrdiff_t at = row * stage->stride + column;
    int64_t x = map->x + column, y = map->y + row;
    uint8_t terrain = stage->tiles[at];
    unsigned detail = map->detail ? map->detail[(size_t)row * map->width + column] : 0;
    const mg_sprite_set *set = p->sets[terrain][0];
    uint64_t bits = mg_hash_at(CELL_SALT, x, y);

    mg_stack stack = {0};
    lay_ground(p, at, bits >> 32, &stack);
    mg_sprite *feature = &stack.layers[MG_LAYER_FEATURES];
    switch (looks[terrain].treatment) {
    case SCATTERED:
        if (mg_pick(bits >> 16, 100) < looks[terrain].density)
            *feature = mg_sprite_variant(set, bits);
        break;
    case WATER:
        *feature = p->grounds[at] == BORROWED
                       ? mg_sprite_variant(p->open_water, bits)
                       : mg_sprite_joined(stage->tileset, set, neighbours_in(stage, at, WATERS));
        break;
    case BRIDGE:
        stack.layers[MG_LAYER_BLEND] =
            mg_sprite_joined(stage->tileset, p->bridge_water, neighbours_in(stage, at, WATERS));
        /* Falls through. */
    case WAY:
        *feature = mg_sprite_joined(stage->tileset, set, way_links(stage, at));
        break;
    case CLUSTER:
        *feature = (mg_sprite)(set->first + tree_design(set, bits, x, y) * MG_LINK_COUNT +
                               cluster_corners(stage, at, x, y));
        break;
    case RANGE:
        *feature = lot_sprite(p, terrain, range_lot(stage, at, x, y), x, y);
        break;
    case BUILDING:
        *feature = lot_sprite(p, terrain, building_lot(detail), x, y);
        break;
    case SITE:
        *feature = (mg_sprite)(set->first + detail % set->count);
        break;
    }
    return stack;
}

bool mg_stage_world(const mg_stage *stage, mg_arena *arena, mg_stack *cells)
{
    const mg_map *map = stage->map;
    uint8_t *grounds = MG_TAKE(arena, uint8_t, stage->stride * (map->height + 2));
    if (!grounds)
        return false;
    grounds += stage->stride + 1;
    for (int32_t y = -1; y <= map->height; y++) {
        for (int32_t x = -1; x <= map->width; x++) {
            ptrdiff_t at = y * stage->stride + x;
            ground own = ground_of(stage, at);
            grounds[at] =
                (uint8_t)(own + (PATCHY & BIT(own) && mg_patchiness(map->x + x, map->y + y) > PATCH_LEVEL));
        }
    }

    painter p = {.stage = stage, .grounds = grounds};
    find_sets(&p);
    for (int32_t y = 0; y < map->height; y++)
        for (int32_t x = 0; x < map->width; x++)
            *cells++ = paint(&p, x, y);
    return true;
}

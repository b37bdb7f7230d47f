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

MG_INLINE void look_up_woods(const mg_stage *stage, int32_t y)
{
    mg_look_up_halves(stage->world->woods, stage->tiles + y * stage->stride - 1, stage->map->width + 2,
                      stage->world->wood_rows[y & 1]);
}

/* A tree may stand on a corner whose four cells are of one wood. They all come to the same verdict. */
MG_INLINE void find_corner_trees_body(const mg_stage_row *job)
{
    const mg_stage *stage = job->stage;
    const int32_t y = job->y;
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

MG_KERNEL(find_corner_trees, mg_stage_row)

/* With two links among those that it prefers it takes no others: a trail beside a road does not link to it.
 */
static mg_sprite joined_sprite(const mg_stage *stage, const mg_terrain_look *look, const uint8_t *cell)
{
    unsigned mask = look->prefers ? mg_neighbours_in(stage, cell, look->prefers) : 0;
    if (mg_count_bits(mg_link_index(mask)) < 2)
        mask = look->joins ? mg_neighbours_in(stage, cell, look->joins) : neighbours_alike(stage, cell);
    return mg_sprite_joined(look->set, mask);
}

static void lay_joined(const mg_stage *stage, int32_t x, int32_t y)
{
    const mg_world_stage *world = stage->world;
    ptrdiff_t at = y * stage->stride + x;
    const mg_terrain_look *look = &world->cast.roles[stage->tiles[at]].look;
    bool is_open = look->open && world->grounds[at] == MG_BORROWED_GROUND;
    stage->row.layers[MG_LAYER_FEATURES][x] = is_open ? mg_sprite_variant(look->open, world->bits[x])
                                                      : joined_sprite(stage, look, stage->tiles + at);
}

static void lay_under(const mg_stage *stage, int32_t x, int32_t y)
{
    const uint8_t *cell = stage->tiles + y * stage->stride + x;
    const mg_terrain_look *look = &stage->world->cast.roles[*cell].look;
    stage->row.layers[MG_LAYER_BLEND][x] =
        mg_sprite_joined(look->under, mg_neighbours_in(stage, cell, look->under_joins));
}

/* For a cell of wood: the corners that have trees, and how far along its set its design is, in 256ths. */
MG_INLINE void find_stands(const mg_stage *stage, int32_t y, uint8_t *restrict corners,
                           uint8_t *restrict stands)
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

MG_INLINE void scatter(const mg_stage *stage, int32_t y)
{
    const mg_world_stage *world = stage->world;
    const uint8_t *corners = world->bytes[0], *stands = world->bytes[1];
    const uint32_t *bits = world->bits;
    const mg_growth *growths = world->growth_row;
    mg_sprite *restrict features = stage->row.layers[MG_LAYER_FEATURES];
    uint8_t *restrict habits = world->habits;
    find_stands(stage, y, world->bytes[0], world->bytes[1]);
    MG_VECTOR_LOOP
    for (int32_t x = 0, width = stage->map->width; x < width; x++) {
        const uint32_t sprites = growths[x].sprites, habit = growths[x].habit, random = bits[x],
                       stand = stands[x];
        const uint32_t in_stands = 0U - ((habit & MG_GROWS_IN_STANDS) != 0);
        const uint32_t is_there = 0U - (random >> 16 < (habit & (MG_GROWS_IN_STANDS - 1)));
        const uint32_t design = mg_pick((random & ~in_stands) | (stand << 8 & in_stands), sprites >> 16);
        features[x] =
            (mg_sprite)((sprites + design + (design * (MG_LINK_COUNT - 1) & in_stands) + corners[x]) &
                        is_there);
        habits[x] = (uint8_t)(habit >> MG_ODDS_BITS);
    }
}

MG_INLINE int32_t list_cells(const mg_stage *stage, uint32_t habit)
{
    const uint8_t *habits = stage->world->habits;
    uint8_t *restrict flags = stage->world->flags;
    const int32_t width = stage->map->width;
    for (int32_t x = 0; x < width; x++)
        flags[x] = (habits[x] & habit >> MG_ODDS_BITS) ? UINT8_MAX : 0;
    return mg_list_flagged(flags, width, stage->world->listed);
}

MG_INLINE void lay_row_body(const mg_stage_row *job)
{
    const mg_stage *stage = job->stage;
    const mg_world_stage *world = stage->world;
    const int32_t y = job->y, width = stage->map->width;
    const uint8_t *tiles = stage->tiles + y * stage->stride;
    mg_growth *restrict growths = world->growth_row;
    mg_random_row(MG_CELL_SALT, stage->map->x, stage->map->y + y, width, world->bits);
    mg_lay_grounds(stage, y);
    MG_UNROLLED_LOOP
    for (int32_t x = 0; x < width; x++)
        growths[x] = world->growths[tiles[x]];
    scatter(stage, y);
    mg_lay_peaks(stage, y, world->listed, list_cells(stage, MG_GROWS_PEAKS));
    for (int32_t i = 0, count = list_cells(stage, MG_GROWS_JOINED); i < count; i++)
        lay_joined(stage, world->listed[i], y);
    for (int32_t i = 0, count = list_cells(stage, MG_HAS_UNDERLAY); i < count; i++)
        lay_under(stage, world->listed[i], y);
}

MG_KERNEL(lay_row, mg_stage_row)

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
    lay_row(stage->world->simd, &(mg_stage_row){stage, y});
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

static uint32_t run_of(mg_sprite first, unsigned count)
{
    return first | count << 16;
}

static mg_growth growth_of(const mg_role *role)
{
    const mg_terrain_look *look = &role->look;
    if (role->treatment == MG_SCATTERED)
        return (mg_growth){run_of(role->first, role->count), role->odds};
    if (role->treatment == MG_CLUSTERED)
        return (mg_growth){run_of(look->set->first, look->set->count / MG_LINK_COUNT),
                           ALWAYS | MG_GROWS_IN_STANDS};
    uint32_t habit = role->treatment == MG_PEAKS ? MG_GROWS_PEAKS : MG_GROWS_JOINED;
    return (mg_growth){0, habit | (look->under ? MG_HAS_UNDERLAY : 0)};
}

static void note_terrain(mg_world_stage *world, size_t id)
{
    const mg_role *role = &world->cast.roles[id];
    const mg_terrain_look *look = &role->look;
    const mg_cast_ground *ground = &world->cast.grounds[look->ground];
    bool is_wood = role->treatment == MG_CLUSTERED && look->in;
    world->groups[id] = look->in;
    world->usual_grounds[id] = (uint16_t)(look->ground | ground->patches << 8);
    world->lent_grounds[id] = ground->kept ? MG_BORROWED_GROUND : look->ground;
    world->woods[id] = is_wood ? (uint16_t)((1 + mg_lowest_bit(look->in)) << 8 | look->density) : 0;
    world->growths[id] = growth_of(role);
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
    world->words = MG_TAKE(stage->arena, uint32_t, count);
    world->listed = MG_TAKE(stage->arena, uint16_t, count);
    world->halves = MG_TAKE(stage->arena, uint16_t, count);
    world->flags = MG_ZEROED(stage->arena, uint8_t, count + MG_FLAGS_AT_ONCE);
    world->habits = MG_TAKE(stage->arena, uint8_t, count);
    world->growth_row = MG_TAKE(stage->arena, mg_growth, count);
    world->lots = MG_ZEROED(stage->arena, mg_peak_lot, stage->map->width + MG_BORDER);
    bool taken = world->grounds && world->patchiness && world->corner_trees && world->bits && world->words &&
                 world->listed && world->halves && world->flags && world->habits && world->growth_row &&
                 world->lots;
    for (int i = 0; i < 2; i++) {
        world->wood_rows[i] = MG_TAKE(stage->arena, uint16_t, count);
        world->bytes[i] = MG_TAKE(stage->arena, uint8_t, count);
        taken = taken && world->wood_rows[i] && world->bytes[i];
    }
    return taken;
}

bool mg_world_stage_begin(mg_stage *stage, mg_simd simd)
{
    const mg_map *map = stage->map;
    mg_world_stage *world = MG_ZEROED(stage->arena, mg_world_stage, 1);
    if (!world || !take_room(stage, world))
        return false;
    stage->world = world;
    world->simd = simd;
    mg_cast_world(stage, &world->cast);
    for (size_t i = 0; i < MG_COUNT(world->fills); i++)
        world->fills[i] = run_of(world->cast.grounds[i].first, world->cast.grounds[i].count);
    for (size_t id = 0; id < map->legend->count; id++)
        note_terrain(world, id);
    for (int32_t y = -1; y <= map->height; y++)
        mg_find_grounds(stage, y);
    look_up_woods(stage, -1);
    for (int32_t y = 0; y <= map->height; y++)
        find_corner_trees(simd, &(mg_stage_row){stage, y});
    mg_put_buildings(stage);
    put_sites(stage);
    return true;
}

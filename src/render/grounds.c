/* The ground under each cell of the world, and the edges where one laps over another. */
#include "render/world_stage.h"

#include "base/numbers.h"

#include <string.h>

/* Open country would be one flat colour, so where the patchiness is above this a ground has its patches. */
enum { PATCH_LEVEL = 140 };

/* MG_BORROWED_GROUND if they all are. Edges count double. */
static uint8_t commonest(const uint8_t around[MG_NEIGHBOURS])
{
    uint8_t best = MG_BORROWED_GROUND;
    int most = 0;
    for (int i = 0; i < MG_NEIGHBOURS; i++) {
        int votes = 0;
        for (int j = 0; j < MG_NEIGHBOURS; j++)
            votes += (around[j] == around[i]) * (2 - j % 2);
        votes = around[i] == MG_BORROWED_GROUND ? 0 : votes;
        best = votes > most ? around[i] : best;
        most = MG_MAX(votes, most);
    }
    return best;
}

static bool is_amid_its_kind(const uint8_t *cell, ptrdiff_t stride)
{
    const uint8_t three[] = {*cell, *cell, *cell};
    return !memcmp(cell - stride - 1, three, sizeof three) && !memcmp(cell - 1, three, sizeof three) &&
           !memcmp(cell + stride - 1, three, sizeof three);
}

/* Open water borrows none: no ground shows there. */
static uint8_t borrow_ground(const mg_stage *stage, const uint8_t *cell)
{
    const mg_cast *cast = &stage->world->cast;
    const mg_terrain_look *look = &cast->roles[*cell].look;
    uint32_t water = look->open ? look->joins : look->under_joins;
    if (water & look->in &&
        (is_amid_its_kind(cell, stage->stride) || mg_neighbours_in(stage, cell, water) == MG_ALL_NEIGHBOURS))
        return MG_BORROWED_GROUND;
    uint8_t around[MG_NEIGHBOURS];
    for (int i = 0; i < MG_NEIGHBOURS; i++) {
        uint8_t ground = stage->world->usual_grounds[cell[stage->steps[i]]];
        around[i] = cast->grounds[ground].kept ? MG_BORROWED_GROUND : ground;
    }
    uint8_t borrowed = commonest(around);
    borrowed = borrowed == MG_BORROWED_GROUND ? look->otherwise : borrowed;
    return borrowed == MG_BORROWED_GROUND ? cast->usual_ground : borrowed;
}

void mg_find_grounds(const mg_stage *stage, int32_t y)
{
    const mg_world_stage *world = stage->world;
    ptrdiff_t first = y * stage->stride - 1;
    int32_t count = stage->map->width + 2;
    const uint8_t *tiles = stage->tiles + first;
    uint8_t *restrict grounds = world->grounds + first, *restrict patchiness = world->patchiness + first;
    uint8_t *restrict patches = world->bytes[0];
    mg_patchiness_row(stage->map->x - 1, stage->map->y + y, count, patchiness);
    for (int32_t x = 0; x < count; x++) {
        uint8_t ground = world->usual_grounds[tiles[x]];
        if (ground == MG_BORROWED_GROUND)
            ground = borrow_ground(stage, tiles + x);
        grounds[x] = ground;
        patches[x] = world->cast.grounds[ground].patches;
    }
    for (int32_t x = 0; x < count; x++) {
        uint8_t patch = patches[x], ground = grounds[x];
        grounds[x] = patchiness[x] > PATCH_LEVEL ? patch : ground;
    }
}

/* For each cell: the neighbours whose ground is its own or lies over it, and the highest ground of the
 * others. */
static void compare_neighbours(const uint8_t *grounds, ptrdiff_t stride, int32_t count,
                               uint8_t *restrict covered, uint8_t *restrict beneath)
{
    const uint8_t *north = grounds - stride, *south = grounds + stride;
    MG_VECTOR_LOOP
    for (int32_t x = 0; x < count; x++) {
        const uint8_t around[] = {north[x], north[x + 1], grounds[x + 1], south[x + 1],
                                  south[x], south[x - 1], grounds[x - 1], north[x - 1]};
        uint8_t mask = 0, highest = 0;
        for (int i = 0; i < MG_NEIGHBOURS; i++) {
            uint8_t is_lower = around[i] < grounds[x] ? UINT8_MAX : 0, lower = around[i] & is_lower;
            mask |= (uint8_t)(1 << i) & (uint8_t)~is_lower;
            highest = lower > highest ? lower : highest;
        }
        covered[x] = mask;
        beneath[x] = highest;
    }
}

static mg_sprite ground_sprite(const mg_art *art, const mg_cast_ground *ground, uint32_t bits)
{
    unsigned variant = mg_pick(bits, ground->count);
    return ground->own_tiles ? mg_own_sprite(art, ground->own_tiles[variant])
                             : (mg_sprite)(ground->first + variant);
}

void mg_lay_grounds(const mg_stage *stage, int32_t y)
{
    const mg_world_stage *world = stage->world;
    const mg_cast_ground *cast = world->cast.grounds;
    const uint8_t *grounds = world->grounds + y * stage->stride;
    const uint32_t *bits = world->bits;
    uint8_t *covered = world->bytes[0], *beneath = world->bytes[1];
    mg_sprite *restrict fills = stage->row.layers[MG_LAYER_GROUND], *restrict edges =
                                                                        stage->row.layers[MG_LAYER_BLEND];
    uint16_t *restrict listed = world->listed;
    int32_t width = stage->map->width, count = 0;
    compare_neighbours(grounds, stage->stride, width, covered, beneath);
    for (int32_t x = 0; x < width; x++) {
        fills[x] = ground_sprite(&stage->art, &cast[grounds[x]], bits[x] >> 8);
        listed[count] = (uint16_t)x;
        count += covered[x] != MG_ALL_NEIGHBOURS;
    }
    for (int32_t i = 0; i < count; i++) {
        int32_t x = listed[i];
        if (!cast[grounds[x]].edge)
            continue;
        fills[x] = ground_sprite(&stage->art, &cast[beneath[x]], 0);
        edges[x] = mg_sprite_joined(cast[grounds[x]].edge, covered[x]);
    }
}

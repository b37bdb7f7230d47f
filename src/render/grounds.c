/* The ground under each cell of the world, and the edges where one laps over another. */
#include "render/world_stage.h"

#include "base/numbers.h"

/* Open country would be one flat colour, so where the patchiness is above this a ground has its patches. */
enum { PATCH_LEVEL = 140 };

/* MG_BORROWED_GROUND if they all are. Edges count double. */
static uint8_t commonest(const uint8_t around[MG_NEIGHBOURS])
{
    /* Mostly there is only one to choose. With 1 added, MG_BORROWED_GROUND is the least. */
    uint8_t lowest = MG_BORROWED_GROUND, after_highest = 0;
    for (int i = 0; i < MG_NEIGHBOURS; i++) {
        lowest = MG_MIN(lowest, around[i]);
        after_highest = MG_MAX(after_highest, (uint8_t)(around[i] + 1));
    }
    if ((uint8_t)(lowest + 1) == after_highest)
        return lowest;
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

/* Open water borrows none: no ground shows there. */
static uint8_t borrow_ground(const mg_stage *stage, const uint8_t *cell)
{
    const mg_cast *cast = &stage->world->cast;
    const mg_terrain_look *look = &cast->roles[*cell].look;
    uint32_t water = look->open ? look->joins : look->under_joins;
    if (water & look->in && (mg_is_amid_its_kind(cell, stage->stride) ||
                             mg_neighbours_in(stage, cell, water) == MG_ALL_NEIGHBOURS))
        return MG_BORROWED_GROUND;
    uint8_t around[MG_NEIGHBOURS];
    for (int i = 0; i < MG_NEIGHBOURS; i++)
        around[i] = stage->world->lent_grounds[cell[stage->steps[i]]];
    uint8_t borrowed = commonest(around);
    borrowed = borrowed == MG_BORROWED_GROUND ? look->otherwise : borrowed;
    return borrowed == MG_BORROWED_GROUND ? cast->usual_ground : borrowed;
}

MG_INLINE void find_grounds_body(const mg_stage_row *job)
{
    const mg_stage *stage = job->stage;
    const mg_world_stage *world = stage->world;
    const ptrdiff_t first = job->y * stage->stride - 1;
    const int32_t count = stage->map->width + 2;
    const uint8_t *tiles = stage->tiles + first, *patchiness = world->patchiness + first;
    uint8_t *restrict grounds = world->grounds + first, *restrict borrows = world->flags;
    uint16_t *restrict usual = world->halves;
    mg_look_up_halves(world->usual_grounds, tiles, count, usual);
    MG_VECTOR_LOOP
    for (int32_t x = 0; x < count; x++) {
        uint8_t ground = (uint8_t)usual[x], patch = (uint8_t)(usual[x] >> 8);
        grounds[x] = patchiness[x] > PATCH_LEVEL ? patch : ground;
        borrows[x] = ground == MG_BORROWED_GROUND ? UINT8_MAX : 0;
    }
    for (int32_t i = 0, listed = mg_list_flagged(borrows, count, world->listed); i < listed; i++) {
        int32_t x = world->listed[i];
        uint8_t ground = borrow_ground(stage, tiles + x), patch = world->cast.grounds[ground].patches;
        grounds[x] = patchiness[x] > PATCH_LEVEL ? patch : ground;
    }
}

MG_KERNEL(find_grounds, mg_stage_row)

void mg_find_grounds(const mg_stage *stage, int32_t y)
{
    const mg_map *map = stage->map;
    mg_patchiness_row(stage->world->simd, map->x - 1, map->y + y, map->width + 2,
                      stage->world->patchiness + y * stage->stride - 1);
    find_grounds(stage->world->simd, &(mg_stage_row){stage, y});
}

/* For each cell: the neighbours whose ground is its own or lies over it, and the highest ground of the
 * others. */
MG_INLINE void compare_neighbours(const uint8_t *grounds, ptrdiff_t stride, int32_t count,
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

/* For a pack's own ground, `chosen` is so far only the number of a variant. */
MG_INLINE mg_sprite settle_fill(const mg_art *art, const mg_cast_ground *ground, mg_sprite chosen)
{
    return ground->own_tiles ? mg_own_sprite(art, ground->own_tiles[chosen]) : chosen;
}

MG_INLINE void lay_fills(const mg_stage *stage, const uint8_t *grounds)
{
    const mg_world_stage *world = stage->world;
    const int32_t width = stage->map->width;
    const uint32_t *bits = world->bits;
    uint32_t *restrict sets = world->words;
    mg_sprite *restrict fills = stage->row.layers[MG_LAYER_GROUND];
    MG_UNROLLED_LOOP
    for (int32_t x = 0; x < width; x++)
        sets[x] = world->fills[grounds[x]];
    for (int32_t x = 0; x < width; x++)
        fills[x] = (mg_sprite)(sets[x] + mg_pick(bits[x] >> 8, sets[x] >> 16));
    for (int32_t x = 0; stage->art.own && x < width; x++)
        fills[x] = settle_fill(&stage->art, &world->cast.grounds[grounds[x]], fills[x]);
}

MG_INLINE void lay_grounds_body(const mg_stage_row *job)
{
    const mg_stage *stage = job->stage;
    const mg_world_stage *world = stage->world;
    const mg_cast_ground *cast = world->cast.grounds;
    const uint8_t *grounds = world->grounds + job->y * stage->stride;
    const int32_t width = stage->map->width;
    uint8_t *covered = world->bytes[0], *beneath = world->bytes[1], *restrict laps = world->flags;
    lay_fills(stage, grounds);
    compare_neighbours(grounds, stage->stride, width, covered, beneath);
    for (int32_t x = 0; x < width; x++)
        laps[x] = ((covered[x] != MG_ALL_NEIGHBOURS) & (grounds[x] != MG_BORROWED_GROUND)) ? UINT8_MAX : 0;
    for (int32_t i = 0, listed = mg_list_flagged(laps, width, world->listed); i < listed; i++) {
        int32_t x = world->listed[i];
        if (!cast[grounds[x]].edge)
            continue;
        stage->row.layers[MG_LAYER_GROUND][x] =
            settle_fill(&stage->art, &cast[beneath[x]], (mg_sprite)world->fills[beneath[x]]);
        stage->row.layers[MG_LAYER_BLEND][x] = mg_sprite_joined(cast[grounds[x]].edge, covered[x]);
    }
}

MG_KERNEL(lay_grounds, mg_stage_row)

void mg_lay_grounds(const mg_stage *stage, int32_t y)
{
    lay_grounds(stage->world->simd, &(mg_stage_row){stage, y});
}

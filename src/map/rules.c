/* Chooses a sprite and a transform for each cell. */
#include "map/rules.h"

#include "base/random.h"
#include "base/spelling.h"
#include "map/autotile.h"
#include "map/tile.h"

#include <string.h>

enum { VARIANT_SALT = 0x72756c65, OUTSIDE = UINT8_MAX, TILE_IDS = UINT8_MAX + 1 };
_Static_assert(MG_MAX_TILES <= (int)OUTSIDE, "no legend reaches the id that stands for off the map");

/* The rules of one tile, and which tiles count as "this" for it. */
typedef struct {
    const mg_rule_tile *rules;
    uint8_t same[TILE_IDS];
} binding;

/* Leaves `id` at -1 for a tile of the pack's that the level does not have. */
static mg_status find_tile(const mg_rules *rules, const mg_legend *legend, const char *name, int *id,
                           mg_error *error)
{
    *id = mg_legend_find(legend, name);
    if (*id >= 0 || rules->of_a_pack)
        return MG_OK;
    mg_spelling spelling = {.word = name};
    for (size_t i = 0; i < legend->count; i++)
        mg_spelling_offer(&spelling, legend->entries[i].name);
    return mg_fail(error, MG_INVALID, "rules: no tile is named \"%s\"%s; this level's are %s", name,
                   spelling.hint, spelling.list);
}

static mg_status bind(const mg_rules *rules, const mg_rule_tile *tile, const mg_legend *legend,
                      binding *bindings, mg_error *error)
{
    int id = 0;
    MG_TRY(find_tile(rules, legend, tile->tile, &id, error));
    if (id < 0)
        return MG_OK;
    binding *bound = &bindings[id];
    bound->rules = tile;
    bound->same[id] = true;
    for (size_t other = 0; !tile->joins && other < legend->count; other++)
        bound->same[other] = mg_legend_joins(legend, (uint8_t)id, (uint8_t)other);
    for (size_t i = 0; tile->joins && i < tile->join_count; i++) {
        MG_TRY(find_tile(rules, legend, tile->joins[i], &id, error));
        if (id >= 0)
            bound->same[id] = true;
    }
    return MG_OK;
}

static uint64_t far_mask(const uint8_t *same, const uint8_t *cell, ptrdiff_t stride)
{
    uint64_t mask = 0;
    for (int32_t y = -MG_RULES_REACH; y <= MG_RULES_REACH; y++)
        for (int32_t x = -MG_RULES_REACH; x <= MG_RULES_REACH; x++)
            mask |= same[cell[y * stride + x]] * mg_far_bit(x, y);
    return mask;
}

const mg_rule *mg_rule_match(const mg_rule_tile *tile, const uint8_t *same, const uint8_t *cell,
                             ptrdiff_t stride)
{
    const uint8_t *above = cell - stride;
    const uint8_t *below = cell + stride;
    int near = same[above[0]] * MG_NORTH | same[above[1]] * MG_NORTH_EAST | same[cell[1]] * MG_EAST |
               same[below[1]] * MG_SOUTH_EAST | same[below[0]] * MG_SOUTH | same[below[-1]] * MG_SOUTH_WEST |
               same[cell[-1]] * MG_WEST | same[above[-1]] * MG_NORTH_WEST;
    uint16_t best = tile->first_near[near];
    uint64_t far = 0; /* Never 0 once it is known, as it holds the cell itself. */
    for (size_t i = 0; i < tile->far_count && tile->far[i] < best; i++) {
        const mg_rule *rule = &tile->rules[tile->far[i]];
        if ((near & rule->tested.near) != rule->same.near)
            continue;
        far = far ? far : far_mask(same, cell, stride);
        if ((far & rule->tested.far) == rule->same.far)
            return rule;
    }
    return &tile->rules[best];
}

static void choose_row(const binding *bindings, const uint8_t *row, ptrdiff_t stride, int32_t y,
                       uint64_t seed, const mg_map *map)
{
    int32_t width = map->width;
    int32_t *sprites = map->rule_sprite + (size_t)y * width;
    uint8_t *transforms = map->rule_transform + (size_t)y * width;
    for (int32_t x = 0; x < width; x++) {
        const binding *bound = &bindings[row[x]];
        if (!bound->rules) {
            sprites[x] = MG_NO_SPRITE;
            transforms[x] = 0;
            continue;
        }
        const mg_rule *rule = mg_rule_match(bound->rules, bound->same, row + x, stride);
        uint64_t noise = rule->sprite_count > 1 ? mg_hash_at(seed, x, y) >> 32 : 0;
        sprites[x] = rule->sprites[noise * (uint64_t)rule->sprite_count >> 32];
        transforms[x] = rule->transform;
    }
}

mg_status mg_rules_apply(const mg_rules *rules, uint64_t seed, mg_arena *arena, mg_map *map, mg_error *error)
{
    size_t area = (size_t)map->width * map->height;
    map->rule_sprite = MG_TAKE(arena, int32_t, area);
    map->rule_transform = MG_TAKE(arena, uint8_t, area);
    mg_arena_mark mark = mg_arena_here(arena);
    ptrdiff_t stride = map->width + 2 * MG_RULES_REACH;
    size_t padded_area = (size_t)stride * (map->height + 2 * MG_RULES_REACH);
    uint8_t *padded = MG_TAKE(arena, uint8_t, padded_area);
    binding *bindings = MG_ZEROED(arena, binding, map->legend->count);
    if (!map->rule_sprite || !map->rule_transform || !padded || !bindings)
        return mg_no_memory(error);
    for (size_t i = 0; i < rules->count; i++)
        MG_TRY(bind(rules, &rules->tiles[i], map->legend, bindings, error));

    memset(padded, OUTSIDE, padded_area);
    uint8_t *first = padded + MG_RULES_REACH * (stride + 1);
    for (int32_t y = 0; y < map->height; y++)
        memcpy(first + y * stride, map->tiles + (size_t)y * map->width, (size_t)map->width);
    for (int32_t y = 0; y < map->height; y++)
        choose_row(bindings, first + y * stride, stride, y, mg_salt(seed, VARIANT_SALT), map);
    mg_arena_rewind(arena, mark);
    return MG_OK;
}

int32_t mg_rules_highest_sprite(const mg_rules *rules)
{
    int32_t highest = MG_NO_SPRITE;
    for (const mg_rule_tile *tile = rules->tiles; tile < rules->tiles + rules->count; tile++)
        for (const mg_rule *rule = tile->rules; rule < tile->rules + tile->rule_count; rule++)
            for (int32_t i = 0; i < rule->sprite_count; i++)
                highest = rule->sprites[i] > highest ? rule->sprites[i] : highest;
    return highest;
}

/* RuleTile rules, compiled so that most cells take one table look-up. */
#pragma once

#include "base/arena.h"
#include "base/status.h"

#include <mapgen/map.h>

enum {
    MG_RULES_REACH = 3,
    MG_RULES_MAX = 1024,
    MG_RULES_MAX_FAR = 64, /* Rules for one tile that look beyond its eight neighbours. */
    MG_NEAR_MASKS = 256,
    MG_NO_SPRITE = -1,
};

/* A set of cells round a tile: the eight neighbours, and the rest of the square that rules reach. */
typedef struct {
    uint8_t near;
    uint64_t far;
} mg_surroundings;

static inline uint64_t mg_far_bit(int32_t x, int32_t y)
{
    return 1ULL << ((y + MG_RULES_REACH) * (2 * MG_RULES_REACH + 1) + x + MG_RULES_REACH);
}

/* One rule under one transform. */
typedef struct {
    mg_surroundings tested, same;
    const int32_t *sprites;
    int32_t sprite_count;
    uint8_t transform;
} mg_rule;

typedef struct mg_rule_tile {
    const char *tile;
    const char **joins; /* NULL leaves it to the legend. */
    size_t join_count;
    mg_rule *rules; /* In the order they are tried. The last is the default, which tests nothing. */
    uint16_t *far;  /* The indices of those that test far cells. */
    size_t rule_count, far_count;
    uint16_t first_near[MG_NEAR_MASKS]; /* For each mask, the first match among the others. */
} mg_rule_tile;

typedef struct mg_rules {
    mg_rule_tile *tiles;
    size_t count;
    bool of_a_pack; /* They may name the pack's tiles, which a level that uses none of its prefabs lacks. */
    uint64_t hash;
} mg_rules;

/* The first rule that suits a cell, which has MG_RULES_REACH more on every side. `same` says by id whether a
 * tile counts as "this". */
const mg_rule *mg_rule_match(const mg_rule_tile *tile, const uint8_t *same, const uint8_t *cell,
                             ptrdiff_t stride);

/* MG_NO_SPRITE if they name none. */
int32_t mg_rules_highest_sprite(const mg_rules *rules);

/* Fills the map's rule_sprite and rule_transform. */
MG_MUST_USE mg_status mg_rules_apply(const mg_rules *rules, uint64_t seed, mg_arena *arena, mg_map *map,
                                     mg_error *error);

/* The squares that occur in a sample, and which of them may overlap. */
#pragma once

#include "content/prefab/prefab.h"
#include "dungeon/grid/level.h"

enum { MG_MAX_PATTERN_SIDE = 4, MG_MAX_PATTERNS = 2048, MG_SET_BITS = 64 };
enum { MG_MAX_SET_WORDS = MG_MAX_PATTERNS / MG_SET_BITS };

typedef struct {
    int32_t side;
    int32_t symmetries; /* 1 to 8: as drawn, mirrored, turned, turned and mirrored, and so on. */
    bool wrap;
} mg_pattern_options;

/* A set of patterns is `words` words of bits. */
typedef struct {
    int32_t count, words;
    uint8_t *symbols; /* Of each one's top left cell. */
    int32_t *weights;
    uint64_t *beside; /* For each one, what mg_patterns_beside gives. */
} mg_patterns;

MG_MUST_USE mg_status mg_patterns_find(mg_level *level, const mg_prefab *sample, mg_pattern_options options,
                                       mg_patterns *patterns);

/* Writes four sets: for each direction, the patterns that may lie that way from any of `set`. Returns the
 * words of work that it took. */
int32_t mg_patterns_beside(const mg_patterns *patterns, const uint64_t *set, uint64_t *beside);

static inline void mg_pattern_set_add(uint64_t *set, int32_t pattern)
{
    set[pattern / MG_SET_BITS] |= 1ULL << pattern % MG_SET_BITS;
}

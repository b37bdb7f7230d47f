/* The squares that occur in a sample, and which of them may overlap. */
#pragma once

#include "dungeon/level.h"
#include "prefab/prefab.h"

enum { MG_MAX_PATTERN_SIDE = 4, MG_MAX_PATTERNS = 2048, MG_SET_BITS = 64 };
enum { MG_MAX_SET_WORDS = MG_MAX_PATTERNS / MG_SET_BITS };

typedef struct {
    int32_t side;
    int32_t symmetries; /* 1 to 8: as drawn, mirrored, turned, turned and mirrored, and so on. */
    bool wrap;
} mg_pattern_options;

/* Two patterns may be neighbours when the faces that they turn to each other are equal. A face is all of a
 * pattern but its far row or column. A set of patterns is `words` words of bits. */
typedef struct {
    int32_t count, words;
    uint8_t *symbols; /* Of each one's top left cell. */
    int32_t *weights;
    uint16_t *faces[MG_DIRECTIONS];     /* Each one's face in that direction. */
    uint64_t *with_face[MG_DIRECTIONS]; /* For each face, the set that has it in that direction. */
} mg_patterns;

MG_MUST_USE mg_status mg_patterns_find(mg_level *level, const mg_prefab *sample, mg_pattern_options options,
                                       mg_patterns *patterns);

/* The set that may lie in that direction from any of `set`. Returns the words of work that it took. */
int32_t mg_patterns_beside(const mg_patterns *patterns, const uint64_t *set, int direction, uint64_t *beside);

static inline void mg_set_add(uint64_t *set, int32_t pattern)
{
    set[pattern / MG_SET_BITS] |= 1ULL << pattern % MG_SET_BITS;
}

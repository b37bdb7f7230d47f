/* A window of a floor plan, 64 cells to a word, through which straight lines spread from some seeds. Each
 * wave reaches the cells that need one more leg than those of the last. Points are the window's own. */
#pragma once

#include "base/simd.h"
#include "dungeon/graph/bounds.h"

enum { MG_FLOOD_WORD = 64 };

/* The cells of a line that passes through one of wave n are of waves n - 1, n and n + 1. So three labels,
 * used in turn, are enough to find the way back. */
enum { MG_FLOOD_UNREACHED = 0, MG_FLOOD_LABELS = 3, MG_FLOOD_BLOCKED = 4 };

/* Start with {.simd = ...}. It serves one window after another. */
typedef struct {
    mg_simd simd;
    uint64_t *words; /* All the planes. */
    size_t capacity;
    int32_t width, height;
    int32_t columns; /* Of words. */
    int32_t rows;    /* The height, rounded up to whole vectors. */

    /* Planes of a bit a cell. Each is one column of words after another. */
    uint64_t *closed;    /* Blocked or reached. */
    uint64_t *labels[2]; /* The two bits of each cell's label. */
    uint64_t *latest;    /* Reached by the last wave. */
    uint64_t *fresh;     /* Reached by the one in hand. It has an empty column on each side. */

    int32_t waves;
    mg_bounds front; /* Round the words that the last wave reached. */
    unsigned sides;  /* A bit for each side of the window whose outermost cells it reached. */
    bool met_edge;   /* Any wave did. */
    int32_t work;    /* Words looked at. */
} mg_flood;

/* Makes it empty. False without memory. */
MG_MUST_USE bool mg_flood_open(mg_flood *flood, int32_t width, int32_t height, mg_arena *arena);

/* Each rectangle is at least partly in the window. */
void mg_flood_block(mg_flood *flood, const mg_bounds *rectangles, int32_t count);

/* The cell is wave 0. It is not blocked. */
void mg_flood_seed(mg_flood *flood, mg_point at);

/* Sends out the next wave. False if it reaches nothing. */
bool mg_flood_spread(mg_flood *flood);

/* The cell's bit in one of the planes. */
static inline int mg_flood_bit(const mg_flood *flood, const uint64_t *plane, mg_point at)
{
    return plane[(uint32_t)at.x / MG_FLOOD_WORD * flood->rows + at.y] >> (uint32_t)at.x % MG_FLOOD_WORD & 1;
}

static inline int mg_flood_label_of(int32_t wave)
{
    return 1 + wave % MG_FLOOD_LABELS;
}

/* A label, or MG_FLOOD_UNREACHED, or MG_FLOOD_BLOCKED, as all is outside the window. */
static inline int mg_flood_at(const mg_flood *flood, mg_point at)
{
    if ((uint32_t)at.x >= (uint32_t)flood->width || (uint32_t)at.y >= (uint32_t)flood->height)
        return MG_FLOOD_BLOCKED;
    const int label = mg_flood_bit(flood, flood->labels[0], at) | mg_flood_bit(flood, flood->labels[1], at)
                                                                      << 1;
    return label ? label : mg_flood_bit(flood, flood->closed, at) * MG_FLOOD_BLOCKED;
}

static inline bool mg_flood_has_just_reached(const mg_flood *flood, mg_point at)
{
    return mg_flood_bit(flood, flood->latest, at);
}

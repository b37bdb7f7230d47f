/* A window of a floor plan, 64 cells to a word, through which straight lines spread from some seeds. Each
 * wave reaches the cells that need one more leg than those of the last. Points are the window's own. */
#pragma once

#include "dungeon/graph/bounds.h"

enum { MG_FLOOD_WORD = 64 };

/* The cells of a line that passes through one of wave n are of waves n - 1, n and n + 1. So three labels,
 * used in turn, are enough to find the way back. */
enum { MG_FLOOD_UNREACHED = 0, MG_FLOOD_LABELS = 3, MG_FLOOD_BLOCKED = 4 };

typedef struct {
    uint64_t closed;    /* Blocked or reached. */
    uint64_t labels[2]; /* The two bits of each cell's label. */
    uint64_t front;     /* Reached by the last wave. */
    uint64_t fresh;     /* Reached by the one in hand. */
} mg_flood_word;

/* Start with {0}. It serves one window after another. */
typedef struct {
    mg_flood_word *words;
    size_t capacity;
    int32_t width, height;
    int32_t columns; /* Of words. */
    int32_t waves;
    mg_bounds front; /* Round the words that have any of it. */
    unsigned
        sides;     /* A bit for each direction in which the last wave reached the window's outermost cells. */
    bool met_edge; /* Any wave did. */
    int32_t work;  /* Words looked at. */
} mg_flood;

/* Makes it empty. False without memory. */
MG_MUST_USE bool mg_flood_open(mg_flood *flood, int32_t width, int32_t height, mg_arena *arena);

/* Each rectangle is at least partly in the window. */
void mg_flood_block(mg_flood *flood, const mg_bounds *rectangles, int32_t count);

/* The cell is wave 0. It is not blocked. */
void mg_flood_seed(mg_flood *flood, mg_point at);

/* Sends out the next wave. False if it reaches nothing. */
bool mg_flood_spread(mg_flood *flood);

static inline mg_flood_word *mg_flood_word_at(const mg_flood *flood, int32_t column, int32_t y)
{
    return flood->words + column * flood->height + y;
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
    const mg_flood_word *word = mg_flood_word_at(flood, at.x / MG_FLOOD_WORD, at.y);
    const int bit = at.x % MG_FLOOD_WORD;
    const int label = (int)((word->labels[0] >> bit & 1) | (word->labels[1] >> bit & 1) << 1);
    return label ? label : (int)(word->closed >> bit & 1) * MG_FLOOD_BLOCKED;
}

static inline bool mg_flood_has_just_reached(const mg_flood *flood, mg_point at)
{
    return mg_flood_word_at(flood, at.x / MG_FLOOD_WORD, at.y)->front >> at.x % MG_FLOOD_WORD & 1;
}

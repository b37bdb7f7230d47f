/* What the two halves of the world's stage share: grounds.c lays the ground, and stage_world.c what stands on
 * it. A cell's sprites depend only on its position and on the terrain within MG_BORDER of it, so windows meet
 * without seams. What most cells need is worked out for a whole row without branches, and the rest from a
 * list. */
#pragma once

#include "render/casting.h"
#include "render/patterns.h"

enum { MG_TERRAINS = UINT8_MAX + 1 };

/* What a terrain scatters or clusters, in two words, which a row looks up and then works on as vectors. */
typedef struct {
    uint32_t sprites; /* The first in the low half, and the number of designs in the high. */
    uint32_t habit;   /* The odds of a cell having one, in 65,536ths, and the bits below. */
} mg_growth;

enum {
    MG_ODDS_BITS = 17,
    MG_GROWS_IN_STANDS = 1 << MG_ODDS_BITS, /* A design has a sprite for each set of corners with trees. */
    MG_GROWS_PEAKS = 2 << MG_ODDS_BITS,     /* These three are laid from lists. */
    MG_GROWS_JOINED = 4 << MG_ODDS_BITS,
    MG_HAS_UNDERLAY = 8 << MG_ODDS_BITS,
};

/* The latest lot that begins in a column, which all of its cells share: see peaks.c. */
typedef struct {
    bool is_planned;
    int32_t top;
    int32_t x, y;  /* Of its large peak, */
    unsigned size; /* which is 0 if it has none. */
    mg_sprite first;
} mg_peak_lot;

struct mg_world_stage {
    mg_cast cast;
    /* By terrain. */
    mg_growth growths[MG_TERRAINS];
    uint32_t groups[MG_TERRAINS];
    uint16_t
        usual_grounds[MG_TERRAINS]; /* Its ground in the low byte, and that ground's patches in the high. */
    uint8_t lent_grounds[MG_TERRAINS]; /* MG_BORROWED_GROUND if it lends none. */
    uint16_t woods[MG_TERRAINS]; /* Which wood it is of, from 1, in the high byte; its density in the low. */
    uint32_t fills[UINT8_MAX + 1]; /* By ground, as mg_growth.sprites. For the pack's own, the first is 0. */
    mg_simd simd;
    /* These are laid out like the stage's tiles, and good for one cell past the map. */
    uint8_t *grounds, *patchiness;
    uint8_t *corner_trees; /* Whether one stands on a cell's north-west corner. */
    /* Room for a row, and a cell past each end. */
    uint32_t *bits, *words;
    uint16_t *listed, *halves, *wood_rows[2];
    uint8_t *bytes[2], *flags, *habits;
    mg_growth *growth_row;
    mg_peak_lot *lots; /* By column, from MG_BORDER before the map. */
};

/* For a kernel. */
typedef struct {
    const mg_stage *stage;
    int32_t y;
} mg_stage_row;

/* Lists the places of the flags that are 255, among others that are 0, and returns how many. It reads on to a
 * multiple of MG_FLAGS_AT_ONCE. */
enum { MG_FLAGS_AT_ONCE = 64 };

MG_INLINE int32_t mg_list_flagged(const uint8_t *flags, int32_t count, uint16_t *listed)
{
    int32_t found = 0;
    for (int32_t first = 0; first < count; first += MG_FLAGS_AT_ONCE) {
        uint64_t set = mg_bits_of_flags(flags + first);
        if (count - first < MG_FLAGS_AT_ONCE)
            set &= ((uint64_t)1 << (count - first)) - 1;
        for (; set; set &= set - 1)
            listed[found++] = (uint16_t)(first + mg_lowest_bit(set));
    }
    return found;
}

MG_INLINE void mg_look_up_halves(const uint16_t *table, const uint8_t *keys, int32_t count,
                                 uint16_t *restrict values)
{
    MG_UNROLLED_LOOP
    for (int32_t i = 0; i < count; i++)
        values[i] = table[keys[i]];
}

/* The first fills `grounds` and `patchiness` for a row; the second needs the row's `bits`. */
void mg_find_grounds(const mg_stage *stage, int32_t y);
void mg_lay_grounds(const mg_stage *stage, int32_t y);
/* For those cells of the row. */
void mg_lay_peaks(const mg_stage *stage, int32_t y, const uint16_t *columns, int32_t count);

static inline unsigned mg_neighbours_in(const mg_stage *stage, const uint8_t *cell, uint32_t groups)
{
    unsigned mask = 0;
    for (int i = 0; i < MG_NEIGHBOURS; i++)
        mask |= (unsigned)((stage->world->groups[cell[stage->steps[i]]] & groups) != 0) << i;
    return mask;
}

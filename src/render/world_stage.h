/* What the two halves of the world's stage share: grounds.c lays the ground, and stage_world.c what stands on
 * it. A cell's sprites depend only on its position and on the terrain within MG_BORDER of it, so windows meet
 * without seams. What most cells need is worked out for a whole row without branches, and the rest from a
 * list. */
#pragma once

#include "render/casting.h"
#include "render/patterns.h"

enum { MG_TERRAINS = UINT8_MAX + 1 };

/* What a terrain scatters or clusters. */
typedef struct {
    mg_sprite first;
    uint16_t designs;
    uint32_t odds;   /* Of a cell having one, in 65,536ths. */
    uint8_t step;    /* Sprites to a design. */
    bool by_patches; /* The design goes partly by the patches, so that like trees grow in stands. */
    bool is_listed;  /* It needs more than this. */
} mg_growth;

struct mg_world_stage {
    mg_cast cast;
    /* By terrain. */
    mg_growth growths[MG_TERRAINS];
    uint32_t groups[MG_TERRAINS];
    uint8_t usual_grounds[MG_TERRAINS];
    uint16_t woods[MG_TERRAINS]; /* Which wood it is of, from 1, in the high byte; its density in the low. */
    /* These are laid out like the stage's tiles, and good for one cell past the map. */
    uint8_t *grounds, *patchiness;
    uint8_t *corner_trees; /* Whether one stands on a cell's north-west corner. */
    /* Room for a row, and a cell past each end. */
    uint32_t *bits;
    uint16_t *listed, *wood_rows[2];
    uint8_t *bytes[2];
    mg_known_lots *lots;
};

/* The first fills `grounds` and `patchiness` for a row; the second needs the row's `bits`. */
void mg_find_grounds(const mg_stage *stage, int32_t y);
void mg_lay_grounds(const mg_stage *stage, int32_t y);

static inline unsigned mg_neighbours_in(const mg_stage *stage, const uint8_t *cell, uint32_t groups)
{
    unsigned mask = 0;
    for (int i = 0; i < MG_NEIGHBOURS; i++)
        mask |= (unsigned)((stage->world->groups[cell[stage->steps[i]]] & groups) != 0) << i;
    return mask;
}

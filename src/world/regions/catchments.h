/* Provinces on the samples of the drainage. */
#pragma once

#include "world/regions/descent.h"
#include "world/regions/provinces.h"

/* The provinces on the two banks of a sample's stream, seen facing downstream. They differ only on a river
 * that is a border. */
typedef struct {
    mg_province_label left, right;
} mg_banks;

typedef struct {
    mg_banks *banks;
    mg_rect rect;
    mg_drainage drainage; /* NULL `nodes` on samples too coarse for the ground to matter. */
    int32_t border_rank;  /* The least of a river that can be a border. */
} mg_catchments;

static inline mg_banks *mg_banks_at(const mg_catchments *all, int64_t x, int64_t y)
{
    return all->banks + (y - all->rect.y) * all->rect.width + (x - all->rect.x);
}

/* Labels are relative to `corner`. False if memory runs out. */
bool mg_find_catchments(const mg_survey *survey, mg_position corner, mg_rect rect, int level,
                        mg_catchments *found);

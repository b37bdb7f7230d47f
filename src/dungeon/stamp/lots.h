/* Finds room for prefabs on open floor. Their boxes are a cell apart and each touches at most one edge of the
 * level, with a side that nothing opens on. So the floor between them is one region, and reaches every door.
 */
#pragma once

#include "dungeon/stamp/stamp.h"

typedef struct {
    mg_view view;
    mg_point corner;
} mg_prefab_lot;

typedef struct {
    mg_level *level;
    mg_prefab_lot *lots;
    size_t count, capacity;
    int64_t covered;    /* Cells in their boxes. */
    int64_t steps_left; /* Nothing more is placed once these are spent. */
    uint64_t *taken;    /* A bit for each cell of the level's grid. */
    int32_t row_words;
    int32_t cursor; /* Where the last packing ended. */
    bool out_of_memory;
} mg_lots;

MG_MUST_USE mg_status mg_lots_open(mg_level *level, mg_lots *lots);
void mg_lots_clear(mg_lots *lots);

/* Each tries to add the prefab and says whether it did. The start and the exit stay on free ground. */
bool mg_lots_scatter(mg_lots *lots, const mg_prefab *prefab, int32_t tries);
/* In the first place that fits, in reading order. */
bool mg_lots_pack(mg_lots *lots, const mg_prefab *prefab);
/* With that cell of the prefab on that point; with MG_NO_CELL, any of its ground. */
bool mg_lots_anchor(mg_lots *lots, const mg_prefab *prefab, int32_t cell, mg_point point);
/* With the ground that is nearest to that cell, of all that fits. */
bool mg_lots_anchor_near(mg_lots *lots, const mg_prefab *prefab, int32_t cell, mg_point point);

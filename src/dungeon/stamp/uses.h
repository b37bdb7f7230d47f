/* What each use of a pack demands of its prefabs. A generator asks before it deals any, so that a bad prefab
 * is refused for every seed; `mapgen check` asks to hear all the faults. */
#pragma once

#include "content/faults.h"
#include "dungeon/grid/level.h"

typedef struct {
    const char *name;
    /* The roles of the prefabs that it draws on. */
    unsigned (*roles)(const mg_pack *pack);
    void (*inspect)(const mg_pack *pack, unsigned roles, mg_faults *faults);
    unsigned seal; /* The MG_SEALED_ bit of the cells that it cannot reach. */
} mg_use;

extern const mg_use mg_use_fixed, mg_use_tree, mg_use_graph, mg_use_jigsaw, mg_use_islands, mg_use_wfc,
    mg_use_vaults;
/* Ends with NULL. */
extern const mg_use *const mg_uses[];

void mg_use_inspect(const mg_use *use, const mg_pack *pack, mg_faults *faults);

/* Refuses a pack that is unfit for the use, and otherwise gives the level its legend. */
MG_MUST_USE mg_status mg_use_pack(mg_level *level, const mg_use *use);

/* The roles of what fills a level round its start and exit prefabs. A pack that has nothing else reuses
 * those. */
unsigned mg_filler_roles(const mg_pack *pack);

/* Along which sides a piece's layer is one unbroken run: all, none, horizontal, vertical or mixed. */
const char *mg_jigsaw_class(const mg_prefab *piece, size_t layer);

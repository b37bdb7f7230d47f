/* Lays a prefab over part of a connected level and keeps it connected. Every way that ran through the
 * prefab's box is led round it, within the ring of cells about the box, and each of its doors is reached. */
#pragma once

#include "dungeon/stamp/stamp.h"

typedef struct {
    mg_level *level;
    const uint8_t *kept; /* Has the level's shape; not 0 where nothing may be dug. */
    uint8_t *states;     /* These three are for the box and its ring. */
    int32_t *parents, *queue;
} mg_graft;

/* With room for any of the pack's prefabs that has one of those roles. */
MG_MUST_USE mg_status mg_graft_open(mg_level *level, unsigned roles, const uint8_t *kept, mg_graft *graft);

/* The box lies inside the rim. If it cannot be done there, `done` is false and the level is unchanged. */
MG_MUST_USE mg_status mg_graft_prefab(const mg_graft *graft, const mg_view *view, mg_point corner,
                                      bool *done);

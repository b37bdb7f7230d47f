/* Makes room for a vault where there is none: it stands free in a hall, with a corridor's width of floor all
 * round it. Any way that ran through the vault's box now runs round it, so the level stays connected, for a
 * wide body too. A hall swallows the rooms that it touches, or is dug in solid rock and given a corridor. */
#pragma once

#include "dungeon/stamp/stamp.h"

typedef struct {
    mg_level *level;
    int32_t *room_at; /* As mg_level_map_rooms gives. Made when the first hall is. */
} mg_halls;

/* Leaves `hall` without size, and the level as it was, if it finds no place within `steps_left`. */
MG_MUST_USE mg_status mg_halls_add(mg_halls *halls, const mg_prefab *vault, int64_t *steps_left,
                                   mg_patch *hall);

/* Takes the swallowed rooms off the level's list. */
void mg_halls_close(const mg_halls *halls);

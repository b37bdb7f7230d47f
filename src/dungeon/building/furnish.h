/* Furniture and people for one room of a building. */
#pragma once

#include "dungeon/building/partition.h"

/* Cells marked MG_MARK_TAKEN stay clear, and what is walkable stays one region. */
MG_MUST_USE mg_status mg_furnish_room(mg_level *level, const mg_chamber *room);

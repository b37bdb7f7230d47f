/* Sealed cells: floor that a prefab's author has shut off, to be dug to or seen through glass. While a level
 * is built they hold a tile that is neither floor nor wall, so no pass puts anything on them, or digs into
 * them. They get their own tiles back at the end. */
#pragma once

#include "content/prefab/prefab.h"
#include "dungeon/grid/level.h"

/* `cell` is one of the prefab's. What counts as shut off depends on how the level uses the pack. */
static inline bool mg_is_sealed(const mg_level *level, const mg_prefab *prefab, int32_t cell)
{
    return prefab->seals && prefab->seals[cell] & level->seal;
}

/* For a view that has just been stamped at that corner. */
MG_MUST_USE mg_status mg_seal_cells(mg_level *level, const mg_view *view, mg_point corner);

/* Once the start is known, gives back the sealed cells that a corridor has broken into. */
MG_MUST_USE mg_status mg_free_opened_cells(mg_level *level);

/* Gives them all their tiles, and lists them in the map. */
MG_MUST_USE mg_status mg_publish_sealed(const mg_level *level, mg_map *map);

/* Doors in the entrances that are still doorways once all the digging is done. */
#include "dungeon/passes/passes.h"

mg_status mg_hang_doors(mg_level *level, int32_t percent)
{
    for (size_t i = 0; i < level->entrance_count; i++) {
        mg_cell cell = level->entrances[i];
        if (level->tiles[cell] == MG_TILE_FLOOR && !level->marks[cell] && mg_is_doorway(level, cell) &&
            !mg_sides_with(level, cell, MG_TRAIT_DOOR) && mg_rng_percent(&level->rng, percent))
            level->tiles[cell] = MG_TILE_DOOR;
    }
    return MG_OK;
}

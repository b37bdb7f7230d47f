/* Doors in the entrances that are still doorways once all the digging is done. */
#include "dungeon/grid/doorway.h"
#include "dungeon/passes/passes.h"

static inline bool is_bare(const mg_level *level, mg_line line)
{
    for (mg_cell cell = line.first; cell < line.first + line.length * line.step; cell += line.step)
        if (level->tiles[cell] != level->floor_tile || level->marks[cell])
            return false;
    return line.length > 0;
}

/* A door that would touch another at a corner stands a cell further along its corridor, if it can. */
static mg_line find_place(const mg_level *level, mg_cell entrance)
{
    const mg_line doorway = mg_doorway_at(level, entrance);
    if (!is_bare(level, doorway))
        return (mg_line){0};
    if (!mg_touches_door(level, doorway))
        return doorway;
    for (int side = -1; side <= 1 && level->generation >= MG_GENERATION_2; side += 2) {
        const mg_line further = mg_doorway_at(level, entrance + side * mg_other_step(level, doorway.step));
        if (is_bare(level, further) && !mg_touches_door(level, further))
            return further;
    }
    return (mg_line){0};
}

mg_status mg_hang_doors(mg_level *level, int32_t percent)
{
    for (size_t i = 0; i < level->entrance_count; i++) {
        const mg_line doorway = find_place(level, level->entrances[i]);
        if (doorway.length > 0 && mg_rng_percent(&level->rng, percent))
            mg_hang_door(level, doorway, MG_TILE_DOOR);
    }
    return MG_OK;
}

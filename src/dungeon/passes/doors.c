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

/* Nearly every entrance is a bare cell with only plain wall and floor round it. One test without a branch
 * settles those. */
static bool is_usual(const mg_level *level, mg_cell cell)
{
    _Static_assert(MG_TILE_WALL == 0 && MG_TILE_FLOOR == 1, "any other tile has a higher bit");
    const uint8_t *here = level->tiles + cell;
    const uint8_t *above = here - level->stride;
    const uint8_t *below = here + level->stride;
    const unsigned others =
        (above[-1] | above[0] | above[1] | here[-1] | here[1] | below[-1] | below[0] | below[1]) >> 1;
    const unsigned crooked = (above[0] ^ below[0]) | (here[-1] ^ here[1]) | (above[0] ^ here[1] ^ 1U);
    return !(others | crooked | (*here ^ MG_TILE_FLOOR) | level->marks[cell]);
}

mg_status mg_hang_doors(mg_level *level, int32_t percent)
{
    const bool plain = level->corridor_width == 1 && level->floor_tile == MG_TILE_FLOOR;
    for (size_t i = 0; i < level->entrance_count; i++) {
        const mg_cell cell = level->entrances[i];
        const mg_line doorway =
            plain && is_usual(level, cell) ? (mg_line){cell, 1, 1} : find_place(level, cell);
        if (doorway.length > 0 && mg_rng_percent(&level->rng, percent))
            mg_hang_door(level, doorway, MG_TILE_DOOR);
    }
    return MG_OK;
}

#include "dungeon/grid/corridor.h"

#include "base/numbers.h"

#include <stdlib.h>

MG_INLINE void dig_lane(const mg_level *level, mg_cell cell, int32_t step, int32_t length)
{
    /* Copies, which stores to the grids cannot be thought to change. */
    const uint8_t dug = level->corridor_tile;
    uint8_t *tiles = level->tiles;
    uint8_t *marks = level->marks;
    for (; length > 0; length--, cell += step) {
        if (!(level->traits[tiles[cell]] & MG_TRAIT_OPEN)) {
            tiles[cell] = dug;
            marks[cell] &= (uint8_t)~MG_MARK_AUTHORED;
        }
    }
}

mg_cell mg_dig_ahead(const mg_level *level, mg_cell from, int direction, int32_t length)
{
    const int32_t step = level->steps[direction];
    dig_lane(level, from + step, step, length);
    for (int32_t lane = 1; lane < level->corridor_width; lane++)
        dig_lane(level, from + step + lane * mg_step_across(level, direction), step, length);
    return from + length * step;
}

void mg_dig_corridor(const mg_level *level, mg_cell from, mg_cell to)
{
    const int32_t apart = abs(to - from);
    const bool down = apart >= level->stride;
    const int direction = down ? MG_DOWN : MG_RIGHT;
    mg_dig_ahead(level, MG_MIN(from, to) - level->steps[direction], direction,
                 (down ? apart / level->stride : apart) + level->corridor_width);
}

void mg_dig_bend(const mg_level *level, mg_point from, mg_point to)
{
    const mg_cell bend = mg_cell_at(level, to.x, from.y);
    mg_dig_corridor(level, mg_cell_of(level, from), bend);
    mg_dig_corridor(level, bend, mg_cell_of(level, to));
}

static mg_point middle_square(const mg_level *level, mg_patch patch)
{
    return (mg_point){patch.x + (patch.width - level->corridor_width) / 2,
                      patch.y + (patch.height - level->corridor_width) / 2};
}

/* Offers the cell at which the way from `inside` to `towards` leaves the patch, if it does. */
static mg_status add_mouth(mg_level *level, mg_patch patch, mg_point inside, mg_point towards)
{
    mg_point mouth = {MG_CLAMP(towards.x, patch.x - 1, patch.x + patch.width),
                      MG_CLAMP(towards.y, patch.y - 1, patch.y + patch.height)};
    bool straight = mouth.x == inside.x || mouth.y == inside.y;
    return straight && !mg_patch_holds(patch, mouth) ? mg_level_add_entrance(level, mg_cell_of(level, mouth))
                                                     : MG_OK;
}

mg_status mg_dig_between(mg_level *level, mg_patch from, mg_patch to)
{
    const mg_point first = middle_square(level, from);
    const mg_point last = middle_square(level, to);
    const mg_point bend = {last.x, first.y};
    mg_dig_bend(level, first, last);
    MG_TRY(add_mouth(level, from, first, bend));
    return add_mouth(level, to, last, bend);
}

MG_INLINE int32_t rock_ahead(const mg_level *level, mg_cell from, int direction, int32_t most, int32_t width)
{
    const int32_t step = level->steps[direction];
    const int32_t across = mg_step_across(level, direction);
    for (int32_t length = 0; length < most; length++) {
        from += step;
        for (int32_t lane = 0; lane < width; lane++)
            if (!mg_is(level, from + lane * across, MG_TRAIT_WALL) ||
                level->marks[from + lane * across] & MG_MARK_RIM)
                return length;
        if (mg_is(level, from - across, MG_TRAIT_HOLLOW) ||
            mg_is(level, from + width * across, MG_TRAIT_HOLLOW))
            return length;
    }
    return most;
}

int32_t mg_rock_ahead(const mg_level *level, mg_cell from, int direction, int32_t most)
{
    /* The usual width gets a loop of its own. */
    return level->corridor_width == 1 ? rock_ahead(level, from, direction, most, 1)
                                      : rock_ahead(level, from, direction, most, level->corridor_width);
}

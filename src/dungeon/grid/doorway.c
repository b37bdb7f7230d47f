#include "dungeon/grid/doorway.h"

static mg_line doorway_along(const mg_level *level, mg_cell cell, int32_t step)
{
    const int32_t width = level->corridor_width;
    const int32_t across = mg_other_step(level, step);
    mg_cell first = cell;
    for (int32_t back = 1; back < width && mg_is_open(level, first - step); back++)
        first -= step;
    if (mg_is_open(level, first - step))
        return (mg_line){0};
    const mg_cell end = first + width * step;
    for (cell = first; cell < end; cell += step)
        if (!mg_is_open(level, cell) || !mg_is_open(level, cell - across) ||
            !mg_is_open(level, cell + across))
            return (mg_line){0};
    return (mg_line){first, step, mg_is_open(level, end) ? 0 : width};
}

mg_line mg_doorway_at(const mg_level *level, mg_cell cell)
{
    mg_line line = doorway_along(level, cell, 1);
    return line.length ? line : doorway_along(level, cell, level->stride);
}

mg_line mg_door_at(const mg_level *level, mg_cell cell)
{
    const uint8_t *tiles = level->tiles;
    const mg_line doorway = level->corridor_width > 1 ? mg_doorway_at(level, cell) : (mg_line){0};
    int32_t alike = 0;
    while (alike < doorway.length && tiles[doorway.first + alike * doorway.step] == tiles[cell])
        alike++;
    return alike > 0 && alike == doorway.length ? doorway : (mg_line){cell, 1, 1};
}

void mg_hang_door(const mg_level *level, mg_line doorway, uint8_t tile)
{
    for (int32_t i = 0; i < doorway.length; i++)
        level->tiles[doorway.first + i * doorway.step] = tile;
}

bool mg_touches_door(const mg_level *level, mg_line line)
{
    const int32_t across = mg_other_step(level, line.step);
    const mg_cell before = line.first - line.step;
    const mg_cell after = line.first + line.length * line.step;
    const int32_t corner = level->generation >= MG_GENERATION_2 ? 0 : line.step;
    bool touches = mg_is(level, before, MG_TRAIT_DOOR) | mg_is(level, after, MG_TRAIT_DOOR);
    for (mg_cell cell = before + corner; cell <= after - corner; cell += line.step)
        touches |= mg_is(level, cell - across, MG_TRAIT_DOOR) | mg_is(level, cell + across, MG_TRAIT_DOOR);
    return touches;
}

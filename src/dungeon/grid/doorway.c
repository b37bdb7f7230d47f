#include "dungeon/grid/doorway.h"

int32_t mg_open_beside(const mg_level *level, mg_line line, int32_t offset)
{
    int32_t count = 0;
    for (int32_t i = 0; i < line.length; i++)
        count += mg_is_open(level, line.first + i * line.step + offset);
    return count;
}

mg_line mg_line_across(const mg_level *level, mg_cell cell, int32_t step)
{
    const int32_t width = level->corridor_width;
    mg_line line = {cell, step, 1};
    for (; line.length <= width && mg_is_open(level, line.first - step); line.length++)
        line.first -= step;
    while (line.length <= width && mg_is_open(level, line.first + line.length * step))
        line.length++;
    return line.length == width && mg_is_open(level, cell) ? line : (mg_line){0};
}

static mg_line doorway_along(const mg_level *level, mg_cell cell, int32_t step)
{
    const mg_line line = mg_line_across(level, cell, step);
    const int32_t across = mg_other_step(level, step);
    bool between_floors =
        mg_open_beside(level, line, -across) + mg_open_beside(level, line, across) == 2 * line.length;
    return between_floors ? line : (mg_line){0};
}

mg_line mg_wide_doorway_at(const mg_level *level, mg_cell cell)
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

void mg_drop_loose_doors(const mg_level *level, mg_patch rect)
{
    for (int32_t y = rect.y; y < rect.y + rect.height; y++)
        for (mg_cell cell = mg_cell_at(level, rect.x, y), end = cell + rect.width; cell < end; cell++)
            if (mg_is(level, cell, MG_TRAIT_DOOR) && !mg_is_doorway(level, cell) &&
                mg_door_at(level, cell).length == 1)
                level->tiles[cell] = level->floor_tile;
}

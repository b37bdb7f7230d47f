#include "dungeon/grid/rock.h"

bool mg_is_solid(const mg_level *level, mg_patch rect)
{
    if (rect.x < 1 || rect.y < 1 || rect.x + rect.width >= level->width ||
        rect.y + rect.height >= level->height)
        return false;
    mg_cell row = mg_cell_at(level, rect.x - 1, rect.y - 1);
    for (int32_t y = 0; y < rect.height + 2; y++, row += level->stride) {
        unsigned other = 0;
        for (mg_cell cell = row; cell < row + rect.width + 2; cell++)
            other |= (level->tiles[cell] ^ MG_TILE_WALL) | (level->marks[cell] & MG_MARK_AUTHORED);
        if (other)
            return false;
    }
    return true;
}

mg_patch mg_patch_ahead(const mg_level *level, mg_cell entrance, int direction, int32_t breadth,
                        int32_t depth, int32_t offset)
{
    mg_point at = mg_point_of(level, entrance);
    if (direction == MG_UP || direction == MG_DOWN)
        return (mg_patch){at.x - offset, direction == MG_UP ? at.y - depth : at.y + 1, breadth, depth};
    return (mg_patch){direction == MG_LEFT ? at.x - depth : at.x + 1, at.y - offset, depth, breadth};
}

void mg_trim_dead_end(const mg_level *level, mg_cell cell)
{
    while (mg_is_open(level, cell) && !level->marks[cell] && level->tiles[cell] != MG_TILE_LOCKED_DOOR) {
        unsigned sides = mg_sides_with(level, cell, MG_TRAIT_OPEN);
        mg_cell next = sides ? cell + level->steps[mg_lowest_bit(sides)] : cell;
        bool door_stays = level->marks[next] ? mg_is(level, next, MG_TRAIT_DOOR)
                                             : level->tiles[next] == MG_TILE_LOCKED_DOOR;
        if (sides & (sides - 1) || door_stays)
            return;
        level->tiles[cell] = MG_TILE_WALL;
        cell = next;
    }
}

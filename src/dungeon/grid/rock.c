#include "dungeon/grid/rock.h"

#include "dungeon/grid/doorway.h"

bool mg_is_solid(const mg_level *level, mg_patch rect)
{
    if (rect.x < 1 || rect.y < 1 || rect.x + rect.width >= level->width ||
        rect.y + rect.height >= level->height)
        return false;
    mg_cell row = mg_cell_at(level, rect.x - 1, rect.y - 1);
    for (int32_t y = 0; y < rect.height + 2; y++, row += level->stride) {
        unsigned other = 0;
        for (mg_cell cell = row; cell < row + rect.width + 2; cell++)
            other |= (level->tiles[cell] ^ level->wall_tile) | (level->marks[cell] & MG_MARK_AUTHORED);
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

static bool must_stay(const mg_level *level, mg_cell cell)
{
    return level->marks[cell] & ~MG_MARK_NARROW || level->tiles[cell] == MG_TILE_LOCKED_DOOR;
}

static bool is_lasting_door(const mg_level *level, mg_cell cell)
{
    return must_stay(level, cell) && mg_is(level, cell, MG_TRAIT_DOOR);
}

/* The line through that cell in which a wide corridor ends, and the step back along the corridor. */
static mg_line find_wide_end(const mg_level *level, mg_cell cell, int32_t *back)
{
    for (int direction = 0; direction < MG_DIRECTIONS; direction++) {
        *back = level->steps[direction];
        const mg_line line = mg_line_across(level, cell, direction % 2 ? level->stride : 1);
        bool is_end = line.length > 0 && mg_open_beside(level, line, -*back) == 0;
        for (mg_cell at = line.first; is_end && at < line.first + line.length * line.step; at += line.step)
            is_end = !must_stay(level, at) && !is_lasting_door(level, at + *back);
        if (is_end)
            return line;
    }
    return (mg_line){0};
}

static void trim_wide_dead_end(const mg_level *level, mg_cell cell)
{
    int32_t back = 0;
    for (mg_line end = find_wide_end(level, cell, &back); end.length > 0;) {
        for (int32_t i = 0; i < end.length; i++)
            level->tiles[end.first + i * end.step] = level->wall_tile;
        /* At a bend, the corridor now ends along one side or the other. */
        const mg_cell last = end.first + (end.length - 1) * end.step + back;
        end = find_wide_end(level, end.first + back, &back);
        if (end.length == 0)
            end = find_wide_end(level, last, &back);
    }
}

void mg_trim_dead_end(const mg_level *level, mg_cell cell)
{
    if (level->corridor_width > 1) {
        trim_wide_dead_end(level, cell);
        return;
    }
    while (mg_is_open(level, cell) && !must_stay(level, cell)) {
        unsigned sides = mg_sides_with(level, cell, MG_TRAIT_OPEN);
        mg_cell next = sides ? cell + level->steps[mg_lowest_bit(sides)] : cell;
        if (sides & (sides - 1) || is_lasting_door(level, next))
            return;
        level->tiles[cell] = level->wall_tile;
        cell = next;
    }
}

#include "dungeon/grid/stretch.h"

#include "base/numbers.h"

enum { NO_LANE = -1, LEAST_LANES = 2 };

/* Where a row or column of the small level begins. */
static int32_t first_cell(const mg_lanes *l, int32_t index)
{
    return l->margin + index / 2 * l->pitch + index % 2 + (index > l->lanes / 2 * 2 ? l->extra : 0);
}

static int32_t lane_holding(const mg_lanes *l, int32_t position)
{
    for (int32_t index = 1; index < 2 * l->lanes && first_cell(l, index) <= position; index += 2)
        if (position < first_cell(l, index + 1))
            return index;
    return NO_LANE;
}

/* With as thin a middle wall, and then as many lanes, as the stairs allow. Of those it is the nearest
 * centred. */
static bool place_lanes(int32_t width, int32_t length, int32_t start, int32_t exit, mg_lanes *best)
{
    *best = (mg_lanes){0};
    for (int32_t extra = 0; extra <= width && best->lanes == 0; extra++) {
        for (int32_t margin = 0; margin <= width; margin++) {
            const int32_t space = length - 1 - margin - extra;
            const mg_lanes l = {width + 1, margin, space / (width + 1), extra};
            bool better = l.lanes > best->lanes || (l.lanes == best->lanes && margin <= space % l.pitch);
            if (better && l.lanes >= LEAST_LANES && lane_holding(&l, start) != NO_LANE &&
                lane_holding(&l, exit) != NO_LANE)
                *best = l;
        }
    }
    return best->lanes > 0;
}

mg_status mg_refuse_corridor_width(const mg_level *level)
{
    return mg_fail(level->error, MG_IMPOSSIBLE,
                   "corridor_width: a %dx%d level is too small for corridors of %d; raise width or height",
                   level->width, level->height, level->corridor_width);
}

static mg_point shrink_stairs(const mg_stretching *s, mg_point stairs)
{
    const mg_point small = {lane_holding(&s->across, stairs.x), lane_holding(&s->down, stairs.y)};
    s->small.marks[mg_cell_of(&s->small, small)] |= MG_MARK_TAKEN;
    return small;
}

mg_status mg_stretch_begin(const mg_level *level, mg_stretching *s)
{
    if (!place_lanes(level->corridor_width, level->width, level->start.x, level->exit.x, &s->across) ||
        !place_lanes(level->corridor_width, level->height, level->start.y, level->exit.y, &s->down))
        return mg_refuse_corridor_width(level);
    s->small = *level;
    s->small.corridor_width = 1;
    MG_TRY(mg_level_begin(&s->small, 2 * s->across.lanes + 1, 2 * s->down.lanes + 1));
    s->small.start = shrink_stairs(s, level->start);
    s->small.exit = shrink_stairs(s, level->exit);
    return MG_OK;
}

int32_t mg_stretch_least(const mg_stretching *s, int32_t length)
{
    return length / 2 * s->across.pitch + length % 2;
}

int32_t mg_stretch_most(const mg_stretching *s, int32_t length)
{
    return (length + 1) / 2 * s->across.pitch - length % 2 + MG_MAX(s->across.extra, s->down.extra);
}

static mg_patch stretched(const mg_stretching *s, mg_patch small)
{
    const int32_t x = first_cell(&s->across, small.x);
    const int32_t y = first_cell(&s->down, small.y);
    return (mg_patch){x, y, first_cell(&s->across, small.x + small.width) - x,
                      first_cell(&s->down, small.y + small.height) - y};
}

static void stretch_floor(const mg_stretching *s, const mg_level *level)
{
    const mg_level *small = &s->small;
    for (int32_t y = 1; y < small->height - 1; y++) {
        const mg_cell row = mg_cell_at(small, 0, y);
        for (int32_t x = 1, first = 1; x < small->width; x++) {
            if (mg_is_open(small, row + x))
                continue;
            if (x > first)
                mg_level_fill(level, level->tiles, stretched(s, (mg_patch){first, y, x - first, 1}),
                              level->corridor_tile);
            first = x + 1;
        }
    }
}

/* An entrance in a lane becomes a square. Its door belongs on the side that the room is on. */
static mg_cell stretch_entrance(const mg_stretching *s, const mg_level *level, mg_cell entrance)
{
    const mg_level *small = &s->small;
    const mg_point at = mg_point_of(small, entrance);
    const mg_patch square = stretched(s, (mg_patch){at.x, at.y, 1, 1});
    const mg_cell corner = entrance + small->stride + 1;
    const mg_cell ahead = entrance + (mg_is_open(small, entrance + 1) ? 1 : small->stride);
    const bool room_ahead = mg_is_open(small, corner) || mg_is_open(small, 2 * ahead - corner);
    return room_ahead ? mg_cell_at(level, square.x + square.width - 1, square.y + square.height - 1)
                      : mg_cell_at(level, square.x, square.y);
}

mg_status mg_stretch_finish(const mg_stretching *s, mg_level *level)
{
    const mg_level *small = &s->small;
    level->rng = small->rng;
    stretch_floor(s, level);
    for (size_t i = 0; i < small->room_count; i++)
        MG_TRY(mg_level_add_room(level, stretched(s, mg_room_patch(&small->rooms[i])), small->rooms[i].type));
    for (size_t i = 0; i < small->entrance_count; i++)
        if (mg_is_open(small, small->entrances[i]))
            MG_TRY(mg_level_add_entrance(level, stretch_entrance(s, level, small->entrances[i])));
    return MG_OK;
}

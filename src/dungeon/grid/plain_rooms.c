#include "dungeon/grid/plain_rooms.h"

#include "base/numbers.h"

static bool has_room_sizes(const mg_algorithm *algorithm)
{
    return mg_param_find(algorithm->params, algorithm->param_count, "min_room") == MG_MIN_ROOM;
}

void mg_widen_room_sizes(const mg_algorithm *algorithm, int32_t corridor_width, int32_t shorter_side,
                         int32_t *values)
{
    enum { SPACIOUS_SIDE = 48 };
    if (corridor_width == 1 || !has_room_sizes(algorithm) || values[MG_MIN_ROOM] > values[MG_MAX_ROOM])
        return;
    const int32_t beside_a_door = shorter_side >= SPACIOUS_SIDE ? 2 : 1;
    values[MG_MIN_ROOM] = MG_MAX(values[MG_MIN_ROOM], corridor_width + 2 * beside_a_door);
    values[MG_MAX_ROOM] = MG_MAX(values[MG_MAX_ROOM], 2 * (corridor_width + beside_a_door) + 1);
}

void mg_adjust_room_sizes(const mg_algorithm *algorithm, const bool *given, int32_t *values)
{
    if (!has_room_sizes(algorithm))
        return;
    if (!given[MG_MAX_ROOM])
        values[MG_MAX_ROOM] = MG_MAX(values[MG_MAX_ROOM], values[MG_MIN_ROOM]);
    if (!given[MG_MIN_ROOM])
        values[MG_MIN_ROOM] = MG_MIN(values[MG_MIN_ROOM], values[MG_MAX_ROOM]);
}

mg_status mg_check_room_sizes(const mg_level *level)
{
    int32_t least = level->values[MG_MIN_ROOM];
    int32_t most = level->values[MG_MAX_ROOM];
    if (least > most)
        return mg_fail(level->error, MG_IMPOSSIBLE, "min_room (%d) must not be more than max_room (%d)",
                       least, most);
    return MG_OK;
}

mg_status mg_dig_room(mg_level *level, mg_patch floor)
{
    mg_level_fill(level, level->tiles, floor, MG_TILE_FLOOR);
    return mg_level_add_room(level, floor, "room");
}

mg_status mg_refuse_room_size(const mg_level *level)
{
    return mg_fail(level->error, MG_IMPOSSIBLE,
                   "min_room%s: a %dx%d level cannot hold a start room and an exit room of %d cells a side",
                   level->corridor_width > 1 ? " and corridor_width" : "", level->width, level->height,
                   level->values[MG_MIN_ROOM]);
}

/* One axis of a room that holds `stairs` and, if `halved`, keeps to their half of the level's `length`. */
static bool span_round(mg_level *level, int32_t stairs, int32_t length, bool halved, int32_t *first,
                       int32_t *size)
{
    int32_t middle = length / 4 * 2; /* Even, so that no node of the lattice lies on it. */
    int32_t low = halved && stairs > middle ? middle + 1 : 1;
    int32_t end = halved && stairs < middle ? middle : length - 1;
    if (end - low < level->values[MG_MIN_ROOM])
        return false;
    *size = mg_rng_between(&level->rng, level->values[MG_MIN_ROOM],
                           MG_MIN(level->values[MG_MAX_ROOM], end - low));
    /* The stairs stay off the walls, where they could stand in front of a door. */
    int32_t highest = MG_CLAMP(stairs - 1, low, end - *size);
    *first = mg_rng_between(&level->rng, MG_MIN(MG_MAX(low, stairs + 2 - *size), highest), highest);
    return true;
}

static mg_status dig_round(mg_level *level, mg_point stairs)
{
    bool wide = level->width >= level->height;
    mg_patch floor;
    if (!span_round(level, stairs.x, level->width, wide, &floor.x, &floor.width) ||
        !span_round(level, stairs.y, level->height, !wide, &floor.y, &floor.height))
        return mg_refuse_room_size(level);
    return mg_dig_room(level, floor);
}

mg_status mg_dig_stairs_rooms(mg_level *level)
{
    MG_TRY(mg_check_room_sizes(level));
    MG_TRY(dig_round(level, level->start));
    MG_TRY(dig_round(level, level->exit));
    /* In a very small level both stairs may lie in the same half. */
    const mg_room *a = level->rooms;
    const mg_room *b = a + 1;
    bool apart = a->x > b->x + b->width || b->x > a->x + a->width || a->y > b->y + b->height ||
                 b->y > a->y + a->height;
    return apart ? MG_OK : mg_refuse_room_size(level);
}

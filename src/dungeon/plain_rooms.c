#include "dungeon/plain_rooms.h"

mg_status mg_check_room_sizes(const mg_level *level)
{
    int32_t least = level->values[MG_MIN_ROOM];
    int32_t most = level->values[MG_MAX_ROOM];
    if (least > most)
        return mg_fail(level->error, MG_IMPOSSIBLE, "min_room (%d) must not be more than max_room (%d)",
                       least, most);
    return MG_OK;
}

mg_status mg_dig_room(mg_level *level, mg_rect floor)
{
    mg_level_fill(level, level->tiles, floor, MG_TILE_FLOOR);
    return mg_level_add_room(level, floor, "room");
}

#include "dungeon/stamp/wide_entries.h"

#include "base/numbers.h"
#include "dungeon/grid/corridor.h"
#include "dungeon/grid/doorway.h"
#include "dungeon/stamp/stamp.h"

#include <stdlib.h>

mg_status mg_check_wide_prefabs(const mg_level *level, unsigned roles)
{
    const mg_pack *pack = level->pack;
    for (const mg_prefab *prefab = pack->prefabs; prefab < pack->prefabs + pack->prefab_count; prefab++) {
        const mg_view view = mg_prefab_view(prefab, 0);
        const mg_patch floor = mg_floor_box(&view, (mg_point){0, 0});
        if (prefab->role & roles && MG_MIN(floor.width, floor.height) < level->corridor_width)
            return mg_fail(level->error, MG_IMPOSSIBLE,
                           "corridor_width: %s has a floor of %dx%d, too small for corridors of %d",
                           prefab->file, floor.width, floor.height, level->corridor_width);
    }
    return MG_OK;
}

/* The place of a body that is in the room and as nearly centred on that point as it can be. */
static mg_point place_near(const mg_level *level, mg_patch room, mg_point point)
{
    const int32_t side = level->corridor_width;
    return (mg_point){MG_CLAMP(point.x - side / 2, room.x, room.x + room.width - side),
                      MG_CLAMP(point.y - side / 2, room.y, room.y + room.height - side)};
}

static mg_point middle_of(mg_patch room)
{
    return (mg_point){room.x + room.width / 2, room.y + room.height / 2};
}

/* The place of a body that has just come in on that side. */
static mg_cell entry_place(const mg_level *level, mg_stamped_room room, int side)
{
    mg_point point = mg_entry_line(room, side);
    point.x += ((side == MG_RIGHT) - (side == MG_LEFT)) * room.floor.width;
    point.y += ((side == MG_DOWN) - (side == MG_UP)) * room.floor.height;
    return mg_cell_of(level, place_near(level, room.floor, point));
}

/* The first cell of the corridor's line that is just outside the room. */
static mg_cell mouth_of(const mg_level *level, mg_stamped_room room, int side)
{
    const bool far_side = side == MG_RIGHT || side == MG_DOWN;
    return entry_place(level, room, side) + (far_side ? level->corridor_width : 1) * level->steps[side];
}

static bool covers_floor(const mg_level *level, mg_cell place)
{
    bool any = false;
    for (int32_t y = 0; y < level->corridor_width; y++)
        for (int32_t x = 0; x < level->corridor_width; x++)
            any |= mg_is_open(level, place + y * level->stride + x);
    return any;
}

/* Digs inward until the body is on the room's own floor, or in its middle. */
static void dig_entry(const mg_level *level, mg_stamped_room room, int side)
{
    const mg_cell entry = entry_place(level, room, side);
    const mg_cell middle = mg_cell_of(level, place_near(level, room.floor, mg_entry_line(room, side)));
    mg_cell place = entry;
    while (place != middle && !covers_floor(level, place))
        place -= level->steps[side];
    mg_dig_corridor(level, entry, place);
}

static bool joins_entries(mg_walk *walk, mg_stamped_room room, unsigned sides)
{
    mg_walk_allow(walk, room.floor);
    mg_walk_from_place(walk, entry_place(walk->level, room, mg_lowest_bit(sides)));
    for (; sides; sides &= sides - 1)
        if (!mg_walk_reached(walk, entry_place(walk->level, room, mg_lowest_bit(sides))))
            return false;
    return true;
}

void mg_open_wide_room(mg_walk *walk, mg_stamped_room room, unsigned sides)
{
    const mg_level *level = walk->level;
    const mg_patch floor = room.floor;
    const mg_point middle = place_near(level, floor, middle_of(floor));
    mg_point goals[] = {mg_nearest_floor(level, floor, middle_of(floor)), level->start, level->exit};
    for (unsigned left = sides; left; left &= left - 1)
        dig_entry(level, room, mg_lowest_bit(left));
    bool passable = joins_entries(walk, room, sides);
    /* Any of the room's own floor will do, unless the corridors have all missed it. */
    const size_t first_goal = walk->count > floor.width + floor.height;
    for (size_t i = first_goal; i < MG_COUNT(goals); i++) {
        if (mg_patch_holds(floor, goals[i]) && !mg_walk_over(walk, mg_cell_of(level, goals[i]))) {
            mg_dig_bend(level, middle, place_near(level, floor, goals[i]));
            passable = false;
        }
    }
    for (; sides && !passable; sides &= sides - 1)
        mg_dig_bend(level, mg_point_of(level, entry_place(level, room, mg_lowest_bit(sides))), middle);
    mg_drop_loose_doors(level, floor);
}

mg_status mg_join_wide_rooms(mg_level *level, mg_stamped_room from, mg_stamped_room to, int direction,
                             int32_t crossing)
{
    mg_dig_by_crossing(level, entry_place(level, from, direction), entry_place(level, to, direction ^ 2),
                       direction, crossing);
    MG_TRY(mg_level_add_entrance(level, mouth_of(level, from, direction)));
    return mg_level_add_entrance(level, mouth_of(level, to, direction ^ 2));
}

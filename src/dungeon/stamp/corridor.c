#include "dungeon/stamp/corridor.h"

#include "content/prefab/prefab.h"
#include "dungeon/grid/corridor.h"

enum { NOWHERE = 0 };

static bool leads_out(const mg_level *level, mg_cell door)
{
    unsigned floors = mg_sides_with(level, door, MG_TRAIT_OPEN) & ~mg_sides_with(level, door, MG_TRAIT_DOOR);
    return mg_count_bits(floors) == 1 &&
           !(level->marks[door - level->steps[mg_lowest_bit(floors)]] & MG_MARK_AUTHORED);
}

void mg_shut_outer_doors(mg_level *level, mg_patch box)
{
    for (int32_t y = box.y; y < box.y + box.height; y++) {
        mg_cell row = mg_cell_at(level, box.x, y);
        for (mg_cell cell = row; cell < row + box.width; cell++)
            if (mg_is(level, cell, MG_TRAIT_DOOR) && leads_out(level, cell))
                level->tiles[cell] = level->pack->wall;
    }
}

/* Steps from the middle to that side of the box. */
static int32_t reach(mg_patch room, int direction)
{
    int32_t length = direction == MG_LEFT || direction == MG_RIGHT ? room.width : room.height;
    return direction == MG_LEFT || direction == MG_UP ? length / 2 : (length - 1) / 2;
}

static bool touches_floor(const mg_level *level, mg_cell cell, int direction)
{
    int32_t aside = level->steps[direction ^ 1];
    return mg_is_open(level, cell) || mg_is_open(level, cell + aside) || mg_is_open(level, cell - aside);
}

/* Where a corridor coming in from that side first touches floor, or NOWHERE. */
static mg_cell find_entry(const mg_level *level, mg_stamped_room room, int direction)
{
    const mg_cell middle = mg_cell_of(level, mg_entry_line(room, direction));
    for (int32_t steps = reach(room.floor, direction); steps >= 0; steps--) {
        mg_cell cell = middle + steps * level->steps[direction];
        if (touches_floor(level, cell, direction))
            return cell;
    }
    return NOWHERE;
}

void mg_prepare_side(mg_level *level, mg_stamped_room room, int direction)
{
    if (find_entry(level, room, direction) != NOWHERE)
        return;
    const mg_cell middle = mg_cell_of(level, mg_entry_line(room, direction));
    for (int32_t steps = 0; steps <= reach(room.floor, direction ^ 2); steps++) {
        mg_cell cell = middle - steps * level->steps[direction];
        if (touches_floor(level, cell, direction)) {
            mg_dig_corridor(level, middle, cell);
            return;
        }
    }
    /* Sealed cells have made the box larger than the floor that counts. */
    const mg_point point = mg_point_of(level, middle);
    mg_dig_bend(level, point, mg_nearest_floor(level, room.floor, point));
}

void mg_dig_by_crossing(const mg_level *level, mg_cell first, mg_cell last, int direction, int32_t crossing)
{
    mg_point bends[] = {mg_point_of(level, first), mg_point_of(level, last)};
    const bool upright = direction == MG_UP || direction == MG_DOWN;
    if (upright ? bends[0].x == bends[1].x : bends[0].y == bends[1].y) {
        mg_dig_corridor(level, first, last);
        return;
    }
    for (int end = 0; end < 2; end++) {
        *(upright ? &bends[end].y : &bends[end].x) = crossing;
        mg_dig_corridor(level, end ? last : first, mg_cell_of(level, bends[end]));
    }
    mg_dig_bend(level, bends[0], bends[1]);
}

mg_status mg_join_rooms(mg_level *level, mg_stamped_room from, mg_stamped_room to, int direction,
                        int32_t crossing)
{
    int32_t step = level->steps[direction];
    mg_cell first = find_entry(level, from, direction);
    mg_cell last = find_entry(level, to, direction ^ 2);
    mg_dig_by_crossing(level, first, last, direction, crossing);
    const mg_cell entrances[] = {first + step, last - step};
    for (int end = 0; end < 2; end++)
        if (!mg_is(level, entrances[end], MG_TRAIT_DOOR))
            MG_TRY(mg_level_add_entrance(level, entrances[end]));
    return MG_OK;
}

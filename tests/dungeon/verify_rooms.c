/* Rooms, links, distances and the rooms that doors join. */
#include "base/numbers.h"
#include "inspection.h"

#include <string.h>

typedef struct {
    const inspection *in;
    int32_t *room_of;     /* For each cell. */
    int32_t *corridor_of; /* For each walkable cell outside the rooms. */
} floor_plan;

bool room_holds(const mg_room *room, mg_point point)
{
    return point.x >= room->x && point.y >= room->y && point.x < room->x + room->width &&
           point.y < room->y + room->height;
}

static const char *box_fault(const floor_plan *plan, int32_t id)
{
    const inspection *in = plan->in;
    const mg_room *room = &in->map->rooms[id];
    const bool shaped = request_value(in->request, "shapes") > 0;
    const bool decorated = request_value(in->request, "decor") > 0;
    /* A pack of the user's may furnish a room with a wall's tile, as pillars. */
    const bool own_decor = in->request->decor_pack == in->request->pack;
    unsigned edges_with_floor = 0;
    for (int32_t y = 0; y < room->height; y++) {
        for (int32_t x = 0; x < room->width; x++) {
            int32_t cell = cell_at(in, room->x + x, room->y + y);
            REQUIRE(cell != NONE, "a room is off the map");
            REQUIRE(plan->room_of[cell] == NONE, "two rooms overlap");
            /* Floor that decor stands on still counts. */
            const mg_legend_entry *tile = &in->map->legend->entries[in->map->tiles[cell]];
            const bool floor =
                in->walkable[cell] || (decorated && (own_decor || !(tile->groups & MG_GROUP_WALL)));
            REQUIRE(in->drawn || shaped || floor, "a plain room has wall in it");
            plan->room_of[cell] = id;
            if (floor || in->sealed[cell])
                edges_with_floor |=
                    (x == 0) | (y == 0) << 1 | (x == room->width - 1) << 2 | (y == room->height - 1) << 3;
        }
    }
    REQUIRE(edges_with_floor == 15, "a room is not the box round its floor");
    int32_t least = request_value(in->request, "min_room");
    int32_t most = request_value(in->request, "max_room");
    const int32_t corridor = request_value(in->request, "corridor_width");
    if (corridor > 1) {
        /* Where rooms come in steps of a corridor's width, there may be no size in a narrow range. */
        const bool small =
            request_value(in->request, "width") != NONE && MG_MIN(in->map->width, in->map->height) < 48;
        least = MG_MAX(least, corridor + (small ? 2 : 4));
        most = MG_MAX(most, least + 3 * corridor);
    }
    REQUIRE(in->drawn || (room->width >= least && room->height >= least && room->width <= most &&
                          room->height <= most),
            "a room is not of the size asked for");
    bool has_start = room_holds(room, in->map->start);
    REQUIRE(has_start == (strcmp(room->type, "start") == 0), "the start room is not the one with the start");
    REQUIRE(has_start || room_holds(room, in->map->exit) == (strcmp(room->type, "exit") == 0),
            "the exit room is not the one with the exit");
    return NULL;
}

/* Whether a step out of the room leads into the other room or the corridor, either of which may be NONE. With
 * `onward`, a step into any corridor that the other room opens on counts too. */
static bool opens_on(const floor_plan *plan, int32_t id, int32_t other, int32_t corridor, bool onward)
{
    const inspection *in = plan->in;
    const mg_room *room = &in->map->rooms[id];
    for (int32_t y = 0; y < room->height; y++) {
        bool whole_row = y == 0 || y == room->height - 1 || room->width == 1;
        for (int32_t x = 0; x < room->width; x += whole_row ? 1 : room->width - 1) {
            int32_t cell = cell_at(in, room->x + x, room->y + y);
            for (int side = 0; side < 4 && in->walkable[cell]; side++) {
                int32_t next = neighbour(in, cell, side);
                if (next == NONE || !in->walkable[next])
                    continue;
                int32_t passage = plan->corridor_of[next];
                if (passage == NONE
                        ? plan->room_of[next] == other
                        : passage == corridor || (onward && opens_on(plan, other, NONE, passage, false)))
                    return true;
            }
        }
    }
    return false;
}

static const char *links_fault(const floor_plan *plan)
{
    const mg_map *map = plan->in->map;
    bool *has_nearer = take(plan->in, map->room_count, sizeof *has_nearer);
    for (size_t i = 0; i < map->link_count; i++) {
        const int32_t from = map->links[i].from;
        const int32_t to = map->links[i].to;
        REQUIRE(from >= 0 && from < to && (size_t)to < map->room_count, "a link does not join two rooms");
        REQUIRE(opens_on(plan, from, to, NONE, true), "a link has no corridor");
        int32_t rise = map->rooms[to].distance - map->rooms[from].distance;
        REQUIRE(rise >= -1 && rise <= 1, "a distance is too long");
        has_nearer[to] |= rise == 1;
        has_nearer[from] |= rise == -1;
    }
    int32_t origins = 0;
    for (size_t id = 0; id < map->room_count; id++) {
        const mg_room *room = &map->rooms[id];
        REQUIRE(room->distance == 0 || has_nearer[id], "no links lead from a room to the start");
        REQUIRE(room->distance == 0 || !room_holds(room, map->start), "the start room is not at distance 0");
        origins += room->distance == 0;
    }
    REQUIRE(origins == (map->room_count > 0), "not just one room is at distance 0");
    return NULL;
}

static const char *door_rooms_fault(const floor_plan *plan)
{
    const inspection *in = plan->in;
    for (size_t i = 0; i < in->map->door_count; i++) {
        const mg_door *door = &in->map->doors[i];
        const int32_t *rooms = door->rooms;
        int32_t cell = cell_at(in, door->x, door->y);
        REQUIRE((rooms[0] == NONE) == (in->map->room_count == 0), "a door is nobody's");
        REQUIRE(rooms[0] != rooms[1] || rooms[0] == NONE, "a door joins a room to itself");
        for (int end = 0; end < 2 && plan->room_of[cell] == NONE; end++)
            REQUIRE(rooms[end] == NONE || opens_on(plan, rooms[end], NONE, plan->corridor_of[cell], false),
                    "a door does not lead to its room");
        for (int side = 0; side < 4 && !in->drawn; side++) {
            int32_t room = plan->room_of[neighbour(in, cell, side)];
            REQUIRE(room == NONE || room == rooms[0] || room == rooms[1],
                    "a door does not name the room it is in");
        }
    }
    return NULL;
}

const char *rooms_fault(const inspection *in)
{
    const mg_map *map = in->map;
    floor_plan plan = {in, take(in, in->cell_count, sizeof(int32_t)),
                       take(in, in->cell_count, sizeof(int32_t))};
    memset(plan.room_of, NONE, in->cell_count * sizeof *plan.room_of);
    for (int32_t id = 0; id < (int32_t)map->room_count; id++) {
        const char *fault = box_fault(&plan, id);
        if (fault)
            return fault;
    }
    int32_t asked = request_value(in->request, "rooms");
    size_t vaults = 0;
    for (size_t id = 0; id < map->room_count; id++)
        vaults += strcmp(map->rooms[id].type, "vault") == 0;
    /* A pack of nothing but vaults gives the other rooms that type too. */
    REQUIRE(asked == NONE || in->request->graph || map->room_count - vaults == (size_t)asked ||
                (request_has_own_pack(in->request) && map->room_count - vaults < (size_t)asked &&
                 map->room_count >= (size_t)asked),
            "not as many rooms as asked for");
    REQUIRE(request_value(in->request, "min_room") == NONE ||
                (plan.room_of[cell_at(in, map->start.x, map->start.y)] != NONE &&
                 plan.room_of[cell_at(in, map->exit.x, map->exit.y)] != NONE),
            "the stairs are not in rooms");
    for (size_t i = 0; i < map->entity_count; i++)
        REQUIRE(map->entities[i].room == plan.room_of[cell_of_entity(in, &map->entities[i])],
                "an entity does not name its room");
    bool *outside = take(in, in->cell_count, sizeof *outside);
    for (int32_t cell = 0; cell < in->cell_count; cell++)
        outside[cell] = in->walkable[cell] && plan.room_of[cell] == NONE;
    label_regions(in, outside, plan.corridor_of);
    const char *fault = links_fault(&plan);
    return fault ? fault : door_rooms_fault(&plan);
}

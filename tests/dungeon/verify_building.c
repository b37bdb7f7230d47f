/* What the inside of a building promises, which differs from a dungeon in its stairs and its rooms' types. */
#include "content/interior/interiors.h"
#include "inspection.h"

#include <string.h>

static const char *way_in_fault(const inspection *in)
{
    const mg_map *map = in->map;
    int32_t start = cell_at(in, map->start.x, map->start.y);
    int32_t exit = cell_at(in, map->exit.x, map->exit.y);
    int facing = request_value(in->request, "facing");
    REQUIRE(start != NONE && exit != NONE, "the stairs are off the map");
    if (request_value(in->request, "floor") > 1) {
        REQUIRE(map->tiles[start] == MG_TILE_STAIRS_DOWN, "an upper floor does not start at its stairs");
    } else {
        REQUIRE(map->tiles[start] == MG_TILE_DOORSTEP && neighbour(in, start, facing) == NONE,
                "the doorstep is not on the side that the building faces");
        REQUIRE(map->tiles[neighbour(in, start, facing ^ 2)] == MG_TILE_DOOR, "there is no front door");
    }
    REQUIRE(mg_dungeon_has_next(in->request) ? map->tiles[exit] == MG_TILE_STAIRS_UP : exit == start,
            "the exit is neither the stairs up nor, on the top floor, the start");
    return NULL;
}

static bool holds(const mg_room *room, int64_t x, int64_t y)
{
    return x >= room->x && y >= room->y && x < room->x + room->width && y < room->y + room->height;
}

static const char *layout_fault(const inspection *in)
{
    const mg_map *map = in->map;
    size_t doors = 0;
    for (int32_t cell = 0; cell < in->cell_count; cell++) {
        int holders = 0;
        for (size_t i = 0; i < map->room_count; i++)
            holders += holds(&map->rooms[i], cell % map->width, cell / map->width);
        uint8_t tile = map->tiles[cell];
        doors += tile == MG_TILE_DOOR;
        REQUIRE(holders <= 1, "two rooms overlap");
        REQUIRE(holders == 1 || !in->walkable[cell] || tile == MG_TILE_DOOR || tile == MG_TILE_DOORSTEP,
                "there is floor outside the rooms");
        for (int side = 0; side < 2 && tile == MG_TILE_DOOR; side++)
            REQUIRE(in->walkable[neighbour(in, cell, side)] == in->walkable[neighbour(in, cell, side + 2)] &&
                        in->walkable[neighbour(in, cell, side)] !=
                            in->walkable[neighbour(in, cell, side + 1)],
                    "a door is blocked, or is not in a wall");
    }
    REQUIRE(doors == map->door_count && map->link_count + 1 == map->room_count,
            "the lists do not match the tiles");
    for (size_t i = 0; i < map->room_count; i++)
        REQUIRE(map->rooms[i].distance >= 0 && strcmp(map->rooms[i].type, "start") != 0,
                "a room has lost its type or its way");
    return NULL;
}

static const char *people_fault(const inspection *in)
{
    const mg_map *map = in->map;
    bool *taken = take(in, in->cell_count, sizeof *taken);
    taken[cell_at(in, map->start.x, map->start.y)] = taken[cell_at(in, map->exit.x, map->exit.y)] = true;
    for (size_t i = 0; i < map->entity_count; i++) {
        const mg_entity *person = &map->entities[i];
        int32_t cell = cell_of_entity(in, person);
        REQUIRE(cell != NONE && in->walkable[cell] && !taken[cell], "someone has no cell to stand on");
        REQUIRE(person->room >= 0 && holds(&map->rooms[person->room], person->x, person->y),
                "someone is in no room");
        taken[cell] = true;
    }
    return NULL;
}

const char *building_fault(const inspection *in)
{
    const mg_map *map = in->map;
    REQUIRE(map->width == request_value(in->request, "width") &&
                map->height == request_value(in->request, "height"),
            "not the size asked for");
    for (int32_t cell = 0; cell < in->cell_count; cell++) {
        REQUIRE(map->tiles[cell] < map->legend->count, "a tile is not in the legend");
        in->walkable[cell] = map->legend->entries[map->tiles[cell]].movement & MG_GROUND_LAYER;
    }
    REQUIRE(label_regions(in, in->walkable, take(in, in->cell_count, sizeof(int32_t))) == 1,
            "the floor is not one region");
    const char *fault = way_in_fault(in);
    fault = fault ? fault : layout_fault(in);
    return fault ? fault : people_fault(in);
}

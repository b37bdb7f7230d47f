#include "map/tile.h"

#include <strings.h>

enum { BLOCKED = 0, WALKABLE = MG_GROUND_LAYER };
enum { WALLS = MG_GROUP_WALL | MG_GROUP_DOOR };

static const mg_legend_entry entries[MG_TILE_COUNT] = {
    [MG_TILE_WALL] = {"wall", "#", 0x34303d, MG_CELL_BUILDING, BLOCKED, MG_GROUP_WALL, WALLS, NULL},
    [MG_TILE_FLOOR] = {"floor", ".", 0xd9cfb8, MG_CELL_GROUND, WALKABLE, MG_GROUP_FLOOR, MG_GROUP_FLOOR,
                       NULL},
    [MG_TILE_DOOR] = {"door", "+", 0xb5722f, MG_CELL_DOOR, WALKABLE, MG_GROUP_DOOR, WALLS, NULL},
    [MG_TILE_LOCKED_DOOR] = {"locked_door", "=", 0xf2c230, MG_CELL_DOOR, WALKABLE, MG_GROUP_DOOR, WALLS,
                             NULL},
    [MG_TILE_SECRET_DOOR] = {"secret_door", "S", 0x8a6fb3, MG_CELL_DOOR, WALKABLE, MG_GROUP_DOOR, WALLS,
                             NULL},
    [MG_TILE_START] = {"start", "@", 0x2fa84f, MG_CELL_GROUND, WALKABLE, MG_GROUP_FLOOR, MG_GROUP_FLOOR,
                       NULL},
    [MG_TILE_EXIT] = {"exit", ">", 0xd63a3a, MG_CELL_GROUND, WALKABLE, MG_GROUP_FLOOR, MG_GROUP_FLOOR, NULL},
    [MG_TILE_EMPTY] = {"empty", " ", 0x16141b, MG_CELL_EMPTY, BLOCKED, 0, 0, NULL},
};

static const char *const layers[] = {"ground"};

const mg_legend mg_dungeon_legend = {entries, MG_TILE_COUNT, layers, 1};

int mg_legend_find(const mg_legend *legend, const char *name)
{
    for (size_t id = 0; id < legend->count; id++)
        if (strcasecmp(legend->entries[id].name, name) == 0)
            return (int)id;
    return -1;
}

#include "map/terrain.h"

enum {
    WATER = MG_GROUP_WATER,
    PAVED = MG_GROUP_PAVED,
    WOOD = MG_GROUP_WOOD,
    PATH = MG_GROUP_PATH,
    HIGH = MG_GROUP_HIGH,
    LAND = MG_GROUP_LAND
};
enum { BLOCKED, WALKABLE };

static const mg_legend_entry entries[MG_TERRAIN_COUNT] = {
    [MG_FIELD] = {"field", ".", 0xb8c480, MG_CELL_GROUND, WALKABLE, LAND, 0, NULL},
    [MG_SEA] = {"sea", "~", 0x4a83b4, MG_CELL_GROUND, BLOCKED, WATER, WATER, NULL},
    [MG_BEACH] = {"beach", ":", 0xeadfae, MG_CELL_GROUND, WALKABLE, LAND, 0, NULL},
    [MG_RIVER] = {"river", "r", 0x5c9ccb, MG_CELL_GROUND, BLOCKED, WATER, WATER, NULL},
    [MG_LAKE] = {"lake", "L", 0x5593c4, MG_CELL_GROUND, BLOCKED, WATER, WATER, NULL},
    [MG_LAKE_SHORE] = {"lake_shore", "l", 0x7db4d8, MG_CELL_GROUND, BLOCKED, WATER, WATER, NULL},
    [MG_FOREST] = {"forest", "f", 0x739f5c, MG_CELL_GROUND, WALKABLE, LAND | WOOD, WOOD, NULL},
    [MG_THICK_FOREST] = {"thick_forest", "F", 0x52854e, MG_CELL_GROUND, WALKABLE, LAND | WOOD, WOOD, NULL},
    [MG_SWAMP] = {"swamp", "%", 0x5f8f7c, MG_CELL_GROUND, WALKABLE, LAND, 0, NULL},
    [MG_ROAD] = {"road", "#", 0x5e554e, MG_CELL_GROUND, WALKABLE, PAVED | PATH, PAVED, NULL},
    [MG_HOUSE] = {"house", "h", 0xcf7a5a, MG_CELL_BUILDING, BLOCKED, 0, 0, NULL},
    [MG_SHOP] = {"shop", "$", 0x9a5f9e, MG_CELL_BUILDING, BLOCKED, 0, 0, NULL},
    [MG_PARK] = {"park", "p", 0x8fce76, MG_CELL_GROUND, WALKABLE, 0, 0, NULL},
    [MG_HILLS] = {"hills", "n", 0xb0aa74, MG_CELL_GROUND, WALKABLE, LAND, 0, NULL},
    [MG_MOUNTAIN] = {"mountain", "^", 0x968b7e, MG_CELL_GROUND, BLOCKED, HIGH, HIGH, NULL},
    [MG_SNOW] = {"snow", "*", 0xf1f4f6, MG_CELL_GROUND, WALKABLE, LAND | HIGH, 0, NULL},
    [MG_DESERT] = {"desert", "d", 0xe0c890, MG_CELL_GROUND, WALKABLE, LAND, 0, NULL},
    [MG_TUNDRA] = {"tundra", "t", 0xb4bca8, MG_CELL_GROUND, WALKABLE, LAND, 0, NULL},
    [MG_BRIDGE] = {"bridge", "=", 0x7d5636, MG_CELL_GROUND, WALKABLE, WATER | PAVED | PATH, PAVED, NULL},
    [MG_TRAIL] = {"trail", ",", 0xa58657, MG_CELL_GROUND, WALKABLE, PATH, PATH, NULL},
    [MG_SITE] = {"site", "!", 0xd6273b, MG_CELL_GROUND, WALKABLE, PATH, 0, NULL},
};

static const char *const layers[] = {"ground"};

const mg_legend mg_world_legend = {entries, MG_TERRAIN_COUNT, layers, 1};

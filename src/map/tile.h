/* The tiles that every dungeon's legend begins with; a pack's own follow them. Ids never change. */
#pragma once

#include <mapgen/map.h>

typedef enum {
    MG_TILE_WALL,
    MG_TILE_FLOOR,
    MG_TILE_DOOR,
    MG_TILE_LOCKED_DOOR,
    MG_TILE_SECRET_DOOR,
    MG_TILE_START,
    MG_TILE_EXIT,
    MG_TILE_EMPTY,
    MG_TILE_COUNT
} mg_tile;

/* For mg_legend_entry.groups and .joins. */
enum { MG_GROUP_WALL = 1, MG_GROUP_DOOR = 2, MG_GROUP_FLOOR = 4 };

/* The bit of mg_legend_entry.movement that means walkable. */
enum { MG_GROUND_LAYER = 1 };

/* In a level's legend. One id is kept to stand for what lies off the map. */
enum { MG_MAX_TILES = 255 };

extern const mg_legend mg_dungeon_legend;

/* The id of the tile with that name in any letter case, or -1. */
int mg_legend_find(const mg_legend *legend, const char *name);

/* An mg_facing or a door's heading, as replies give it: one letter. */
static inline const char *mg_compass_name(int direction)
{
    static const char names[][2] = {"n", "e", "s", "w"};
    return names[direction];
}

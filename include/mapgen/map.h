/* A generated map: a window of the world, or a dungeon level. */
#ifndef MAPGEN_MAP_H
#define MAPGEN_MAP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MG_CHUNK_SIZE = 180, MG_BORDER = 2 };

/* An id is a string that is unique in its world, and the same in every window, zoom and format. */
enum { MG_ID_SIZE = 32 };

typedef enum { MG_CELL_GROUND, MG_CELL_BUILDING, MG_CELL_DOOR, MG_CELL_EMPTY } mg_cell_kind;

/* What one tile id means. */
typedef struct {
    const char *name;
    const char *glyph; /* One character, in UTF-8. */
    uint32_t color;    /* 0xRRGGBB, unique in its legend. */
    mg_cell_kind kind;
    uint32_t movement;      /* Bit i: passable on the legend's layer i. Bit 0, ground, means walkable. */
    uint32_t groups;        /* For autotiling, a neighbour is of this tile's kind if it has the same id, */
    uint32_t joins;         /* or if the neighbour's `groups` share a bit with this tile's `joins`. */
    const char *properties; /* What its pack says of it, as the text of a JSON object; or NULL. */
} mg_legend_entry;

typedef struct {
    const mg_legend_entry *entries; /* Indexed by tile id; at most 256. */
    size_t count;
    const char *const *layers; /* Names of the movement layers; the first is "ground". */
    size_t layer_count;
} mg_legend;

typedef struct {
    int32_t x, y;
} mg_point;

/* A city, a site or a cell of some terrain, in world cells. */
typedef struct {
    const char *kind; /* "city", a kind of site such as "cave", or a terrain. */
    int64_t x, y;
    int32_t size;          /* Cities only; otherwise 0. */
    char name[96];         /* Empty for a terrain. */
    char dungeon[256];     /* Sites only: the path and query of the level below. Otherwise empty. */
    char id[MG_ID_SIZE];   /* Empty for a terrain. */
    const char *level;     /* Sites only: the parameters in `dungeon`, but for the seed. Otherwise NULL. */
    uint64_t seed;         /* Of that level. */
    const char *rank;      /* Cities only: "hamlet", "village", "town" or "capital". Otherwise NULL. */
    int32_t floors;        /* Sites only: how many levels lie below. 0 if they go down for ever. */
    int32_t width, height; /* Landmarks only: its box, whose north-west corner is at x, y. */
    const char *realm;     /* Provinces only: the id of its realm. Otherwise NULL. */
    /* Provinces and realms: the id of the greatest city, if it was asked for and there is one. */
    const char *seat;
} mg_place;

/* A cell of the world. */
typedef struct {
    int64_t x, y;
} mg_location;

/* A route: a walk from one cell to another. */
typedef struct {
    mg_location *path; /* Every cell, each beside the one before: one more than `length`. */
    size_t length;     /* In steps. */
    int64_t cost;      /* The steps, weighed by terrain: 1 on a road. */
    mg_place *via;     /* The cities and sites on it, in order. */
    size_t via_count;
    void *block; /* Holds the places, and their strings. */
} mg_journey;

/* Something that may or may not be there. If it is not, its id is empty. */
typedef struct {
    char id[MG_ID_SIZE];
    char name[96];
} mg_named;

typedef struct {
    mg_named province, realm;
    int32_t tint; /* From 0 to 8: the same for all of a realm, and very seldom the same for two that meet. */
} mg_province;

/* All that is known of one cell of the world. */
typedef struct {
    int64_t x, y;
    char terrain[72];
    bool walkable;
    int32_t elevation, temperature, moisture;
    mg_named province, realm, river, lake, city, site, landmark;
    mg_named building; /* Its name is its kind. */
} mg_cell_info;

typedef enum { MG_FACING_NORTH, MG_FACING_EAST, MG_FACING_SOUTH, MG_FACING_WEST } mg_facing;

/* A rectangle whose north-west corner is at x, y in world cells. */
typedef struct {
    const char *kind;
    int64_t x, y;
    int32_t size; /* The longer side. */
    int32_t width, height;
    mg_facing facing; /* The side that has the door. */
    struct {
        int64_t x, y;
    } entrance; /* The cell of street before the door. */
    char id[MG_ID_SIZE];
    const char *interior;   /* The path and query of the level inside it. NULL for open ground. */
    const char *floor_plan; /* That level's `kind`, or NULL. */
    uint32_t random;        /* Its own random bits, which are that level's seed. */
} mg_building;

/* The box round a room's floor. A room's id is its index. */
typedef struct {
    int32_t x, y, width, height;
    const char *type;
    int32_t distance;   /* Links between it and the start room. */
    const char *prefab; /* The path or name of the prefab that it is. NULL if none, and in generation 1. */
    uint8_t transform;  /* Of that prefab, in the bits of mg_map.rule_transform. */
    mg_point origin;    /* The north-west cell of that prefab as it was placed. */
    const char *node;   /* The id of its node in a graph, or NULL. */
} mg_room;

typedef struct {
    int32_t from, to;
} mg_link;

typedef struct {
    int32_t x, y;
    int32_t key;      /* From 1 if it is locked, else 0. */
    int32_t rooms[2]; /* The rooms that it joins; -1 where there is none. */
    bool secret;
    int32_t width, height; /* It reaches east or south of x, y. One of the two is always 1. */
    const char *key_name;  /* What a graph calls its key, or NULL. */
    bool one_way;          /* It can be passed only on the way from the room `from` to the room `to`. */
    int32_t from, to;
    int32_t heading; /* Then, of a step through it: 0 to 3 for north, east, south and west. */
} mg_door;

/* A thing that stands on a cell: in a level, or in world cells in the world. */
typedef struct {
    const char *type;
    int64_t x, y;
    int32_t key;            /* For type "key", the lock that it opens; else 0. */
    int32_t room;           /* The room that it is in, or -1. */
    const char *kind;       /* "monster", "trap" or "treasure" if a spawn table chose its type; else NULL. */
    const char *properties; /* What its pack says of it, as the text of a JSON object; or NULL. */
    char id[MG_ID_SIZE];    /* Empty in generation 1, whose entities have only a type, a place and a key. */
    const char *name;       /* What a graph calls a key, or NULL. */
} mg_entity;

/* A prefab that has tiles of its own, as it was placed. It serves only mapgen's drawing. */
typedef struct {
    const struct mg_painting *painting;
    mg_point origin;
    uint8_t transform;
} mg_painted_room;

/* Layers are flat and row-major, `width` by `height`. Those not asked for are NULL. */
typedef struct {
    const char *algo; /* The dungeon's algorithm; NULL for the world. */
    int32_t width, height;
    const mg_legend *legend;
    uint8_t *tiles;
    uint8_t *autotile;    /* Neighbours of the cell's kind: N 1, NE 2, E 4, ... NW 128. */
    int32_t *rule_sprite; /* What RuleTile rules chose; -1 where none applies. */
    uint8_t
        *rule_transform; /* Bits 0-1: quarter turns clockwise, after bit 2, mirror x, and bit 3, mirror y. */

    /* The world only. */
    int64_t x, y;         /* The first cell. */
    int32_t shift;        /* Each entry of a layer stands for a square of 2^shift cells. */
    int16_t *elevation;   /* Metres above the sea. */
    int16_t *temperature; /* Degrees Celsius. */
    uint8_t *moisture;    /* From 0 to 100. */
    int16_t *province;    /* An index into `provinces`, or -1 at sea. */
    uint8_t *eighths;     /* Of a metre, above `elevation`. */
    uint8_t *shade;       /* Light from the north-west: 128 on level ground. */
    uint8_t *detail;      /* In a building, size * 25 + row * 5 + column; on a site, the index of its kind. */
    uint8_t *bordered;    /* The tiles again, with MG_BORDER more cells of the world on every side. */
    mg_place *cities, *sites, *landmarks;
    mg_building *buildings;
    mg_province *provinces;
    size_t province_count;
    size_t city_count, site_count, landmark_count, building_count;
    size_t building_overhang; /* After those counted, so many more reach in from the north or the west. */

    /* Dungeons only. */
    mg_point start, exit;
    mg_room *rooms;
    mg_link *links;
    mg_door *doors;
    mg_entity *entities; /* Also in the world, where they are its scatter. */
    size_t room_count, link_count, door_count, entity_count;
    mg_point *sealed; /* Walkable cells that a prefab shuts off from the rest. */
    size_t sealed_count;
    const char *next; /* The path and query of the floor below, or NULL. */
    mg_painted_room *painted_rooms;
    size_t painted_room_count;
} mg_map;

#endif

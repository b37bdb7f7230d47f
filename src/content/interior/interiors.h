/* What a pack says of the insides of buildings: their tiles, kinds of room, and floor plans. */
#pragma once

#include "content/section.h"
#include "map/tile.h"

enum {
    MG_MAX_ROOM_KINDS = 512,
    MG_MAX_FLOOR_PLANS = 512,
    MG_MAX_PLANNED_FLOORS = 16,
    MG_MAX_PLANNED_ROOMS = 32,
    MG_MAX_FURNISHINGS = 32,
    MG_NO_SEAT = -1,
};

typedef enum {
    MG_PLACE_WALL, /* Against a wall. */
    MG_PLACE_CORNER,
    MG_PLACE_MIDDLE,  /* With room to walk round it. */
    MG_PLACE_FAR,     /* In the middle of the end that faces the door. */
    MG_PLACE_NEAR,    /* To either side of the door. */
    MG_PLACE_COUNTER, /* Across the far end, with room behind it. */
    MG_PLACE_ROWS,    /* Across the room, with an aisle. */
    MG_PLACE_AISLE,   /* From the door to the far end. */
    MG_PLACE_PILLARS, /* In two lines, from the door's end to the far one. */
} mg_placing;

/* From `low` to `high`, and one more for each `every` cells of the room if that is not 0. */
typedef struct {
    int32_t low, high, every;
} mg_quantity;

typedef struct {
    uint8_t tile;
    int32_t seat; /* A walkable tile that goes round it, or MG_NO_SEAT. */
    mg_placing placing;
    int32_t length, depth;
    mg_quantity quantity;
} mg_furnishing;

typedef struct {
    const char *type;
    mg_quantity quantity;
} mg_occupant;

typedef struct {
    const char *name;
    uint8_t floor;
    int32_t area; /* The cells that it would like. */
    const mg_furnishing *furniture;
    const mg_occupant *people;
    int32_t furniture_count, people_count;
} mg_room_kind;

/* The first room is the one that is entered. The others follow while there is space, and then those from
 * `repeat_from` on are used again. */
typedef struct {
    const mg_room_kind *rooms[MG_MAX_PLANNED_ROOMS];
    int32_t count, repeat_from;
} mg_storey;

typedef struct mg_floor_plan {
    const char *kind;
    uint8_t wall;
    const mg_storey *storeys; /* From the ground up. */
    int32_t storey_count;
    /* A building with fewer than `small_below` cells inside its outer wall has the plan `small` instead. */
    const struct mg_floor_plan *small;
    int32_t small_below;
} mg_floor_plan;

/* The tiles that every building's legend has, after those of mg_dungeon_legend. */
enum {
    MG_TILE_OUTSIDE = MG_TILE_COUNT,
    MG_TILE_DOORSTEP,
    MG_TILE_STAIRS_UP,
    MG_TILE_STAIRS_DOWN,
    MG_BUILDING_TILE_COUNT
};

typedef struct mg_interiors {
    mg_legend legend;
    const mg_room_kind *rooms;
    const mg_floor_plan *plans;
    int32_t room_count, plan_count;
} mg_interiors;

/* The sections interiors.tiles, interiors.rooms and interiors.plans, in that order. */
void mg_interior_tiles_read(const mg_section *section);
void mg_interior_rooms_read(const mg_section *section);
void mg_floor_plans_read(const mg_section *section);

/* By its kind in any letter case; NULL if there is none, or if `interiors` is NULL. */
const mg_floor_plan *mg_floor_plan_find(const mg_interiors *interiors, const char *kind);

/* The same, but a refusal lists the kinds that there are. */
MG_MUST_USE mg_status mg_floor_plan_named(const mg_interiors *interiors, const char *kind,
                                          const mg_floor_plan **plan, mg_error *error);

/* The plan that a string names. NULL after a fault. */
const mg_floor_plan *mg_floor_plan_read(const mg_section *section, const mg_node *name);

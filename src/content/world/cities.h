/* What a pack says of cities: how they are planned, and the kinds of building in them. */
#pragma once

#include "content/section.h"

typedef enum { MG_PLAN_GRID, MG_PLAN_ORGANIC } mg_plan_style;

typedef enum { MG_HAMLET, MG_VILLAGE, MG_TOWN, MG_CAPITAL, MG_CITY_RANK_COUNT } mg_city_rank;

/* Ends with NULL. */
extern const char *const mg_city_rank_names[];

/* The parts of a city. A lot that lies in several tries them in this order. A grid plan has only the centre,
 * parks and homes. */
typedef enum {
    MG_ZONE_CITADEL,
    MG_ZONE_QUAY_END,
    MG_ZONE_HARBOR,     /* On a quay. */
    MG_ZONE_RIVERSIDE,  /* Between a street and a river. */
    MG_ZONE_PLAZA_SIDE, /* Facing the plaza or a village's square. */
    MG_ZONE_CENTER,
    MG_ZONE_PARK,
    MG_ZONE_HOMES,
    MG_ZONE_SUBURB,    /* Beside the roads out of a city. */
    MG_ZONE_FARM,      /* Among the fields. */
    MG_ZONE_PLAZA,     /* Standing on it. */
    MG_ZONE_WALL,      /* At a corner of the wall. */
    MG_ZONE_GATE_SIDE, /* In the wall, beside a gate. */
    MG_ZONE_GATE,      /* Over the road there. */
    MG_ZONE_MOORING,   /* On the water, beside a pier. */
    MG_ZONE_COUNT
} mg_zone;

enum { MG_GRID_ZONES = 1 << MG_ZONE_CENTER | 1 << MG_ZONE_PARK | 1 << MG_ZONE_HOMES };

/* The kinds of ground that an organic plan lays. */
typedef enum {
    MG_COVER_STREET,
    MG_COVER_LANE,
    MG_COVER_PLAZA,
    MG_COVER_GREEN,
    MG_COVER_YARD,
    MG_COVER_WALL,
    MG_COVER_QUAY,
    MG_COVER_PIER,
    MG_COVER_COUNT
} mg_cover;

enum {
    MG_CITY_MAX_SIZE = 40,
    MG_MAX_BUILDING_KINDS = 250,
    MG_MAX_BUILDING_SIZES = 16,
    MG_MAX_BUILDING_SIDE = 8,
    MG_MAX_CROPS = 16,
    MG_NO_TERRAIN = -1,
};

/* In cells: along the street, and away from it. */
typedef struct {
    uint8_t frontage, depth;
} mg_building_size;

typedef struct {
    const char *kind;
    uint64_t stream;      /* Of random numbers, named after its entry. */
    const char *interior; /* The name of its floor plan, or NULL for open ground. */
    int32_t terrain;      /* MG_NO_TERRAIN leaves the cells under it as they are. */
    uint32_t zones;       /* A bit for each mg_zone. */
    /* Against the other kinds of a zone, for each lot there. A kind with none is a "great building": up to
     * `max_per_city` of it are placed first, while there is room. */
    int32_t odds;
    int32_t min_city_size, max_city_size, max_per_city;
    int32_t within; /* For a great building on a grid: its farthest from the centre, in percent of size. */
    int32_t size_count;
    mg_building_size
        sizes[MG_MAX_BUILDING_SIZES]; /* Equally likely. One that does not fit gives way to the next. */
    uint8_t next_sizes[MG_MAX_BUILDING_SIZES]; /* For each, the index of the next that differs, or
                                                  `size_count`. */
} mg_building_kind;

typedef struct {
    mg_plan_style plan;
    int32_t rank_sizes[MG_CITY_RANK_COUNT]; /* The least size of each. */
    int32_t home_size;                      /* The least size of the city at the origin. */
    uint8_t covers[MG_COVER_COUNT];         /* Terrains. */
    uint8_t crops[MG_MAX_CROPS];            /* The terrains of fields, equally likely. */
    int32_t crop_count;
    const mg_building_kind *buildings;
    int32_t building_count;
} mg_city_style;

/* The sections world.cities and world.buildings, in that order. */
void mg_cities_read(const mg_section *section);
void mg_buildings_read(const mg_section *section);

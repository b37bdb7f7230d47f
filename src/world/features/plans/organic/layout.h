/* The organic plan while it is being made. It grows in the order in which a town does:
 *
 *   outline    a polygon round the centre, stretched along the contours and out to any harbour
 *   streets    the roads that arrive, more main streets where none does, and the plaza where they meet
 *   waterfront quays and piers
 *   walls      on the outline, with a gate wherever a street crosses; and the citadel
 *   streets    side streets, which split each block that is too deep; then lanes out to the farms
 *   houses     on the lots beside all those
 *   farmland   on what is left
 *
 * A street is only ever added to those that are joined to the centre, and a building only beside such a
 * street, so every entrance can be reached. Most choices hash a position instead of drawing from a stream:
 * an overview sees coarser ground, and should still make nearly the same town. */
#pragma once

#include "world/features/angles.h"
#include "world/features/plans/planner.h"

typedef enum {
    MG_LOT_COUNTRY, /* Free, outside the outline. */
    MG_LOT_TOWN,    /* Free, inside it. */
    MG_LOT_BEACH,   /* Or other land that is left as it is. */
    MG_LOT_RIVER,
    MG_LOT_WATER,
    MG_LOT_EDGE, /* Out of the city's reach. */
    MG_LOT_BUILT,
    MG_LOT_WALL,
    MG_LOT_YARD,
    MG_LOT_GARDEN,
    MG_LOT_CROP, /* The first of MG_MAX_CROPS. */

    /* Those from here on are paved. */
    MG_LOT_WAY = MG_LOT_CROP + MG_MAX_CROPS, /* A road, trail or bridge that was there before. */
    MG_LOT_STREET,
    MG_LOT_LANE,
    MG_LOT_BRIDGE,
    MG_LOT_PLAZA,
    MG_LOT_SQUARE, /* A village's, of trodden earth. */
    MG_LOT_COURT,  /* Of the citadel. */
    MG_LOT_QUAY,
    MG_LOT_PIER,

    MG_LOT_JOINED = 64 /* Added to a paved lot that is in the plan's `paving`. */
} mg_lot;

enum {
    MG_UNIT = 256, /* The length of a unit vector. */
    MG_MAX_CORNERS = 16,
    MG_MAX_OUTLINE = 1024,
    MG_MAX_CLEARANCE = 7,
    MG_CLEARANCE_ROW = 16, /* What one vector instruction updates. */
};

/* A free lot beside a street. */
typedef struct {
    int8_t x, y;      /* The street's cell. */
    uint8_t side;     /* An mg_facing, from there to the lot. */
    uint8_t distance; /* From the centre. */
    uint32_t zones;
} mg_frontage;

typedef struct mg_layout {
    mg_city_plan *plan;
    const int32_t *settings;
    uint64_t seed;
    mg_city_rank rank;
    bool walled;
    bool barren;          /* In a desert or on the tundra, where little grows. */
    int32_t radius;       /* Of the outline, on average. */
    ptrdiff_t steps[4];   /* To the next lot, for each mg_facing. */
    uint8_t *lots;        /* At the centre, as is `clearance`. */
    mg_point slope;       /* Uphill, in metres over 64 cells. */
    int32_t uptown_angle; /* Towards the quarter of the rich. */
    int32_t shore_angle;  /* Towards open water, if `shore_distance` is not 0. */
    int32_t shore_distance;

    int32_t corner_count, outline_count;
    int32_t corners[MG_MAX_CORNERS];  /* Indices into `outline`. */
    mg_point outline[MG_MAX_OUTLINE]; /* Each is beside the one before. */

    int32_t block;      /* The clearance that a side street keeps from the others. */
    uint8_t *clearance; /* Steps to the nearest joined street, up to `block` + 1. */
    uint8_t clearance_rows[2 * MG_MAX_CLEARANCE + 1][MG_CLEARANCE_ROW];
    uint8_t clearances[MG_PLAN_LOTS + MG_CLEARANCE_ROW];

    uint8_t crops[MG_PLAN_LOTS];

    int32_t listed_paving; /* The paving whose frontages have been listed. */
    uint32_t listed_zones; /* All of theirs. */
    int32_t frontage_count;
    mg_frontage frontages[MG_PLAN_LOTS];
} mg_layout;

static const mg_point mg_facing_steps[4] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};

static inline int mg_opposite(int side)
{
    return side ^ 2;
}

static inline int mg_right_of(int side)
{
    return (side + 1) & 3;
}

static inline mg_point mg_step(mg_point at, int side, int32_t count)
{
    return (mg_point){at.x + count * mg_facing_steps[side].x, at.y + count * mg_facing_steps[side].y};
}

static inline ptrdiff_t mg_lot_index(const mg_layout *layout, mg_point at)
{
    return at.y * layout->steps[MG_FACING_SOUTH] + at.x;
}

static inline uint8_t *mg_lot_of(const mg_layout *layout, mg_point at)
{
    return layout->lots + mg_lot_index(layout, at);
}

static inline bool mg_is_free(uint8_t lot)
{
    return lot <= MG_LOT_TOWN;
}

static inline bool mg_is_paved(uint8_t lot)
{
    return lot >= MG_LOT_WAY;
}

static inline bool mg_is_joined(uint8_t lot)
{
    return lot >= MG_LOT_JOINED;
}

/* What the random bits at a position are for. */
typedef enum {
    MG_FOR_CITY,
    MG_FOR_CORNER,
    MG_FOR_MAIN_STREET,
    MG_FOR_PLAZA,
    MG_FOR_SIDE_STREET,
    MG_FOR_FARM_LANE,
    MG_FOR_PIER,
    MG_FOR_CITADEL,
    MG_FOR_GREAT_BUILDING,
    MG_FOR_HOUSE,
    MG_FOR_FIELD,
} mg_purpose;

static inline uint64_t mg_random_at(const mg_layout *layout, mg_purpose purpose, int32_t x, int32_t y)
{
    return mg_hash_at(layout->seed + purpose, x, y);
}

/* From `low` to `high`, by the low byte of some random bits. */
static inline int32_t mg_byte_between(uint64_t random, int32_t low, int32_t high)
{
    return low + (int32_t)(random & 255) * (high - low + 1) / 256;
}

static inline bool mg_byte_percent(uint64_t random, int32_t percent)
{
    return mg_byte_between(random, 0, 99) < percent;
}

static inline int mg_side_toward(mg_point vector)
{
    return abs(vector.x) > abs(vector.y) ? mg_facing_towards(vector.x, 0) : mg_facing_towards(0, vector.y);
}

/* outline.c */
void mg_draw_outline(mg_layout *layout);
/* The way uphill at a cell, in metres over 64 cells. */
mg_point mg_slope_at(const mg_layout *layout, mg_point at);

/* streets.c */
void mg_begin_streets(mg_layout *layout);
/* Adds a paved lot to the plan's paving, with all the paved lots that it leads to. */
void mg_join(mg_layout *layout, mg_point at);
/* The same for any paved lots that have been put beside the paving. */
void mg_join_all(mg_layout *layout);
void mg_lay_plaza(mg_layout *layout);
void mg_lay_main_streets(mg_layout *layout);
void mg_lay_side_streets(mg_layout *layout);
void mg_lay_farm_lanes(mg_layout *layout);

/* waterfront.c */
void mg_find_shore(mg_layout *layout);
void mg_lay_quays(mg_layout *layout);
void mg_lay_piers(mg_layout *layout);

/* walls.c and citadel.c */
void mg_raise_wall(mg_layout *layout);
/* An arch over a cell of street in a wall, and towers in the wall beside it. */
void mg_build_gate(mg_layout *layout, mg_point at, int outward);
void mg_list_wall(mg_layout *layout);
void mg_raise_citadel(mg_layout *layout);

/* houses.c */
/* The first kind of a zone that may be built, whatever its odds; -1 if there is none. */
int32_t mg_first_kind(const mg_layout *layout, mg_zone zone);
/* The plot whose door is `offset` cells from its left end, as seen from the street's cell. */
mg_plot mg_plot_beside(mg_point street, int side, mg_building_size size, int32_t offset, int32_t kind);
bool mg_plot_lies_on(const mg_layout *layout, const mg_plot *plot, uint8_t first_lot, uint8_t last_lot);
void mg_furnish_plaza(mg_layout *layout);
/* Those that cover at least `least_area` cells. */
void mg_build_great_buildings(mg_layout *layout, int32_t least_area);
/* At the end of a lane, which last stepped to that side. */
void mg_build_farm(mg_layout *layout, mg_point end, int side);
void mg_build_houses(mg_layout *layout);

/* farmland.c */
/* Yards and fields, which are then true only in `wanted`. */
void mg_lay_open_ground(mg_layout *layout, mg_rect wanted);

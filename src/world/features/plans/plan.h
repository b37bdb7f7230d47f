/* One city's streets and buildings as geometry, in cells from its centre. A plan is made from the water and
 * the ways that are already there, and paints nothing. */
#pragma once

#include "world/features/cities.h"

enum {
    MG_PLAN_MARGIN = 10, /* Barred lots round the city, so that nothing needs to check bounds. */
    MG_PLAN_RADIUS = MG_CITY_MAX_SIZE + MG_CITY_MAX_SIZE / 4 + 4 + MG_PLAN_MARGIN,
    MG_PLAN_LOTS = (2 * MG_PLAN_RADIUS + 1) * (2 * MG_PLAN_RADIUS + 1),
    MG_LOT_VALUES = 128,
};

/* Terrains as seen from a city's centre. In an overview, a sample stands for each of its cells. */
typedef struct {
    uint8_t *centre;
    ptrdiff_t stride;
    int32_t x, y; /* Where in its sample the centre lies. */
    int shift;
} mg_city_view;

static inline uint8_t *mg_city_tile(const mg_city_view *view, int32_t x, int32_t y)
{
    return view->centre + ((view->y + y) >> view->shift) * view->stride + ((view->x + x) >> view->shift);
}

/* A cell of street, and the way that the street runs there. */
typedef struct {
    int8_t x, y, dx, dy;
} mg_paving;

/* A building. */
typedef struct {
    int8_t x, y, width, height; /* From its north-west corner. */
    int8_t entrance_x, entrance_y;
    uint8_t facing; /* An mg_facing. */
    uint8_t kind;   /* An index into the style's buildings. */
} mg_plot;

/* The kinds that can still be built on the lots of one zone. */
typedef struct {
    int32_t count, total_odds;
    uint8_t kinds[MG_MAX_BUILDING_KINDS];
} mg_zone_kinds;

typedef struct {
    const mg_survey *survey;
    const mg_city_style *style;
    const mg_spot *spot;
    int32_t size, reach;
    mg_rect wanted; /* The lots that will be read. Others may lack their yards and fields. */

    int32_t paving_count, plot_count, wall_count;
    const mg_point *wall; /* The cells of the wall round it, in order. */
    mg_paving paving[MG_PLAN_LOTS];
    mg_plot plots[MG_PLAN_LOTS];

    /* A lot is a cell within reach of the centre. Each planner gives lots its own values. */
    int32_t stride;
    uint8_t lots[MG_PLAN_LOTS];
    /* In an organic plan, the ground that each value stands for, streets included, or MG_NO_TERRAIN. */
    int16_t lot_terrains[MG_LOT_VALUES];

    /* The planners' own. */
    struct mg_layout *layout;
    int32_t built[MG_MAX_BUILDING_KINDS];
    mg_zone_kinds zones[MG_ZONE_COUNT];
} mg_city_plan;

static inline ptrdiff_t mg_lot_offset(const mg_city_plan *plan, int32_t x, int32_t y)
{
    int32_t radius = plan->reach + MG_PLAN_MARGIN;
    return (y + radius) * plan->stride + x + radius;
}

/* Room for one plan after another, or NULL. */
mg_city_plan *mg_city_plan_new(const mg_survey *survey);

/* `size` is mg_city_size's. The ground must be true within mg_city_reach of the centre, and the cells that
 * are `shown` must meet that square. */
void mg_plan_city(mg_city_plan *plan, const mg_spot *spot, int32_t size, const mg_city_view *ground,
                  mg_rect shown);

/* What a map lists for one of the plan's plots. */
mg_building mg_plot_building(const mg_city_plan *plan, const mg_plot *plot);

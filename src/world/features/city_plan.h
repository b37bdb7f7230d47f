/* One city's streets and buildings, in cells from its centre. */
#pragma once

#include "world/features/cities.h"

typedef enum { MG_LOT_FREE, MG_LOT_TRAIL, MG_LOT_STREET, MG_LOT_BARRED } mg_lot_state;

enum {
    MG_PLAN_MARGIN = 6, /* Barred lots round the city, so that nothing needs to check bounds. */
    MG_PLAN_RADIUS = MG_CITY_MAX_SIZE + MG_CITY_MAX_SIZE / 4 + 4 + MG_PLAN_MARGIN,
    MG_PLAN_LOTS = (2 * MG_PLAN_RADIUS + 1) * (2 * MG_PLAN_RADIUS + 1),
};

/* A cell of street, and the way that the street runs there. */
typedef struct {
    int8_t x, y, dx, dy;
} mg_paving;

typedef enum {
    MG_BUILDING_HOUSE,
    MG_BUILDING_SHOP,
    MG_BUILDING_PARK,
    MG_BUILDING_SUPERMARKET,
    MG_BUILDING_MALL
} mg_building_kind;

typedef struct {
    int8_t x, y, size; /* From its north-west corner. */
    uint8_t kind;
} mg_plot;

typedef struct {
    int32_t size, reach, stride;
    int32_t paving_count, plot_count;
    uint8_t lots[MG_PLAN_LOTS];
    mg_paving paving[MG_PLAN_LOTS];
    mg_plot plots[MG_PLAN_LOTS];
} mg_city_plan;

static inline uint8_t *mg_lot_at(mg_city_plan *plan, int32_t x, int32_t y)
{
    int32_t radius = plan->reach + MG_PLAN_MARGIN;
    return plan->lots + (y + radius) * plan->stride + x + radius;
}

/* Bars every lot. The caller then sets those within `reach` of the centre to what is on the ground. */
void mg_city_plan_clear(mg_city_plan *plan, int32_t size);

void mg_city_plan_make(mg_city_plan *plan, const mg_world *world, uint64_t random);

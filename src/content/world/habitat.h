/* The ground that a terrain, a scatter, a site or a landmark needs: its `on` and its `where`. */
#pragma once

#include "content/section.h"

typedef struct {
    uint64_t bits[4];
} mg_terrain_set;

static inline bool mg_terrain_set_has(const mg_terrain_set *set, uint8_t id)
{
    return set->bits[id / 64] >> id % 64 & 1;
}

static inline void mg_terrain_set_add(mg_terrain_set *set, uint8_t id)
{
    set->bits[id / 64] |= 1ULL << id % 64;
}

/* The keys of `where`. */
typedef enum {
    MG_WHERE_ELEVATION,
    MG_WHERE_TEMPERATURE,
    MG_WHERE_MOISTURE,
    MG_WHERE_SLOPE,
    MG_WHERE_WATER, /* These three are the distance to the nearest such cell. */
    MG_WHERE_ROAD,
    MG_WHERE_CITY,
    MG_WHERE_DISTANCE, /* From the origin. */
    MG_WHERE_COUNT
} mg_where;

enum {
    MG_MAX_NEARNESS = 24,
    MG_MAX_DISTANCE = 1 << 30,
    MG_WHERE_NEARNESS = 1 << MG_WHERE_WATER | 1 << MG_WHERE_ROAD | 1 << MG_WHERE_CITY,
};

typedef struct {
    int32_t low, high; /* Both included. INT32_MIN and INT32_MAX leave an end open. */
} mg_interval;

typedef struct {
    mg_terrain_set on;
    unsigned tested; /* A bit for each measure that has an interval. */
    mg_interval where[MG_WHERE_COUNT];
    int32_t reach;     /* The cells round one on which its tests of nearness depend. */
    const char *place; /* Where the entry stands, for `mapgen check` to warn of it; or NULL. */
} mg_habitat;

/* Reads the `on` and `where` of an entry. Without `on`, it is all open land. */
void mg_habitat_read(const mg_section *section, const mg_node *entry, mg_habitat *habitat);

mg_terrain_set mg_open_land(const mg_legend *legend);

/* The id of the terrain that a string names. False after a fault. */
bool mg_terrain_named(const mg_node *name, const mg_legend *legend, uint8_t *id);

/* The "regions" of a pack's world: what it calls realms, seas, rivers and the like. */
#pragma once

#include "content/world/entries.h"

typedef enum {
    MG_REGION_REALM,
    MG_REGION_PROVINCE,
    MG_REGION_CONTINENT,
    MG_REGION_OCEAN,
    MG_REGION_SEA,
    MG_REGION_BAY,
    MG_REGION_ISLAND,
    MG_REGION_RANGE,
    MG_REGION_PEAK,
    MG_REGION_WOOD,
    MG_REGION_DESERT,
    MG_REGION_PLAIN,
    MG_REGION_LAKE,
    MG_REGION_RIVER,
    MG_REGION_KIND_COUNT
} mg_region_kind;

/* Ends with NULL. */
extern const char *const mg_region_kinds[MG_REGION_KIND_COUNT + 1];

void mg_regions_read(const mg_section *section);

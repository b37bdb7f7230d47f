/* What a pack gives the world, as the generator sees it. Immutable, so threads share it. */
#pragma once

#include "content/world/cities.h"
#include "content/world/cultures.h"
#include "content/world/landmarks.h"
#include "content/world/regions.h"
#include "content/world/scatter.h"
#include "content/world/sites.h"
#include "content/world/terrains.h"

struct mg_content {
    /* Of the pack's world. It is 0 for the default pack, which is part of the generator. */
    uint64_t hash;
    const char *builtin_pack; /* The last built-in world that it builds on, or NULL. */

    mg_legend legend; /* The built-in terrains, the pack's own, and then the tiles of its landmarks. */
    const mg_terrain_rule *terrain_rules; /* In the order in which they are painted. */
    size_t terrain_rule_count;

    const mg_culture *cultures; /* At least one. */
    size_t culture_count;
    mg_words region_nouns[MG_REGION_KIND_COUNT];

    mg_site_kinds sites;
    mg_city_style cities;

    const mg_landmark_kind *landmarks; /* Where two would meet, the earlier stands. */
    size_t landmark_count, unique_count;
    bool has_landmark_roads;
    mg_terrain_set landmark_tiles; /* The terrains that are found only in landmarks. */

    const mg_scatter_kind *scatter;
    size_t scatter_count;

    /* Of all its habitats together. */
    unsigned tested;
    int32_t reach;
    int32_t cell_reach; /* Of those that are tested at every cell: terrains and scatter. */
};

/* The sections of a pack, in the order in which they are read. */
#include "content/decor/decor.h"
#include "content/graph/read.h"
#include "content/interior/interiors.h"
#include "content/prefab/groups.h"
#include "content/prefab/legend.h"
#include "content/prefab/rules.h"
#include "content/section.h"
#include "content/spawns/spawns.h"
#include "content/tileset/art_section.h"
#include "content/world/content.h"

static void read_rules(const mg_section *section)
{
    section->pack->rules = mg_rules_read(mg_section_value(section), &section->pack->legend, section->arena);
}

/* A section that reads .txt or .xp files goes above `prefabs`, which takes the files that are left. */
const mg_section_row mg_sections[] = {
    {NULL, "legend", MG_PART_PREFABS, mg_legend_read, true},

    {"interiors", "tiles", MG_PART_INTERIORS, mg_interior_tiles_read, true},
    {"interiors", "rooms", MG_PART_INTERIORS, mg_interior_rooms_read, false},
    {"interiors", "plans", MG_PART_INTERIORS, mg_floor_plans_read, false},

    {"world", "terrains", MG_PART_WORLD, mg_terrains_read, true},
    {"world", "names", MG_PART_WORLD, mg_cultures_read, true},
    {"world", "regions", MG_PART_WORLD, mg_regions_read, false},
    {"world", "sites", MG_PART_WORLD, mg_sites_read, false},
    {"world", "cities", MG_PART_WORLD, mg_cities_read, true},
    {"world", "buildings", MG_PART_WORLD, mg_buildings_read, false},
    {"world", "landmarks", MG_PART_WORLD, mg_landmarks_read, false},
    {"world", "scatter", MG_PART_WORLD, mg_scatter_read, false},

    {NULL, "prefabs", MG_PART_PREFABS, mg_groups_read, true},

    {"decor", "tiles", MG_PART_LEVELS, mg_decor_tiles_read, true},
    {"decor", "wall", MG_PART_LEVELS, mg_decor_wall_read, false},
    {"decor", "floor", MG_PART_LEVELS, mg_decor_floor_read, false},
    {"decor", "features", MG_PART_LEVELS, mg_decor_features_read, false},
    {"decor", "rooms", MG_PART_LEVELS, mg_decor_rooms_read, false},

    {NULL, "spawns", MG_PART_LEVELS, mg_spawns_read, false},
    {NULL, "rules", MG_PART_PREFABS, read_rules, false},
    {NULL, "graphs", MG_PART_GRAPHS, mg_graphs_read, false},

    {NULL, "tileset", MG_PART_ART, mg_art_read, true},

    {0},
};

#include "content/world/regions.h"

#include "content/prefab/prefab.h"
#include "content/world/content.h"

const char *const mg_region_kinds[MG_REGION_KIND_COUNT + 1] = {
    [MG_REGION_REALM] = "realm",   [MG_REGION_PROVINCE] = "province", [MG_REGION_CONTINENT] = "continent",
    [MG_REGION_OCEAN] = "ocean",   [MG_REGION_SEA] = "sea",           [MG_REGION_BAY] = "bay",
    [MG_REGION_ISLAND] = "island", [MG_REGION_RANGE] = "range",       [MG_REGION_PEAK] = "peak",
    [MG_REGION_WOOD] = "wood",     [MG_REGION_DESERT] = "desert",     [MG_REGION_PLAIN] = "plain",
    [MG_REGION_LAKE] = "lake",     [MG_REGION_RIVER] = "river",
};

void mg_regions_read(const mg_section *section)
{
    static const char *const keys[] = {"kind", "nouns", NULL};
    enum { MOST_ENTRIES = 2 * MG_REGION_KIND_COUNT };
    mg_nodes entries = mg_section_entries(section, "kind", MOST_ENTRIES);
    for (size_t i = 0; i < entries.count; i++) {
        const char *name = NULL;
        int kind = 0;
        mg_node kind_node = mg_node_member(&entries.items[i], "kind");
        mg_node nouns = mg_node_member(&entries.items[i], "nouns");
        if (mg_entry_open_once(section, entries, i, keys, &name) &&
            mg_node_choice(&kind_node, mg_region_kinds, &kind))
            mg_nouns_read(&nouns, section->arena, &section->pack->world->region_nouns[kind]);
    }
}

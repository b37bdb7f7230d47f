/* Reads world.cities and world.buildings. */
#include "content/world/cities.h"

#include "base/numbers.h"
#include "content/interior/interiors.h"
#include "content/world/content.h"
#include "content/world/entries.h"
#include "map/terrain.h"
#include "map/tile.h"

#include <string.h>

enum { MAX_ODDS = 10000, MAX_PER_CITY = 10000, MAX_WITHIN = 200 };

const char *const mg_city_rank_names[] = {"hamlet", "village", "town", "capital", NULL};

static const char *const city_keys[] = {"plan", "ranks", "home_size", "ground", "crops", NULL};
static const char *const building_keys[] = {"kind",         "listed_as", "terrain",       "size",
                                            "zone",         "odds",      "min_city_size", "max_city_size",
                                            "max_per_city", "within",    "interior",      NULL};
/* These three are in the order of their enums. */
static const char *const plans[] = {"grid", "organic", NULL};
static const char *const covers[] = {"street", "lane", "plaza", "green", "yard",
                                     "wall",   "quay", "pier",  NULL};
static const char *const zones[] = {"citadel",   "quay_end", "harbor",  "riverside", "plaza_side", "center",
                                    "park",      "homes",    "suburb",  "farm",      "plaza",      "wall",
                                    "gate_side", "gate",     "mooring", NULL};
_Static_assert(MG_COUNT(covers) == MG_COVER_COUNT + 1 && MG_COUNT(zones) == MG_ZONE_COUNT + 1,
               "each has a name");

static bool is_walkable(const mg_section *section, int32_t terrain)
{
    return section->pack->world->legend.entries[terrain].movement & MG_GROUND_LAYER;
}

/* Leaves `terrain` alone if the node is absent. */
static bool read_terrain(const mg_section *section, const mg_node *node, int32_t *terrain)
{
    uint8_t id = 0;
    if (!node->value || !mg_terrain_named(node, &section->pack->world->legend, &id))
        return !node->value;
    if (id == MG_SEA || id == MG_RIVER || id == MG_LAKE || id == MG_LAKE_SHORE || id == MG_SITE)
        return mg_node_fault(node, MG_INVALID, "a city cannot lay water or sites; add a terrain of your own");
    *terrain = id;
    return true;
}

static void read_ground(const mg_section *section, const mg_node *ground, mg_city_style *style)
{
    if (!ground->value || !mg_node_is_object(ground, covers))
        return;
    for (int cover = 0; cover < MG_COVER_COUNT; cover++) {
        mg_node member = mg_node_member(ground, covers[cover]);
        int32_t terrain = style->covers[cover];
        if (member.value && read_terrain(section, &member, &terrain) && cover != MG_COVER_WALL &&
            cover != MG_COVER_YARD && !is_walkable(section, terrain))
            mg_node_fault(&member, MG_INVALID, "this must be walkable, or doors could not be reached");
        style->covers[cover] = (uint8_t)terrain;
    }
}

static void read_crops(const mg_section *section, const mg_node *crops, mg_city_style *style)
{
    if (!crops->value || !mg_node_has_at_most(crops, mg_node_length(crops), MG_MAX_CROPS, "crops"))
        return;
    style->crop_count = 0;
    for (size_t i = 0; i < mg_node_length(crops); i++) {
        mg_node item = mg_node_item(crops, i);
        int32_t terrain = MG_FIELD;
        if (read_terrain(section, &item, &terrain))
            style->crops[style->crop_count++] = (uint8_t)terrain;
    }
}

static void read_ranks(const mg_node *ranks, mg_city_style *style)
{
    if (!ranks->value || !mg_node_is_object(ranks, mg_city_rank_names + MG_VILLAGE))
        return;
    for (int rank = MG_VILLAGE; rank < MG_CITY_RANK_COUNT; rank++) {
        mg_node size = mg_node_member(ranks, mg_city_rank_names[rank]);
        mg_node_integer(&size, 0, MG_CITY_MAX_SIZE + 1, &style->rank_sizes[rank]);
    }
    for (int rank = MG_TOWN; rank < MG_CITY_RANK_COUNT; rank++)
        if (style->rank_sizes[rank] < style->rank_sizes[rank - 1]) {
            mg_node_fault(ranks, MG_INVALID, "a %s begins at size %d, below a %s at %d",
                          mg_city_rank_names[rank], style->rank_sizes[rank], mg_city_rank_names[rank - 1],
                          style->rank_sizes[rank - 1]);
            return;
        }
}

void mg_cities_read(const mg_section *section)
{
    mg_city_style *style = &section->pack->world->cities;
    *style = (mg_city_style){
        .covers = {MG_ROAD, MG_TRAIL, MG_ROAD, MG_PARK, MG_FIELD, MG_HOUSE, MG_ROAD, MG_BRIDGE}};
    /* Each member replaces the inherited one, so that a pack can change just the plan. */
    for (const mg_node *node = section->values.items; node < section->values.items + section->values.count;
         node++) {
        if (!mg_node_is_object(node, city_keys))
            continue;
        mg_node plan = mg_node_member(node, "plan");
        mg_node ranks = mg_node_member(node, "ranks");
        mg_node home_size = mg_node_member(node, "home_size");
        mg_node ground = mg_node_member(node, "ground");
        mg_node crops = mg_node_member(node, "crops");
        int chosen = (int)style->plan;
        mg_node_choice(&plan, plans, &chosen);
        style->plan = (mg_plan_style)chosen;
        read_ranks(&ranks, style);
        mg_node_integer(&home_size, 0, MG_CITY_MAX_SIZE, &style->home_size);
        read_ground(section, &ground, style);
        read_crops(section, &crops, style);
    }
}

static bool is_side(char digit)
{
    return digit >= '1' && digit <= '0' + MG_MAX_BUILDING_SIDE;
}

static bool read_size(const mg_node *node, mg_building_size *size)
{
    const char *text = json_string_value(node->value);
    int32_t side = 1;
    if (!text) {
        bool valid = mg_node_integer(node, 1, MG_MAX_BUILDING_SIDE, &side);
        *size = (mg_building_size){(uint8_t)side, (uint8_t)side};
        return valid;
    }
    if (strlen(text) != strlen("3x2") || !is_side(text[0]) || (text[1] != 'x' && text[1] != 'X') ||
        !is_side(text[2]))
        return mg_node_fault(node, MG_INVALID,
                             "expected a number, or a frontage and a depth such as \"3x2\", from 1 to %d",
                             MG_MAX_BUILDING_SIDE);
    *size = (mg_building_size){(uint8_t)(text[0] - '0'), (uint8_t)(text[2] - '0')};
    return true;
}

static void read_sizes(const mg_node *list, mg_building_kind *kind)
{
    enum { USUAL_SIDE = 2 };
    size_t count = mg_node_length(list);
    kind->sizes[0] = (mg_building_size){USUAL_SIDE, USUAL_SIDE};
    kind->size_count = 1;
    if (!count || !mg_node_has_at_most(list, count, MG_MAX_BUILDING_SIZES, "sizes"))
        return;
    kind->size_count = (int32_t)count;
    for (size_t i = 0; i < count; i++) {
        mg_node item = mg_node_item(list, i);
        read_size(&item, &kind->sizes[i]);
    }
}

static void link_sizes(mg_building_kind *kind)
{
    for (int32_t i = kind->size_count - 1, next = kind->size_count; i >= 0; i--) {
        kind->next_sizes[i] = (uint8_t)next;
        if (i > 0 && memcmp(&kind->sizes[i], &kind->sizes[i - 1], sizeof *kind->sizes) != 0)
            next = i;
    }
}

static void read_zones(const mg_section *section, const mg_node *list, mg_building_kind *kind)
{
    for (size_t i = 0; i < mg_node_length(list); i++) {
        mg_node item = mg_node_item(list, i);
        int zone = MG_ZONE_HOMES;
        if (!mg_node_choice(&item, zones, &zone))
            return;
        kind->zones |= 1U << zone;
    }
    kind->zones = kind->zones ? kind->zones : 1U << MG_ZONE_HOMES;
    if (section->pack->world->cities.plan == MG_PLAN_GRID && !(kind->zones & MG_GRID_ZONES) &&
        !list->document->depth)
        mg_node_warning(list,
                        "a grid plan has only the zones center, park and homes, so this is never built");
}

static void read_odds(const mg_node *entry, mg_building_kind *kind)
{
    enum { USUAL_ODDS = 10, WHOLE_CITY = 100 };
    mg_node odds = mg_node_member(entry, "odds");
    mg_node least = mg_node_member(entry, "min_city_size");
    mg_node greatest = mg_node_member(entry, "max_city_size");
    mg_node most = mg_node_member(entry, "max_per_city");
    mg_node within = mg_node_member(entry, "within");
    kind->odds = most.value ? 0 : USUAL_ODDS;
    kind->max_city_size = MG_CITY_MAX_SIZE;
    kind->max_per_city = INT32_MAX;
    kind->within = WHOLE_CITY;
    mg_node_integer(&odds, 1, MAX_ODDS, &kind->odds);
    mg_node_integer(&least, 0, MG_CITY_MAX_SIZE, &kind->min_city_size);
    mg_node_integer(&greatest, kind->min_city_size, MG_CITY_MAX_SIZE, &kind->max_city_size);
    mg_node_integer(&most, 1, MAX_PER_CITY, &kind->max_per_city);
    if (mg_node_integer(&within, 0, MAX_WITHIN, &kind->within) && within.value && kind->odds)
        mg_node_fault(&within, MG_INVALID, "this is only for a building that has max_per_city and no odds");
}

static void read_building_terrain(const mg_section *section, const mg_node *terrain, mg_building_kind *kind)
{
    enum { OVERLAID = 1 << MG_ZONE_GATE | 1 << MG_ZONE_MOORING };
    kind->terrain = kind->zones & OVERLAID ? MG_NO_TERRAIN : MG_HOUSE;
    if (kind->zones & OVERLAID && (terrain->value || kind->zones & ~(uint32_t)OVERLAID))
        mg_node_fault(
            terrain->parent, MG_INVALID,
            "what stands in a gate or at a mooring leaves the road or the water as it is, so it can "
            "have no terrain and no other zone");
    else
        read_terrain(section, terrain, &kind->terrain);
}

static void read_interior(const mg_section *section, const mg_node *interior, mg_building_kind *kind)
{
    if (json_is_false(interior->value) ||
        (!interior->value && (kind->terrain == MG_NO_TERRAIN || is_walkable(section, kind->terrain))))
        return;
    const mg_interiors *interiors = section->pack->interiors;
    const mg_floor_plan *plan =
        interior->value ? mg_floor_plan_read(section, interior) : mg_floor_plan_find(interiors, kind->kind);
    if (!plan && interiors && interiors->plan_count > 0)
        plan = interiors->plans;
    kind->interior = plan ? plan->kind : NULL;
}

static bool read_building(const mg_section *section, mg_nodes entries, size_t index, mg_building_kind *kind)
{
    const mg_node *entry = &entries.items[index];
    *kind = (mg_building_kind){0};
    if (!mg_entry_open_once(section, entries, index, building_keys, &kind->kind))
        return false;
    mg_node listed_as = mg_node_member(entry, "listed_as");
    mg_node size = mg_node_member(entry, "size");
    mg_node zone = mg_node_member(entry, "zone");
    mg_node terrain = mg_node_member(entry, "terrain");
    mg_node interior = mg_node_member(entry, "interior");
    kind->stream = mg_entry_stream("building", kind->kind);
    if (listed_as.value)
        mg_node_name(&listed_as, section->arena, &kind->kind);
    read_sizes(&size, kind);
    link_sizes(kind);
    read_zones(section, &zone, kind);
    read_odds(entry, kind);
    read_building_terrain(section, &terrain, kind);
    read_interior(section, &interior, kind);
    return true;
}

void mg_buildings_read(const mg_section *section)
{
    mg_nodes entries = mg_section_entries(section, "kind", MG_MAX_BUILDING_KINDS);
    mg_city_style *style = &section->pack->world->cities;
    mg_building_kind *kinds = MG_TAKE(section->arena, mg_building_kind, entries.count);
    if (!kinds) {
        mg_fault_no_memory(section->faults);
        return;
    }
    style->buildings = kinds;
    for (size_t i = 0; i < entries.count && !mg_faults_enough(section->faults); i++)
        style->building_count += read_building(section, entries, i, &kinds[style->building_count]);
}

#include "content/interior/interiors.h"

#include "base/numbers.h"
#include "base/spelling.h"
#include "content/indoor_tiles.h"
#include "content/world/entries.h"
#include "map/colors.h"

#include <string.h>
#include <strings.h>

enum { MAX_COUNT = 100, MAX_AREA = 4096, MAX_FURNITURE_SIDE = 16, USUAL_AREA = 20 };

static const char *const tile_keys[] = {"name", "kind", "color", "glyph", NULL};
static const char *const room_keys[] = {"name", "floor", "area", "furniture", "people", NULL};
static const char *const furniture_keys[] = {"tile",  "place", "length", "depth",
                                             "seats", "count", "every",  NULL};
static const char *const person_keys[] = {"type", "count", "every", NULL};
static const char *const plan_keys[] = {"kind", "wall", "floors", "small", NULL};
static const char *const small_keys[] = {"below", "plan", NULL};
static const char *const storey_keys[] = {"rooms", "repeat", NULL};
/* In the order of mg_placing. */
static const char *const placings[] = {"wall",    "corner", "middle", "far",     "near",
                                       "counter", "rows",   "aisle",  "pillars", NULL};

static const mg_legend_entry fixtures[MG_BUILDING_TILE_COUNT - MG_TILE_COUNT] = {
    {"outside", " ", 0x3f5a3c, MG_CELL_GROUND, 0, 0, 0, NULL},
    {"doorstep", "@", 0x3fb862, MG_CELL_GROUND, MG_GROUND_LAYER, MG_GROUP_FLOOR, MG_GROUP_FLOOR, NULL},
    {"stairs_up", "<", 0xe05555, MG_CELL_GROUND, MG_GROUND_LAYER, MG_GROUP_FLOOR, MG_GROUP_FLOOR, NULL},
    {"stairs_down", ">", 0x45a870, MG_CELL_GROUND, MG_GROUND_LAYER, MG_GROUP_FLOOR, MG_GROUP_FLOOR, NULL},
};

static void read_tile(const mg_section *section, const mg_node *node, mg_legend *legend,
                      mg_legend_entry *entries)
{
    const char *name = NULL;
    if (!mg_entry_open(section, node, tile_keys, &name))
        return;
    if (mg_legend_find(legend, name) >= 0) {
        mg_node_fault(node, MG_INVALID, "there is already a tile named %s", name);
        return;
    }
    entries[legend->count] = mg_indoor_tile_read(section, node, name, false);
    mg_separate_color(entries, legend->count++);
}

void mg_interior_tiles_read(const mg_section *section)
{
    mg_nodes tiles = mg_section_entries(section, "name", MG_MAX_TILES - MG_BUILDING_TILE_COUNT);
    mg_interiors *interiors = mg_section_take(section, 1, sizeof *interiors);
    mg_legend_entry *entries =
        mg_section_take(section, MG_BUILDING_TILE_COUNT + tiles.count, sizeof *entries);
    if (!interiors || !entries)
        return;
    memcpy(entries, mg_dungeon_legend.entries, MG_TILE_COUNT * sizeof *entries);
    memcpy(entries + MG_TILE_COUNT, fixtures, sizeof fixtures);
    interiors->legend = mg_dungeon_legend;
    interiors->legend.entries = entries;
    interiors->legend.count = MG_BUILDING_TILE_COUNT;
    section->pack->interiors = interiors;
    for (size_t i = 0; i < tiles.count && !mg_faults_enough(section->faults); i++)
        read_tile(section, &tiles.items[i], &interiors->legend, entries);
}

typedef enum { ANY_TILE, WALKABLE_TILE, SOLID_TILE } tile_need;

/* Leaves `tile` alone if the node is absent. */
static bool read_tile_name(const mg_section *section, const mg_node *node, tile_need need, uint8_t *tile)
{
    const mg_legend *legend = &section->pack->interiors->legend;
    const char *name = NULL;
    if (!node->value || !mg_node_name(node, section->scratch, &name))
        return false;
    int id = mg_legend_find(legend, name);
    if (id < 0) {
        mg_spelling spelling = {.word = name};
        for (size_t i = MG_BUILDING_TILE_COUNT; i < legend->count; i++)
            mg_spelling_offer(&spelling, legend->entries[i].name);
        return mg_node_fault(node, MG_INVALID, "interiors.tiles has no \"%s\"%s", name, spelling.hint);
    }
    if (id > MG_TILE_FLOOR && id < MG_BUILDING_TILE_COUNT)
        return mg_node_fault(node, MG_INVALID, "the generator places %s itself", name);
    bool walkable = legend->entries[id].movement & MG_GROUND_LAYER;
    if (need != ANY_TILE && walkable != (need == WALKABLE_TILE))
        return mg_node_fault(node, MG_INVALID, "%s %s be walked on", name,
                             walkable ? "can, and this must not," : "cannot");
    *tile = (uint8_t)id;
    return true;
}

static mg_quantity read_quantity(const mg_node *node)
{
    mg_node count = mg_node_member(node, "count");
    mg_node every = mg_node_member(node, "every");
    mg_quantity quantity = {!every.value, !every.value, 0};
    mg_node_range(&count, 0, MAX_COUNT, &quantity.low, &quantity.high);
    mg_node_integer(&every, 2, MAX_AREA, &quantity.every);
    return quantity;
}

/* Just a name stands for an object with only its first key. */
static mg_node first_member(const mg_node *node, const char *const *keys)
{
    if (json_is_string(node->value))
        return *node;
    mg_node member = {0};
    if (mg_node_is_object(node, keys) && !(member = mg_node_member(node, keys[0])).value)
        mg_node_fault(node, MG_INVALID, "needs \"%s\"", keys[0]);
    return member;
}

static void read_furnishing(const mg_section *section, const mg_node *node, mg_furnishing *item)
{
    *item = (mg_furnishing){.seat = MG_NO_SEAT, .length = 1, .depth = 1, .quantity = {1, 1, 0}};
    mg_node tile = first_member(node, furniture_keys);
    if (!read_tile_name(section, &tile, ANY_TILE, &item->tile) || json_is_string(node->value))
        return;
    mg_node place = mg_node_member(node, "place");
    mg_node length = mg_node_member(node, "length");
    mg_node depth = mg_node_member(node, "depth");
    mg_node seats = mg_node_member(node, "seats");
    int placing = MG_PLACE_WALL;
    uint8_t seat = 0;
    mg_node_choice(&place, placings, &placing);
    item->placing = (mg_placing)placing;
    mg_node_integer(&length, 1, MAX_FURNITURE_SIDE, &item->length);
    mg_node_integer(&depth, 1, MAX_FURNITURE_SIDE, &item->depth);
    if (depth.value && placing != MG_PLACE_MIDDLE)
        mg_node_fault(&depth, MG_INVALID, "only what is placed in the middle has a depth");
    if (read_tile_name(section, &seats, WALKABLE_TILE, &seat))
        item->seat = seat;
    item->quantity = read_quantity(node);
}

static void read_occupant(const mg_section *section, const mg_node *node, mg_occupant *person)
{
    mg_node type = first_member(node, person_keys);
    if (type.value && mg_node_name(&type, section->arena, &person->type))
        person->quantity = json_is_string(node->value) ? (mg_quantity){1, 1, 0} : read_quantity(node);
}

static bool read_room(const mg_section *section, mg_nodes entries, size_t index, mg_room_kind *room)
{
    const mg_node *node = &entries.items[index];
    *room = (mg_room_kind){.floor = MG_TILE_FLOOR, .area = USUAL_AREA};
    if (!mg_entry_open_once(section, entries, index, room_keys, &room->name))
        return false;
    mg_node floor = mg_node_member(node, "floor");
    mg_node area = mg_node_member(node, "area");
    mg_node furniture = mg_node_member(node, "furniture");
    mg_node people = mg_node_member(node, "people");
    read_tile_name(section, &floor, WALKABLE_TILE, &room->floor);
    mg_node_integer(&area, 1, MAX_AREA, &room->area);
    if (!mg_node_has_at_most(&furniture, mg_node_length(&furniture), MG_MAX_FURNISHINGS,
                             "kinds of furniture") ||
        !mg_node_has_at_most(&people, mg_node_length(&people), MG_MAX_FURNISHINGS, "kinds of people"))
        return true;
    mg_furnishing *items = mg_section_take(section, mg_node_length(&furniture), sizeof *items);
    mg_occupant *occupants = mg_section_take(section, mg_node_length(&people), sizeof *occupants);
    room->furniture = items;
    room->people = occupants;
    for (size_t i = 0; items && i < mg_node_length(&furniture); i++) {
        mg_node item = mg_node_item(&furniture, i);
        read_furnishing(section, &item, &items[room->furniture_count++]);
    }
    for (size_t i = 0; occupants && i < mg_node_length(&people); i++) {
        mg_node item = mg_node_item(&people, i);
        read_occupant(section, &item, &occupants[room->people_count++]);
    }
    return true;
}

/* The entries of a section, and room for an item of each. NULL after a fault, here or in the tiles. */
static void *take_entries(const mg_section *section, const char *name_key, size_t limit, size_t size,
                          mg_nodes *entries)
{
    *entries = mg_section_entries(section, name_key, limit);
    return section->pack->interiors ? mg_section_take(section, entries->count, size) : NULL;
}

void mg_interior_rooms_read(const mg_section *section)
{
    mg_interiors *interiors = section->pack->interiors;
    mg_nodes entries;
    mg_room_kind *rooms = take_entries(section, "name", MG_MAX_ROOM_KINDS, sizeof *rooms, &entries);
    if (!rooms)
        return;
    interiors->rooms = rooms;
    for (size_t i = 0; i < entries.count && !mg_faults_enough(section->faults); i++)
        interiors->room_count += read_room(section, entries, i, &rooms[interiors->room_count]);
}

static void add_room(const mg_section *section, const mg_node *node, mg_storey *storey)
{
    const mg_interiors *interiors = section->pack->interiors;
    const char *name = NULL;
    if (!mg_node_name(node, section->scratch, &name))
        return;
    for (int32_t i = 0; i < interiors->room_count; i++) {
        if (strcasecmp(interiors->rooms[i].name, name) == 0) {
            storey->rooms[storey->count++] = &interiors->rooms[i];
            return;
        }
    }
    mg_spelling spelling = {.word = name};
    for (int32_t i = 0; i < interiors->room_count; i++)
        mg_spelling_offer(&spelling, interiors->rooms[i].name);
    mg_node_fault(node, MG_INVALID, "interiors.rooms has no \"%s\"%s", name, spelling.hint);
}

static void add_rooms(const mg_section *section, const mg_node *list, mg_storey *storey)
{
    if (!mg_node_has_at_most(list, (size_t)storey->count + mg_node_length(list), MG_MAX_PLANNED_ROOMS,
                             "rooms on a floor"))
        return;
    for (size_t i = 0; i < mg_node_length(list); i++) {
        mg_node item = mg_node_item(list, i);
        add_room(section, &item, storey);
    }
}

/* A list of rooms, or an object that also says which to repeat. */
static void read_storey(const mg_section *section, const mg_node *node, mg_storey *storey)
{
    bool is_object = json_is_object(node->value);
    if (is_object && !mg_node_is_object(node, storey_keys))
        return;
    mg_node rooms = is_object ? mg_node_member(node, "rooms") : *node;
    if (mg_node_length(&rooms) == 0)
        mg_node_fault(node, MG_INVALID, "a floor needs at least one room");
    add_rooms(section, &rooms, storey);
    storey->repeat_from = storey->count;
    if (is_object) {
        mg_node repeat = mg_node_member(node, "repeat");
        add_rooms(section, &repeat, storey);
    }
}

static bool read_plan(const mg_section *section, mg_nodes entries, size_t index, mg_floor_plan *plan)
{
    const mg_node *node = &entries.items[index];
    *plan = (mg_floor_plan){.wall = MG_TILE_WALL};
    if (!mg_entry_open_once(section, entries, index, plan_keys, &plan->kind))
        return false;
    if (plan->kind[strspn(plan->kind, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-")])
        return mg_node_fault(node, MG_INVALID,
                             "a plan's kind goes in URLs, so it may have only A to Z, digits, _ and -");
    mg_node wall = mg_node_member(node, "wall");
    mg_node floors = mg_node_member(node, "floors");
    size_t count = mg_node_length(&floors);
    read_tile_name(section, &wall, SOLID_TILE, &plan->wall);
    if (count == 0)
        mg_node_fault(node, MG_INVALID, "needs \"floors\": for each floor, a list of its rooms");
    mg_storey *storeys = mg_node_has_at_most(&floors, count, MG_MAX_PLANNED_FLOORS, "floors")
                             ? mg_section_take(section, count, sizeof *storeys)
                             : NULL;
    plan->storeys = storeys;
    for (size_t i = 0; storeys && i < count; i++) {
        mg_node item = mg_node_item(&floors, i);
        read_storey(section, &item, &storeys[plan->storey_count++]);
    }
    return true;
}

static void read_small(const mg_section *section, const mg_node *entry, mg_floor_plan *plan)
{
    mg_node small = mg_node_member(entry, "small");
    if (!small.value || !mg_node_is_object(&small, small_keys))
        return;
    mg_node below = mg_node_member(&small, "below");
    mg_node name = mg_node_member(&small, "plan");
    if (!below.value || !name.value)
        mg_node_fault(&small, MG_INVALID, "needs a plan, and the number of cells below which it is used");
    else if (mg_node_integer(&below, 1, MAX_AREA, &plan->small_below))
        plan->small = mg_floor_plan_read(section, &name);
}

void mg_floor_plans_read(const mg_section *section)
{
    mg_interiors *interiors = section->pack->interiors;
    mg_nodes entries;
    mg_floor_plan *plans = take_entries(section, "kind", MG_MAX_FLOOR_PLANS, sizeof *plans, &entries);
    if (!plans)
        return;
    interiors->plans = plans;
    for (size_t i = 0; i < entries.count && !mg_faults_enough(section->faults); i++)
        interiors->plan_count += read_plan(section, entries, i, &plans[interiors->plan_count]);
    bool all_read = (size_t)interiors->plan_count == entries.count;
    for (size_t i = 0; all_read && i < entries.count; i++)
        read_small(section, &entries.items[i], &plans[i]);
}

const mg_floor_plan *mg_floor_plan_find(const mg_interiors *interiors, const char *kind)
{
    for (int32_t i = 0; interiors && i < interiors->plan_count; i++)
        if (strcasecmp(interiors->plans[i].kind, kind) == 0)
            return &interiors->plans[i];
    return NULL;
}

mg_status mg_floor_plan_named(const mg_interiors *interiors, const char *kind, const mg_floor_plan **plan,
                              mg_error *error)
{
    *plan = mg_floor_plan_find(interiors, kind);
    if (*plan)
        return MG_OK;
    if (!interiors || interiors->plan_count == 0)
        return mg_fail(error, MG_INVALID, "the pack has no interiors.plans");
    mg_spelling spelling = {.word = kind};
    for (int32_t i = 0; i < interiors->plan_count; i++)
        mg_spelling_offer(&spelling, interiors->plans[i].kind);
    return mg_fail(error, MG_INVALID, "no floor plan is named \"%.60s\"%s; the pack has %s", kind,
                   spelling.hint, spelling.list);
}

const mg_floor_plan *mg_floor_plan_read(const mg_section *section, const mg_node *name)
{
    const char *kind = NULL;
    const mg_floor_plan *plan = NULL;
    mg_error error;
    if (mg_node_name(name, section->scratch, &kind) &&
        mg_floor_plan_named(section->pack->interiors, kind, &plan, &error) != MG_OK)
        mg_node_fault(name, MG_INVALID, "%s", error.detail);
    return plan;
}

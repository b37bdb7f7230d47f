#include "content/world/habitat.h"

#include "base/numbers.h"
#include "base/spelling.h"
#include "content/world/content.h"
#include "map/terrain.h"
#include "map/tile.h"

#include <strings.h>

static const char *const measure_names[] = {"elevation", "temperature", "moisture", "slope", "water",
                                            "road",      "city",        "distance", NULL};
static const mg_interval measure_limits[MG_WHERE_COUNT] = {
    [MG_WHERE_ELEVATION] = {-10000, 10000},  [MG_WHERE_TEMPERATURE] = {-100, 100},
    [MG_WHERE_MOISTURE] = {0, 100},          [MG_WHERE_SLOPE] = {0, 1000},
    [MG_WHERE_WATER] = {0, MG_MAX_NEARNESS}, [MG_WHERE_ROAD] = {0, MG_MAX_NEARNESS},
    [MG_WHERE_CITY] = {0, MG_MAX_NEARNESS},  [MG_WHERE_DISTANCE] = {0, MG_MAX_DISTANCE},
};

bool mg_terrain_named(const mg_node *name, const mg_legend *legend, uint8_t *id)
{
    const char *text = NULL;
    mg_arena arena = {0};
    bool named = mg_node_name(name, &arena, &text);
    int found = named ? mg_legend_find(legend, text) : -1;
    if (found >= 0)
        *id = (uint8_t)found;
    if (named && found < 0) {
        mg_spelling spelling = {.word = text};
        for (size_t i = 0; i < legend->count; i++)
            mg_spelling_offer(&spelling, legend->entries[i].name);
        mg_node_fault(name, MG_INVALID, "no terrain is named \"%s\"%s; expected one of %s", text,
                      spelling.hint, spelling.list);
    }
    mg_arena_reset(&arena, 0);
    return found >= 0;
}

/* A single number is a limit: "water": 3 is within three cells of it. */
static void read_interval(const mg_node *node, mg_where measure, mg_habitat *habitat)
{
    mg_interval limits = measure_limits[measure];
    mg_interval *interval = &habitat->where[measure];
    bool is_nearness = MG_WHERE_NEARNESS >> measure & 1;
    if (!is_nearness && !json_is_array(node->value)) {
        mg_node_fault(node, MG_INVALID, "expected a range, [low, high], of integers from %d to %d",
                      limits.low, limits.high);
        return;
    }
    if (!mg_node_range(node, limits.low, limits.high, &interval->low, &interval->high))
        return;
    if (!json_is_array(node->value) || !mg_node_item(node, 0).value)
        interval->low = INT32_MIN;
    if (!mg_node_item(node, 1).value)
        interval->high = INT32_MAX;
    habitat->tested |= 1U << measure;
}

static void read_where(const mg_node *where, mg_habitat *habitat)
{
    if (!where->value || !mg_node_is_object(where, measure_names))
        return;
    for (mg_where measure = 0; measure < MG_WHERE_COUNT; measure++) {
        mg_node range = mg_node_member(where, measure_names[measure]);
        if (range.value)
            read_interval(&range, measure, habitat);
    }
}

static void add_open_land(const mg_legend *legend, mg_terrain_set *set)
{
    for (size_t id = 0; id < legend->count; id++)
        if (legend->entries[id].groups & MG_GROUP_LAND)
            mg_terrain_set_add(set, (uint8_t)id);
}

mg_terrain_set mg_open_land(const mg_legend *legend)
{
    mg_terrain_set set = {0};
    add_open_land(legend, &set);
    return set;
}

static void note_tests(mg_habitat *habitat, mg_content *content)
{
    for (mg_where what = 0; what < MG_WHERE_COUNT; what++) {
        mg_interval interval = habitat->where[what];
        if ((habitat->tested & MG_WHERE_NEARNESS) >> what & 1)
            habitat->reach =
                MG_MAX(habitat->reach, interval.high == INT32_MAX ? interval.low : interval.high);
    }
    content->tested |= habitat->tested;
    content->reach = MG_MAX(content->reach, habitat->reach);
}

void mg_habitat_read(const mg_section *section, const mg_node *entry, mg_habitat *habitat)
{
    mg_content *content = section->pack->world;
    const mg_legend *legend = &content->legend;
    *habitat = (mg_habitat){0};
    mg_node on = mg_node_member(entry, "on");
    mg_node where = mg_node_member(entry, "where");
    if (!on.value)
        add_open_land(legend, &habitat->on);
    else if (mg_node_length(&on) == 0)
        mg_node_fault(&on, MG_INVALID, "the list is empty; leave it out to mean all open land");
    if (!mg_node_has_at_most(&on, mg_node_length(&on), MG_MAX_TILES, "terrains"))
        return;
    for (size_t i = 0; i < mg_node_length(&on); i++) {
        mg_node item = mg_node_item(&on, i);
        const char *text = json_string_value(item.value);
        uint8_t id = 0;
        if (text && strcasecmp(text, "land") == 0)
            add_open_land(legend, &habitat->on);
        else if (mg_terrain_named(&item, legend, &id))
            mg_terrain_set_add(&habitat->on, id);
    }
    read_where(&where, habitat);
    note_tests(habitat, content);
    if (section->faults->warn && entry->document->depth == 0 &&
        !(habitat->place = mg_node_place(entry, section->arena)))
        mg_fault_no_memory(section->faults);
}

#include "content/world/landmarks.h"

#include "base/hash.h"
#include "base/numbers.h"
#include "base/random.h"
#include "content/prefab/character.h"
#include "content/prefab/groups.h"
#include "content/prefab/legend.h"
#include "content/reader.h"
#include "content/world/content.h"
#include "map/terrain.h"

#include <string.h>

enum { USUAL_SPACING = 500, USUAL_NEAREST = 100, USUAL_FARTHEST = 1000 };

static const char *const keys[] = {"kind",  "name",    "nouns",  "rows",     "files", "transforms", "on",
                                   "where", "spacing", "unique", "distance", "quick", "road",       NULL};

typedef struct {
    const mg_section *section;
    mg_content *content;
    /* A landmark is drawn with the legend of the pack that holds it, so a pack that extends that one may give
     * its characters other meanings. These hold the legends, by depth. */
    mg_pack *legends[MG_PACK_MAX_CHAIN];
    int64_t crowding; /* Landmarks on a square of CROWDING_SIDE cells. */
} loader;

static mg_pack *legend_for(loader *l, const mg_node *entry)
{
    size_t depth = entry->document->depth;
    if (l->legends[depth])
        return l->legends[depth];
    mg_section section = *l->section;
    mg_node values[MG_PACK_MAX_CHAIN];
    section.values = (mg_nodes){values, 0};
    for (size_t i = 0; i + depth < section.manifests.count; i++) {
        mg_node member = mg_node_member(&section.manifests.items[i], "legend");
        values[section.values.count] = mg_reader_follow(section.reader, &member);
        section.values.count += values[section.values.count].value != NULL;
    }
    section.pack = MG_ZEROED(section.arena, mg_pack, 1);
    if (!section.pack)
        mg_fault_no_memory(section.faults);
    else
        mg_legend_read(&section);
    return l->legends[depth] = section.faults->fatal ? NULL : section.pack;
}

/* A tile with the name of a terrain is that terrain. Any other joins the world's legend. */
static void adopt_tile(loader *l, const mg_node *entry, const mg_legend_entry *tile,
                       mg_landmark_symbol *symbol)
{
    int known = mg_legend_find(&l->content->legend, tile->name);
    uint8_t id = (uint8_t)known;
    mg_legend_entry own = {
        tile->name, tile->glyph, tile->color,     tile->kind, tile->movement & MG_GROUND_LAYER,
        0,          0,           tile->properties};
    if (known < 0 && !mg_terrain_add(l->section, entry, own, &id))
        return;
    if (known < 0)
        mg_terrain_set_add(&l->content->landmark_tiles, id);
    symbol->terrain = id;
}

/* The legend is not one of the world's sections, so the version takes just the entries that are used. */
static void hash_symbol(const loader *l, const mg_landmark_symbol *symbol, int32_t character)
{
    uint64_t hash = mg_salt(mg_salt(*l->section->hash, (uint64_t)character), (uint64_t)symbol->chance);
    hash = mg_hash_text(symbol->entity ? symbol->entity : "", mg_hash_text(symbol->properties, hash));
    if (symbol->terrain != MG_NO_TERRAIN) {
        const mg_legend_entry *tile = &l->content->legend.entries[symbol->terrain];
        hash = mg_hash_text(tile->name, mg_hash_text(tile->glyph, hash));
        hash = mg_salt(mg_salt(hash, tile->color), (uint64_t)tile->kind << 1 | tile->movement);
        hash = tile->properties ? mg_hash_text(tile->properties, hash) : hash;
    }
    *l->section->hash = hash;
}

static void adopt_symbol(loader *l, const mg_node *entry, const mg_pack *drawn, const mg_prefab *prefab,
                         int32_t cell, mg_landmark_symbol *own)
{
    const mg_symbol *symbol = &drawn->symbols[prefab->cells[cell]];
    *own = (mg_landmark_symbol){MG_NO_TERRAIN, symbol->chance, symbol->entity,
                                symbol->properties ? symbol->properties : "{}"};
    if (symbol->kind == MG_SYMBOL_START || symbol->kind == MG_SYMBOL_EXIT)
        mg_fault_at_cell(l->section->faults, drawn, prefab, cell,
                         "marks stairs, which a landmark cannot have");
    else if (!symbol->entity && symbol->kind != MG_SYMBOL_EMPTY)
        adopt_tile(l, entry, &drawn->legend.entries[symbol->tile], own);
}

static void adopt_drawings(loader *l, const mg_node *entry, const mg_pack *drawn, mg_landmark_kind *kind)
{
    mg_landmark_symbol *symbols = MG_ZEROED(l->section->arena, mg_landmark_symbol, drawn->symbol_count);
    if (!symbols) {
        mg_fault_no_memory(l->section->faults);
        return;
    }
    kind->symbols = symbols;
    bool is_own = !entry->document->files || !entry->document->files->built_in;
    for (const mg_prefab *prefab = kind->prefabs; prefab < kind->prefabs + kind->prefab_count; prefab++) {
        kind->side = MG_MAX(kind->side, MG_MAX(prefab->width, prefab->height));
        if (kind->side > MG_LANDMARK_MAX_SIDE) {
            mg_node_fault(entry, MG_TOO_LARGE,
                          "%s is %d by %d, and the limit for a landmark is %d cells a side", prefab->file,
                          prefab->width, prefab->height, MG_LANDMARK_MAX_SIDE);
            return;
        }
        *l->section->hash = mg_hash_own_properties(prefab, *l->section->hash);
        for (int32_t cell = 0; cell < prefab->width * prefab->height; cell++) {
            mg_landmark_symbol *symbol = &symbols[prefab->cells[cell]];
            int32_t character = drawn->symbols[prefab->cells[cell]].character;
            bool is_new = !symbol->properties;
            if (is_new)
                adopt_symbol(l, entry, drawn, prefab, cell, symbol);
            if (is_new && symbol->terrain != MG_NO_TERRAIN)
                mg_terrain_set_add(&kind->tiles, (uint8_t)symbol->terrain);
            if (is_own && is_new)
                hash_symbol(l, symbol, character);
            if (is_own)
                *l->section->hash =
                    mg_salt(*l->section->hash, (uint64_t)character << 8 | (uint64_t)prefab->width);
        }
    }
}

static void read_drawings(loader *l, const mg_node *entry, mg_landmark_kind *kind)
{
    const mg_pack *legend = legend_for(l, entry);
    if (!legend)
        return;
    mg_pack drawn = *legend;
    mg_group group;
    mg_group_read_drawings(entry, l->section->arena, &drawn, &group);
    kind->prefabs = drawn.prefabs;
    kind->prefab_count = group.count;
    kind->transforms = group.transforms;
    if (group.count > 0)
        adopt_drawings(l, entry, &drawn, kind);
}

static void read_spacing(loader *l, const mg_node *entry, mg_landmark_kind *kind)
{
    enum { MARGIN = 2, CROWDING_SIDE = 1 << 16 };
    mg_node spacing = mg_node_member(entry, "spacing");
    mg_node distance = mg_node_member(entry, "distance");
    mg_node quick = mg_node_member(entry, "quick");
    if (distance.value)
        mg_node_fault(&distance, MG_INVALID,
                      "only a unique landmark has this; for others, put a distance in where");
    if (quick.value)
        mg_node_fault(&quick, MG_INVALID, "only a unique landmark has this");
    kind->spacing = USUAL_SPACING;
    mg_node_integer(&spacing, MG_MAX(MG_LANDMARK_MIN_SPACING, kind->side + MARGIN), MG_LANDMARK_MAX_SPACING,
                    &kind->spacing);
    int64_t limit =
        (int64_t)(CROWDING_SIDE / MG_LANDMARK_MIN_SPACING) * (CROWDING_SIDE / MG_LANDMARK_MIN_SPACING);
    bool had_room = l->crowding <= limit;
    l->crowding += (int64_t)(CROWDING_SIDE / kind->spacing) * (CROWDING_SIDE / kind->spacing);
    if (had_room && l->crowding > limit)
        mg_node_fault(&spacing, MG_TOO_LARGE,
                      "together, landmarks are closer than the limit of %d cells apart",
                      MG_LANDMARK_MIN_SPACING);
}

static void read_rarity(loader *l, const mg_node *entry, mg_landmark_kind *kind)
{
    mg_node unique = mg_node_member(entry, "unique");
    mg_node spacing = mg_node_member(entry, "spacing");
    mg_node distance = mg_node_member(entry, "distance");
    bool is_unique = false;
    mg_node_boolean(&unique, &is_unique);
    if (!is_unique) {
        read_spacing(l, entry, kind);
        return;
    }
    if (spacing.value)
        mg_node_fault(&spacing, MG_INVALID,
                      "a unique landmark has a distance from the origin, and no spacing");
    kind->distance = (mg_interval){USUAL_NEAREST, USUAL_FARTHEST};
    mg_node_range(&distance, 0, MG_LANDMARK_MAX_DISTANCE, &kind->distance.low, &kind->distance.high);
    mg_node quick = mg_node_member(entry, "quick");
    mg_node_boolean(&quick, &kind->quick);
    kind->unique_index = l->content->unique_count;
    mg_node_has_at_most(&unique, ++l->content->unique_count, MG_MAX_UNIQUE_LANDMARKS, "unique landmarks");
}

static void check_ground(const mg_node *entry, const mg_legend *legend, const mg_terrain_set *on)
{
    mg_node list = mg_node_member(entry, "on");
    for (size_t id = 0; id < legend->count; id++) {
        const mg_legend_entry *tile = &legend->entries[id];
        bool is_kept = tile->groups & (MG_GROUP_WATER | MG_GROUP_PAVED | MG_GROUP_PATH) || id == MG_PARK ||
                       tile->kind == MG_CELL_BUILDING;
        if (is_kept && mg_terrain_set_has(on, (uint8_t)id))
            mg_node_fault(&list, MG_INVALID,
                          "a landmark never covers water, a road or a city, so it cannot lie on %s",
                          tile->name);
    }
}

/* From afar, thickets look like any wood, and small patches like the ground that they lie on. */
static mg_terrain_set hints_for(const mg_content *content, mg_terrain_set on)
{
    enum { SMALL_PATCH = 128 };
    mg_terrain_set hints = on;
    for (size_t i = content->terrain_rule_count; i-- > 0;) {
        const mg_terrain_rule *rule = &content->terrain_rules[i];
        if (!mg_terrain_set_has(&hints, rule->terrain))
            continue;
        bool is_small =
            (rule->patch_size && rule->patch_size < SMALL_PATCH) || rule->habitat.tested & MG_WHERE_NEARNESS;
        for (size_t word = 0; is_small && word < MG_COUNT(hints.bits); word++)
            hints.bits[word] |= rule->habitat.on.bits[word];
        if (mg_terrain_set_has(&rule->habitat.on, MG_THICK_FOREST))
            mg_terrain_set_add(&hints, MG_FOREST);
    }
    if (mg_terrain_set_has(&hints, MG_THICK_FOREST))
        mg_terrain_set_add(&hints, MG_FOREST);
    return hints;
}

static bool read_kind(loader *l, mg_nodes entries, size_t index, mg_landmark_kind *kind)
{
    const mg_section *section = l->section;
    const mg_node *entry = &entries.items[index];
    *kind = (mg_landmark_kind){0};
    if (!mg_entry_open_once(section, entries, index, keys, &kind->kind))
        return false;
    mg_node name = mg_node_member(entry, "name");
    mg_node nouns = mg_node_member(entry, "nouns");
    mg_node road = mg_node_member(entry, "road");
    kind->stream = mg_entry_stream("landmark", kind->kind);
    if (name.value && nouns.value)
        mg_node_fault(&nouns, MG_INVALID, "give either a name or nouns");
    if (name.value)
        mg_node_name(&name, section->arena, &kind->name);
    mg_nouns_read(&nouns, section->arena, &kind->nouns);
    mg_habitat_read(section, entry, &kind->habitat);
    check_ground(entry, &l->content->legend, &kind->habitat.on);
    kind->hints = hints_for(l->content, kind->habitat.on);
    read_drawings(l, entry, kind);
    read_rarity(l, entry, kind);
    mg_node_boolean(&road, &kind->road);
    l->content->has_landmark_roads |= kind->road;
    return kind->prefab_count > 0;
}

void mg_landmarks_read(const mg_section *section)
{
    loader l = {.section = section, .content = section->pack->world};
    mg_nodes entries = mg_section_entries(section, "kind", MG_MAX_LANDMARK_KINDS);
    mg_landmark_kind *kinds = MG_TAKE(section->arena, mg_landmark_kind, entries.count);
    if (!kinds) {
        mg_fault_no_memory(section->faults);
        return;
    }
    l.content->landmarks = kinds;
    for (size_t i = 0; i < entries.count && !mg_faults_enough(section->faults); i++)
        l.content->landmark_count += read_kind(&l, entries, i, &kinds[l.content->landmark_count]);
}

#include "content/world/terrains.h"

#include "base/hash.h"
#include "base/param.h"
#include "base/random.h"
#include "content/prefab/character.h"
#include "content/world/content.h"
#include "content/world/entries.h"
#include "map/colors.h"
#include "map/terrain.h"
#include "map/tile.h"

#include <string.h>
#include <strings.h>

enum { MAX_GROUPS = 32, ALL_PERCENT = 100 };

static const char *const keys[] = {"name",  "color", "glyph", "kind",    "walkable", "groups",
                                   "joins", "on",    "where", "patches", "also",     NULL};
static const char *const rule_keys[] = {"on", "where", "patches", NULL};
static const char *const patch_keys[] = {"size", "share", NULL};
/* In the order of mg_cell_kind. */
static const char *const kinds[] = {"ground", "building", "door", NULL};

typedef struct {
    const mg_section *section;
    mg_content *content;
    mg_legend_entry *entries;
    const char *groups[MAX_GROUPS];
    bool described[MG_MAX_TILES];
    mg_terrain_rule *rules;
    size_t rule_capacity;
} loader;

uint32_t mg_color_of_name(const char *name)
{
    enum { DARKEST = 0x585858, SPREAD = 0x7f7f7f };
    return DARKEST + ((uint32_t)mg_hash_text(name, 0) & SPREAD);
}

bool mg_glyph_read(const mg_node *node, mg_arena *arena, const char **glyph)
{
    const char *text = NULL;
    if (!node->value || !mg_node_name(node, arena, &text))
        return !node->value;
    const char *at = text;
    const char *end = text + strlen(text);
    int32_t character = mg_character_next(&at, end);
    if (character < 0 || mg_character_next(&at, end) != MG_CHARACTER_END)
        return mg_node_fault(node, MG_INVALID, "a glyph is one character");
    *glyph = mg_arena_text(arena, mg_character_glyph(character).text);
    return *glyph || mg_fault_no_memory(node->document->faults);
}

bool mg_terrain_add(const mg_section *section, const mg_node *node, mg_legend_entry entry, uint8_t *id)
{
    mg_legend *legend = &section->pack->world->legend;
    if (!mg_node_has_at_most(node, legend->count + 1, MG_MAX_TILES, "terrains and landmark tiles"))
        return false;
    mg_legend_entry *entries = (mg_legend_entry *)legend->entries;
    *id = (uint8_t)legend->count++;
    entries[*id] = entry;
    mg_separate_color(entries, *id);
    return true;
}

/* A group is any word. The built-in terrains have the first few. */
static void read_groups(loader *l, const mg_node *list, uint32_t *bits)
{
    if (!list->value || !mg_node_has_at_most(list, mg_node_length(list), MAX_GROUPS, "groups"))
        return;
    *bits = 0;
    for (size_t i = 0; i < mg_node_length(list); i++) {
        mg_node item = mg_node_item(list, i);
        const char *name = NULL;
        if (!mg_node_name(&item, l->section->scratch, &name))
            continue;
        size_t bit = 0;
        while (bit < MAX_GROUPS && l->groups[bit] && strcasecmp(l->groups[bit], name) != 0)
            bit++;
        if (!mg_node_has_at_most(&item, bit + 1, MAX_GROUPS, "groups of terrains"))
            continue;
        l->groups[bit] = l->groups[bit] ? l->groups[bit] : name;
        *bits |= 1U << bit;
    }
}

static void read_look(const loader *l, const mg_node *node, mg_legend_entry *entry)
{
    mg_node color = mg_node_member(node, "color");
    mg_node glyph = mg_node_member(node, "glyph");
    int32_t given = (int32_t)entry->color;
    mg_node_color(&color, &given);
    entry->color = (uint32_t)given;
    mg_glyph_read(&glyph, l->section->arena, &entry->glyph);
}

static bool is_painted(const mg_node *node)
{
    return mg_node_member(node, "on").value || mg_node_member(node, "where").value ||
           mg_node_member(node, "patches").value;
}

static void read_nature(loader *l, const mg_node *node, mg_legend_entry *entry)
{
    mg_node kind = mg_node_member(node, "kind");
    mg_node walkable = mg_node_member(node, "walkable");
    mg_node groups = mg_node_member(node, "groups");
    mg_node joins = mg_node_member(node, "joins");
    int chosen = MG_CELL_GROUND;
    mg_node_choice(&kind, kinds, &chosen);
    bool open = chosen != MG_CELL_BUILDING;
    mg_node_boolean(&walkable, &open);
    entry->kind = (mg_cell_kind)chosen;
    entry->movement = open ? MG_GROUND_LAYER : 0;
    read_groups(l, &groups, &entry->groups);
    entry->joins = entry->groups & ~(uint32_t)MG_GROUP_LAND;
    read_groups(l, &joins, &entry->joins);
    bool is_natural = is_painted(node) || mg_node_member(node, "also").value;
    if (is_natural && open && chosen == MG_CELL_GROUND && !(entry->groups & (MG_GROUP_WATER | MG_GROUP_PATH)))
        entry->groups |= MG_GROUP_LAND;
}

/* The generator promises where one can walk, so a pack changes only how a built-in terrain looks. */
static void refuse_nature(const mg_node *node, const char *name)
{
    static const char *const fixed[] = {"kind", "walkable", "groups", "joins", NULL};
    for (const char *const *key = fixed; *key; key++) {
        mg_node member = mg_node_member(node, *key);
        if (member.value)
            mg_node_fault(&member, MG_INVALID,
                          "this cannot change for %s, which is built in; paint a terrain of your own on it",
                          name);
    }
}

static bool add_new(loader *l, const mg_node *node, const char *name, uint8_t *id)
{
    const char *at = name;
    mg_glyph initial = mg_character_glyph(mg_character_next(&at, name + strlen(name)));
    mg_legend_entry entry = {.name = name,
                             .glyph = mg_arena_text(l->section->arena, initial.text),
                             .color = mg_color_of_name(name)};
    if (!entry.glyph)
        return mg_fault_no_memory(l->section->faults);
    read_look(l, node, &entry);
    read_nature(l, node, &entry);
    return mg_terrain_add(l->section, node, entry, id);
}

static void read_patches(const mg_node *patches, mg_terrain_rule *rule)
{
    if (!patches->value || !mg_node_is_object(patches, patch_keys))
        return;
    mg_node size = mg_node_member(patches, "size");
    mg_node share = mg_node_member(patches, "share");
    if (!size.value || !share.value)
        mg_node_fault(patches, MG_INVALID, "needs a size, in cells, and a share, in percent");
    mg_node_integer(&size, 1, MG_MAX_PATCH_SIZE, &rule->patch_size);
    if (mg_node_thousandths(&share, ALL_PERCENT, &rule->share) && share.value && rule->share < MG_DECIMAL_ONE)
        mg_node_warning(&share, "a share is in percent, so this is less than one cell in a hundred");
    if (rule->share == ALL_PERCENT * MG_DECIMAL_ONE)
        rule->patch_size = 0;
}

static void add_rule(loader *l, const mg_node *node, uint8_t terrain, size_t number)
{
    mg_content *content = l->content;
    if (!mg_node_has_at_most(node, content->terrain_rule_count + 1, MG_MAX_TERRAIN_RULES,
                             "rules of terrains"))
        return;
    mg_terrain_rule rule = {.terrain = terrain,
                            .stream = mg_salt(mg_entry_stream("terrain", l->entries[terrain].name), number)};
    mg_node patches = mg_node_member(node, "patches");
    mg_habitat_read(l->section, node, &rule.habitat);
    content->cell_reach = MG_MAX(content->cell_reach, rule.habitat.reach);
    read_patches(&patches, &rule);
    mg_terrain_rule *grown = mg_arena_grow(l->section->arena, l->rules, content->terrain_rule_count,
                                           &l->rule_capacity, sizeof rule);
    if (!grown) {
        mg_fault_no_memory(l->section->faults);
        return;
    }
    content->terrain_rules = l->rules = grown;
    grown[content->terrain_rule_count++] = rule;
}

static void read_rules(loader *l, const mg_node *node, uint8_t terrain)
{
    mg_node also = mg_node_member(node, "also");
    if (is_painted(node))
        add_rule(l, node, terrain, 0);
    if (!mg_node_has_at_most(&also, mg_node_length(&also), MG_MAX_TERRAIN_RULES, "rules"))
        return;
    for (size_t i = 0; i < mg_node_length(&also) && !mg_faults_enough(l->section->faults); i++) {
        mg_node rule = mg_node_item(&also, i);
        if (mg_node_is_object(&rule, rule_keys))
            add_rule(l, &rule, terrain, i + 1);
    }
}

static void read_terrain(loader *l, const mg_node *node)
{
    const char *name = NULL;
    if (!mg_entry_open(l->section, node, keys, &name))
        return;
    int known = mg_legend_find(&l->content->legend, name);
    uint8_t id = (uint8_t)known;
    if (known >= 0 && l->described[known]) {
        mg_node_fault(node, MG_INVALID, "another terrain is named %s; to paint it twice, use \"also\"", name);
        return;
    }
    if (strcasecmp(name, "land") == 0 || strcasecmp(name, "city") == 0) {
        mg_node_fault(node, MG_INVALID, "the name %s is reserved; choose another", name);
        return;
    }
    if (known >= 0) {
        read_look(l, node, &l->entries[id]);
        refuse_nature(node, name);
    } else if (!add_new(l, node, name, &id)) {
        return;
    }
    l->described[id] = true;
    read_rules(l, node, id);
}

void mg_terrains_read(const mg_section *section)
{
    loader l = {.section = section, .groups = {"water", "paved", "wood", "path", "high", "land"}};
    l.content = section->pack->world = MG_ZEROED(section->arena, mg_content, 1);
    l.entries = MG_TAKE(section->arena, mg_legend_entry, MG_MAX_TILES);
    if (!l.content || !l.entries) {
        mg_fault_no_memory(section->faults);
        return;
    }
    l.content->legend = mg_world_legend;
    l.content->legend.entries =
        memcpy(l.entries, mg_world_legend.entries, MG_TERRAIN_COUNT * sizeof *l.entries);
    mg_nodes entries = mg_section_entries(section, "name", MG_MAX_TILES);
    for (size_t i = 0; i < entries.count && !mg_faults_enough(section->faults); i++)
        read_terrain(&l, &entries.items[i]);
    for (size_t id = 1; id < l.content->legend.count; id++)
        mg_separate_color(l.entries, id);
}

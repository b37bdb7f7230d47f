/* Turns the entries of a legend into tiles, layers and symbols, in an order that is not the file's. */
#include "content/prefab/legend.h"

#include "base/hash.h"
#include "base/numbers.h"
#include "content/editors/glossary.h"
#include "content/prefab/character.h"
#include "map/colors.h"
#include "map/tile.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

_Static_assert(MG_PACK_MAX_SYMBOLS + MG_TILE_COUNT <= MG_MAX_TILES, "every tile has an id");

enum { FIRST_FREE_GROUP = MG_GROUP_FLOOR << 1 };

static const mg_definition defaults[] = {
    {.character = '#', .kind = MG_SYMBOL_BUILDING, .name = "wall"},
    {.character = '.', .kind = MG_SYMBOL_GROUND, .name = "floor"},
    {.character = '+', .kind = MG_SYMBOL_DOOR, .name = "door"},
    {.character = '^', .kind = MG_SYMBOL_TRAP, .name = "trap"},
    {.character = 'm', .kind = MG_SYMBOL_ACTOR, .name = "monster"},
    {.character = '@', .kind = MG_SYMBOL_START, .name = "start"},
    {.character = '>', .kind = MG_SYMBOL_EXIT, .name = "exit"},
    {.character = ' ', .kind = MG_SYMBOL_EMPTY, .name = "empty"},
};

/* What a pack's own tile starts from. Its name adds to the colour, within the bits of `color_spread`. */
static const uint32_t color_spread = 0x3f3f3f;
static const mg_legend_entry blank_tiles[] = {
    [MG_SYMBOL_GROUND] = {.color = 0x90a080, .kind = MG_CELL_GROUND, .movement = MG_GROUND_LAYER},
    [MG_SYMBOL_BUILDING] = {.color = 0x484048, .kind = MG_CELL_BUILDING, .joins = MG_GROUP_DOOR},
    [MG_SYMBOL_DOOR] = {.color = 0xa05818,
                        .kind = MG_CELL_DOOR,
                        .movement = MG_GROUND_LAYER,
                        .groups = MG_GROUP_DOOR,
                        .joins = MG_GROUP_WALL | MG_GROUP_DOOR},
};

typedef struct {
    mg_pack *pack;
    mg_arena *arena;
    mg_faults *faults;
    mg_definition *definitions;
    size_t count;
    mg_legend_entry *tiles;
    const char **layers;
    bool color_given[UINT8_MAX + 1], movement_given[UINT8_MAX + 1], joins_given[UINT8_MAX + 1];
} builder;

static bool is_entity(const mg_definition *definition)
{
    return definition->kind == MG_SYMBOL_TRAP || definition->kind == MG_SYMBOL_ACTOR;
}

static const mg_definition *definition_of(const builder *b, int32_t character)
{
    for (size_t i = 0; i < b->count; i++)
        if (b->definitions[i].character == character)
            return &b->definitions[i];
    return NULL;
}

static int by_name(const void *first, const void *second)
{
    const mg_definition *a = first;
    const mg_definition *b = second;
    int order = strcmp(a->name, b->name);
    return order ? order : a->character - b->character;
}

static int by_character(const void *a, const void *b)
{
    return ((const mg_symbol *)a)->character - ((const mg_symbol *)b)->character;
}

const mg_symbol *mg_symbol_of(const mg_pack *pack, int32_t character)
{
    return bsearch(&(mg_symbol){.character = character}, pack->symbols, pack->symbol_count,
                   sizeof *pack->symbols, by_character);
}

static void collect(builder *b, mg_nodes members)
{
    for (const mg_node *member = members.items; members.count-- > 0 && !mg_faults_enough(b->faults);
         member++) {
        mg_definition *definition = &b->definitions[b->count];
        if (!mg_definition_read(member, b->arena, definition))
            continue;
        if (definition_of(b, definition->character))
            mg_node_fault(member, MG_INVALID, "reads as the same character as an earlier key");
        else
            b->count++;
    }
    for (size_t i = 0; i < MG_COUNT(defaults); i++) {
        if (definition_of(b, defaults[i].character))
            continue;
        mg_definition *definition = &b->definitions[b->count++];
        *definition = defaults[i];
        definition->color = MG_NO_COLOR;
        definition->chance = 100;
    }
    qsort(b->definitions, b->count, sizeof *b->definitions, by_name);
}

/* Layers are numbered as they first appear, in entries sorted by name. */
static uint32_t movement_of(builder *b, const mg_definition *definition)
{
    size_t *count = &b->pack->legend.layer_count;
    uint32_t movement = 0;
    for (size_t i = 0; i < definition->layer_count; i++) {
        size_t layer = 0;
        while (layer < *count && strcasecmp(b->layers[layer], definition->layers[i]) != 0)
            layer++;
        if (!mg_node_has_at_most(&definition->node, layer + 1, MG_PACK_MAX_LAYERS, "movement layers"))
            continue;
        if (layer == *count)
            b->layers[(*count)++] = definition->layers[i];
        movement |= 1U << layer;
    }
    return movement;
}

mg_legend_entry mg_blank_tile(mg_symbol_kind kind, const char *name)
{
    mg_legend_entry tile = blank_tiles[kind];
    tile.name = name;
    tile.color += (uint32_t)mg_hash(name, strlen(name), 0) & color_spread;
    return tile;
}

static bool add_tile(builder *b, const mg_definition *definition)
{
    mg_legend_entry *tile = &b->tiles[b->pack->legend.count];
    mg_glyph glyph = mg_character_glyph(definition->character);
    *tile = mg_blank_tile(definition->kind, definition->name);
    tile->glyph = mg_arena_text(b->arena, glyph.text);
    b->pack->legend.count++;
    return tile->glyph || mg_fault_no_memory(b->faults);
}

/* Entries with one name are one tile. Each may say what the others leave out, but not contradict them. */
static void describe_tile(builder *b, const mg_definition *definition, int id)
{
    const mg_node *node = &definition->node;
    mg_legend_entry *tile = &b->tiles[id];
    if (id >= MG_TILE_COUNT && tile->kind != blank_tiles[definition->kind].kind)
        mg_node_fault(node, MG_INVALID, "another entry named %s is of another kind", tile->name);
    if (definition->color != MG_NO_COLOR) {
        if (b->color_given[id] && tile->color != (uint32_t)definition->color)
            mg_node_fault(node, MG_INVALID, "another entry named %s has another color", tile->name);
        b->color_given[id] = true;
        tile->color = (uint32_t)definition->color;
    }
    if (definition->properties) {
        if (tile->properties && strcmp(tile->properties, definition->properties) != 0)
            mg_node_fault(node, MG_INVALID, "another entry named %s has other properties", tile->name);
        tile->properties = definition->properties;
    }
    if (!definition->has_movement)
        return;
    uint32_t movement = movement_of(b, definition);
    bool fixed = id < MG_TILE_COUNT || tile->kind == MG_CELL_DOOR;
    if (b->movement_given[id] && tile->movement != movement)
        mg_node_fault(node, MG_INVALID, "another entry named %s has other movement", tile->name);
    else if (fixed && ((movement ^ tile->movement) & MG_GROUND_LAYER))
        mg_node_fault(node, MG_INVALID, "the movement of %s %s include ground", tile->name,
                      movement & MG_GROUND_LAYER ? "cannot" : "must");
    else
        tile->movement = movement;
    b->movement_given[id] = true;
}

static bool make_tiles(builder *b)
{
    for (const mg_definition *d = b->definitions; d < b->definitions + b->count; d++) {
        if (is_entity(d))
            continue;
        if (mg_legend_find(&b->pack->legend, d->name) < 0 && !add_tile(b, d))
            return false;
        describe_tile(b, d, mg_legend_find(&b->pack->legend, d->name));
    }
    return true;
}

/* The pack's own meaning of a default character takes over the part of the default tile, if it can. */
static uint8_t stand_in(builder *b, int32_t character, mg_tile usual)
{
    const mg_definition *definition = definition_of(b, character);
    if (is_entity(definition))
        return (uint8_t)usual;
    int id = mg_legend_find(&b->pack->legend, definition->name);
    mg_legend_entry *tile = &b->tiles[id];
    const mg_legend_entry *model = &b->tiles[usual];
    if (id < MG_TILE_COUNT || tile->kind != model->kind ||
        ((tile->movement ^ model->movement) & MG_GROUND_LAYER))
        return (uint8_t)usual;
    tile->groups = model->groups;
    tile->joins = model->joins;
    return (uint8_t)id;
}

static void read_joins(builder *b, const mg_definition *definition, uint32_t *free_group, uint32_t *own_group)
{
    mg_node list = mg_node_member(&definition->node, "joins");
    if (!list.value || !mg_node_has_at_most(&list, mg_node_length(&list), UINT8_MAX, "tiles"))
        return;
    if (is_entity(definition)) {
        mg_node_fault(&list, MG_INVALID, "a trap or an actor is not a tile, and joins none");
        return;
    }
    int id = mg_legend_find(&b->pack->legend, definition->name);
    if (!b->joins_given[id])
        b->tiles[id].joins = 0;
    b->joins_given[id] = true;
    for (size_t i = 0; i < mg_node_length(&list) && !mg_faults_enough(b->faults); i++) {
        mg_node item = mg_node_item(&list, i);
        const char *name = NULL;
        if (!mg_node_name(&item, b->arena, &name))
            continue;
        int other = mg_legend_find(&b->pack->legend, name);
        if (other < 0) {
            mg_node_fault(&item, MG_INVALID, "expected the name of a tile in the legend");
            continue;
        }
        if (!own_group[other]) {
            if (!*free_group)
                mg_node_fault(&item, MG_TOO_LARGE, "more than the limit of %d tiles that others join",
                              32 - mg_highest_bit(FIRST_FREE_GROUP));
            own_group[other] = *free_group;
            *free_group <<= 1;
        }
        b->tiles[other].groups |= own_group[other];
        b->tiles[id].joins |= own_group[other];
    }
}

static void make_symbols(builder *b)
{
    mg_pack *pack = b->pack;
    for (const mg_definition *d = b->definitions; d < b->definitions + b->count; d++) {
        bool on_floor = is_entity(d) || d->kind == MG_SYMBOL_START || d->kind == MG_SYMBOL_EXIT;
        uint8_t tile = on_floor ? pack->floor : (uint8_t)mg_legend_find(&pack->legend, d->name);
        tile = d->kind == MG_SYMBOL_SOCKET ? pack->wall : tile;
        pack->symbols[pack->symbol_count++] = (mg_symbol){d->character,
                                                          d->kind,
                                                          tile,
                                                          (uint8_t)d->chance,
                                                          b->tiles[tile].movement,
                                                          is_entity(d) ? d->name : NULL,
                                                          is_entity(d) ? d->properties : NULL};
    }
    qsort(pack->symbols, pack->symbol_count, sizeof *pack->symbols, by_character);
}

static void add_match(builder *b, mg_legend_match *matches, const mg_node *item, int32_t character)
{
    mg_legend_match match = {NULL, character};
    if (!mg_node_name(item, b->arena, &match.word))
        return;
    for (size_t i = 0; i < b->pack->match_count; i++)
        if (matches[i].character != character && strcasecmp(matches[i].word, match.word) == 0)
            mg_node_fault(item, MG_INVALID, "another entry matches %s", match.word);
    matches[b->pack->match_count++] = match;
}

/* An entry also matches the pixels of its colour, unless one names that colour outright. */
static bool make_matches(builder *b)
{
    mg_pack *pack = b->pack;
    size_t count = 0;
    for (const mg_definition *d = b->definitions; d < b->definitions + b->count; d++) {
        mg_node list = mg_node_member(&d->node, "matches");
        if (!mg_node_has_at_most(&list, count += mg_node_length(&list), MG_MAX_MATCHES, "matches in all"))
            return false;
    }
    mg_legend_match *matches = MG_TAKE(b->arena, mg_legend_match, count + b->count);
    char(*colors)[sizeof "#rrggbb"] = mg_arena_take(b->arena, b->count, sizeof *colors);
    if (!matches || !colors)
        return mg_fault_no_memory(b->faults);
    pack->matches = matches;
    for (const mg_definition *d = b->definitions; d < b->definitions + b->count; d++) {
        mg_node list = mg_node_member(&d->node, "matches");
        for (size_t i = 0; i < mg_node_length(&list); i++) {
            mg_node item = mg_node_item(&list, i);
            add_match(b, matches, &item, d->character);
        }
    }
    for (size_t i = 0; i < b->count; i++) {
        if (b->definitions[i].color == MG_NO_COLOR)
            continue;
        snprintf(colors[i], sizeof *colors, "#%06x", (unsigned)b->definitions[i].color & 0xffffff);
        matches[pack->match_count++] = (mg_legend_match){colors[i], b->definitions[i].character};
    }
    return true;
}

static bool build(const mg_section *section, mg_nodes members)
{
    mg_pack *pack = section->pack;
    mg_arena *arena = section->arena;
    size_t size = members.count;
    builder b = {.pack = pack, .arena = arena, .faults = section->faults};
    b.definitions = MG_TAKE(arena, mg_definition, size + MG_COUNT(defaults));
    b.tiles = MG_TAKE(arena, mg_legend_entry, size + MG_TILE_COUNT);
    b.layers = MG_TAKE(arena, const char *, MG_PACK_MAX_LAYERS);
    pack->symbols = MG_TAKE(arena, mg_symbol, size + MG_COUNT(defaults));
    if (!b.definitions || !b.tiles || !b.layers || !pack->symbols)
        return mg_fault_no_memory(b.faults);
    memcpy(b.tiles, mg_dungeon_legend.entries, MG_TILE_COUNT * sizeof *b.tiles);
    b.layers[0] = mg_dungeon_legend.layers[0];
    pack->legend = (mg_legend){b.tiles, MG_TILE_COUNT, b.layers, 1};

    collect(&b, members);
    if (mg_faults_enough(b.faults) || !make_tiles(&b))
        return false;
    pack->floor = stand_in(&b, '.', MG_TILE_FLOOR);
    pack->wall = stand_in(&b, '#', MG_TILE_WALL);

    uint32_t free_group = FIRST_FREE_GROUP;
    uint32_t own_group[UINT8_MAX + 1] = {0};
    for (size_t i = 0; i < b.count; i++)
        read_joins(&b, &b.definitions[i], &free_group, own_group);
    for (size_t id = 1; id < pack->legend.count; id++)
        mg_separate_color(b.tiles, id);
    make_symbols(&b);
    return make_matches(&b) && !mg_faults_enough(b.faults);
}

void mg_legend_read(const mg_section *section)
{
    size_t faults_before = section->faults->count;
    mg_nodes members = mg_section_members(section, MG_PACK_MAX_SYMBOLS);
    if (section->faults->count > faults_before || !build(section, members))
        section->faults->fatal = true;
}

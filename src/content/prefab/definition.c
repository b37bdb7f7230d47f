/* One entry of a legend. */
#include "content/prefab/legend.h"

#include "content/json/properties.h"
#include "content/prefab/character.h"
#include "content/slips.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <utf8proc.h>

static const char *const keys[] = {"name",   "kind",       "color",   "movement", "joins",
                                   "chance", "properties", "matches", NULL};
const char *const mg_symbol_kind_names[] = {"ground", "building", "door",  "trap",   "actor",
                                            "start",  "exit",     "empty", "socket", NULL};
static const char *const default_names[] = {"floor", "wall", "door",  "trap", "monster",
                                            "start", "exit", "empty", "wall"};
/* Only the generator places these, since it must be able to promise that the level can be finished. */
static const char *const reserved_names[] = {"locked_door", "secret_door", "key", NULL};

static bool read_character(const mg_node *member, int32_t *character)
{
    const char *at = member->key;
    const char *end = at + strlen(at);
    *character = mg_character_next(&at, end);
    if (*character < 0 || utf8proc_category(*character) == UTF8PROC_CATEGORY_CC ||
        mg_character_next(&at, end) != MG_CHARACTER_END)
        return mg_node_fault(member, MG_INVALID, "a legend's key is one printable character");
    return true;
}

static void read_name_and_kind(const mg_node *member, mg_arena *arena, mg_definition *definition)
{
    mg_node name = mg_node_member(member, "name");
    mg_node kind = mg_node_member(member, "kind");
    if (name.value && mg_node_name(&name, arena, &definition->name))
        for (const char *const *reserved = reserved_names; *reserved; reserved++)
            if (strcasecmp(definition->name, *reserved) == 0)
                mg_node_fault(&name, MG_INVALID, "only the generator places a %s; choose another name",
                              *reserved);

    int implied = -1;
    for (int i = 0; definition->name && i < MG_SYMBOL_SOCKET; i++)
        if (strcasecmp(definition->name, default_names[i]) == 0)
            implied = i;
    int chosen = implied < 0 ? MG_SYMBOL_GROUND : implied;
    if (!kind.value && implied < 0)
        mg_node_fault(member, MG_INVALID,
                      "needs a kind: ground, building, door, trap, actor, start, exit, empty or socket");
    if (mg_node_choice(&kind, mg_symbol_kind_names, &chosen) && implied >= 0 && chosen != implied)
        mg_node_fault(&kind, MG_INVALID, "the name %s is for kind %s; choose another name", definition->name,
                      mg_symbol_kind_names[implied]);
    definition->kind = (mg_symbol_kind)chosen;
    if (!definition->name || implied >= 0 || chosen >= MG_SYMBOL_START)
        definition->name = default_names[chosen];
}

static void read_movement(const mg_node *list, mg_arena *arena, mg_definition *definition)
{
    if (definition->kind > MG_SYMBOL_DOOR) {
        /* These stand on the floor and share its movement, so only the default can be restated. */
        mg_node first = mg_node_item(list, 0);
        const char *layer = json_string_value(first.value);
        if (mg_node_length(list) > 1 || (first.value && (!layer || strcasecmp(layer, "ground") != 0)))
            mg_node_fault(list, MG_INVALID, "only ground, a building or a door has movement of its own");
        return;
    }
    if (!mg_node_has_at_most(list, mg_node_length(list), MG_PACK_MAX_LAYERS, "movement layers"))
        return;
    definition->has_movement = true;
    for (size_t i = 0; i < mg_node_length(list); i++) {
        mg_node layer = mg_node_item(list, i);
        if (mg_node_name(&layer, arena, &definition->layers[definition->layer_count]))
            mg_warn_of_stray_marks(&layer, definition->layers[definition->layer_count++]);
    }
}

bool mg_definition_read(const mg_node *member, mg_arena *arena, mg_definition *definition)
{
    *definition = (mg_definition){.node = *member, .color = MG_NO_COLOR, .chance = 100};
    if (!read_character(member, &definition->character))
        return false;
    if (!mg_node_is_object(member, keys)) {
        definition->name = default_names[definition->kind];
        return true;
    }
    read_name_and_kind(member, arena, definition);

    mg_node color = mg_node_member(member, "color");
    mg_node_color(&color, &definition->color);
    mg_node movement = mg_node_member(member, "movement");
    if (movement.value)
        read_movement(&movement, arena, definition);
    mg_node chance = mg_node_member(member, "chance");
    if (chance.value && definition->kind != MG_SYMBOL_TRAP && definition->kind != MG_SYMBOL_ACTOR)
        mg_node_fault(&chance, MG_INVALID, "only a trap or an actor has a chance");
    mg_node_integer(&chance, 0, 100, &definition->chance);
    mg_node properties = mg_node_member(member, "properties");
    mg_properties_read(&properties, arena, &definition->properties);
    return true;
}

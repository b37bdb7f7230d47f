#include "content/spawns/spawns.h"

#include "base/param.h"
#include "base/spelling.h"
#include "content/decor/decor.h"
#include "content/json/properties.h"
#include "content/prefab/groups.h"
#include "map/tile.h"

#include <strings.h>

enum { MAX_WEIGHT = 10000 };

static const char *const table_keys[MG_SPAWN_TABLES + 1] = {
    [MG_SPAWN_MONSTERS] = "monsters", [MG_SPAWN_TRAPS] = "traps", [MG_SPAWN_TREASURE] = "treasure"};
static const char *const entry_keys[] = {"type",  "weight", "floors",     "group", "depth",
                                         "rooms", "ground", "properties", NULL};

mg_spawn_range mg_spawn_range_read(const mg_node *entry, const char *key, int32_t min, int32_t max,
                                   mg_spawn_range usual)
{
    const mg_node node = mg_node_member(entry, key);
    mg_node_range(&node, min, max, &usual.low, &usual.high);
    return usual;
}

mg_spawn_names mg_spawn_names_read(const mg_node *entry, const char *key, mg_arena *arena)
{
    const mg_node list = mg_node_member(entry, key);
    mg_spawn_names names = {0};
    if (list.value && mg_node_length(&list) == 0)
        mg_node_fault(&list, MG_INVALID, "the list is empty; leave it out to allow any");
    else if (list.value)
        names.names = mg_tags_read(&list, arena, &names.count);
    return names;
}

static void read_entry(const mg_node *node, mg_arena *arena, mg_spawn *spawn)
{
    *spawn = (mg_spawn){.weight = MG_DECIMAL_ONE};
    if (!mg_node_is_object(node, entry_keys))
        return;
    const mg_node type = mg_node_member(node, "type");
    const mg_node weight = mg_node_member(node, "weight");
    const mg_node properties = mg_node_member(node, "properties");
    if (mg_node_name(&type, arena, &spawn->type) && strcasecmp(spawn->type, "key") == 0)
        mg_node_fault(&type, MG_INVALID, "key is reserved for the keys of locks; choose another type");
    mg_node_thousandths(&weight, MAX_WEIGHT, &spawn->weight);
    mg_properties_read(&properties, arena, &spawn->properties);
    spawn->floors = mg_spawn_range_read(node, "floors", 1, INT32_MAX, (mg_spawn_range){1, INT32_MAX});
    spawn->group = mg_spawn_range_read(node, "group", 1, MG_SPAWN_MAX_GROUP, (mg_spawn_range){1, 1});
    spawn->depth =
        mg_spawn_range_read(node, "depth", 0, MG_SPAWN_MAX_DEPTH, (mg_spawn_range){0, MG_SPAWN_MAX_DEPTH});
    spawn->rooms = mg_spawn_names_read(node, "rooms", arena);
    spawn->ground = mg_spawn_names_read(node, "ground", arena);
}

static void read_table(const mg_node *list, mg_arena *arena, mg_spawn_table *table)
{
    mg_faults *faults = list->document->faults;
    const size_t count = mg_node_length(list);
    if (!mg_node_has_at_most(list, count, MG_SPAWNS_MAX, "entries"))
        return;
    mg_spawn *entries = MG_TAKE(arena, mg_spawn, count);
    if (!entries) {
        mg_fault_no_memory(faults);
        return;
    }
    *table = (mg_spawn_table){entries, 0};
    for (; table->count < count && !mg_faults_enough(faults); table->count++) {
        const mg_node item = mg_node_item(list, table->count);
        read_entry(&item, arena, &entries[table->count]);
    }
}

static void read_tables(const mg_node *node, mg_arena *arena, mg_spawns *spawns)
{
    if (!mg_node_is_object(node, table_keys))
        return;
    for (int kind = 0; kind < MG_SPAWN_TABLES; kind++) {
        const mg_node list = mg_node_member(node, table_keys[kind]);
        if (list.value)
            read_table(&list, arena, &spawns->tables[kind]);
    }
    spawns->hash = mg_node_hash(node, spawns->hash);
}

static mg_status check_ground(const char *name, const char *path, const char *table, size_t index,
                              const mg_legend *legend, mg_error *error)
{
    mg_spelling spelling = {.word = name};
    for (const mg_legend_entry *tile = legend->entries; tile < legend->entries + legend->count; tile++) {
        if (!(tile->movement & MG_GROUND_LAYER) || tile->kind == MG_CELL_DOOR)
            continue;
        if (strcasecmp(tile->name, name) == 0)
            return MG_OK;
        mg_spelling_offer(&spelling, tile->name);
    }
    return mg_fail(error, MG_INVALID, "%s%s[%zu].ground: no walkable tile is named \"%s\"%s; there are %s",
                   path, table, index, name, spelling.hint, spelling.list);
}

mg_status mg_spawns_check_ground(const mg_spawns *spawns, const mg_legend *legend, mg_error *error)
{
    for (int kind = 0; kind < MG_SPAWN_TABLES; kind++) {
        const mg_spawn_table *table = &spawns->tables[kind];
        for (size_t i = 0; i < table->count; i++)
            for (size_t name = 0; name < table->entries[i].ground.count; name++)
                MG_TRY(check_ground(table->entries[i].ground.names[name], spawns->of_a_pack ? "" : "spawns.",
                                    table_keys[kind], i, legend, error));
    }
    return MG_OK;
}

void mg_spawns_read(const mg_section *section)
{
    mg_spawns *spawns = MG_ZEROED(section->arena, mg_spawns, 1);
    if (!spawns) {
        mg_fault_no_memory(section->faults);
        return;
    }
    spawns->of_a_pack = true;
    for (size_t i = 0; i < section->values.count; i++)
        read_tables(&section->values.items[i], section->arena, spawns);
    mg_error error;
    const mg_decor *decor = section->pack->decor;
    if (mg_spawns_check_ground(spawns, decor ? &decor->legend : &section->pack->legend, &error) != MG_OK)
        mg_node_fault(mg_section_value(section), MG_INVALID, "%s", error.detail);
    section->pack->spawns = spawns;
}

mg_status mg_spawns_from_json(json_t *value, mg_arena *arena, const mg_spawns **spawns, mg_error *error)
{
    mg_faults faults = {.error = error};
    const mg_document document = {.faults = &faults};
    mg_spawns *read = MG_ZEROED(arena, mg_spawns, 1);
    if (!read)
        return mg_no_memory(error);
    read_tables(&(mg_node){.value = value, .document = &document, .key = "spawns"}, arena, read);
    *spawns = faults.status == MG_OK ? read : NULL;
    return faults.status;
}

#include "content/pack.h"

#include "base/hash.h"
#include "base/random.h"
#include "content/prefab/groups.h"
#include "content/reader.h"
#include "content/slips.h"
#include "content/world/content.h"

#include <assert.h>
#include <string.h>

enum { MAX_KEYS = 32 };

static bool same_text(const char *a, const char *b)
{
    return a == b || (a && b && strcmp(a, b) == 0);
}

/* Refuses keys that no section has, at the top of pack.json or in one of its groups. */
static bool check_keys(const mg_node *object, const char *group)
{
    const char *keys[MAX_KEYS + 1] = {"name", "extends"};
    size_t count = group ? 0 : 2;
    for (const mg_section_row *row = mg_sections; row->key; row++) {
        const char *key = same_text(row->group, group) ? row->key : group ? NULL : row->group;
        for (size_t i = 0; i < count; i++)
            key = same_text(keys[i], key) ? NULL : key;
        assert(count < MAX_KEYS);
        if (key)
            keys[count++] = key;
    }
    keys[count] = NULL;
    return !object->value || mg_node_is_object(object, keys);
}

/* The objects that hold the sections of one group, a pack at a time. */
typedef struct {
    const char *name;
    mg_node objects[MG_PACK_MAX_CHAIN];
    bool present;
} group;

static void open_group(mg_reader *reader, const char *name, group *opened)
{
    *opened = (group){.name = name};
    for (size_t i = 0; i < reader->count; i++) {
        mg_node member = mg_node_member(&reader->manifests[i], name);
        opened->objects[i] = mg_reader_follow(reader, &member);
        if (!check_keys(&opened->objects[i], name))
            opened->objects[i].value = NULL;
        opened->present |= opened->objects[i].value != NULL;
    }
}

static const char *builtin_name(const mg_node *node)
{
    return node->document->files ? node->document->files->built_in : NULL;
}

/* A built-in pack is part of the generator, so its name stands for all that it holds. The default world
 * counts for nothing, since versions were stored before it was a pack. */
static uint64_t hash_value(const mg_node *value, const mg_section_row *row, uint64_t hash)
{
    if (row->part == MG_PART_WORLD && same_text(builtin_name(value), MG_DEFAULT_WORLD_PACK))
        return hash;
    hash = mg_hash_text(row->key, hash);
    return builtin_name(value) ? mg_hash_text(builtin_name(value), hash) : mg_node_hash(value, hash);
}

static void finish_hashes(const mg_reader *reader, mg_pack *pack)
{
    pack->hashes[MG_PART_PREFABS] = mg_prefabs_hash(pack);
    pack->under_hash = mg_under_hash(pack);
    if (!pack->world)
        return;
    bool stands_alone = true;
    for (const mg_node *root = reader->manifests; root < reader->manifests + reader->count; root++) {
        stands_alone &= !same_text(builtin_name(root), MG_DEFAULT_WORLD_PACK);
        if (builtin_name(root) && mg_node_member(root, "world").value)
            pack->world->builtin_pack = builtin_name(root);
    }
    if (stands_alone)
        pack->hashes[MG_PART_WORLD] = mg_hash_text("alone", pack->hashes[MG_PART_WORLD]);
    pack->world->hash = pack->hashes[MG_PART_WORLD];
}

static void read_section(mg_section section, const mg_section_row *row, const mg_node *holders)
{
    mg_reader *reader = section.reader;
    mg_node values[MG_PACK_MAX_CHAIN];
    section.values = (mg_nodes){values, 0};
    section.hash = &section.pack->hashes[row->part];
    bool for_levels = row->part == MG_PART_PREFABS || row->part == MG_PART_LEVELS;
    size_t first = for_levels ? reader->borrowed : 0;
    section.manifests = (mg_nodes){reader->manifests + first, reader->count - first};
    for (size_t i = first; i < reader->count; i++) {
        mg_node member = mg_node_member(&holders[i], row->key);
        mg_node value = mg_reader_follow(reader, &member);
        if (!value.value)
            continue;
        values[section.values.count++] = value;
        if (row->part != MG_PART_PREFABS)
            *section.hash = hash_value(&value, row, *section.hash);
    }
    if (section.values.count > 0 || row->always)
        row->read(&section);
}

static bool read_sections(mg_reader *reader, mg_pack *pack, mg_arena *arena)
{
    for (size_t i = 0; i < reader->count; i++)
        if (!check_keys(&reader->manifests[i], NULL))
            return false;
    mg_section section = {
        .pack = pack, .arena = arena, .scratch = reader->scratch, .faults = reader->faults, .reader = reader};
    group current = {0};
    for (const mg_section_row *row = mg_sections; row->key && !mg_faults_enough(reader->faults); row++) {
        if (row->group && !same_text(row->group, current.name))
            open_group(reader, row->group, &current);
        if (!row->group || current.present)
            read_section(section, row, row->group ? current.objects : reader->manifests);
    }
    if (mg_faults_enough(reader->faults))
        return false;
    finish_hashes(reader, pack);
    return mg_warn_of_blank_floor(pack, reader->faults, reader->scratch) ||
           mg_fault_no_memory(reader->faults);
}

static const mg_pack *read_pack(const mg_pack_files *files, json_t *object, const mg_pack_context *context,
                                mg_arena *arena, mg_faults *faults)
{
    static const mg_pack_context alone;
    mg_arena scratch = {0};
    mg_reader reader = {
        .scratch = &scratch, .faults = faults, .context = context ? context : &alone, .parsed = json_array()};
    mg_pack *pack = MG_ZEROED(arena, mg_pack, 1);
    bool usable = pack && reader.parsed
                      ? mg_chain_open(&reader, files, object, pack) && read_sections(&reader, pack, arena)
                      : mg_fault_no_memory(faults);
    json_decref(reader.parsed);
    mg_arena_reset(&scratch, 0);
    return usable ? pack : NULL;
}

const mg_pack *mg_pack_from_files(const mg_pack_files *files, const mg_pack_context *context, mg_arena *arena,
                                  mg_faults *faults)
{
    mg_warn_of_misnamed_manifests(files, faults);
    return read_pack(files, NULL, context, arena, faults);
}

mg_status mg_pack_from_folder(const char *path, const mg_pack_context *context, mg_arena *arena,
                              const mg_pack **pack, mg_error *error)
{
    mg_error first;
    mg_faults faults = {.error = &first};
    mg_arena scratch = {0};
    mg_pack_files files;
    if (mg_pack_files_list(path, &scratch, &files, &faults))
        *pack = mg_pack_from_files(&files, context, arena, &faults);
    mg_arena_reset(&scratch, 0);
    return faults.status == MG_OK ? MG_OK : mg_fail(error, faults.status, "pack %s: %s", path, first.detail);
}

mg_status mg_pack_builtin(const char *name, mg_arena *arena, const mg_pack **pack, mg_error *error)
{
    mg_faults faults = {.error = error};
    mg_pack_files files;
    if (!mg_pack_files_builtin(name, arena, &files, &faults))
        return faults.status;
    if (files.count == 0)
        return mg_fail(error, MG_INVALID, "pack: no built-in pack is named \"%.100s\"", name);
    *pack = mg_pack_from_files(&files, NULL, arena, &faults);
    return faults.status;
}

mg_status mg_pack_from_json(json_t *object, mg_arena *arena, const mg_pack **pack, mg_error *error)
{
    mg_faults faults = {.error = error};
    *pack = read_pack(NULL, object, NULL, arena, &faults);
    return faults.status;
}

const mg_content *mg_pack_world(const mg_pack *pack)
{
    return pack->world;
}

bool mg_pack_extends_preset(const mg_pack *pack)
{
    return pack->extends_preset;
}

uint64_t mg_pack_part_hash(const mg_pack *pack, mg_pack_part part)
{
    return pack->hashes[part];
}

uint64_t mg_pack_hash(const mg_pack *pack)
{
    uint64_t more = pack->hashes[MG_PART_LEVELS];
    return more ? mg_salt(pack->hashes[MG_PART_PREFABS], more) : pack->hashes[MG_PART_PREFABS];
}

const struct mg_own_art *mg_pack_art(const mg_pack *pack)
{
    return pack->art;
}

const mg_rules *mg_pack_rules(const mg_pack *pack)
{
    return pack->rules;
}

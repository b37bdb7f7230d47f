#include "content/pack.h"

#include "base/hash.h"
#include "base/random.h"
#include "content/prefab/groups.h"
#include "content/prefab/legend.h"
#include "content/prefab/rules.h"

#include <string.h>
#include <strings.h>

const char *const mg_builtin_packs[] = {"castle", "factory", "grove", "samples", "shaft", NULL};

static const char *const keys[] = {"legend", "prefabs", "rules", "name", NULL};

static void add_number(uint64_t *hash, int64_t number)
{
    *hash = mg_salt(*hash, (uint64_t)number);
}

static void add_text(uint64_t *hash, const char *text)
{
    *hash = mg_hash(text, strlen(text) + 1, *hash);
}

static void hash_legend(const mg_pack *pack, uint64_t *hash)
{
    const mg_legend *legend = &pack->legend;
    for (const mg_legend_entry *tile = legend->entries; tile < legend->entries + legend->count; tile++) {
        add_text(hash, tile->name);
        add_text(hash, tile->glyph);
        add_number(hash, tile->color);
        add_number(hash, tile->kind);
        add_number(hash, tile->movement);
        add_number(hash, tile->groups);
        add_number(hash, tile->joins);
    }
    for (size_t layer = 0; layer < legend->layer_count; layer++)
        add_text(hash, legend->layers[layer]);
    for (const mg_symbol *symbol = pack->symbols; symbol < pack->symbols + pack->symbol_count; symbol++) {
        add_number(hash, symbol->character);
        add_number(hash, symbol->kind);
        add_number(hash, symbol->tile);
        add_number(hash, symbol->chance);
        add_text(hash, symbol->entity ? symbol->entity : "");
    }
}

static uint64_t hash_pack(const mg_pack *pack)
{
    uint64_t hash = pack->rules ? mg_rules_hash(pack->rules) : 0;
    hash_legend(pack, &hash);
    for (int32_t i = 0; i < pack->group_count; i++) {
        const mg_group *group = &pack->groups[i];
        add_number(&hash, group->count);
        add_number(&hash, group->weight);
        add_number(&hash, group->min);
        add_number(&hash, group->max);
        add_number(&hash, group->lists_transforms ? group->transforms : -1);
        for (size_t tag = 0; tag < group->tag_count; tag++)
            add_text(&hash, group->tags[tag]);
    }
    for (int32_t i = 0; i < pack->prefab_count; i++) {
        const mg_prefab *prefab = &pack->prefabs[i];
        add_number(&hash, prefab->width);
        hash = mg_hash(prefab->cells, (size_t)prefab->width * prefab->height, hash);
    }
    return hash;
}

static const mg_pack *read_pack(const mg_node *root, const mg_pack_files *files, mg_arena *arena)
{
    mg_faults *faults = root->document->faults;
    mg_pack *pack = MG_ZEROED(arena, mg_pack, 1);
    if (!pack) {
        mg_fault_no_memory(faults);
        return NULL;
    }
    mg_node legend = mg_node_member(root, "legend");
    mg_node prefabs = mg_node_member(root, "prefabs");
    mg_node rules = mg_node_member(root, "rules");
    if ((root->value && !mg_node_is_object(root, keys)) || !mg_legend_read(&legend, arena, pack))
        return NULL;
    mg_groups_read(&prefabs, files, arena, pack);
    if (rules.value)
        pack->rules = mg_rules_read(&rules, &pack->legend, arena);
    if (mg_faults_enough(faults))
        return NULL;
    pack->hash = hash_pack(pack);
    return pack;
}

static const mg_pack *read_files(const mg_pack_files *files, mg_arena *scratch, mg_arena *arena,
                                 mg_faults *faults)
{
    mg_asset manifest;
    mg_document document = {.faults = faults};
    mg_node root = {.document = &document, .key = ""};
    for (size_t i = 0; i < files->count && !root.value; i++) {
        if (strcasecmp(files->files[i].name, "pack.json") != 0)
            continue;
        document.file = &manifest;
        if (!mg_pack_files_read(files, i, scratch, &manifest, faults))
            return NULL;
        root.value = mg_document_parse(&document);
        if (!root.value)
            return NULL;
    }
    const mg_pack *pack = read_pack(&root, files, arena);
    json_decref(root.value);
    return pack;
}

const mg_pack *mg_pack_from_files(const mg_pack_files *files, mg_arena *arena, mg_faults *faults)
{
    mg_arena scratch = {0};
    const mg_pack *pack = read_files(files, &scratch, arena, faults);
    mg_arena_reset(&scratch, 0);
    return pack;
}

mg_status mg_pack_from_folder(const char *path, mg_arena *arena, const mg_pack **pack, mg_error *error)
{
    mg_error first;
    mg_faults faults = {.error = &first};
    mg_arena scratch = {0};
    mg_pack_files files;
    if (mg_pack_files_list(path, &scratch, &files, &faults))
        *pack = mg_pack_from_files(&files, arena, &faults);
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
    *pack = mg_pack_from_files(&files, arena, &faults);
    return faults.status;
}

mg_status mg_pack_from_json(json_t *object, mg_arena *arena, const mg_pack **pack, mg_error *error)
{
    mg_faults faults = {.error = error};
    mg_document document = {.faults = &faults};
    *pack = read_pack(&(mg_node){.value = object, .document = &document, .key = "pack"}, NULL, arena);
    return faults.status;
}

uint64_t mg_pack_hash(const mg_pack *pack)
{
    return pack->hash;
}

const mg_rules *mg_pack_rules(const mg_pack *pack)
{
    return pack->rules;
}

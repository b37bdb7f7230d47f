#include "service/catalog/catalog_contents.h"

#include "base/hash.h"
#include "content/prefab/prefab.h"

#include <stdlib.h>

/* Of all that a reply can show of it, which is more than its versions depend on. */
static uint64_t hash_pack(const mg_named_pack *named, uint64_t hash)
{
    for (mg_pack_part part = 0; part < MG_PART_COUNT; part++)
        hash = mg_hash_text(named->name, hash + mg_pack_part_hash(named->pack, part));
    hash = mg_hash_text("names", hash + named->pack->names_hash);
    return mg_hash_text("under", hash + named->pack->under_hash);
}

static uint64_t fingerprint(const mg_catalog *catalog)
{
    uint64_t hash = mg_hash_text(catalog->seed.text, catalog->generation);
    for (size_t i = 0; i < catalog->preset_count; i++) {
        const mg_named_preset *preset = &catalog->presets[i];
        hash = mg_hash_text(preset->name, mg_hash_text(preset->summary, hash));
        hash = mg_hash(preset->settings, sizeof preset->settings, hash + preset->generation);
        hash = mg_hash_text(preset->pack ? preset->pack : "", mg_hash_text(preset->builtin_pack, hash));
    }
    for (const mg_named_pack *named = catalog->packs; named < catalog->packs + catalog->pack_count; named++)
        if (!named->built_in)
            hash = hash_pack(named, hash);
    return hash;
}

static mg_status fill(mg_catalog *catalog, const mg_catalog_options *options, mg_error *error)
{
    MG_TRY(mg_seed_parse(options->seed ? options->seed : "0", &catalog->seed, error));
    catalog->generation = options->generation ? options->generation : MG_NEWEST_GENERATION;
    MG_TRY(mg_catalog_read_presets(catalog, options->presets, error));
    MG_TRY(mg_catalog_read_packs(catalog, options, error));
    catalog->fingerprint = fingerprint(catalog);
    return MG_OK;
}

mg_status mg_catalog_open(const mg_catalog_options *options, mg_catalog **catalog, mg_error *error)
{
    mg_catalog *opened = calloc(1, sizeof *opened);
    if (!opened)
        return mg_no_memory(error);
    atomic_init(&opened->references, 1);
    mg_status status = fill(opened, options, error);
    if (status == MG_OK)
        *catalog = opened;
    else
        mg_catalog_release(opened);
    return status;
}

mg_catalog *mg_catalog_hold(mg_catalog *catalog)
{
    atomic_fetch_add_explicit(&catalog->references, 1, memory_order_relaxed);
    return catalog;
}

size_t mg_catalog_size(const mg_catalog *catalog)
{
    return catalog->arena.held;
}

size_t mg_catalog_retire(mg_catalog *catalog, void (*freed)(void *context, size_t bytes), void *context)
{
    catalog->retired.freed = freed;
    catalog->retired.context = context;
    pthread_mutex_lock(&catalog->builtins->lock);
    catalog->retired.bytes = mg_catalog_size(catalog) + catalog->builtins->arena.held;
    pthread_mutex_unlock(&catalog->builtins->lock);
    return catalog->retired.bytes;
}

void mg_catalog_release(mg_catalog *catalog)
{
    if (catalog && atomic_fetch_sub_explicit(&catalog->references, 1, memory_order_acq_rel) == 1) {
        mg_catalog_close_builtins(catalog);
        mg_arena_reset(&catalog->arena, 0);
        if (catalog->retired.freed)
            catalog->retired.freed(catalog->retired.context, catalog->retired.bytes);
        free(catalog);
    }
}

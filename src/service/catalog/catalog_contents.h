/* The inside of a catalog, for the service's own use. */
#pragma once

#include "content/pack.h"
#include "service/catalog/catalog.h"
#include "service/request/seed.h"
#include "world/settings.h"

#include <stdatomic.h>

typedef struct {
    const char *name, *summary;
    mg_generation generation; /* 0 leaves it to the catalog. */
    int32_t settings[MG_SETTING_COUNT];
} mg_named_preset;

typedef struct {
    const char *name;
    const mg_pack *pack;
    bool built_in;
} mg_named_pack;

/* The built-in presets and packs come first. One of the same name from the options takes its place. */
struct mg_catalog {
    atomic_size_t references;
    mg_arena arena;
    mg_seed seed;
    mg_generation generation;
    mg_named_preset *presets;
    mg_named_pack *packs;
    size_t preset_count, pack_count;
    uint64_t fingerprint; /* Of the seed, presets and packs. */
};

/* In any letter case; NULL if there is none. */
mg_named_preset *mg_catalog_preset(const mg_catalog *catalog, const char *name);
mg_named_pack *mg_catalog_pack(const mg_catalog *catalog, const char *name);

/* The steps of mg_catalog_open. */
MG_MUST_USE mg_status mg_catalog_read_presets(mg_catalog *catalog, json_t *presets, mg_error *error);
MG_MUST_USE mg_status mg_catalog_read_packs(mg_catalog *catalog, const mg_catalog_options *options,
                                            mg_error *error);

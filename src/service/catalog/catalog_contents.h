/* The inside of a catalog, for the service's own use. */
#pragma once

#include "content/pack.h"
#include "service/catalog/catalog.h"
#include "service/request/seed.h"
#include "world/settings.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct {
    const char *name, *summary;
    mg_generation generation; /* 0 leaves it to the catalog. */
    const char *builtin_pack;
    const char *pack; /* The one that it names, or NULL. If it is the user's, it lies over `builtin_pack`. */
    int32_t settings[MG_SETTING_COUNT];
} mg_named_preset;

/* A pack as it reads on top of one preset's, or why it cannot. */
typedef struct {
    const mg_pack *pack;
    mg_status status;
    const char *fault;
    atomic_bool served; /* A request has used it, so a reload must not break it. */
} mg_pack_reading;

typedef struct {
    const char *name;
    bool built_in;
    atomic_uint served_uses; /* A bit for each of mg_uses. A reload must break none of them. */
    /* For the user's. */
    const char *folder;
    const mg_pack *pack;       /* The first good reading. They differ only in what the preset gives. */
    mg_pack_reading *readings; /* One for each preset. */
} mg_named_pack;

typedef _Atomic(const mg_pack *) mg_builtin_slot;

/* They are read when first asked for. */
typedef struct {
    pthread_mutex_t lock;
    mg_arena arena;
    mg_builtin_slot *packs; /* In the order of mg_builtin_packs; NULL until it is read. */
    size_t count;
} mg_builtins;

/* The built-in presets and packs come first. One of the same name from the options takes its place. */
struct mg_catalog {
    atomic_size_t references;
    mg_arena arena;
    mg_seed seed;
    mg_generation generation;
    mg_named_preset *presets;
    mg_named_pack *packs; /* After `pack_count` come the built-in ones again, named with MG_BUILTIN_PREFIX. */
    mg_builtins *builtins;
    size_t preset_count, pack_count;
    uint64_t fingerprint; /* Of the seed, presets and packs. */
    struct {
        void (*freed)(void *context, size_t bytes);
        void *context;
        size_t bytes;
    } retired;
};

/* In any letter case; NULL if there is none. */
mg_named_preset *mg_catalog_preset(const mg_catalog *catalog, const char *name);
mg_named_pack *mg_catalog_pack(const mg_catalog *catalog, const char *name);

/* By an index into `packs`. */
MG_MUST_USE mg_status mg_catalog_pack_at(const mg_catalog *catalog, size_t index, const mg_pack **pack,
                                         mg_error *error);
typedef struct {
    bool world, tileset, prefabs;
} mg_pack_summary;

mg_pack_summary mg_pack_summarise(const mg_pack *pack);
/* The same by an index into `packs`, without reading a built-in one. */
mg_pack_summary mg_catalog_pack_summary(const mg_catalog *catalog, size_t index);

/* Even if the user has a pack of that name. */
MG_MUST_USE mg_status mg_catalog_builtin(const mg_catalog *catalog, const char *name, const mg_pack **pack,
                                         mg_error *error);
bool mg_catalog_is_builtin(const mg_catalog *catalog, const mg_pack *pack);
/* The index of a name that begins with MG_BUILTIN_PREFIX. */
bool mg_catalog_find_builtin(const mg_catalog *catalog, const char *text, int64_t *index);

typedef struct {
    const mg_pack *world; /* It has an mg_content. */
    const mg_pack *art;   /* Whose tileset draws the world, if it has one. */
} mg_world_packs;

/* For a preset and the index of the pack that a request names, or -1. */
MG_MUST_USE mg_status mg_catalog_world(const mg_catalog *catalog, size_t preset, int64_t asked,
                                       mg_world_packs *packs, mg_error *error);

/* The steps of mg_catalog_open and mg_catalog_release. */
MG_MUST_USE mg_status mg_catalog_open_builtins(mg_catalog *catalog, mg_error *error);
void mg_catalog_close_builtins(mg_catalog *catalog);
MG_MUST_USE mg_status mg_catalog_find_preset_packs(mg_catalog *catalog, mg_error *error);
MG_MUST_USE mg_status mg_catalog_check_preset_packs(const mg_catalog *catalog, mg_error *error);
MG_MUST_USE mg_status mg_catalog_read_pack(mg_catalog *catalog, mg_named_pack *named,
                                           const mg_pack_context *context, mg_error *error);
MG_MUST_USE mg_status mg_catalog_read_presets(mg_catalog *catalog, json_t *presets, mg_error *error);
MG_MUST_USE mg_status mg_catalog_read_packs(mg_catalog *catalog, const mg_catalog_options *options,
                                            mg_error *error);

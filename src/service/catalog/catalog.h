/* What requests are read against: the configured seed, the presets and the packs. Immutable once open. */
#pragma once

#include "base/generation.h"
#include "base/status.h"

#include <jansson.h>

typedef struct mg_catalog mg_catalog;

typedef struct {
    const char *seed; /* NULL means "0". */
    json_t *presets;  /* The config file's "presets" object, or NULL. */
    const char *const *pack_folders;
    size_t pack_folder_count;
    mg_generation generation; /* For requests that imply none. 0 means the newest. */
    const char *const
        *only_packs; /* If not NULL, the other packs in those folders are left out. Ends with NULL. */
} mg_catalog_options;

/* The catalog starts with one reference. Holding and releasing are safe from any thread. */
MG_MUST_USE mg_status mg_catalog_open(const mg_catalog_options *options, mg_catalog **catalog,
                                      mg_error *error);
mg_catalog *mg_catalog_hold(mg_catalog *catalog);
void mg_catalog_release(mg_catalog *catalog);

/* The memory that it holds, in bytes. */
size_t mg_catalog_size(const mg_catalog *catalog);

/* For a catalog that another has replaced, which jobs may hold for a while yet. Returns its size with the
 * built-in packs that it has read. `freed` is told the same number once the last reference has gone. */
size_t mg_catalog_retire(mg_catalog *catalog, void (*freed)(void *context, size_t bytes), void *context);

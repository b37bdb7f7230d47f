/* Carrying out a plan, and the kinds of destination. */
#pragma once

#include "base/buffer.h"
#include "base/memo.h"
#include "cli/export/manifest.h"

#include <stdatomic.h>

typedef struct {
    mg_plan plan;
    mg_manifest manifest;
    const mg_memo *memo;
    int threads;
    const atomic_int *stop; /* Not 0 asks the export to end early, which it does with MG_BUSY. */
    int64_t asked, made;    /* Items. Those that this run did not write were there already. */
} mg_export;

/* Where items go. Both calls come from many threads at once, each with its own `worker` number. */
typedef struct {
    void *context;
    bool (*has)(void *context, mg_item item);
    mg_status (*put)(void *context, int worker, mg_item item, const mg_buffer *bytes, mg_error *error);
} mg_store;

/* Makes every item of a plan that the store lacks, showing progress if standard error is a terminal. */
MG_MUST_USE mg_status mg_export_fill(mg_export *export, const mg_plan *plan, const mg_store *store,
                                     mg_error *error);

/* "tiles" or "chunks". */
const char *mg_export_noun(const mg_export *export);

MG_MUST_USE mg_status mg_export_site(mg_export *export, mg_error *error);
MG_MUST_USE mg_status mg_export_mbtiles(mg_export *export, mg_error *error);
MG_MUST_USE mg_status mg_export_pmtiles(mg_export *export, mg_error *error);
MG_MUST_USE mg_status mg_export_tiled_world(mg_export *export, mg_error *error);

/* Reads an archive back, to extend it. */
#pragma once

#include "cli/export/pmtiles/layout.h"

typedef struct {
    const char *name; /* For messages. */
    const uint8_t *bytes;
    size_t size;
} mg_pm_archive;

/* The manifest in its metadata, which the caller releases; NULL if it is no archive or has none. */
json_t *mg_pm_read_manifest(const mg_pm_archive *archive);

typedef mg_status mg_pm_visitor(void *context, mg_item tile, const void *bytes, size_t size, mg_error *error);

/* Visits each tile once, until a visit fails. */
MG_MUST_USE mg_status mg_pm_read_tiles(const mg_pm_archive *archive, mg_pm_visitor *visit, void *context,
                                       mg_error *error);

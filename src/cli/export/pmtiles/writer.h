/* Writes an archive in one pass. It keeps in memory only the directories, compressed. */
#pragma once

#include "base/buffer.h"
#include "cli/export/manifest.h"
#include "cli/export/pmtiles/layout.h"

#include <stdio.h>

typedef struct mg_pm_writer mg_pm_writer;

/* For about `tile_count` tiles. NULL if memory runs out. The caller checks the file for errors at the end. */
mg_pm_writer *mg_pm_writer_open(FILE *file, uint64_t tile_count);
void mg_pm_writer_close(mg_pm_writer *writer);

/* In the order of their ids. */
void mg_pm_writer_add(mg_pm_writer *writer, uint64_t id, const void *bytes, size_t size);

MG_MUST_USE mg_status mg_pm_writer_finish(mg_pm_writer *writer, const mg_manifest *manifest,
                                          const mg_plan *plan, mg_error *error);

/* A folder that belongs to one export, and in which every file is whole. */
#pragma once

#include "cli/export/export.h"

#include <limits.h>

enum { MG_ITEM_NAME_SIZE = 128 };

typedef struct {
    mg_export *export;
    char path[PATH_MAX - MG_ITEM_NAME_SIZE - 1];
    int lock;            /* Its descriptor. */
    const char *tileset; /* What new Tiled maps are to call their tileset, if not the usual name. */
} mg_folder;

/* Takes the first `length` bytes of the plan's path if they name nothing, an empty folder, or an export of
 * the same world. With `must_resume`, only the last will do. */
MG_MUST_USE mg_status mg_folder_open(mg_export *export, size_t length, bool must_resume, mg_folder *folder,
                                     mg_error *error);
/* Records in the manifest that the plan has been carried out. */
MG_MUST_USE mg_status mg_folder_finish(const mg_folder *folder, mg_error *error);
void mg_folder_close(mg_folder *folder);

bool mg_folder_has(const mg_folder *folder, const char *name);
MG_MUST_USE mg_status mg_folder_put(const mg_folder *folder, int worker, const char *name,
                                    const mg_buffer *bytes, mg_error *error);

/* NULL if it cannot be read as JSON. */
json_t *mg_folder_load_json(const mg_folder *folder, const char *name);
/* Writes the document, which it releases, unless the file already says the same. */
MG_MUST_USE mg_status mg_folder_put_json(const mg_folder *folder, const char *name, json_t *document,
                                         mg_error *error);
/* Writes the bytes unless there is such a file, which its owner may have edited. */
MG_MUST_USE mg_status mg_folder_offer(const mg_folder *folder, const char *name, const void *bytes,
                                      size_t size, mg_error *error);

/* "14/8191/8192.png" or "chunk_-1_0.tmj". */
void mg_item_name(const mg_plan *plan, mg_item item, char name[MG_ITEM_NAME_SIZE]);

/* Makes the items that it lacks. `prefix` goes before their names. */
MG_MUST_USE mg_status mg_folder_fill(const mg_folder *folder, const mg_plan *plan, const char *prefix,
                                     mg_error *error);

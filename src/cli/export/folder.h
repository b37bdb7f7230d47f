/* A folder that belongs to one export, and in which every file is whole. */
#pragma once

#include "cli/export/export.h"

#include <limits.h>

enum { MG_ITEM_NAME_SIZE = 64 };

typedef struct {
    const mg_plan *plan;
    char path[PATH_MAX - MG_ITEM_NAME_SIZE - 1];
    int lock; /* Its descriptor. */
} mg_folder;

/* Takes the first `length` bytes of the plan's path if they name nothing, an empty folder, or an earlier run
 * of the same export. With `must_resume`, only the last will do. */
MG_MUST_USE mg_status mg_folder_open(const mg_plan *plan, size_t length, bool must_resume, mg_folder *folder,
                                     mg_error *error);
void mg_folder_close(mg_folder *folder);

bool mg_folder_has(const mg_folder *folder, const char *name);
MG_MUST_USE mg_status mg_folder_put(const mg_folder *folder, int worker, const char *name,
                                    const mg_buffer *bytes, mg_error *error);

/* "14/8191/8192.png" or "chunk_-1_0.tmj". */
void mg_item_name(const mg_plan *plan, mg_item item, char name[MG_ITEM_NAME_SIZE]);
mg_store mg_folder_store(mg_folder *folder);

/* Makes the folders that lead to the file at `path`. */
MG_MUST_USE mg_status mg_make_parents(const char *path, mg_error *error);

/* The files of a pack, on disk or embedded. */
#pragma once

#include "base/asset.h"
#include "content/faults.h"

enum { MG_PACK_MAX_FILE_SIZE = 8 << 20, MG_PACK_MAX_ENTRIES = 1 << 16 };

typedef struct mg_pack_files {
    const char *folder;   /* NULL if they are embedded. */
    const char *built_in; /* The name of the built-in pack that they are, or NULL. */
    mg_asset *files;      /* Named by their paths in the pack, sorted. Those on disk have no bytes yet. */
    size_t count;
} mg_pack_files;

/* Leaves out what is hidden, what is not a regular file, and links that lead round in a circle. */
bool mg_pack_files_list(const char *folder, mg_arena *arena, mg_pack_files *files, mg_faults *faults);
/* The list is empty if no built-in pack has that name. */
bool mg_pack_files_builtin(const char *name, mg_arena *arena, mg_pack_files *files, mg_faults *faults);

/* By its path in the pack, in any letter case and with either slash. */
bool mg_pack_files_find(const mg_pack_files *files, const char *path, size_t *index);
bool mg_pack_files_read(const mg_pack_files *files, size_t index, mg_arena *arena, mg_asset *file,
                        mg_faults *faults);

/* In any letter case. `*` and `?` stay within a folder and `**` does not. Wildcards pass over READMEs and the
 * like. */
bool mg_pack_file_matches(const char *pattern, const char *name);

/* The path of the folder of that name, in any letter case, inside a folder or next to it. NULL if there is
 * none.
 */
const char *mg_folder_in(const char *parent, const char *name, mg_arena *arena, mg_faults *faults);
const char *mg_folder_beside(const char *folder, const char *name, mg_arena *arena, mg_faults *faults);
bool mg_same_folder(const char *one, const char *other);

/* Gives whatever could be read, beside the faults; NULL if they leave nothing of use. */
const mg_pack *mg_pack_from_files(const mg_pack_files *files, const mg_pack_context *context, mg_arena *arena,
                                  mg_faults *faults);

/* Which of a pack's files are prefabs. A folder often holds other things, which must not become rooms. */
#pragma once

#include "content/files/files.h"

/* By a file's ending. Where no ending is named, only files of the first of these ranks that is there count.
 */
typedef enum {
    MG_FILE_TEXT,
    MG_FILE_REXPAINT,
    MG_FILE_TILED,
    MG_FILE_LDTK,
    MG_FILE_JSON,
    MG_FILE_PNG,
    MG_FILE_OTHER,
} mg_file_kind;

typedef enum { MG_RANK_TEXT, MG_RANK_EDITORS, MG_RANK_JSON, MG_RANK_PNG, MG_RANK_NONE } mg_file_rank;

mg_file_kind mg_file_kind_of(const char *name);
/* Whether it is one of Tiled's files in XML. */
bool mg_file_is_xml(const char *name);

static inline bool mg_file_is_from_editor(const char *name)
{
    return mg_file_kind_of(name) >= MG_FILE_TILED && mg_file_kind_of(name) <= MG_FILE_PNG;
}

typedef struct {
    const mg_pack_files *files;
    const char *pattern;
    const bool *passed_over; /* For each file. May be NULL. */
    mg_file_rank rank;       /* What a pattern that ends in `*` takes. */
} mg_file_choice;

/* `last` is the last rank that may be fallen back on. */
mg_file_choice mg_choose_files(const mg_pack_files *files, const char *pattern, const bool *passed_over,
                               mg_file_rank last);
bool mg_file_is_chosen(const mg_file_choice *choice, size_t index);

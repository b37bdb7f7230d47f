/* mapgen unpack: a built-in pack's files, to start one's own from. */
#include "base/spelling.h"
#include "cli/command.h"
#include "cli/whole_file.h"
#include "content/files/files.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>

static mg_status write_files(const char *name, const char *folder, mg_arena *arena, mg_error *error)
{
    mg_pack_files files;
    mg_faults faults = {.error = error};
    if (!mg_pack_files_builtin(name, arena, &files, &faults))
        return faults.status;
    if (files.count == 0) {
        mg_spelling spelling = {.word = name};
        for (const char *const *known = mg_builtin_packs; *known; known++)
            mg_spelling_offer(&spelling, *known);
        return mg_fail(error, MG_INVALID, "no built-in pack is named \"%.64s\"%s; they are %s", name,
                       spelling.hint, spelling.list);
    }
    struct stat existing;
    if (!folder[0] || lstat(folder, &existing) == 0)
        return mg_fail(error, MG_INVALID, "\"%s\" is not a new folder, and nothing is written over", folder);
    for (const mg_asset *file = files.files; file < files.files + files.count; file++) {
        char path[PATH_MAX];
        if (snprintf(path, sizeof path, "%s/%s", folder, file->name) >= PATH_MAX)
            return mg_fail(error, MG_SYSTEM, "%.100s...: %s", folder, strerror(ENAMETOOLONG));
        MG_TRY(mg_make_parents(path, error));
        MG_TRY(mg_write_whole_file(path, file->bytes, file->size, error));
    }
    return MG_OK;
}

static mg_status unpack(const mg_options *options, mg_error *error)
{
    mg_arena arena = {0};
    mg_status status = write_files(options->operands[0], options->operands[1], &arena, error);
    mg_arena_reset(&arena, 0);
    return status;
}

const mg_command mg_unpack_command = {
    .name = "unpack",
    .bit = MG_FOR_UNPACK,
    .operands = "PACK FOLDER",
    .min_operands = 2,
    .max_operands = 2,
    .summary = "Copy a built-in pack's files into a new folder",
    .details = "PACK is a built-in pack: castle for rooms, say, or modern or fantasy for a world.\n"
               "  mapgen unpack castle packs/crypt",
    .run = unpack,
};

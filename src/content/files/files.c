#include "content/files/files.h"

#include <errno.h>
#include <fnmatch.h>
#include <fts.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

extern const mg_asset mg_pack_assets[];

/* What systems and editors leave about, and what people put beside their prefabs. */
static const char *const clutter[] = {".*", "__MACOSX", "~$*", "*~", "#*#", NULL};
static const char *const documents[] = {"readme*",  "read me*",   "read_me*",  "licen[cs]e*",
                                        "copying*", "changelog*", "credits.*", "authors.*",
                                        "notes.*",  "todo.*",     "pack.json", NULL};

static bool matches_any(const char *const *patterns, const char *name)
{
    for (; *patterns; patterns++)
        if (fnmatch(*patterns, name, FNM_CASEFOLD) == 0)
            return true;
    return false;
}

bool mg_pack_file_is_rexpaint(const char *name)
{
    return fnmatch("*.xp", name, FNM_CASEFOLD) == 0;
}

/* `**` and the slash after it stand for any number of folders. Only the first counts. */
static bool path_matches(const char *pattern, const char *name)
{
    const char *deep = strstr(pattern, "**");
    if (!deep)
        return fnmatch(pattern, name, FNM_CASEFOLD | FNM_PATHNAME) == 0;
    if (deep[2] == '/') {
        char shallow[PATH_MAX];
        snprintf(shallow, sizeof shallow, "%.*s%s", (int)(deep - pattern), pattern, deep + 3);
        if (fnmatch(shallow, name, FNM_CASEFOLD | FNM_PATHNAME) == 0)
            return true;
    }
    return fnmatch(pattern, name, FNM_CASEFOLD) == 0;
}

bool mg_pack_file_matches(const char *pattern, const char *name)
{
    if (strcasecmp(pattern, name) == 0)
        return true;
    const char *slash = strrchr(name, '/');
    if (!path_matches(pattern, name) || matches_any(documents, slash ? slash + 1 : name))
        return false;
    return pattern[strlen(pattern) - 1] != '*' || mg_pack_file_is_rexpaint(name) ||
           fnmatch("*.txt", name, FNM_CASEFOLD) == 0;
}

static bool add_file(mg_pack_files *files, size_t *capacity, mg_asset file, mg_arena *arena,
                     mg_faults *faults)
{
    files->files = mg_arena_grow(arena, files->files, files->count, capacity, sizeof *files->files);
    if (!files->files || !file.name)
        return mg_fault_no_memory(faults);
    files->files[files->count++] = file;
    return true;
}

static bool refuse_path(mg_faults *faults, const char *path, int code)
{
    if (code == ENOMEM)
        return mg_fault_no_memory(faults);
    return mg_fault(faults, MG_SYSTEM, "%s: cannot read it: %s", path, strerror(code));
}

/* A link to a folder that holds the pack would bring in all of the pack's neighbours. */
static bool encloses(const char *path, const char *root)
{
    char real[PATH_MAX];
    if (!realpath(path, real))
        return false;
    size_t length = strlen(real);
    return length == 1 || (strncmp(real, root, length) == 0 && root[length] == '/');
}

static int by_name(const FTSENT **a, const FTSENT **b)
{
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

static bool walk(FTS *tree, const char *root, mg_arena *arena, mg_pack_files *files, mg_faults *faults)
{
    size_t capacity = 0;
    for (size_t seen = 0; seen <= MG_PACK_MAX_ENTRIES;) {
        errno = 0;
        FTSENT *entry = fts_read(tree);
        if (!entry)
            return errno == 0 || refuse_path(faults, files->folder, errno);
        int type = entry->fts_info;
        seen += type != FTS_DP;
        bool failed = type == FTS_DNR || type == FTS_ERR || (type == FTS_NS && entry->fts_errno != ELOOP);
        if (entry->fts_level == FTS_ROOTLEVEL) {
            if (type != FTS_D && type != FTS_DP)
                return refuse_path(faults, files->folder, failed ? entry->fts_errno : ENOTDIR);
            continue;
        }
        const char *name = entry->fts_path + strlen(root) + (root[1] != '\0');
        if (matches_any(clutter, entry->fts_name) || (type == FTS_D && encloses(entry->fts_path, root)))
            fts_set(tree, entry, FTS_SKIP);
        else if (failed)
            return refuse_path(faults, name, entry->fts_errno);
        /* A broken link is listed, so that it is a fault if it was meant to be a prefab. */
        else if ((type == FTS_F || type == FTS_SLNONE) &&
                 !add_file(files, &capacity, (mg_asset){.name = mg_arena_text(arena, name)}, arena, faults))
            return false;
    }
    return mg_fault(faults, MG_TOO_LARGE, "%s: more than the limit of %d files and folders", files->folder,
                    MG_PACK_MAX_ENTRIES);
}

bool mg_pack_files_list(const char *folder, mg_arena *arena, mg_pack_files *files, mg_faults *faults)
{
    *files = (mg_pack_files){.folder = folder};
    char root[PATH_MAX];
    FTS *tree =
        realpath(folder, root) ? fts_open((char *[]){root, NULL}, FTS_LOGICAL | FTS_NOCHDIR, by_name) : NULL;
    if (!tree)
        return refuse_path(faults, folder, errno);
    bool listed = walk(tree, root, arena, files, faults);
    fts_close(tree);
    return listed;
}

bool mg_pack_files_builtin(const char *name, mg_arena *arena, mg_pack_files *files, mg_faults *faults)
{
    *files = (mg_pack_files){0};
    size_t capacity = 0;
    for (const mg_asset *asset = mg_pack_assets; asset->name; asset++) {
        size_t length = strcspn(asset->name, "/");
        if (length != strlen(name) || strncasecmp(asset->name, name, length) != 0)
            continue;
        if (!add_file(files, &capacity, (mg_asset){asset->name + length + 1, asset->bytes, asset->size},
                      arena, faults))
            return false;
    }
    return true;
}

static bool read_stream(FILE *stream, mg_arena *arena, mg_asset *file, mg_faults *faults)
{
    struct stat status;
    if (fstat(fileno(stream), &status) != 0)
        return refuse_path(faults, file->name, errno);
    if (status.st_size > MG_PACK_MAX_FILE_SIZE)
        return mg_fault(faults, MG_TOO_LARGE, "%s: larger than the limit of %d MiB", file->name,
                        MG_PACK_MAX_FILE_SIZE >> 20);
    unsigned char *bytes = MG_TAKE(arena, unsigned char, status.st_size + 1);
    if (!bytes)
        return mg_fault_no_memory(faults);
    file->size = fread(bytes, 1, (size_t)status.st_size, stream);
    bytes[file->size] = '\0';
    file->bytes = bytes;
    return !ferror(stream) || refuse_path(faults, file->name, errno);
}

bool mg_pack_files_read(const mg_pack_files *files, size_t index, mg_arena *arena, mg_asset *file,
                        mg_faults *faults)
{
    *file = files->files[index];
    if (file->bytes)
        return true;
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%s/%s", files->folder, file->name) >= PATH_MAX)
        return refuse_path(faults, file->name, ENAMETOOLONG);
    FILE *stream = fopen(path, "rbe");
    if (!stream)
        return refuse_path(faults, file->name, errno);
    bool done = read_stream(stream, arena, file, faults);
    fclose(stream);
    return done;
}

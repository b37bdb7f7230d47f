#include "content/files/files.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <fts.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

enum { MAX_DEEP_WILDCARDS = 3 };

extern const mg_asset mg_pack_assets[];
const char *const mg_builtin_packs[] = {MG_BUILTIN_PACKS, NULL};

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

static int count_slashes(const char *text)
{
    int count = 0;
    for (; (text = strchr(text, '/')); text++)
        count++;
    return count;
}

/* Writes each `**` out as a `*` for every folder that it might stand for, so that the others stay in one. To
 * bound the work, those after the first few stand for one name. */
static bool path_matches(const char *pattern, const char *name, int expansions)
{
    const char *deep = strstr(pattern, "**");
    if (!deep || expansions == 0)
        return fnmatch(pattern, name, FNM_CASEFOLD | FNM_PATHNAME) == 0;
    char shallow[PATH_MAX];
    const char *rest = deep + strspn(deep, "*");
    size_t length = (size_t)(deep - pattern);
    if (strlen(pattern) >= sizeof shallow)
        return false;
    memcpy(shallow, pattern, length);
    for (int folders = 0; folders <= count_slashes(name); folders++) {
        size_t room = sizeof shallow - length;
        bool fits = (size_t)snprintf(shallow + length, room, "*%s", rest) < room;
        if (!fits || path_matches(shallow, name, expansions - 1))
            return fits;
        if (folders == 0 && rest[0] == '/') {
            snprintf(shallow + length, room, "%s", rest + 1);
            if (path_matches(shallow, name, expansions - 1))
                return true;
        }
        shallow[length++] = '*';
        shallow[length++] = '/';
    }
    return false;
}

bool mg_pack_file_matches(const char *pattern, const char *name)
{
    if (strcasecmp(pattern, name) == 0)
        return true;
    const char *slash = strrchr(name, '/');
    return path_matches(pattern, name, MAX_DEEP_WILDCARDS) &&
           !matches_any(documents, slash ? slash + 1 : name);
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
    for (const char *const *known = mg_builtin_packs; *known; known++)
        if (strcasecmp(*known, name) == 0)
            files->built_in = *known;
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

static bool same_path(const char *typed, const char *name)
{
    for (; *typed && *name; typed++, name++)
        if (strncasecmp(*typed == '\\' ? "/" : typed, name, 1) != 0)
            return false;
    return *typed == *name;
}

bool mg_pack_files_find(const mg_pack_files *files, const char *path, size_t *index)
{
    if (path[0] == '.' && (path[1] == '/' || path[1] == '\\'))
        path += 2;
    bool found = false;
    for (size_t i = 0; i < files->count; i++) {
        if (found ? strcmp(path, files->files[i].name) == 0 : same_path(path, files->files[i].name)) {
            found = true;
            *index = i;
        }
    }
    return found;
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

const char *mg_folder_in(const char *parent, const char *name, mg_arena *arena, mg_faults *faults)
{
    DIR *folder = name[0] == '.' ? NULL : opendir(parent);
    if (!folder) {
        if (name[0] != '.' && errno == ENOMEM)
            mg_fault_no_memory(faults);
        return NULL;
    }
    const char *found = NULL;
    for (const struct dirent *entry; !found && !faults->fatal && (entry = readdir(folder));) {
        char path[PATH_MAX];
        struct stat status;
        if (strcasecmp(entry->d_name, name) == 0 &&
            snprintf(path, sizeof path, "%s/%s", parent, entry->d_name) < PATH_MAX &&
            stat(path, &status) == 0 && S_ISDIR(status.st_mode) && !(found = mg_arena_text(arena, path)))
            mg_fault_no_memory(faults);
    }
    closedir(folder);
    return found;
}

const char *mg_folder_beside(const char *folder, const char *name, mg_arena *arena, mg_faults *faults)
{
    char parent[PATH_MAX];
    return snprintf(parent, sizeof parent, "%s/..", folder) < PATH_MAX
               ? mg_folder_in(parent, name, arena, faults)
               : NULL;
}

bool mg_same_folder(const char *one, const char *other)
{
    struct stat a;
    struct stat b;
    return stat(one, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

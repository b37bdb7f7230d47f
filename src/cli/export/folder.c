#include "cli/export/folder.h"

#include "cli/whole_file.h"
#include "service/json_text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define MANIFEST "mapgen-export.json"
#define TEMPORARY(worker) ".mapgen-worker-" worker ".part"

enum { ANYONE = 0777 };

static void join(const mg_folder *folder, const char *name, char path[PATH_MAX])
{
    snprintf(path, PATH_MAX, "%s/%s", folder->path, name);
}

mg_status mg_make_parents(const char *path, mg_error *error)
{
    const char *slash = strrchr(path, '/');
    char parent[PATH_MAX];
    snprintf(parent, sizeof parent, "%.*s", slash ? (int)(slash - path) : 0, path);
    if (!parent[0] || access(parent, F_OK) == 0)
        return MG_OK;
    MG_TRY(mg_make_parents(parent, error));
    if (mkdir(parent, ANYONE) != 0 && errno != EEXIST)
        return mg_fail(error, MG_SYSTEM, "cannot make the folder %s: %s", parent, strerror(errno));
    return MG_OK;
}

/* An empty file is what a power cut can leave of a new one. */
bool mg_folder_has(const mg_folder *folder, const char *name)
{
    struct stat file;
    return fstatat(folder->lock, name, &file, 0) == 0 && file.st_size > 0;
}

mg_status mg_folder_put(const mg_folder *folder, int worker, const char *name, const mg_buffer *bytes,
                        mg_error *error)
{
    char path[PATH_MAX];
    char temporary[PATH_MAX];
    join(folder, name, path);
    snprintf(temporary, sizeof temporary, "%s/" TEMPORARY("%d"), folder->path, worker);
    if (bytes->failed)
        return mg_no_memory(error);
    MG_TRY(mg_make_parents(path, error));
    return mg_write_by_renaming(path, temporary, bytes->bytes, bytes->size, error);
}

/* Removes what a killed run was writing, and says whether anything else but hidden files is there. */
static mg_status sweep(const mg_folder *folder, bool *empty, mg_error *error)
{
    DIR *entries = opendir(folder->path);
    if (!entries)
        return mg_fail(error, MG_SYSTEM, "cannot read %s: %s", folder->path, strerror(errno));
    *empty = true;
    for (const struct dirent *entry; (entry = readdir(entries));) {
        if (fnmatch(TEMPORARY("*"), entry->d_name, 0) == 0)
            unlinkat(folder->lock, entry->d_name, 0);
        else if (entry->d_name[0] != '.' && strcmp(entry->d_name, "lost+found") != 0)
            *empty = false;
    }
    closedir(entries);
    return MG_OK;
}

static mg_status claim(const mg_folder *folder, bool must_resume, mg_error *error)
{
    if (flock(folder->lock, LOCK_EX | LOCK_NB) != 0)
        return mg_fail(error, MG_SYSTEM, "cannot lock %s: %s", folder->path,
                       errno == EWOULDBLOCK ? "another export is writing to it" : strerror(errno));
    bool empty = false;
    MG_TRY(sweep(folder, &empty, error));
    if (!empty || must_resume) {
        char path[PATH_MAX];
        join(folder, MANIFEST, path);
        const char *place = must_resume ? folder->plan->path : folder->path;
        return mg_plan_check_same(folder->plan, place, json_load_file(path, 0, NULL), error);
    }
    mg_buffer manifest = {0};
    mg_buffer_json(&manifest, folder->plan->manifest, JSON_INDENT(2));
    mg_status status = mg_folder_put(folder, 0, MANIFEST, &manifest, error);
    mg_buffer_free(&manifest);
    return status;
}

mg_status mg_folder_open(const mg_plan *plan, size_t length, bool must_resume, mg_folder *folder,
                         mg_error *error)
{
    *folder = (mg_folder){.plan = plan};
    if (length >= sizeof folder->path)
        return mg_fail(error, MG_INVALID, "the path is too long: %s", plan->path);
    memcpy(folder->path, plan->path, length);
    char manifest[PATH_MAX];
    join(folder, MANIFEST, manifest);
    if (!must_resume)
        MG_TRY(mg_make_parents(manifest, error));
    folder->lock = open(folder->path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder->lock < 0 && (must_resume || errno == ENOTDIR))
        return mg_plan_check_same(plan, must_resume ? plan->path : folder->path, NULL, error);
    if (folder->lock < 0)
        return mg_fail(error, MG_SYSTEM, "cannot open %s: %s", folder->path, strerror(errno));
    mg_status status = claim(folder, must_resume, error);
    if (status != MG_OK)
        mg_folder_close(folder);
    return status;
}

void mg_folder_close(mg_folder *folder)
{
    close(folder->lock);
}

void mg_item_name(const mg_plan *plan, mg_item item, char name[MG_ITEM_NAME_SIZE])
{
    if (plan->kind == MG_EXPORT_WORLD)
        snprintf(name, MG_ITEM_NAME_SIZE, "chunk_%" PRId64 "_%" PRId64 ".%s", item.x, item.y, plan->suffix);
    else
        snprintf(name, MG_ITEM_NAME_SIZE, "%d/%" PRId64 "/%" PRId64 ".%s", item.zoom, item.x, item.y,
                 plan->suffix);
}

static bool has_item(void *context, mg_item item)
{
    const mg_folder *folder = context;
    char name[MG_ITEM_NAME_SIZE];
    mg_item_name(folder->plan, item, name);
    return mg_folder_has(folder, name);
}

static mg_status put_item(void *context, int worker, mg_item item, const mg_buffer *bytes, mg_error *error)
{
    const mg_folder *folder = context;
    char name[MG_ITEM_NAME_SIZE];
    mg_item_name(folder->plan, item, name);
    return mg_folder_put(folder, worker, name, bytes, error);
}

mg_store mg_folder_store(mg_folder *folder)
{
    return (mg_store){folder, has_item, put_item};
}

mg_status mg_export_tile_folder(mg_export *export, mg_error *error)
{
    mg_folder folder;
    MG_TRY(mg_folder_open(&export->plan, strlen(export->plan.path), false, &folder, error));
    mg_store store = mg_folder_store(&folder);
    mg_status status = mg_export_fill(export, &store, error);
    mg_folder_close(&folder);
    return status;
}

#include "cli/export/folder.h"

#include "cli/whole_file.h"
#include "encode/encode.h"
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

static void join(const mg_folder *folder, const char *name, char path[PATH_MAX])
{
    snprintf(path, PATH_MAX, "%s/%s", folder->path, name);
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

json_t *mg_folder_load_json(const mg_folder *folder, const char *name)
{
    char path[PATH_MAX];
    join(folder, name, path);
    return json_load_file(path, 0, NULL);
}

mg_status mg_folder_put_json(const mg_folder *folder, const char *name, json_t *document, mg_error *error)
{
    mg_buffer text = {0};
    mg_buffer_json(&text, document, JSON_INDENT(2));
    json_decref(document);
    json_t *fresh =
        json_loadb(text.bytes, text.size, 0, NULL); /* With its numbers rounded as the file's are. */
    json_t *stored = mg_folder_load_json(folder, name);
    mg_status status = json_equal(stored, fresh) ? MG_OK : mg_folder_put(folder, 0, name, &text, error);
    json_decref(fresh);
    json_decref(stored);
    mg_buffer_free(&text);
    return status;
}

mg_status mg_folder_offer(const mg_folder *folder, const char *name, const void *bytes, size_t size,
                          mg_error *error)
{
    if (mg_folder_has(folder, name))
        return MG_OK;
    return mg_folder_put(folder, 0, name, &(mg_buffer){.bytes = (char *)bytes, .size = size}, error);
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
    mg_export *export = folder->export;
    bool empty = false;
    MG_TRY(sweep(folder, &empty, error));
    if (!empty || must_resume) {
        const char *place = must_resume ? export->plan.path : folder->path;
        return mg_manifest_resume(&export->manifest, &export->plan, place,
                                  mg_folder_load_json(folder, MANIFEST), error);
    }
    return mg_folder_put_json(folder, MANIFEST, mg_manifest_write(&export->manifest, &export->plan, false),
                              error);
}

mg_status mg_folder_open(mg_export *export, size_t length, bool must_resume, mg_folder *folder,
                         mg_error *error)
{
    const mg_plan *plan = &export->plan;
    *folder = (mg_folder){.export = export};
    if (length >= sizeof folder->path)
        return mg_fail(error, MG_INVALID, "the path is too long: %s", plan->path);
    memcpy(folder->path, plan->path, length);
    char manifest[PATH_MAX];
    join(folder, MANIFEST, manifest);
    if (!must_resume)
        MG_TRY(mg_make_parents(manifest, error));
    folder->lock = open(folder->path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder->lock < 0 && (must_resume || errno == ENOTDIR))
        return mg_refuse_foreign(must_resume ? plan->path : folder->path, error);
    if (folder->lock < 0)
        return mg_fail(error, MG_SYSTEM, "cannot open %s: %s", folder->path, strerror(errno));
    mg_status status = claim(folder, must_resume, error);
    if (status != MG_OK)
        mg_folder_close(folder);
    return status;
}

mg_status mg_folder_finish(const mg_folder *folder, mg_error *error)
{
    const mg_export *export = folder->export;
    return mg_folder_put_json(folder, MANIFEST, mg_manifest_write(&export->manifest, &export->plan, true),
                              error);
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

typedef struct {
    const mg_folder *folder;
    const mg_plan *plan;
    const char *prefix;
} filling;

static void name_item(const filling *self, mg_item item, char name[MG_ITEM_NAME_SIZE])
{
    char own[MG_ITEM_NAME_SIZE];
    mg_item_name(self->plan, item, own);
    snprintf(name, MG_ITEM_NAME_SIZE, "%.30s%.90s", self->prefix, own);
}

static bool has_item(void *context, mg_item item)
{
    const filling *self = context;
    char name[MG_ITEM_NAME_SIZE];
    name_item(self, item, name);
    return mg_folder_has(self->folder, name);
}

static mg_status put_item(void *context, int worker, mg_item item, const mg_buffer *bytes, mg_error *error)
{
    const filling *self = context;
    char name[MG_ITEM_NAME_SIZE];
    name_item(self, item, name);
    const char *tileset = self->folder->tileset;
    const char *usual = "\"" MG_TILESET_FILE "\"";
    const char *found = tileset ? memmem(bytes->bytes, bytes->size, usual, strlen(usual)) : NULL;
    if (!found)
        return mg_folder_put(self->folder, worker, name, bytes, error);
    size_t before = (size_t)(found - bytes->bytes);
    mg_buffer renamed = {0};
    mg_buffer_add(&renamed, bytes->bytes, before);
    mg_buffer_printf(&renamed, "\"%s\"", tileset);
    mg_buffer_add(&renamed, found + strlen(usual), bytes->size - before - strlen(usual));
    mg_status status = mg_folder_put(self->folder, worker, name, &renamed, error);
    mg_buffer_free(&renamed);
    return status;
}

mg_status mg_folder_fill(const mg_folder *folder, const mg_plan *plan, const char *prefix, mg_error *error)
{
    filling self = {folder, plan, prefix};
    return mg_export_fill(folder->export, plan, &(mg_store){&self, has_item, put_item}, error);
}

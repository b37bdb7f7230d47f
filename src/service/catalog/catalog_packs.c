/* The built-in packs, and one for each folder inside a folder of packs. */
#include "service/catalog/catalog_contents.h"

#include "base/utf8.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

typedef struct {
    mg_catalog *catalog;
    const char *const *only;
    size_t capacity;
} shelf;

mg_named_pack *mg_catalog_pack(const mg_catalog *catalog, const char *name)
{
    for (size_t i = 0; i < catalog->pack_count; i++)
        if (strcasecmp(catalog->packs[i].name, name) == 0)
            return &catalog->packs[i];
    return NULL;
}

static mg_status add(shelf *packs, mg_named_pack pack, mg_error *error)
{
    mg_catalog *catalog = packs->catalog;
    mg_named_pack *grown =
        mg_arena_grow(&catalog->arena, catalog->packs, catalog->pack_count, &packs->capacity, sizeof pack);
    if (!grown || !pack.name)
        return mg_no_memory(error);
    catalog->packs = grown;
    catalog->packs[catalog->pack_count++] = pack;
    return MG_OK;
}

static mg_status read_entry(shelf *packs, const char *folder, const char *name, mg_error *error)
{
    if (strcasecmp(name, "pack.json") == 0)
        return mg_fail(error, MG_INVALID, "packs: %s is itself a pack; give the folder that holds it",
                       folder);
    char path[PATH_MAX];
    struct stat file;
    snprintf(path, sizeof path, "%s/%s", folder, name);
    if (stat(path, &file) != 0)
        return mg_fail(error, MG_SYSTEM, "packs: cannot read %s: %s", path, strerror(errno));
    if (!S_ISDIR(file.st_mode))
        return MG_OK;
    if (!mg_is_utf8(name))
        return mg_fail(error, MG_INVALID, "packs: the name of %s must be UTF-8", path);

    mg_named_pack *same = mg_catalog_pack(packs->catalog, name);
    if (same && !same->built_in)
        return mg_fail(error, MG_INVALID, "packs: %s has the same name as another pack", path);
    mg_arena *arena = &packs->catalog->arena;
    mg_named_pack pack = {.name = same ? same->name : mg_arena_text(arena, name),
                          .folder = mg_arena_text(arena, path)};
    if (!pack.folder)
        return mg_no_memory(error);
    if (!same)
        return add(packs, pack, error);
    *same = pack;
    return MG_OK;
}

/* Leaves out what version control and archivers leave behind. */
static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.' && strcmp(entry->d_name, "__MACOSX") != 0;
}

static int by_name(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

static bool is_wanted(const shelf *packs, const char *name)
{
    for (const char *const *only = packs->only; only && *only; only++)
        if (strcasecmp(*only, name) == 0)
            return true;
    return !packs->only;
}

static mg_status read_folder(shelf *packs, const char *folder, mg_error *error)
{
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_visible, by_name);
    if (count < 0)
        return mg_fail(error, errno == ENOMEM ? MG_NO_MEMORY : MG_INVALID, "packs: cannot read %s: %s",
                       folder, strerror(errno));
    mg_status status = MG_OK;
    for (int i = 0; i < count; i++) {
        if (status == MG_OK && is_wanted(packs, entries[i]->d_name))
            status = read_entry(packs, folder, entries[i]->d_name, error);
        free(entries[i]);
    }
    free(entries);
    return status;
}

static mg_status add_prefixed(shelf *packs, mg_error *error)
{
    size_t count = packs->catalog->pack_count;
    for (const char *const *name = mg_builtin_packs; *name; name++) {
        mg_error prefixed;
        mg_error_set(&prefixed, MG_BUILTIN_PREFIX "%s", *name);
        const char *copy = mg_arena_text(&packs->catalog->arena, prefixed.detail);
        MG_TRY(add(packs, (mg_named_pack){.name = copy, .built_in = true}, error));
    }
    packs->catalog->pack_count = count;
    return MG_OK;
}

mg_status mg_catalog_read_packs(mg_catalog *catalog, const mg_catalog_options *options, mg_error *error)
{
    shelf packs = {catalog, options->only_packs, 0};
    MG_TRY(mg_catalog_open_builtins(catalog, error));
    for (const char *const *name = mg_builtin_packs; *name; name++)
        MG_TRY(add(&packs, (mg_named_pack){.name = *name, .built_in = true}, error));
    for (size_t i = 0; i < options->pack_folder_count; i++)
        MG_TRY(read_folder(&packs, options->pack_folders[i], error));
    MG_TRY(add_prefixed(&packs, error));
    MG_TRY(mg_catalog_find_preset_packs(catalog, error));
    mg_pack_context context = {.folders = options->pack_folders, .folder_count = options->pack_folder_count};
    for (size_t i = 0; i < catalog->pack_count; i++)
        if (!catalog->packs[i].built_in)
            MG_TRY(mg_catalog_read_pack(catalog, &catalog->packs[i], &context, error));
    return mg_catalog_check_preset_packs(catalog, error);
}

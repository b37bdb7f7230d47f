#include "cli/watch.h"

#include "base/hash.h"
#include "base/numbers.h"

#include <fts.h>
#include <string.h>
#include <sys/stat.h>

#define LEAST_PAUSE (100 * MG_MILLISECOND)
/* However many files there are, looking takes only this part of the time. */
enum { LOOKING_PART = 20 };

/* Swap files, locks and backups, which an editor writes while its user is still typing. */
static bool is_an_editors(const char *name)
{
    return name[0] == '.' || name[0] == '#' || name[strlen(name) - 1] == '~';
}

static uint64_t digest_of(const char *path, const struct stat *file)
{
    const int64_t state[] = {(int64_t)file->st_ino, file->st_size,        file->st_mtim.tv_sec,
                             file->st_mtim.tv_nsec, file->st_ctim.tv_sec, file->st_ctim.tv_nsec};
    return mg_hash(state, sizeof state, mg_hash_text(path, 0));
}

static uint64_t digest_tree(const char *path)
{
    uint64_t sum = 0;
    FTS *tree = fts_open((char *[]){(char *)path, NULL}, FTS_LOGICAL | FTS_NOCHDIR, NULL);
    if (!tree)
        return sum;
    for (FTSENT *entry; (entry = fts_read(tree));) {
        if (entry->fts_level > 0 && is_an_editors(entry->fts_name))
            fts_set(tree, entry, FTS_SKIP);
        else if (entry->fts_info == FTS_F)
            sum += digest_of(entry->fts_path, entry->fts_statp);
        else if (entry->fts_info == FTS_D)
            sum += mg_hash_text(entry->fts_path, 0);
    }
    fts_close(tree);
    return sum;
}

static void look(mg_watch *watch, const mg_options *options)
{
    mg_time began = mg_now();
    const char *config = options->of[MG_OPT_CONFIG].text;
    watch->last_seen = config ? digest_tree(config) : 0;
    for (size_t i = 0; i < options->of[MG_OPT_PACKS].path_count; i++)
        watch->last_seen += digest_tree(options->of[MG_OPT_PACKS].paths[i]);
    mg_time took = mg_now() - began;
    watch->pause = MG_MAX(took * LOOKING_PART, LEAST_PAUSE);
}

void mg_watch_begin(mg_watch *watch, const mg_options *options)
{
    look(watch, options);
    watch->loaded = watch->last_seen;
}

bool mg_watch_has_changed(mg_watch *watch, const mg_options *options)
{
    uint64_t before = watch->last_seen;
    look(watch, options);
    return watch->last_seen == before && before != watch->loaded;
}

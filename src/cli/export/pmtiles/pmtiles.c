/* An archive cannot be added to, so its tiles are gathered in the database NAME.pmtiles.part, which can be
 * resumed. That is then written out in order, and removed. To extend an archive, its tiles are gathered
 * first. */
#include "cli/export/database.h"
#include "cli/export/pmtiles/reader.h"
#include "cli/export/pmtiles/writer.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* An archive is only ever replaced whole, so this tells one from the next. 0 if there is none. */
static ino_t inode_of(const char *path)
{
    struct stat file;
    return stat(path, &file) == 0 ? file.st_ino : 0;
}

/* Leaves the archive empty if there is no such file. */
static mg_status map_archive(const char *path, mg_pm_archive *archive, mg_error *error)
{
    *archive = (mg_pm_archive){.name = path};
    struct stat file;
    if (stat(path, &file) != 0)
        return MG_OK;
    if (!S_ISREG(file.st_mode) || file.st_size == 0)
        return mg_refuse_foreign(path, error);
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    void *bytes =
        descriptor < 0 ? MAP_FAILED : mmap(NULL, (size_t)file.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    int fault = errno;
    if (descriptor >= 0)
        close(descriptor);
    if (bytes == MAP_FAILED)
        return mg_fail(error, MG_SYSTEM, "cannot read %s: %s", path, strerror(fault));
    archive->bytes = bytes;
    archive->size = (size_t)file.st_size;
    return MG_OK;
}

static mg_status check_not_stopped(const mg_export *export, mg_error *error)
{
    return *export->stop ? mg_fail(error, MG_BUSY, "stopped; the same command resumes") : MG_OK;
}

typedef struct {
    const mg_export *export;
    int64_t found;
} census;

static mg_status count_planned(void *context, mg_item tile, const void *bytes, size_t size, mg_error *error)
{
    (void)bytes, (void)size;
    census *self = context;
    self->found += mg_plan_has(&self->export->plan, tile);
    return check_not_stopped(self->export, error);
}

static mg_status gather(void *context, mg_item tile, const void *bytes, size_t size, mg_error *error)
{
    mg_database *db = context;
    MG_TRY(check_not_stopped(db->export, error));
    return mg_database_put(db, tile, bytes, size, error);
}

static void tile_id(sqlite3_context *call, int count, sqlite3_value **values)
{
    (void)count;
    int zoom = sqlite3_value_int(values[0]);
    mg_item tile = {zoom, sqlite3_value_int64(values[1]), mg_flip_row(zoom, sqlite3_value_int64(values[2]))};
    sqlite3_result_int64(call, (sqlite3_int64)mg_pm_id(tile));
}

/* Only the ids are sorted, and each tile's bytes are then fetched by its row. */
static mg_status write_tiles(mg_database *db, sqlite3_stmt *ids, sqlite3_stmt *tile, FILE *file,
                             mg_error *error)
{
    mg_pm_writer *writer = NULL;
    int code = SQLITE_ROW;
    while (!*db->export->stop && !ferror(file) && (code = sqlite3_step(ids)) == SQLITE_ROW) {
        if (!writer && !(writer = mg_pm_writer_open(file, (uint64_t)sqlite3_column_int64(ids, 2))))
            return mg_no_memory(error);
        sqlite3_reset(tile);
        sqlite3_bind_int64(tile, 1, sqlite3_column_int64(ids, 1));
        if (sqlite3_step(tile) != SQLITE_ROW)
            break;
        const void *bytes = sqlite3_column_blob(tile, 0);
        if (bytes)
            mg_pm_writer_add(writer, (uint64_t)sqlite3_column_int64(ids, 0), bytes,
                             (size_t)sqlite3_column_bytes(tile, 0));
    }
    mg_status status = check_not_stopped(db->export, error);
    if (status == MG_OK && !ferror(file))
        status = code == SQLITE_DONE && writer
                     ? mg_pm_writer_finish(writer, &db->export->manifest, &db->export->plan, error)
                     : mg_database_refuse(db, error);
    mg_pm_writer_close(writer);
    return status;
}

static mg_status convert(mg_database *db, FILE *file, mg_error *error)
{
    const char *in_order =
        "SELECT tile_id(zoom_level, tile_column, tile_row) AS id, rowid, (SELECT max(rowid) FROM tiles) "
        "FROM tiles WHERE zoom_level BETWEEN 0 AND 18 ORDER BY id";
    _Static_assert(MG_MAX_ZOOM == 18, "the query names the highest zoom");
    sqlite3_stmt *ids = NULL;
    sqlite3_stmt *tile = NULL;
    bool ready =
        sqlite3_create_function(db->sql, "tile_id", 3, SQLITE_UTF8, NULL, tile_id, NULL, NULL) == SQLITE_OK &&
        sqlite3_prepare_v2(db->sql, in_order, -1, &ids, NULL) == SQLITE_OK &&
        sqlite3_prepare_v2(db->sql, "SELECT tile_data FROM tiles WHERE rowid = ?", -1, &tile, NULL) ==
            SQLITE_OK;
    mg_status status = ready ? write_tiles(db, ids, tile, file, error) : mg_database_refuse(db, error);
    sqlite3_finalize(ids);
    sqlite3_finalize(tile);
    return status;
}

/* The database's lock covers the temporary file too. The archive is on the disk before the database goes. */
static mg_status write_archive(mg_database *db, mg_error *error)
{
    const char *path = db->export->plan.path;
    char temporary[PATH_MAX + sizeof "-out"];
    snprintf(temporary, sizeof temporary, "%s-out", db->path);
    FILE *file = fopen(temporary, "wbe");
    if (!file)
        return mg_fail(error, MG_SYSTEM, "cannot write %s: %s", temporary, strerror(errno));
    mg_status status = convert(db, file, error);
    bool written = fflush(file) == 0 && !ferror(file) && (status != MG_OK || fsync(fileno(file)) == 0);
    written &= fclose(file) == 0;
    if (status == MG_OK && !(written && rename(temporary, path) == 0))
        status = mg_fail(error, MG_SYSTEM, "cannot write %s: %s", path, strerror(errno));
    unlink(status == MG_OK ? db->path : temporary);
    return status;
}

static mg_status build(mg_database *db, const mg_pm_archive *old, ino_t inode, mg_error *error)
{
    mg_export *export = db->export;
    if (old->bytes) {
        census count = {export, 0};
        MG_TRY(
            mg_manifest_resume(&export->manifest, &export->plan, old->name, mg_pm_read_manifest(old), error));
        MG_TRY(mg_pm_read_tiles(old, count_planned, &count, error));
        if (count.found == export->plan.count && !mg_manifest_grows(&export->manifest)) {
            export->asked = count.found;
            return MG_OK;
        }
    }
    MG_TRY(mg_database_claim(db, error));
    if (old->bytes)
        MG_TRY(mg_pm_read_tiles(old, gather, db, error));
    MG_TRY(mg_database_fill(db, error));
    if (inode_of(old->name) != inode)
        return mg_fail(error, MG_INVALID, "%s %s while the export ran; the tiles are in %s", old->name,
                       inode ? "was replaced" : "appeared", db->path);
    return write_archive(db, error);
}

mg_status mg_export_pmtiles(mg_export *export, mg_error *error)
{
    mg_database db;
    mg_pm_archive old;
    MG_TRY(mg_database_name(&db, export, true, error));
    ino_t inode = inode_of(export->plan.path);
    MG_TRY(map_archive(export->plan.path, &old, error));
    mg_status status = build(&db, &old, inode, error);
    mg_database_close(&db);
    if (old.bytes)
        munmap((void *)old.bytes, old.size);
    return status;
}

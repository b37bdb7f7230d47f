#include "cli/export/database.h"

#include "cli/export/metadata.h"
#include "cli/whole_file.h"

#include <stdlib.h>
#include <string.h>

/* The most work that a kill can undo. */
#define COMMIT_INTERVAL MG_SECOND

mg_status mg_database_name(mg_database *db, mg_export *export, bool partial, mg_error *error)
{
    *db = (mg_database){.export = export, .lock = PTHREAD_MUTEX_INITIALIZER};
    const char *path = export->plan.path;
    if (snprintf(db->path, sizeof db->path, "%s%s", path, partial ? ".part" : "") >= (int)sizeof db->path)
        return mg_fail(error, MG_INVALID, "the path is too long: %s", path);
    return MG_OK;
}

void mg_database_close(mg_database *db)
{
    sqlite3_finalize(db->find);
    sqlite3_finalize(db->insert);
    sqlite3_close(db->sql);
    db->find = db->insert = NULL;
    db->sql = NULL;
}

mg_status mg_database_refuse(const mg_database *db, mg_error *error)
{
    int code = sqlite3_errcode(db->sql);
    if (code == SQLITE_NOTADB)
        return mg_refuse_foreign(db->path, error);
    return mg_fail(error, MG_SYSTEM, "cannot write %s: %s", db->path,
                   code == SQLITE_BUSY ? "another export is writing to it" : sqlite3_errmsg(db->sql));
}

/* SQLite would read a name that starts with "file:" as a URI. It opens a read-only file for reading. */
static int open_database(mg_database *db, int flags)
{
    char name[PATH_MAX + sizeof "./"];
    snprintf(name, sizeof name, "%s%s", db->path[0] == '/' ? "" : "./", db->path);
    return sqlite3_open_v2(name, &db->sql, SQLITE_OPEN_READWRITE | flags, NULL);
}

static mg_status execute(const mg_database *db, const char *statements, mg_error *error)
{
    return sqlite3_exec(db->sql, statements, NULL, NULL, NULL) == SQLITE_OK ? MG_OK
                                                                            : mg_database_refuse(db, error);
}

static mg_status prepare(const mg_database *db, const char *text, sqlite3_stmt **statement, mg_error *error)
{
    return sqlite3_prepare_v2(db->sql, text, -1, statement, NULL) == SQLITE_OK
               ? MG_OK
               : mg_database_refuse(db, error);
}

static mg_status read_manifest(const mg_database *db, mg_error *error)
{
    mg_export *export = db->export;
    sqlite3_stmt *query = NULL;
    json_t *stored = NULL;
    int code =
        sqlite3_prepare_v2(db->sql, "SELECT value FROM metadata WHERE name = 'mapgen'", -1, &query, NULL);
    if (code == SQLITE_BUSY)
        return mg_database_refuse(db, error);
    if (query && sqlite3_step(query) == SQLITE_ROW)
        stored = json_loads((const char *)sqlite3_column_text(query, 0), 0, NULL);
    sqlite3_finalize(query);
    if (strcmp(db->path, export->plan.path) != 0) /* An unfinished file does not hold what it was meant to. */
        json_object_del(stored, "area");
    return mg_manifest_resume(&export->manifest, &export->plan, db->path, stored, error);
}

/* Releases the rows. */
static mg_status write_metadata(const mg_database *db, json_t *rows, mg_error *error)
{
    mg_status status = rows ? MG_OK : mg_no_memory(error);
    for (void *at = json_object_iter(rows); at && status == MG_OK; at = json_object_iter_next(rows, at)) {
        char *statement =
            sqlite3_mprintf("INSERT OR REPLACE INTO metadata VALUES (%Q, %Q)", json_object_iter_key(at),
                            json_string_value(json_object_iter_value(at)));
        status = statement ? execute(db, statement, error) : mg_no_memory(error);
        sqlite3_free(statement);
    }
    json_decref(rows);
    return status;
}

static mg_status create(const mg_database *db, mg_error *error)
{
    MG_TRY(execute(
        db,
        "PRAGMA application_id = 0x4d504258;"
        "CREATE TABLE metadata (name TEXT, value TEXT);"
        "CREATE UNIQUE INDEX metadata_index ON metadata (name);"
        "CREATE TABLE tiles (zoom_level INTEGER, tile_column INTEGER, tile_row INTEGER, tile_data BLOB);"
        "CREATE UNIQUE INDEX tile_index ON tiles (zoom_level, tile_column, tile_row)",
        error));
    MG_TRY(write_metadata(db, mg_metadata_rows(&db->export->manifest, &db->export->plan), error));
    return execute(db, "COMMIT; BEGIN", error);
}

static int note_row(void *found, int count, char **values, char **names)
{
    (void)count, (void)values, (void)names;
    *(bool *)found = true;
    return SQLITE_OK;
}

static mg_status prepare_statements(mg_database *db, mg_error *error)
{
    MG_TRY(prepare(db, "SELECT 1 FROM tiles WHERE zoom_level = ? AND tile_column = ? AND tile_row = ?",
                   &db->find, error));
    return prepare(db, "INSERT OR IGNORE INTO tiles VALUES (?, ?, ?, ?)", &db->insert, error);
}

/* It keeps the lock until the database is closed, and leaves a transaction open. */
mg_status mg_database_claim(mg_database *db, mg_error *error)
{
    bool has_tables = false;
    MG_TRY(mg_make_parents(db->path, error));
    if (open_database(db, SQLITE_OPEN_CREATE) != SQLITE_OK ||
        sqlite3_exec(db->sql, "BEGIN EXCLUSIVE; SELECT 1 FROM sqlite_master", note_row, &has_tables, NULL) !=
            SQLITE_OK)
        return mg_database_refuse(db, error);
    MG_TRY(execute(db, "PRAGMA locking_mode = EXCLUSIVE", error));
    MG_TRY(has_tables ? read_manifest(db, error) : create(db, error));
    db->committed = mg_now();
    return prepare_statements(db, error);
}

static int run_for_tile(sqlite3_stmt *statement, mg_item tile)
{
    sqlite3_bind_int(statement, 1, tile.zoom);
    sqlite3_bind_int64(statement, 2, tile.x);
    sqlite3_bind_int64(statement, 3, mg_flip_row(tile.zoom, tile.y));
    int code = sqlite3_step(statement);
    sqlite3_reset(statement);
    return code;
}

static bool has_tile(void *context, mg_item tile)
{
    mg_database *db = context;
    pthread_mutex_lock(&db->lock);
    bool found = run_for_tile(db->find, tile) == SQLITE_ROW;
    pthread_mutex_unlock(&db->lock);
    return found;
}

mg_status mg_database_inspect(mg_database *db, bool *lacks, mg_error *error)
{
    const mg_plan *plan = &db->export->plan;
    open_database(db, 0);
    MG_TRY(read_manifest(db, error));
    MG_TRY(prepare_statements(db, error));
    MG_TRY(execute(db, "BEGIN", error));
    *lacks = mg_manifest_grows(&db->export->manifest);
    for (int64_t i = 0; i < plan->count && !*lacks; i++)
        *lacks = !has_tile(db, mg_plan_item(plan, i));
    mg_database_close(db);
    return MG_OK;
}

mg_status mg_database_put(mg_database *db, mg_item tile, const void *bytes, size_t size, mg_error *error)
{
    sqlite3_bind_blob64(db->insert, 4, bytes, size, SQLITE_STATIC);
    if (run_for_tile(db->insert, tile) != SQLITE_DONE)
        return mg_database_refuse(db, error);
    if (mg_now() - db->committed < COMMIT_INTERVAL)
        return MG_OK;
    MG_TRY(execute(db, "COMMIT; BEGIN", error));
    db->committed = mg_now();
    return MG_OK;
}

static mg_status put_tile(void *context, int worker, mg_item tile, const mg_buffer *bytes, mg_error *error)
{
    (void)worker;
    mg_database *db = context;
    pthread_mutex_lock(&db->lock);
    mg_status status = mg_database_put(db, tile, bytes->bytes, bytes->size, error);
    pthread_mutex_unlock(&db->lock);
    return status;
}

mg_status mg_database_fill(mg_database *db, mg_error *error)
{
    mg_export *export = db->export;
    mg_status status = mg_export_fill(export, &export->plan, &(mg_store){db, has_tile, put_tile}, error);
    if (status == MG_OK)
        MG_TRY(write_metadata(db, mg_metadata_rows(&export->manifest, &export->plan), error));
    if (status == MG_OK || status == MG_BUSY)
        MG_TRY(execute(db, "COMMIT", error));
    return status;
}

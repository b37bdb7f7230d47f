/* MBTiles 1.3. The database grows as NAME.mbtiles.part, and takes its name when it is whole. */
#include "cli/export/folder.h"

#include "engine/clock.h"

#include <errno.h>
#include <math.h>
#include <pthread.h>
#include <sqlite3.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The most work that a kill can undo. */
#define COMMIT_INTERVAL MG_SECOND

typedef struct {
    const mg_plan *plan;
    const char *path;
    sqlite3 *sql;
    sqlite3_stmt *find, *insert;
    pthread_mutex_t lock;
    mg_time committed;
} database;

static mg_status refuse(const database *db, mg_error *error)
{
    int code = sqlite3_errcode(db->sql);
    if (code == SQLITE_NOTADB)
        return mg_plan_check_same(db->plan, db->path, NULL, error);
    return mg_fail(error, MG_SYSTEM, "cannot write %s: %s", db->path,
                   code == SQLITE_BUSY ? "another export is writing to it" : sqlite3_errmsg(db->sql));
}

/* SQLite would read a name that starts with "file:" as a URI. */
static int open_database(database *db, int flags)
{
    char name[PATH_MAX + sizeof "./"];
    snprintf(name, sizeof name, "%s%s", db->path[0] == '/' ? "" : "./", db->path);
    return sqlite3_open_v2(name, &db->sql, flags, NULL);
}

static mg_status execute(const database *db, const char *statements, mg_error *error)
{
    return sqlite3_exec(db->sql, statements, NULL, NULL, NULL) == SQLITE_OK ? MG_OK : refuse(db, error);
}

static mg_status check_same(const database *db, mg_error *error)
{
    sqlite3_stmt *query = NULL;
    json_t *stored = NULL;
    sqlite3_prepare_v2(db->sql, "SELECT value FROM metadata WHERE name = 'mapgen'", -1, &query, NULL);
    if (query && sqlite3_step(query) == SQLITE_ROW)
        stored = json_loads((const char *)sqlite3_column_text(query, 0), 0, NULL);
    sqlite3_finalize(query);
    return mg_plan_check_same(db->plan, db->path, stored, error);
}

static double longitude(int64_t cell)
{
    return (double)cell * 180 / MG_PYRAMID_REACH;
}

static double latitude(int64_t cell)
{
    return atan(sinh((double)-cell * M_PI / MG_PYRAMID_REACH)) * 180 / M_PI;
}

static mg_status create(const database *db, mg_error *error)
{
    const mg_plan *plan = db->plan;
    const mg_box *area = &plan->area;
    char *manifest = json_dumps(plan->manifest, JSON_COMPACT);
    char *statements = sqlite3_mprintf(
        "PRAGMA application_id = 0x4d504258;"
        "CREATE TABLE metadata (name TEXT, value TEXT);"
        "CREATE UNIQUE INDEX metadata_index ON metadata (name);"
        "CREATE TABLE tiles (zoom_level INTEGER, tile_column INTEGER, tile_row INTEGER, tile_data BLOB);"
        "CREATE UNIQUE INDEX tile_index ON tiles (zoom_level, tile_column, tile_row);"
        "INSERT INTO metadata VALUES ('name', 'mapgen'), ('format', 'png'), ('type', 'baselayer'),"
        " ('description', %Q), ('mapgen', %Q), ('minzoom', '%d'), ('maxzoom', '%d'),"
        " ('bounds', '%.10f,%.10f,%.10f,%.10f'), ('center', '%.10f,%.10f,%d');"
        "COMMIT; BEGIN",
        plan->query, manifest, plan->min_zoom, plan->max_zoom, longitude(area->x),
        latitude(area->y + area->height), longitude(area->x + area->width), latitude(area->y),
        longitude(area->x + area->width / 2), latitude(area->y + area->height / 2), plan->min_zoom);
    mg_status status = manifest && statements ? execute(db, statements, error) : mg_no_memory(error);
    sqlite3_free(statements);
    free(manifest);
    return status;
}

static int note_row(void *found, int count, char **values, char **names)
{
    (void)count, (void)values, (void)names;
    *(bool *)found = true;
    return SQLITE_OK;
}

/* Takes the lock, which it keeps until the database is closed, and leaves a transaction open. */
static mg_status claim(database *db, mg_error *error)
{
    bool has_tables = false;
    if (open_database(db, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE) != SQLITE_OK ||
        sqlite3_exec(db->sql, "BEGIN EXCLUSIVE; SELECT 1 FROM sqlite_master", note_row, &has_tables, NULL) !=
            SQLITE_OK)
        return refuse(db, error);
    MG_TRY(execute(db, "PRAGMA locking_mode = EXCLUSIVE", error));
    MG_TRY(has_tables ? check_same(db, error) : create(db, error));
    const char *find = "SELECT 1 FROM tiles WHERE zoom_level = ? AND tile_column = ? AND tile_row = ?";
    if (sqlite3_prepare_v2(db->sql, find, -1, &db->find, NULL) != SQLITE_OK ||
        sqlite3_prepare_v2(db->sql, "INSERT INTO tiles VALUES (?, ?, ?, ?)", -1, &db->insert, NULL) !=
            SQLITE_OK)
        return refuse(db, error);
    db->committed = mg_now();
    return MG_OK;
}

/* MBTiles counts rows from the south. */
static int run_for_tile(sqlite3_stmt *statement, mg_item tile)
{
    sqlite3_bind_int(statement, 1, tile.zoom);
    sqlite3_bind_int64(statement, 2, tile.x);
    sqlite3_bind_int64(statement, 3, (1 << tile.zoom) - 1 - tile.y);
    int code = sqlite3_step(statement);
    sqlite3_reset(statement);
    return code;
}

static bool has_tile(void *context, mg_item tile)
{
    database *db = context;
    pthread_mutex_lock(&db->lock);
    bool found = run_for_tile(db->find, tile) == SQLITE_ROW;
    pthread_mutex_unlock(&db->lock);
    return found;
}

static mg_status insert(database *db, mg_item tile, const mg_buffer *png, mg_error *error)
{
    sqlite3_bind_blob64(db->insert, 4, png->bytes, png->size, SQLITE_STATIC);
    if (run_for_tile(db->insert, tile) != SQLITE_DONE)
        return refuse(db, error);
    if (mg_now() - db->committed < COMMIT_INTERVAL)
        return MG_OK;
    MG_TRY(execute(db, "COMMIT; BEGIN", error));
    db->committed = mg_now();
    return MG_OK;
}

static mg_status put_tile(void *context, int worker, mg_item tile, const mg_buffer *png, mg_error *error)
{
    (void)worker;
    database *db = context;
    pthread_mutex_lock(&db->lock);
    mg_status status = insert(db, tile, png, error);
    pthread_mutex_unlock(&db->lock);
    return status;
}

static mg_status fill(mg_export *export, database *db, mg_error *error)
{
    MG_TRY(mg_make_parents(db->path, error));
    MG_TRY(claim(db, error));
    mg_status status = mg_export_fill(export, &(mg_store){db, has_tile, put_tile}, error);
    if (status == MG_OK || status == MG_BUSY)
        MG_TRY(execute(db, "COMMIT", error));
    return status;
}

static mg_status check_finished(const mg_plan *plan, mg_error *error)
{
    database db = {.plan = plan, .path = plan->path};
    open_database(&db, SQLITE_OPEN_READONLY);
    mg_status status = check_same(&db, error);
    sqlite3_close(db.sql);
    return status;
}

mg_status mg_export_mbtiles(mg_export *export, mg_error *error)
{
    const char *path = export->plan.path;
    if (access(path, F_OK) == 0)
        return check_finished(&export->plan, error);
    char partial[PATH_MAX];
    if (snprintf(partial, sizeof partial, "%s.part", path) >= (int)sizeof partial)
        return mg_fail(error, MG_INVALID, "the path is too long: %s", path);

    database db = {.plan = &export->plan, .path = partial, .lock = PTHREAD_MUTEX_INITIALIZER};
    mg_status status = fill(export, &db, error);
    sqlite3_finalize(db.find);
    sqlite3_finalize(db.insert);
    sqlite3_close(db.sql);
    if (status == MG_OK && access(path, F_OK) == 0)
        return mg_fail(error, MG_INVALID, "%s appeared while the export ran; the export is in %s", path,
                       partial);
    if (status == MG_OK && rename(partial, path) != 0)
        return mg_fail(error, MG_SYSTEM, "cannot rename %s: %s", partial, strerror(errno));
    return status;
}

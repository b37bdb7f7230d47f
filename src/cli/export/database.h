/* An SQLite file of tiles, laid out as MBTiles 1.3. PMTiles are gathered in one too. */
#pragma once

#include "cli/export/export.h"
#include "engine/clock.h"

#include <limits.h>
#include <pthread.h>
#include <sqlite3.h>

typedef struct {
    mg_export *export;
    char path[PATH_MAX];
    sqlite3 *sql;
    sqlite3_stmt *find, *insert;
    pthread_mutex_t lock;
    mg_time committed;
} mg_database;

/* For the file at the plan's path, or if `partial` for NAME.part. Close it even after a failure. */
MG_MUST_USE mg_status mg_database_name(mg_database *db, mg_export *export, bool partial, mg_error *error);
void mg_database_close(mg_database *db);

/* Reads a finished file's manifest, and says whether it lacks anything of the plan. It takes no lock, and
 * leaves the database closed. */
MG_MUST_USE mg_status mg_database_inspect(mg_database *db, bool *lacks, mg_error *error);

/* Opens it for this run alone, making it if need be. */
MG_MUST_USE mg_status mg_database_claim(mg_database *db, mg_error *error);
/* A tile that is there already stays as it is. */
MG_MUST_USE mg_status mg_database_put(mg_database *db, mg_item tile, const void *bytes, size_t size,
                                      mg_error *error);
/* Makes what it lacks of the plan, and then writes the metadata. */
MG_MUST_USE mg_status mg_database_fill(mg_database *db, mg_error *error);

/* Says what SQLite last complained of. */
MG_MUST_USE mg_status mg_database_refuse(const mg_database *db, mg_error *error);

/* MBTiles counts rows from the south. It is its own inverse. */
static inline int64_t mg_flip_row(int zoom, int64_t row)
{
    return (INT64_C(1) << zoom) - 1 - row;
}

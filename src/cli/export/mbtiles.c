/* A new database grows as NAME.mbtiles.part, and takes its name when it is whole. A finished one is extended
 * where it is, which SQLite's transactions make safe. */
#include "cli/export/database.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static mg_status fill(mg_database *db, bool is_new, mg_error *error)
{
    bool lacks = true;
    if (!is_new)
        MG_TRY(mg_database_inspect(db, &lacks, error));
    if (!lacks) {
        db->export->asked = db->export->plan.count;
        return MG_OK;
    }
    MG_TRY(mg_database_claim(db, error));
    return mg_database_fill(db, error);
}

mg_status mg_export_mbtiles(mg_export *export, mg_error *error)
{
    const char *path = export->plan.path;
    bool is_new = access(path, F_OK) != 0;
    mg_database db;
    MG_TRY(mg_database_name(&db, export, is_new, error));
    mg_status status = fill(&db, is_new, error);
    mg_database_close(&db);
    if (status != MG_OK || !is_new)
        return status;
    if (access(path, F_OK) == 0)
        return mg_fail(error, MG_INVALID, "%s appeared while the export ran; the export is in %s", path,
                       db.path);
    if (rename(db.path, path) != 0)
        return mg_fail(error, MG_SYSTEM, "cannot rename %s: %s", db.path, strerror(errno));
    return MG_OK;
}

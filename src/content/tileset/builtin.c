#include "content/tileset/builtin.h"

#include "content/tileset/sheet.h"

#include <pthread.h>

extern const mg_asset mg_tileset_sheets[];

/* It takes no allocation, so no request can see it fail by chance. */
static struct {
    mg_tileset tileset;
    mg_status status;
    mg_error error;
} built_in;

static void read_built_in(void)
{
    built_in.status = mg_tileset_read(mg_tileset_sheets, &built_in.tileset, &built_in.error);
}

mg_status mg_tileset_builtin(const mg_tileset **tileset, mg_error *error)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_built_in);
    *tileset = &built_in.tileset;
    if (built_in.status != MG_OK)
        return mg_fail(error, MG_SYSTEM, "assets/tileset/%s", built_in.error.detail);
    return MG_OK;
}

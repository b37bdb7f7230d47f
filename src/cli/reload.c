#include "cli/reload.h"

#include "cli/command.h"
#include "cli/command_line.h"
#include "service/catalog/succession.h"

#include <string.h>

static const mg_options *current_options(const mg_reloader *reloader)
{
    return reloader->latest.argv ? &reloader->latest : reloader->running;
}

static void begin_watch(mg_reloader *reloader)
{
    if (reloader->watching)
        mg_watch_begin(&reloader->watch, current_options(reloader));
}

mg_reloader mg_reloader_make(const mg_options *running)
{
    mg_reloader reloader = {.running = running, .watching = running->of[MG_OPT_WATCH].number};
    begin_watch(&reloader);
    return reloader;
}

void mg_reloader_free(mg_reloader *reloader)
{
    mg_options_free(&reloader->latest);
}

bool mg_reloader_is_due(mg_reloader *reloader)
{
    return reloader->watching && mg_watch_has_changed(&reloader->watch, current_options(reloader));
}

static bool is_reloaded(mg_option_id id)
{
    return id == MG_OPT_SEED || id == MG_OPT_GENERATION || id == MG_OPT_PACKS;
}

static void report_ignored_changes(const mg_options *running, const mg_options *fresh)
{
    for (mg_option_id id = 0; id < MG_OPT_COUNT; id++) {
        const mg_option_value *old = &running->of[id];
        const mg_option_value *new = &fresh->of[id];
        mg_option_type type = mg_option_table[id].type;
        bool same = type == MG_OPTION_INTEGER || type == MG_OPTION_SWITCH
                        ? old->number == new->number
                        : strcmp(old->text ? old->text : "", new->text ? new->text : "") == 0;
        if (!same && !is_reloaded(id) && mg_option_table[id].commands & MG_FOR_SERVE)
            fprintf(stderr, "mapgen: a change to %s takes a restart\n", mg_option_table[id].name);
    }
}

static mg_status read_options(mg_reloader *reloader, mg_error *error)
{
    const mg_options *running = reloader->running;
    mg_options fresh;
    mg_status status = mg_options_read(running->command, running->argc, running->argv, &fresh, error);
    mg_options_free(status == MG_OK ? &reloader->latest : &fresh);
    if (status == MG_OK)
        reloader->latest = fresh;
    return status;
}

/* An mg_catalog_loader. If the config file names other folders, the watch sees a change, and they are read
 * once more. */
static mg_status load(void *context, const mg_catalog *old, mg_catalog **fresh, mg_error *error)
{
    mg_reloader *reloader = context;
    begin_watch(reloader);
    MG_TRY(read_options(reloader, error));
    MG_TRY(mg_open_configured_catalog(&reloader->latest, fresh, error));
    mg_status status = mg_catalog_succeed(*fresh, old, error);
    if (status != MG_OK)
        mg_catalog_release(*fresh);
    return status;
}

void mg_reload(mg_reloader *reloader, mg_server *server)
{
    mg_error error;
    if (mg_server_reload(server, load, reloader, &error) != MG_OK) {
        fprintf(stderr, "mapgen: not reloaded: %s\n", error.detail);
        return;
    }
    report_ignored_changes(reloader->running, &reloader->latest);
    fputs("mapgen: reloaded\n", stderr);
}

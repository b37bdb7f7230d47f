#include "cli/command.h"

#include "cli/machine.h"
#include "service/site_levels.h"

mg_status mg_open_configured_catalog(const mg_options *options, mg_catalog **catalog, mg_error *error)
{
    mg_catalog_options configured = {
        .seed = options->of[MG_OPT_SEED].text,
        .generation = (mg_generation)options->of[MG_OPT_GENERATION].number,
        .presets = options->presets,
        .pack_folders = options->of[MG_OPT_PACKS].paths,
        .pack_folder_count = options->of[MG_OPT_PACKS].path_count,
    };
    mg_catalog *opened = NULL;
    MG_TRY(mg_catalog_open(&configured, &opened, error));
    mg_status status = mg_check_site_levels(opened, error);
    if (status == MG_OK)
        *catalog = opened;
    else
        mg_catalog_release(opened);
    return status;
}

int mg_thread_count(const mg_options *options)
{
    int asked = (int)options->of[MG_OPT_THREADS].number;
    return asked ? asked : mg_machine_measure("").cores;
}

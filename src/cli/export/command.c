/* mapgen export: many tiles or chunks, to disk. */
#include "cli/command.h"

#include "base/numbers.h"
#include "cli/export/export.h"
#include "engine/cache.h"

#include <inttypes.h>
#include <signal.h>

static atomic_int caught_signal;

static void note_signal(int number)
{
    caught_signal = number;
}

/* A signal that the caller ignores, as nohup does, stays ignored. The same signal again ends the process. */
static void catch_signals(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < MG_COUNT(numbers); i++) {
        struct sigaction action;
        if (sigaction(numbers[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN) {
            action = (struct sigaction){.sa_handler = note_signal, .sa_flags = SA_RESTART | SA_RESETHAND};
            sigaction(numbers[i], &action, NULL);
        }
    }
}

static mg_status carry_out(const mg_options *options, mg_catalog *catalog, mg_export *export, mg_error *error)
{
    static mg_status (*const writers[])(mg_export *, mg_error *) = {
        [MG_EXPORT_FOLDER] = mg_export_site,
        [MG_EXPORT_MBTILES] = mg_export_mbtiles,
        [MG_EXPORT_PMTILES] = mg_export_pmtiles,
        [MG_EXPORT_WORLD] = mg_export_tiled_world,
    };
    MG_TRY(mg_plan_read(options, catalog, &export->plan, error));
    export->manifest = mg_manifest_of(&export->plan);
    mg_cache *cache = mg_cache_open((size_t)options->of[MG_OPT_CACHE_MB].number * MG_MEGABYTE, NULL);
    if (!cache)
        return mg_no_memory(error);
    export->memo = mg_cache_memo(cache);
    catch_signals();
    mg_status status = writers[export->plan.kind](export, error);
    mg_cache_close(cache);
    if (status == MG_OK)
        fprintf(stderr, "%s: wrote %" PRId64 " of %" PRId64 " %s%s\n", export->plan.path, export->made,
                export->asked, mg_export_noun(export),
                export->made < export->asked ? "; the rest were already there" : "");
    return status;
}

static mg_status run(const mg_options *options, mg_error *error)
{
    mg_export export = {.threads = mg_thread_count(options), .stop = &caught_signal};
    mg_catalog *catalog = NULL;
    MG_TRY(mg_open_configured_catalog(options, &catalog, error));
    mg_status status = carry_out(options, catalog, &export, error);
    mg_plan_free(&export.plan);
    mg_catalog_release(catalog);
    if (status == MG_BUSY && caught_signal) {
        /* Dying of the signal tells a calling shell to stop too. */
        fprintf(stderr, "mapgen: %s\n", error->detail);
        raise(caught_signal);
    }
    return status;
}

const mg_command mg_export_command = {
    .name = "export",
    .bit = MG_FOR_EXPORT,
    .operands = "",
    .summary = "Write tiles as a web site, MBTiles or PMTiles, or chunks as a Tiled world",
    .details =
        "The end of the output's name chooses what is written:\n"
        "  mapgen export -o tiles --zoom 0-4 --seed 7\n"
        "  mapgen export -o home.mbtiles --zoom 8-14 --area -2000,-2000,4000,4000\n"
        "  mapgen export -o names.pmtiles --zoom 0-6 --query format=mvt\n"
        "  mapgen export -o home.world --chunks -1,-1,3,3 --query preset=overmap\n"
        "After an interruption, the same command resumes; with other zooms or another area, it extends.\n"
        "A path that holds another world, or anything else, is refused.",
    .check = mg_plan_check_options,
    .run = run,
};

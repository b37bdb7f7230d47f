#include "service/site_levels.h"

#include "content/world/content.h"
#include "service/catalog/catalog_contents.h"
#include "service/job.h"

enum { TRIALS = 8 };

static mg_status try_level(mg_catalog *catalog, const mg_site_kind *kind, int seed, bool makes_it,
                           mg_error *error)
{
    mg_error target;
    mg_error_set(&target, "/dungeon?%s%sseed=%d&generation=%d", kind->level, kind->level[0] ? "&" : "", seed,
                 MG_NEWEST_GENERATION);
    mg_job *job = NULL;
    MG_TRY(mg_job_open(catalog, &(mg_request){.target = target.detail}, &job, error));
    mg_arena arena = {0};
    mg_map map;
    char version[MG_VERSION_SIZE];
    mg_status status = makes_it ? mg_job_generate(job, NULL, &arena, &map, version, error) : MG_OK;
    mg_arena_reset(&arena, 0);
    mg_job_close(job);
    return status;
}

void mg_inspect_site_levels(mg_catalog *catalog, const mg_content *content, bool makes_levels,
                            mg_faults *faults)
{
    for (size_t i = 0; i < content->sites.count; i++) {
        const mg_site_kind *kind = &content->sites.kinds[i];
        mg_error cause;
        mg_status status = MG_OK;
        for (int seed = 0; kind->level_place && status == MG_OK && seed < (makes_levels ? TRIALS : 1); seed++)
            status = try_level(catalog, kind, seed, makes_levels, &cause);
        if (status != MG_OK)
            mg_fault(faults, status == MG_NO_MEMORY ? status : MG_INVALID, "%s%s", kind->level_place,
                     cause.detail);
    }
}

mg_status mg_check_site_levels(mg_catalog *catalog, mg_error *error)
{
    for (const mg_named_pack *named = catalog->packs; named < catalog->packs + catalog->pack_count; named++) {
        mg_error first;
        mg_faults faults = {.error = &first};
        if (!named->built_in && mg_pack_world(named->pack))
            mg_inspect_site_levels(catalog, mg_pack_world(named->pack), false, &faults);
        if (faults.status != MG_OK)
            return mg_fail(error, faults.status, "pack %s: %s", named->folder, first.detail);
    }
    return MG_OK;
}

#include "cli/check_world.h"

#include "base/numbers.h"
#include "service/site_levels.h"
#include "world/query/census.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#define NAME_COLUMN "  %-22s"

/* The catalog holds just the packs that the sites name, so that a fault in another does not matter. */
mg_status mg_check_world_levels(const mg_content *content, const char *folder, mg_faults *faults,
                                mg_error *error)
{
    const char *names[MG_MAX_SITE_KINDS + 1] = {0};
    for (size_t i = 0, count = 0; i < content->sites.count; i++)
        if (content->sites.kinds[i].level_place && content->sites.kinds[i].pack)
            names[count++] = content->sites.kinds[i].pack;
    char parent[PATH_MAX];
    snprintf(parent, sizeof parent, "%s/..", folder ? folder : "");
    mg_catalog_options options = {.pack_folders = (const char *[]){parent},
                                  .pack_folder_count = folder && names[0],
                                  .only_packs = names};
    mg_catalog *catalog = NULL;
    MG_TRY(mg_catalog_open(&options, &catalog, error));
    mg_inspect_site_levels(catalog, content, true, faults);
    mg_catalog_release(catalog);
    return MG_OK;
}

static double percent(int64_t part, int64_t whole)
{
    return whole ? 100 * (double)part / (double)whole : 0;
}

/* `place` is NULL for what another pack gave. */
static void warn_of(const mg_faults *faults, const char *place, const char *name, const char *complaint)
{
    mg_error warning;
    mg_error_set(&warning, "%s%s %s", place ? place : "", name, complaint);
    if (place && faults->warn)
        faults->warn(faults->context, warning.detail);
}

static void print_terrains(const mg_content *content, const mg_census *census, const mg_faults *faults)
{
    const mg_terrain_rule *rules[MG_MAX_TILES] = {0};
    for (size_t i = content->terrain_rule_count; i-- > 0;)
        rules[content->terrain_rules[i].terrain] = &content->terrain_rules[i];
    printf("%-24s%12s%12s\n", "Terrains", "near home", "anywhere");
    for (size_t id = 0; id < content->legend.count; id++) {
        int64_t near = census->terrains[MG_NEAR_HOME][id];
        int64_t far = census->terrains[MG_ANYWHERE][id];
        if (rules[id] || (id < MG_TERRAIN_COUNT && near + far > 0))
            printf(NAME_COLUMN "%11.2f%%%11.2f%%\n", content->legend.entries[id].name,
                   percent(near, census->cells[MG_NEAR_HOME]), percent(far, census->cells[MG_ANYWHERE]));
        if (rules[id] && near + far == 0 && !census->seen[id])
            warn_of(faults, rules[id]->habitat.place, content->legend.entries[id].name,
                    "was found nowhere: no ground matches it, or later terrains cover it all");
    }
}

static void print_sites(const mg_content *content, const mg_census *census, const mg_faults *faults)
{
    if (content->sites.count)
        printf("%-24s%12s\n", "Sites", "of all");
    for (size_t i = 0; i < content->sites.count; i++) {
        const mg_site_kind *kind = &content->sites.kinds[i];
        printf(NAME_COLUMN "%11.1f%%\n", kind->kind, percent(census->sites[i], census->site_total));
        if (census->sites[i] == 0)
            warn_of(faults, kind->habitat.place, kind->kind,
                    "was found nowhere: no ground matches it, or its weight is too small");
    }
}

static void print_unique(const mg_landmark_kind *kind, mg_landmark_count count, const mg_faults *faults)
{
    printf(NAME_COLUMN "once, %d to %d cells from the origin\n", kind->kind, count.nearest, count.farthest);
    if (count.found < count.tried)
        warn_of(faults, kind->habitat.place, kind->kind, "fits nowhere in some worlds");
    else if (count.nearest < kind->distance.low || count.farthest > kind->distance.high)
        warn_of(faults, kind->habitat.place, kind->kind, "finds no ground at its distance in some worlds");
}

static void print_landmarks(const mg_content *content, const mg_census *census, const mg_faults *faults)
{
    if (content->landmark_count)
        puts("Landmarks");
    for (size_t i = 0; i < content->landmark_count; i++) {
        const mg_landmark_kind *kind = &content->landmarks[i];
        mg_landmark_count count = census->landmarks[i];
        if (!kind->spacing) {
            print_unique(kind, count, faults);
            continue;
        }
        printf(NAME_COLUMN "in %.0f%% of squares of %d cells\n", kind->kind,
               percent(count.found, count.tried), kind->spacing);
        if (count.found == 0)
            warn_of(faults, kind->habitat.place, kind->kind,
                    "was found nowhere: its ground is rare or too narrow, or earlier landmarks crowd it out");
    }
}

static void print_scatter(const mg_content *content, const mg_census *census, const mg_faults *faults)
{
    int64_t cells = census->cells[MG_NEAR_HOME] + census->cells[MG_ANYWHERE];
    if (content->scatter_count)
        printf("%-24s%12s\n", "Scatter", "in a chunk");
    for (size_t i = 0; i < content->scatter_count; i++) {
        const mg_scatter_kind *kind = &content->scatter[i];
        printf(NAME_COLUMN "%12.2f\n", kind->type,
               (double)census->scatter[i] * MG_CHUNK_SIZE * MG_CHUNK_SIZE / (double)cells);
        if (census->scatter[i] == 0)
            warn_of(faults, kind->habitat.place, kind->type,
                    census->scatter_ground[i]
                        ? "was found nowhere: its `where` never holds, or its density is tiny"
                        : "was found nowhere: nor was any terrain that it is on");
    }
}

mg_status mg_print_census(const mg_content *content, int preset, const mg_faults *faults, mg_error *error)
{
    mg_world world = {.generation = MG_NEWEST_GENERATION, .content = content};
    mg_preset_fill(preset, world.settings);
    mg_census *census = malloc(sizeof *census);
    mg_status status = census ? mg_take_census(&world, census, error) : mg_no_memory(error);
    if (status == MG_OK) {
        printf("In samples of the land of preset %s:\n", mg_preset_name(preset));
        print_terrains(content, census, faults);
        print_sites(content, census, faults);
        print_landmarks(content, census, faults);
        print_scatter(content, census, faults);
    }
    free(census);
    return status;
}

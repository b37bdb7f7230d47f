/* What an export stores of itself: which world it shows, so that only more of the same is ever added to it,
 * and how much of that world it holds. */
#pragma once

#include "cli/export/plan.h"

/* Rises if the layout of what is stored ever changes. */
enum { MG_EXPORT_FORMAT = 1 };

typedef struct {
    char release[32];       /* That began the export. */
    mg_export_range whole;  /* Round all that it holds once this run is over. */
    mg_export_range before; /* The same before this run, if it `held` anything. */
    mg_export_range shown;  /* Where a viewer opens: what was last added to the whole. */
    bool held;
} mg_manifest;

/* For a new export. */
mg_manifest mg_manifest_of(const mg_plan *plan);

/* Refuses unless `stored`, the manifest found at `place` or NULL, is of the plan's world and format. A plan
 * that names no generation takes that of the manifest. Releases `stored`. */
MG_MUST_USE mg_status mg_manifest_resume(mg_manifest *manifest, mg_plan *plan, const char *place,
                                         json_t *stored, mg_error *error);
MG_MUST_USE mg_status mg_refuse_foreign(const char *place, mg_error *error);

/* True unless the export held the plan's range already. */
bool mg_manifest_grows(const mg_manifest *manifest);

/* It has the range only once `finished`. NULL if memory runs out. */
json_t *mg_manifest_write(const mg_manifest *manifest, const mg_plan *plan, bool finished);

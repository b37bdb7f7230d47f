#include "cli/export/manifest.h"

#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

mg_manifest mg_manifest_of(const mg_plan *plan)
{
    return (mg_manifest){.release = MG_RELEASE, .whole = plan->range, .shown = plan->range};
}

mg_status mg_refuse_foreign(const char *place, mg_error *error)
{
    return mg_fail(error, MG_INVALID, "%s holds something that is not a mapgen export; choose another path",
                   place);
}

static const char *area_key(const mg_plan *plan)
{
    return plan->kind == MG_EXPORT_WORLD ? "chunks" : "area";
}

static json_t *identity_of(const mg_plan *plan)
{
    return json_pack("{s:i, s:s, s:s, s:s*, s:s*}", "export_format", MG_EXPORT_FORMAT, "format", plan->suffix,
                     "query", plan->query, "theme", plan->theme, "art", plan->art[0] ? plan->art : NULL);
}

/* Passes `object` on with the range added, or releases it and returns NULL. */
static json_t *with_range(json_t *object, const mg_plan *plan, const mg_export_range *range)
{
    const mg_box *box = &range->area;
    json_t *zoom =
        plan->kind == MG_EXPORT_WORLD ? NULL : json_pack("[i,i]", range->min_zoom, range->max_zoom);
    json_t *members = json_pack("{s:o*, s:[I,I,I,I]}", "zoom", zoom, area_key(plan), (json_int_t)box->x,
                                (json_int_t)box->y, (json_int_t)box->width, (json_int_t)box->height);
    if (json_object_update_new(object, members) == 0)
        return object;
    json_decref(object);
    return NULL;
}

json_t *mg_manifest_write(const mg_manifest *manifest, const mg_plan *plan, bool finished)
{
    json_t *document = identity_of(plan);
    bool failed = json_object_set_new(document, "release", json_string(manifest->release));
    if (finished && plan->kind != MG_EXPORT_WORLD)
        failed |=
            json_object_set_new(document, "shown", with_range(json_object(), plan, &manifest->shown)) != 0;
    if (!failed)
        return finished ? with_range(document, plan, &manifest->whole) : document;
    json_decref(document);
    return NULL;
}

static bool read_range(json_t *object, const mg_plan *plan, mg_export_range *range)
{
    const int64_t reach = plan->kind == MG_EXPORT_WORLD ? INT32_MAX + INT64_C(1) : MG_PYRAMID_REACH;
    json_int_t box[4] = {0};
    int zoom[2] = {0};
    if (json_unpack(object, "{s:[I,I,I,I!], s?[i,i!]}", area_key(plan), &box[0], &box[1], &box[2], &box[3],
                    "zoom", &zoom[0], &zoom[1]) != 0)
        return false;
    for (int axis = 0; axis < 2; axis++)
        if (box[axis] < -reach || box[axis] >= reach || box[axis + 2] < 1 ||
            box[axis + 2] > reach - box[axis])
            return false;
    if (zoom[0] < 0 || zoom[0] > zoom[1] || zoom[1] > MG_MAX_ZOOM)
        return false;
    *range = (mg_export_range){zoom[0], zoom[1], {box[0], box[1], box[2], box[3]}};
    return true;
}

static mg_export_range round_both(const mg_export_range *a, const mg_export_range *b)
{
    int64_t x = MG_MIN(a->area.x, b->area.x);
    int64_t y = MG_MIN(a->area.y, b->area.y);
    return (mg_export_range){MG_MIN(a->min_zoom, b->min_zoom),
                             MG_MAX(a->max_zoom, b->max_zoom),
                             {x, y, MG_MAX(a->area.x + a->area.width, b->area.x + b->area.width) - x,
                              MG_MAX(a->area.y + a->area.height, b->area.y + b->area.height) - y}};
}

bool mg_manifest_grows(const mg_manifest *manifest)
{
    const mg_export_range *a = &manifest->before;
    const mg_export_range *b = &manifest->whole;
    return !manifest->held || a->min_zoom != b->min_zoom || a->max_zoom != b->max_zoom ||
           a->area.width != b->area.width || a->area.height != b->area.height;
}

static mg_status compare(json_t *ours, const char *place, const json_t *stored, mg_error *error)
{
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(ours, key, value)
    {
        json_t *theirs = json_object_get(stored, key);
        if (json_equal(value, theirs))
            continue;
        char *was = json_dumps(theirs, JSON_ENCODE_ANY | JSON_COMPACT);
        char *is = json_dumps(value, JSON_ENCODE_ANY | JSON_COMPACT);
        mg_error_set(error,
                     "%s holds a different export, whose %s is %.140s, not %.140s; choose another path",
                     place, key, was ? was : "unknown", is ? is : "this one's");
        free(was);
        free(is);
        return MG_INVALID;
    }
    return ours ? MG_OK : mg_no_memory(error);
}

/* A stored query ends with its version. If the plan's world cannot have that one, the comparison will say so.
 */
static void take_generation(mg_plan *plan, const json_t *stored)
{
    const char *query = json_string_value(json_object_get(stored, "query"));
    const char *version = query ? strstr(query, "&version=") : NULL;
    mg_error unused;
    if (version && strcmp(query, plan->query) != 0 && !strchr(version + 1, '&'))
        (void)!mg_plan_pin(plan, version + strlen("&version="), &unused);
}

static mg_status resume(mg_manifest *manifest, mg_plan *plan, const char *place, json_t *stored,
                        mg_error *error)
{
    const char *release = json_string_value(json_object_get(stored, "release"));
    if (!json_object_get(stored, "export_format") || !release)
        return mg_refuse_foreign(place, error);
    take_generation(plan, stored);
    json_t *ours = identity_of(plan);
    if (json_object_get(stored, "art") && !plan->art[0])
        json_object_set_new(ours, "art", json_null());
    mg_status status = compare(ours, place, stored, error);
    json_decref(ours);
    MG_TRY(status);

    snprintf(manifest->release, sizeof manifest->release, "%.*s", (int)strspn(release, "0123456789."),
             release);
    manifest->held = read_range(stored, plan, &manifest->before);
    if (manifest->held)
        manifest->whole = round_both(&manifest->before, &plan->range);
    if (!mg_manifest_grows(manifest) && !read_range(json_object_get(stored, "shown"), plan, &manifest->shown))
        manifest->shown = manifest->whole;
    return MG_OK;
}

mg_status mg_manifest_resume(mg_manifest *manifest, mg_plan *plan, const char *place, json_t *stored,
                             mg_error *error)
{
    mg_status status = resume(manifest, plan, place, stored, error);
    json_decref(stored);
    return status;
}

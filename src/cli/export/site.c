/* A folder of tiles, with all that makes it a web site: a page, a style, TileJSON and metadata.json. Where
 * the style also draws on pictures, they go in a folder of their own inside it. */
#include "base/asset.h"
#include "cli/export/folder.h"
#include "cli/export/metadata.h"
#include "service/json_text.h"

#include <stdlib.h>
#include <string.h>

extern const mg_asset mg_site_files[], mg_viewer_files[];

#define HEIGHTS "&style=terrarium"

enum { SET_NAME_SIZE = 24 };

static bool has_heights(const mg_plan *plan)
{
    return strstr(plan->query, HEIGHTS);
}

/* The type of the source in the style that shows the plan's own tiles. */
static const char *own_type(const mg_plan *plan)
{
    return mg_plan_is_vector(plan) ? "vector" : has_heights(plan) ? "raster-dem" : "raster";
}

static mg_status fetch_style(const mg_plan *plan, json_t **style, mg_error *error)
{
    const char *query = plan->query;
    const char *heights = strstr(query, HEIGHTS);
    if (heights)
        return mg_plan_fetch(plan, style, error, "/style.json?%.*s%s&terrain=true", (int)(heights - query),
                             query, heights + strlen(HEIGHTS));
    return mg_plan_fetch(plan, style, error, "/style.json?%s%s%s", query, plan->theme ? "&theme=" : "",
                         plan->theme ? plan->theme : "");
}

static json_t *link_to(const mg_plan *plan, const char *first, const char *second)
{
    return json_pack("s+++", plan->url ? plan->url : "", plan->url ? "/" : "", first, second);
}

/* `prefix` is the folder of the tiles, with its slash, or empty. */
static json_t *describe(const mg_export *export, const mg_plan *plan, const char *prefix)
{
    json_t *tilejson = json_copy(plan->tilejson);
    json_t *urls = json_pack(
        "[o]", link_to(plan, prefix, mg_plan_is_vector(plan) ? "{z}/{x}/{y}.mvt" : "{z}/{x}/{y}.png"));
    if (json_object_set_new(tilejson, "tiles", urls) == 0 && mg_metadata_narrow(tilejson, &export->manifest))
        return tilejson;
    json_decref(tilejson);
    return NULL;
}

/* The pictures of a source, in a folder that has the name of their style; and NAME.json, their TileJSON. */
static mg_status add_pictures(const mg_folder *folder, const json_t *source, char document[MG_ITEM_NAME_SIZE],
                              mg_error *error)
{
    mg_export *export = folder->export;
    const char *url = json_string_value(json_array_get(json_object_get(source, "tiles"), 0));
    const char *style = strstr(url, "&style=") + strlen("&style=");
    int length = (int)strcspn(style, "&");
    char prefix[SET_NAME_SIZE];
    snprintf(prefix, sizeof prefix, "%.*s/", length, style);
    snprintf(document, MG_ITEM_NAME_SIZE, "%.*s.json", length, style);

    mg_plan pictures;
    mg_status status = mg_plan_vary(&export->plan, strchr(url, '?') + 1, &pictures, error);
    if (status == MG_OK)
        status = mg_folder_fill(folder, &pictures, prefix, error);
    if (status == MG_OK)
        status = mg_folder_put_json(folder, document, describe(export, &pictures, prefix), error);
    mg_plan_free(&pictures);
    return status;
}

/* A source that names its TileJSON need not change when the export is extended. */
static mg_status add_source(const mg_folder *folder, json_t *source, mg_error *error)
{
    const mg_plan *plan = &folder->export->plan;
    char document[MG_ITEM_NAME_SIZE] = "tiles.json";
    if (strcmp(json_string_value(json_object_get(source, "type")), own_type(plan)) != 0)
        MG_TRY(add_pictures(folder, source, document, error));
    json_object_del(source, "tiles");
    json_object_del(source, "minzoom");
    json_object_del(source, "maxzoom");
    return json_object_set_new(source, "url", link_to(plan, document, "")) == 0 ? MG_OK : mg_no_memory(error);
}

/* A style that is there may have been edited, so only the links of its sources are kept up to date. */
static mg_status write_style(const mg_folder *folder, json_t *style, mg_error *error)
{
    const char *name = "style.json";
    if (!mg_folder_has(folder, name)) {
        mg_extent at = mg_extent_of(&folder->export->manifest);
        int zoom =
            at.zoom - (at.zoom > folder->export->manifest.whole.min_zoom); /* MapLibre's is one less. */
        if (json_object_update_new(
                style, json_pack("{s:[f,f], s:i}", "center", at.longitude, at.latitude, "zoom", zoom)))
            return mg_no_memory(error);
        return mg_folder_put_json(folder, name, json_incref(style), error);
    }
    json_t *edited = mg_folder_load_json(folder, name);
    if (!edited)
        return MG_OK;
    const char *key = NULL;
    json_t *source = NULL;
    json_object_foreach(json_object_get(style, "sources"), key, source)
    {
        json_t *theirs = json_object_get(json_object_get(edited, "sources"), key);
        json_object_update_existing(theirs, json_object_get(theirs, "url") ? source : NULL);
    }
    return mg_folder_put_json(folder, name, edited, error);
}

static mg_status offer_asset(const mg_folder *folder, const char *name, const mg_asset *file, mg_error *error)
{
    return mg_folder_offer(folder, name, file->bytes, file->size, error);
}

static mg_status write_page(const mg_folder *folder, mg_error *error)
{
    if (strcmp(own_type(&folder->export->plan), "raster") != 0)
        return offer_asset(folder, "index.html", mg_asset_find(mg_site_files, "styled.html"), error);
    for (const mg_asset *file = mg_viewer_files; file->name; file++)
        if (strncmp(file->name, "leaflet/", strlen("leaflet/")) == 0)
            MG_TRY(offer_asset(folder, file->name, file, error));
    return offer_asset(folder, "index.html", mg_asset_find(mg_site_files, "pictures.html"), error);
}

/* The page takes the TileJSON from a script, since one opened from the disk may not fetch a file. */
static mg_status write_descriptions(const mg_folder *folder, mg_error *error)
{
    const mg_export *export = folder->export;
    json_t *tilejson = describe(export, &export->plan, "");
    mg_buffer script = {0};
    mg_buffer_text(&script, "const tilejson = ");
    mg_buffer_json(&script, tilejson, JSON_INDENT(2) | JSON_ENSURE_ASCII);
    mg_status status = mg_folder_put_json(folder, "tiles.json", tilejson, error);
    if (status == MG_OK)
        status = mg_folder_put(folder, 0, "tiles.js", &script, error);
    mg_buffer_free(&script);
    MG_TRY(status);
    return mg_folder_put_json(folder, "metadata.json", mg_metadata_rows(&export->manifest, &export->plan),
                              error);
}

static mg_status write_site(const mg_folder *folder, json_t *style, mg_error *error)
{
    MG_TRY(mg_folder_fill(folder, &folder->export->plan, "", error));
    const char *key = NULL;
    json_t *source = NULL;
    json_object_foreach(json_object_get(style, "sources"), key, source)
    {
        MG_TRY(add_source(folder, source, error));
    }
    MG_TRY(write_descriptions(folder, error));
    MG_TRY(write_style(folder, style, error));
    MG_TRY(write_page(folder, error));
    return mg_folder_finish(folder, error);
}

mg_status mg_export_site(mg_export *export, mg_error *error)
{
    /* Once before anything is written, to refuse a bad theme; and again in the generation of what is there.
     */
    json_t *style = NULL;
    MG_TRY(fetch_style(&export->plan, &style, error));
    json_decref(style);
    style = NULL;
    mg_folder folder;
    MG_TRY(mg_folder_open(export, strlen(export->plan.path), false, &folder, error));
    mg_status status = fetch_style(&export->plan, &style, error);
    if (status == MG_OK)
        status = write_site(&folder, style, error);
    json_decref(style);
    mg_folder_close(&folder);
    return status;
}

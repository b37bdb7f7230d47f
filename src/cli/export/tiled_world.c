/* A Tiled world: NAME.world lists the maps in the folder NAME. It is written last, so if it exists, all that
 * it lists is there. */
#include "cli/export/folder.h"

#include "cli/whole_file.h"
#include "encode/encode.h"
#include "service/json_text.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Each release numbers its sprites anew, so the maps that it adds to an older export need their own tileset.
 */
#define LATER_TILESET "tileset-" MG_RELEASE ".png"

typedef struct {
    mg_folder folder;
    mg_buffer tileset;
    int chunk_pixels;
    int64_t left, top; /* The chunk at pixel (0, 0). */
} tiled_world;

static mg_status make_tileset(tiled_world *world, mg_error *error)
{
    mg_job *job = NULL;
    MG_TRY(mg_plan_open_chunk(&world->folder.export->plan, &job, error));
    mg_arena arena = {0};
    int tile_size = 0;
    mg_status status = mg_job_tileset(job, &arena, &world->tileset, &tile_size, error);
    world->chunk_pixels = MG_CHUNK_SIZE * tile_size;
    mg_job_close(job);
    mg_arena_reset(&arena, 0);
    return status == MG_OK && world->tileset.failed ? mg_no_memory(error) : status;
}

/* Tiled holds positions in 32 bits, so chunks that are too far out are placed from their own corner. */
static int64_t origin_of(const tiled_world *world, int64_t first, int64_t count)
{
    return (llabs(first) + count) * world->chunk_pixels > INT32_MAX / 2 ? first : 0;
}

static bool is_in_reach(const tiled_world *world, int64_t from_origin, int64_t count)
{
    return (llabs(from_origin) + count) * world->chunk_pixels <= INT32_MAX;
}

static mg_status choose_origin(tiled_world *world, mg_error *error)
{
    mg_export *export = world->folder.export;
    mg_manifest *manifest = &export->manifest;
    const mg_box *first = manifest->held ? &manifest->before.area : &manifest->whole.area;
    const mg_box *whole = &manifest->whole.area;
    world->left = origin_of(world, first->x, first->width);
    world->top = origin_of(world, first->y, first->height);
    if (world->left == origin_of(world, whole->x, whole->width) &&
        world->top == origin_of(world, whole->y, whole->height) &&
        is_in_reach(world, whole->x - world->left, whole->width) &&
        is_in_reach(world, whole->y - world->top, whole->height))
        return MG_OK;
    return mg_fail(error, MG_INVALID,
                   "Tiled cannot place those chunks beside the ones in %s, so far out; choose another path",
                   export->plan.path);
}

/* Adds the plan's maps that the list lacks. False if memory runs out. */
static bool list_maps(const tiled_world *world, json_t *maps)
{
    const mg_plan *plan = &world->folder.export->plan;
    const int pixels = world->chunk_pixels;
    json_t *listed = json_object();
    int failed = !listed;
    for (size_t i = 0; i < json_array_size(maps); i++) {
        const char *file = json_string_value(json_object_get(json_array_get(maps, i), "fileName"));
        failed |= file && json_object_set(listed, basename(file), json_true());
    }
    for (int64_t i = 0; i < plan->count; i++) {
        mg_item item = mg_plan_item(plan, i);
        char name[MG_ITEM_NAME_SIZE];
        mg_item_name(plan, item, name);
        if (!json_object_get(listed, name))
            failed |= json_array_append_new(
                maps, json_pack("{s:s++, s:i, s:i, s:i, s:i}", "fileName", basename(world->folder.path), "/",
                                name, "x", (int)(item.x - world->left) * pixels, "y",
                                (int)(item.y - world->top) * pixels, "width", pixels, "height", pixels));
    }
    json_decref(listed);
    return !failed;
}

/* Its owner may have edited the one that is there, so it is only added to. */
static mg_status write_list(const tiled_world *world, mg_error *error)
{
    const char *path = world->folder.export->plan.path;
    bool exists = access(path, F_OK) == 0;
    json_t *document =
        exists ? json_load_file(path, 0, NULL) : json_pack("{s:s, s:[]}", "type", "world", "maps");
    json_t *maps = json_object_get(document, "maps");
    size_t count = json_array_size(maps);
    mg_buffer text = {0};
    mg_status status = MG_OK;
    if (exists && !json_is_array(maps) && mg_manifest_grows(&world->folder.export->manifest))
        status = mg_fail(error, MG_INVALID, "%s has no list of maps to add the new ones to", path);
    else if ((json_is_array(maps) || !exists) && !list_maps(world, maps))
        status = mg_no_memory(error);
    if (status == MG_OK && json_array_size(maps) > count) {
        mg_buffer_json(&text, document, JSON_INDENT(2));
        status = text.failed ? mg_no_memory(error) : mg_write_whole_file(path, text.bytes, text.size, error);
    }
    json_decref(document);
    mg_buffer_free(&text);
    return status;
}

static mg_status write_all(tiled_world *world, mg_error *error)
{
    mg_folder *folder = &world->folder;
    mg_export *export = folder->export;
    MG_TRY(make_tileset(world, error));
    MG_TRY(choose_origin(world, error));
    folder->tileset = strcmp(export->manifest.release, MG_RELEASE) != 0 ? LATER_TILESET : NULL;
    MG_TRY(mg_folder_offer(folder, folder->tileset ? folder->tileset : MG_TILESET_FILE, world->tileset.bytes,
                           world->tileset.size, error));
    MG_TRY(mg_folder_fill(folder, &export->plan, "", error));
    MG_TRY(write_list(world, error));
    return mg_folder_finish(folder, error);
}

mg_status mg_export_tiled_world(mg_export *export, mg_error *error)
{
    const char *path = export->plan.path;
    tiled_world world = {0};
    MG_TRY(mg_folder_open(export, strlen(path) - strlen(".world"), access(path, F_OK) == 0, &world.folder,
                          error));
    mg_status status = write_all(&world, error);
    mg_buffer_free(&world.tileset);
    mg_folder_close(&world.folder);
    return status;
}

/* A Tiled world: NAME.world lists the maps in the folder NAME. It is written last, so if it exists it is
 * whole. */
#include "cli/export/folder.h"

#include "cli/whole_file.h"
#include "content/tileset/builtin.h"
#include "encode/encode.h"
#include "service/json_text.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { CHUNK_PIXELS = MG_CHUNK_SIZE * MG_SPRITE_SIZE };

static mg_status write_tileset(const mg_folder *folder, mg_error *error)
{
    if (mg_folder_has(folder, MG_TILESET_FILE))
        return MG_OK;
    mg_art art = {0};
    MG_TRY(mg_tileset_builtin(&art.tileset, error));
    mg_arena arena = {0};
    mg_buffer png = {0};
    mg_status status = mg_write_tileset(&art, &arena, &png, error);
    if (status == MG_OK)
        status = mg_folder_put(folder, 0, MG_TILESET_FILE, &png, error);
    mg_buffer_free(&png);
    mg_arena_reset(&arena, 0);
    return status;
}

/* Tiled holds positions in 32 bits, so chunks that are too far out are placed from their own corner. */
static int64_t origin_of(int64_t first, int64_t count)
{
    return (llabs(first) + count) * CHUNK_PIXELS > INT32_MAX / 2 ? first : 0;
}

static json_t *list_maps(const mg_folder *folder)
{
    const mg_plan *plan = folder->plan;
    int64_t left = origin_of(plan->area.x, plan->area.width);
    int64_t top = origin_of(plan->area.y, plan->area.height);
    json_t *maps = json_array();
    for (int64_t i = 0; i < plan->count; i++) {
        mg_item item = mg_plan_item(plan, i);
        char name[MG_ITEM_NAME_SIZE];
        mg_item_name(plan, item, name);
        mg_json_append(&maps, json_pack("{s:s++, s:i, s:i, s:i, s:i}", "fileName", basename(folder->path),
                                        "/", name, "x", (int)(item.x - left) * CHUNK_PIXELS, "y",
                                        (int)(item.y - top) * CHUNK_PIXELS, "width", CHUNK_PIXELS, "height",
                                        CHUNK_PIXELS));
    }
    return maps;
}

static mg_status write_world(const mg_folder *folder, mg_error *error)
{
    json_t *world = json_pack("{s:s, s:o}", "type", "world", "maps", list_maps(folder));
    mg_buffer text = {0};
    mg_buffer_json(&text, world, JSON_INDENT(2));
    json_decref(world);
    mg_status status = text.failed ? mg_no_memory(error)
                                   : mg_write_whole_file(folder->plan->path, text.bytes, text.size, error);
    mg_buffer_free(&text);
    return status;
}

static mg_status write_all(mg_export *export, mg_folder *folder, mg_error *error)
{
    mg_store store = mg_folder_store(folder);
    MG_TRY(write_tileset(folder, error));
    MG_TRY(mg_export_fill(export, &store, error));
    /* Its owner may have edited the one that is there. */
    return access(export->plan.path, F_OK) == 0 ? MG_OK : write_world(folder, error);
}

mg_status mg_export_tiled_world(mg_export *export, mg_error *error)
{
    const char *path = export->plan.path;
    mg_folder folder;
    MG_TRY(mg_folder_open(&export->plan, strlen(path) - strlen(".world"), access(path, F_OK) == 0, &folder,
                          error));
    mg_status status = write_all(export, &folder, error);
    mg_folder_close(&folder);
    return status;
}

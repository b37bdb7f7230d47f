#include "encode/atlas_png.h"

#include "encode/encode.h"
#include "encode/text.h"

#include <stdatomic.h>
#include <stdlib.h>

typedef struct {
    size_t size;
    char bytes[];
} kept_picture;

/* It lasts as long as the tileset. Of threads that race, one keeps its copy. */
static mg_status keep(const mg_tileset *tileset, const char *bytes, size_t size, mg_error *error)
{
    kept_picture *copy = malloc(sizeof *copy + size);
    if (!copy)
        return mg_no_memory(error);
    copy->size = size;
    memcpy(copy->bytes, bytes, size);
    const void *none = NULL;
    if (!atomic_compare_exchange_strong(&tileset->learnt->picture, &none, copy))
        free(copy);
    return MG_OK; /* NOLINT(clang-analyzer-unix.Malloc): the exchange has stored it. */
}

/* Every zip holds the whole tileset, which would take longer than the map, so that is compressed only once.
 */
mg_status mg_write_atlas(const mg_atlas *atlas, mg_arena *arena, mg_buffer *out, mg_error *error)
{
    const mg_tileset *tileset = atlas->art.tileset;
    bool is_whole = !atlas->art.own && atlas->count == tileset->sprite_count - 1;
    const kept_picture *kept = is_whole ? atomic_load(&tileset->learnt->picture) : NULL;
    if (kept) {
        mg_buffer_add(out, kept->bytes, kept->size);
        return mg_written(out, error);
    }
    size_t start = out->size;
    mg_image image;
    MG_TRY(mg_atlas_image(atlas, arena, &image, error));
    MG_TRY(mg_write_png(&image, arena, out, error));
    return is_whole ? keep(tileset, out->bytes + start, out->size - start, error) : MG_OK;
}

mg_status mg_write_tileset(const mg_art *art, mg_arena *arena, mg_buffer *out, mg_error *error)
{
    mg_atlas atlas;
    MG_TRY(mg_atlas_lay_out(art, NULL, arena, &atlas, error));
    return mg_write_atlas(&atlas, arena, out, error);
}

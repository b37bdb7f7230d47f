/* Cuts a pack's images into tiles. */
#include "content/tileset/art_draft.h"

#include "base/numbers.h"
#include "content/files/relative.h"
#include "content/image/png_read.h"

#include <string.h>

enum { ALPHA = 3 };

typedef struct {
    int32_t size, color_key;
    uint8_t *pixels;
    bool *opaque;
} tile_store;

static bool make_store(const mg_art_draft *draft, const mg_tile_grid *grid, int64_t count, tile_store *store)
{
    mg_faults *faults = draft->section->faults;
    int32_t size = grid->width;
    *store = (tile_store){size, grid->color_key, NULL, NULL};
    if (count > MG_MAX_OWN_TILES || count * size * size > MG_IMAGE_MAX_PIXELS) {
        mg_fault(faults, MG_TOO_LARGE, "%s: more than the limit of %d tiles, or %d pixels in all",
                 draft->file, MG_MAX_OWN_TILES, MG_IMAGE_MAX_PIXELS);
        return false;
    }
    store->pixels = mg_arena_zeroed(draft->section->arena, (size_t)count * size * size, MG_BITMAP_CHANNELS);
    store->opaque = MG_ZEROED(draft->section->arena, bool, count);
    draft->art->tile_size = size;
    draft->art->tile_count = (int32_t)count;
    draft->art->pixels = store->pixels;
    draft->art->opaque = store->opaque;
    if (store->pixels && store->opaque)
        return true;
    mg_fault_no_memory(faults);
    return false;
}

/* Clear pixels all become zeros, so that they compress well. */
static void cut(const tile_store *store, int32_t tile, const mg_bitmap *image, int32_t left, int32_t top)
{
    uint8_t *pixel = store->pixels + (size_t)tile * store->size * store->size * MG_BITMAP_CHANNELS;
    bool opaque = true;
    for (int32_t y = top; y < top + store->size; y++) {
        const uint8_t *source = image->pixels + ((size_t)y * image->width + left) * MG_BITMAP_CHANNELS;
        for (int32_t x = 0; x < store->size; x++, source += MG_BITMAP_CHANNELS, pixel += MG_BITMAP_CHANNELS) {
            if (source[ALPHA] && (source[0] << 16 | source[1] << 8 | source[2]) != store->color_key)
                memcpy(pixel, source, MG_BITMAP_CHANNELS);
            opaque &= pixel[ALPHA] == UINT8_MAX;
        }
    }
    store->opaque[tile] = opaque;
}

/* As Tiled counts them: there need be no margin after the last. */
static int32_t tiles_along(int32_t length, const mg_tile_grid *grid)
{
    return MG_MAX(length - grid->margin + grid->spacing, 0) / (grid->width + grid->spacing);
}

bool mg_cut_tiles(mg_art_draft *draft, const mg_asset *image, const mg_tile_grid *grid)
{
    mg_bitmap bitmap;
    if (!mg_png_read(image, draft->section->scratch, &bitmap, draft->section->faults))
        return false;
    int32_t columns = tiles_along(bitmap.width, grid), rows = tiles_along(bitmap.height, grid);
    if (columns == 0 || rows == 0)
        return mg_fault(draft->section->faults, MG_INVALID, "%s: %dx%d pixels hold no tile of %dx%d",
                        image->name, bitmap.width, bitmap.height, grid->width, grid->width);
    tile_store store;
    if (!make_store(draft, grid, (int64_t)columns * rows, &store))
        return false;
    int32_t step = grid->width + grid->spacing;
    for (int32_t tile = 0; tile < columns * rows; tile++)
        cut(&store, tile, &bitmap, grid->margin + tile % columns * step,
            grid->margin + tile / columns * step);
    return true;
}

static bool read_near(const mg_art_draft *draft, const char *path, mg_asset *image)
{
    size_t index = 0;
    const mg_document *document = draft->source->document;
    const char *from = draft->file + (document->pack_name ? strlen(document->pack_name) + strlen("/") : 0);
    return mg_pack_files_find_from(document->files, from, path, &index, draft->section->faults) &&
           mg_section_file_at(draft->section, draft->source, index, image);
}

static bool cut_single(const mg_art_draft *draft, const tile_store *store, const mg_tiled_tile *tile)
{
    mg_arena_mark mark = mg_arena_here(draft->section->scratch);
    mg_asset image;
    mg_bitmap bitmap;
    if (!read_near(draft, tile->image, &image) ||
        !mg_png_read(&image, draft->section->scratch, &bitmap, draft->section->faults))
        return false;
    if (bitmap.width != store->size || bitmap.height != store->size)
        return mg_fault(draft->section->faults, MG_INVALID,
                        "%s: %dx%d pixels, where the tiles of %s are %dx%d", image.name, bitmap.width,
                        bitmap.height, draft->file, store->size, store->size);
    cut(store, tile->id, &bitmap, 0, 0);
    mg_arena_rewind(draft->section->scratch, mark);
    return true;
}

static bool cut_collection(const mg_art_draft *draft, const mg_tiled_tileset *tileset)
{
    int32_t count = 0;
    for (size_t i = 0; i < tileset->tile_count; i++)
        count = tileset->tiles[i].image ? MG_MAX(count, tileset->tiles[i].id + 1) : count;
    if (count == 0)
        return mg_fault(draft->section->faults, MG_INVALID, "%s: the tileset has no image", draft->file);
    if (tileset->tile_count > (size_t)MG_MAX_OWN_NAMES)
        return mg_fault(draft->section->faults, MG_TOO_LARGE, "%s: more than the limit of %d images",
                        draft->file, MG_MAX_OWN_NAMES);
    tile_store store;
    bool done = make_store(draft, &tileset->grid, count, &store);
    for (size_t i = 0; done && i < tileset->tile_count; i++)
        done = !tileset->tiles[i].image || cut_single(draft, &store, &tileset->tiles[i]);
    return done;
}

bool mg_cut_tiled_tiles(mg_art_draft *draft, const mg_tiled_tileset *tileset)
{
    const mg_tile_grid *grid = &tileset->grid;
    if (grid->width != grid->height || grid->width < MG_MIN_TILE_SIZE || grid->width > MG_MAX_TILE_SIZE)
        return mg_fault(draft->section->faults, MG_INVALID,
                        "%s: tiles must be square, from %d to %d pixels a side, not %dx%d", draft->file,
                        MG_MIN_TILE_SIZE, MG_MAX_TILE_SIZE, grid->width, grid->height);
    mg_asset image;
    if (!tileset->image)
        return cut_collection(draft, tileset);
    return read_near(draft, tileset->image, &image) && mg_cut_tiles(draft, &image, grid);
}

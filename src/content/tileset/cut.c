/* Cuts a pack's images into tiles. */
#include "content/tileset/cut.h"

#include "base/numbers.h"
#include "content/files/relative.h"
#include "content/tileset/art_draft.h"

#include <string.h>

enum { ALPHA = 3 };

/* As Tiled counts them: there need be no margin after the last. */
static int32_t tiles_along(int32_t length, const mg_tile_grid *grid)
{
    return MG_MAX(length - grid->margin + grid->spacing, 0) / (grid->width + grid->spacing);
}

int64_t mg_count_tiles(const mg_bitmap *image, const mg_tile_grid *grid)
{
    return (int64_t)tiles_along(image->width, grid) * tiles_along(image->height, grid);
}

/* Clear pixels all become zeros, so that they compress well. Returns the end of what it wrote. */
static uint8_t *cut(const mg_bitmap *image, const mg_tile_grid *grid, int32_t left, int32_t top,
                    uint8_t *pixel)
{
    for (int32_t y = top; y < top + grid->width; y++) {
        const uint8_t *source = image->pixels + ((size_t)y * image->width + left) * MG_BITMAP_CHANNELS;
        for (int32_t x = 0; x < grid->width; x++, source += MG_BITMAP_CHANNELS, pixel += MG_BITMAP_CHANNELS) {
            if (source[ALPHA] && (source[0] << 16 | source[1] << 8 | source[2]) != grid->color_key)
                memcpy(pixel, source, MG_BITMAP_CHANNELS);
            else
                memset(pixel, 0, MG_BITMAP_CHANNELS);
        }
    }
    return pixel;
}

void mg_cut_image(const mg_bitmap *image, const mg_tile_grid *grid, uint8_t *pixels)
{
    int32_t step = grid->width + grid->spacing;
    for (int32_t row = 0; row < tiles_along(image->height, grid); row++)
        for (int32_t column = 0; column < tiles_along(image->width, grid); column++)
            pixels = cut(image, grid, grid->margin + column * step, grid->margin + row * step, pixels);
}

uint8_t *mg_draft_pixels(const mg_art_draft *draft, int32_t size, int64_t count)
{
    mg_faults *faults = draft->section->faults;
    if (count > MG_MAX_OWN_TILES || count * size * size > MG_IMAGE_MAX_PIXELS) {
        mg_fault(faults, MG_TOO_LARGE, "%s: more than the limit of %d tiles, or %d pixels in all",
                 draft->file, MG_MAX_OWN_TILES, MG_IMAGE_MAX_PIXELS);
        return NULL;
    }
    uint8_t *pixels = mg_arena_zeroed(draft->section->arena, (size_t)count * size * size, MG_BITMAP_CHANNELS);
    if (!pixels)
        mg_fault_no_memory(faults);
    draft->art->tile_size = size;
    draft->art->tile_count = (int32_t)count;
    draft->art->pixels = pixels;
    return pixels;
}

bool mg_find_opaque_tiles(const mg_art_draft *draft)
{
    mg_own_art *art = draft->art;
    bool *opaque = MG_TAKE(draft->section->arena, bool, art->tile_count);
    if (!opaque)
        return mg_fault_no_memory(draft->section->faults);
    const uint8_t *pixel = art->pixels;
    for (int32_t tile = 0; tile < art->tile_count; tile++) {
        uint8_t alpha = UINT8_MAX;
        for (int32_t i = 0; i < art->tile_size * art->tile_size; i++, pixel += MG_BITMAP_CHANNELS)
            alpha &= pixel[ALPHA];
        opaque[tile] = alpha == UINT8_MAX;
    }
    art->opaque = opaque;
    return true;
}

bool mg_cut_tiles(mg_art_draft *draft, const mg_asset *image, const mg_tile_grid *grid)
{
    mg_bitmap bitmap;
    if (!mg_png_read(image, draft->section->scratch, &bitmap, draft->section->faults))
        return false;
    if (mg_count_tiles(&bitmap, grid) == 0)
        return mg_fault(draft->section->faults, MG_INVALID, "%s: %dx%d pixels hold no tile of %dx%d",
                        image->name, bitmap.width, bitmap.height, grid->width, grid->width);
    uint8_t *pixels = mg_draft_pixels(draft, grid->width, mg_count_tiles(&bitmap, grid));
    if (!pixels)
        return false;
    mg_cut_image(&bitmap, grid, pixels);
    return mg_find_opaque_tiles(draft);
}

static bool read_near(const mg_art_draft *draft, const char *path, mg_asset *image)
{
    size_t index = 0;
    const mg_document *document = draft->source->document;
    const char *from = draft->file + (document->pack_name ? strlen(document->pack_name) + strlen("/") : 0);
    return mg_pack_files_find_from(document->files, from, path, &index, draft->section->faults) &&
           mg_section_file_at(draft->section, draft->source, index, image);
}

static bool cut_single(const mg_art_draft *draft, const mg_tile_grid *grid, const mg_tiled_tile *tile,
                       uint8_t *pixels)
{
    mg_arena_mark mark = mg_arena_here(draft->section->scratch);
    mg_asset image;
    mg_bitmap bitmap;
    if (!read_near(draft, tile->image, &image) ||
        !mg_png_read(&image, draft->section->scratch, &bitmap, draft->section->faults))
        return false;
    if (bitmap.width != grid->width || bitmap.height != grid->width)
        return mg_fault(draft->section->faults, MG_INVALID,
                        "%s: %dx%d pixels, where the tiles of %s are %dx%d", image.name, bitmap.width,
                        bitmap.height, draft->file, grid->width, grid->width);
    cut(&bitmap, grid, 0, 0, pixels + (size_t)tile->id * grid->width * grid->width * MG_BITMAP_CHANNELS);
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
    uint8_t *pixels = mg_draft_pixels(draft, tileset->grid.width, count);
    bool done = pixels;
    for (size_t i = 0; done && i < tileset->tile_count; i++)
        done = !tileset->tiles[i].image || cut_single(draft, &tileset->grid, &tileset->tiles[i], pixels);
    return done && mg_find_opaque_tiles(draft);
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

#include "content/image/png_read.h"

#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIGNATURE_SIZE = 8 };

typedef struct {
    const mg_asset *file;
    size_t offset;
    bool out_of_memory;
    char problem[80];
} source;

static void read_bytes(png_structp png, png_bytep bytes, size_t size)
{
    source *from = png_get_io_ptr(png);
    if (size > from->file->size - from->offset)
        png_error(png, "the file ends too soon");
    memcpy(bytes, from->file->bytes + from->offset, size);
    from->offset += size;
}

static void fail(png_structp png, png_const_charp message)
{
    source *from = png_get_error_ptr(png);
    snprintf(from->problem, sizeof from->problem, "%s", message);
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, png_const_charp message)
{
    (void)png, (void)message;
}

/* libpng would report a failure here as it does a damaged file. */
static png_voidp allocate(png_structp png, png_alloc_size_t size)
{
    void *memory = malloc(size);
    ((source *)png_get_mem_ptr(png))->out_of_memory |= !memory;
    return memory;
}

static void release(png_structp png, png_voidp memory)
{
    (void)png;
    free(memory);
}

static bool read_header(png_structp png, png_infop info, source *from, mg_bitmap *bitmap)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_read_fn(png, from, read_bytes);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    /* Only the pixels matter, and a text or profile chunk could inflate to any size. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    bitmap->width = (int32_t)png_get_image_width(png, info);
    bitmap->height = (int32_t)png_get_image_height(png, info);
    return true;
}

static bool read_pixels(png_structp png, png_infop info, const mg_bitmap *bitmap)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, UINT8_MAX, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++)
        for (int32_t y = 0; y < bitmap->height; y++)
            png_read_row(png, bitmap->pixels + (size_t)y * bitmap->width * MG_BITMAP_CHANNELS, NULL);
    return true;
}

static bool refuse(const source *from, mg_faults *faults)
{
    if (from->out_of_memory)
        return mg_fault_no_memory(faults);
    return mg_fault(faults, MG_INVALID, "%s: the PNG is damaged: %s", from->file->name, from->problem);
}

static bool read_image(png_structp png, png_infop info, source *from, mg_arena *arena, mg_bitmap *bitmap,
                       mg_faults *faults)
{
    if (!read_header(png, info, from, bitmap))
        return refuse(from, faults);
    if (bitmap->width > MG_IMAGE_MAX_SIDE || bitmap->height > MG_IMAGE_MAX_SIDE ||
        (int64_t)bitmap->width * bitmap->height > MG_IMAGE_MAX_PIXELS)
        return mg_fault(faults, MG_TOO_LARGE, "%s: %dx%d is more than the limit of %d pixels, and %d a side",
                        from->file->name, bitmap->width, bitmap->height, MG_IMAGE_MAX_PIXELS,
                        MG_IMAGE_MAX_SIDE);
    bitmap->pixels = mg_arena_take(arena, (size_t)bitmap->width * bitmap->height, MG_BITMAP_CHANNELS);
    if (!bitmap->pixels)
        return mg_fault_no_memory(faults);
    return read_pixels(png, info, bitmap) || refuse(from, faults);
}

bool mg_png_read(const mg_asset *file, mg_arena *arena, mg_bitmap *bitmap, mg_faults *faults)
{
    if (file->size < SIGNATURE_SIZE || png_sig_cmp(file->bytes, 0, SIGNATURE_SIZE) != 0)
        return mg_fault(faults, MG_INVALID, "%s: not a PNG; save the image in that format", file->name);
    source from = {.file = file};
    png_structp png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, &from, fail, ignore_warning, &from,
                                               allocate, release);
    png_infop info = png_create_info_struct(png);
    bool done = info ? read_image(png, info, &from, arena, bitmap, faults) : mg_fault_no_memory(faults);
    png_destroy_read_struct(&png, &info, NULL);
    return done;
}

/* Paletted PNG. libpng writes the chunks; the pixels go through libdeflate, several times faster than zlib.
 */
#include "encode/deflate.h"
#include "encode/formats.h"
#include "encode/text.h"

#include "render/tileset.h"

#include <png.h>
#include <string.h>

/* Each row after its filter byte. A row like the one above becomes zeros, which cost next to nothing. */
static void filter_rows(const mg_image *image, uint8_t *rows)
{
    size_t width = (size_t)image->width;
    const uint8_t *row = image->pixels;
    for (int32_t y = 0; y < image->height; y++, row += width, rows += width + 1) {
        if (y > 0 && memcmp(row, row - width, width) == 0) {
            rows[0] = PNG_FILTER_VALUE_UP;
            memset(rows + 1, 0, width);
        } else {
            rows[0] = PNG_FILTER_VALUE_NONE;
            memcpy(rows + 1, row, width);
        }
    }
}

static void append(png_structp png, png_bytep bytes, size_t size)
{
    mg_buffer_add(png_get_io_ptr(png), bytes, size);
}

static void fail_quietly(png_structp png, png_const_charp message)
{
    (void)message;
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, png_const_charp message)
{
    (void)png, (void)message;
}

static void describe(png_structp png, png_infop info, const mg_image *image)
{
    png_set_IHDR(png, info, (png_uint_32)image->width, (png_uint_32)image->height, 8, PNG_COLOR_TYPE_PALETTE,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_color palette[PNG_MAX_PALETTE_LENGTH];
    png_byte alpha[PNG_MAX_PALETTE_LENGTH];
    for (int32_t i = 0; i < image->color_count; i++) {
        uint32_t color = image->palette[i];
        palette[i] = (png_color){(png_byte)(color >> 16), (png_byte)(color >> 8), (png_byte)color};
        alpha[i] = i == image->transparent ? 0 : UINT8_MAX;
    }
    png_set_PLTE(png, info, palette, image->color_count);
    if (image->transparent >= 0)
        png_set_tRNS(png, info, alpha, image->transparent + 1, NULL);
}

/* With a valid image, libpng fails only for want of memory. */
static bool write_chunks(png_structp png, png_infop info, const mg_image *image, const mg_buffer *packed,
                         mg_buffer *out)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_write_fn(png, out, append, NULL);
    describe(png, info, image);
    png_write_info(png, info);
    png_write_chunk(png, (png_const_bytep) "IDAT", (png_const_bytep)packed->bytes, packed->size);
    png_write_chunk(png, (png_const_bytep) "IEND", NULL, 0);
    return true;
}

mg_status mg_write_png(const mg_image *image, mg_arena *arena, mg_buffer *out, mg_error *error)
{
    mg_arena_mark mark = mg_arena_here(arena);
    size_t size = ((size_t)image->width + 1) * image->height;
    uint8_t *rows = MG_TAKE(arena, uint8_t, size);
    if (!rows)
        return mg_no_memory(error);
    filter_rows(image, rows);
    mg_buffer packed = {0};
    mg_status status = mg_deflate(MG_DEFLATE_ZLIB, rows, size, &packed, error);
    mg_arena_rewind(arena, mark);
    if (status != MG_OK)
        return status;

    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, fail_quietly, ignore_warning);
    png_infop info = png_create_info_struct(png);
    bool written = info && write_chunks(png, info, image, &packed, out);
    png_destroy_write_struct(&png, &info);
    mg_buffer_free(&packed);
    return written ? mg_written(out, error) : mg_no_memory(error);
}

mg_status mg_write_tileset(mg_arena *arena, mg_buffer *out, mg_error *error)
{
    mg_image image;
    MG_TRY(mg_tileset_image(arena, &image, error));
    return mg_write_png(&image, arena, out, error);
}

static mg_status write_picture(const mg_map *map, const mg_encoding *encoding, mg_arena *arena,
                               mg_buffer *out, mg_error *error)
{
    mg_image image;
    MG_TRY(mg_render(map, encoding->style, encoding->scale, arena, &image, error));
    return mg_write_png(&image, arena, out, error);
}

const mg_format mg_format_png = {
    .name = "png",
    .media_type = "image/png",
    .draws = true,
    .write = write_picture,
};

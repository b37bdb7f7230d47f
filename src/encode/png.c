/* PNG. Rows are drawn into a small band and compressed from there, so a picture is never whole in memory.
 * libpng has no way to take another compressor, and would add only the four chunks that are framed here. */
#include "encode/deflate.h"
#include "encode/formats.h"
#include "encode/text.h"

#include "base/numbers.h"

#include <string.h>

enum { BAND_SIZE = 1 << 18, NIBBLE_COLORS = 16 };
enum { FILTER_NONE = 0, FILTER_UP = 2 };
enum { LENGTH_SIZE = 4, TYPE_SIZE = 4 };

static void put_word(uint32_t value, uint8_t *at)
{
    for (int i = 0; i < 4; i++)
        at[i] = (uint8_t)(value >> (24 - 8 * i));
}

/* Returns where the chunk starts, for close_chunk. */
static size_t open_chunk(const char *type, mg_buffer *out)
{
    size_t start = out->size;
    mg_buffer_add(out, (uint8_t[LENGTH_SIZE]){0}, LENGTH_SIZE);
    mg_buffer_add(out, type, TYPE_SIZE);
    return start;
}

static void close_chunk(size_t start, mg_buffer *out)
{
    if (out->failed)
        return;
    uint8_t *chunk = (uint8_t *)out->bytes + start;
    size_t checked = out->size - start - LENGTH_SIZE;
    put_word((uint32_t)(checked - TYPE_SIZE), chunk);
    uint8_t crc[4];
    put_word(mg_crc32(0, chunk + LENGTH_SIZE, checked), crc);
    mg_buffer_add(out, crc, sizeof crc);
}

static void write_chunk(const char *type, const void *bytes, size_t size, mg_buffer *out)
{
    size_t start = open_chunk(type, out);
    mg_buffer_add(out, bytes, size);
    close_chunk(start, out);
}

/* Two pixels to a byte leave half as much to compress. */
static bool uses_nibbles(const mg_image *image)
{
    return image->format == MG_PIXEL_INDEXED && image->color_count <= NIBBLE_COLORS;
}

static void write_header(const mg_image *image, mg_buffer *out)
{
    static const uint8_t color_types[] = {
        [MG_PIXEL_INDEXED] = 3, [MG_PIXEL_GREY16] = 0, [MG_PIXEL_RGB] = 2, [MG_PIXEL_RGBA] = 6};
    uint8_t depth = uses_nibbles(image) ? 4 : image->format == MG_PIXEL_GREY16 ? 16 : 8;
    uint8_t header[13] = {[8] = depth, [9] = color_types[image->format]};
    put_word((uint32_t)image->width, header);
    put_word((uint32_t)image->height, header + 4);
    mg_write_literal("\x89PNG\r\n\x1a\n", out);
    write_chunk("IHDR", header, sizeof header, out);
    if (image->format != MG_PIXEL_INDEXED)
        return;
    uint8_t palette[MG_COUNT(image->palette)][MG_PIXEL_RGB];
    for (int32_t i = 0; i < image->color_count; i++)
        mg_put_rgb(image->palette[i], palette[i]);
    write_chunk("PLTE", palette, (size_t)image->color_count * MG_PIXEL_RGB, out);
    if (image->has_clear)
        write_chunk("tRNS", &(uint8_t){0}, 1, out);
}

typedef struct {
    const mg_image *image;
    size_t size;            /* Of a row in the file, without its filter byte. */
    uint8_t *drawn, *above; /* For rows that are not written as they are drawn. */
} row_filter;

static void pack_nibbles(const uint8_t *restrict pixels, size_t size, uint8_t *restrict row)
{
    for (size_t i = 0; i < size; i++)
        row[i] = (uint8_t)(pixels[2 * i] << 4 | (pixels[2 * i + 1] & 0xf));
}

static void subtract_above(const uint8_t *restrict drawn, uint8_t *restrict above, size_t size,
                           uint8_t *restrict row)
{
    for (size_t i = 0; i < size; i++) {
        row[i] = (uint8_t)(drawn[i] - above[i]);
        above[i] = drawn[i];
    }
}

/* Writes a filter byte and a row. A row like the one above becomes zeros, which cost next to nothing. */
static void filter_row(const row_filter *f, int32_t y, uint8_t *line)
{
    bool packs = uses_nibbles(f->image), subtracts = f->image->smooth && !packs;
    bool is_new = mg_image_row(f->image, y, packs || subtracts ? f->drawn : line + 1);
    line[0] = !is_new || subtracts ? FILTER_UP : FILTER_NONE;
    if (!is_new) {
        memset(line + 1, 0, f->size);
    } else if (packs) {
        f->drawn[f->image->width] = 0;
        pack_nibbles(f->drawn, f->size, line + 1);
    } else if (subtracts) {
        subtract_above(f->drawn, f->above, f->size, line + 1);
    }
}

mg_status mg_write_png(const mg_image *image, mg_arena *arena, mg_buffer *out, mg_error *error)
{
    mg_arena_mark mark = mg_arena_here(arena);
    size_t drawn_size = mg_image_row_size(image);
    row_filter filter = {image, uses_nibbles(image) ? (drawn_size + 1) / 2 : drawn_size,
                         .drawn = MG_TAKE(arena, uint8_t, drawn_size + MG_ROW_SLACK)};
    filter.above = MG_ZEROED(arena, uint8_t, drawn_size);
    size_t line_size = filter.size + 1;
    int32_t band_rows = MG_MIN((int32_t)(BAND_SIZE / line_size) + 1, image->height);
    uint8_t *band = MG_TAKE(arena, uint8_t, band_rows * line_size + MG_ROW_SLACK);
    mg_deflater *deflater = mg_deflater_new(MG_DEFLATE_ZLIB, arena);
    if (!filter.drawn || !filter.above || !band || !deflater)
        return mg_no_memory(error);

    write_header(image, out);
    size_t start = open_chunk("IDAT", out);
    for (int32_t top = 0; top < image->height && !out->failed; top += band_rows) {
        int32_t count = MG_MIN(band_rows, image->height - top);
        for (int32_t i = 0; i < count; i++)
            filter_row(&filter, top + i, band + i * line_size);
        mg_deflater_add(deflater, band, count * line_size, top + count == image->height, out);
    }
    close_chunk(start, out);
    write_chunk("IEND", "", 0, out);
    mg_arena_rewind(arena, mark);
    return mg_written(out, error);
}

static mg_status write_picture(const mg_map *map, const mg_encoding *encoding, mg_arena *arena,
                               mg_buffer *out, mg_error *error)
{
    mg_image image;
    MG_TRY(mg_render(map, &encoding->art, encoding->style, encoding->scale, arena, &image, error));
    return mg_write_png(&image, arena, out, error);
}

const mg_format mg_format_png = {
    .name = "png",
    .media_type = "image/png",
    .draws = true,
    .write = write_picture,
};

#include "base/random.h"
#include "encode/deflate.h"
#include "encoded.h"
#include "render/atlas.h"

#include <libdeflate.h>
#include <string.h>

START_TEST(a_png_decodes_to_the_picture)
{
    const mg_map maps[] = {sample_world(0, 0, 1, 1, &arena), sample_world(0, 0, 37, 21, &arena),
                           sample_dungeon("bsp", 1, 19, 23, &arena)};
    static const int32_t scales[] = {1, 2, 5, 16, 33};
    for (size_t i = 0; i < 3 * sizeof scales / sizeof *scales; i++) {
        for (mg_style style = MG_STYLE_FLAT; style <= MG_STYLE_SPRITES; style += MG_STYLE_SPRITES) {
            mg_encoding encoding = {.style = style, .scale = scales[i / 3]};
            picture image = rendered(&maps[i % 3], built_in_art(), style, encoding.scale, &arena);
            mg_buffer png = encoded("png", &maps[i % 3], &encoding);
            expect_png(png.bytes, png.size, image);
        }
    }
}
END_TEST

START_TEST(the_tileset_keeps_its_clear_pixels)
{
    mg_atlas atlas;
    mg_image image;
    ASSERT_OK(mg_atlas_lay_out(built_in_art(), NULL, &arena, &atlas, &error));
    ASSERT_OK(mg_atlas_image(&atlas, &arena, &image, &error));
    ck_assert(mg_count_bits((uint64_t)image.width) == 1 && mg_count_bits((uint64_t)image.height) == 1);
    picture whole = picture_of(&image, &arena);
    ck_assert_uint_eq(whole.pixels[whole.width * whole.height - 1], 0);
    /* The second is the copy that was kept. */
    for (int i = 0; i < 2; i++) {
        mg_buffer png = {0};
        ASSERT_OK(mg_write_tileset(built_in_art(), &arena, &png, &error));
        expect_png(png.bytes, png.size, whole);
        mg_buffer_free(&png);
    }
}
END_TEST

START_TEST(text_and_bytes_give_every_cell)
{
    mg_map map = sample_dungeon("fixed", 2, 41, 30, &arena);
    mg_buffer bytes = encoded("bin", &map, &usual_encoding);
    ck_assert_uint_eq(bytes.size, (size_t)map.width * map.height);
    ck_assert_mem_eq(bytes.bytes, map.tiles, bytes.size);

    const char *text = encoded("txt", &map, &usual_encoding).bytes;
    for (int32_t i = 0; i < map.width * map.height; i++) {
        const char *glyph = map.legend->entries[map.tiles[i]].glyph;
        EXPECT(strncmp(text, glyph, strlen(glyph)) == 0, "cell %d", i);
        text += strlen(glyph);
        EXPECT((i + 1) % map.width != 0 || *text++ == '\n', "no line ends at cell %d", i);
    }
    ck_assert_str_eq(text, "");
}
END_TEST

START_TEST(gzip_unpacks_to_what_went_in)
{
    mg_map map = sample_world(0, 0, 300, 300, &arena);
    struct libdeflate_decompressor *decompressor = libdeflate_alloc_decompressor();
    for (size_t size = 0; size < 90000; size = size * 7 + 1) {
        mg_buffer packed = {0};
        ASSERT_OK(mg_write_gzip(map.tiles, size, &packed, &error));
        char *unpacked = MG_TAKE(&arena, char, size);
        ck_assert_int_eq(
            libdeflate_gzip_decompress(decompressor, packed.bytes, packed.size, unpacked, size, NULL),
            LIBDEFLATE_SUCCESS);
        ck_assert_mem_eq(unpacked, map.tiles, size);
        mg_buffer_free(&packed);
    }
    libdeflate_free_decompressor(decompressor);
}
END_TEST

#ifdef MG_ARENA_CHECKED
enum { STEP = 1 }; /* Each take is somewhere new anyway, and a large one is slow. */
#else
enum { STEP = 1 << 16 };
#endif

/* Left to itself, ISA-L 2.30 hashes the upper bits of its own address. A short input has a small table, in
 * which that soon shows. */
START_TEST(compressed_bytes_do_not_depend_on_where_the_compressor_lies)
{
    enum { PLACES = 2400, SIZE = 400, ROOM = 1 << 20 };
    uint8_t input[SIZE];
    for (int i = 0; i < SIZE; i++)
        input[i] = (uint8_t)(mg_mix((uint64_t)i + 1) % 2);
    mg_arena own = {0};
    ck_assert_ptr_nonnull(mg_arena_take(&own, PLACES * STEP + ROOM, 1));
    mg_buffer first = {0}, out = {0};
    for (size_t place = 0; place < PLACES; place++) {
        mg_arena_reset(&own, SIZE_MAX);
        mg_deflater *deflater =
            mg_arena_take(&own, place, STEP) ? mg_deflater_new(MG_DEFLATE_RAW, &own) : NULL;
        EXPECT(deflater, "place %zu", place);
        out.size = 0;
        mg_deflater_add(deflater, input, SIZE, true, place ? &out : &first);
        EXPECT(!place || (out.size == first.size && memcmp(out.bytes, first.bytes, out.size) == 0),
               "place %zu", place);
    }
    mg_buffer_free(&first);
    mg_buffer_free(&out);
    mg_arena_reset(&own, 0);
}
END_TEST

START_TEST(every_format_reports_a_buffer_that_could_not_grow)
{
    mg_map map = sample_dungeon("rooms", 1, 8, 8, &arena);
    for (const mg_format *const *format = mg_formats; *format; format++) {
        mg_buffer out = {.failed = true};
        mg_encoding encoding = usual_encoding;
        encoding.art = *built_in_art();
        ck_assert_msg((*format)->write(&map, &encoding, &arena, &out, &error) == MG_NO_MEMORY, "%s",
                      (*format)->name);
    }
}
END_TEST

TEST_MAIN(a_png_decodes_to_the_picture, the_tileset_keeps_its_clear_pixels, text_and_bytes_give_every_cell,
          gzip_unpacks_to_what_went_in, compressed_bytes_do_not_depend_on_where_the_compressor_lies,
          every_format_reports_a_buffer_that_could_not_grow)

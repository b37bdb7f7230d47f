/* Text and REXPaint prefabs, as people save them. */
#include "packs.h"

#include "base/buffer.h"
#include "base/numbers.h"
#include "content/prefab/drawing.h"

#include <libdeflate.h>
#include <string.h>

#define LEGEND \
    FILE_OF("pack.json", "{\"legend\": {\"∙\": {\"name\": \"floor\"}, \"é\": {\"kind\": \"building\"}}}")
#define CLEAN "####\n#@∙##\n#é∙>#\n ####\n"

static uint64_t hash_of(mg_asset file)
{
    return mg_pack_hash(pack_of_files(FILES(LEGEND, file)));
}

START_TEST(every_way_of_saving_reads_alike)
{
    const mg_asset saved[] = {
        FILE_OF("a.txt", "####\n#@∙##\n#é∙>#\n ####"),
        FILE_OF("a.txt", "####\r\n#@∙##\r\n#é∙>#\r\n ####\r\n"),
        FILE_OF("a.txt", "####\r#@∙##\r#é∙>#\r ####\r"),
        FILE_OF("a.txt", "\xEF\xBB\xBF" CLEAN),
        FILE_OF("a.txt", "\n" CLEAN "\n  \n\r\n"),
        FILE_OF("a.txt", "####    \n#@∙## \t\n#é∙>#\n ####  \n"),
        FILE_OF("a.txt", "####\t\n#@∙##\n#é∙>#\n\u00A0####\u202F\n"),
        FILE_OF("a.txt", "####\n#@∙\uFE0F##\n#e\u0301∙>#\n ####\n"),
        FILE_OF("a.txt", "  ####\n  #@∙##\n  #é∙>#\n   ####\n"),
        FILE_OF("deep/Other Name.TXT", CLEAN),
    };
    const mg_pack *clean = pack_of_files(FILES(LEGEND, FILE_OF("a.txt", CLEAN)));
    ck_assert_str_eq(text_of(level_of("algo=fixed", clean, 1)), "#### \n#@.##\n##.>#\n ####\n");
    for (size_t i = 0; i < MG_COUNT(saved); i++)
        ck_assert_msg(hash_of(saved[i]) == mg_pack_hash(clean), "form %zu", i);
    ck_assert(hash_of(FILE_OF("a.txt", "####\n#@∙##\n#é>∙#\n ####\n")) != mg_pack_hash(clean));
}
END_TEST

START_TEST(a_space_that_is_floor_keeps_its_place)
{
    const mg_pack *pack =
        pack_of("{'legend': {' ': {'kind': 'ground'}}, 'prefabs': {'rows': ['', ' @#', ' >']}}");
    ck_assert_str_eq(text_of(level_of("algo=fixed", pack, 1)), "...\n.@#\n.>.\n");
}
END_TEST

START_TEST(faults_give_line_column_and_character)
{
    expect_in(refusal_of_files(FILES(LEGEND, FILE_OF("big/a.txt", "\r\n ###\r\n ∙∙Ω#")), MG_INVALID),
              "big/a.txt:3:4: 'Ω' (U+03A9) is not in the legend");
    expect_in(refusal_of_files(FILES(FILE_OF("a.txt", "#\t#")), MG_INVALID), "a.txt:1:2: a tab");
    expect_in(refusal_of_files(FILES(FILE_OF("a.txt", "##\n#\xF9")), MG_INVALID), "a.txt:2:2: byte 0xF9");
    expect_in(refusal_of_files(FILES(FILE_OF("a.txt", "\xFF\xFE#\0")), MG_INVALID), "save the file as UTF-8");
    expect_in(refusal_of_files(FILES(FILE_OF("a.txt", " \n\n")), MG_INVALID), "blank");
    expect_in(refusal_of("{'prefabs': [{'rows': ['..']}, {'rows': ['##', '#?']}]}", MG_INVALID),
              "pack.prefabs[1]:2:2: '?'");
    expect_in(refusal_of_level("algo=fixed", pack_of_files(FILES(FILE_OF("a.txt", "\n  ..#\n  ##@")))),
              "a.txt:3:5: '@' is cut off");
}
END_TEST

/* Lines of `width` dots. */
static mg_asset block_of(const char *name, int32_t width, int32_t height)
{
    size_t size = (size_t)(width + 1) * height;
    unsigned char *bytes = MG_ZEROED(test_arena(), unsigned char, size + 1);
    for (size_t i = 0; i < size; i++)
        bytes[i] = i % (width + 1) == (size_t)width ? '\n' : '.';
    return (mg_asset){name, bytes, size};
}

START_TEST(limits_are_met_exactly)
{
    ck_assert_int_eq(pack_of_files(FILES(block_of("a.txt", MG_PREFAB_MAX_SIDE, 2)))->prefabs->width, 1024);
    ck_assert_int_eq(pack_of_files(FILES(block_of("a.txt", 2, MG_PREFAB_MAX_SIDE)))->prefabs->height, 1024);
    expect_in(refusal_of_files(FILES(block_of("a.txt", MG_PREFAB_MAX_SIDE + 1, 2)), MG_TOO_LARGE),
              "a.txt:1:1025");
    expect_in(refusal_of_files(FILES(block_of("a.txt", 2, MG_PREFAB_MAX_SIDE + 1)), MG_TOO_LARGE),
              "a.txt:1025:1");

    mg_pack_files many = {.files = MG_TAKE(test_arena(), mg_asset, MG_PACK_MAX_PREFABS + 1)};
    while (many.count <= MG_PACK_MAX_PREFABS)
        many.files[many.count++] = FILE_OF("a.txt", "..");
    expect_in(refusal_of_files(&many, MG_TOO_LARGE), "4096 prefabs");
    mg_asset largest = block_of("a.txt", MG_PREFAB_MAX_SIDE, MG_PREFAB_MAX_SIDE);
    expect_in(refusal_of_files(FILES(largest, largest, largest, largest, many.files[0]), MG_TOO_LARGE),
              "4194304 cells");
}
END_TEST

static void add_word(mg_buffer *out, int32_t value)
{
    for (int shift = 0; shift < 32; shift += 8)
        mg_buffer_add(out, &(uint8_t){(uint8_t)((uint32_t)value >> shift)}, 1);
}

/* `cells` is row-major code page 437, with '_' for a transparent cell. */
static void add_layer(mg_buffer *out, int32_t width, int32_t height, const char *cells)
{
    add_word(out, width);
    add_word(out, height);
    for (int32_t x = 0; x < width; x++) {
        for (int32_t y = 0; y < height; y++) {
            unsigned char glyph = (unsigned char)cells[y * width + x];
            add_word(out, glyph);
            mg_buffer_add(out, glyph == '_' ? "\1\2\3\xFF\0\xFF" : "\xFF\0\xFF\0\0\0", 6);
        }
    }
}

static mg_asset gzipped(const mg_buffer *data, size_t size)
{
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(1);
    size_t capacity = libdeflate_gzip_compress_bound(compressor, size);
    unsigned char *bytes = MG_ZEROED(test_arena(), unsigned char, capacity + 1);
    size = libdeflate_gzip_compress(compressor, data->bytes, size, bytes, capacity);
    libdeflate_free_compressor(compressor);
    return (mg_asset){"a.XP", bytes, size};
}

static mg_buffer painting(bool has_version)
{
    mg_buffer data = {0};
    if (has_version)
        add_word(&data, -1);
    add_word(&data, 2);
    add_layer(&data, 6, 5,
              "####\0 "
              "#???# "
              "#???# "
              "\xFF#### "
              "______");
    add_layer(&data, 6, 5,
              "______"
              "_@\xF9#__"
              "_\x82\xF9>__"
              "______"
              "______");
    return data;
}

START_TEST(a_painting_equals_its_text)
{
    for (int has_version = 0; has_version < 2; has_version++) {
        mg_buffer data = painting(has_version);
        mg_asset file = gzipped(&data, data.size);
        ck_assert(hash_of(file) == hash_of(FILE_OF("a.txt", CLEAN)));
        ck_assert_int_eq(pack_of_files(FILES(LEGEND, file, FILE_OF("a.txt", CLEAN)))->prefab_count, 1);
        mg_buffer_free(&data);
    }
}
END_TEST

START_TEST(an_actor_stands_on_the_tile_that_is_painted_below_it)
{
    mg_buffer data = {0};
    add_word(&data, 2);
    add_layer(&data, 5, 1, ".~#~.");
    add_layer(&data, 5, 1, "@mm_>");
    const mg_pack *pack = pack_of_files(
        FILES(FILE_OF("pack.json", "{\"legend\": {\"~\": {\"name\": \"rug\", \"kind\": \"ground\"}}}"),
              gzipped(&data, data.size)));
    mg_buffer_free(&data);
    ck_assert_str_eq(text_of(level_of("algo=fixed", pack, 1)), "@~.~>\n");
    ck_assert(pack->under_hash != 0);
    mg_dungeon request = request_from("algo=fixed", 1);
    request.pack = pack;
    request.generation = MG_GENERATION_1;
    verdict old;
    mg_arena arena = {0};
    judge(&request, &arena, &old);
    ck_assert_str_eq(text_of(&old.map), "@..~>\n");
    mg_arena_reset(&arena, 0);
}
END_TEST

START_TEST(a_rooms_prefab_is_utf8_whatever_its_file_is_called)
{
    const mg_pack *pack = pack_of_files(FILES(FILE_OF("caf\xE9 \xC3\xA9.txt", "@..>")));
    ck_assert_str_eq(level_of("algo=fixed", pack, 1)->rooms[0].prefab, "caf? \xC3\xA9.txt");
}
END_TEST

START_TEST(wfc_keeps_the_tile_below_an_actor)
{
    mg_buffer data = {0};
    add_word(&data, 2);
    add_layer(&data, 3, 3, "....~....");
    add_layer(&data, 3, 3, "____m____");
    const mg_pack *pack = pack_of_files(
        FILES(FILE_OF("pack.json", "{\"legend\": {\"~\": {\"name\": \"rug\", \"kind\": \"ground\"}}}"),
              gzipped(&data, data.size)));
    mg_buffer_free(&data);
    const mg_map *map = level_of("algo=wfc&width=20&height=20", pack, 1);
    ck_assert_uint_gt(map->entity_count, 10);
    for (const mg_entity *actor = map->entities; actor < map->entities + map->entity_count; actor++)
        ck_assert_str_eq(tile_at(map, (int32_t)actor->x, (int32_t)actor->y)->name, "rug");
}
END_TEST

START_TEST(a_damaged_painting_is_refused)
{
    mg_buffer data = painting(true);
    for (size_t size = 0; size < data.size; size += 7)
        expect_in(refusal_of_files(FILES(LEGEND, gzipped(&data, size)), MG_INVALID),
                  "a.XP: the REXPaint data ends");
    expect_in(refusal_of_files(FILES(FILE_OF("a.xp", CLEAN)), MG_INVALID), "not a REXPaint file");

    mg_asset file = gzipped(&data, data.size);
    unsigned char *trailer = (unsigned char *)file.bytes + file.size - 8;
    trailer[0] ^= 1;
    expect_in(refusal_of_files(FILES(file), MG_INVALID), "damaged");
    trailer[7] = 0x7f;
    expect_in(refusal_of_files(FILES(file), MG_TOO_LARGE), "64 MiB");

    enum { FIRST_WIDTH = 8, FIRST_GLYPH = 16 };
    data.bytes[FIRST_GLYPH + 1] = 1;
    expect_in(refusal_of_files(FILES(gzipped(&data, data.size)), MG_INVALID), "a.XP:1:1: glyph 291");
    data.bytes[FIRST_WIDTH + 2] = 1;
    expect_in(refusal_of_files(FILES(gzipped(&data, data.size)), MG_TOO_LARGE), "65542x5");
    mg_buffer_free(&data);
}
END_TEST

START_TEST(views_flip_and_then_turn_clockwise)
{
    const mg_pack *pack = pack_of("{'prefabs': {'rows': ['@.#', '+m>']}}");
    const struct {
        unsigned transform;
        const char *cells;
    } expected[] = {{0, "@.#+m>"},         {1, "+@m.>#"},         {2, ">m+#.@"},
                    {MG_FLIP_X, "#.@>m+"}, {MG_FLIP_Y, "+m>@.#"}, {MG_FLIP_X | 1, ">#m.+@"}};
    for (size_t i = 0; i < MG_COUNT(expected); i++) {
        mg_view view = mg_prefab_view(pack->prefabs, expected[i].transform);
        for (int32_t cell = 0; cell < 6; cell++) {
            uint8_t symbol = mg_view_at(&view, cell % view.width, cell / view.width);
            ck_assert_int_eq(pack->symbols[symbol].character, expected[i].cells[cell]);
            mg_point moved = mg_view_locate(&view, cell);
            ck_assert_int_eq(mg_view_at(&view, moved.x, moved.y), pack->prefabs->cells[cell]);
        }
    }
}
END_TEST

TEST_MAIN(every_way_of_saving_reads_alike, a_space_that_is_floor_keeps_its_place,
          faults_give_line_column_and_character, limits_are_met_exactly, a_painting_equals_its_text,
          an_actor_stands_on_the_tile_that_is_painted_below_it,
          a_rooms_prefab_is_utf8_whatever_its_file_is_called, wfc_keeps_the_tile_below_an_actor,
          a_damaged_painting_is_refused, views_flip_and_then_turn_clockwise)

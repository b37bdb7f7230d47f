#include "encoded.h"

#include <png.h>
#include <string.h>

mg_arena arena;
mg_error error;

const mg_encoding usual_encoding = {.seed = AWKWARD_SEED, .version = "1-abc", .scale = 1};

const mg_format *format_named(const char *name)
{
    const mg_format *const *format = mg_formats;
    while (*format && strcmp((*format)->name, name) != 0)
        format++;
    ck_assert_ptr_nonnull(*format);
    return *format;
}

mg_buffer encoded(const char *format, const mg_map *map, const mg_encoding *encoding)
{
    /* A format must append, and leave alone what is there. */
    mg_buffer out = {0};
    mg_buffer_text(&out, "?");
    mg_encoding with_art = *encoding;
    with_art.art.tileset = built_in_art()->tileset;
    ASSERT_OK(format_named(format)->write(map, &with_art, &arena, &out, &error));
    ck_assert_int_eq(out.bytes[0], '?');
    mg_buffer kept = {.bytes = MG_ZEROED(&arena, char, out.size), .size = out.size - 1};
    memcpy(kept.bytes, out.bytes + 1, kept.size);
    mg_buffer_free(&out);
    return kept;
}

json_t *parsed(mg_buffer text)
{
    static json_t *kept;
    json_error_t problem;
    json_t *value = json_loadb(text.bytes, text.size, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &problem);
    ck_assert_msg(value, "%s at byte %d", problem.text, problem.position);
    kept = kept ? kept : json_array();
    json_array_append_new(kept, value);
    return value;
}

void expect_json(const json_t *value, const char *expected)
{
    mg_buffer text = {.bytes = MG_TAKE(&arena, char, strlen(expected)), .size = strlen(expected)};
    for (size_t i = 0; i < text.size; i++)
        text.bytes[i] = expected[i] == '\'' ? '"' : expected[i];
    ck_assert_msg(json_equal(value, parsed(text)), "%s is not %s", json_dumps(value, JSON_ENCODE_ANY),
                  expected);
}

void expect_png(const void *png, size_t size, picture image)
{
    png_image reader = {.version = PNG_IMAGE_VERSION};
    ck_assert_msg(png_image_begin_read_from_memory(&reader, png, size), "%s", reader.message);
    ck_assert_int_eq(reader.width, image.width);
    ck_assert_int_eq(reader.height, image.height);
    reader.format = PNG_FORMAT_RGBA;
    uint8_t *rgba = mg_arena_take(&arena, (size_t)image.width * image.height, 4);
    ck_assert_msg(png_image_finish_read(&reader, NULL, rgba, 0, NULL), "%s", reader.message);
    for (int32_t i = 0; i < image.width * image.height; i++, rgba += 4) {
        uint32_t color = (uint32_t)(rgba[0] << 16 | rgba[1] << 8 | rgba[2]);
        EXPECT((rgba[3] ? (uint32_t)rgba[3] << 24 | color : 0) == image.pixels[i], "pixel %d,%d",
               i % image.width, i / image.width);
    }
}

json_t *member(const json_t *value, const char *path)
{
    size_t length = strcspn(path, "/");
    json_t *found = json_is_array(value) ? json_array_get(value, strtoul(path, NULL, 10))
                                         : json_object_getn(value, path, length);
    return path[length] ? member(found, path + length + 1) : found;
}

int64_t integer_at(const json_t *array, size_t index)
{
    const json_t *item = json_array_get(array, index);
    EXPECT(json_is_integer(item), "item %zu is no integer", index);
    return json_integer_value(item);
}

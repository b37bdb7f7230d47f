/* The input is tried as a Tiled tileset in XML and in JSON, as `tileset` in pack.json, and as the image. Any
 * art that is accepted must draw a level. */
#include "packs.h"

#include "content/tileset/builtin.h"
#include "encode/deflate.h"
#include "encode/formats.h"
#include "render/scene.h"

enum { SIDE = 64, CHUNK_FRAME = 12, SIGNATURE = 8 };

static void draw(const mg_pack *pack, mg_arena *arena)
{
    mg_dungeon request = request_from("algo=rooms&width=16&height=12&monsters=1", 1);
    mg_encoding encoding = {"1", "1", .style = MG_STYLE_SPRITES, .scale = 3, .art.own = mg_pack_art(pack)};
    mg_error error;
    mg_map map;
    mg_buffer out = {0};
    if (mg_tileset_builtin(&encoding.art.tileset, &error) != MG_OK ||
        mg_dungeon_generate(&request, MG_SCENE_WANTS, arena, &map, &error) != MG_OK ||
        mg_format_png.write(&map, &encoding, arena, &out, &error) != MG_OK ||
        mg_format_tmx.write(&map, &encoding, arena, &out, &error) != MG_OK)
        abort();
    mg_buffer_free(&out);
}

static mg_asset file_of(const char *name, const void *bytes, size_t size, mg_arena *arena)
{
    unsigned char *copy = MG_ZEROED(arena, unsigned char, size + 1);
    if (!copy)
        abort();
    return (mg_asset){name, size ? memcpy(copy, bytes, size) : copy, size};
}

static void try_art(const char *manifest, mg_asset image, mg_asset tileset, mg_arena *arena)
{
    mg_asset files[] = {image, file_of("pack.json", manifest, strlen(manifest), arena), tileset};
    mg_error error = {""};
    mg_faults faults = {.error = &error, .listener = ignore_fault, .warn = ignore_fault};
    const mg_pack *pack =
        mg_pack_from_files(&(mg_pack_files){.files = files, .count = 3}, NULL, arena, &faults);
    require_reason(faults.status, &error);
    if (faults.status == MG_OK && mg_pack_art(pack))
        draw(pack, arena);
}

/* Its top half is clear. */
static mg_asset good_image(mg_arena *arena)
{
    static uint8_t pixels[SIDE * SIDE * MG_PIXEL_RGBA];
    memset(pixels + sizeof pixels / 2, UINT8_MAX, sizeof pixels / 2);
    mg_buffer png = {0};
    mg_error error;
    if (mg_write_png(&(mg_image){SIDE, SIDE, MG_PIXEL_RGBA, .pixels = pixels}, arena, &png, &error) != MG_OK)
        abort();
    mg_asset image = file_of("a.png", png.bytes, png.size, arena);
    mg_buffer_free(&png);
    return image;
}

/* A PNG's checksums would stop nearly every mutation. */
static void mend_checksums(unsigned char *png, size_t size)
{
    for (size_t at = SIGNATURE; at + CHUNK_FRAME <= size;) {
        size_t length =
            (size_t)png[at] << 24 | (size_t)png[at + 1] << 16 | (size_t)png[at + 2] << 8 | png[at + 3];
        if (length > size - at - CHUNK_FRAME)
            return;
        uint32_t crc = mg_crc32(0, png + at + 4, length + 4);
        at += length + CHUNK_FRAME;
        for (size_t i = 0; i < 4; i++)
            png[at - 1 - i] = (unsigned char)(crc >> 8 * i);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    mg_arena arena = {0};
    mg_asset input = file_of("t.tsx", bytes, size, &arena);
    if (size > 0 && bytes[0] == 0x89) {
        mg_asset image = file_of("a.png", bytes, size, &arena);
        mend_checksums((unsigned char *)image.bytes, size);
        try_art("{\"tileset\": {\"image\": \"a.png\", \"tile_size\": 8, \"tiles\": {\"wall\": 0}}}", image,
                input, &arena);
    } else if (size > 0 && bytes[0] == '{') {
        input.name = "t.json";
        try_art("{\"tileset\": \"t.json\"}", good_image(&arena), input, &arena);
    } else {
        try_art("{\"tileset\": \"t.tsx\"}", good_image(&arena), input, &arena);
    }
    mg_arena_reset(&arena, 0);
    return 0;
}

/* Both Tiled maps and their tileset image. libdeflate packs them; the three kinds of record round them are
 * written here, because minizip crashes when an allocation fails and libzip loads OpenSSL at every start. */
#include "encode/deflate.h"
#include "encode/formats.h"
#include "encode/text.h"
#include "encode/tiled.h"

#include <libdeflate.h>

enum { FILE_RECORD = 0x04034b50, DIRECTORY_RECORD = 0x02014b50, END_RECORD = 0x06054b50 };
enum { ZIP_VERSION = 20, STORED = 0, DEFLATED = 8 };

/* 1980-01-01, the first date that the format has, so that the same map gives the same bytes. */
enum { DATE = 1 << 5 | 1 };

typedef struct {
    mg_buffer *out;
    size_t start; /* Where in `out` it begins. */
    size_t file_count;
    mg_buffer directory, plain, packed;
} archive;

static void put(uint64_t value, int size, mg_buffer *out)
{
    for (int i = 0; i < size; i++)
        mg_buffer_add(out, &(uint8_t){(uint8_t)(value >> 8 * i)}, 1);
}

/* What a file's own record and its record in the directory have in common. */
static void describe(const char *name, int method, uint32_t crc, size_t stored, size_t plain, mg_buffer *out)
{
    put(ZIP_VERSION, 2, out);
    put(0, 2, out); /* Flags. */
    put((uint64_t)method, 2, out);
    put(0, 2, out); /* Time of day. */
    put(DATE, 2, out);
    put(crc, 4, out);
    put(stored, 4, out);
    put(plain, 4, out);
    put(strlen(name), 2, out);
    put(0, 2, out); /* Extra fields. */
}

/* Adds what is in `plain`, and empties it. */
static mg_status add_file(archive *zip, const char *name, int method, mg_error *error)
{
    MG_TRY(mg_written(&zip->plain, error));
    if (method == DEFLATED)
        MG_TRY(mg_deflate(MG_DEFLATE_RAW, zip->plain.bytes, zip->plain.size, &zip->packed, error));
    const mg_buffer *stored = method == DEFLATED ? &zip->packed : &zip->plain;
    uint32_t crc = libdeflate_crc32(0, zip->plain.bytes, zip->plain.size);

    put(DIRECTORY_RECORD, 4, &zip->directory);
    put(ZIP_VERSION, 2, &zip->directory);
    describe(name, method, crc, stored->size, zip->plain.size, &zip->directory);
    put(0, 4, &zip->directory); /* Comment and disk. */
    put(0, 6, &zip->directory); /* Attributes. */
    put(zip->out->size - zip->start, 4, &zip->directory);
    mg_buffer_text(&zip->directory, name);

    put(FILE_RECORD, 4, zip->out);
    describe(name, method, crc, stored->size, zip->plain.size, zip->out);
    mg_buffer_text(zip->out, name);
    mg_buffer_add(zip->out, stored->bytes, stored->size);
    zip->file_count++;
    zip->plain.size = zip->packed.size = 0;
    return mg_written(&zip->directory, error);
}

static mg_status fill(archive *zip, const mg_tiled *tiled, mg_arena *arena, mg_error *error)
{
    mg_write_tmj(tiled, &zip->plain);
    MG_TRY(add_file(zip, "map.tmj", DEFLATED, error));
    mg_write_tmx(tiled, &zip->plain);
    MG_TRY(add_file(zip, "map.tmx", DEFLATED, error));
    MG_TRY(mg_write_tileset(arena, &zip->plain, error));
    MG_TRY(add_file(zip, MG_TILESET_FILE, STORED, error));

    mg_buffer *out = zip->out;
    size_t directory_start = out->size - zip->start;
    mg_buffer_add(out, zip->directory.bytes, zip->directory.size);
    put(END_RECORD, 4, out);
    put(0, 4, out);               /* Disks. */
    put(zip->file_count, 2, out); /* On this disk, */
    put(zip->file_count, 2, out); /* and in all. */
    put(zip->directory.size, 4, out);
    put(directory_start, 4, out);
    put(0, 2, out); /* Comment. */
    return mg_written(out, error);
}

static mg_status write_zip(const mg_map *map, const mg_encoding *encoding, mg_arena *arena, mg_buffer *out,
                           mg_error *error)
{
    mg_tiled tiled;
    MG_TRY(mg_tiled_prepare(map, encoding, arena, &tiled, error));
    archive zip = {.out = out, .start = out->size};
    mg_status status = fill(&zip, &tiled, arena, error);
    mg_buffer_free(&zip.directory);
    mg_buffer_free(&zip.plain);
    mg_buffer_free(&zip.packed);
    return status;
}

const mg_format mg_format_zip = {
    .name = "zip",
    .media_type = "application/zip",
    .wants = MG_SCENE_WANTS,
    .ns_per_cell = 100,
    .write = write_zip,
};

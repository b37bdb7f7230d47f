/* Both Tiled maps and their tileset image, compressed as they are written. The three kinds of record round
 * them are made here, because minizip crashes when an allocation fails and libzip loads OpenSSL at every
 * start. */
#include "encode/atlas_png.h"
#include "encode/deflate.h"
#include "encode/formats.h"
#include "encode/text.h"
#include "encode/tiled.h"

enum { FILE_RECORD = 0x04034b50, DIRECTORY_RECORD = 0x02014b50, END_RECORD = 0x06054b50 };
enum { ZIP_VERSION = 20, STORED = 0, DEFLATED = 8, FILE_COUNT = 3, FILE_RECORD_SIZE = 30 };

/* 1980-01-01, the first date that the format has, so that the same map gives the same bytes. */
enum { DATE = 1 << 5 | 1 };

/* Text is compressed once this much has gathered. */
enum { BATCH_SIZE = 1 << 18 };

typedef struct {
    const char *name;
    int method;
    uint32_t crc;
    size_t record, stored, plain; /* Where its record is in the buffer, and its two sizes. */
} member;

typedef struct {
    mg_tiled_output output; /* First, so that `flush` can find the rest. */
    mg_buffer *out;
    size_t start; /* Where in `out` it begins. */
    member members[FILE_COUNT], *current;
    mg_deflater *deflater;
} archive;

static char *put(uint64_t value, int size, char *at)
{
    for (int i = 0; i < size; i++)
        *at++ = (char)(uint8_t)(value >> 8 * i);
    return at;
}

/* What a file's own record and its record in the directory have in common. */
static char *describe(const member *file, char *at)
{
    at = put(ZIP_VERSION, 2, at);
    at = put(0, 2, at); /* Flags. */
    at = put((uint64_t)file->method, 2, at);
    at = put(0, 2, at); /* Time of day. */
    at = put(DATE, 2, at);
    at = put(file->crc, 4, at);
    at = put(file->stored, 4, at);
    at = put(file->plain, 4, at);
    at = put(strlen(file->name), 2, at);
    return put(0, 2, at); /* Extra fields. */
}

/* Its record is filled in when its size is known. */
static void open_file(archive *zip, const char *name, int method)
{
    zip->current = zip->current ? zip->current + 1 : zip->members;
    *zip->current = (member){name, method, .record = zip->out->size};
    mg_buffer_add(zip->out, (char[FILE_RECORD_SIZE]){0}, FILE_RECORD_SIZE);
    mg_buffer_text(zip->out, name);
}

static mg_status close_file(archive *zip, mg_error *error)
{
    MG_TRY(mg_written(zip->out, error));
    member *file = zip->current;
    size_t first = file->record + FILE_RECORD_SIZE + strlen(file->name);
    file->stored = zip->out->size - first;
    if (file->method == STORED) {
        file->plain = file->stored;
        file->crc = mg_crc32(0, zip->out->bytes + first, file->stored);
    }
    describe(file, put(FILE_RECORD, 4, zip->out->bytes + file->record));
    return MG_OK;
}

static void compress(archive *zip, const mg_buffer *text, bool last)
{
    zip->current->crc = mg_crc32(zip->current->crc, text->bytes, text->size);
    zip->current->plain += text->size;
    mg_deflater_add(zip->deflater, text->bytes, text->size, last, zip->out);
}

static void flush(mg_tiled_output *output, mg_buffer *layer)
{
    if (!layer && output->text->size < BATCH_SIZE)
        return;
    compress((archive *)output, output->text, false);
    output->text->size = 0;
    if (layer)
        compress((archive *)output, layer, false);
}

static mg_status add_map(archive *zip, const char *name, const mg_tiled_syntax *syntax, mg_tiled *tiled,
                         mg_arena *arena, mg_error *error)
{
    mg_arena_mark mark = mg_arena_here(arena);
    zip->deflater = mg_deflater_new(MG_DEFLATE_RAW, arena);
    if (!zip->deflater)
        return mg_no_memory(error);
    open_file(zip, name, DEFLATED);
    zip->output.text->size = 0;
    mg_tiled_write(syntax, tiled, &zip->output);
    MG_TRY(mg_written(zip->output.text, error));
    compress(zip, zip->output.text, true);
    mg_arena_rewind(arena, mark);
    return close_file(zip, error);
}

static void write_directory(const archive *zip)
{
    enum { LONGEST_RECORD = 64 };
    mg_buffer *out = zip->out;
    size_t start = out->size;
    char record[LONGEST_RECORD], *at = NULL;
    for (const member *file = zip->members; file < zip->members + FILE_COUNT; file++) {
        at = describe(file, put(ZIP_VERSION, 2, put(DIRECTORY_RECORD, 4, record)));
        at = put(0, 4, at); /* Comment and disk. */
        at = put(0, 6, at); /* Attributes. */
        at = put(file->record - zip->start, 4, at);
        mg_buffer_add(out, record, (size_t)(at - record));
        mg_buffer_text(out, file->name);
    }
    at = put(END_RECORD, 4, record);
    at = put(0, 4, at);          /* Disks. */
    at = put(FILE_COUNT, 2, at); /* On this disk, */
    at = put(FILE_COUNT, 2, at); /* and in all. */
    at = put(out->size - start, 4, at);
    at = put(start - zip->start, 4, at);
    at = put(0, 2, at); /* Comment. */
    mg_buffer_add(out, record, (size_t)(at - record));
}

static mg_status fill(archive *zip, mg_tiled *tiled, mg_arena *arena, mg_error *error)
{
    MG_TRY(add_map(zip, "map.tmj", &mg_tmj_syntax, tiled, arena, error));
    MG_TRY(add_map(zip, "map.tmx", &mg_tmx_syntax, tiled, arena, error));
    open_file(zip, MG_TILESET_FILE, STORED);
    MG_TRY(mg_write_atlas(&tiled->atlas, arena, zip->out, error));
    MG_TRY(close_file(zip, error));
    write_directory(zip);
    return mg_written(zip->out, error);
}

static mg_status write_zip(const mg_map *map, const mg_encoding *encoding, mg_arena *arena, mg_buffer *out,
                           mg_error *error)
{
    mg_tiled tiled;
    mg_buffer text = {0};
    archive zip = {{&text, flush}, .out = out, .start = out->size};
    mg_status status = mg_tiled_prepare(map, encoding, true, arena, &tiled, error);
    if (status == MG_OK)
        status = fill(&zip, &tiled, arena, error);
    mg_tiled_free(&tiled);
    mg_buffer_free(&text);
    return status;
}

const mg_format mg_format_zip = {
    .name = "zip",
    .media_type = "application/zip",
    .uses_art = true,
    .wants = MG_SCENE_WANTS,
    .ns_per_cell = 70,
    .write = write_zip,
};

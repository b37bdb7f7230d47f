/* Both Tiled maps and their tileset image. minizip writes the archive round what libdeflate has packed. */
#include "encode/deflate.h"
#include "encode/formats.h"
#include "encode/text.h"
#include "encode/tiled.h"

#include "base/numbers.h"

#include <libdeflate.h>
#include <string.h>
#include <zip.h>

/* The end of a buffer, as a file for minizip, which goes back to fill in sizes. */
typedef struct {
    mg_buffer *out;
    size_t start, position;
} memory_file;

static void *open_file(void *file, const void *name, int mode)
{
    (void)name, (void)mode;
    return file;
}

static uLong write_file(void *opaque, void *stream, const void *bytes, uLong size)
{
    (void)opaque;
    memory_file *file = stream;
    if (!mg_buffer_reserve(file->out, size))
        return 0;
    memcpy(file->out->bytes + file->start + file->position, bytes, size);
    file->position += size;
    file->out->size = MG_MAX(file->out->size, file->start + file->position);
    return size;
}

static ZPOS64_T tell_file(void *opaque, void *stream)
{
    (void)opaque;
    return ((const memory_file *)stream)->position;
}

static long seek_file(void *opaque, void *stream, ZPOS64_T offset, int origin)
{
    (void)opaque;
    ((memory_file *)stream)->position = offset;
    return origin == ZLIB_FILEFUNC_SEEK_SET ? 0 : -1;
}

static int close_file(void *opaque, void *stream)
{
    (void)opaque, (void)stream;
    return 0;
}

static mg_status store(zipFile archive, const char *name, int method, const mg_buffer *plain,
                       const mg_buffer *stored, mg_error *error)
{
    /* The earliest date that the format has, so that the same map gives the same bytes. */
    const zip_fileinfo info = {.tmz_date = {.tm_year = 1980, .tm_mday = 1}};
    const int already_packed = 1;
    if (zipOpenNewFileInZip2(archive, name, &info, NULL, 0, NULL, 0, NULL, method, Z_BEST_SPEED,
                             already_packed) ||
        zipWriteInFileInZip(archive, stored->bytes, (unsigned)stored->size) ||
        zipCloseFileInZipRaw(archive, plain->size, libdeflate_crc32(0, plain->bytes, plain->size)))
        return mg_no_memory(error);
    return MG_OK;
}

/* `plain` and `packed` are for its own use. */
static mg_status add_files(zipFile archive, const mg_tiled *tiled, mg_arena *arena, mg_buffer *plain,
                           mg_buffer *packed, mg_error *error)
{
    static const struct {
        const char *name;
        void (*write)(const mg_tiled *tiled, mg_buffer *out);
    } maps[] = {{"map.tmj", mg_write_tmj}, {"map.tmx", mg_write_tmx}};
    for (size_t i = 0; i < MG_COUNT(maps); i++) {
        maps[i].write(tiled, plain);
        MG_TRY(mg_written(plain, error));
        MG_TRY(mg_deflate(MG_DEFLATE_RAW, plain->bytes, plain->size, packed, error));
        MG_TRY(store(archive, maps[i].name, Z_DEFLATED, plain, packed, error));
        plain->size = packed->size = 0;
    }
    MG_TRY(mg_write_tileset(arena, plain, error));
    return store(archive, MG_TILESET_FILE, Z_NO_COMPRESSION, plain, plain, error);
}

static mg_status write_zip(const mg_map *map, const mg_encoding *encoding, mg_arena *arena, mg_buffer *out,
                           mg_error *error)
{
    mg_tiled tiled;
    MG_TRY(mg_tiled_prepare(map, encoding, arena, &tiled, error));
    memory_file file = {.out = out, .start = out->size};
    zlib_filefunc64_def calls = {.zopen64_file = open_file,
                                 .zwrite_file = write_file,
                                 .ztell64_file = tell_file,
                                 .zseek64_file = seek_file,
                                 .zclose_file = close_file,
                                 .opaque = &file};
    zipFile archive = zipOpen2_64("", APPEND_STATUS_CREATE, NULL, &calls);
    if (!archive)
        return mg_no_memory(error);
    mg_buffer plain = {0}, packed = {0};
    mg_status status = add_files(archive, &tiled, arena, &plain, &packed, error);
    mg_buffer_free(&plain);
    mg_buffer_free(&packed);
    if (zipClose(archive, NULL) != ZIP_OK && status == MG_OK)
        return mg_no_memory(error);
    return status;
}

const mg_format mg_format_zip = {
    .name = "zip",
    .media_type = "application/zip",
    .wants = MG_SCENE_WANTS,
    .write = write_zip,
};

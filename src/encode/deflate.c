#include "encode/deflate.h"

#include "encode/encode.h"

#include <libdeflate.h>

/* The fastest. Higher levels cost more than making the map does, to save a few kilobytes. */
enum { LEVEL = 1 };

static const struct {
    size_t (*bound)(struct libdeflate_compressor *compressor, size_t size);
    size_t (*compress)(struct libdeflate_compressor *compressor, const void *in, size_t size, void *out,
                       size_t room);
} wrappers[] = {
    [MG_DEFLATE_RAW] = {libdeflate_deflate_compress_bound, libdeflate_deflate_compress},
    [MG_DEFLATE_ZLIB] = {libdeflate_zlib_compress_bound, libdeflate_zlib_compress},
    [MG_DEFLATE_GZIP] = {libdeflate_gzip_compress_bound, libdeflate_gzip_compress},
};

mg_status mg_deflate(mg_deflate_wrapper wrapper, const void *bytes, size_t size, mg_buffer *out,
                     mg_error *error)
{
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(LEVEL);
    if (!compressor)
        return mg_no_memory(error);
    size_t room = wrappers[wrapper].bound(compressor, size);
    char *end = mg_buffer_reserve(out, room);
    if (end)
        out->size += wrappers[wrapper].compress(compressor, bytes, size, end, room);
    libdeflate_free_compressor(compressor);
    return end ? MG_OK : mg_no_memory(error);
}

mg_status mg_write_gzip(const void *bytes, size_t size, mg_buffer *out, mg_error *error)
{
    return mg_deflate(MG_DEFLATE_GZIP, bytes, size, out, error);
}

#include "packs.h"

#include <libdeflate.h>

/* Gzip's checksum would stop nearly every mutation, so the input is also tried as the data inside it. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    try_pack(&(mg_asset){"room.xp", bytes, size}, 1);

    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(0);
    size_t capacity = libdeflate_gzip_compress_bound(compressor, size);
    uint8_t *packed = malloc(capacity);
    if (!compressor || !packed)
        abort();
    size_t packed_size = libdeflate_gzip_compress(compressor, bytes, size, packed, capacity);
    try_pack(&(mg_asset){"room.xp", packed, packed_size}, 1);
    free(packed);
    libdeflate_free_compressor(compressor);
    return 0;
}

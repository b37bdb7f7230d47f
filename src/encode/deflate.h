/* Compression, of a whole buffer or of a stream in parts. */
#pragma once

#include "base/arena.h"
#include "base/buffer.h"

typedef enum { MG_DEFLATE_RAW, MG_DEFLATE_ZLIB, MG_DEFLATE_GZIP } mg_deflate_wrapper;

typedef struct mg_deflater mg_deflater;

/* NULL when memory runs out. It needs no freeing. */
mg_deflater *mg_deflater_new(mg_deflate_wrapper wrapper, mg_arena *arena);
/* Appends to `out`, which records a failure. The stream ends with the part that is `last`. */
void mg_deflater_add(mg_deflater *deflater, const void *bytes, size_t size, bool last, mg_buffer *out);

/* The checksum of gzip, zip and PNG. Chain calls by passing the last result; begin with 0. */
uint32_t mg_crc32(uint32_t crc, const void *bytes, size_t size);

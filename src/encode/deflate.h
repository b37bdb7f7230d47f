/* Whole-buffer compression. */
#pragma once

#include "base/buffer.h"

typedef enum { MG_DEFLATE_RAW, MG_DEFLATE_ZLIB, MG_DEFLATE_GZIP } mg_deflate_wrapper;

/* Appends to `out`. */
MG_MUST_USE mg_status mg_deflate(mg_deflate_wrapper wrapper, const void *bytes, size_t size, mg_buffer *out,
                                 mg_error *error);

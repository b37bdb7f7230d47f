/* ISA-L's level 1 is two to ten times as fast as libdeflate's on our pictures, and its files a little larger.
 */
#include "encode/deflate.h"

#include "base/numbers.h"
#include "encode/encode.h"
#include "encode/text.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

enum { LEVEL = 1, LEAST_ROOM = 1024, MOST_AT_ONCE = 1 << 18, FIRST_BYTES = 16 };

struct mg_deflater {
    struct isal_zstream stream;
    _Alignas(64) uint8_t work[ISAL_DEF_LVL1_MEDIUM];
};

mg_deflater *mg_deflater_new(mg_deflate_wrapper wrapper, mg_arena *arena)
{
    static const uint16_t flags[] = {
        [MG_DEFLATE_RAW] = IGZIP_DEFLATE, [MG_DEFLATE_ZLIB] = IGZIP_ZLIB, [MG_DEFLATE_GZIP] = IGZIP_GZIP};
    mg_deflater *deflater = MG_TAKE(arena, mg_deflater, 1);
    if (!deflater)
        return NULL;
    isal_deflate_init(&deflater->stream);
    deflater->stream.level = LEVEL;
    deflater->stream.level_buf = deflater->work;
    deflater->stream.level_buf_size = sizeof deflater->work;
    deflater->stream.gzip_flag = flags[wrapper];
    return deflater;
}

/* The room that it is given depends on the input alone, so that the bytes do too. */
static void add_part(struct isal_zstream *stream, mg_buffer *out)
{
    uint32_t room = LEAST_ROOM + stream->avail_in / 2 + ISAL_DEF_HIST_SIZE;
    do {
        stream->next_out = (uint8_t *)mg_buffer_reserve(out, room);
        stream->avail_out = room;
        out->failed = !stream->next_out || isal_deflate(stream) != COMP_OK;
        if (out->failed)
            return;
        out->size += room - stream->avail_out;
    } while (stream->avail_in > 0 || (stream->end_of_stream && stream->internal_state.state != ZSTATE_END));
}

void mg_deflater_add(mg_deflater *deflater, const void *bytes, size_t size, bool last, mg_buffer *out)
{
    struct isal_zstream *stream = &deflater->stream;
    stream->next_in = (uint8_t *)(size ? bytes : "");
    do {
        /* When ISA-L 2.30's fast loop begins a stream, the stream's address leaks into its hash table, and
         * about one process in 2,000 writes other bytes. A first block too short for that loop avoids it. */
        bool is_first = stream->total_in < FIRST_BYTES;
        stream->avail_in = (uint32_t)MG_MIN(size, is_first ? FIRST_BYTES : MOST_AT_ONCE);
        size -= stream->avail_in;
        stream->end_of_stream = last && size == 0;
        stream->flush = is_first && !stream->end_of_stream ? SYNC_FLUSH : NO_FLUSH;
        add_part(stream, out);
    } while (size > 0 && !out->failed);
}

uint32_t mg_crc32(uint32_t crc, const void *bytes, size_t size)
{
    return size ? crc32_gzip_refl(crc, bytes, size) : crc;
}

mg_status mg_write_gzip(const void *bytes, size_t size, mg_buffer *out, mg_error *error)
{
    mg_arena arena = {0};
    mg_deflater *deflater = mg_deflater_new(MG_DEFLATE_GZIP, &arena);
    if (deflater)
        mg_deflater_add(deflater, bytes, size, true, out);
    mg_arena_reset(&arena, 0);
    return deflater ? mg_written(out, error) : mg_no_memory(error);
}

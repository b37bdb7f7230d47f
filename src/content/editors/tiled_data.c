#include "content/editors/tiled_data.h"

#include <libdeflate.h>
#include <nettle/base64.h>
#include <stdlib.h>
#include <string.h>
#include <zstd.h>
#include <zstd_errors.h>

enum { GID_SIZE = 4 };

typedef struct {
    const mg_element *holder;
    uint32_t *gids;
    size_t count;
} tiles;

static bool has_count(const tiles *t, size_t found)
{
    return found == t->count ||
           mg_element_fault(t->holder, MG_INVALID, "expected %zu tiles, but there are %s", t->count,
                            found < t->count ? "fewer" : "more");
}

static bool refuse_gid(const tiles *t, size_t index)
{
    return mg_element_fault(t->holder, MG_INVALID, "tile %zu is not a number from 0 to 4294967295",
                            index + 1);
}

static bool read_csv(const tiles *t, const char *text)
{
    static const char blanks[] = " \t\r\n";
    size_t found = 0;
    for (text += strspn(text, blanks); *text && found <= t->count; found++) {
        char *end = NULL;
        unsigned long long gid = strtoull(text, &end, 10);
        if (end == text || gid > UINT32_MAX)
            return refuse_gid(t, found);
        if (found < t->count)
            t->gids[found] = (uint32_t)gid;
        end += strspn(end, blanks);
        end += *end == ',';
        text = end + strspn(end, blanks);
    }
    return has_count(t, found);
}

static bool read_array(const tiles *t, const json_t *array)
{
    if (!has_count(t, json_array_size(array)))
        return false;
    for (size_t i = 0; i < t->count; i++) {
        const json_t *item = json_array_get(array, i);
        json_int_t gid = json_integer_value(item);
        if (!json_is_integer(item) || gid < 0 || gid > UINT32_MAX)
            return refuse_gid(t, i);
        t->gids[i] = (uint32_t)gid;
    }
    return true;
}

static bool read_elements(const tiles *t)
{
    size_t found = 0;
    for (mg_children c = mg_children_of(t->holder, "tile", ""); mg_next_child(&c); found++)
        if (found < t->count && !mg_element_gid(&c.child, &t->gids[found]))
            return false;
    return has_count(t, found);
}

static bool refuse_packed(const tiles *t, const char *compression)
{
    return mg_element_fault(t->holder, MG_INVALID, "the %s data is damaged, or is not %zu tiles", compression,
                            t->count);
}

static bool inflate_tiles(const tiles *t, const char *compression, const uint8_t *bytes, size_t size)
{
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    if (!inflater)
        return mg_fault_no_memory(t->holder->faults);
    enum libdeflate_result result =
        (strcmp(compression, "gzip") == 0 ? libdeflate_gzip_decompress : libdeflate_zlib_decompress)(
            inflater, bytes, size, t->gids, t->count * GID_SIZE, NULL);
    libdeflate_free_decompressor(inflater);
    return result == LIBDEFLATE_SUCCESS || refuse_packed(t, compression);
}

static bool unpack(const tiles *t, const char *compression, const uint8_t *bytes, size_t size)
{
    size_t wanted = t->count * GID_SIZE;
    if (!compression) {
        memcpy(t->gids, bytes, size < wanted ? size : wanted);
        return size == wanted || refuse_packed(t, "base64");
    }
    if (strcmp(compression, "gzip") == 0 || strcmp(compression, "zlib") == 0)
        return inflate_tiles(t, compression, bytes, size);
    if (strcmp(compression, "zstd") != 0)
        return mg_element_fault(t->holder, MG_INVALID,
                                "compression: expected gzip, zlib or zstd, not \"%.40s\"", compression);
    size_t result = ZSTD_decompress(t->gids, wanted, bytes, size);
    if (ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation)
        return mg_fault_no_memory(t->holder->faults);
    return result == wanted || refuse_packed(t, compression);
}

static bool read_base64(const tiles *t, const char *text, const char *compression, mg_arena *arena)
{
    size_t length = strlen(text), size = 0;
    uint8_t *bytes = MG_TAKE(arena, uint8_t, BASE64_DECODE_LENGTH(length));
    if (!bytes)
        return mg_fault_no_memory(t->holder->faults);
    struct base64_decode_ctx decoder;
    base64_decode_init(&decoder);
    if (!base64_decode_update(&decoder, &size, bytes, length, text))
        return refuse_packed(t, "base64");
    if (!unpack(t, compression, bytes, size))
        return false;
    for (size_t i = 0; i < t->count; i++) {
        const uint8_t *word = (const uint8_t *)&t->gids[i];
        t->gids[i] = word[0] | (uint32_t)word[1] << 8 | (uint32_t)word[2] << 16 | (uint32_t)word[3] << 24;
    }
    return true;
}

static bool read_tiles(const tiles *t, const mg_element *format, mg_arena *arena)
{
    const mg_xml *xml = t->holder->xml;
    const json_t *data = json_object_get(t->holder->node.value, "data");
    const char *encoding = mg_element_text(format, "encoding");
    const char *text = xml ? xml->text : json_string_value(data);
    if (!text)
        return read_array(t, data);
    if (!encoding && xml)
        return read_elements(t);
    if (encoding && strcmp(encoding, "csv") == 0)
        return read_csv(t, text);
    if (encoding && strcmp(encoding, "base64") == 0)
        return read_base64(t, text, mg_element_text(format, "compression"), arena);
    return mg_element_fault(format, MG_INVALID, "encoding: expected csv or base64");
}

const uint32_t *mg_tiled_data_read(const mg_element *format, const mg_element *holder, size_t count,
                                   mg_arena *arena)
{
    tiles t = {holder, MG_ZEROED(arena, uint32_t, count), count};
    return (t.gids ? read_tiles(&t, format, arena) : mg_fault_no_memory(holder->faults)) ? t.gids : NULL;
}

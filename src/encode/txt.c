/* A glyph a cell and a line a row. */
#include "encode/formats.h"
#include "encode/text.h"

#include "base/numbers.h"

#include <string.h>

enum { GLYPH_SIZE = 4 }; /* The longest character in UTF-8. */

static mg_status write_txt(const mg_map *map, const mg_encoding *encoding, mg_arena *arena, mg_buffer *out,
                           mg_error *error)
{
    (void)encoding, (void)arena;
    char glyphs[UINT8_MAX + 1][GLYPH_SIZE] = {0};
    size_t sizes[UINT8_MAX + 1] = {0};
    size_t longest = 0;
    for (size_t id = 0; id < map->legend->count; id++) {
        sizes[id] = strnlen(map->legend->entries[id].glyph, GLYPH_SIZE);
        memcpy(glyphs[id], map->legend->entries[id].glyph, sizes[id]);
        longest = MG_MAX(longest, sizes[id]);
    }
    char *at = mg_buffer_reserve(out, (map->width * longest + 1) * map->height + GLYPH_SIZE);
    if (!at)
        return mg_no_memory(error);
    const uint8_t *cell = map->tiles;
    for (int32_t y = 0; y < map->height; y++) {
        const uint8_t *end = cell + map->width;
        MG_UNROLLED_LOOP
        while (cell < end) {
            uint8_t id = *cell++;
            memcpy(at, glyphs[id], GLYPH_SIZE);
            at += sizes[id];
        }
        *at++ = '\n';
    }
    out->size = (size_t)(at - out->bytes);
    return MG_OK;
}

const mg_format mg_format_txt = {
    .name = "txt",
    .media_type = "text/plain; charset=utf-8",
    .compressible = true,
    .write = write_txt,
};

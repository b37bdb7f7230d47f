/* A glyph a cell and a line a row. */
#include "encode/formats.h"
#include "encode/text.h"

#include "base/numbers.h"

#include <string.h>

static mg_status write_txt(const mg_map *map, const mg_encoding *encoding, mg_arena *arena, mg_buffer *out,
                           mg_error *error)
{
    (void)encoding, (void)arena;
    mg_snippet glyphs[UINT8_MAX + 1] = {0};
    size_t longest = 0, width = (size_t)map->width;
    for (size_t id = 0; id < map->legend->count; id++) {
        const char *glyph = map->legend->entries[id].glyph;
        size_t size = strnlen(glyph, MG_CELL_SNIPPET_SIZE); /* No character of UTF-8 is longer. */
        glyphs[id] = mg_text_snippet(glyph, size);
        longest = MG_MAX(longest, size);
    }
    char *at = mg_buffer_reserve(out, (width * longest + 1) * map->height + MG_PUT_SLACK);
    if (!at)
        return mg_no_memory(error);
    for (int32_t y = 0; y < map->height; y++)
        at = mg_put_text(mg_put_cells(at, map->tiles + y * width, width, glyphs), "\n");
    out->size = (size_t)(at - out->bytes);
    return MG_OK;
}

const mg_format mg_format_txt = {
    .name = "txt",
    .media_type = "text/plain; charset=utf-8",
    .compressible = true,
    .write = write_txt,
};

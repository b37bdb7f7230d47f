/* What the files that write a map as JSON share. `before` is written first, as it is. */
#pragma once

#include "encode/text.h"

#include <mapgen/map.h>

static inline void mg_json_position(int64_t x, int64_t y, mg_buffer *out)
{
    mg_write_number("\"x\":", x, out);
    mg_write_number(",\"y\":", y, out);
}

/* Writes the members of the object at `index` in a list. */
typedef void mg_member_writer(const void *items, size_t index, mg_buffer *out);

static inline void mg_json_list(const char *before, mg_member_writer *write, const void *items, size_t count,
                                mg_buffer *out)
{
    mg_write_literal(before, out);
    if (count == 0) {
        mg_write_literal("[]", out);
        return;
    }
    mg_write_literal("[{", out);
    for (size_t i = 0; i < count; i++) {
        if (i > 0)
            mg_write_literal("},{", out);
        write(items, i, out);
    }
    mg_write_literal("}]", out);
}

static inline void mg_json_point(const char *before, int64_t x, int64_t y, mg_buffer *out)
{
    mg_write_literal(before, out);
    mg_write_literal("{", out);
    mg_json_position(x, y, out);
    mg_write_literal("}", out);
}

void mg_json_entity(const void *items, size_t index, mg_buffer *out);
void mg_json_world_members(const mg_map *map, mg_buffer *out);
void mg_json_level_members(const mg_map *map, mg_buffer *out);
/* `map` is that one cell, and has the links. */
void mg_json_cell_members(const mg_cell_info *cell, const mg_map *map, mg_buffer *out);

/* The lights of Universal VTT: the cells whose tile has a `light` among its properties. */
#pragma once

#include "encode/encode.h"

typedef struct {
    struct {
        int32_t range, color; /* A range of 0 is no light. */
    } of_tile[UINT8_MAX + 1];
    mg_legend legend; /* In which furniture that gives light is ground, so that it is not walled in. */
    mg_legend_entry entries[UINT8_MAX + 1];
} mg_vtt_lights;

MG_MUST_USE mg_status mg_find_vtt_lights(const mg_legend *legend, mg_vtt_lights *lights, mg_error *error);

/* The items of the list. */
void mg_write_vtt_lights(const mg_map *map, const mg_vtt_lights *lights, mg_buffer *out);

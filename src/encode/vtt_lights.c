#include "encode/vtt_lights.h"

#include "base/numbers.h"
#include "content/decor/decor.h"

#include <string.h>

enum { USUAL_RANGE = 4, USUAL_COLOR = 0xffd9a0 };
/* A lake of lava has a light in each square of this side, as a tabletop would crawl with one in each cell. */
enum { GLOW_SPACING = 3 };

/* A legend's own tiles may have any properties, so what is not a range or a colour leaves the usual one. */
static void read_light(json_t *properties, int32_t *range, int32_t *color)
{
    mg_error ignored;
    mg_faults faults = {.error = &ignored};
    const mg_document document = {.faults = &faults};
    const mg_node root = {.value = properties, .document = &document, .key = "properties"};
    const mg_node light = mg_node_member(&root, "light");
    if (!json_is_object(light.value))
        return;
    const mg_node given_range = mg_node_member(&light, "range");
    const mg_node given_color = mg_node_member(&light, "color");
    *range = USUAL_RANGE;
    *color = USUAL_COLOR;
    mg_node_integer(&given_range, 1, MG_LIGHT_MAX_RANGE, range);
    mg_node_color(&given_color, color);
}

mg_status mg_find_vtt_lights(const mg_legend *legend, mg_vtt_lights *lights, mg_error *error)
{
    memset(lights->of_tile, 0, sizeof lights->of_tile);
    lights->legend = *legend;
    lights->legend.entries =
        memcpy(lights->entries, legend->entries, legend->count * sizeof *legend->entries);
    for (size_t id = 0; id < legend->count; id++) {
        mg_legend_entry *tile = &lights->entries[id];
        if (!tile->properties)
            continue;
        json_t *properties = json_loads(tile->properties, JSON_ALLOW_NUL, NULL);
        if (!properties)
            return mg_no_memory(error);
        read_light(properties, &lights->of_tile[id].range, &lights->of_tile[id].color);
        json_decref(properties);
        if (lights->of_tile[id].range > 0 && tile->kind == MG_CELL_BUILDING &&
            !(tile->groups & MG_GROUP_WALL))
            tile->kind = MG_CELL_GROUND;
    }
    return MG_OK;
}

static bool is_first_in_its_square(const mg_map *map, int32_t x, int32_t y)
{
    const int32_t left = x - x % GLOW_SPACING;
    const int32_t right = MG_MIN(left + GLOW_SPACING, map->width);
    for (int32_t row = y - y % GLOW_SPACING; row <= y; row++)
        for (int32_t column = left; column < (row < y ? right : x); column++)
            if (map->tiles[row * map->width + column] == map->tiles[y * map->width + x])
                return false;
    return true;
}

void mg_write_vtt_lights(const mg_map *map, const mg_vtt_lights *lights, mg_buffer *out)
{
    size_t written = 0;
    for (int32_t i = 0; i < map->width * map->height; i++) {
        const uint8_t tile = map->tiles[i];
        const mg_point at = {i % map->width, i / map->width};
        if (lights->of_tile[tile].range == 0 ||
            (map->legend->entries[tile].kind == MG_CELL_GROUND && !is_first_in_its_square(map, at.x, at.y)))
            continue;
        mg_buffer_printf(out,
                         "%s{\"position\":{\"x\":%d.5,\"y\":%d.5},\"range\":%d,\"intensity\":1,"
                         "\"color\":\"ff%06x\",\"shadows\":true}",
                         written++ ? "," : "", at.x, at.y, lights->of_tile[tile].range,
                         (unsigned)lights->of_tile[tile].color);
    }
}

#include "render/stage.h"

#include "base/numbers.h"
#include "map/layers.h"

#include <string.h>

/* For a map with nothing beyond it: its outermost cells go on outwards. */
static const uint8_t *extend_edges(const mg_map *map, ptrdiff_t stride, mg_arena *arena)
{
    uint8_t *bordered = MG_TAKE(arena, uint8_t, stride * (map->height + 2 * MG_BORDER));
    uint8_t *row = bordered;
    for (int32_t y = -MG_BORDER; bordered && y < map->height + MG_BORDER; y++, row += stride) {
        const uint8_t *source = map->tiles + (size_t)MG_CLAMP(y, 0, map->height - 1) * map->width;
        memset(row, source[0], MG_BORDER);
        memcpy(row + MG_BORDER, source, (size_t)map->width);
        memset(row + MG_BORDER + map->width, source[map->width - 1], MG_BORDER);
    }
    return bordered;
}

mg_status mg_scene_compose(const mg_map *map, mg_arena *arena, mg_sprite_scene *scene, mg_error *error)
{
    MG_TRY(mg_tileset_get(&scene->tileset, error));
    ptrdiff_t stride = map->width + 2 * MG_BORDER;
    const uint8_t *bordered = map->bordered ? map->bordered : extend_edges(map, stride, arena);
    scene->cells = MG_TAKE(arena, mg_stack, (size_t)map->width * map->height);
    if (!bordered || !scene->cells)
        return mg_no_memory(error);
    mg_stage stage = {
        .map = map,
        .tileset = scene->tileset,
        .tiles = bordered + MG_BORDER * (stride + 1),
        .stride = stride,
        .steps = {-stride, 1 - stride, 1, stride + 1, stride, stride - 1, -1, -stride - 1},
    };
    if (mg_is_level(map))
        mg_stage_dungeon(&stage, scene->cells);
    else if (!mg_stage_world(&stage, arena, scene->cells))
        return mg_no_memory(error);
    return MG_OK;
}

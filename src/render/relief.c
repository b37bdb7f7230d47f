#include "render/relief.h"

mg_status mg_render_relief(const mg_map *map, mg_arena *arena, mg_image *image, mg_error *error)
{
    size_t count = (size_t)map->width * map->height;
    mg_tones *tones = mg_tones_new(map, arena);
    uint16_t *restrict drawn = MG_TAKE(arena, uint16_t, count);
    if (!tones || !drawn)
        return mg_no_memory(error);
    const uint8_t *tiles = map->tiles, *shade = map->shade;
    const int16_t *elevation = map->elevation;
    MG_UNROLLED_LOOP
    for (size_t i = 0; i < count; i++)
        drawn[i] = mg_tone(tones, tiles[i], shade[i], elevation[i]);
    *image = (mg_image){.width = map->width, .height = map->height};
    return mg_tones_paint(map, NULL, tones, drawn, arena, image, error);
}

/* Whole metres would show as terraces on a plain in three dimensions. */
#include "world/raster/eighths.h"

#include "world/raster/measures.h"

bool mg_add_eighths(mg_scene *scene)
{
    mg_map *map = scene->map;
    mg_work work = scene->survey.work;
    map->eighths = MG_TAKE(work.arena, uint8_t, map->width * map->height);
    if (!map->eighths || !mg_scene_measure(scene, MG_ELEVATION).values)
        return false;
    mg_arena_mark mark = mg_arena_here(work.arena);
    mg_plane smooth = mg_noise_refine(work, NULL, scene->cut_height, scene->window, map->shift);
    for (int32_t y = 0; smooth.values && y < map->height; y++) {
        const int16_t *restrict heights = smooth.values + y * smooth.stride;
        const int16_t *restrict metres = map->elevation + y * map->width;
        const uint8_t *restrict tiles = map->tiles + y * map->width;
        uint8_t *restrict eighths = map->eighths + y * map->width;
        for (int32_t x = 0, width = map->width; x < width; x++) {
            int32_t rest = heights[x] - metres[x] * MG_HEIGHT_METRE;
            bool is_level = (tiles[x] >= MG_RIVER) & (tiles[x] <= MG_LAKE_SHORE);
            eighths[x] = (uint8_t)(is_level ? 0 : MG_CLAMP(rest, 0, MG_HEIGHT_METRE - 1));
        }
    }
    mg_arena_rewind(work.arena, mark);
    return smooth.values;
}

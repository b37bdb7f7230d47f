#include "world/world.h"

#include "world/memos.h"
#include "world/raster/buildings.h"
#include "world/raster/draw.h"
#include "world/terrain/surveyor.h"

/* Close web tiles are cut from blocks, since a small window costs nearly as much as a block does. */
enum { BLOCK_SIZE = 128, BLOCK_WANTS = MG_WANT_BORDERED | MG_WANT_DETAIL | MG_WANT_LISTS };

static bool draw_block(const mg_survey *survey, mg_window window, mg_map *map)
{
    if (mg_recall_cells(survey, window, map))
        return true;
    if (!mg_draw_window(survey, window, BLOCK_WANTS, map))
        return false;
    mg_remember_cells(survey, map);
    return true;
}

static void crop_layer(uint8_t *layer, const mg_map *map, mg_rect rect, int32_t border)
{
    int32_t stride = map->width + 2 * border;
    const uint8_t *from = layer + (rect.y - map->y) * stride + (rect.x - map->x);
    rect = mg_rect_grow(rect, border);
    for (int32_t y = 0; y < rect.height; y++)
        memmove(layer + y * rect.width, from + y * stride, (size_t)rect.width);
}

static size_t crop_places(mg_place *places, size_t count, mg_rect rect)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (mg_rect_holds(rect, places[i].x, places[i].y))
            places[kept++] = places[i];
    return kept;
}

static size_t crop_entities(mg_entity *entities, size_t count, mg_rect rect)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (mg_rect_holds(rect, entities[i].x, entities[i].y))
            entities[kept++] = entities[i];
    return kept;
}

static void crop_block(mg_map *map, mg_rect rect)
{
    crop_layer(map->tiles, map, rect, 0);
    crop_layer(map->detail, map, rect, 0);
    crop_layer(map->bordered, map, rect, MG_BORDER);
    map->city_count = crop_places(map->cities, map->city_count, rect);
    map->site_count = crop_places(map->sites, map->site_count, rect);
    map->landmark_count = crop_places(map->landmarks, map->landmark_count, rect);
    map->entity_count = crop_entities(map->entities, map->entity_count, rect);
    map->x = rect.x;
    map->y = rect.y;
    map->width = rect.width;
    map->height = rect.height;
}

static bool draw(const mg_survey *survey, mg_window window, unsigned wants, mg_map *map)
{
    mg_rect rect = {window.x, window.y, window.width, window.height};
    mg_rect block = {window.x & -BLOCK_SIZE, window.y & -BLOCK_SIZE, BLOCK_SIZE, BLOCK_SIZE};
    if (!mg_memo_is_roomy(survey->memo) || window.shift > 0 || wants != BLOCK_WANTS ||
        !mg_rect_covers(block, rect))
        return mg_draw_window(survey, window, wants, map);
    if (!draw_block(survey, (mg_window){block.x, block.y, BLOCK_SIZE, BLOCK_SIZE, 0}, map))
        return false;
    crop_block(map, rect);
    return mg_crop_buildings(map, survey->work.arena);
}

mg_status mg_world_generate(const mg_world *world, mg_window window, unsigned wants, const mg_memo *memo,
                            mg_arena *arena, mg_map *map, mg_error *error)
{
    mg_survey survey;
    MG_TRY(mg_survey_begin(&survey, world, memo, arena, error));
    return draw(&survey, window, wants, map) ? MG_OK : mg_no_memory(error);
}

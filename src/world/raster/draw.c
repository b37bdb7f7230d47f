#include "world/raster/draw.h"

#include "map/autotile.h"
#include "world/query/places.h"
#include "world/raster/eighths.h"
#include "world/raster/layers/layers.h"
#include "world/raster/measures.h"
#include "world/raster/province_array.h"
#include "world/raster/shade.h"

#include <string.h>

/* Each paints over those before it. Those above the rivers cover the land, and may spill rubbish past the
 * view. */
static const mg_layer *const layers[] = {
    &mg_hill_layer, &mg_forest_layer, &mg_swamp_layer, &mg_climate_layer, &mg_river_layer,
    &mg_lake_layer, &mg_coast_layer,  &mg_road_layer,  &mg_city_layer,    &mg_site_layer,
    NULL,
};

/* The list of layers from that one on. */
static const mg_layer *const *layers_from(const mg_layer *first)
{
    const mg_layer *const *list = layers;
    while (*list != first)
        list++;
    return list;
}

static bool paint_layers(mg_scene *scene, const mg_layer *const *list)
{
    for (size_t i = 0; list[i]; i++)
        if (list[i]->prepare && !list[i]->prepare(scene))
            return false;
    if (!mg_scene_open_canvas(scene))
        return false;
    for (size_t i = 0; list[i]; i++)
        if (!list[i]->paint(scene))
            return false;
    return true;
}

static uint8_t *crop(const mg_scene *scene, mg_rect rect)
{
    uint8_t *tiles = MG_TAKE(scene->survey.work.arena, uint8_t, rect.width * rect.height);
    for (int32_t y = 0; tiles && y < rect.height; y++)
        memcpy(tiles + y * rect.width, mg_canvas_at(&scene->canvas, rect.x, rect.y + y), (size_t)rect.width);
    return tiles;
}

static bool add_autotile(const mg_scene *scene)
{
    mg_map *map = scene->map;
    map->autotile = MG_TAKE(scene->survey.work.arena, uint8_t, map->width * map->height);
    if (map->autotile)
        mg_autotile(map->legend, mg_canvas_at(&scene->canvas, scene->window.x, scene->window.y),
                    scene->canvas.stride, map->width, map->height, map->autotile);
    return map->autotile;
}

static bool add_places(mg_scene *scene)
{
    mg_places cities = {0};
    mg_places sites = {0};
    if (!mg_list_places(&scene->cities, scene->window, &cities) ||
        !mg_list_places(&scene->waypoints, scene->window, &sites))
        return false;
    scene->map->cities = cities.items;
    scene->map->city_count = cities.count;
    scene->map->sites = sites.items;
    scene->map->site_count = sites.count;
    return true;
}

bool mg_draw_layers(const mg_survey *begun, mg_window window, const mg_layer *const *list, unsigned wants,
                    mg_map *map)
{
    *map = (mg_map){.width = window.width,
                    .height = window.height,
                    .legend = &begun->world->content->legend,
                    .x = window.x,
                    .y = window.y,
                    .shift = window.shift};
    mg_scene scene = {
        .survey = *begun, .wants = window.shift > 0 ? wants & ~(unsigned)MG_WANT_LISTS : wants, .map = map};
    if (wants & MG_WANT_DETAIL &&
        !(map->detail = MG_ZEROED(begun->work.arena, uint8_t, map->width * map->height)))
        return false;
    if (!mg_scene_plan(&scene, window) || !paint_layers(&scene, list))
        return false;
    map->tiles = crop(&scene, scene.window);
    if (wants & MG_WANT_BORDERED && !(map->bordered = crop(&scene, scene.view)))
        return false;
    return map->tiles && (!(wants & MG_WANT_AUTOTILE) || add_autotile(&scene)) && mg_add_measures(&scene) &&
           (!(wants & MG_WANT_EIGHTHS) || mg_add_eighths(&scene)) &&
           (!(wants & MG_WANT_PROVINCE) || mg_add_provinces(&scene)) &&
           (!(wants & MG_WANT_SHADE) || mg_add_shade(&scene)) &&
           (!(scene.wants & MG_WANT_LISTS) || add_places(&scene));
}

bool mg_draw_window(const mg_survey *begun, mg_window window, unsigned wants, mg_map *map)
{
    return mg_draw_layers(begun, window, layers, wants, map);
}

bool mg_draw_buildings(const mg_survey *begun, mg_window window, mg_buildings *buildings)
{
    mg_map map = {.x = window.x, .y = window.y, .width = window.width, .height = window.height};
    mg_scene scene = {.survey = *begun, .wants = MG_WANT_LISTS, .map = &map};
    if (!mg_scene_plan(&scene, window) || !paint_layers(&scene, layers_from(&mg_river_layer)))
        return false;
    *buildings = (mg_buildings){map.buildings, map.building_count + map.building_overhang};
    return true;
}

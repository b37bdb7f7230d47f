#include "world/raster/draw.h"

#include "map/autotile.h"
#include "world/features/lattice_places.h"
#include "world/landmarks/landmark.h"
#include "world/raster/eighths.h"
#include "world/raster/layers/layers.h"
#include "world/raster/measures.h"
#include "world/raster/province_array.h"
#include "world/raster/shade.h"
#include "world/terrain/surveyor.h"

#include <string.h>

/* Each paints over those before it. Those above the rivers cover the land, and may spill rubbish past the
 * view. */
static const mg_layer *const layers[] = {
    &mg_hill_layer, &mg_forest_layer, &mg_swamp_layer, &mg_climate_layer, &mg_river_layer,
    &mg_lake_layer, &mg_coast_layer,  &mg_road_layer,  &mg_city_layer,    &mg_site_layer,
    NULL,
};

/* A pack's own lie on all of those. */
static const mg_layer *const pack_layers[] = {&mg_terrain_layer, &mg_landmark_layer, &mg_scatter_layer, NULL};

/* The list of layers from that one on. */
static const mg_layer *const *layers_from(const mg_layer *first)
{
    const mg_layer *const *list = layers;
    while (*list != first)
        list++;
    return list;
}

/* Up to, but without, `end`, which may be NULL. */
static bool paint_each(mg_scene *scene, const mg_layer *const *list, const mg_layer *end)
{
    for (; *list != end; list++)
        if (!(*list)->paint(scene))
            return false;
    return true;
}

static bool prepare_layers(mg_scene *scene, const mg_layer *const *list)
{
    for (const mg_layer *const *each = list; *each; each++)
        if ((*each)->prepare && !(*each)->prepare(scene))
            return false;
    return mg_scene_open_canvas(scene);
}

static bool paint_layers(mg_scene *scene, const mg_layer *const *list)
{
    return prepare_layers(scene, list) && paint_each(scene, list, NULL) &&
           (list != layers || paint_each(scene, pack_layers, NULL));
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

static bool plan_view(mg_scene *scene, mg_window window)
{
    return mg_scene_frame(scene, window, 0) && mg_scene_plan(scene);
}

/* A landmark is fitted to the cells of its whole plot, so the view takes in those that reach the window.
 * One that has a road is settled first, since the view will hold that road. */
static bool plan_with_landmarks(mg_scene *scene, mg_window window, mg_landmarks *landmarks)
{
    mg_survey *survey = &scene->survey;
    const mg_content *content = survey->world->content;
    if (window.shift > 0 || scene->extent < MG_WHOLE_WORLD || content->landmark_count == 0)
        return plan_view(scene, window);
    *survey = mg_survey_anew(survey);
    scene->keeps_survey = true;
    scene->landmarks = landmarks;
    if (!mg_scene_frame(scene, window, mg_widest_plot(content, (mg_landmark_filter){0})) ||
        !mg_plan_landmarks(survey, mg_rect_grow(scene->window, MG_BORDER), (mg_landmark_filter){0},
                           landmarks) ||
        !mg_settle_landmarks(survey, (mg_landmark_filter){.with_road = true}, landmarks))
        return false;
    for (const mg_landmark *each = landmarks->items; each && each < landmarks->items + landmarks->count;
         each++)
        if (!each->settled)
            scene->plots = scene->plots.width ? mg_rect_union(scene->plots, each->plot) : each->plot;
    return plan_view(scene, window);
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
    scene.extent = wants & MG_WANT_BARE_LAND ? MG_BARE_LAND : MG_WHOLE_WORLD;
    if (wants & MG_WANT_DETAIL &&
        !(map->detail = MG_ZEROED(begun->work.arena, uint8_t, map->width * map->height)))
        return false;
    mg_landmarks landmarks = {0};
    if (!(list == layers ? plan_with_landmarks(&scene, window, &landmarks) : plan_view(&scene, window)) ||
        !paint_layers(&scene, list))
        return false;
    map->tiles = crop(&scene, scene.window);
    if (wants & MG_WANT_BORDERED && !(map->bordered = crop(&scene, mg_rect_grow(scene.window, MG_BORDER))))
        return false;
    return map->tiles && (!(wants & MG_WANT_AUTOTILE) || add_autotile(&scene)) && mg_add_measures(&scene) &&
           (!(wants & MG_WANT_EIGHTHS) || mg_add_eighths(&scene)) &&
           (!(wants & MG_WANT_PROVINCE) || mg_add_provinces(&scene)) &&
           (!(wants & MG_WANT_SHADE) || mg_add_shade(&scene)) &&
           (!(scene.wants & MG_WANT_LISTS) || add_places(&scene));
}

bool mg_draw_scene(const mg_survey *survey, mg_rect samples, int shift, mg_scene_extent extent,
                   mg_scene *scene)
{
    int64_t sample = (int64_t)1 << shift;
    mg_window window = {samples.x * sample - survey->origin.x, samples.y * sample - survey->origin.y,
                        samples.width, samples.height, shift};
    *scene = (mg_scene){.survey = mg_survey_for_cells(survey),
                        .extent = extent,
                        .keeps_survey = shift <= MG_SURVEY_LEVEL,
                        .map = MG_ZEROED(survey->work.arena, mg_map, 1)};
    return scene->map && plan_view(scene, window) && paint_layers(scene, layers);
}

bool mg_draw_window(const mg_survey *begun, mg_window window, unsigned wants, mg_map *map)
{
    return mg_draw_layers(begun, window, layers, wants, map);
}

bool mg_draw_buildings(const mg_survey *begun, mg_window window, mg_buildings *buildings)
{
    mg_map map = {.x = window.x, .y = window.y, .width = window.width, .height = window.height};
    mg_scene scene = {.survey = *begun, .wants = MG_WANT_LISTS, .map = &map};
    if (!plan_view(&scene, window) || !paint_layers(&scene, layers_from(&mg_river_layer)))
        return false;
    *buildings = (mg_buildings){map.buildings, map.building_count + map.building_overhang};
    return true;
}

bool mg_draw_close_up(const mg_survey *begun, mg_window window, int32_t margin, mg_close_up *made)
{
    const mg_content *content = begun->world->content;
    *made = (mg_close_up){.map = {.width = window.width,
                                  .height = window.height,
                                  .legend = &content->legend,
                                  .x = window.x,
                                  .y = window.y}};
    mg_rect cells = {window.x + begun->origin.x, window.y + begun->origin.y, window.width, window.height};
    mg_scene scene = {
        .survey = *begun, .wants = MG_WANT_LISTS, .map = &made->map, .plots = mg_rect_grow(cells, margin)};
    /* Of what is built, only a pack's own depends on the kind of land. */
    bool needs_land = content->landmark_count || content->scatter_count || content->terrain_rule_count;
    const mg_layer *const *list = needs_land ? layers : layers_from(&mg_river_layer);
    mg_landmarks landmarks = {0};
    if (!plan_with_landmarks(&scene, window, &landmarks) || !prepare_layers(&scene, list) ||
        !paint_each(&scene, list, &mg_road_layer))
        return false;
    mg_canvas bare = mg_canvas_copy(begun->work.arena, &scene.canvas);
    if (!bare.tiles || !paint_each(&scene, layers_from(&mg_road_layer), NULL) ||
        !paint_each(&scene, pack_layers, NULL) || !(made->map.tiles = crop(&scene, scene.window)))
        return false;
    made->ways = scene.ways;
    scene.canvas = bare;
    return mg_terrain_layer.paint(&scene) && (made->bare = crop(&scene, scene.window));
}

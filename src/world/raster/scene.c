#include "world/raster/scene.h"

#include "world/features/cities.h"
#include "world/features/waypoints.h"
#include "world/landmarks/landmark.h"
#include "world/terrain/surveyor.h"

/* What an overview shows depends on its shift alone, so that neighbouring tiles agree. The limits keep its
 * cost level: they are in lattice squares across 256 samples. */
enum { OVERVIEW_SIZE = 256, CITY_SQUARES = 48, ROAD_SQUARES = 24, WAYPOINT_SQUARES = 10 };

static bool shows(int shift, int32_t spacing, int32_t squares)
{
    return shift <= MG_FULL_SHIFT ||
           (shift <= MG_SURVEY_LEVEL && OVERVIEW_SIZE << shift <= spacing * squares);
}

/* A city's streets stop at water anywhere in it, so the canvas must hold all of each that shows. Before there
 * is a survey, any spot may prove to be a city. */
static void take_in_cities(mg_scene *scene, bool surveyed)
{
    enum { CANVAS_MARGIN = 2 }; /* For what stands just outside `planned` and paints the samples round it. */
    mg_rect view = mg_scene_cells(scene, scene->view);
    mg_rect all = view;
    mg_spot_walk walk = {0};
    if (scene->cities.spots)
        walk = mg_spots_in(&scene->cities, mg_rect_grow(view, mg_cities_reach(scene->survey.world)));
    for (mg_spot *city; (city = mg_spots_next(&walk));) {
        mg_rect widest = mg_rect_around(city->x, city->y, mg_city_reach(city->size));
        if (!mg_rect_meets(widest, view) || mg_rect_covers(all, widest))
            continue;
        mg_rect box = mg_rect_around(city->x, city->y, mg_city_reach(mg_city_size(&scene->cities, city)));
        if (mg_rect_meets(box, view) && (!surveyed || mg_lattice_uses(&scene->cities, city)))
            all = mg_rect_union(all, box);
    }
    scene->planned = mg_rect_coarser(all, scene->canvas.shift);
    scene->needed = mg_rect_grow(scene->planned, CANVAS_MARGIN);
}

bool mg_shows_roads(const mg_world *world, int shift)
{
    return shows(shift, world->settings[MG_SET_CITY_SPACING], ROAD_SQUARES);
}

static bool plan_ways(mg_scene *scene, mg_rect cells)
{
    int shift = scene->canvas.shift;
    bool roads = mg_shows_roads(scene->survey.world, shift);
    mg_network network = {&scene->cities, scene->waypoints.spots ? &scene->waypoints : NULL, roads, NULL};
    if (roads && scene->extent >= MG_LANDMARK_ROADS)
        network.add_spurs = shift > MG_FULL_SHIFT ? mg_add_unique_roads : mg_add_landmark_roads;
    return (shift > 0 ? mg_find_lines : mg_lay_ways)(network, cells, &scene->ways);
}

static bool plan_rivers(mg_scene *scene, mg_rect cells)
{
    const mg_survey *survey = &scene->survey;
    int shift = scene->canvas.shift;
    int32_t margin = shift > MG_FLOOD_LEVEL ? 2 << shift : mg_flood_reach(survey->world);
    cells = mg_rect_grow(cells, margin);
    scene->rivers = scene->ways.rivers;
    return mg_rect_covers(scene->ways.watered, cells) ||
           mg_courses_find(survey, &survey->streams, cells, mg_least_visible_rank(survey, shift),
                           &scene->rivers);
}

/* Spares a window the descent to heights, where even the highest that it could find would paint nothing. */
static void bound_relief(mg_scene *scene)
{
    const mg_world *world = scene->survey.world;
    const mg_drainage *drainage = &scene->survey.ground.drainage;
    int shift = scene->canvas.shift;
    scene->height_bound = INT16_MAX;
    scene->rugged_bound = MG_RUGGED_MAX;
    if (shift >= MG_SURVEY_LEVEL)
        return; /* There is no descent to spare. */
    int last = MG_MAX(shift, MG_RELIEF_LEVEL);
    mg_rect rect = mg_ground_support(mg_noise_support(scene->view, last - shift), drainage->level - last);
    mg_drain highest = INT32_MIN;
    for (int64_t y = rect.y; y <= mg_rect_bottom(rect); y++) {
        const mg_drain *nodes = mg_drainage_at(drainage, rect.x, y);
        for (int32_t x = 0; x < rect.width; x++)
            highest = MG_MAX(highest, nodes[x]);
    }
    int32_t plains = mg_drain_height(highest);
    int32_t mountains = mg_unseen_rise(world, last);
    for (int level = drainage->level - 1; level >= last; level--) {
        plains += 2 * mg_plain_rise(world, level);
        mountains += 2 * mg_mountain_rise(world, level);
    }
    scene->rugged_bound = mg_most_rugged(scene->survey.work, world, &scene->survey.ground, rect);
    scene->height_bound = (plains + mountains * scene->rugged_bound / MG_RUGGED_MAX) / MG_METRE + 2;
}

mg_rect mg_scene_survey_rect(mg_rect cells, int shift)
{
    /* Samples that the finer levels of ground rest on; or where there are none, that shade reads. */
    int32_t margin = shift < MG_SURVEY_LEVEL ? 6 : 3;
    return mg_rect_grow(cells, MG_LAYER_MAX_REACH + (margin << MG_MAX(shift, MG_SURVEY_LEVEL)));
}

int32_t mg_scene_reach(const mg_world *world)
{
    return world->content->reach + MG_BORDER + 2 * mg_cities_reach(world) + mg_network_reach(world) +
           mg_laying_reach(world) + mg_spot_reach(world);
}

/* The cells in which ways must be true. */
static mg_rect routed_cells(const mg_scene *scene)
{
    return mg_rect_grow(mg_scene_cells(scene, scene->planned), 1);
}

bool mg_scene_frame(mg_scene *scene, mg_window window, int32_t spare)
{
    mg_survey *survey = &scene->survey;
    const mg_world *world = survey->world;
    int shift = window.shift;
    int64_t half = (1 << shift) / 2;
    scene->window = (mg_rect){(window.x + survey->origin.x + half) >> shift,
                              (window.y + survey->origin.y + half) >> shift, window.width, window.height};
    /* Sites and landmarks are fitted anywhere in a partial scene, but in a whole one only to its plots. */
    const mg_content *content = world->content;
    int32_t reach = scene->extent < MG_WHOLE_WORLD ? content->reach : content->cell_reach;
    scene->view = mg_rect_grow(scene->window, MG_BORDER + (reach >> shift));
    if (scene->plots.width)
        scene->view = mg_rect_union(scene->view, mg_rect_grow(scene->plots, content->reach));

    scene->canvas.shift = shift;
    int32_t network_reach = 0;
    if (scene->extent > MG_BARE_LAND && shows(shift, world->settings[MG_SET_CITY_SPACING], CITY_SQUARES)) {
        network_reach = mg_network_reach(world) + (shift == 0) * mg_laying_reach(world);
        mg_rect near = mg_rect_grow(mg_rect_finer(scene->view, shift),
                                    2 * mg_cities_reach(world) + (2 << shift) + network_reach);
        if (!mg_cities_cover(&scene->cities, near) &&
            !mg_cities_open(&scene->cities, survey, mg_rect_grow(near, spare)))
            return false;
    }
    take_in_cities(scene, false);
    mg_rect surveyed = mg_rect_union(mg_rect_grow(routed_cells(scene), network_reach + mg_spot_reach(world)),
                                     mg_scene_survey_rect(routed_cells(scene), shift));
    surveyed = mg_rect_coarser(mg_rect_grow(surveyed, spare), MG_MAX(shift, MG_SURVEY_LEVEL));
    if (scene->keeps_survey)
        return mg_survey_widen(survey, surveyed);
    return scene->extent == MG_ROUGH_LAND ? mg_survey_land(survey, surveyed, shift, shift)
                                          : mg_survey_cover(survey, surveyed, shift);
}

bool mg_scene_plan(mg_scene *scene)
{
    const mg_world *world = scene->survey.world;
    int shift = scene->canvas.shift;
    bound_relief(scene);
    if (!scene->cities.spots)
        return true;
    take_in_cities(scene, true);
    mg_rect routed = routed_cells(scene);
    mg_rect near = mg_rect_grow(routed, mg_waypoint_reach(world) + (shift == 0) * mg_laying_reach(world));
    return (!shows(shift, MG_WAYPOINT_SPACING, WAYPOINT_SQUARES) ||
            mg_waypoints_open(&scene->waypoints, &scene->survey, near)) &&
           plan_ways(scene, routed);
}

bool mg_scene_open_canvas(mg_scene *scene)
{
    scene->canvas = mg_canvas_new(scene->survey.work.arena, scene->needed, scene->canvas.shift);
    return scene->canvas.tiles &&
           (scene->extent == MG_ROUGH_LAND || plan_rivers(scene, mg_scene_cells(scene, scene->canvas.rect)));
}

mg_rect mg_scene_relief_rect(const mg_scene *scene)
{
    enum { SHADE_MARGIN = 3, SLOPE_MARGIN = 1 };
    int shift = scene->canvas.shift;
    int levels = MG_MAX(MG_RELIEF_LEVEL - shift, 0);
    mg_rect rect = mg_rect_grow(mg_noise_support(scene->view, levels),
                                scene->wants & MG_WANT_SHADE ? SHADE_MARGIN : SLOPE_MARGIN);
    /* Cities widen a near overview so little that their beaches may as well share it. */
    return shift > 0 && shift <= MG_FULL_SHIFT ? mg_rect_union(rect, mg_noise_support(scene->needed, levels))
                                               : rect;
}

bool mg_scene_relief(mg_scene *scene)
{
    if (scene->height.values)
        return true;
    const mg_survey *survey = &scene->survey;
    int level = MG_MAX(scene->canvas.shift, MG_RELIEF_LEVEL);
    mg_rect rect = mg_noise_support(scene->view, level - scene->canvas.shift);
    scene->relief =
        mg_ground_refine(survey->work, survey->world, &survey->ground, mg_scene_relief_rect(scene), level);
    if (!mg_ground_ok(&scene->relief))
        return false;
    scene->height = mg_ground_heights(survey->work, survey->world, &scene->relief, rect);
    return scene->height.values;
}

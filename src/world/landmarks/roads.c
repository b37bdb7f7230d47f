/* The road from a landmark to a city. It starts beside the middle of the side that faces the nearest one. */
#include "world/features/cities.h"
#include "world/features/ways/spurs.h"
#include "world/landmarks/landmark.h"
#include "world/memos.h"
#include "world/terrain/surveyor.h"

#include <stdlib.h>

mg_position mg_landmark_door(mg_rect box, int side)
{
    mg_position middle = {box.x + box.width / 2, box.y + box.height / 2};
    const mg_position doors[MG_SIDE_COUNT] = {{middle.x, box.y - 1},
                                              {box.x + box.width, middle.y},
                                              {middle.x, box.y + box.height},
                                              {box.x - 1, middle.y}};
    return doors[side];
}

static int side_facing(int64_t dx, int64_t dy)
{
    enum { TOP, RIGHT, BOTTOM, LEFT };
    if (llabs(dx) > llabs(dy))
        return dx > 0 ? RIGHT : LEFT;
    return dy > 0 ? BOTTOM : TOP;
}

static bool find_door(const mg_survey *wider, mg_rect box, mg_rect *door)
{
    mg_survey survey = mg_survey_for_cells(wider);
    mg_spot middle = {.x = box.x + box.width / 2, .y = box.y + box.height / 2};
    mg_rect near = mg_rect_around(middle.x, middle.y, mg_spur_start_reach(survey.world));
    mg_lattice cities;
    if (!mg_survey_widen(&survey,
                         mg_rect_coarser(mg_rect_grow(near, mg_spot_reach(survey.world)), MG_SURVEY_LEVEL)) ||
        !mg_cities_open(&cities, &survey, near))
        return false;
    const mg_spot *nearest = &middle;
    mg_spot_walk walk = mg_spots_in(&cities, near);
    for (mg_spot *city; (city = mg_spots_next(&walk));)
        if ((nearest == &middle || mg_spot_distance2(city, &middle) < mg_spot_distance2(nearest, &middle)) &&
            mg_lattice_uses(&cities, city))
            nearest = city;
    mg_position at = mg_landmark_door(box, side_facing(nearest->x - middle.x, nearest->y - middle.y));
    *door = (mg_rect){at.x, at.y, 1, 1};
    return !cities.failed;
}

static bool add_road(mg_lattice *cities, const mg_landmark *landmark, mg_rect cells, mg_ways *ways)
{
    const mg_survey *survey = cities->survey;
    mg_rect box = landmark->box;
    mg_rect name = {box.x, box.y, -1, -1};
    mg_rect door;
    if (!mg_recall_box(survey, name, &door)) {
        if (!find_door(survey, box, &door))
            return false;
        mg_remember_box(survey, name, door);
    }
    mg_way_end start = {.x = door.x,
                        .y = door.y,
                        .kind = MG_END_LANDMARK,
                        .random = landmark->random,
                        .anchor = {(int32_t)(box.x - door.x), (int32_t)(box.y - door.y)}};
    return mg_add_spur(cities, start, MG_ROAD, cells, ways);
}

static bool add_roads(mg_lattice *cities, mg_rect cells, mg_landmark_filter filter, mg_ways *ways)
{
    const mg_survey *survey = cities->survey;
    mg_landmarks landmarks = {0};
    if (survey->world->content->has_landmark_roads &&
        !mg_find_landmarks(survey, mg_rect_grow(cells, mg_spur_start_reach(survey->world) + 1), filter,
                           &landmarks))
        return false;
    for (size_t i = 0; i < landmarks.count; i++)
        if (!add_road(cities, &landmarks.items[i], cells, ways))
            return false;
    return true;
}

bool mg_add_landmark_roads(mg_lattice *cities, mg_rect cells, mg_ways *ways)
{
    return add_roads(cities, cells, (mg_landmark_filter){.with_road = true}, ways);
}

bool mg_add_unique_roads(mg_lattice *cities, mg_rect cells, mg_ways *ways)
{
    return add_roads(cities, cells, (mg_landmark_filter){.with_road = true, .least_side = INT32_MAX}, ways);
}

#include "world/query/places.h"

#include "world/features/cities.h"
#include "world/features/waypoints.h"
#include "world/landmarks/landmark.h"
#include "world/place_list.h"
#include "world/terrain/surveyor.h"

bool mg_list_landmarks(const mg_survey *survey, mg_rect cells, mg_landmark_filter filter, mg_places *places)
{
    mg_landmarks landmarks;
    if (!mg_find_landmarks(survey, cells, filter, &landmarks))
        return false;
    for (size_t i = 0; i < landmarks.count; i++) {
        if (!mg_rect_holds(cells, landmarks.items[i].box.x, landmarks.items[i].box.y))
            continue;
        mg_place place = mg_landmark_place(survey, &landmarks.items[i]);
        if (!mg_add_place(survey->work.arena, places, &place))
            return false;
    }
    return true;
}

bool mg_list_some_places(const mg_survey *begun, mg_rect cells, mg_place_filter filter, mg_places *places)
{
    mg_survey survey = *begun;
    mg_lattice lattices[2];
    size_t count = 0;
    return (!(filter.cities || filter.sites) || mg_survey_spots(&survey, cells)) &&
           (!filter.cities || mg_cities_open(&lattices[count++], &survey, cells)) &&
           (!filter.sites || mg_waypoints_open(&lattices[count++], &survey, cells)) &&
           mg_list_places_of(lattices, count, cells, places) &&
           (!filter.landmarks || mg_list_landmarks(&survey, cells, filter.of_landmarks, places));
}

mg_status mg_world_places(const mg_world *world, mg_window window, const mg_memo *memo, mg_arena *arena,
                          mg_places *places, mg_error *error)
{
    mg_survey survey;
    MG_TRY(mg_survey_begin(&survey, world, memo, arena, error));
    mg_rect cells = {window.x + survey.origin.x, window.y + survey.origin.y, window.width, window.height};
    *places = (mg_places){0};
    return mg_list_some_places(&survey, cells, (mg_place_filter){true, true, true, {0}}, places)
               ? MG_OK
               : mg_no_memory(error);
}

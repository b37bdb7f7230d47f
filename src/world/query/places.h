/* The cities, sites and landmarks in a rectangle. A call that returns false has run out of memory. */
#pragma once

#include "world/features/lattice_places.h"
#include "world/landmarks/landmark.h"

/* Adds those whose north-west corners lie in the rectangle. */
bool mg_list_landmarks(const mg_survey *survey, mg_rect cells, mg_landmark_filter filter, mg_places *places);

typedef struct {
    bool cities, sites, landmarks;
    mg_landmark_filter of_landmarks;
} mg_place_filter;

/* As mg_world_places, from a survey that has only been begun, without paying for what is not wanted. */
bool mg_list_some_places(const mg_survey *begun, mg_rect cells, mg_place_filter filter, mg_places *places);

/* A search for the nearest things of a kind, and the best that it has found so far. */
#pragma once

#include "world/terrain/survey.h"

typedef struct {
    mg_survey survey; /* Only begun. */
    mg_nearest_query query;
    mg_places found; /* Nearest first. */
} mg_seeker;

/* The square of the distance from the start to a world cell. */
static inline int64_t mg_seeker_distance2(const mg_seeker *seeker, int64_t x, int64_t y)
{
    return (x - seeker->query.x) * (x - seeker->query.x) + (y - seeker->query.y) * (y - seeker->query.y);
}

/* The same to the nearest and to the farthest cell of a rectangle. */
int64_t mg_seeker_least_distance2(const mg_seeker *seeker, mg_rect cells);
int64_t mg_seeker_most_distance2(const mg_seeker *seeker, mg_rect cells);

static inline bool mg_seeker_is_full(const mg_seeker *seeker)
{
    return seeker->found.count == (size_t)seeker->query.limit;
}

/* A place would join those found only if the square of its distance is less than this. */
int64_t mg_seeker_bound(const mg_seeker *seeker);

/* Whether a place at that world cell would join them. */
bool mg_seeker_wants(const mg_seeker *seeker, int64_t x, int64_t y);

/* Adds a place that it wants. */
void mg_seeker_keep(mg_seeker *seeker, const mg_place *place);

/* Whether nothing is left to find, once all within a radius has been searched. */
static inline bool mg_seeker_is_done(const mg_seeker *seeker, int64_t radius)
{
    return mg_seeker_bound(seeker) <= radius * radius + 1;
}

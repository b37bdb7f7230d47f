/* Where cities stand and how large they are. plans/ lays them out. */
#pragma once

#include "content/world/cities.h"
#include "world/features/lattice.h"

/* Cells from a city's centre to the edge of the square that holds it. */
static inline int32_t mg_city_reach(int32_t size)
{
    return size + size / 4 + 4;
}

static inline const mg_city_style *mg_city_style_of(const mg_world *world)
{
    return &world->content->cities;
}

mg_city_rank mg_city_rank_of(const mg_city_style *style, int32_t size);

/* The greatest reach of any city in the world. */
int32_t mg_cities_reach(const mg_world *world);

/* Opens the lattice with a ring to spare, so that mg_city_size can see each spot's neighbours. */
bool mg_cities_open(mg_lattice *cities, const mg_survey *survey, mg_rect cells);

/* Whether it is open for those cells. */
bool mg_cities_cover(const mg_lattice *cities, mg_rect cells);

static inline bool mg_holds_cities(const mg_lattice *lattice)
{
    return lattice->rules.stream == MG_STREAM_CITIES;
}

/* The spot's size, less what would overlap a neighbour. */
int32_t mg_city_size(const mg_lattice *cities, const mg_spot *spot);

/* Whether a city could come within `margin` cells of this one. It needs no lattice. */
bool mg_near_city(const mg_survey *survey, int64_t x, int64_t y, int32_t margin);

mg_place mg_city_place(const mg_lattice *cities, const mg_spot *spot);

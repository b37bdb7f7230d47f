/* Where cities stand and how large they are. layers/cities.c builds them. */
#pragma once

#include "world/features/lattice.h"

enum { MG_TOWN_MAX_SIZE = 40 };

/* Cells from a city's centre to the edge of the square that holds it. */
static inline int32_t mg_town_reach(int32_t size)
{
    return size + size / 4 + 4;
}

/* The greatest reach of any city in the world. */
int32_t mg_towns_reach(const mg_world *world);

/* Opens the lattice with a ring to spare, so that mg_town_size can see each spot's neighbours. */
bool mg_towns_open(mg_lattice *towns, const mg_survey *survey, mg_rect cells);

static inline bool mg_holds_towns(const mg_lattice *lattice)
{
    return lattice->rules.stream == MG_STREAM_TOWNS;
}

/* The spot's size, less what would overlap a neighbour. */
int32_t mg_town_size(const mg_lattice *towns, const mg_spot *spot);

/* Whether a city could come within `margin` cells of this one. It needs no lattice. */
bool mg_near_town(const mg_survey *survey, int64_t x, int64_t y, int32_t margin);

mg_place mg_town_place(const mg_lattice *towns, const mg_spot *spot);

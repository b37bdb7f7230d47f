/* The names of places. */
#pragma once

#include "content/world/content.h"
#include "world/world.h"

/* The culture that names what lies at a cell, in world cells. */
const mg_culture *mg_culture_at(const mg_world *world, int64_t x, int64_t y);

/* Names a place that has its position. With nouns, it takes one of them too, as in "Harlewen Grotto". */
void mg_name_place(const mg_world *world, uint64_t random, const mg_words *nouns, mg_place *place);

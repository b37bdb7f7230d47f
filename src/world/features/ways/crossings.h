/* Fits a way's cells to the water, which its line knew only roughly. */
#pragma once

#include "world/features/ways/water.h"
#include "world/features/ways/way.h"

/* The furthest that a cell is moved from the line. */
enum { MG_CROSSING_STRAY = 20 };

/* The way must be freshly traced. Its cells are then true in the rectangle. False if memory runs out. */
bool mg_fit_crossings(const mg_waters *waters, mg_rect cells, mg_way *way);

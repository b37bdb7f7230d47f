/* Fits a way's cells to the water, which its line knew only roughly. */
#pragma once

#include "world/features/ways/water.h"
#include "world/features/ways/way.h"

/* The furthest that a cell is moved from the line. */
enum { MG_CROSSING_STRAY = 20 };

/* What is kept from one fitting of a way to the next. It starts zeroed. */
typedef struct {
    mg_way traced;
    struct mg_piece *pieces; /* What is known of its cells. */
} mg_fit;

/* Makes the way's cells true in the rectangle. The first time, the way must be
 * freshly traced; after that, the rectangle must cover the last. False if memory runs out. */
bool mg_fit_crossings(const mg_waters *waters, mg_rect cells, mg_fit *fit, mg_way *way);

/* Sets `can` if the bridges that a line would be given have at most so many cells over lakes and the sea.
 * False if memory runs out. */
bool mg_can_be_bridged(const mg_survey *survey, mg_way line, int32_t most_afloat, bool *can);

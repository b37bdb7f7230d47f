/* Where two ways cross or fork away from any place. */
#pragma once

#include "world/features/ways/way.h"

/* Whether two lines do, and if so near which cell. */
bool mg_lines_meet(const mg_way *a, const mg_way *b, mg_position *cell);

/* Whether two laid ways share a cell in a rectangle, and if so the index in each of that nearest the middle.
 */
bool mg_ways_meet(const mg_way *a, const mg_way *b, mg_rect cells, int32_t *in_a, int32_t *in_b);

/* Finds where a way should cross the water in one small box, or how it can go round. */
#pragma once

#include "world/features/ways/path.h"
#include "world/raster/canvas.h"

/* On the box's canvas, beside land (0) and water: where the way may not go. All of its rim is so. */
enum { MG_OUT_OF_BOUNDS = UINT8_MAX };

/* Points are relative to the canvas's corner, and `from` and `to` are on land. */
typedef struct {
    mg_canvas water;
    mg_point from, to;
} mg_crossing;

/* How far from a deck of so many cells the water is looked at. */
static inline int32_t mg_deck_surround(int32_t cells)
{
    return 2 + cells / 3;
}

/* Most ways only meet a river and cross it. This tries a straight deck through `wet`, a cell of the river,
 * with straight approaches. It adds the cells after `from` and is true, or adds none. */
bool mg_bridge_directly(const mg_crossing *crossing, mg_point wet, int32_t longest, mg_path *path);

/* The cheapest way by land and by straight decks, from `from` to `to`. It has no cells if there is none.
 * False if memory runs out. */
bool mg_bridge_by_search(const mg_crossing *crossing, mg_arena *arena, mg_path *path);

/* Variety for the world's sprites that depends on position alone. */
#pragma once

#include <stdint.h>

/* These two fill `count` cells eastwards from x, y. The first is smooth noise from 0 to 255, in patches a
 * dozen or so cells across. */
void mg_patchiness_row(int64_t x, int64_t y, int32_t count, uint8_t *values);
void mg_random_row(uint32_t salt, int64_t x, int64_t y, int32_t count, uint32_t *bits);

/* A cell's place in a square of them. */
typedef struct {
    int size, column, row;
} mg_footprint;

enum { MG_KNOWN_LOTS = 256 };

/* What was worked out for the latest squares, which their other cells share. It starts as zeros. */
typedef struct {
    struct mg_known_lot {
        int64_t left, top;
        mg_footprint peak; /* Its size, and how far it is set in from the square's corner. */
    } lots[MG_KNOWN_LOTS];
} mg_known_lots;

/* The largest square is 3 cells a side, so a cell can see all of it within MG_BORDER. */
mg_footprint mg_peak_lot(int64_t x, int64_t y, mg_known_lots *known);

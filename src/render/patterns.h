/* Variety for the world's sprites that depends on position alone. */
#pragma once

#include <stdint.h>

/* Smooth noise from 0 to 255, in patches a dozen or so cells across. */
int mg_patchiness(int64_t x, int64_t y);

void mg_patchiness_row(int64_t x, int64_t y, int32_t count, uint8_t *values);

/* Random bits for `count` cells eastwards. */
void mg_random_row(uint32_t salt, int64_t x, int64_t y, int32_t count, uint32_t *bits);

/* A cell's place in a square of them. */
typedef struct {
    int size, column, row;
} mg_footprint;

/* The largest square is 3 cells a side, so a cell can see all of it within MG_BORDER. */
mg_footprint mg_peak_lot(int64_t x, int64_t y);

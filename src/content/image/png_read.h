/* Reads a PNG of any kind. Its samples are taken as they are, whatever gamma or profile it claims. */
#pragma once

#include "base/asset.h"
#include "content/faults.h"

enum { MG_IMAGE_MAX_SIDE = 16384, MG_IMAGE_MAX_PIXELS = 4096 * 4096, MG_BITMAP_CHANNELS = 4 };

typedef struct {
    int32_t width, height;
    uint8_t *pixels; /* Row-major; red, green, blue and alpha. */
} mg_bitmap;

/* False after a fault, which names the file. Too large an image is refused before any of it is inflated. */
bool mg_png_read(const mg_asset *file, mg_arena *arena, mg_bitmap *bitmap, mg_faults *faults);

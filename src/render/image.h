/* A picture, which is either all in memory or drawn a row at a time as it is read. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Each is its size in bytes. */
typedef enum {
    MG_PIXEL_INDEXED = 1,
    MG_PIXEL_GREY16 = 2, /* The high byte first. */
    MG_PIXEL_RGB = 3,
    MG_PIXEL_RGBA = 4,
} mg_pixel_format;

/* What draws a row may write this many bytes past its end. */
enum { MG_ROW_SLACK = 128 };

typedef struct {
    int32_t width, height;
    mg_pixel_format format;
    const uint8_t *pixels; /* Row-major; NULL if `draw_row` draws them. */
    /* Is asked for rows from the top down. It may return false, and write nothing, for one like the last. */
    bool (*draw_row)(void *drawer, int32_t y, uint8_t *row);
    void *drawer;
    bool smooth; /* A pixel is mostly near the one above, as in a heightmap, which helps to compress it. */

    uint32_t palette[256]; /* 0xRRGGBB. */
    int32_t color_count;
    bool has_clear; /* Index 0 is see-through. */
} mg_image;

static inline size_t mg_image_row_size(const mg_image *image)
{
    return (size_t)image->width * image->format;
}

static inline void mg_put_rgb(uint32_t color, uint8_t *pixel)
{
    pixel[0] = (uint8_t)(color >> 16);
    pixel[1] = (uint8_t)(color >> 8);
    pixel[2] = (uint8_t)color;
}

/* Reads either sort of picture as `draw_row` does. */
bool mg_image_row(const mg_image *image, int32_t y, uint8_t *row);

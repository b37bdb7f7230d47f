#include "map/autotile.h"

#include "base/numbers.h"

/* Columns are taken in strips, so that what the legend says of three rows fits on the stack. */
enum { STRIP = 256 };

static void look_up_groups(const mg_legend *legend, const uint8_t *tiles, int32_t width, uint32_t *groups)
{
    for (int32_t x = -1; x <= width; x++)
        groups[x] = legend->entries[tiles[x]].groups;
}

/* mg_legend_joins for a row at a time, in a form that compilers vectorise. */
static void add_direction(const uint8_t *tiles, const uint32_t *joins, const uint8_t *neighbours,
                          const uint32_t *groups, int32_t width, uint8_t bit, uint8_t *restrict masks)
{
    for (int32_t x = 0; x < width; x++) {
        int joined = (tiles[x] == neighbours[x]) | ((joins[x] & groups[x]) != 0);
        masks[x] |= joined ? bit : 0;
    }
}

static void mask_strip(const mg_legend *legend, const uint8_t *tiles, ptrdiff_t stride, int32_t width,
                       int32_t height, uint8_t *masks, ptrdiff_t mask_stride)
{
    static const mg_point clockwise[8] = {{0, -1}, {1, -1}, {1, 0},  {1, 1},
                                          {0, 1},  {-1, 1}, {-1, 0}, {-1, -1}};
    uint32_t groups[3][STRIP + 2]; /* Row y is at (y + 1) % 3. */
    uint32_t joins[STRIP];
    look_up_groups(legend, tiles - stride, width, groups[0] + 1);
    look_up_groups(legend, tiles, width, groups[1] + 1);
    for (int32_t y = 0; y < height; y++, tiles += stride, masks += mask_stride) {
        look_up_groups(legend, tiles + stride, width, groups[(y + 2) % 3] + 1);
        for (int32_t x = 0; x < width; x++) {
            joins[x] = legend->entries[tiles[x]].joins;
            masks[x] = 0;
        }
        for (int i = 0; i < 8; i++) {
            mg_point step = clockwise[i];
            add_direction(tiles, joins, tiles + step.y * stride + step.x,
                          groups[(y + 1 + step.y) % 3] + 1 + step.x, width, (uint8_t)(1 << i), masks);
        }
        for (int32_t x = 0; x < width; x++)
            masks[x] = mg_fold_corners(masks[x]);
    }
}

void mg_autotile(const mg_legend *legend, const uint8_t *tiles, ptrdiff_t stride, int32_t width,
                 int32_t height, uint8_t *masks)
{
    for (int32_t left = 0; left < width; left += STRIP)
        mask_strip(legend, tiles + left, stride, MG_MIN(width - left, STRIP), height, masks + left, width);
}

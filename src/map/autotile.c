#include "map/autotile.h"

void mg_autotile(const mg_legend *legend, const uint8_t *tiles, ptrdiff_t stride, int32_t width,
                 int32_t height, uint8_t *masks)
{
    const ptrdiff_t steps[8] = {-stride, 1 - stride, 1, stride + 1, stride, stride - 1, -1, -stride - 1};
    for (int32_t y = 0; y < height; y++) {
        for (int32_t x = 0; x < width; x++) {
            const uint8_t *cell = tiles + y * stride + x;
            unsigned mask = 0;
            for (int i = 0; i < 8; i++)
                mask |= (unsigned)mg_legend_joins(legend, *cell, cell[steps[i]]) << i;
            *masks++ = mg_fold_corners(mask);
        }
    }
}

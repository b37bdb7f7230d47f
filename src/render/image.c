#include "render/image.h"

#include <string.h>

bool mg_image_row(const mg_image *image, int32_t y, uint8_t *row)
{
    if (!image->pixels)
        return image->draw_row(image->drawer, y, row);
    size_t size = mg_image_row_size(image);
    const uint8_t *source = image->pixels + y * size;
    if (y > 0 && memcmp(source, source - size, size) == 0)
        return false;
    memcpy(row, source, size);
    return true;
}

/* The input is tried as a PNG prefab and, since checksums stop most changes to one, as the pixels of another.
 */
#include "packs.h"

#include "encode/encode.h"
#include "render/image.h"

enum { WIDTH = 8 };

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    try_pack((mg_asset[]){{"a.png", bytes, size}}, 1);
    mg_arena arena = {0};
    mg_buffer png = {0};
    mg_error error;
    mg_image image = {WIDTH, (int32_t)(size / WIDTH / MG_PIXEL_RGBA), MG_PIXEL_RGBA, .pixels = bytes};
    if (image.height > 0 && mg_write_png(&image, &arena, &png, &error) == MG_OK)
        try_pack((mg_asset[]){{"a.png", (const unsigned char *)png.bytes, png.size}}, 1);
    mg_buffer_free(&png);
    mg_arena_reset(&arena, 0);
    return 0;
}

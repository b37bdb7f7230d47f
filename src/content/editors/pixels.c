/* A PNG as a prefab: a pixel a cell. */
#include "content/editors/import.h"
#include "content/image/png_read.h"

enum { OPAQUE_ENOUGH = 128, MEMO_SIZE = 4093 };

bool mg_read_pixels(mg_import *import, const mg_asset *file)
{
    mg_bitmap bitmap;
    if (!mg_png_read(file, &import->scratch, &bitmap, import->glossary.faults) ||
        !mg_import_spend(import, (int64_t)bitmap.width * bitmap.height))
        return false;
    const mg_drawing *drawing = mg_import_begin(import, NULL, bitmap.width, bitmap.height);
    if (!drawing)
        return false;
    struct memo {
        int32_t color, character;
    } *memos = MG_ZEROED(&import->scratch, struct memo, MEMO_SIZE);
    if (!memos)
        return mg_fault_no_memory(import->glossary.faults);
    const uint8_t *pixel = bitmap.pixels;
    for (int32_t cell = 0; cell < bitmap.width * bitmap.height; cell++, pixel += MG_BITMAP_CHANNELS) {
        if (pixel[3] < OPAQUE_ENOUGH)
            continue;
        int32_t color = pixel[0] << 16 | pixel[1] << 8 | pixel[2];
        int32_t slot = color % MEMO_SIZE;
        for (int32_t tries = 1; tries < MEMO_SIZE && memos[slot].character && memos[slot].color != color;
             tries++)
            slot = (slot + 1) % MEMO_SIZE;
        if (!memos[slot].character || memos[slot].color != color) {
            if (!mg_import_count_item(import))
                return false;
            memos[slot] = (struct memo){color, mg_glossary_color(&import->glossary, color)};
        }
        if (!(drawing->characters[cell] = memos[slot].character))
            return false;
    }
    return true;
}

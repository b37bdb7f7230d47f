/* REXPaint's .xp: gzip round a version, a layer count, and layers of column-major cells. */
#include "content/prefab/drawing.h"

#include <libdeflate.h>
#include <string.h>
#include <uchar.h>

enum { WORD_SIZE = 4, CELL_SIZE = 10, BACKGROUND_AT = 7, GLYPH_COUNT = 256 };

static const unsigned char gzip_magic[] = {0x1f, 0x8b};
static const unsigned char transparent[] = {255, 0, 255};

/* Code page 437 as it is displayed. iconv would give control codes for the first row. */
static const char32_t code_page[GLYPH_COUNT + 1] = U" ☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼"
                                                   U" !\"#$%&'()*+,-./0123456789:;<=>?"
                                                   U"@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_"
                                                   U"`abcdefghijklmnopqrstuvwxyz{|}~⌂"
                                                   U"ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒ"
                                                   U"áíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐"
                                                   U"└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀"
                                                   U"αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■ ";

typedef struct {
    const char *name;
    const unsigned char *at;
    size_t left;
    mg_faults *faults;
} reader;

static uint32_t word_at(const unsigned char *bytes)
{
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

/* The next `size` bytes, or NULL. */
static const unsigned char *take(reader *in, size_t size)
{
    if (size > in->left) {
        mg_fault(in->faults, MG_INVALID, "%s: the REXPaint data ends too soon", in->name);
        return NULL;
    }
    in->at += size;
    in->left -= size;
    return in->at - size;
}

static bool take_integer(reader *in, int32_t *value)
{
    const unsigned char *bytes = take(in, WORD_SIZE);
    if (bytes)
        *value = (int32_t)word_at(bytes);
    return bytes;
}

static bool inflate_file(const mg_asset *file, mg_arena *arena, reader *in)
{
    if (file->size < WORD_SIZE || memcmp(file->bytes, gzip_magic, sizeof gzip_magic) != 0)
        return mg_fault(in->faults, MG_INVALID, "%s: not a REXPaint file, which would be gzip", file->name);
    /* Gzip ends with the inflated size. */
    size_t size = word_at(file->bytes + file->size - WORD_SIZE);
    if (size > MG_REXPAINT_MAX_INFLATED)
        return mg_fault(in->faults, MG_TOO_LARGE,
                        "%s: cut short, or inflates to more than the limit of %d MiB", file->name,
                        MG_REXPAINT_MAX_INFLATED >> 20);
    unsigned char *bytes = MG_TAKE(arena, unsigned char, size);
    struct libdeflate_decompressor *inflater = bytes ? libdeflate_alloc_decompressor() : NULL;
    if (!inflater)
        return mg_fault_no_memory(in->faults);
    enum libdeflate_result result =
        libdeflate_gzip_decompress(inflater, file->bytes, file->size, bytes, size, NULL);
    libdeflate_free_decompressor(inflater);
    if (result != LIBDEFLATE_SUCCESS)
        return mg_fault(in->faults, MG_INVALID, "%s: the gzip data is damaged or cut short", file->name);
    in->at = bytes;
    in->left = size;
    return true;
}

static bool paint_layer(reader *in, mg_drawing *drawing)
{
    const unsigned char *cell = take(in, (size_t)drawing->width * drawing->height * CELL_SIZE);
    if (!cell)
        return false;
    for (int32_t x = 0; x < drawing->width; x++) {
        for (int32_t y = 0; y < drawing->height; y++, cell += CELL_SIZE) {
            if (memcmp(cell + BACKGROUND_AT, transparent, sizeof transparent) == 0)
                continue;
            uint32_t glyph = word_at(cell);
            if (glyph >= GLYPH_COUNT)
                return mg_fault(in->faults, MG_INVALID, "%s:%d:%d: glyph %u is not in code page 437",
                                in->name, y + 1, x + 1, glyph);
            const int32_t at = y * drawing->width + x;
            if (drawing->below)
                drawing->below[at] = drawing->characters[at];
            drawing->characters[at] = (int32_t)code_page[glyph];
        }
    }
    return true;
}

bool mg_drawing_from_rexpaint(const mg_asset *file, mg_arena *arena, mg_drawing *drawing, mg_faults *faults)
{
    reader in = {.name = file->name, .faults = faults};
    int32_t layers = 0;
    if (!inflate_file(file, arena, &in) || !take_integer(&in, &layers))
        return false;
    bool was_version = layers < 0; /* Old files have none. */
    if (was_version && !take_integer(&in, &layers))
        return false;
    if (layers < 1)
        return mg_fault(faults, MG_INVALID, "%s: the file has no layers", file->name);

    for (int32_t layer = 0; layer < layers; layer++) {
        int32_t width = 0;
        int32_t height = 0;
        if (!take_integer(&in, &width) || !take_integer(&in, &height))
            return false;
        if (width < 1 || height < 1 || width > MG_PREFAB_MAX_SIDE || height > MG_PREFAB_MAX_SIDE)
            return mg_fault(faults, width < 1 || height < 1 ? MG_INVALID : MG_TOO_LARGE,
                            "%s: layer %d is %dx%d; a prefab is 1 to %d cells a side", file->name, layer + 1,
                            width, height, MG_PREFAB_MAX_SIDE);
        if (layer == 0 && !mg_drawing_open(drawing, width, height, arena, faults))
            return false;
        if (layer == 1 && !(drawing->below = MG_ZEROED(arena, int32_t, drawing->width * drawing->height)))
            return mg_fault_no_memory(faults);
        if (width != drawing->width || height != drawing->height)
            return mg_fault(faults, MG_INVALID, "%s: layer %d is %dx%d, but the first is %dx%d", file->name,
                            layer + 1, width, height, drawing->width, drawing->height);
        if (!paint_layer(&in, drawing))
            return false;
    }
    return true;
}

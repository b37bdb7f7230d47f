/* Text prefabs: UTF-8, a line a row, a character a cell. */
#include "base/numbers.h"
#include "content/prefab/character.h"
#include "content/prefab/drawing.h"

/* Finds the box that holds all but blanks, and copies it if the drawing has room for characters. */
static bool scan(const mg_text_part *part, mg_drawing *drawing, mg_faults *faults)
{
    const mg_asset *file = &part->text;
    const char *at = (const char *)file->bytes;
    const char *end = at + file->size;
    for (int32_t x = 0, y = 0;;) {
        int32_t character = mg_character_next(&at, end);
        if (character == MG_CHARACTER_END)
            return true;
        if (character == MG_CHARACTER_INVALID || character == '\0')
            return mg_fault(faults, MG_INVALID,
                            "%s:%d:%d: byte 0x%02X is not UTF-8 text; save the file as UTF-8", file->name,
                            part->lines_before + y + 1, x + 1, character ? (unsigned char)*at : 0);
        if (character == '\n') {
            x = 0;
            y++;
            continue;
        }
        if (character != ' ' && character != '\t') {
            if (x >= MG_PREFAB_MAX_SIDE || y >= MG_PREFAB_MAX_SIDE)
                return mg_fault(faults, MG_TOO_LARGE, "%s:%d:%d: a prefab is at most %d cells a side",
                                file->name, part->lines_before + y + 1, x + 1, MG_PREFAB_MAX_SIDE);
            drawing->width = MG_MAX(drawing->width, x + 1);
            drawing->height = MG_MAX(drawing->height, y + 1);
        }
        if (drawing->characters && x < drawing->width && y < drawing->height)
            drawing->characters[y * drawing->width + x] = character;
        x++;
    }
}

/* A tab inside a row has no certain width and is refused later. One after the row is only a stray blank. */
static void blank_trailing_tabs(mg_drawing *drawing)
{
    for (int32_t y = 0; y < drawing->height; y++) {
        int32_t *row = drawing->characters + y * drawing->width;
        for (int32_t x = drawing->width - 1; x >= 0 && (row[x] == ' ' || row[x] == '\t'); x--)
            row[x] = ' ';
    }
}

bool mg_drawing_from_text(const mg_text_part *part, mg_arena *arena, mg_drawing *drawing, mg_faults *faults)
{
    mg_drawing extent = {0};
    if (!scan(part, &extent, faults) ||
        !mg_drawing_open(drawing, extent.width, extent.height, arena, faults) || !scan(part, drawing, faults))
        return false;
    blank_trailing_tabs(drawing);
    drawing->lines_before = part->lines_before;
    return true;
}

/* Moves past a line, and says whether it was blank. A line that is not UTF-8 takes the rest with it. */
static bool skip_line(mg_text_part *rest)
{
    const char *at = (const char *)rest->text.bytes, *end = at + rest->text.size;
    bool blank = true;
    int32_t character = 0;
    while ((character = mg_character_next(&at, end)) >= 0 && character != '\n')
        blank &= character == ' ' || character == '\t';
    at = character < 0 ? end : at;
    *rest = (mg_text_part){{rest->text.name, (const unsigned char *)at, (size_t)(end - at)},
                           rest->lines_before + 1};
    return blank && character != MG_CHARACTER_INVALID;
}

bool mg_text_next_part(mg_text_part *rest, mg_text_part *part)
{
    do {
        if (rest->text.size == 0)
            return false;
        *part = *rest;
    } while (skip_line(rest));
    while (!skip_line(rest))
        continue;
    part->text.size -= rest->text.size;
    return true;
}

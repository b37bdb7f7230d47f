#include "content/editors/paint.h"

#include "base/numbers.h"
#include "content/prefab/legend.h"

#include <inttypes.h>

bool mg_stands(const mg_glossary *glossary, int32_t character)
{
    mg_symbol_kind kind = mg_glossary_kind(glossary, character);
    return kind >= MG_SYMBOL_TRAP && kind <= MG_SYMBOL_EXIT;
}

mg_paint mg_paint_named(mg_glossary *glossary, const char *name, mg_symbol_kind kind, int32_t color)
{
    int32_t character = mg_glossary_name(glossary, name, kind, color);
    bool presumed = character >= MG_FIRST_FOUND && mg_glossary_kind(glossary, character) == MG_SYMBOL_GROUND;
    return (mg_paint){character, presumed ? MG_COVERS_GROUND : MG_COVERS_ALL};
}

void mg_paint_cell(const mg_glossary *glossary, const mg_drawing *drawing, int32_t cell, mg_paint paint)
{
    int32_t old = drawing->characters[cell];
    if (old == paint.character || (old && paint.covers == MG_COVERS_NOTHING))
        return;
    if (old && paint.covers == MG_COVERS_GROUND &&
        (mg_glossary_kind(glossary, old) != MG_SYMBOL_GROUND || !mg_glossary_is_walkable(glossary, old)))
        return;
    if (old && !mg_stands(glossary, old))
        drawing->below[cell] = old;
    drawing->characters[cell] = paint.character;
}

void mg_fill_blanks(mg_glossary *glossary, const mg_drawing *drawing)
{
    const int32_t area = drawing->width * drawing->height;
    int32_t floor = mg_glossary_plain(glossary, MG_SYMBOL_GROUND);
    int32_t blanks = 0, ground = 0;
    for (int32_t cell = 0; cell < area; cell++) {
        int32_t character = drawing->characters[cell];
        if (character == floor)
            return;
        blanks += !character;
        ground += character && mg_glossary_kind(glossary, character) == MG_SYMBOL_GROUND &&
                  mg_glossary_is_walkable(glossary, character);
    }
    /* A ladder or a rug is not the floor, but grass that covers the room is. */
    enum { LEAST_SHARE = 4 };
    for (int32_t cell = 0; cell < area && ground * LEAST_SHARE < blanks; cell++)
        if (!drawing->characters[cell])
            drawing->characters[cell] = floor;
}

static int64_t cell_at(int64_t pixel, int32_t size)
{
    return pixel / size - (pixel % size < 0);
}

/* The cells whose middles lie in a stretch of pixels or, if there are none, the one at its middle. */
static void span(int64_t from, int64_t length, int32_t size, int64_t ends[2])
{
    ends[0] = cell_at(from + (size - 1) / 2, size);
    ends[1] = cell_at(from + length + (size - 1) / 2, size) - 1;
    if (ends[1] < ends[0])
        ends[0] = ends[1] = cell_at(from + length / 2, size);
}

void mg_warn_of_object(const mg_import *import, const char *name, mg_object_box box, const char *reason)
{
    mg_import_warn(import, "%s:%" PRId64 ":%" PRId64 ": %.64s is left out, since %s", import->sketch->name,
                   cell_at(box.y + box.height / 2, box.cell_size.y) + 1,
                   cell_at(box.x + box.width / 2, box.cell_size.x) + 1, name ? name : "an object", reason);
}

/* Why an entity or a mark cannot stand there, or NULL. The stairs push anything aside. */
static const char *hindrance(const mg_glossary *glossary, int32_t old, int32_t character)
{
    if (mg_glossary_kind(glossary, character) >= MG_SYMBOL_START)
        return NULL;
    if (!old || !mg_glossary_is_walkable(glossary, old))
        return "its cell cannot be walked on";
    return mg_glossary_kind(glossary, old) == MG_SYMBOL_GROUND ? NULL : "its cell holds something else";
}

/* Returns its cell, or MG_NOT_PLACED. */
static int32_t stand(const mg_import *import, const char *name, int32_t character, mg_object_box box)
{
    const mg_drawing *drawing = &import->sketch->drawing;
    int64_t x = cell_at(box.x + box.width / 2, box.cell_size.x);
    int64_t y = cell_at(box.y + box.height / 2, box.cell_size.y);
    bool inside = x >= 0 && y >= 0 && x < drawing->width && y < drawing->height;
    int32_t cell = inside ? (int32_t)(y * drawing->width + x) : 0;
    const char *reason =
        inside ? hindrance(&import->glossary, drawing->characters[cell], character) : "it is off the map";
    if (reason) {
        mg_warn_of_object(import, name, box, reason);
        return MG_NOT_PLACED;
    }
    mg_paint_cell(&import->glossary, drawing, cell, (mg_paint){character, MG_COVERS_ALL});
    return cell;
}

static bool may_appear(const mg_glossary *glossary, int32_t character)
{
    const mg_symbol *listed = mg_symbol_of(glossary->pack, character);
    return mg_glossary_kind(glossary, character) <= MG_SYMBOL_ACTOR && (!listed || listed->chance > 0);
}

bool mg_place_object(mg_import *import, const char *name, int32_t character, mg_object_box box,
                     int32_t *entity_cell)
{
    const mg_drawing *drawing = &import->sketch->drawing;
    *entity_cell = MG_NOT_PLACED;
    if (!character)
        return false;
    if (mg_stands(&import->glossary, character)) {
        int32_t cell = stand(import, name, character, box);
        *entity_cell = may_appear(&import->glossary, character) ? cell : MG_NOT_PLACED;
        return true;
    }
    int64_t across[2], down[2];
    span(box.x, box.width, box.cell_size.x, across);
    span(box.y, box.height, box.cell_size.y, down);
    int64_t painted = 0;
    for (int64_t y = MG_MAX(down[0], 0); y <= MG_MIN(down[1], drawing->height - 1); y++, painted++)
        for (int64_t x = MG_MAX(across[0], 0); x <= MG_MIN(across[1], drawing->width - 1); x++, painted++)
            mg_paint_cell(&import->glossary, drawing, (int32_t)(y * drawing->width + x),
                          (mg_paint){character, MG_COVERS_ALL});
    return mg_import_spend(import, painted);
}

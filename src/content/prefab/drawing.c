#include "content/prefab/drawing.h"

#include "base/numbers.h"
#include "content/prefab/character.h"
#include "content/prefab/legend.h"
#include "content/prefab/painting.h"
#include "map/tile.h"

bool mg_drawing_open(mg_drawing *drawing, int32_t width, int32_t height, mg_arena *arena, mg_faults *faults)
{
    *drawing = (mg_drawing){width, height, .characters = MG_TAKE(arena, int32_t, width * height)};
    if (!drawing->characters)
        return mg_fault_no_memory(faults);
    for (int32_t cell = 0; cell < width * height; cell++)
        drawing->characters[cell] = ' ';
    return true;
}

/* Editors trim blanks from the right and the bottom, so those never count. Blanks on the left and the top
 * count where the legend gives the space a meaning. */
static bool trim(const mg_drawing *drawing, const mg_pack *pack, mg_prefab *prefab)
{
    mg_point first = {drawing->width, drawing->height};
    mg_point last = {-1, -1};
    for (int32_t y = 0; y < drawing->height; y++) {
        for (int32_t x = 0; x < drawing->width; x++) {
            if (drawing->characters[y * drawing->width + x] == ' ')
                continue;
            first = (mg_point){MG_MIN(first.x, x), MG_MIN(first.y, y)};
            last = (mg_point){MG_MAX(last.x, x), y};
        }
    }
    prefab->margin = mg_symbol_of(pack, ' ')->kind == MG_SYMBOL_EMPTY ? first : (mg_point){0, 0};
    prefab->width = last.x - prefab->margin.x + 1;
    prefab->height = last.y - prefab->margin.y + 1;
    return last.x >= 0;
}

static void refuse_character(const mg_prefab *prefab, int32_t x, int32_t y, int32_t character,
                             mg_faults *faults)
{
    for (size_t i = 0; i < faults->unknown_count; i++)
        if (faults->unknown[i] == character)
            return;
    if (faults->unknown_count < MG_COUNT(faults->unknown))
        faults->unknown[faults->unknown_count++] = character;
    if (character == '\t') {
        mg_fault(faults, MG_INVALID, "%s:%d:%d: a tab has no certain width; use spaces", prefab->file, y + 1,
                 x + 1);
        return;
    }
    mg_glyph glyph = mg_character_glyph(character);
    mg_fault(faults, MG_INVALID, "%s:%d:%d: '%s' (U+%04X) is not in the legend", prefab->file, y + 1, x + 1,
             glyph.text, (unsigned)character);
}

/* The tile under an entity or a mark, if it can be crossed in every way that the floor can; else 0. */
static uint8_t tile_under(const mg_pack *pack, const mg_symbol *top, int32_t character)
{
    _Static_assert(MG_TILE_WALL == 0, "nothing stands on wall");
    const bool stands = top->entity || top->kind == MG_SYMBOL_START || top->kind == MG_SYMBOL_EXIT;
    const mg_symbol *below = stands ? mg_symbol_of(pack, character) : NULL;
    const bool carries = below && below->kind == MG_SYMBOL_GROUND && !(top->movement & ~below->movement);
    return carries && below->tile != top->tile ? below->tile : 0;
}

/* False if memory runs out. */
static bool find_tiles_under(const mg_drawing *drawing, const mg_pack *pack, mg_arena *arena,
                             mg_prefab *prefab)
{
    const int32_t area = prefab->width * prefab->height;
    uint8_t *under = NULL;
    for (int32_t cell = 0; cell < area && drawing->below; cell++) {
        const uint8_t tile = tile_under(pack, &pack->symbols[prefab->cells[cell]],
                                        drawing->below[mg_drawn_cell(drawing, prefab, cell)]);
        if (!tile)
            continue;
        prefab->under = under = under ? under : MG_ZEROED(arena, uint8_t, area);
        if (!under)
            return false;
        under[cell] = tile;
    }
    return true;
}

/* False if memory runs out. */
static bool keep_properties(const mg_drawing *drawing, const mg_pack *pack, mg_arena *arena,
                            mg_prefab *prefab)
{
    if (!drawing->properties)
        return true;
    const int32_t area = prefab->width * prefab->height;
    const char **properties = MG_ZEROED(arena, const char *, area);
    for (int32_t cell = 0; properties && cell < area; cell++)
        if (pack->symbols[prefab->cells[cell]].entity)
            properties[cell] = drawing->properties[mg_drawn_cell(drawing, prefab, cell)];
    prefab->properties = properties;
    return properties;
}

bool mg_drawing_to_prefab(const mg_drawing *drawing, const mg_pack *pack, mg_arena *arena, mg_arena *scratch,
                          mg_prefab *prefab, mg_faults *faults)
{
    if (!trim(drawing, pack, prefab))
        return mg_fault(faults, MG_INVALID, "%s:1:1: the prefab is blank", prefab->file);
    uint8_t *cell = MG_TAKE(arena, uint8_t, prefab->width * prefab->height);
    if (!cell)
        return mg_fault_no_memory(faults);
    prefab->cells = cell;

    bool known = true;
    for (int32_t y = prefab->margin.y; y < prefab->margin.y + prefab->height; y++) {
        for (int32_t x = prefab->margin.x; x < prefab->margin.x + prefab->width; x++, cell++) {
            int32_t character = drawing->characters[y * drawing->width + x];
            const mg_symbol *symbol = mg_symbol_of(pack, character);
            if (symbol) {
                *cell = (uint8_t)(symbol - pack->symbols);
                continue;
            }
            refuse_character(prefab, x, drawing->lines_before + y, character, faults);
            if (mg_faults_enough(faults))
                return false;
            known = false;
        }
    }
    if (!known)
        return false;
    if (!find_tiles_under(drawing, pack, arena, prefab) || !keep_properties(drawing, pack, arena, prefab) ||
        !mg_paint_prefab(drawing, pack, arena, prefab))
        return mg_fault_no_memory(faults);
    prefab->margin.y += drawing->lines_before;
    return mg_prefab_measure(prefab, pack, arena, scratch) || mg_fault_no_memory(faults);
}

/* Adds to a pack's legend the tiles and entities that its editors' files name. */
#include "content/editors/found.h"

#include "content/editors/glossary.h"
#include "content/json/node.h"
#include "content/prefab/character.h"
#include "content/prefab/legend.h"
#include "map/colors.h"
#include "map/tile.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool is_free(const mg_pack *pack, const json_t *keys, int32_t character)
{
    mg_glyph glyph = mg_character_glyph(character);
    for (size_t id = 0; id < pack->legend.count; id++)
        if (strcmp(pack->legend.entries[id].glyph, glyph.text) == 0)
            return false;
    return !mg_symbol_of(pack, character) && !json_object_get(keys, glyph.text);
}

mg_glyph mg_free_glyph(const mg_pack *pack, const json_t *keys, const char *name)
{
    enum { CASE_BIT = 'a' - 'A', FIRST_ACCENTED = 0x100 };
    int32_t initial = name[0] | CASE_BIT;
    if (initial >= 'a' && initial <= 'z')
        for (int32_t letter = initial; letter >= 'A'; letter -= CASE_BIT)
            if (is_free(pack, keys, letter))
                return mg_character_glyph(letter);
    int32_t character = '0';
    while (!is_free(pack, keys, character))
        character = character == '9'   ? 'a'
                    : character == 'z' ? 'A'
                    : character == 'Z' ? FIRST_ACCENTED
                                       : character + 1;
    return mg_character_glyph(character);
}

static int by_name_and_kind(const void *first, const void *second)
{
    const mg_found *a = *(const mg_found *const *)first, *b = *(const mg_found *const *)second;
    int order = strcasecmp(a->name, b->name);
    return order ? order : (int)a->kind - (int)b->kind;
}

/* Its id, or -1 if memory runs out. */
static int add_tile(const mg_glossary *g, const mg_found *found, mg_legend_entry *tiles)
{
    mg_legend *legend = &g->pack->legend;
    int id = mg_legend_find(legend, found->name);
    char name[MG_NAME_MAX_BYTES + sizeof MG_SOLID_ENDING];
    snprintf(name, sizeof name, "%s%s", found->name, id >= MG_TILE_COUNT ? MG_SOLID_ENDING : "");
    if ((id = mg_legend_find(legend, name)) >= 0)
        return id;
    mg_legend_entry *tile = &tiles[legend->count];
    *tile = mg_blank_tile(found->kind, name);
    tile->name = mg_arena_text(g->arena, name);
    tile->glyph = mg_arena_text(g->arena, mg_free_glyph(g->pack, NULL, name).text);
    if (!tile->name || !tile->glyph)
        return -1;
    if (found->color != MG_ANY_COLOR)
        tile->color = (uint32_t)found->color;
    mg_separate_color(tiles, legend->count);
    return (int)legend->count++;
}

static int tile_for(const mg_glossary *g, const mg_found *found, mg_legend_entry *tiles)
{
    if (found->kind <= MG_SYMBOL_DOOR || found->kind == MG_SYMBOL_EMPTY)
        return add_tile(g, found, tiles);
    return found->kind == MG_SYMBOL_SOCKET ? g->pack->wall : g->pack->floor;
}

bool mg_glossary_close(mg_glossary *glossary)
{
    mg_pack *pack = glossary->pack;
    size_t count = (size_t)glossary->found_count;
    if (count == 0)
        return true;
    /* Copies, since the landmarks of a pack share one legend. */
    mg_legend_entry *tiles = MG_TAKE(glossary->arena, mg_legend_entry, pack->legend.count + count);
    mg_symbol *symbols = MG_TAKE(glossary->arena, mg_symbol, pack->symbol_count + count);
    if (!tiles || !symbols)
        return mg_fault_no_memory(glossary->faults);
    pack->legend.entries = memcpy(tiles, pack->legend.entries, pack->legend.count * sizeof *tiles);
    pack->symbols = memcpy(symbols, pack->symbols, pack->symbol_count * sizeof *symbols);

    mg_found *sorted[MG_PACK_MAX_SYMBOLS];
    for (size_t i = 0; i < count; i++)
        sorted[i] = &glossary->found[i];
    qsort((void *)sorted, count, sizeof(mg_found *), by_name_and_kind);
    for (size_t i = 0; i < count; i++) {
        mg_found *found = sorted[i];
        int tile = tile_for(glossary, found, tiles);
        if (tile < 0)
            return mg_fault_no_memory(glossary->faults);
        found->character = MG_FIRST_FOUND + (int32_t)i;
        bool is_entity = found->kind == MG_SYMBOL_TRAP || found->kind == MG_SYMBOL_ACTOR;
        symbols[pack->symbol_count++] = (mg_symbol){.character = found->character,
                                                    .kind = found->kind,
                                                    .tile = (uint8_t)tile,
                                                    .chance = 100,
                                                    .movement = tiles[tile].movement,
                                                    .entity = is_entity ? found->name : NULL};
    }
    return true;
}

#include "content/editors/draft.h"

#include "content/editors/found.h"
#include "content/editors/glossary.h"
#include "content/json/json_write.h"
#include "content/prefab/legend.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

static void pass_over(void *context, const char *fault)
{
    (void)context;
    (void)fault;
}

/* By the habits of roguelikes: letters are creatures, some marks are things, and lines and blocks are walls.
 */
static mg_symbol_kind guess_kind(int32_t character)
{
    enum { FIRST_LINE = 0x2500, LAST_BLOCK = 0x25a0, ASCII_END = 0x80 };
    if (character >= FIRST_LINE && character <= LAST_BLOCK)
        return MG_SYMBOL_BUILDING;
    if (character >= ASCII_END)
        return MG_SYMBOL_GROUND;
    if (strchr("xX|-%", character))
        return MG_SYMBOL_BUILDING;
    utf8proc_category_t category = utf8proc_category(character);
    return category == UTF8PROC_CATEGORY_LU || category == UTF8PROC_CATEGORY_LL || strchr("$!?*&", character)
               ? MG_SYMBOL_ACTOR
               : MG_SYMBOL_GROUND;
}

static bool add_entry(json_t *legend, const char *key, const char *name, mg_symbol_kind kind, int32_t color)
{
    char text[sizeof "#ffffffff"];
    snprintf(text, sizeof text, "#%06x", (unsigned)color);
    return json_object_set_new(legend, key,
                               json_pack("{ss ss ss*}", "name", name, "kind", mg_symbol_kind_names[kind],
                                         "color", color == MG_ANY_COLOR ? NULL : text)) == 0;
}

static int by_value(const void *a, const void *b)
{
    return *(const int32_t *)a - *(const int32_t *)b;
}

static bool add_characters(json_t *legend, mg_faults *faults)
{
    qsort(faults->unknown, faults->unknown_count, sizeof *faults->unknown, by_value);
    for (size_t i = 0; i < faults->unknown_count; i++) {
        int32_t character = faults->unknown[i];
        mg_symbol_kind kind = guess_kind(character);
        /* Names are the same in any letter case, so the character itself would not do. */
        char name[sizeof "building_ffffffff"];
        snprintf(name, sizeof name, "%s_%02x", mg_symbol_kind_names[kind], (unsigned)character);
        if (utf8proc_category(character) != UTF8PROC_CATEGORY_CC &&
            !add_entry(legend, mg_character_glyph(character).text, name, kind, MG_ANY_COLOR))
            return false;
    }
    return true;
}

static bool add_found(json_t *legend, const mg_pack *pack)
{
    for (const mg_symbol *symbol = pack->symbols; symbol < pack->symbols + pack->symbol_count; symbol++) {
        if (symbol->character < MG_FIRST_FOUND)
            continue;
        const mg_legend_entry *tile = &pack->legend.entries[symbol->tile];
        bool is_tile = symbol->kind <= MG_SYMBOL_DOOR;
        const char *name = symbol->entity ? symbol->entity : is_tile ? tile->name : "wall";
        mg_glyph spare = mg_free_glyph(pack, legend, name);
        const char *key = is_tile && !json_object_get(legend, tile->glyph) ? tile->glyph : spare.text;
        if (!add_entry(legend, key, symbol->kind == MG_SYMBOL_SOCKET ? "socket" : name, symbol->kind,
                       is_tile ? (int32_t)tile->color : MG_ANY_COLOR))
            return false;
    }
    return true;
}

/* An entry to a line. */
static bool write_legend(json_t *legend, mg_buffer *out)
{
    const char *before = "{\"legend\": {\n    ";
    for (void *at = json_object_iter(legend); at;
         at = json_object_iter_next(legend, at), before = ",\n    ") {
        const char *key = json_object_iter_key(at);
        mg_buffer_printf(out, "%s\"%s%s\": ", before, strchr("\"\\", *key) ? "\\" : "", key);
        mg_json_write(json_object_iter_value(at), 0, out);
    }
    mg_buffer_printf(out, "%s}}\n", json_object_size(legend) ? "\n" : "{\"legend\": {");
    return !out->failed;
}

mg_status mg_draft_manifest(const mg_pack_files *files, mg_buffer *out, mg_error *error)
{
    mg_arena arena = {0};
    mg_faults faults = {.error = error, .listener = pass_over};
    const mg_pack *pack = mg_pack_from_files(files, NULL, &arena, &faults);
    json_t *legend = json_object();
    mg_status status = MG_OK;
    if (!pack)
        status = faults.status;
    else if (pack->prefab_count == 0 && faults.unknown_count == 0)
        status = faults.count ? faults.status : mg_fail(error, MG_INVALID, "%s: no prefabs", files->folder);
    else if (!legend || !add_characters(legend, &faults) || !add_found(legend, pack) ||
             !write_legend(legend, out))
        status = mg_no_memory(error);
    json_decref(legend);
    mg_arena_reset(&arena, 0);
    return status;
}

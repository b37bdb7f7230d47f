#include "content/slips.h"

#include "base/numbers.h"
#include "map/tile.h"

#include <string.h>
#include <strings.h>

void mg_warn_of_stray_marks(const mg_node *node, const char *word)
{
    if (strchr(word, ','))
        mg_node_warning(node, "\"%s\" is one word, comma and all; write several as a list", word);
    else if (word[0] == ' ' || word[strlen(word) - 1] == ' ')
        mg_node_warning(node, "\"%s\" has a stray blank, so it is another word", word);
}

static bool begins_with(const char *text, const char *start)
{
    return strncasecmp(text, start, strlen(start)) == 0;
}

void mg_warn_of_misnamed_manifests(const mg_pack_files *files, const mg_faults *faults)
{
    for (size_t i = 0; faults->warn && i < files->count; i++) {
        const char *name = files->files[i].name;
        const char *base = strrchr(name, '/') ? strrchr(name, '/') + 1 : name;
        bool looks_it = begins_with(base, "pack.js") || begins_with(base, "packs.json") ||
                        begins_with(base, "pack.y") || begins_with(base, "pack.toml") ||
                        (begins_with(base, "pack ") && strstr(base, ".json"));
        if (!looks_it || strcasecmp(name, "pack.json") == 0)
            continue;
        mg_error warning;
        mg_error_set(&warning,
                     "%s:1:1: this is not read as the manifest, which is pack.json at the top of the folder",
                     name);
        faults->warn(faults->context, warning.detail);
    }
}

static const mg_symbol *symbol_at(const mg_pack *pack, const mg_prefab *prefab, int32_t x, int32_t y)
{
    return &pack->symbols[prefab->cells[y * prefab->width + x]];
}

static bool is_blank(const mg_symbol *symbol)
{
    return symbol->kind == MG_SYMBOL_EMPTY && symbol->character == ' ';
}

static const mg_point steps[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

/* Marks the blanks that reach the edge. */
static void flood_from_edges(const mg_pack *pack, const mg_prefab *prefab, bool *outside, mg_point *stack)
{
    int32_t count = 0;
    for (int32_t y = 0; y < prefab->height; y++)
        for (int32_t x = 0; x < prefab->width; x++)
            if ((x == 0 || y == 0 || x == prefab->width - 1 || y == prefab->height - 1) &&
                (outside[y * prefab->width + x] = is_blank(symbol_at(pack, prefab, x, y))))
                stack[count++] = (mg_point){x, y};
    while (count > 0) {
        mg_point from = stack[--count];
        for (size_t i = 0; i < MG_COUNT(steps); i++) {
            mg_point at = {from.x + steps[i].x, from.y + steps[i].y};
            if (at.x < 0 || at.y < 0 || at.x >= prefab->width || at.y >= prefab->height ||
                outside[at.y * prefab->width + at.x] || !is_blank(symbol_at(pack, prefab, at.x, at.y)))
                continue;
            outside[at.y * prefab->width + at.x] = true;
            stack[count++] = at;
        }
    }
}

/* The first blank inside that lies beside a door, or in a prefab with no floor; or MG_NO_CELL. */
static int32_t find_blank_floor(const mg_pack *pack, const mg_prefab *prefab, const bool *outside)
{
    bool has_floor = false;
    for (int32_t cell = 0; cell < prefab->width * prefab->height; cell++)
        has_floor |= pack->symbols[prefab->cells[cell]].kind == MG_SYMBOL_GROUND;
    for (int32_t cell = 0; cell < prefab->width * prefab->height; cell++) {
        mg_point at = {cell % prefab->width, cell / prefab->width};
        if (outside[cell] || !is_blank(symbol_at(pack, prefab, at.x, at.y)))
            continue;
        for (size_t i = 0; i < MG_COUNT(steps); i++)
            if (!has_floor ||
                symbol_at(pack, prefab, at.x + steps[i].x, at.y + steps[i].y)->kind == MG_SYMBOL_DOOR)
                return cell;
    }
    return MG_NO_CELL;
}

bool mg_warn_of_blank_floor(const mg_pack *pack, const mg_faults *faults, mg_arena *scratch)
{
    for (int32_t i = 0; faults->warn && i < pack->prefab_count; i++) {
        const mg_prefab *prefab = &pack->prefabs[i];
        mg_arena_mark mark = mg_arena_here(scratch);
        bool *outside = MG_ZEROED(scratch, bool, prefab->width * prefab->height);
        mg_point *stack = MG_TAKE(scratch, mg_point, prefab->width * prefab->height);
        if (!outside || !stack)
            return false;
        flood_from_edges(pack, prefab, outside, stack);
        int32_t cell = find_blank_floor(pack, prefab, outside);
        mg_arena_rewind(scratch, mark);
        if (cell == MG_NO_CELL)
            continue;
        mg_warn_at_cell(
            faults, pack, prefab, cell,
            "stamps nothing; if spaces are floor, put \" \": {\"name\": \"floor\"} in the legend");
        break;
    }
    return true;
}

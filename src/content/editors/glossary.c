#include "content/editors/glossary.h"

#include "base/numbers.h"
#include "content/json/node.h"
#include "content/prefab/legend.h"
#include "map/tile.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <utf8proc.h>

enum { NAME_SIZE = MG_NAME_MAX_BYTES + 1, DARK_BITS = 0xe0e0e0 };

static const struct {
    int32_t character;
    const char *name;
    const char *words; /* In lower case, each with a space on both sides. */
} plain[] = {
    [MG_SYMBOL_GROUND] = {'.', "floor", " floor floors "},
    [MG_SYMBOL_BUILDING] =
        {'#', "wall",
         " wall walls solid solids collision collisions collide collides collider colliders"
         " obstacle obstacles blocked blocking "},
    [MG_SYMBOL_DOOR] = {'+', "door", " door doors lockeddoor secretdoor "},
    [MG_SYMBOL_TRAP] = {'^', "trap", " trap traps "},
    [MG_SYMBOL_ACTOR] = {'m', "monster", " monster monsters "},
    [MG_SYMBOL_START] = {'@', "start", " start player playerstart playerspawn startpoint spawnpoint "},
    [MG_SYMBOL_EXIT] = {'>', "exit", " exit "},
    [MG_SYMBOL_EMPTY] = {' ', "empty", " empty void "},
    [MG_SYMBOL_SOCKET] = {MG_NO_MEANING, "socket", " socket sockets "},
};

/* A layer with one of these in its name only looks like what the other words say. */
static const char scenery[] = " shadow shadows background bg back decor decoration decorations deco no non ";
static const char hazards[] = " water deepwater lava pit chasm hole ";
static const char passages[] = " ladder ladders stairs bridge platform ";

static bool is_upper(char letter)
{
    return letter >= 'A' && letter <= 'Z';
}

static bool is_lower(char letter)
{
    return letter >= 'a' && letter <= 'z';
}

/* Letter case, spaces, hyphens and underscores make no difference. */
static bool is_among(const char *words, const char *name, size_t length)
{
    char word[NAME_SIZE + 2] = " ";
    size_t size = 1;
    for (size_t i = 0; i < length && size < NAME_SIZE; i++)
        if (!strchr(" -_", name[i]))
            word[size++] = is_upper(name[i]) ? (char)(name[i] - 'A' + 'a') : name[i];
    word[size] = ' ';
    return size > 1 && strstr(words, word);
}

/* The words of wall_top, WallTop and "wall top 2" are the same. */
static bool has_word_among(const char *words, const char *name)
{
    for (const char *at = name; *at;) {
        size_t length = 0;
        while (is_upper(at[length]))
            length++;
        while (is_lower(at[length]))
            length++;
        if (is_among(words, at, length))
            return true;
        at += MG_MAX(length, 1);
    }
    return false;
}

/* What a legend would take as the name: its printable characters with accents composed, as many as fit. */
static bool tidy(const char *name, char tidied[NAME_SIZE])
{
    enum { LONGEST_CHARACTER = 4, ROOM = MG_NAME_MAX_BYTES - sizeof MG_SOLID_ENDING + 1 };
    int32_t codes[NAME_SIZE];
    utf8proc_ssize_t count = 0, step = 0;
    for (const utf8proc_uint8_t *at = (const utf8proc_uint8_t *)name; at && *at && count < NAME_SIZE;
         at += step) {
        if ((step = utf8proc_iterate(at, -1, &codes[count])) < 1)
            break;
        count +=
            utf8proc_category(codes[count]) != UTF8PROC_CATEGORY_CC && (count > 0 || codes[count] != ' ');
    }
    count = utf8proc_normalize_utf32(codes, count, UTF8PROC_COMPOSE | UTF8PROC_STABLE);
    size_t size = 0;
    for (utf8proc_ssize_t i = 0; i < count && size + LONGEST_CHARACTER <= ROOM; i++)
        size += (size_t)utf8proc_encode_char(codes[i], (utf8proc_uint8_t *)tidied + size);
    while (size > 0 && tidied[size - 1] == ' ')
        size--;
    tidied[size] = '\0';
    return size > 0;
}

static const char *name_of(const mg_pack *pack, const mg_symbol *symbol)
{
    return symbol->entity                   ? symbol->entity
           : symbol->kind <= MG_SYMBOL_DOOR ? pack->legend.entries[symbol->tile].name
                                            : plain[symbol->kind].name;
}

static int32_t find_exactly(const mg_pack *pack, const char *name)
{
    for (size_t i = 0; i < pack->match_count; i++)
        if (strcasecmp(pack->matches[i].word, name) == 0)
            return pack->matches[i].character;
    int32_t character = MG_NO_MEANING;
    for (const mg_symbol *symbol = pack->symbols; symbol < pack->symbols + pack->symbol_count; symbol++)
        if (strcasecmp(name_of(pack, symbol), name) == 0 &&
            (!character || symbol->character == plain[symbol->kind].character))
            character = symbol->character;
    return character;
}

int32_t mg_glossary_listed(const mg_glossary *glossary, const char *name)
{
    char tidied[NAME_SIZE];
    if (!tidy(name, tidied))
        return MG_NO_MEANING;
    int32_t character = find_exactly(glossary->pack, name);
    return character ? character : find_exactly(glossary->pack, tidied);
}

static int32_t add(mg_glossary *g, const char *name, mg_symbol_kind kind, int32_t color)
{
    for (int32_t i = 0; i < g->found_count; i++) {
        mg_found *old = &g->found[i];
        if (old->kind != kind || strcasecmp(old->name, name) != 0)
            continue;
        /* Whichever file comes first, the same spelling and colour win. */
        old->color = MG_MAX(old->color, color);
        if (strcmp(name, old->name) > 0)
            memcpy((char *)old->name, name, strlen(name));
        return MG_FIRST_FOUND + i;
    }
    if (g->pack->symbol_count + g->found_count >= MG_PACK_MAX_SYMBOLS) {
        mg_fault(
            g->faults, MG_TOO_LARGE,
            "%s: with %s, the pack has more than the limit of %d kinds of tile and entity; let entries of "
            "the legend match several",
            g->file, name, MG_PACK_MAX_SYMBOLS);
        g->faults->fatal = true;
        return MG_NO_MEANING;
    }
    g->found[g->found_count] = (mg_found){mg_arena_text(g->arena, name), kind, color, MG_NO_MEANING};
    if (!g->found[g->found_count].name)
        return mg_fault_no_memory(g->faults);
    return MG_FIRST_FOUND + g->found_count++;
}

int32_t mg_glossary_plain(mg_glossary *glossary, mg_symbol_kind kind)
{
    const mg_symbol *usual = mg_symbol_of(glossary->pack, plain[kind].character);
    bool stands_in = usual && usual->kind == kind &&
                     (kind != MG_SYMBOL_GROUND || usual->tile == glossary->pack->floor) &&
                     (kind != MG_SYMBOL_BUILDING || usual->tile == glossary->pack->wall);
    int32_t character = stands_in ? usual->character : find_exactly(glossary->pack, plain[kind].name);
    return character ? character : add(glossary, plain[kind].name, kind, MG_ANY_COLOR);
}

int32_t mg_glossary_find(mg_glossary *glossary, const char *name)
{
    int32_t character = mg_glossary_listed(glossary, name);
    for (size_t kind = 0; name && !character && kind < MG_COUNT(plain); kind++)
        if (is_among(plain[kind].words, name, strnlen(name, NAME_SIZE)))
            character = mg_glossary_plain(glossary, (mg_symbol_kind)kind);
    return character;
}

int32_t mg_glossary_guess_layer(mg_glossary *glossary, const char *name)
{
    char tidied[NAME_SIZE];
    if (!tidy(name, tidied) || has_word_among(scenery, tidied))
        return MG_NO_MEANING;
    for (mg_symbol_kind kind = MG_SYMBOL_BUILDING; kind <= MG_SYMBOL_DOOR; kind++)
        if (has_word_among(plain[kind].words, tidied))
            return mg_glossary_plain(glossary, kind);
    return MG_NO_MEANING;
}

int32_t mg_glossary_name(mg_glossary *glossary, const char *name, mg_symbol_kind kind, int32_t color)
{
    char tidied[NAME_SIZE];
    if (!tidy(name, tidied))
        return mg_glossary_plain(glossary, kind);
    char solid[NAME_SIZE + sizeof MG_SOLID_ENDING];
    snprintf(solid, sizeof solid, "%s" MG_SOLID_ENDING, tidied);
    int32_t character = kind == MG_SYMBOL_BUILDING ? find_exactly(glossary->pack, solid) : MG_NO_MEANING;
    if (character || (character = mg_glossary_find(glossary, name)) ||
        (character = mg_glossary_find(glossary, tidied)))
        return character;
    /* Only the generator places what opens its locks. */
    if (strcasecmp(tidied, "key") == 0)
        return mg_glossary_name(glossary, "drawn_key", kind, color);
    if (kind <= MG_SYMBOL_BUILDING && is_among(hazards, tidied, strlen(tidied)))
        kind = MG_SYMBOL_BUILDING;
    if (kind <= MG_SYMBOL_BUILDING && is_among(passages, tidied, strlen(tidied)))
        kind = MG_SYMBOL_GROUND;
    return add(glossary, tidied, kind, color);
}

int32_t mg_glossary_color(mg_glossary *glossary, int32_t color)
{
    const mg_legend *legend = &glossary->pack->legend;
    char name[sizeof "color_ffffffff"];
    snprintf(name, sizeof name, "#%06x", (unsigned)color);
    int32_t character = find_exactly(glossary->pack, name);
    for (size_t id = 0; id < legend->count && !character; id++)
        if (legend->entries[id].color == (uint32_t)color)
            character = mg_glossary_find(glossary, legend->entries[id].name);
    snprintf(name, sizeof name, "color_%06x", (unsigned)color);
    return character ? character
                     : mg_glossary_name(glossary, name,
                                        color & DARK_BITS ? MG_SYMBOL_GROUND : MG_SYMBOL_BUILDING, color);
}

mg_symbol_kind mg_glossary_kind(const mg_glossary *glossary, int32_t character)
{
    return character >= MG_FIRST_FOUND ? glossary->found[character - MG_FIRST_FOUND].kind
                                       : mg_symbol_of(glossary->pack, character)->kind;
}

bool mg_glossary_is_walkable(const mg_glossary *glossary, int32_t character)
{
    if (character < MG_FIRST_FOUND)
        return mg_symbol_of(glossary->pack, character)->movement & MG_GROUND_LAYER;
    mg_symbol_kind kind = mg_glossary_kind(glossary, character);
    return kind != MG_SYMBOL_BUILDING && kind < MG_SYMBOL_EMPTY;
}

/* Editors name things where text has characters. The glossary gives each name the character of the legend's
 * entry for it, and makes entries for the names that the legend lacks. */
#pragma once

#include "content/faults.h"

/* The characters of the entries that it makes lie beyond Unicode, so that no text can mean one. */
enum { MG_FIRST_FOUND = 0x110000, MG_NO_MEANING = 0, MG_ANY_COLOR = -1, MG_MAX_MATCHES = 1024 };

/* A word in the `matches` of a legend's entry, or its colour as #rrggbb. */
typedef struct mg_legend_match {
    const char *word;
    int32_t character;
} mg_legend_match;

typedef struct {
    const char *name;
    mg_symbol_kind kind;
    int32_t color;
    int32_t character; /* Once the legend has it. */
} mg_found;

typedef struct {
    mg_pack *pack;
    mg_arena *arena; /* The pack's. */
    mg_faults *faults;
    const char *file; /* The one being read. */
    mg_found found[MG_PACK_MAX_SYMBOLS];
    int32_t found_count;
} mg_glossary;

/* Each of these gives a character, or MG_NO_MEANING. A name may be NULL. */

/* What the legend's `matches` and names say. */
int32_t mg_glossary_listed(const mg_glossary *glossary, const char *name);
/* The same, and then the usual words, such as Walls and PlayerStart. */
int32_t mg_glossary_find(mg_glossary *glossary, const char *name);
/* What the words in a layer's name suggest: wall, door, or nothing. */
int32_t mg_glossary_guess_layer(mg_glossary *glossary, const char *name);

/* These have no meaning to give only after a fault. */

/* The plain wall, floor, door and so on. */
int32_t mg_glossary_plain(mg_glossary *glossary, mg_symbol_kind kind);
/* Finds the name, or else makes an entry of that kind. */
int32_t mg_glossary_name(mg_glossary *glossary, const char *name, mg_symbol_kind kind, int32_t color);
int32_t mg_glossary_color(mg_glossary *glossary, int32_t color);

mg_symbol_kind mg_glossary_kind(const mg_glossary *glossary, int32_t character);
bool mg_glossary_is_walkable(const mg_glossary *glossary, int32_t character);

/* Adds what was found to the pack's legend, in order of name. False if memory runs out. */
bool mg_glossary_close(mg_glossary *glossary);

/* After that, the character that one which it gave out has become. */
static inline int32_t mg_glossary_final(const mg_glossary *glossary, int32_t character)
{
    return character < MG_FIRST_FOUND ? character : glossary->found[character - MG_FIRST_FOUND].character;
}

/* The ending of the name of a solid tile whose class walkable tiles have too. */
#define MG_SOLID_ENDING "_solid"

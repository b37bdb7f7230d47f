/* The "names" of a pack's world. A culture makes names that sound alike. */
#pragma once

#include "content/world/entries.h"

enum {
    MG_MAX_CULTURES = 64,
    MG_MAX_NAME_PARTS = 8,
    MG_PLACE_NAME_SIZE = 48, /* With its NUL. */
    MG_NOUN_MAX_BYTES = 46,  /* So that a name and a noun fit in an mg_place. */
};

typedef struct {
    const char *name;
    int32_t weight; /* In thousandths. */
    uint64_t stream;

    mg_words parts[MG_MAX_NAME_PARTS]; /* A name is one word of each, in order. */
    size_t part_count;
    bool smooth; /* Shortens a middle part that would repeat the letter before it. */

    const int32_t *letters; /* Or else the examples' characters, with a 0 before and after each example. */
    int32_t letter_count, shortest, longest;

    mg_words avoided; /* Folded, as mg_fold_text does. */
    char fallback[MG_PLACE_NAME_SIZE];
} mg_culture;

void mg_cultures_read(const mg_section *section);

/* The name that these random bits give, which is never offensive. `size` is at least MG_PLACE_NAME_SIZE. */
void mg_culture_name(const mg_culture *culture, uint64_t random, char *name, size_t size);

/* The same with a noun: "Tower" gives "Harlewen Tower", and "Tomb of {}" gives "Tomb of Harlewen". */
void mg_culture_title(const mg_culture *culture, uint64_t random, const char *noun, char *name, size_t size);

/* One of them, by weight. Adding a culture leaves the others where it is not chosen. */
const mg_culture *mg_culture_choose(const mg_culture *cultures, size_t count, uint64_t random);

/* Reads a list of nouns for mg_culture_title. */
bool mg_nouns_read(const mg_node *list, mg_arena *arena, mg_words *nouns);

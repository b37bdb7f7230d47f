/* Makes names. From parts, a name is one word of each list. From examples, it is the start of one example
 * spliced to the end of another, at a letter or two that they share, so that it can be said as they can:
 *
 *     Skarv|old + Kaldv|ang  ->  Skarv|ang
 *
 * A name that is offensive or avoided is drawn again from the same stream, so no other name changes. */
#include "content/world/naming.h"

#include "base/numbers.h"
#include "base/random.h"
#include "content/prefab/character.h"
#include "content/world/odds.h"

#include <stdio.h>
#include <string.h>

enum {
    DRAWS = 64,
    SAYABLE = 3, /* The least likeness that is. */
    FALLBACK_DRAWS = 4096,
    PROBES = 40,      /* Places in the examples that are tried for one splice. */
    FUSSY_DRAWS = 24, /* Until then, a name must be of the examples' length, and none of them. */
    MAX_LETTERS = 3 * MG_PLACE_NAME_SIZE,
};

static bool append(char name[MG_PLACE_NAME_SIZE], size_t *size, const char *text, size_t length)
{
    if (*size + length >= MG_PLACE_NAME_SIZE)
        return false;
    memcpy(name + *size, text, length);
    *size += length;
    name[*size] = '\0';
    return true;
}

static bool draw_from_parts(const mg_culture *culture, mg_rng *rng, char name[MG_PLACE_NAME_SIZE])
{
    size_t size = 0;
    bool fits = true;
    for (size_t i = 0; i < culture->part_count; i++) {
        const char *part = culture->parts[i].items[mg_rng_below(rng, (int32_t)culture->parts[i].count)];
        /* Gal-el-burn stutters, where Gal-e-burn does not. */
        bool stutters = culture->smooth && size > 0 && i + 1 < culture->part_count && part[0] >= 'a' &&
                        part[0] <= 'z' && part[1] == name[size - 1];
        fits &= append(name, &size, part, stutters ? 1 : strlen(part));
    }
    return fits && size > 0;
}

/* In Latin, Greek and Cyrillic. A script without them is spliced anywhere. */
static bool is_vowel(int32_t letter)
{
    if (letter <= 'z')
        return letter >= 'A' && strchr("aeiouy", letter | ('a' - 'A'));
    char folded[MG_FOLDED_SIZE];
    mg_fold_text(mg_character_glyph(letter).text, folded);
    return folded[0] && strstr("aeiouyæøœıαεηιουωаеиоуыэюяі", folded);
}

/* A splice beside a vowel makes no run of consonants that the examples lack. */
static bool is_clean_cut(const int32_t *at)
{
    return at[1] && is_vowel(at[0]) != is_vowel(at[1]);
}

/* How well what follows `other` can follow `cut`: both point to the last letter before a splice. */
static int likeness(const int32_t *cut, const int32_t *other)
{
    if (!other[1] || other == cut)
        return 0;
    if (!is_clean_cut(other) || is_vowel(other[0]) != is_vowel(cut[0]))
        return other[0] == cut[0] ? 2 : 1;
    return other[0] == cut[0] ? 4 : SAYABLE;
}

static const int32_t *any_letter(const mg_culture *culture, mg_rng *rng)
{
    const int32_t *at = culture->letters + mg_rng_between(rng, 1, culture->letter_count - 1);
    return *at ? at : at - 1;
}

static const int32_t *find_splice(const mg_culture *culture, mg_rng *rng, const int32_t *cut)
{
    const int32_t *best = cut;
    for (int probe = 0, best_likeness = 0; probe < PROBES; probe++) {
        const int32_t *other = any_letter(culture, rng);
        if (best_likeness >= SAYABLE && other[0] != cut[0])
            continue;
        int found = likeness(cut, other);
        best = found > best_likeness ? other : best;
        best_likeness = MG_MAX(best_likeness, found);
    }
    return best;
}

static bool is_example(const mg_culture *culture, const int32_t *letters, int32_t length)
{
    for (const int32_t *at = culture->letters; at + length + 1 < culture->letters + culture->letter_count;
         at++)
        if (!*at && !at[length + 1] && memcmp(at + 1, letters, (size_t)length * sizeof *at) == 0)
            return true;
    return false;
}

/* Copies from `at` to the end of its example, or as far as `last`. */
static int32_t copy_letters(const int32_t *at, const int32_t *last, int32_t *letters, int32_t length)
{
    for (; *at && at - 1 != last && length < MAX_LETTERS; at++)
        letters[length++] = *at;
    return length;
}

static bool draw_from_examples(const mg_culture *culture, mg_rng *rng, bool fussy,
                               char name[MG_PLACE_NAME_SIZE])
{
    const int32_t *cut = any_letter(culture, rng);
    for (int probe = 0; probe < PROBES && !is_clean_cut(cut); probe++)
        cut = any_letter(culture, rng);
    const int32_t *from = cut;
    while (from[-1])
        from--;
    int32_t letters[MAX_LETTERS];
    int32_t length = copy_letters(from, cut, letters, 0);
    from = find_splice(culture, rng, cut) + 1;
    cut = from + mg_rng_between(rng, 1, 2);
    if (mg_rng_percent(rng, 50) && from[0] && from[1] && *cut && is_clean_cut(cut)) {
        length = copy_letters(from, cut, letters, length);
        from = find_splice(culture, rng, cut) + 1;
    }
    length = copy_letters(from, NULL, letters, length);
    size_t size = 0;
    for (int32_t i = 0; i < length; i++) {
        mg_glyph glyph = mg_character_glyph(letters[i]);
        if (!append(name, &size, glyph.text, strlen(glyph.text)))
            return false;
    }
    return !fussy || (length >= culture->shortest && length <= culture->longest &&
                      !is_example(culture, letters, length));
}

static bool is_allowed(const mg_culture *culture, const char *name)
{
    char folded[MG_FOLDED_SIZE];
    mg_fold_text(name, folded);
    for (size_t i = 0; i < culture->avoided.count; i++)
        if (strstr(folded, culture->avoided.items[i]))
            return false;
    return !mg_is_offensive(folded);
}

static bool draw(const mg_culture *culture, uint64_t random, int draws, char name[MG_PLACE_NAME_SIZE])
{
    mg_rng rng = {~random};
    for (int i = 0; i < draws; i++)
        if ((culture->letters ? draw_from_examples(culture, &rng, i < FUSSY_DRAWS, name)
                              : draw_from_parts(culture, &rng, name)) &&
            is_allowed(culture, name))
            return true;
    return false;
}

bool mg_find_fallback(mg_culture *culture)
{
    return draw(culture, 0, FALLBACK_DRAWS, culture->fallback);
}

void mg_culture_name(const mg_culture *culture, uint64_t random, char *name, size_t size)
{
    if (size < MG_PLACE_NAME_SIZE || !draw(culture, random, DRAWS, name))
        snprintf(name, size, "%s", culture->fallback);
}

void mg_culture_title(const mg_culture *culture, uint64_t random, const char *noun, char *name, size_t size)
{
    char stem[MG_PLACE_NAME_SIZE];
    mg_culture_name(culture, random, stem, sizeof stem);
    const char *slot = strstr(noun, "{}");
    if (!slot) {
        snprintf(name, size, "%s%s%s", stem, noun[0] ? " " : "", noun);
        return;
    }
    /* A noun that touches the name can make a word of its own with it. */
    for (int i = 0; i < DRAWS; i++) {
        snprintf(name, size, "%.*s%s%s", (int)(slot - noun), noun, stem, slot + 2);
        if (is_allowed(culture, name) || !is_allowed(culture, noun))
            return;
        mg_culture_name(culture, mg_salt(random, (uint64_t)i), stem, sizeof stem);
    }
    snprintf(name, size, "%s", stem);
}

const mg_culture *mg_culture_choose(const mg_culture *cultures, size_t count, uint64_t random)
{
    mg_race race = {0};
    for (size_t i = 0; count > 1 && i < count; i++)
        mg_race_enter(&race, i, cultures[i].weight, random ^ cultures[i].stream);
    return &cultures[race.winner];
}

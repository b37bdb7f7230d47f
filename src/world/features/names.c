#include "world/features/names.h"

#include "base/numbers.h"
#include "base/random.h"

#include <stdio.h>
#include <string.h>

static const char *const roots[] = {
    "Ab",   "Al",   "Am",   "Ar",   "Ash",  "Av",   "Bal",  "Bar",  "Bel",  "Ber",  "Bil",  "Blen", "Bor",
    "Brad", "Bram", "Bren", "Brin", "Bur",  "Cad",  "Cal",  "Car",  "Chal", "Ches", "Clar", "Col",  "Cor",
    "Cran", "Crow", "Dal",  "Dar",  "Den",  "Der",  "Dor",  "Dray", "Dun",  "Ed",   "El",   "Em",   "Er",
    "Ev",   "Fal",  "Far",  "Fen",  "Fern", "Fin",  "Fram", "Gal",  "Gar",  "Gil",  "Glas", "Glen", "Gran",
    "Hal",  "Ham",  "Har",  "Hav",  "Hel",  "Hin",  "Hol",  "Il",   "Is",   "Jar",  "Kel",  "Ken",  "Kes",
    "Kil",  "Kin",  "Lam",  "Lan",  "Lar",  "Led",  "Lin",  "Lor",  "Lud",  "Lyn",  "Mal",  "Mar",  "Mel",
    "Mer",  "Mil",  "Mon",  "Mor",  "Nar",  "Nev",  "Nor",  "Ol",   "Or",   "Os",   "Pel",  "Pem",  "Pen",
    "Pol",  "Quar", "Rad",  "Ram",  "Rav",  "Ren",  "Rom",  "Ros",  "Rud",  "Sal",  "Sav",  "Sel",  "Shal",
    "Sher", "Sil",  "Skel", "Sol",  "Stan", "Sten", "Swan", "Tal",  "Tam",  "Tar",  "Tel",  "Thal", "Thorn",
    "Til",  "Tor",  "Trem", "Ul",   "Val",  "Var",  "Ven",  "Ver",  "Wal",  "War",  "Wel",  "Wen",  "Wil",
    "Win",  "Wor",  "Wyn",  "Yar",  "Yel",  "Zen"};

static const char *const links[] = {"",   "a",   "e",  "i",  "o",  "en", "er", "el", "in", "an",
                                    "ar", "ing", "is", "es", "on", "em", "or", "il", "et", "am"};

static const char *const endings[] = {
    "bank",  "beck",  "borne", "bridge", "brook", "burn",  "bury",   "by",   "cliff", "combe",
    "cote",  "court", "crest", "croft",  "dale",  "dell",  "den",    "don",  "dora",  "fell",
    "field", "fold",  "ford",  "garth",  "gate",  "grove", "hall",   "ham",  "haven", "heath",
    "hold",  "holm",  "holt",  "hurst",  "keep",  "kirk",  "lea",    "ley",  "low",   "mark",
    "mead",  "mere",  "mill",  "mont",   "moor",  "more",  "ness",   "rest", "ridge", "rith",
    "shaw",  "side",  "stead", "stoke",  "stone", "stow",  "thorpe", "ton",  "vale",  "via",
    "wall",  "ward",  "well",  "wick",   "wold",  "wood",  "worth",  "wyn"};

void mg_name_city(uint64_t random, char *name, size_t size)
{
    mg_rng rng = {~random};
    const char *root = roots[mg_rng_below(&rng, MG_COUNT(roots))];
    int32_t draw = mg_rng_between(&rng, -3, MG_COUNT(links) - 1);
    const char *link = links[MG_MAX(draw, 0)];
    /* Gal-el-burn stutters, where Gal-e-burn does not. */
    int link_length = link[0] && link[1] == root[strlen(root) - 1] ? 1 : (int)strlen(link);
    const char *ending = endings[mg_rng_below(&rng, MG_COUNT(endings))];
    snprintf(name, size, "%s%.*s%s", root, link_length, link, ending);
}

void mg_name_site(uint64_t random, const char *const nouns[MG_NOUN_CHOICES], char *name, size_t size)
{
    mg_name_city(random, name, size);
    size_t length = strlen(name);
    snprintf(name + length, size - length, " %s", nouns[mg_mix(random) % MG_NOUN_CHOICES]);
}

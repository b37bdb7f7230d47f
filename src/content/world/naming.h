/* The inside of making a name, for the reader of cultures and for tests. */
#pragma once

#include "content/world/cultures.h"

enum { MG_FOLDED_SIZE = 256 };

/* Lower case and without accents, so that a word is found however it is written. */
void mg_fold_text(const char *text, char folded[MG_FOLDED_SIZE]);

/* Whether folded text holds an obscenity or a slur, anywhere in it. */
bool mg_is_offensive(const char *folded);

/* Fills the name to use if many draws in a row are ruled out. False if there is none. */
bool mg_find_fallback(mg_culture *culture);

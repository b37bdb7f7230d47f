/* Characters as a designer sees them, so that a drawing and a legend agree however each was typed. */
#pragma once

#include <stdint.h>

enum { MG_CHARACTER_END = -1, MG_CHARACTER_INVALID = -2 };

/* Reads one character of UTF-8 and moves `at` past it. Every line ending is '\n' and every kind of space is
 * ' '; an accent is composed with its letter; what is invisible, such as a byte order mark, is skipped. */
int32_t mg_character_next(const char **at, const char *end);

typedef struct {
    char text[5];
} mg_glyph;

mg_glyph mg_character_glyph(int32_t character);

/* Text and numbers put straight into room that is already there, for lists too long to go through printf.
 * Each function returns the end of what it put, and adds no NUL. */
#pragma once

#include "base/compiler.h"

#include <endian.h>
#include <string.h>

/* Numbers are put a word at a time, so anything here may spoil this many bytes past the end. */
enum { MG_PUT_SLACK = 8, MG_INTEGER_ROOM = sizeof "-9223372036854775808" };

static inline char *mg_put_bytes(char *at, const void *bytes, size_t size)
{
    return (char *)memcpy(at, bytes, size) + size;
}

/* Inlined, a literal's length is known and its copy takes no call. */
static inline char *mg_put_text(char *at, const char *text)
{
    return mg_put_bytes(at, text, strlen(text));
}

/* These two touch at most MG_INTEGER_ROOM bytes. */
char *mg_put_integer(char *at, int64_t value);
char *mg_put_unsigned(char *at, uint64_t value);
/* The lowest `digits` digits, in lower case. It touches no more. */
char *mg_put_hex(char *at, uint64_t value, int digits);

/* These put a comma after each value. */
char *mg_put_uint8s(char *at, const uint8_t *values, size_t count);
char *mg_put_int16s(char *at, const int16_t *values, size_t count);
char *mg_put_int32s(char *at, const int32_t *values, size_t count);

/* A few bytes of text, ready to be put many times. They are the low bytes, and their count is the top one. */
typedef uint64_t mg_snippet;
enum { MG_SNIPPET_SIZE_SHIFT = 56, MG_SNIPPETS_AT_ONCE = 8, MG_CELL_SNIPPET_SIZE = 4 };

/* `size` is at most 7. */
mg_snippet mg_text_snippet(const char *text, size_t size);
/* Its digits and a comma. */
mg_snippet mg_number_snippet(uint16_t value);

/* Puts each cell's snippet, which has at most MG_CELL_SNIPPET_SIZE bytes. */
char *mg_put_cells(char *at, const uint8_t *cells, size_t count, const mg_snippet *snippets);

MG_INLINE char *mg_put_snippet(char *at, mg_snippet snippet)
{
    uint64_t text = htole64(snippet);
    memcpy(at, &text, sizeof text);
    return at + (snippet >> MG_SNIPPET_SIZE_SHIFT);
}

/* Look up several snippets and then put them. In turn, each look-up waits for the store before it. */
MG_INLINE char *mg_put_snippets(char *at, const mg_snippet snippets[MG_SNIPPETS_AT_ONCE])
{
    MG_UNROLLED_LOOP
    for (int i = 0; i < MG_SNIPPETS_AT_ONCE; i++)
        at = mg_put_snippet(at, snippets[i]);
    return at;
}

/* UTF-8 text. */
#pragma once

#include <stdbool.h>
#include <utf8proc.h>

static inline bool mg_is_utf8(const char *text)
{
    return utf8proc_decompose((const utf8proc_uint8_t *)text, 0, NULL, 0, UTF8PROC_NULLTERM) >= 0;
}

/* Puts a question mark for each byte that is not UTF-8, or is of a control character. */
static inline void mg_make_printable(char *text)
{
    for (char *at = text; *at;) {
        utf8proc_int32_t character = 0;
        utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)at, -1, &character);
        if (length < 1 || utf8proc_category(character) == UTF8PROC_CATEGORY_CC)
            *at++ = '?';
        else
            at += length;
    }
}

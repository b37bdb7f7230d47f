/* UTF-8 text. */
#pragma once

#include <stdbool.h>
#include <utf8proc.h>

static inline bool mg_is_utf8(const char *text)
{
    return utf8proc_decompose((const utf8proc_uint8_t *)text, 0, NULL, 0, UTF8PROC_NULLTERM) >= 0;
}

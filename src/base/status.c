#include "base/status.h"

#include <stdarg.h>
#include <stdio.h>
#include <utf8proc.h>

void mg_error_set(mg_error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->detail, sizeof error->detail, format, arguments);
    va_end(arguments);

    for (char *at = error->detail; *at;) {
        utf8proc_int32_t character = 0;
        utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)at, -1, &character);
        if (length < 1 || utf8proc_category(character) == UTF8PROC_CATEGORY_CC)
            *at++ = '?';
        else
            at += length;
    }
}

#include "base/status.h"

#include "base/utf8.h"

#include <stdarg.h>
#include <stdio.h>

void mg_error_set(mg_error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->detail, sizeof error->detail, format, arguments);
    va_end(arguments);
    mg_make_printable(error->detail);
}

#include "base/query.h"

#include <string.h>

void mg_query_add(mg_buffer *query, const char *name, const char *value)
{
    static const char unreserved[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~";
    if (query->size)
        mg_buffer_text(query, "&");
    mg_buffer_text(query, name);
    mg_buffer_text(query, "=");
    for (; *value; value++) {
        if (strchr(unreserved, *value))
            mg_buffer_add(query, value, 1);
        else
            mg_buffer_printf(query, "%%%02X", (unsigned char)*value);
    }
}

/* Files embedded at build time by mg_embed in cmake/embed.cmake. */
#pragma once

#include <stddef.h>

typedef struct {
    const char *name;           /* NULL in the row that ends a table. */
    const unsigned char *bytes; /* Followed by a NUL that `size` does not count. */
    size_t size;
} mg_asset;

/* NULL if the table has no such file. */
const mg_asset *mg_asset_find(const mg_asset *table, const char *name);

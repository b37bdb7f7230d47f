#include "base/asset.h"

#include <string.h>

const mg_asset *mg_asset_find(const mg_asset *table, const char *name)
{
    for (; table->name; table++)
        if (strcmp(table->name, name) == 0)
            return table;
    return NULL;
}

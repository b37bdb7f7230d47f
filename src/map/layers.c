#include "map/layers.h"

#include "map/wants.h"

#include <string.h>

const mg_map_layer mg_map_layers[] = {
    {"autotile", offsetof(mg_map, autotile), MG_UINT8, MG_WANT_AUTOTILE},
    {"elevation", offsetof(mg_map, elevation), MG_INT16, MG_WANT_ELEVATION},
    {"temperature", offsetof(mg_map, temperature), MG_INT16, MG_WANT_TEMPERATURE},
    {"moisture", offsetof(mg_map, moisture), MG_UINT8, MG_WANT_MOISTURE},
    {"province", offsetof(mg_map, province), MG_INT16, MG_WANT_PROVINCE},
    {"rule_sprite", offsetof(mg_map, rule_sprite), MG_INT32, 0},
    {"rule_transform", offsetof(mg_map, rule_transform), MG_UINT8, 0},
    {0},
};

const void *mg_layer_values(const mg_map *map, const mg_map_layer *layer, unsigned include)
{
    const void *values = NULL;
    if (!layer->want || include & layer->want)
        memcpy(&values, (const char *)map + layer->offset, sizeof values);
    return values;
}

/* The arrays that a map may have beside its tiles, with a number for each cell. Encoders and copies walk this
 * table, so a new one needs only its member in mg_map and a row. */
#pragma once

#include <mapgen/map.h>

typedef enum { MG_UINT8 = 1, MG_INT16 = 2, MG_INT32 = 4 } mg_number_type; /* Each is its size. */

typedef struct {
    const char *name;
    size_t offset; /* Of its pointer in mg_map. */
    mg_number_type type;
    unsigned want; /* The MG_WANT_ bit that includes it in a reply; 0 if it is sent whenever it is there. */
} mg_map_layer;

/* Ends with a row that has no name. */
extern const mg_map_layer mg_map_layers[];

/* NULL unless the map has it and a reply with those MG_WANT_ bits holds it. */
const void *mg_layer_values(const mg_map *map, const mg_map_layer *layer, unsigned include);

static inline bool mg_is_level(const mg_map *map)
{
    return map->algo != NULL;
}

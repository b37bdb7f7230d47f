#include "api/owned_map.h"

#include "map/block.h"
#include "service/request/version.h"

#include <mapgen/mapgen.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    char version[MG_VERSION_SIZE];
    mg_map map; /* The rest of its block follows. */
} owned_map;

static owned_map *owner_of(const mg_map *map)
{
    return (owned_map *)((const char *)map - offsetof(owned_map, map));
}

mg_map *mg_map_copy(const mg_map *map, const char *version)
{
    owned_map *owned = malloc(offsetof(owned_map, map) + mg_map_block_size(map));
    if (!owned)
        return NULL;
    memcpy(owned->version, version, strlen(version) + 1);
    return mg_map_to_block(map, &owned->map);
}

const char *mg_map_version(const mg_map *map)
{
    return owner_of(map)->version;
}

void mg_map_free(mg_map *map)
{
    if (map)
        free(owner_of(map));
}

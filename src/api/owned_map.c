#include "api/owned_map.h"

#include <mapgen/mapgen.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    mg_map map;
    mg_legend legend;
    const char *version;
} owned_map;

/* The copy is made twice: first with no `start`, only to learn its size. */
typedef struct {
    char *start;
    size_t used;
} block;

static void *copy_bytes(block *into, const void *bytes, size_t size)
{
    void *copy = into->start && bytes ? memcpy(into->start + into->used, bytes, size) : NULL;
    if (bytes)
        into->used += (size + alignof(int64_t) - 1) / alignof(int64_t) * alignof(int64_t);
    return copy;
}

#define COPY(into, items, count) copy_bytes(into, items, (size_t)(count) * sizeof *(items))

static const char *copy_text(block *into, const char *text)
{
    return text ? COPY(into, text, strlen(text) + 1) : NULL;
}

/* Copies the string at `offset` in each of the items, and points the same member of their `copies` at it. */
static void copy_texts(block *into, const void *items, void *copies, size_t count, size_t size, size_t offset)
{
    for (size_t at = offset; at < count * size; at += size) {
        const char *text = copy_text(into, *(const char *const *)((const char *)items + at));
        if (copies)
            *(const char **)((char *)copies + at) = text;
    }
}

#define COPY_TEXTS(into, type, member, items, copies, count) \
    copy_texts(into, items, copies, count, sizeof(type), offsetof(type, member))

static mg_legend copy_legend(block *into, const mg_legend *legend)
{
    mg_legend_entry *entries = COPY(into, legend->entries, legend->count);
    const char **layers = COPY(into, legend->layers, legend->layer_count);
    COPY_TEXTS(into, mg_legend_entry, name, legend->entries, entries, legend->count);
    COPY_TEXTS(into, mg_legend_entry, glyph, legend->entries, entries, legend->count);
    copy_texts(into, legend->layers, layers, legend->layer_count, sizeof *layers, 0);
    return (mg_legend){entries, legend->count, layers, legend->layer_count};
}

static void copy_lists(block *into, const mg_map *map, mg_map *copy)
{
    copy->cities = COPY(into, map->cities, map->city_count);
    copy->sites = COPY(into, map->sites, map->site_count);
    copy->buildings = COPY(into, map->buildings, map->building_count);
    copy->rooms = COPY(into, map->rooms, map->room_count);
    copy->links = COPY(into, map->links, map->link_count);
    copy->doors = COPY(into, map->doors, map->door_count);
    copy->entities = COPY(into, map->entities, map->entity_count);
    COPY_TEXTS(into, mg_place, kind, map->cities, copy->cities, map->city_count);
    COPY_TEXTS(into, mg_place, kind, map->sites, copy->sites, map->site_count);
    COPY_TEXTS(into, mg_building, kind, map->buildings, copy->buildings, map->building_count);
    COPY_TEXTS(into, mg_room, type, map->rooms, copy->rooms, map->room_count);
    COPY_TEXTS(into, mg_entity, type, map->entities, copy->entities, map->entity_count);
}

static void copy_all(block *into, const mg_map *map, const char *version, owned_map *owned)
{
    size_t cells = (size_t)map->width * map->height;
    mg_map *copy = &owned->map;
    *copy = *map;
    owned->version = copy_text(into, version);
    owned->legend = copy_legend(into, map->legend);
    copy->legend = &owned->legend;
    copy->algo = copy_text(into, map->algo);
    copy->tiles = COPY(into, map->tiles, cells);
    copy->autotile = COPY(into, map->autotile, cells);
    copy->elevation = COPY(into, map->elevation, cells);
    copy->rule_sprite = COPY(into, map->rule_sprite, cells);
    copy->rule_transform = COPY(into, map->rule_transform, cells);
    /* These serve drawing, and no parameter asks for them. */
    copy->shade = copy->detail = copy->bordered = NULL;
    copy_lists(into, map, copy);
}

mg_map *mg_map_copy(const mg_map *map, const char *version)
{
    block measured = {NULL, sizeof(owned_map)};
    copy_all(&measured, map, version, &(owned_map){0});
    owned_map *owned = malloc(measured.used);
    if (!owned)
        return NULL;
    copy_all(&(block){(char *)owned, sizeof *owned}, map, version, owned);
    return &owned->map;
}

const char *mg_map_version(const mg_map *map)
{
    return ((const owned_map *)map)->version;
}

void mg_map_free(mg_map *map)
{
    free(map);
}

/* One walk visits every pointer of a map, each before those that lie in what it points to. It serves to
 * measure, to copy and to mend a block, so a new list or string needs a line here and nowhere else. */
#include "map/block.h"

#include "map/layers.h"

#include <stdalign.h>
#include <string.h>

typedef struct {
    enum { MEASURE, COPY, MEND } task;
    char *block;
    size_t used;
    uintptr_t was;
} walk;

/* `slot` is the address of a pointer to `size` bytes. */
static void part(walk *w, const void *slot, size_t size)
{
    char *bytes = NULL;
    memcpy(&bytes, slot, sizeof bytes);
    if (!bytes)
        return;
    if (w->task != MEASURE) {
        bytes = w->task == COPY ? memcpy(w->block + w->used, bytes, size)
                                : w->block + ((uintptr_t)bytes - w->was);
        memcpy((void *)slot, &bytes, sizeof bytes);
    }
    w->used += (size + alignof(int64_t) - 1) / alignof(int64_t) * alignof(int64_t);
}

#define LIST(w, items, count) part(w, &(items), (size_t)(count) * sizeof *(items))

static void text(walk *w, const char *const *slot)
{
    part(w, slot, *slot && w->task != MEND ? strlen(*slot) + 1 : 0);
}

static void legend(walk *w, const mg_legend *legend)
{
    LIST(w, legend->entries, legend->count);
    for (size_t i = 0; i < legend->count; i++) {
        text(w, &legend->entries[i].name);
        text(w, &legend->entries[i].glyph);
        text(w, &legend->entries[i].properties);
    }
    LIST(w, legend->layers, legend->layer_count);
    for (size_t i = 0; i < legend->layer_count; i++)
        text(w, &legend->layers[i]);
}

static void layers(walk *w, const mg_map *map)
{
    size_t cells = (size_t)map->width * map->height;
    LIST(w, map->tiles, cells);
    for (const mg_map_layer *layer = mg_map_layers; layer->name; layer++)
        part(w, (const char *)map + layer->offset, cells * layer->type);
    LIST(w, map->eighths, cells);
    LIST(w, map->shade, cells);
    LIST(w, map->detail, cells);
    LIST(w, map->bordered, (size_t)(map->width + 2 * MG_BORDER) * (map->height + 2 * MG_BORDER));
}

static void places(walk *w, mg_place *const *items, size_t count)
{
    LIST(w, *items, count);
    for (size_t i = 0; i < count; i++) {
        text(w, &(*items)[i].kind);
        text(w, &(*items)[i].level);
        text(w, &(*items)[i].realm);
        text(w, &(*items)[i].seat);
        text(w, &(*items)[i].rank);
    }
}

static void world_lists(walk *w, const mg_map *map)
{
    places(w, &map->cities, map->city_count);
    places(w, &map->sites, map->site_count);
    places(w, &map->landmarks, map->landmark_count);
    size_t building_count = map->building_count + map->building_overhang;
    LIST(w, map->provinces, map->province_count);
    LIST(w, map->buildings, building_count);
    for (size_t i = 0; i < building_count; i++) {
        text(w, &map->buildings[i].kind);
        text(w, &map->buildings[i].interior);
        text(w, &map->buildings[i].floor_plan);
    }
}

static void level_lists(walk *w, const mg_map *map)
{
    text(w, &map->algo);
    LIST(w, map->rooms, map->room_count);
    for (size_t i = 0; i < map->room_count; i++) {
        text(w, &map->rooms[i].type);
        text(w, &map->rooms[i].prefab);
        text(w, &map->rooms[i].node);
    }
    LIST(w, map->links, map->link_count);
    LIST(w, map->doors, map->door_count);
    for (size_t i = 0; i < map->door_count; i++)
        text(w, &map->doors[i].key_name);
    LIST(w, map->entities, map->entity_count);
    for (size_t i = 0; i < map->entity_count; i++) {
        text(w, &map->entities[i].type);
        text(w, &map->entities[i].kind);
        text(w, &map->entities[i].name);
        text(w, &map->entities[i].properties);
    }
    LIST(w, map->sealed, map->sealed_count);
    text(w, &map->next);
    LIST(w, map->painted_rooms, map->painted_room_count);
}

static size_t walk_map(walk w, const mg_map *map)
{
    w.used = sizeof *map;
    LIST(&w, map->legend, 1);
    if (map->legend)
        legend(&w, map->legend);
    layers(&w, map);
    world_lists(&w, map);
    level_lists(&w, map);
    return w.used;
}

size_t mg_map_block_size(const mg_map *map)
{
    return walk_map((walk){.task = MEASURE}, map);
}

mg_map *mg_map_to_block(const mg_map *map, void *block)
{
    walk_map((walk){.task = COPY, .block = block}, memcpy(block, map, sizeof *map));
    return block;
}

void mg_map_block_moved(mg_map *map, uintptr_t was)
{
    walk_map((walk){.task = MEND, .block = (char *)map, .was = was}, map);
}

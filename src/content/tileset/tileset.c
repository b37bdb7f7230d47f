#include "content/tileset/tileset.h"

#include "map/tile.h"

#include <stdlib.h>
#include <string.h>

int32_t mg_tileset_place(const mg_tileset *tileset, const char *name)
{
    int32_t low = 0, high = tileset->set_count;
    while (low < high) {
        int32_t middle = (low + high) / 2;
        if (strcmp(tileset->by_name[middle]->name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool begins_with(const mg_tileset *tileset, int32_t place, const char *prefix)
{
    return place < tileset->set_count && strncmp(tileset->by_name[place]->name, prefix, strlen(prefix)) == 0;
}

/* False if no set could have so long a name. */
static bool join_name(const char *prefix, const char *name, char whole[MG_SET_NAME_SIZE])
{
    if (strlen(prefix) + strlen(name) >= MG_SET_NAME_SIZE)
        return false;
    stpcpy(stpcpy(whole, prefix), name);
    return true;
}

const mg_sprite_set *mg_tileset_find(const mg_tileset *tileset, const char *prefix, const char *name)
{
    char whole[MG_SET_NAME_SIZE];
    if (!join_name(prefix, name, whole))
        return NULL;
    int32_t place = mg_tileset_place(tileset, whole);
    bool found = place < tileset->set_count && strcmp(tileset->by_name[place]->name, whole) == 0;
    return found ? tileset->by_name[place] : NULL;
}

const mg_sprite_set *mg_tileset_nearest(const mg_tileset *tileset, const char *prefix, uint32_t color)
{
    const mg_sprite_set *best = NULL;
    for (int32_t place = mg_tileset_place(tileset, prefix); begins_with(tileset, place, prefix); place++) {
        const mg_sprite_set *set = tileset->by_name[place];
        if (!best || mg_color_distance(set->color, color) < mg_color_distance(best->color, color))
            best = set;
    }
    return best;
}

mg_family mg_tileset_family(const mg_tileset *tileset, const char *name)
{
    char prefix[MG_SET_NAME_SIZE];
    if (!join_name(name, "_", prefix))
        return (mg_family){0};
    int32_t first = mg_tileset_place(tileset, prefix), end = first;
    while (begins_with(tileset, end, prefix) && tileset->by_name[end]->columns &&
           strlen(tileset->by_name[end]->name) == strlen(prefix) + strlen("1x1"))
        end++;
    return (mg_family){tileset->by_name + first, (size_t)(end - first)};
}

/* A look begins with its name. */
static int compare_look(const void *name, const void *look)
{
    return strcmp(name, look);
}

static const void *find_look(const char *name, const mg_legend *legend, const void *looks, int32_t count,
                             size_t size)
{
    const char *found = bsearch(name, looks, (size_t)count, size, compare_look);
    if (!found)
        return NULL;
    size_t length = strlen(name);
    for (const char *next = found + size; next < (const char *)looks + count * size; next += size) {
        if (strncmp(next, name, length) != 0 || next[length] != '@')
            break;
        if (mg_legend_find(legend, next + length + 1) >= 0)
            return next;
    }
    return found;
}

const mg_terrain_look *mg_tileset_terrain(const mg_tileset *tileset, const char *name,
                                          const mg_legend *legend)
{
    return find_look(name, legend, tileset->terrains, tileset->terrain_count, sizeof *tileset->terrains);
}

const mg_building_look *mg_tileset_building(const mg_tileset *tileset, const char *name,
                                            const mg_legend *legend)
{
    return find_look(name, legend, tileset->buildings, tileset->building_count, sizeof *tileset->buildings);
}

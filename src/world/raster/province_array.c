#include "world/raster/province_array.h"

#include "world/regions/naming.h"
#include "world/regions/provinces.h"

typedef struct {
    const mg_scene *scene;
    mg_province_grid grid;
    int16_t *indices; /* For each square of the lattice, one more than its index in the map's list. */
    mg_point extent;
    size_t capacity;
} indexer;

/* -1 if memory runs out. */
static int16_t index_of(indexer *all, mg_province_label label)
{
    int16_t *index = &all->indices[mg_label_index(all->extent, label)];
    mg_map *map = all->scene->map;
    const mg_survey *survey = &all->scene->survey;
    if (!*index) {
        mg_province *grown = mg_arena_grow(survey->work.arena, map->provinces, map->province_count,
                                           &all->capacity, sizeof *grown);
        if (!grown)
            return -1;
        enum { TINTS_EACH_WAY = 3 };
        mg_position square = mg_labelled_square(&all->grid, label);
        mg_position realm = mg_realm_of(survey->world, square);
        int64_t column = realm.x - mg_floor_div(realm.x, TINTS_EACH_WAY) * TINTS_EACH_WAY;
        int64_t row = realm.y - mg_floor_div(realm.y, TINTS_EACH_WAY) * TINTS_EACH_WAY;
        mg_province *made = &grown[map->province_count];
        *made = (mg_province){.tint = (int32_t)(row * TINTS_EACH_WAY + column)};
        /* An overview has thousands, and only a picture is made of it. */
        if (map->shift == 0) {
            made->province = mg_name_province(survey->world, square);
            made->realm = mg_name_realm(survey->world, realm);
        }
        map->provinces = grown;
        *index = (int16_t)++map->province_count;
    }
    return (int16_t)(*index - 1);
}

bool mg_add_provinces(const mg_scene *scene)
{
    mg_map *map = scene->map;
    mg_arena *arena = scene->survey.work.arena;
    size_t count = (size_t)map->width * map->height;
    indexer all = {.scene = scene};
    map->province = MG_TAKE(arena, int16_t, count);
    if (!map->province || !mg_find_provinces(&scene->survey, scene->window, map->shift, &all.grid))
        return false;
    all.extent = mg_label_extent(&all.grid);
    all.indices = MG_ZEROED(arena, int16_t, all.extent.x * all.extent.y);
    if (!all.indices)
        return false;
    for (size_t i = 0; i < count; i++) {
        bool on_land = map->tiles[i] != MG_SEA;
        map->province[i] = (int16_t)(on_land ? index_of(&all, all.grid.labels[i]) : -1);
        if (on_land && map->province[i] < 0)
            return false;
    }
    return true;
}

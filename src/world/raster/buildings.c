#include "world/raster/buildings.h"

#include "noise/rect.h"

bool mg_crop_buildings(mg_map *map, mg_arena *arena)
{
    mg_rect window = {map->x, map->y, map->width, map->height};
    size_t count = map->building_count + map->building_overhang;
    /* Each building that overhangs covers a cell of the first row or column. */
    mg_building *overhang = MG_TAKE(arena, mg_building, MG_MIN(count, (size_t)(map->width + map->height)));
    if (!overhang)
        return false;
    map->building_count = map->building_overhang = 0;
    for (size_t i = 0; i < count; i++) {
        const mg_building *building = &map->buildings[i];
        if (mg_rect_holds(window, building->x, building->y))
            map->buildings[map->building_count++] = *building;
        else if (mg_rect_meets(window,
                               (mg_rect){building->x, building->y, building->width, building->height}))
            overhang[map->building_overhang++] = *building;
    }
    for (size_t i = 0; i < map->building_overhang; i++)
        map->buildings[map->building_count + i] = overhang[i];
    return true;
}

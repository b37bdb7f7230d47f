#include "world/query/at.h"

#include "map/tile.h"
#include "world/features/cities.h"
#include "world/query/places.h"
#include "world/raster/draw.h"
#include "world/regions/lake_names.h"
#include "world/regions/river_lines.h"
#include "world/terrain/surveyor.h"

#include <stdio.h>

static mg_named named(const char *id, const char *name)
{
    mg_named made;
    snprintf(made.id, sizeof made.id, "%s", id);
    snprintf(made.name, sizeof made.name, "%s", name);
    return made;
}

/* A city is round, but what it has built may fill the corners of its square. */
static bool find_city(const mg_survey *begun, mg_position cell, bool is_built, mg_named *found)
{
    if (!mg_near_city(begun, cell.x, cell.y, 0))
        return true;
    mg_survey survey = *begun;
    mg_rect near = mg_rect_around(cell.x, cell.y, mg_cities_reach(survey.world));
    mg_lattice cities;
    if (!mg_survey_spots(&survey, near) || !mg_cities_open(&cities, &survey, near))
        return false;
    mg_spot_walk walk = mg_spots_in(&cities, near);
    for (mg_spot *spot; (spot = mg_spots_next(&walk));) {
        int32_t size = mg_city_size(&cities, spot);
        bool inside =
            is_built ? mg_rect_holds(mg_rect_around(spot->x, spot->y, mg_city_reach(size)), cell.x, cell.y)
                     : mg_spot_distance2(spot, &(mg_spot){.x = cell.x, .y = cell.y}) <= size * size;
        if (inside && mg_lattice_uses(&cities, spot)) {
            mg_place city = mg_city_place(&cities, spot);
            *found = named(city.id, city.name);
        }
    }
    return !cities.failed;
}

static bool find_landmark(const mg_survey *survey, mg_position cell, mg_named *found)
{
    mg_landmarks landmarks;
    if (!mg_find_landmarks(survey, (mg_rect){cell.x, cell.y, 1, 1}, (mg_landmark_filter){0}, &landmarks))
        return false;
    if (landmarks.count) {
        mg_place place = mg_landmark_place(survey, landmarks.items);
        *found = named(place.id, place.name);
    }
    return true;
}

static void read_map(const mg_map *map, mg_cell_info *cell)
{
    cell->x = map->x;
    cell->y = map->y;
    snprintf(cell->terrain, sizeof cell->terrain, "%s", map->legend->entries[*map->tiles].name);
    cell->walkable = map->legend->entries[*map->tiles].movement & MG_GROUND_LAYER;
    cell->elevation = *map->elevation;
    cell->temperature = *map->temperature;
    cell->moisture = *map->moisture;
    if (map->province_count) {
        cell->province = map->provinces->province;
        cell->realm = map->provinces->realm;
    }
    if (map->building_count + map->building_overhang)
        cell->building = named(map->buildings->id, map->buildings->kind);
    if (map->site_count)
        cell->site = named(map->sites->id, map->sites->name);
}

/* A bridge has the name of the water under it. */
static bool find_water(const mg_survey *survey, const mg_map *map, mg_position at, mg_cell_info *cell)
{
    mg_map land = *map;
    if (*map->tiles == MG_BRIDGE &&
        !mg_draw_window(survey, (mg_window){map->x, map->y, 1, 1, 0}, MG_WANT_BARE_LAND, &land))
        return false;
    if (*land.tiles == MG_LAKE || *land.tiles == MG_LAKE_SHORE)
        return mg_name_lake_at(survey, at, &cell->lake);
    return *land.tiles != MG_RIVER || mg_river_at(survey, at, &cell->river);
}

mg_status mg_world_at(const mg_world *world, int64_t x, int64_t y, const mg_memo *memo, mg_arena *arena,
                      mg_cell_info *cell, mg_map *map, mg_error *error)
{
    enum {
        WANTS = MG_WANT_ELEVATION | MG_WANT_TEMPERATURE | MG_WANT_MOISTURE | MG_WANT_PROVINCE | MG_WANT_LISTS
    };
    mg_survey survey;
    MG_TRY(mg_survey_begin(&survey, world, memo, arena, error));
    if (!mg_draw_window(&survey, (mg_window){x, y, 1, 1, 0}, WANTS, map))
        return mg_no_memory(error);
    *cell = (mg_cell_info){0};
    read_map(map, cell);
    mg_position at = {x + survey.origin.x, y + survey.origin.y};
    if (!find_city(&survey, at, cell->building.id[0], &cell->city) ||
        !find_landmark(&survey, at, &cell->landmark) || !find_water(&survey, map, at, cell))
        return mg_no_memory(error);
    return MG_OK;
}

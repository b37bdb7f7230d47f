#include "world/query/built_features.h"

#include "map/id.h"
#include "map/tile.h"
#include "world/query/ways.h"
#include "world/raster/draw.h"

#include <string.h>

enum {
    BUILDING_SHIFT = 1,
    WAY_MARGIN = 12, /* Cells round the window in which ways are true. */
    TRAIL_PRIORITY = 5,
    ROAD_PRIORITY = 15,
};

/* Takes the steps out of a line of cells. Each vertex moves by its neighbours alone, so tiles still meet. */
static void straighten(const mg_way_line *way, mg_vertex *vertices)
{
    enum { REACH = 2 };
    static const int weights[] = {1, 2, 2, 2, 1};
    for (size_t i = 0; i < way->count; i++) {
        mg_vertex sum = {0};
        for (int step = -REACH; step <= REACH; step++) {
            mg_position point = way->points[i < REACH || i + REACH >= way->count ? i : i + step];
            sum =
                (mg_vertex){sum.x + weights[step + REACH] * point.x, sum.y + weights[step + REACH] * point.y};
        }
        vertices[i] = (mg_vertex){sum.x >> 3, sum.y >> 3};
    }
}

static void add_way(const mg_way_line *way, int shift, mg_features *features)
{
    mg_feature line = {.layer = MG_FEATURES_ROADS,
                       .geometry = MG_LINE,
                       .id = way->id,
                       .kind = way->kind,
                       .name = "",
                       .priority = strcmp(way->kind, "road") == 0 ? ROAD_PRIORITY : TRAIL_PRIORITY,
                       .vertices = MG_TAKE(features->arena, mg_vertex, way->count),
                       .count = way->count};
    features->failed |= !line.vertices;
    for (size_t i = 0; line.vertices && i < way->count; i++)
        line.vertices[i] = (mg_vertex){way->points[i].x, way->points[i].y};
    if (line.vertices && shift == 0)
        straighten(way, line.vertices);
    mg_features_add(features, &line);
}

/* `trait` is the name of a property that is then 1, or NULL. */
static void add_rectangle(mg_rect cells, const char *id, const char *kind, const char *trait,
                          mg_features *features)
{
    mg_vertex first = {cells.x * MG_VERTEX_CELL, cells.y * MG_VERTEX_CELL};
    mg_vertex last = {first.x + cells.width * MG_VERTEX_CELL, first.y + cells.height * MG_VERTEX_CELL};
    mg_vertex corners[] = {first, {last.x, first.y}, last, {first.x, last.y}};
    mg_features_add(features, &(mg_feature){.layer = MG_FEATURES_BUILDINGS,
                                            .geometry = MG_POLYGON,
                                            .id = id,
                                            .kind = kind,
                                            .name = "",
                                            .priority = MG_MAX(cells.width, cells.height),
                                            .extras = {{trait, NULL, 1}},
                                            .vertices = corners,
                                            .count = MG_COUNT(corners)});
}

static mg_rect cells_of(const mg_building *building)
{
    return (mg_rect){building->x, building->y, building->width, building->height};
}

static void add_buildings(const mg_building *buildings, size_t count, mg_features *features)
{
    for (size_t i = 0; i < count; i++) {
        const mg_building *b = &buildings[i];
        add_rectangle(cells_of(b), b->id, b->kind, b->floor_plan ? "solid" : NULL, features);
    }
}

/* Makes the cells what they are on the bare land, so that they no longer count as built over. */
static void strike_out(const mg_map *map, const uint8_t *bare, mg_rect cells)
{
    mg_rect rect = mg_rect_overlap(cells, (mg_rect){map->x, map->y, map->width, map->height});
    for (int32_t y = 0; rect.width > 0 && y < rect.height; y++) {
        int64_t at = (rect.y + y - map->y) * map->width + (rect.x - map->x);
        memcpy(map->tiles + at, bare + at, (size_t)rect.width);
    }
}

static bool is_built_as(const mg_map *map, const uint8_t *bare, int32_t x, int32_t y, uint8_t tile)
{
    return x < map->width && y < map->height && map->tiles[y * map->width + x] == tile &&
           bare[y * map->width + x] != tile;
}

/* The widest rectangle of one terrain from a cell, and then as tall as it can be. */
static mg_rect grow_from(const mg_map *map, const uint8_t *bare, int32_t x, int32_t y)
{
    uint8_t tile = map->tiles[y * map->width + x];
    mg_rect rect = {map->x + x, map->y + y, 1, 1};
    while (is_built_as(map, bare, x + rect.width, y, tile))
        rect.width++;
    for (;; rect.height++)
        for (int32_t i = 0; i < rect.width; i++)
            if (!is_built_as(map, bare, x + i, y + rect.height, tile))
                return rect;
}

static void add_ground(const mg_map *map, const uint8_t *bare, mg_features *features)
{
    for (int32_t y = 0; y < map->height; y++) {
        const uint8_t *row = map->tiles + y * map->width;
        if (memcmp(row, bare + y * map->width, (size_t)map->width) == 0)
            continue;
        for (int32_t x = 0; x < map->width; x++) {
            if (!is_built_as(map, bare, x, y, row[x]))
                continue;
            const mg_legend_entry *terrain = &map->legend->entries[row[x]];
            const char *trait = !(terrain->movement & MG_GROUND_LAYER) ? "solid"
                                : terrain->groups & MG_GROUP_PAVED     ? "paved"
                                                                       : NULL;
            mg_rect rect = grow_from(map, bare, x, y);
            char id[MG_ID_SIZE];
            mg_id_format(id, "g", rect.x, rect.y);
            if (row[x] != MG_SITE)
                add_rectangle(rect, id, terrain->name, trait, features);
            strike_out(map, bare, rect);
        }
    }
}

static void add_ways(mg_way_lines ways, int shift, mg_features *features)
{
    for (size_t i = 0; i < ways.count; i++)
        add_way(&ways.items[i], shift, features);
}

/* The ground that is built over is where the map differs from the bare land, less the ways and buildings. */
static bool add_close_up(const mg_survey *survey, mg_window window, mg_features *features)
{
    mg_rect cells = {window.x + survey->origin.x, window.y + survey->origin.y, window.width, window.height};
    mg_close_up close;
    mg_way_lines ways;
    if (!mg_draw_close_up(survey, window, WAY_MARGIN, &close) ||
        !mg_list_way_lines(survey, &close.ways, mg_rect_grow(cells, WAY_MARGIN), 0, &ways))
        return false;
    const mg_map *map = &close.map;
    size_t building_count = map->building_count + map->building_overhang;
    add_ways(ways, 0, features);
    add_buildings(map->buildings, building_count, features);
    for (size_t i = 0; i < building_count; i++)
        strike_out(map, close.bare, cells_of(&map->buildings[i]));
    for (const mg_way_line *way = ways.items; way < ways.items + ways.count; way++)
        for (const mg_position *point = way->points; point < way->points + way->count; point++)
            strike_out(map, close.bare,
                       (mg_rect){point->x >> MG_VERTEX_BITS, point->y >> MG_VERTEX_BITS, 1, 1});
    add_ground(map, close.bare, features);
    return true;
}

bool mg_add_built_features(mg_survey *survey, mg_window window, mg_features *features)
{
    if (window.shift == 0)
        return add_close_up(survey, window, features);
    mg_window cells = {window.x, window.y, window.width << window.shift, window.height << window.shift, 0};
    mg_buildings buildings = {0};
    mg_way_lines ways;
    if ((window.shift <= BUILDING_SHIFT && !mg_draw_buildings(survey, cells, &buildings)) ||
        !mg_find_way_lines(survey, window, &ways))
        return false;
    add_ways(ways, window.shift, features);
    add_buildings(buildings.items, buildings.count, features);
    return true;
}

/* Puts each city's plan on the canvas. */
#include "world/features/city_plan.h"
#include "world/raster/layers/layers.h"

enum { DETAIL_STRIDE = 5 };

static mg_lot_state lot_of(uint8_t tile)
{
    static const uint8_t lots[MG_TERRAIN_COUNT] = {
        [MG_SEA] = MG_LOT_BARRED,        [MG_RIVER] = MG_LOT_BARRED, [MG_LAKE] = MG_LOT_BARRED,
        [MG_LAKE_SHORE] = MG_LOT_BARRED, [MG_BEACH] = MG_LOT_BARRED, [MG_ROAD] = MG_LOT_STREET,
        [MG_BRIDGE] = MG_LOT_STREET,     [MG_TRAIL] = MG_LOT_TRAIL,
    };
    return (mg_lot_state)lots[tile];
}

static const struct {
    const char *name;
    uint8_t terrain;
} kinds[] = {
    [MG_BUILDING_HOUSE] = {"house", MG_HOUSE}, [MG_BUILDING_SHOP] = {"shop", MG_SHOP},
    [MG_BUILDING_PARK] = {"park", MG_PARK},    [MG_BUILDING_SUPERMARKET] = {"supermarket", MG_SHOP},
    [MG_BUILDING_MALL] = {"mall", MG_SHOP},
};

/* The canvas as seen from a city's centre. */
typedef struct {
    uint8_t *centre;
    ptrdiff_t stride;
    int32_t x, y; /* Where in its sample the centre lies. */
    int shift;
} viewpoint;

static viewpoint viewpoint_of(const mg_canvas *canvas, const mg_spot *city)
{
    int64_t mask = (1 << canvas->shift) - 1;
    return (viewpoint){mg_canvas_at(canvas, city->x >> canvas->shift, city->y >> canvas->shift),
                       canvas->stride, (int32_t)(city->x & mask), (int32_t)(city->y & mask), canvas->shift};
}

static uint8_t *tile_at(viewpoint where, int32_t x, int32_t y)
{
    return where.centre + ((where.y + y) >> where.shift) * where.stride + ((where.x + x) >> where.shift);
}

static void read_ground(viewpoint where, mg_city_plan *plan)
{
    int32_t reach = plan->reach;
    for (int32_t y = -reach; y <= reach; y++) {
        uint8_t *lots = mg_lot_at(plan, 0, y);
        for (int32_t x = -reach; x <= reach; x++)
            lots[x] = (uint8_t)lot_of(*tile_at(where, x, y));
    }
}

static void paint_plot(viewpoint where, mg_plot plot)
{
    uint8_t terrain = kinds[plot.kind].terrain;
    for (int32_t row = 0; row < plot.size; row++)
        for (int32_t column = 0; column < plot.size; column++)
            *tile_at(where, plot.x + column, plot.y + row) = terrain;
}

static void paint_plan(viewpoint where, const mg_city_plan *plan)
{
    for (int32_t i = 0; i < plan->plot_count; i++)
        paint_plot(where, plan->plots[i]);
    /* At the last shift that shows a plan, streets would hide the buildings. */
    for (int32_t i = 0; where.shift < MG_FULL_SHIFT && i < plan->paving_count; i++) {
        uint8_t *tile = tile_at(where, plan->paving[i].x, plan->paving[i].y);
        *tile = *tile == MG_RIVER || *tile == MG_BRIDGE ? MG_BRIDGE : MG_ROAD;
    }
}

static void add_details(const mg_scene *scene, const mg_spot *city, const mg_city_plan *plan)
{
    for (const mg_plot *plot = plan->plots; plot < plan->plots + plan->plot_count; plot++) {
        for (int32_t i = 0; i < plot->size * plot->size; i++) {
            int32_t row = i / plot->size;
            int32_t column = i % plot->size;
            int64_t x = city->x + plot->x + column;
            int64_t y = city->y + plot->y + row;
            if (mg_rect_holds(scene->window, x, y))
                scene->map->detail[(y - scene->window.y) * scene->window.width + (x - scene->window.x)] =
                    (uint8_t)((plot->size * DETAIL_STRIDE + row) * DETAIL_STRIDE + column);
        }
    }
}

static bool list_buildings(mg_scene *scene, const mg_spot *city, const mg_city_plan *plan)
{
    mg_map *map = scene->map;
    const mg_position *origin = &scene->survey.origin;
    for (const mg_plot *plot = plan->plots; plot < plan->plots + plan->plot_count; plot++) {
        int64_t x = city->x + plot->x;
        int64_t y = city->y + plot->y;
        if (!mg_rect_holds(scene->window, x, y))
            continue;
        if (map->building_count == scene->building_capacity)
            map->buildings = mg_arena_grow(scene->survey.work.arena, map->buildings, map->building_count,
                                           &scene->building_capacity, sizeof(mg_building));
        if (!map->buildings)
            return false;
        map->buildings[map->building_count++] =
            (mg_building){kinds[plot->kind].name, x - origin->x, y - origin->y, plot->size};
    }
    return true;
}

static bool build(mg_scene *scene, const mg_canvas *ground, const mg_spot *city, int32_t size,
                  mg_city_plan *plan)
{
    viewpoint where = viewpoint_of(&scene->canvas, city);
    mg_city_plan_clear(plan, size);
    read_ground(viewpoint_of(ground, city), plan);
    mg_city_plan_make(plan, scene->survey.world, city->random);
    paint_plan(where, plan);
    if (scene->map->detail && where.shift == 0)
        add_details(scene, city, plan);
    return !(scene->wants & MG_WANT_LISTS) || list_buildings(scene, city, plan);
}

static void paint_dot(const mg_canvas *canvas, const mg_spot *city, int32_t size)
{
    int32_t width = 3 * mg_city_reach(size) / 2 >> canvas->shift;
    mg_point at = {(int32_t)((city->x >> canvas->shift) - canvas->rect.x),
                   (int32_t)((city->y >> canvas->shift) - canvas->rect.y)};
    mg_brush brush = mg_brush_of(width > 0 ? width + 1 : 0);
    mg_paint_disc(canvas, &brush, at, MG_HOUSE);
}

/* In an overview two cities can share a sample, and neither may see the other, which not every window builds.
 */
static mg_canvas bare_ground(const mg_scene *scene)
{
    const mg_canvas *canvas = &scene->canvas;
    if (canvas->shift == 0)
        return *canvas;
    mg_canvas copy = mg_canvas_new(scene->survey.work.arena, canvas->rect, canvas->shift);
    if (copy.tiles)
        memcpy(copy.tiles, canvas->tiles, (size_t)canvas->stride * canvas->rect.height);
    return copy;
}

static bool paint(mg_scene *scene)
{
    mg_lattice *cities = &scene->cities;
    if (!cities->spots)
        return true;
    int shift = scene->canvas.shift;
    mg_city_plan *plan = MG_TAKE(scene->survey.work.arena, mg_city_plan, 1);
    mg_canvas ground = bare_ground(scene);
    if (!plan || !ground.tiles)
        return false;
    mg_rect view = mg_scene_cells(scene, scene->view);
    mg_spot_walk walk = mg_spots_in(cities, mg_rect_grow(view, mg_cities_reach(scene->survey.world)));
    for (mg_spot *city; (city = mg_spots_next(&walk));) {
        int32_t size = mg_city_size(cities, city);
        if (!mg_rect_meets(mg_rect_around(city->x, city->y, mg_city_reach(size)), view) ||
            !mg_lattice_uses(cities, city))
            continue;
        if (shift > MG_FULL_SHIFT)
            paint_dot(&scene->canvas, city, size);
        else if (!build(scene, &ground, city, size, plan))
            return false;
    }
    return !cities->failed;
}

const mg_layer mg_city_layer = {paint, NULL};

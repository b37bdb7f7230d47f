/* Plans each city that shows, and puts the plan on the canvas. */
#include "world/features/plans/plan.h"
#include "world/raster/buildings.h"
#include "world/raster/layers/layers.h"

static mg_city_view view_from(const mg_canvas *canvas, const mg_spot *city)
{
    int64_t mask = (1 << canvas->shift) - 1;
    return (mg_city_view){mg_canvas_at(canvas, city->x >> canvas->shift, city->y >> canvas->shift),
                          canvas->stride, (int32_t)(city->x & mask), (int32_t)(city->y & mask),
                          canvas->shift};
}

static void paint_plots(mg_city_view view, const mg_city_plan *plan)
{
    for (int32_t i = 0; i < plan->plot_count; i++) {
        mg_plot plot = plan->plots[i];
        int32_t terrain = plan->style->buildings[plot.kind].terrain;
        for (int32_t row = 0; terrain != MG_NO_TERRAIN && row < plot.height; row++)
            for (int32_t column = 0; column < plot.width; column++)
                *mg_city_tile(&view, plot.x + column, plot.y + row) = (uint8_t)terrain;
    }
}

static void paint_grid(mg_city_view view, const mg_city_plan *plan)
{
    paint_plots(view, plan);
    /* At the last shift that shows a plan, streets would hide the buildings. */
    for (int32_t i = 0; view.shift < MG_FULL_SHIFT && i < plan->paving_count; i++) {
        uint8_t *tile = mg_city_tile(&view, plan->paving[i].x, plan->paving[i].y);
        *tile = *tile == MG_RIVER || *tile == MG_BRIDGE ? MG_BRIDGE : MG_ROAD;
    }
}

/* No branch, since fields and yards are a patchwork. */
MG_INLINE void paint_lot(uint8_t *tile, int16_t terrain)
{
    _Static_assert(MG_NO_TERRAIN == -1, "its high byte keeps the tile");
    *tile = (uint8_t)(terrain ^ (~*tile & terrain >> 8));
}

/* An overview takes the first lot of each sample. */
static void paint_ground(mg_city_view view, const mg_city_plan *plan)
{
    mg_rect part = plan->wanted;
    int32_t step = 1 << view.shift;
    int32_t left = (int32_t)part.x + (-(view.x + (int32_t)part.x) & (step - 1));
    int32_t top = (int32_t)part.y + (-(view.y + (int32_t)part.y) & (step - 1));
    const int16_t *terrains = plan->lot_terrains;
    for (int32_t y = top, right = (int32_t)mg_rect_right(part); y <= mg_rect_bottom(part); y += step) {
        const uint8_t *lots = plan->lots + mg_lot_offset(plan, 0, y);
        uint8_t *tile = mg_city_tile(&view, left, y);
        for (int32_t x = left; x <= right; x += step)
            paint_lot(tile++, terrains[lots[x]]);
    }
}

static void paint_organic(mg_city_view view, const mg_city_plan *plan)
{
    paint_ground(view, plan);
    paint_plots(view, plan);
    /* In an overview the wall would be lost among the houses. */
    for (int32_t i = 0; view.shift > 0 && i < plan->wall_count; i++)
        *mg_city_tile(&view, plan->wall[i].x, plan->wall[i].y) = plan->style->covers[MG_COVER_WALL];
}

static mg_rect cells_of(const mg_city_plan *plan, const mg_plot *plot)
{
    return (mg_rect){plan->spot->x + plot->x, plan->spot->y + plot->y, plot->width, plot->height};
}

static void add_details(const mg_scene *scene, const mg_city_plan *plan)
{
    enum { DETAIL_STRIDE = 5 };
    for (const mg_plot *plot = plan->plots; plot < plan->plots + plan->plot_count; plot++) {
        mg_rect cells = cells_of(plan, plot);
        if (cells.width != cells.height || cells.width > DETAIL_STRIDE)
            continue;
        for (int32_t i = 0; i < cells.width * cells.height; i++) {
            int32_t row = i / cells.width;
            int32_t column = i % cells.width;
            int64_t x = cells.x + column;
            int64_t y = cells.y + row;
            if (mg_rect_holds(scene->window, x, y))
                scene->map->detail[(y - scene->window.y) * scene->window.width + (x - scene->window.x)] =
                    (uint8_t)((cells.width * DETAIL_STRIDE + row) * DETAIL_STRIDE + column);
        }
    }
}

static bool list_buildings(mg_scene *scene, const mg_city_plan *plan)
{
    mg_map *map = scene->map;
    for (const mg_plot *plot = plan->plots; plot < plan->plots + plan->plot_count; plot++) {
        if (!mg_rect_meets(scene->window, cells_of(plan, plot)))
            continue;
        if (map->building_count == scene->building_capacity)
            map->buildings = mg_arena_grow(scene->survey.work.arena, map->buildings, map->building_count,
                                           &scene->building_capacity, sizeof(mg_building));
        if (!map->buildings)
            return false;
        map->buildings[map->building_count++] = mg_plot_building(plan, plot);
    }
    return true;
}

static bool build(mg_scene *scene, const mg_canvas *ground, const mg_spot *city, int32_t size,
                  mg_city_plan *plan)
{
    mg_city_view bare = view_from(ground, city);
    mg_plan_city(plan, city, size, &bare, mg_scene_cells(scene, scene->view));
    (plan->style->plan == MG_PLAN_GRID ? paint_grid : paint_organic)(view_from(&scene->canvas, city), plan);
    if (ground->shift > 0)
        return true;
    if (scene->map->detail)
        add_details(scene, plan);
    return !(scene->wants & (MG_WANT_LISTS | MG_WANT_DETAIL)) || list_buildings(scene, plan);
}

/* Over the built-up part, which is all of a grid but only the middle of an organic city. */
static void paint_dot(const mg_canvas *canvas, const mg_spot *city, int32_t size, mg_plan_style plan)
{
    int32_t width = (plan == MG_PLAN_GRID ? 3 : 2) * mg_city_reach(size) / 2 >> canvas->shift;
    mg_point at = {(int32_t)((city->x >> canvas->shift) - canvas->rect.x),
                   (int32_t)((city->y >> canvas->shift) - canvas->rect.y)};
    mg_brush brush = mg_brush_of(width > 0 ? width + 1 : 0);
    mg_paint_discs(canvas, &brush, &at, 1, MG_HOUSE);
}

/* In an overview two cities can share a sample, and neither may see the other, which not every window builds.
 */
static mg_canvas bare_ground(const mg_scene *scene)
{
    return scene->canvas.shift == 0 ? scene->canvas
                                    : mg_canvas_copy(scene->survey.work.arena, &scene->canvas);
}

static bool paint(mg_scene *scene)
{
    mg_lattice *cities = &scene->cities;
    if (!cities->spots)
        return true;
    int shift = scene->canvas.shift;
    mg_city_plan *plan = mg_city_plan_new(&scene->survey);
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
            paint_dot(&scene->canvas, city, size, plan->style->plan);
        else if (!build(scene, &ground, city, size, plan))
            return false;
    }
    return !cities->failed && mg_crop_buildings(scene->map, scene->survey.work.arena);
}

const mg_layer mg_city_layer = {paint, NULL};

/* Puts each city's plan on the canvas. */
#include "world/layers/layers.h"
#include "world/townplan.h"

enum {
    STREET_SHIFT = 2, /* Further out, a city is a dot. */
    DETAIL_STRIDE = 5,
};

static mg_lot lot_of(uint8_t tile)
{
    static const uint8_t lots[MG_TERRAIN_COUNT] = {
        [MG_SEA] = MG_LOT_BARRED,        [MG_RIVER] = MG_LOT_BARRED, [MG_LAKE] = MG_LOT_BARRED,
        [MG_LAKE_SHORE] = MG_LOT_BARRED, [MG_BEACH] = MG_LOT_BARRED, [MG_ROAD] = MG_LOT_STREET,
        [MG_BRIDGE] = MG_LOT_STREET,     [MG_TRAIL] = MG_LOT_TRAIL,
    };
    return (mg_lot)lots[tile];
}

static void read_ground(const mg_canvas *canvas, const mg_spot *town, mg_townplan *plan)
{
    for (int32_t y = -plan->reach; y <= plan->reach; y++) {
        const uint8_t *tiles = mg_canvas_at(canvas, canvas->rect.x, (town->y + y) >> canvas->shift);
        uint8_t *lots = mg_lot_at(plan, 0, y);
        for (int32_t x = -plan->reach; x <= plan->reach; x++)
            lots[x] = (uint8_t)lot_of(tiles[((town->x + x) >> canvas->shift) - canvas->rect.x]);
    }
}

static bool raise_building(mg_scene *scene, const mg_spot *town, const mg_plot *plot)
{
    const mg_canvas *canvas = &scene->canvas;
    mg_map *map = scene->map;
    int64_t left = town->x + plot->x;
    int64_t top = town->y + plot->y;
    for (int32_t row = 0; row < plot->size; row++) {
        for (int32_t column = 0; column < plot->size; column++) {
            int64_t x = (left + column) >> canvas->shift;
            int64_t y = (top + row) >> canvas->shift;
            uint8_t *tile = mg_canvas_at(canvas, x, y);
            if (canvas->shift == STREET_SHIFT || lot_of(*tile) != MG_LOT_STREET)
                *tile = (uint8_t)plot->terrain;
            if (map->detail && mg_rect_holds(scene->window, x, y))
                map->detail[(y - scene->window.y) * map->width + (x - scene->window.x)] =
                    (uint8_t)((plot->size * DETAIL_STRIDE + row) * DETAIL_STRIDE + column);
        }
    }
    if (!(scene->wants & MG_WANT_LISTS) || !mg_rect_holds(scene->window, left, top))
        return true;
    map->buildings = mg_arena_grow(scene->survey.work.arena, map->buildings, map->building_count,
                                   &scene->building_capacity, sizeof(mg_building));
    if (map->buildings)
        map->buildings[map->building_count++] = (mg_building){plot->kind, left - scene->survey.origin.x,
                                                              top - scene->survey.origin.y, plot->size};
    return map->buildings;
}

static bool build(mg_scene *scene, const mg_spot *town, int32_t size, mg_townplan *plan)
{
    const mg_canvas *canvas = &scene->canvas;
    mg_townplan_clear(plan, size);
    read_ground(canvas, town, plan);
    mg_townplan_make(plan, scene->survey.world, town->random);
    /* At the last shift that shows a plan, streets would hide the buildings. */
    int32_t paved = canvas->shift == STREET_SHIFT ? 0 : plan->paving_count;
    for (const mg_paving *at = plan->paving; at < plan->paving + paved; at++) {
        uint8_t *tile =
            mg_canvas_at(canvas, (town->x + at->x) >> canvas->shift, (town->y + at->y) >> canvas->shift);
        if (*tile != MG_BRIDGE)
            *tile = *tile == MG_RIVER ? MG_BRIDGE : MG_ROAD;
    }
    for (int32_t i = 0; i < plan->plot_count; i++)
        if (!raise_building(scene, town, &plan->plots[i]))
            return false;
    return true;
}

static void paint_dot(const mg_canvas *canvas, const mg_spot *town, int32_t size)
{
    int32_t width = 3 * mg_town_reach(size) / 2 >> canvas->shift;
    mg_point at = {(int32_t)((town->x >> canvas->shift) - canvas->rect.x),
                   (int32_t)((town->y >> canvas->shift) - canvas->rect.y)};
    mg_brush brush = mg_brush_of(width > 0 ? width + 1 : 0);
    mg_paint_disc(canvas, &brush, at, MG_HOUSE);
}

static bool paint(mg_scene *scene)
{
    mg_lattice *towns = &scene->towns;
    if (!towns->spots)
        return true;
    int shift = scene->canvas.shift;
    mg_townplan *plan = MG_TAKE(scene->survey.work.arena, mg_townplan, 1);
    if (!plan)
        return false;
    mg_rect view = mg_scene_cells(scene, scene->view);
    mg_spot_walk walk = mg_spots_in(towns, mg_rect_grow(view, mg_towns_reach(scene->survey.world)));
    for (mg_spot *town; (town = mg_spots_next(&walk));) {
        int32_t size = mg_town_size(towns, town);
        if (!mg_rect_meets(mg_rect_around(town->x, town->y, mg_town_reach(size)), view) ||
            !mg_lattice_uses(towns, town))
            continue;
        if (shift > STREET_SHIFT)
            paint_dot(&scene->canvas, town, size);
        else if (!build(scene, town, size, plan))
            return false;
    }
    return !towns->failed;
}

const mg_layer mg_city_layer = {paint, NULL};

/* A cell for each site. */
#include "world/features/sites.h"
#include "world/raster/layers/layers.h"

static void paint_site(mg_scene *scene, mg_spot *site)
{
    const mg_canvas *canvas = &scene->canvas;
    int64_t x = site->x >> canvas->shift;
    int64_t y = site->y >> canvas->shift;
    /* A road that chances to run over it goes round instead. */
    if (canvas->shift == 0 && *mg_canvas_at(canvas, x, y) == MG_ROAD)
        for (int64_t row = y - 1; row <= y + 1; row++)
            for (int64_t column = x - 1; column <= x + 1; column++)
                *mg_canvas_at(canvas, column, row) = MG_ROAD;
    *mg_canvas_at(canvas, x, y) = MG_SITE;
    if (scene->map->detail && mg_rect_holds(scene->window, x, y) && mg_settle_site(&scene->waypoints, site))
        scene->map->detail[(y - scene->window.y) * scene->window.width + (x - scene->window.x)] =
            (uint8_t)mg_site_kind_of(site);
}

static bool paint(mg_scene *scene)
{
    if (!scene->waypoints.spots)
        return true;
    mg_spot_walk walk = mg_spots_in(&scene->waypoints, mg_scene_cells(scene, mg_rect_grow(scene->view, 1)));
    for (mg_spot *spot; (spot = mg_spots_next(&walk));)
        if (mg_is_site(&scene->waypoints, spot))
            paint_site(scene, spot);
    return !scene->waypoints.failed;
}

const mg_layer mg_site_layer = {paint, NULL};

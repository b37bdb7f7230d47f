/* Stamps the landmarks, and lists them and the entities that are drawn in them. */
#include "map/id.h"
#include "world/landmarks/landmark.h"
#include "world/raster/entities.h"
#include "world/raster/layers/layers.h"

enum { UNIQUE_SHIFT = MG_SURVEY_LEVEL }; /* Unique ones show this far out, as a dot. */

/* A sample takes the landmark's cell that is nearest to its middle. */
static void stamp(const mg_scene *scene, const mg_landmark *landmark)
{
    int shift = scene->canvas.shift;
    int64_t sample = (int64_t)1 << shift;
    mg_rect box = landmark->box;
    mg_rect samples = mg_rect_coarser(box, shift);
    for (int64_t y = samples.y; y <= mg_rect_bottom(samples); y++) {
        for (int64_t x = samples.x; x <= mg_rect_right(samples); x++) {
            int64_t column = MG_CLAMP(x * sample + sample / 2 - box.x, 0, box.width - 1);
            int64_t row = MG_CLAMP(y * sample + sample / 2 - box.y, 0, box.height - 1);
            int32_t terrain = mg_landmark_terrain_at(&scene->survey.world->content->legend, landmark,
                                                     (int32_t)column, (int32_t)row);
            if (terrain != MG_NO_TERRAIN && mg_rect_holds(scene->view, x, y))
                *mg_canvas_at(&scene->canvas, x, y) = (uint8_t)terrain;
        }
    }
}

static bool add_entities(mg_scene *scene, const mg_landmark *landmark)
{
    for (int32_t y = 0; y < landmark->box.height; y++) {
        for (int32_t x = 0; x < landmark->box.width; x++) {
            const mg_landmark_symbol *symbol = mg_landmark_symbol_at(landmark, x, y);
            mg_position at = {landmark->box.x + x, landmark->box.y + y};
            if (!symbol->entity || !mg_rect_holds(scene->window, at.x, at.y))
                continue;
            mg_rng rng = {mg_hash_at(landmark->random, x, y)};
            const char *own = mg_own_properties(landmark->view.prefab, mg_view_cell(&landmark->view, x, y));
            if (mg_rng_percent(&rng, symbol->chance) &&
                !mg_add_entity(scene, symbol->entity, own ? own : symbol->properties, "el", at))
                return false;
        }
    }
    return true;
}

static bool add_to_lists(mg_scene *scene, const mg_landmarks *landmarks)
{
    mg_map *map = scene->map;
    map->landmarks = MG_TAKE(scene->survey.work.arena, mg_place, landmarks->count);
    for (size_t i = 0; map->landmarks && i < landmarks->count; i++) {
        const mg_landmark *landmark = &landmarks->items[i];
        if (!landmark->box.width)
            continue;
        if (mg_rect_holds(scene->window, landmark->box.x, landmark->box.y))
            map->landmarks[map->landmark_count++] = mg_landmark_place(&scene->survey, landmark);
        if (!add_entities(scene, landmark))
            return false;
    }
    return map->landmarks;
}

/* An overview has no cells to fit them to, so they are fitted in windows of their own. */
static bool find_from_afar(const mg_scene *scene, mg_landmarks *landmarks)
{
    int shift = scene->canvas.shift;
    mg_landmark_filter filter = {.least_side = shift > MG_FULL_SHIFT ? INT32_MAX : 2 << shift};
    return shift > UNIQUE_SHIFT ||
           mg_find_landmarks(&scene->survey, mg_scene_cells(scene, scene->view), filter, landmarks);
}

static bool fit_in_view(mg_scene *scene, const mg_landmarks *landmarks)
{
    for (size_t i = 0; i < landmarks->count; i++) {
        mg_landmark *landmark = &landmarks->items[i];
        if (!landmark->settled && !mg_fit_landmark(scene, &landmark->kind->habitat, NULL, landmark))
            return false;
    }
    return true;
}

static bool paint(mg_scene *scene)
{
    if (scene->extent < MG_WHOLE_WORLD || scene->survey.world->content->landmark_count == 0)
        return true;
    mg_landmarks landmarks = scene->landmarks ? *scene->landmarks : (mg_landmarks){0};
    if (!(scene->canvas.shift > 0 ? find_from_afar(scene, &landmarks) : fit_in_view(scene, &landmarks)))
        return false;
    for (size_t i = 0; i < landmarks.count; i++)
        if (landmarks.items[i].box.width)
            stamp(scene, &landmarks.items[i]);
    return !(scene->wants & MG_WANT_LISTS) || add_to_lists(scene, &landmarks);
}

const mg_layer mg_landmark_layer = {paint, NULL};

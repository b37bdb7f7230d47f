/* Tests a scene's samples against the `on` and `where` of a pack's entry. */
#pragma once

#include "world/raster/mask.h"
#include "world/raster/scene.h"

/* What is left of a habitat to test in one scene. */
typedef struct {
    const mg_habitat *habitat;
    bool possible;     /* If not, nothing in view matches. */
    bool ring_crosses; /* An end of `distance` runs through the view. */
    bool measured;     /* Opening it took memory that the scene keeps. */
    size_t count;
    mg_plane_test ranges[MG_WHERE_COUNT];
} mg_habitat_test;

/* Keeps what the generator has painted, for the tests that must not see a pack's terrains. Call it once,
 * before they are painted. False if memory runs out. */
bool mg_habitats_begin(mg_scene *scene);

/* Whether anything in view can pass the `where`, as far as can be told at no cost. */
bool mg_habitat_is_possible(mg_scene *scene, const mg_habitat *habitat);

/* Measures what the habitat asks about, less the bits of `ignored`. The scene keeps the measures, so do not
 * rewind the arena past a test that has `measured`. False if memory runs out. */
bool mg_habitat_test_open(mg_scene *scene, const mg_habitat *habitat, unsigned ignored,
                          mg_habitat_test *test);

/* The `where` alone, at one sample in view. */
bool mg_where_holds(const mg_scene *scene, const mg_habitat_test *test, int64_t x, int64_t y);

static inline bool mg_habitat_holds(const mg_scene *scene, const mg_habitat_test *test, int64_t x, int64_t y)
{
    return mg_terrain_set_has(&test->habitat->on, *mg_canvas_at(&scene->canvas, x, y)) &&
           mg_where_holds(scene, test, x, y);
}

/* Clears the mask where the `where` fails. False if nothing can be left. */
bool mg_mask_where(const mg_scene *scene, const mg_habitat_test *test, const mg_mask *mask);

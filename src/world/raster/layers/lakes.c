/* Lakes, where the survey's lake plane passes its level, less those that are too small or lack a river. */
#include "world/raster/lake_rivers.h"
#include "world/raster/layers/layers.h"

#include <string.h>

static bool prepare(mg_scene *scene)
{
    return scene->canvas.shift > MG_LAKE_MAP_MAX_SHIFT ||
           (scene->lakes = mg_lake_map_new(&scene->survey, scene->canvas.shift));
}

static void paint_patch(const mg_canvas *canvas, const mg_lake_patch *patch)
{
    for (mg_run_walk walk = {.patch = patch}; mg_next_run(&walk);) {
        mg_rect row = mg_rect_overlap(canvas->rect, walk.run);
        if (row.width > 0 && row.height > 0)
            memset(mg_canvas_at(canvas, row.x, row.y), MG_LAKE, (size_t)row.width);
    }
}

typedef struct {
    const mg_canvas *canvas;
    mg_rect rect;
    uint8_t *row; /* Room for one, in whole lanes. */
} shore_job;

_Static_assert(MG_LAKE == MG_RIVER + 1 && MG_LAKE_SHORE == MG_LAKE + 1, "fresh water is one run of ids");

/* Zero to two for fresh water, more for dry land. */
MG_INLINE uint8_t dryness(const uint8_t *tiles)
{
    uint8_t left = (uint8_t)(tiles[-1] - MG_RIVER);
    uint8_t middle = (uint8_t)(tiles[0] - MG_RIVER);
    uint8_t right = (uint8_t)(tiles[1] - MG_RIVER);
    uint8_t sides = MG_MAX(left, right);
    return MG_MAX(sides, middle);
}

MG_INLINE void mark_shores_body(const shore_job *job)
{
    ptrdiff_t stride = job->canvas->stride;
    int32_t width = mg_whole_lanes(job->rect.width);
    uint8_t *marked = job->row;
    for (int64_t y = job->rect.y; y <= mg_rect_bottom(job->rect); y++) {
        uint8_t *tiles = mg_canvas_at(job->canvas, job->rect.x, y);
        MG_VECTOR_LOOP
        for (int32_t x = 0; x < width; x++) {
            uint8_t above = dryness(tiles + x - stride);
            uint8_t level = dryness(tiles + x);
            uint8_t below = dryness(tiles + x + stride);
            uint8_t driest = MG_MAX(above, below);
            marked[x] = (uint8_t)(tiles[x] + ((tiles[x] == MG_LAKE) &
                                              (MG_MAX(driest, level) > MG_LAKE_SHORE - MG_RIVER)));
        }
        memcpy(tiles, marked, (size_t)width);
    }
}
MG_KERNEL(mark_shores, shore_job)

static bool paint(mg_scene *scene)
{
    const mg_survey *survey = &scene->survey;
    const mg_canvas *canvas = &scene->canvas;
    mg_band band = mg_band_above(survey->lake_level, MG_LAKE);
    if (!scene->lakes)
        return mg_paint_field(survey->work, canvas, &survey->lake_noise, survey->lake, canvas->rect, &band,
                              1);
    mg_lake_patches patches = {0};
    /* A shore depends on its neighbours. */
    mg_list_kept_patches(scene->lakes, mg_rect_grow(scene->planned, 1), &patches);
    if (scene->lakes->failed || patches.count == 0)
        return !scene->lakes->failed;
    for (size_t i = 0; i < patches.count; i++)
        paint_patch(canvas, patches.items[i]);
    uint8_t *row = MG_TAKE(survey->work.arena, uint8_t, mg_whole_lanes(scene->view.width));
    if (row)
        mark_shores(survey->work.simd, &(shore_job){canvas, scene->view, row});
    return row;
}

const mg_layer mg_lake_layer = {paint, prepare};

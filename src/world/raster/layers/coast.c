/* The sea, and the beach beside it, which rivers cross. */
#include "world/raster/lake_map.h"
#include "world/raster/layers/layers.h"
#include "world/raster/wells.h"
#include "world/terrain/surveyor.h"

enum {
    BEACH_HEIGHT = 130, /* Of the coast plane. */
    LAST_STEPS = 2,
};

/* Lines are planned on the survey, which cannot see the smallest coves. Generation 1 fills in those that a
 * way clips; later ways go round.
 */
static void embank(const mg_scene *scene, const mg_plane *coast)
{
    mg_rect inner = mg_rect_grow(coast->rect, -1);
    for (size_t each = 0; each < scene->ways.count; each++) {
        const mg_way *way = &scene->ways.items[each];
        for (int32_t i = 0; i < way->cell_count; i++) {
            mg_position at = mg_way_cell(way, i);
            if (!mg_rect_holds(inner, at.x, at.y) || *mg_plane_at(coast, at.x, at.y) > 1)
                continue;
            for (int64_t y = at.y - 1; y <= at.y + 1; y++) {
                int16_t *values = mg_plane_at(coast, at.x - 1, y);
                for (int x = 0; x < 3; x++)
                    values[x] = (int16_t)MG_MAX(values[x], 1);
            }
        }
    }
}

/* The heights under a rectangle of the canvas, at the relief's level. */
static mg_plane heights_under(mg_scene *scene, mg_rect rect)
{
    const mg_survey *survey = &scene->survey;
    int shift = scene->canvas.shift;
    int level = MG_MAX(shift, MG_RELIEF_LEVEL);
    rect = mg_noise_support(rect, level - shift);
    /* The scene's own relief serves unless a city widens the canvas. */
    mg_ground ground = {0};
    if (!mg_rect_covers(mg_scene_relief_rect(scene), rect))
        ground = mg_survey_refine(survey, &survey->ground, rect, level);
    else if (mg_scene_relief(scene))
        ground = scene->relief;
    return mg_ground_heights(survey->work, survey->world, &ground, rect);
}

typedef struct {
    const mg_canvas *canvas;
    mg_plane coast, height;
    int16_t beach_height;
    uint8_t *columns;  /* Zeroed room for a row, in whole lanes. */
    mg_rect *high_sea; /* Gets the box round the sea that lies on high ground, or no height. */
} beach_job;

MG_INLINE void paint_low_beaches_body(const beach_job *job)
{
    mg_rect rect = job->coast.rect;
    int16_t beach_height = job->beach_height;
    uint8_t *columns = job->columns;
    int64_t top = INT64_MAX;
    int64_t bottom = 0;
    for (int64_t y = rect.y; y <= mg_rect_bottom(rect); y++) {
        const int16_t *coast = mg_plane_at(&job->coast, rect.x, y);
        const int16_t *height = mg_plane_at(&job->height, rect.x, y);
        uint8_t *tiles = mg_canvas_at(job->canvas, rect.x, y);
        uint8_t any = 0;
        MG_VECTOR_LOOP
        for (int32_t x = 0; x < mg_whole_lanes(rect.width); x++) {
            bool fresh = (uint8_t)(tiles[x] - MG_RIVER) <= MG_LAKE_SHORE - MG_RIVER;
            bool high = height[x] > MG_HIGH_GROUND;
            uint8_t high_sea = high & (coast[x] <= 0);
            any |= high_sea;
            columns[x] |= high_sea;
            tiles[x] = ((coast[x] <= beach_height) & (coast[x] > 0) & !high & !fresh) ? MG_BEACH : tiles[x];
        }
        top = any ? MG_MIN(top, y) : top;
        bottom = any ? y : bottom;
    }
    const uint8_t *west = memchr(columns, 1, (size_t)rect.width);
    int32_t east = rect.width - 1;
    while (west && !columns[east])
        east--;
    *job->high_sea =
        west ? mg_rect_between(rect.x + (west - columns), top, rect.x + east, bottom) : (mg_rect){0};
}
MG_KERNEL(paint_low_beaches, beach_job)

/* Without heights, as in generation 1, beaches and ponds of sea lie at any height. */
static bool paint_shore(const mg_scene *scene, const mg_plane *coast, mg_plane heights, int32_t beach_height)
{
    mg_work work = scene->survey.work;
    if (!heights.values || mg_stays_low(work, &heights, coast->level)) {
        mg_paint_band(work, &scene->canvas, coast,
                      (mg_band){0, beach_height, MG_BEACH, MG_RIVER, MG_LAKE_SHORE, true});
        return true;
    }
    mg_rect high_sea;
    beach_job job = {&scene->canvas,
                     *coast,
                     mg_noise_refine(work, NULL, heights, coast->rect, coast->level),
                     (int16_t)beach_height,
                     MG_ZEROED(work.arena, uint8_t, mg_whole_lanes(coast->rect.width)),
                     &high_sea};
    if (!job.height.values || !job.columns)
        return false;
    paint_low_beaches(work.simd, &job);
    return !high_sea.height || coast->level > MG_LAKE_MAP_MAX_SHIFT ||
           mg_fill_wells(&scene->survey, coast, &job.height, high_sea);
}

/* `coarse` is the coast plane at any level, and `range` holds all that it can come to. */
static bool paint_coast(mg_scene *scene, mg_plane coarse, mg_range range, int32_t beach_height)
{
    const mg_survey *survey = &scene->survey;
    const mg_canvas *canvas = &scene->canvas;
    /* Unless the sea is known to be deep, the canvas may lie wholly within a well. */
    bool has_shore =
        range.high > 0 || (canvas->shift <= MG_LAKE_MAP_MAX_SHIFT && scene->height_bound > MG_HIGHEST_BEACH);
    /* Further out, no city has a plan that could depend on a beach beyond the view. */
    mg_rect shore = canvas->shift > MG_FULL_SHIFT ? scene->view : canvas->rect;
    mg_plane heights = {0};
    if (has_shore && survey->world->generation >= MG_GENERATION_2 && canvas->shift <= MG_SURVEY_LEVEL &&
        !(heights = heights_under(scene, shore)).values)
        return false;
    mg_arena_mark mark = mg_arena_here(survey->work.arena);
    mg_plane coast = mg_noise_refine(survey->work, &survey->coast_noise, coarse, canvas->rect, canvas->shift);
    if (!coast.values)
        return false;
    if (canvas->shift == 0 && !mg_ways_are_mended(survey->world)) {
        embank(scene, &coast);
        has_shore = true;
    }
    mg_plane part = mg_plane_part(coast, shore);
    if (has_shore && !paint_shore(scene, &part, heights, beach_height))
        return false;
    mg_paint_band(survey->work, canvas, &coast, mg_band_up_to(0, MG_SEA));
    mg_arena_rewind(survey->work.arena, mark);
    return true;
}

static bool paint(mg_scene *scene)
{
    const mg_survey *survey = &scene->survey;
    const mg_canvas *canvas = &scene->canvas;
    /* From far out, a beach is lost in the coastline. */
    int32_t beach_height =
        canvas->shift > MG_SURVEY_LEVEL ? 0 : mg_scaled(survey->world, BEACH_HEIGHT, MG_SET_BEACH_WIDTH);
    /* Each step narrows the range. Most low land proves to have no coast before the costly last ones. */
    mg_plane coarse = survey->coast;
    mg_range range =
        mg_noise_bounds(survey->work, &survey->coast_noise, &coarse, canvas->rect, canvas->shift);
    while (range.low <= beach_height && coarse.level > canvas->shift + LAST_STEPS) {
        coarse = mg_noise_refine(survey->work, &survey->coast_noise, coarse,
                                 mg_noise_support(canvas->rect, coarse.level - 1 - canvas->shift),
                                 coarse.level - 1);
        if (!coarse.values)
            return false;
        range = mg_noise_bounds(survey->work, &survey->coast_noise, &coarse, canvas->rect, canvas->shift);
    }
    bool has_coast = range.low <= beach_height;
    return (!has_coast || paint_coast(scene, coarse, range, beach_height)) &&
           mg_keep_waters(scene, has_coast);
}

const mg_layer mg_coast_layer = {paint, NULL};

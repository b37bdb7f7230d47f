/* Lakes, where the survey's lake plane passes its level, less those that are too small or lack a river. */
#include "world/raster/lake_map.h"
#include "world/raster/layers/layers.h"
#include "world/terrain/surveyor.h"

#include <string.h>

enum {
    /* A body is judged only if it fits a square of this side, so that a bounded look round any cell of it
       sees it whole. */
    JUDGED_SIZE = MG_LAYER_MAX_REACH - 2,
    JUDGED_SHIFT = 2, /* Further out, what would be dropped is too small to matter. */
};

/* A look on coarse samples costs a sixteenth as much as one on cells, and spares most windows the search for
 * bodies. False if memory runs out. */
static bool check_lakeless(const mg_scene *scene, bool *dry)
{
    const mg_survey *survey = &scene->survey;
    int shift = scene->canvas.shift;
    *dry = mg_noise_bounds(survey->work, &survey->lake_noise, &survey->lake, scene->planned, shift).high <=
           survey->lake_level;
    if (*dry)
        return true;
    mg_arena_mark mark = mg_arena_here(survey->work.arena);
    mg_plane coarse = mg_noise_refine(survey->work, &survey->lake_noise, survey->lake,
                                      mg_noise_support(scene->planned, JUDGED_SHIFT - shift), JUDGED_SHIFT);
    if (!coarse.values)
        return false;
    *dry = mg_noise_bounds(survey->work, &survey->lake_noise, &coarse, scene->planned, shift).high <=
           survey->lake_level;
    mg_arena_rewind(survey->work.arena, mark);
    return true;
}

/* A river under a large body may lie beyond the canvas. */
typedef enum { DROPPED, KEPT_IF_ON_RIVER, KEPT_IF_ON_FAR_RIVER, KEPT } verdict;

typedef struct mg_lakes {
    mg_bodies bodies;
    uint8_t *verdicts; /* Indexed by body. */
} lakes;

static verdict judge(const mg_world *world, const mg_bodies *bodies, int32_t body)
{
    const int32_t *settings = world->settings;
    int shift = bodies->mask.shift;
    int32_t cells = bodies->runs[body].samples << (2 * shift);
    mg_rect box = mg_body_box(bodies, body);
    if (MG_MAX(box.width, box.height) > JUDGED_SIZE >> shift)
        return settings[MG_SET_RIVER_SCALE] && world->generation >= MG_GENERATION_2 ? KEPT_IF_ON_FAR_RIVER
                                                                                    : KEPT;
    if (cells < settings[MG_SET_LAKE_MIN_SIZE])
        return DROPPED;
    return settings[MG_SET_RIVER_SCALE] && cells >= settings[MG_SET_LAKE_RIVER_SIZE] ? KEPT_IF_ON_RIVER
                                                                                     : KEPT;
}

/* Judges the bodies that matter. The canvas must then show the rivers under those that depend on one. */
static bool prepare(mg_scene *scene)
{
    const mg_survey *survey = &scene->survey;
    mg_arena *arena = survey->work.arena;
    int shift = scene->canvas.shift;
    if (shift > JUDGED_SHIFT)
        return true;
    bool dry = false;
    if (!check_lakeless(scene, &dry))
        return false;
    if (dry)
        return true;
    mg_rect relevant = mg_rect_grow(scene->planned, 1); /* A shore depends on its neighbours. */
    lakes *all = scene->lakes = MG_ZEROED(arena, lakes, 1);
    if (!all ||
        !mg_bodies_find(survey, mg_rect_grow(relevant, (JUDGED_SIZE >> shift) + 1), shift, survey->lake_level,
                        false, &all->bodies) ||
        !(all->verdicts = MG_ZEROED(arena, uint8_t, all->bodies.count + 1)))
        return false;
    for (int32_t i = 0; i < (int32_t)all->bodies.count; i++) {
        mg_rect box = mg_body_box(&all->bodies, i);
        if (all->bodies.runs[i].body != i || !mg_rect_meets(box, relevant))
            continue;
        all->verdicts[i] = (uint8_t)judge(survey->world, &all->bodies, i);
        if (all->verdicts[i] == KEPT_IF_ON_RIVER)
            scene->needed = mg_rect_union(scene->needed, box);
    }
    return true;
}

static bool dab_meets(const mg_bodies *bodies, int32_t body, const mg_brush *brush, mg_point centre)
{
    int64_t left = bodies->mask.rect.x + centre.x - brush->width / 2;
    int64_t top = bodies->mask.rect.y + centre.y - brush->width / 2;
    for (int32_t row = 0; row < brush->width; row++)
        for (int32_t column = brush->indents[row]; column < brush->width - brush->indents[row]; column++)
            if (mg_body_at(bodies, left + column, top + row) == body)
                return true;
    return false;
}

static bool has_river(const mg_bodies *bodies, int32_t body, const mg_stretches *rivers)
{
    /* Most lakes hold the start of some stretch, which is quick to see. */
    int bits = MG_FINE_BITS + bodies->mask.shift;
    for (size_t i = 0; i < rivers->count; i++) {
        mg_position start = rivers->items[i].curve.points[0];
        if (mg_body_at(bodies, start.x >> bits, start.y >> bits) == body)
            return true;
    }
    mg_point points[MG_TRACE_MAX];
    mg_brush brush = {0};
    for (size_t i = 0; i < rivers->count; i++)
        for (int32_t left = mg_trace_river(&bodies->mask, &rivers->items[i], &brush, points); left-- > 0;)
            if (dab_meets(bodies, body, &brush, points[left]))
                return true;
    return false;
}

/* Follows a body outwards until it meets a river, ends, or proves boundless. False if memory runs out. */
static bool seek_river(mg_survey survey, mg_bodies bodies, int32_t body, bool *found)
{
    int shift = bodies.mask.shift;
    mg_rect first = mg_run_rect(&bodies, &bodies.runs[body]);
    for (mg_arena_mark mark = mg_arena_here(survey.work.arena);;) {
        mg_rect box = mg_rect_finer(mg_body_box(&bodies, body), shift);
        mg_rect wet = mg_rect_grow(box, 2 << shift);
        mg_rect room = mg_room_for_body(&bodies, body);
        mg_survey wide = survey;
        mg_stretches rivers;
        if (!mg_survey_widen(&wide, mg_course_support(wide.world, wet)) ||
            !mg_courses_find(&wide, &wide.ground.drainage, wet, wide.river_rank, &rivers))
            return false;
        *found = MG_MAX(box.width, box.height) > MG_WIDEST_LAKE || has_river(&bodies, body, &rivers);
        mg_arena_rewind(survey.work.arena, mark);
        if (*found || mg_rect_covers(bodies.mask.rect, room))
            return true;
        wide = survey;
        if (!mg_survey_widen(&wide, mg_course_support(wide.world, mg_rect_finer(room, shift))) ||
            !mg_bodies_find(&wide, room, shift, wide.lake_level, false, &bodies))
            return false;
        body = mg_body_at(&bodies, first.x, first.y);
    }
}

static bool paint_bodies(const mg_scene *scene, const lakes *all)
{
    const mg_canvas *canvas = &scene->canvas;
    const mg_bodies *bodies = &all->bodies;
    for (size_t i = 0; i < bodies->count; i++) {
        uint8_t *fate = &all->verdicts[bodies->runs[i].body];
        mg_rect row = mg_rect_overlap(canvas->rect, mg_run_rect(bodies, &bodies->runs[i]));
        if ((*fate == KEPT_IF_ON_RIVER || *fate == KEPT_IF_ON_FAR_RIVER) && row.width > 0 && row.height > 0 &&
            memchr(mg_canvas_at(canvas, row.x, row.y), MG_RIVER, (size_t)row.width))
            *fate = KEPT;
    }
    for (int32_t i = 0; i < (int32_t)bodies->count; i++) {
        bool found = false;
        if (all->verdicts[i] == KEPT_IF_ON_FAR_RIVER && !seek_river(scene->survey, *bodies, i, &found))
            return false;
        all->verdicts[i] = found ? KEPT : all->verdicts[i];
        mg_rect row = mg_rect_overlap(canvas->rect, mg_run_rect(bodies, &bodies->runs[i]));
        if (all->verdicts[bodies->runs[i].body] == KEPT && row.width > 0 && row.height > 0)
            memset(mg_canvas_at(canvas, row.x, row.y), MG_LAKE, (size_t)row.width);
    }
    return true;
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
    if (canvas->shift > JUDGED_SHIFT)
        return mg_paint_field(survey->work, canvas, &survey->lake_noise, survey->lake, canvas->rect, &band,
                              1);

    if (!scene->lakes)
        return true;
    if (!paint_bodies(scene, scene->lakes))
        return false;
    uint8_t *row = MG_TAKE(survey->work.arena, uint8_t, mg_whole_lanes(scene->view.width));
    if (row)
        mark_shores(survey->work.simd, &(shore_job){canvas, scene->view, row});
    return row;
}

const mg_layer mg_lake_layer = {paint, prepare};

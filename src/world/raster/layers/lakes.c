/* Lakes, where the survey's lake plane passes its level. Bodies are found by joining runs of cells, row by
 * row. */
#include "world/raster/layers/layers.h"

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

typedef enum { DROPPED, KEPT_IF_ON_RIVER, KEPT } verdict;

typedef struct {
    int32_t y, left, right; /* From the corner of the search. Right is one past the end. */
    int32_t parent;
    /* Of the whole body, in its root, which is its first run: */
    int32_t cells, least_x, greatest_x, greatest_y;
    verdict verdict;
} run;

typedef struct mg_lakes {
    mg_rect searched;
    run *items;
    size_t count, capacity;
} runs;

static int32_t root_of(run *items, int32_t index)
{
    while (items[index].parent != index)
        index = items[index].parent = items[items[index].parent].parent;
    return index;
}

static void join(run *items, int32_t a, int32_t b)
{
    a = root_of(items, a);
    b = root_of(items, b);
    if (a == b)
        return;
    run *root = &items[MG_MIN(a, b)];
    run *other = &items[MG_MAX(a, b)];
    other->parent = root->parent;
    root->cells += other->cells;
    root->least_x = MG_MIN(root->least_x, other->least_x);
    root->greatest_x = MG_MAX(root->greatest_x, other->greatest_x);
    root->greatest_y = MG_MAX(root->greatest_y, other->greatest_y);
}

static bool find_bodies(mg_arena *arena, const mg_canvas *mask, runs *all)
{
    int32_t width = mask->rect.width;
    size_t above = 0; /* The first run of the row above that can still touch one of this row's. */
    for (int32_t y = 0; y < mask->rect.height; y++) {
        const uint8_t *row = mask->tiles + y * mask->stride;
        size_t first = all->count;
        for (const uint8_t *start = row; (start = memchr(start, MG_LAKE, (size_t)(row + width - start)));) {
            const uint8_t *end = memchr(start, 0, (size_t)(row + width - start));
            int32_t left = (int32_t)(start - row);
            int32_t right = end ? (int32_t)(end - row) : width;
            all->items = mg_arena_grow(arena, all->items, all->count, &all->capacity, sizeof(run));
            if (!all->items)
                return false;
            int32_t index = (int32_t)all->count++;
            all->items[index] = (run){y, left, right, index, right - left, left, right, y + 1, DROPPED};
            while (above < first && all->items[above].right <= left)
                above++;
            for (size_t other = above; other < first && all->items[other].left < right; other++)
                join(all->items, (int32_t)other, index);
            start = row + right;
        }
        above = first;
    }
    return true;
}

static verdict judge(const mg_world *world, const run *body, int shift)
{
    const int32_t *settings = world->settings;
    int32_t cells = body->cells << (2 * shift);
    if (MG_MAX(body->greatest_x - body->least_x, body->greatest_y - body->y) > JUDGED_SIZE >> shift)
        return KEPT;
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
    mg_canvas mask = mg_canvas_new(arena, mg_rect_grow(relevant, (JUDGED_SIZE >> shift) + 1), shift);
    mg_band band = mg_band_above(survey->lake_level, MG_LAKE);
    runs *all = scene->lakes = MG_ZEROED(arena, runs, 1);
    if (!all || !mask.tiles ||
        !mg_paint_field(survey->work, &mask, &survey->lake_noise, survey->lake, mask.rect, &band, 1) ||
        !find_bodies(arena, &mask, all))
        return false;
    all->searched = mask.rect;
    for (int32_t i = 0; i < (int32_t)all->count; i++) {
        run *body = &all->items[i];
        body->parent = root_of(all->items, i);
        mg_rect box = {mask.rect.x + body->least_x, mask.rect.y + body->y, body->greatest_x - body->least_x,
                       body->greatest_y - body->y};
        if (body->parent != i || !mg_rect_meets(box, relevant))
            continue;
        body->verdict = judge(survey->world, body, shift);
        if (body->verdict == KEPT_IF_ON_RIVER)
            scene->needed = mg_rect_union(scene->needed, box);
    }
    return true;
}

/* The part of a run that lies on the canvas. */
static mg_rect on_canvas(const mg_canvas *canvas, const runs *all, const run *each)
{
    return mg_rect_overlap(canvas->rect, (mg_rect){all->searched.x + each->left, all->searched.y + each->y,
                                                   each->right - each->left, 1});
}

static void paint_bodies(const mg_canvas *canvas, const runs *all)
{
    for (size_t i = 0; i < all->count; i++) {
        run *body = &all->items[all->items[i].parent];
        if (body->verdict != KEPT_IF_ON_RIVER)
            continue;
        mg_rect row = on_canvas(canvas, all, &all->items[i]);
        if (memchr(mg_canvas_at(canvas, row.x, row.y), MG_RIVER, (size_t)row.width))
            body->verdict = KEPT;
    }
    for (size_t i = 0; i < all->count; i++) {
        mg_rect row = on_canvas(canvas, all, &all->items[i]);
        if (all->items[all->items[i].parent].verdict == KEPT && row.width > 0 && row.height > 0)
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
    if (canvas->shift > JUDGED_SHIFT)
        return mg_paint_field(survey->work, canvas, &survey->lake_noise, survey->lake, canvas->rect, &band,
                              1);

    if (!scene->lakes)
        return true;
    paint_bodies(canvas, scene->lakes);
    uint8_t *row = MG_TAKE(survey->work.arena, uint8_t, mg_whole_lanes(scene->view.width));
    if (row)
        mark_shores(survey->work.simd, &(shore_job){canvas, scene->view, row});
    return row;
}

const mg_layer mg_lake_layer = {paint, prepare};

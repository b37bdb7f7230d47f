/* Lakes, where the survey's lake plane passes its level. Bodies are found by joining runs of cells, row by
 * row. */
#include "world/layers/layers.h"

#include <string.h>

enum {
    /* A body is judged only if it fits a square of this side, which any canvas that shows a cell of it holds
       whole. */
    JUDGED_SIZE = MG_LAYER_MAX_REACH - 2,
    JUDGED_SHIFT = 2, /* Further out, what would be dropped is too small to matter. */
};

/* A look on coarse samples costs a sixteenth as much as one on cells, and spares most windows the wide
 * canvas. */
static bool may_show(const mg_scene *scene)
{
    const mg_survey *survey = &scene->survey;
    int shift = scene->canvas.shift;
    if (mg_noise_bounds(survey->work, &survey->lake_noise, &survey->lake, scene->planned, shift).high <=
        survey->lake_level)
        return false;
    mg_arena_mark mark = mg_arena_here(survey->work.arena);
    mg_plane coarse = mg_noise_refine(survey->work, &survey->lake_noise, survey->lake,
                                      mg_noise_support(scene->planned, JUDGED_SHIFT - shift), JUDGED_SHIFT);
    bool shows = !coarse.values ||
                 mg_noise_bounds(survey->work, &survey->lake_noise, &coarse, scene->planned, shift).high >
                     survey->lake_level;
    mg_arena_rewind(survey->work.arena, mark);
    return shows;
}

static int32_t wide_reach(const mg_scene *scene)
{
    return (JUDGED_SIZE >> scene->canvas.shift) + 2;
}

static int32_t reach(const mg_scene *scene)
{
    return scene->canvas.shift <= JUDGED_SHIFT && may_show(scene) ? wide_reach(scene) : 0;
}

typedef struct {
    int32_t y, left, right; /* Right is one past the end. */
    int32_t parent;
    /* Of the whole body, in its root, which is its first run: */
    int32_t cells, least_x, greatest_x, greatest_y;
    bool on_river;
} run;

typedef struct {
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
    root->on_river |= other->on_river;
}

static bool find_bodies(const mg_scene *scene, const mg_canvas *mask, runs *all)
{
    int32_t width = mask->rect.width;
    size_t above = 0; /* The first run of the row above that can still touch one of this row's. */
    for (int32_t y = 0; y < mask->rect.height; y++) {
        const uint8_t *row = mask->tiles + y * mask->stride;
        const uint8_t *tiles = scene->canvas.tiles + y * scene->canvas.stride;
        size_t first = all->count;
        for (const uint8_t *start = row; (start = memchr(start, MG_LAKE, (size_t)(row + width - start)));) {
            const uint8_t *end = memchr(start, 0, (size_t)(row + width - start));
            int32_t left = (int32_t)(start - row);
            int32_t right = end ? (int32_t)(end - row) : width;
            all->items =
                mg_arena_grow(scene->survey.work.arena, all->items, all->count, &all->capacity, sizeof(run));
            if (!all->items)
                return false;
            int32_t index = (int32_t)all->count++;
            all->items[index] =
                (run){y,     left,         right,
                      index, right - left, left,
                      right, y + 1,        memchr(tiles + left, MG_RIVER, (size_t)(right - left))};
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

static bool is_kept(const mg_world *world, const run *body, int shift)
{
    int32_t cells = body->cells << (2 * shift);
    if (MG_MAX(body->greatest_x - body->least_x, body->greatest_y - body->y) > JUDGED_SIZE >> shift)
        return true;
    return cells >= world->settings[MG_SET_LAKE_MIN_SIZE] &&
           (body->on_river || world->settings[MG_SET_RIVER_SCALE] == 0 ||
            cells < world->settings[MG_SET_LAKE_RIVER_SIZE]);
}

typedef struct {
    const mg_canvas *canvas;
    int32_t top, bottom;
    uint8_t *row;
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
    int32_t width = mg_whole_lanes(job->canvas->rect.width - 2);
    uint8_t *marked = job->row;
    for (int32_t y = job->top; y <= job->bottom; y++) {
        uint8_t *tiles = job->canvas->tiles + y * stride + 1;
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

    if (!mg_rect_covers(canvas->rect, mg_rect_grow(scene->planned, wide_reach(scene))))
        return true; /* `reach` saw no lake. */

    mg_arena_mark mark = mg_arena_here(survey->work.arena);
    mg_canvas mask = mg_canvas_new(survey->work.arena, canvas->rect, canvas->shift);
    runs all = {0};
    if (!mask.tiles ||
        !mg_paint_field(survey->work, &mask, &survey->lake_noise, survey->lake, mask.rect, &band, 1) ||
        !find_bodies(scene, &mask, &all))
        return false;
    for (size_t i = 0; i < all.count; i++) {
        const run *each = &all.items[i];
        if (is_kept(survey->world, &all.items[root_of(all.items, (int32_t)i)], canvas->shift))
            memset(canvas->tiles + each->y * canvas->stride + each->left, MG_LAKE,
                   (size_t)(each->right - each->left));
    }
    if (all.count > 0)
        mark_shores(survey->work.simd,
                    &(shore_job){canvas, MG_MAX(all.items[0].y, 1),
                                 MG_MIN(all.items[all.count - 1].y, canvas->rect.height - 2), mask.tiles});
    mg_arena_rewind(survey->work.arena, mark);
    return true;
}

const mg_layer mg_lake_layer = {paint, reach};

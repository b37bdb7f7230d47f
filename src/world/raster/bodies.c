#include "world/raster/bodies.h"

static int32_t root_of(mg_run *runs, int32_t index)
{
    while (runs[index].body != index)
        index = runs[index].body = runs[runs[index].body].body;
    return index;
}

static void join(mg_run *runs, int32_t a, int32_t b)
{
    a = root_of(runs, a);
    b = root_of(runs, b);
    if (a == b)
        return;
    mg_run *root = &runs[MG_MIN(a, b)];
    mg_run *other = &runs[MG_MAX(a, b)];
    other->body = root->body;
    root->samples += other->samples;
    root->least_x = MG_MIN(root->least_x, other->least_x);
    root->greatest_x = MG_MAX(root->greatest_x, other->greatest_x);
    root->greatest_y = MG_MAX(root->greatest_y, other->greatest_y);
}

static bool join_runs(mg_arena *arena, int32_t slack, mg_bodies *all)
{
    int32_t width = all->mask.rect.width;
    size_t capacity = 0;
    for (int32_t y = 0; y < all->mask.rect.height; y++) {
        const uint8_t *row = all->mask.tiles + y * all->mask.stride;
        int32_t first = all->rows[y] = (int32_t)all->count;
        int32_t above = y ? all->rows[y - 1] : 0; /* The first run above that can touch one of this row's. */
        for (const uint8_t *start = row; (start = memchr(start, MG_LAKE, (size_t)(row + width - start)));) {
            const uint8_t *end = memchr(start, 0, (size_t)(row + width - start));
            int32_t left = (int32_t)(start - row);
            int32_t right = end ? (int32_t)(end - row) : width;
            all->runs = mg_arena_grow(arena, all->runs, all->count, &capacity, sizeof(mg_run));
            if (!all->runs)
                return false;
            int32_t index = (int32_t)all->count++;
            all->runs[index] = (mg_run){y, left, right, index, right - left, left, right, y + 1};
            while (above < first && all->runs[above].right + slack <= left)
                above++;
            for (int32_t other = above; other < first && all->runs[other].left < right + slack; other++)
                join(all->runs, other, index);
            start = row + right;
        }
    }
    all->rows[all->mask.rect.height] = (int32_t)all->count;
    for (int32_t i = 0; i < (int32_t)all->count; i++)
        all->runs[i].body = root_of(all->runs, i);
    return true;
}

bool mg_bodies_find(const mg_survey *survey, mg_rect rect, int shift, int32_t level, bool corners,
                    mg_bodies *bodies)
{
    mg_arena *arena = survey->work.arena;
    *bodies = (mg_bodies){.mask = mg_canvas_new(arena, rect, shift)};
    bodies->rows = MG_TAKE(arena, int32_t, rect.height + 1);
    mg_band band = mg_band_above(level, MG_LAKE);
    return bodies->mask.tiles && bodies->rows &&
           mg_paint_field(survey->work, &bodies->mask, &survey->lake_noise, survey->lake, rect, &band, 1) &&
           join_runs(arena, corners, bodies);
}

int32_t mg_body_at(const mg_bodies *bodies, int64_t x, int64_t y)
{
    const mg_canvas *mask = &bodies->mask;
    if (!mg_rect_holds(mask->rect, x, y) || !*mg_canvas_at(mask, x, y))
        return -1;
    const mg_run *run = &bodies->runs[bodies->rows[y - mask->rect.y]];
    while (run->right <= x - mask->rect.x)
        run++;
    return run->body;
}

mg_rect mg_room_for_body(const mg_bodies *bodies, int32_t body)
{
    enum { LEAST_CELLS = 128 };
    mg_rect rect = bodies->mask.rect;
    mg_rect box = mg_body_box(bodies, body);
    /* Growing by half each time keeps the sum of the tries in proportion to the last. */
    int32_t step = MG_MAX(MG_MAX(box.width, box.height) / 2, LEAST_CELLS >> bodies->mask.shift);
    return mg_rect_between(rect.x - (box.x == rect.x) * step, rect.y - (box.y == rect.y) * step,
                           mg_rect_right(rect) + (mg_rect_right(box) == mg_rect_right(rect)) * step,
                           mg_rect_bottom(rect) + (mg_rect_bottom(box) == mg_rect_bottom(rect)) * step);
}

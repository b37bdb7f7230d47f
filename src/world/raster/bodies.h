/* Connected bodies of water on a mask, found by joining runs of samples row by row (run-based labelling with
 * union-find). */
#pragma once

#include "world/raster/canvas.h"
#include "world/terrain/survey.h"

typedef struct {
    int32_t y, left, right; /* From the mask's corner. Right is one past the end. */
    int32_t body;           /* The index of the body's first run, which holds the rest of these. */
    int32_t samples, least_x, greatest_x, greatest_y;
} mg_run;

typedef struct {
    mg_canvas mask; /* MG_LAKE or 0. */
    mg_run *runs;
    size_t count;
    int32_t *rows; /* The first run of each row, and one past the last. */
} mg_bodies;

/* The bodies where the survey's lake plane, refined to a rectangle at `shift`, is above `level`. With
 * `corners`, samples that touch at a corner are joined. False if memory runs out. */
bool mg_bodies_find(const mg_survey *survey, mg_rect rect, int shift, int32_t level, bool corners,
                    mg_bodies *bodies);

/* The body at a sample, or -1 if it is dry or off the mask. */
int32_t mg_body_at(const mg_bodies *bodies, int64_t x, int64_t y);

static inline mg_rect mg_run_rect(const mg_bodies *bodies, const mg_run *run)
{
    return (mg_rect){bodies->mask.rect.x + run->left, bodies->mask.rect.y + run->y, run->right - run->left,
                     1};
}

static inline mg_rect mg_body_box(const mg_bodies *bodies, int32_t body)
{
    const mg_run *first = &bodies->runs[body];
    return (mg_rect){bodies->mask.rect.x + first->least_x, bodies->mask.rect.y + first->y,
                     first->greatest_x - first->least_x, first->greatest_y - first->y};
}

/* The mask's rectangle, grown on each side that the body reaches. It is the same if the body is whole. */
mg_rect mg_room_for_body(const mg_bodies *bodies, int32_t body);

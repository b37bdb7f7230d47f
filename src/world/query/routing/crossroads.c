#include "world/query/routing/crossroads.h"

static bool is_same(const mg_way_end *a, const mg_way_end *b)
{
    return a->x == b->x && a->y == b->y;
}

static bool is_left_of(const mg_curve *chord, mg_position at)
{
    mg_position from = chord->points[0];
    mg_position to = chord->points[3];
    return (to.x - from.x) * (at.y - from.y) < (to.y - from.y) * (at.x - from.x);
}

static bool parts(const mg_curve *chord, const mg_curve *other)
{
    return is_left_of(chord, other->points[0]) != is_left_of(chord, other->points[3]);
}

static bool is_close_to(const mg_way *way, mg_position at)
{
    enum { CLOSE = 5 * MG_FINE };
    for (const mg_curve *chord = way->curves; chord < way->curves + way->count; chord++) {
        mg_position span = {chord->points[3].x - chord->points[0].x, chord->points[3].y - chord->points[0].y};
        mg_position off = {at.x - chord->points[0].x, at.y - chord->points[0].y};
        int64_t span2 = span.x * span.x + span.y * span.y;
        int64_t along = span.x * off.x + span.y * off.y;
        int64_t aside = span.x * off.y - span.y * off.x;
        if (span2 > 0 && along >= 0 && along <= span2 && aside * aside <= span2 * CLOSE * CLOSE)
            return true;
    }
    return false;
}

/* Two lines from one place that stay close have been joined. This finds the last point of that, if it is far
 * out. */
static bool find_fork(const mg_way *a, bool from_start, const mg_way *b, mg_position *cell)
{
    enum { FAR = 70 * MG_FINE };
    mg_position centre = from_start ? a->curves->points[0] : a->curves[a->count - 1].points[3];
    bool found = false;
    for (int32_t i = 1; i < a->count; i++) {
        mg_position knot = a->curves[from_start ? i : a->count - i].points[0];
        if (mg_steps_apart(centre, knot) < FAR)
            continue;
        if (!is_close_to(b, knot))
            break;
        *cell = (mg_position){knot.x >> MG_FINE_BITS, knot.y >> MG_FINE_BITS};
        found = true;
    }
    return found;
}

bool mg_lines_meet(const mg_way *a, const mg_way *b, mg_position *cell)
{
    if (!mg_rect_meets(a->bounds, b->bounds))
        return false;
    bool from_start = is_same(&a->from, &b->from) || is_same(&a->from, &b->to);
    if (from_start || is_same(&a->to, &b->from) || is_same(&a->to, &b->to))
        return find_fork(a, from_start, b, cell);
    for (const mg_curve *one = a->curves; one < a->curves + a->count; one++) {
        if (!mg_rect_meets(mg_line_bounds(one->points[0], one->points[3]), b->bounds))
            continue;
        for (const mg_curve *other = b->curves; other < b->curves + b->count; other++) {
            if (!parts(one, other) || !parts(other, one))
                continue;
            mg_position middle = mg_midway(one->points[0], one->points[3]);
            *cell = (mg_position){middle.x >> MG_FINE_BITS, middle.y >> MG_FINE_BITS};
            return true;
        }
    }
    return false;
}

bool mg_ways_meet(const mg_way *a, const mg_way *b, mg_rect cells, int32_t *in_a, int32_t *in_b)
{
    mg_position middle = {cells.x + cells.width / 2, cells.y + cells.height / 2};
    int64_t least = INT64_MAX;
    for (int32_t i = 0; i < a->cell_count; i++) {
        mg_position cell = mg_way_cell(a, i);
        if (!mg_rect_holds(cells, cell.x, cell.y) || mg_steps_apart(cell, middle) >= least)
            continue;
        for (int32_t j = 0; j < b->cell_count; j++) {
            if (mg_steps_apart(cell, mg_way_cell(b, j)) == 0) {
                least = mg_steps_apart(cell, middle);
                *in_a = i;
                *in_b = j;
            }
        }
    }
    return least < INT64_MAX;
}

/* Scatter. Each kind has a grid of its own, whose squares each hold one thing or cluster about half of the
 * time, so that it is neither in rows nor in clumps. Each thing is then kept if its own cell matches. */
#include "world/raster/entities.h"
#include "world/raster/habitats.h"
#include "world/raster/layers/layers.h"

typedef struct {
    mg_position at;
    uint8_t terrain;
} mark;

typedef struct {
    mg_scene *scene;
    mg_rect cells; /* The window, and its border for a kind that paints. */
    const mg_scatter_kind *kind;
    mg_habitat_test test;
    uint8_t *taken; /* For each of the cells, the number of the last kind with clusters to stand there. */
    uint8_t number;
    mark *marks; /* Painted last, so that no kind moves another. */
    size_t mark_count, mark_capacity;
} sower;

static bool sow_one(sower *s, mg_position at)
{
    mg_scene *scene = s->scene;
    const mg_scatter_kind *kind = s->kind;
    if (!mg_rect_holds(s->cells, at.x, at.y) || !mg_habitat_holds(scene, &s->test, at.x, at.y))
        return true;
    if (kind->radius) {
        uint8_t *taken = &s->taken[(at.y - s->cells.y) * s->cells.width + (at.x - s->cells.x)];
        if (*taken == s->number)
            return true;
        *taken = s->number;
    }
    if (kind->terrain != MG_NO_TERRAIN) {
        s->marks =
            mg_arena_grow(scene->survey.work.arena, s->marks, s->mark_count, &s->mark_capacity, sizeof(mark));
        if (!s->marks)
            return false;
        s->marks[s->mark_count++] = (mark){at, (uint8_t)kind->terrain};
    }
    return !(scene->wants & MG_WANT_LISTS) || !mg_rect_holds(scene->window, at.x, at.y) ||
           mg_add_entity(scene, kind->type, kind->properties, kind->id_class, at);
}

static bool is_among(const mg_point *points, int32_t count, mg_point point)
{
    for (int32_t i = 0; i < count; i++)
        if (points[i].x == point.x && points[i].y == point.y)
            return true;
    return false;
}

static bool sow_cluster(sower *s, mg_position middle, uint64_t random)
{
    int32_t radius = s->kind->radius;
    if (!mg_rect_holds(mg_rect_grow(s->cells, radius), middle.x, middle.y))
        return true;
    mg_rng rng = {random};
    mg_point offsets[MG_MAX_CLUSTER_COUNT];
    for (int32_t count = 0, wanted = mg_rng_between(&rng, s->kind->count.low, s->kind->count.high);
         count < wanted;) {
        mg_point offset = {mg_rng_between(&rng, -radius, radius), 0};
        offset.y = mg_rng_between(&rng, -radius, radius);
        if (offset.x * offset.x + offset.y * offset.y > radius * (radius + 1) ||
            is_among(offsets, count, offset))
            continue;
        offsets[count++] = offset;
        if (!sow_one(s, (mg_position){middle.x + offset.x, middle.y + offset.y}))
            return false;
    }
    return true;
}

static bool sow_kind(sower *s)
{
    enum { CHANCE_BITS = 24, PLACE_BITS = 20, PLACE_MASK = (1 << PLACE_BITS) - 1 };
    const mg_scatter_kind *kind = s->kind;
    /* Cells for each thing or cluster, times its density. */
    int64_t room = (int64_t)MG_DENSITY_CELLS * MG_DECIMAL_ONE * (kind->count.low + kind->count.high) / 2;
    int64_t side = mg_isqrt((uint64_t)(room / kind->density / 2));
    side = MG_MAX(side, 1);
    uint64_t chance = (uint64_t)((side * side * kind->density << CHANCE_BITS) / room);
    uint64_t seed = mg_salt(s->scene->survey.world->seed, kind->stream);
    mg_rect near = mg_rect_grow(s->cells, kind->radius);
    int64_t first = mg_floor_div(near.x, side);
    for (int64_t row = mg_floor_div(near.y, side); row * side <= mg_rect_bottom(near); row++) {
        for (int64_t column = first; column * side <= mg_rect_right(near); column++) {
            uint64_t random = mg_hash_at(seed, column, row);
            if (random >> (2 * PLACE_BITS) >= chance)
                continue;
            mg_position at = {column * side + ((int64_t)(random & PLACE_MASK) * side >> PLACE_BITS),
                              row * side +
                                  ((int64_t)(random >> PLACE_BITS & PLACE_MASK) * side >> PLACE_BITS)};
            if (!(kind->radius ? sow_cluster(s, at, random) : sow_one(s, at)))
                return false;
        }
    }
    return true;
}

static bool paint(mg_scene *scene)
{
    const mg_content *content = scene->survey.world->content;
    if (scene->extent < MG_WHOLE_WORLD || scene->canvas.shift > 0)
        return true;
    sower s = {.scene = scene, .cells = mg_rect_grow(scene->window, MG_BORDER)};
    for (size_t i = 0; i < content->scatter_count; i++) {
        s.kind = &content->scatter[i];
        s.number = (uint8_t)(i + 1);
        if (s.kind->density == 0 || (s.kind->terrain == MG_NO_TERRAIN && !(scene->wants & MG_WANT_LISTS)))
            continue;
        if (s.kind->radius && !s.taken &&
            !(s.taken = MG_ZEROED(scene->survey.work.arena, uint8_t, s.cells.width * s.cells.height)))
            return false;
        if (!mg_habitat_test_open(scene, &s.kind->habitat, 0, &s.test) || (s.test.possible && !sow_kind(&s)))
            return false;
    }
    for (size_t i = 0; i < s.mark_count; i++)
        *mg_canvas_at(&scene->canvas, s.marks[i].at.x, s.marks[i].at.y) = s.marks[i].terrain;
    return true;
}

const mg_layer mg_scatter_layer = {paint, NULL};

/* A deck is a straight run of water along a row or a column, with land at both ends. The search is A* over
 * the cells, in which a whole deck is one dear move. So it goes round water where that is not much further,
 * and otherwise crosses where the water is narrow. The path is then pulled taut between its decks, which
 * takes out the zigzags. */
#include "world/features/ways/bridges.h"

#include "base/heap.h"

enum {
    STRAIGHT = 5,
    DIAGONAL = 7,
    BANK_COST = 3,               /* More for a cell beside the water. */
    BRIDGE_COST = 16 * STRAIGHT, /* For each deck, */
    DECK_COST = 5 * STRAIGHT,    /* for each of its cells, */
    SEA_DECK_COST = 8 * STRAIGHT,
    ALONGSIDE_COST = 3 * STRAIGHT, /* and for each side of one that has land there. */
    CELL_BITS = 24,
    UNSEEN = UINT16_MAX,
    SETTLED = 1, /* As a total, less than any other, so that the cell is never opened again. */
};

static uint8_t tile_at(const mg_canvas *water, mg_point at)
{
    return water->tiles[at.y * water->stride + at.x];
}

static bool is_water(uint8_t tile)
{
    return (uint8_t)(tile - 1) < MG_OUT_OF_BOUNDS - 1;
}

static bool is_land_between(const mg_canvas *water, mg_point from, mg_point to)
{
    for (mg_ray ray = mg_ray_between(from, to); mg_ray_step(&ray);)
        if (tile_at(water, ray.at))
            return false;
    return true;
}

/* The first cell that is not water, in one direction. */
static mg_point bank_from(const mg_canvas *water, mg_point at, mg_point step)
{
    while (is_water(tile_at(water, at)))
        at = (mg_point){at.x + step.x, at.y + step.y};
    return at;
}

/* Whether water leads away on both sides of a deck: a ring round it then meets the water at least twice. */
static bool parts_two_banks(const mg_canvas *water, mg_point a, mg_point b)
{
    enum { MARGIN = 2, SIDES = 4 };
    mg_point low = {MG_MIN(a.x, b.x) - MARGIN, MG_MIN(a.y, b.y) - MARGIN};
    mg_point high = {MG_MAX(a.x, b.x) + MARGIN, MG_MAX(a.y, b.y) + MARGIN};
    if (!mg_on_canvas(water, low) || !mg_on_canvas(water, high))
        return false;
    const mg_point corners[SIDES + 1] = {low, {high.x, low.y}, high, {low.x, high.y}, low};
    int32_t shores = 0;
    bool was_wet = is_water(tile_at(water, low));
    for (int side = 0; side < SIDES; side++) {
        for (mg_ray ray = mg_ray_between(corners[side], corners[side + 1]); mg_ray_step(&ray);) {
            shores += was_wet != is_water(tile_at(water, ray.at));
            was_wet = is_water(tile_at(water, ray.at));
        }
    }
    return shores >= 4;
}

/* Whether it goes on in the direction of `step`, or at worst turns square. */
static bool leads_on(mg_point from, mg_point to, mg_point step)
{
    return (to.x - from.x) * step.x + (to.y - from.y) * step.y >= 0;
}

static bool try_deck(const mg_crossing *crossing, mg_point wet, mg_point step, int32_t longest, mg_path *path)
{
    const mg_canvas *water = &crossing->water;
    mg_point near = bank_from(water, wet, (mg_point){-step.x, -step.y});
    mg_point far = bank_from(water, wet, step);
    mg_point before = {near.x - step.x, near.y - step.y};
    mg_point after = {far.x + step.x, far.y + step.y};
    if (mg_cells_apart(near, far) - 1 > longest || tile_at(water, near) || tile_at(water, far) ||
        !leads_on(crossing->from, before, step) || !leads_on(after, crossing->to, step) ||
        tile_at(water, after) || !is_land_between(water, crossing->from, before) ||
        !is_land_between(water, after, crossing->to) || !parts_two_banks(water, near, far))
        return false;
    mg_path_to(path, before);
    mg_path_to(path, after);
    mg_path_to(path, crossing->to);
    return true;
}

static int32_t width_along(const mg_canvas *water, mg_point wet, mg_point step)
{
    return mg_cells_apart(bank_from(water, wet, step), bank_from(water, wet, (mg_point){-step.x, -step.y})) -
           1;
}

bool mg_bridge_directly(const mg_crossing *crossing, mg_point wet, int32_t longest, mg_path *path)
{
    mg_point span = {crossing->to.x - crossing->from.x, crossing->to.y - crossing->from.y};
    mg_point steps[] = {{span.x < 0 ? -1 : 1, 0}, {0, span.y < 0 ? -1 : 1}};
    int32_t narrowest =
        MG_MIN(width_along(&crossing->water, wet, steps[0]), width_along(&crossing->water, wet, steps[1]));
    longest = MG_MIN(longest, narrowest + narrowest / 2 + 1);
    bool down = abs(span.y) > abs(span.x);
    return tile_at(&crossing->water, wet) == MG_RIVER &&
           (try_deck(crossing, wet, steps[down], longest, path) ||
            try_deck(crossing, wet, steps[!down], longest, path));
}

typedef struct {
    const mg_crossing *crossing;
    const uint8_t *tiles;
    int32_t stride;
    uint16_t *totals;   /* UNSEEN where the search has not been. */
    int32_t *came_from; /* Indexes into the canvas, as cells are here. */
    uint8_t *far_land;  /* 1 on the land that cannot be reached from the start. */
    bool must_cross;
    mg_heap queue;
    mg_arena *arena;
} search;

static mg_point point_of(const search *s, int32_t cell)
{
    return (mg_point){cell % s->stride, cell / s->stride};
}

/* More than the least that is left, which makes the search greedy: the more so when there is no way round to
 * miss. */
static int32_t guess_to_go(const search *s, mg_point at)
{
    int32_t dx = abs(at.x - s->crossing->to.x);
    int32_t dy = abs(at.y - s->crossing->to.y);
    int32_t least = STRAIGHT * MG_MAX(dx, dy) + (DIAGONAL - STRAIGHT) * MG_MIN(dx, dy);
    return s->must_cross ? 2 * least : least + least / 4;
}

/* The first cell from `at` on that has the value, or `end`. */
static uint8_t *first_with(uint8_t value, uint8_t *at, uint8_t *end)
{
    uint8_t *found = memchr(at, value, (size_t)(end - at));
    return found ? found : end;
}

/* Takes the near bank out of `far_land` a run at a time, until that turns out to hold the goal. `stack` has
 * room for every cell. */
static void flood_near_bank(search *s, int32_t start, int32_t goal, int32_t *stack)
{
    const uint8_t *tiles = s->tiles;
    uint8_t *land = s->far_land;
    int32_t size = s->stride * s->crossing->water.rect.height;
    MG_VECTOR_LOOP
    for (int32_t i = 0; i < size; i++)
        land[i] = !tiles[i];
    int32_t count = 0;
    for (stack[count++] = start; count > 0 && land[goal];) {
        uint8_t *left = land + stack[--count];
        if (!*left)
            continue;
        uint8_t *right = first_with(0, left, land + size);
        while (left[-1])
            left--;
        memset(left, 0, (size_t)(right - left));
        for (int32_t row = -s->stride; row <= s->stride; row += 2 * s->stride)
            for (uint8_t *at = left + row, *end = right + row; (at = first_with(1, at, end)) < end;
                 at = first_with(0, at, end))
                stack[count++] = (int32_t)(at - land);
    }
    s->must_cross = land[goal];
}

static bool is_on_bank(const search *s, int32_t cell)
{
    const uint8_t *tile = s->tiles + cell;
    return tile[-1] | tile[1] | tile[-s->stride] | tile[s->stride];
}

MG_INLINE bool reach(search *s, int32_t from, mg_point at, int32_t cost)
{
    int32_t cell = at.y * s->stride + at.x;
    int32_t total = s->totals[from] + cost + is_on_bank(s, cell) * BANK_COST;
    if (s->totals[cell] <= total)
        return true;
    s->totals[cell] = (uint16_t)total;
    s->came_from[cell] = from;
    return mg_heap_push(&s->queue, s->arena,
                        (uint64_t)(total + guess_to_go(s, at)) << CELL_BITS | (uint64_t)cell);
}

/* One step, or the deck that starts with it. */
MG_INLINE bool go_straight(search *s, int32_t cell, mg_point at, mg_point step)
{
    int32_t ahead = step.y * s->stride + step.x;
    int32_t aside = step.x * s->stride + step.y;
    const uint8_t *tile = s->tiles + cell + ahead;
    /* A first deck that every way needs is free, or the search would try all of the near bank before it. */
    int32_t cost = STRAIGHT + (is_water(*tile) && !(s->must_cross && !s->far_land[cell])) * BRIDGE_COST;
    int32_t length = 1;
    for (; is_water(*tile); tile += ahead, length++)
        cost +=
            (*tile == MG_SEA ? SEA_DECK_COST : DECK_COST) + (!tile[aside] + !tile[-aside]) * ALONGSIDE_COST;
    return *tile || reach(s, cell, (mg_point){at.x + step.x * length, at.y + step.y * length}, cost);
}

/* A step, and the diagonal one clockwise from it. */
MG_INLINE bool go_towards(search *s, int32_t cell, mg_point at, mg_point step)
{
    const uint8_t *tile = s->tiles + cell;
    mg_point corner = {step.x - step.y, step.y + step.x};
    bool open = !(tile[corner.x] | tile[corner.y * s->stride] | tile[corner.y * s->stride + corner.x]);
    return go_straight(s, cell, at, step) &&
           (!open || reach(s, cell, (mg_point){at.x + corner.x, at.y + corner.y}, DIAGONAL));
}

static bool expand(search *s, int32_t cell, mg_point at)
{
    return go_towards(s, cell, at, (mg_point){1, 0}) && go_towards(s, cell, at, (mg_point){0, 1}) &&
           go_towards(s, cell, at, (mg_point){-1, 0}) && go_towards(s, cell, at, (mg_point){0, -1});
}

static bool run(search *s, int32_t start, int32_t goal)
{
    s->totals[start] = SETTLED;
    if (!expand(s, start, s->crossing->from))
        return false;
    while (s->queue.count > 0) {
        uint64_t entry = mg_heap_pop(&s->queue);
        int32_t cell = (int32_t)(entry & ((1 << CELL_BITS) - 1));
        mg_point at = point_of(s, cell);
        if (cell == goal)
            break;
        if (s->totals[cell] != SETTLED && !expand(s, cell, at))
            return false;
        s->totals[cell] = SETTLED;
    }
    return true;
}

/* A taut line keeps a cell from the water, but for its ends. */
static bool is_clear_between(const search *s, mg_point from, mg_point to)
{
    for (mg_ray ray = mg_ray_between(from, to); mg_ray_step(&ray);) {
        int32_t cell = ray.at.y * s->stride + ray.at.x;
        if (s->tiles[cell] || (ray.left > 1 && mg_cells_apart(from, ray.at) > 1 && is_on_bank(s, cell)))
            return false;
    }
    return true;
}

/* Adds the shortest way that it can see past the points, which are joined by land. */
static void pull_taut(const search *s, const mg_point *points, int32_t count, mg_path *path)
{
    for (int32_t at = 0; at < count - 1;) {
        int32_t next = count - 1;
        while (next > at + 1 && !is_clear_between(s, points[at], points[next]))
            next -= 1 + (next - at) / 8;
        mg_path_to(path, points[next]);
        at = next;
    }
}

static bool retrace(const search *s, int32_t start, int32_t goal, mg_path *path)
{
    int32_t count = 1;
    for (int32_t cell = goal; cell != start; cell = s->came_from[cell])
        count++;
    mg_point *points = MG_TAKE(s->arena, mg_point, count);
    /* A move of cost c is no more than 2c / DIAGONAL steps. */
    path->cells = MG_TAKE(s->arena, mg_point, 2 * s->totals[goal] / DIAGONAL + 2);
    if (!points || !path->cells)
        return false;
    for (int32_t cell = goal, i = count - 1; i >= 0; cell = s->came_from[cell])
        points[i--] = point_of(s, cell);
    path->cells[path->count++] = points[0];
    int32_t first = 0;
    for (int32_t i = 1; i < count; i++) {
        if (is_land_between(&s->crossing->water, points[i - 1], points[i]))
            continue;
        pull_taut(s, points + first, i - first, path);
        mg_path_to(path, points[i]);
        first = i;
    }
    pull_taut(s, points + first, count - first, path);
    return true;
}

bool mg_bridge_by_search(const mg_crossing *crossing, mg_arena *arena, mg_path *path)
{
    const mg_canvas *water = &crossing->water;
    int32_t size = water->stride * water->rect.height;
    search s = {.crossing = crossing,
                .tiles = water->tiles,
                .stride = water->stride,
                .totals = MG_TAKE(arena, uint16_t, size),
                .came_from = MG_TAKE(arena, int32_t, size),
                .far_land = MG_TAKE(arena, uint8_t, size),
                .arena = arena};
    int32_t start = crossing->from.y * s.stride + crossing->from.x;
    int32_t goal = crossing->to.y * s.stride + crossing->to.x;
    *path = (mg_path){0};
    if (!s.totals || !s.came_from || !s.far_land)
        return false;
    memset(s.totals, UINT8_MAX, (size_t)size * sizeof *s.totals);
    flood_near_bank(&s, start, goal, s.came_from);
    s.came_from[start] = start;
    return run(&s, start, goal) && (s.totals[goal] == UNSEEN || retrace(&s, start, goal, path));
}

/* A deck is a straight run of water along a row or a column, with land at both ends. The search is a wave
 * that spreads over the land a cell a tick: breadth-first search. On every other tick it also spreads
 * diagonally, so it is nearly round. Where it meets water it sends a deck across, which lands many ticks
 * later. So it goes round water where that is not much further, and otherwise crosses where the water is
 * narrow. The path is then pulled taut between its decks, which takes out the zigzags. */
#include "world/features/ways/bridges.h"

#include "base/heap.h"

enum {
    BRIDGE_TICKS = 16, /* For each deck, */
    DECK_TICKS = 5,    /* for each of its cells, */
    SEA_DECK_TICKS = 8,
    ALONGSIDE_TICKS = 3, /* and for each side of one that has land there. */
    SIDES = 4,
    DIRECTIONS = 8,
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

/* Whether water leads away on both sides of a deck. If not, the deck only clips a bend or a spring. */
static bool parts_two_banks(const mg_canvas *water, mg_point near, mg_point far, mg_point step)
{
    int32_t length = mg_cells_apart(near, far);
    int32_t away = mg_deck_surround(length - 1);
    for (int32_t side = -away; side <= away; side += 2 * away) {
        bool wet = false;
        for (int32_t i = -away; i <= length + away && !wet; i++) {
            mg_point at = {near.x + i * step.x + side * step.y, near.y + i * step.y + side * step.x};
            wet = mg_on_canvas(water, at) && is_water(tile_at(water, at));
        }
        if (!wet)
            return false;
    }
    return true;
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
        !is_land_between(water, after, crossing->to) || !parts_two_banks(water, near, far, step))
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

/* How the wave came to a cell: 1 + its direction, or one of these. */
enum { UNREACHED = 0, START = DIRECTIONS + 1, CLOSED };

/* A bank is land beside water. The wave waits a tick there, so ways keep off them if they can. */
enum { INLAND, BANK, WAITED };

/* Cells are indexes into the canvas. */
typedef struct {
    const mg_crossing *crossing;
    const uint8_t *tiles;
    int32_t stride;
    int32_t steps[DIRECTIONS]; /* The sides, and then the corners. */
    uint8_t *came, *banks;
    int32_t *queue; /* With room for every cell twice. */
    int32_t head, tail;
    mg_heap decks; /* By the tick at which they land. */
    mg_arena *arena;
} search;

enum { TICK_SHIFT = 32 };

static mg_point point_of(const search *s, int32_t cell)
{
    return (mg_point){cell % s->stride, cell / s->stride};
}

static void mark_ground(const search *s, int32_t size)
{
    const uint8_t *tiles = s->tiles;
    uint8_t *came = s->came;
    uint8_t *banks = s->banks;
    ptrdiff_t stride = s->stride;
    MG_VECTOR_LOOP
    for (ptrdiff_t i = 0; i < size; i++)
        came[i] = tiles[i] ? CLOSED : UNREACHED;
    MG_VECTOR_LOOP
    for (ptrdiff_t i = stride; i < size - stride; i++)
        banks[i] = is_water(tiles[i - 1]) | is_water(tiles[i + 1]) | is_water(tiles[i - stride]) |
                   is_water(tiles[i + stride]);
}

static bool send_decks(search *s, int32_t cell, int32_t tick)
{
    for (int side = 0; side < SIDES; side++) {
        int32_t ahead = s->steps[side];
        int32_t aside = s->steps[(side + 1) % SIDES];
        const uint8_t *tile = s->tiles + cell + ahead;
        if (!is_water(*tile))
            continue;
        int32_t landing = tick + BRIDGE_TICKS;
        for (; is_water(*tile); tile += ahead)
            landing += (*tile == MG_SEA ? SEA_DECK_TICKS : DECK_TICKS) +
                       (!tile[aside] + !tile[-aside]) * ALONGSIDE_TICKS;
        ptrdiff_t end = tile - s->tiles;
        if (s->came[end] == UNREACHED &&
            !mg_heap_push(&s->decks, s->arena,
                          (uint64_t)landing << TICK_SHIFT | (uint64_t)(end * SIDES + side)))
            return false;
    }
    return true;
}

/* No branch, since whether a cell has been reached is as good as random. Returns the queue's new end. */
MG_INLINE int32_t *reach(uint8_t *came, int32_t *tail, int32_t cell, int direction)
{
    int is_new = came[cell] == UNREACHED;
    came[cell] |= (uint8_t)(-is_new & (1 + direction));
    *tail = cell;
    return tail + is_new;
}

/* Moves the wave on by one tick. A diagonal step starts inland, so it cuts no corner. */
MG_INLINE bool spread(search *s, int32_t tick, bool diagonally)
{
    uint8_t *came = s->came;
    uint8_t *banks = s->banks;
    int32_t stride = s->stride;
    int32_t *tail = s->queue + s->tail;
    for (const int32_t *at = s->queue + s->head, *end = tail; at < end; at++) {
        int32_t cell = *at;
        uint8_t ground = banks[cell];
        if (ground == BANK) {
            banks[cell] = WAITED;
            *tail++ = cell;
            if (!send_decks(s, cell, tick))
                return false;
            continue;
        }
        tail = reach(came, tail, cell + 1, 0);
        tail = reach(came, tail, cell + stride, 1);
        tail = reach(came, tail, cell - 1, 2);
        tail = reach(came, tail, cell - stride, 3);
        if (diagonally && ground == INLAND) {
            tail = reach(came, tail, cell + stride + 1, 4);
            tail = reach(came, tail, cell + stride - 1, 5);
            tail = reach(came, tail, cell - stride - 1, 6);
            tail = reach(came, tail, cell - stride + 1, 7);
        }
    }
    s->head = s->tail;
    s->tail = (int32_t)(tail - s->queue);
    return true;
}

static bool run(search *s, int32_t start, int32_t goal)
{
    s->came[start] = START;
    s->queue[s->tail++] = start;
    for (int32_t tick = 0; s->came[goal] == UNREACHED && (s->head < s->tail || s->decks.count > 0); tick++) {
        while (s->decks.count > 0 && s->decks.items[0] >> TICK_SHIFT <= (uint64_t)tick) {
            int32_t deck = (int32_t)(uint32_t)mg_heap_pop(&s->decks);
            s->tail = (int32_t)(reach(s->came, s->queue + s->tail, deck / SIDES, deck % SIDES) - s->queue);
        }
        if (!(tick % 2 ? spread(s, tick, true) : spread(s, tick, false)))
            return false;
    }
    return true;
}

/* A taut line keeps a cell from the water, but for its ends. */
static bool is_clear_between(const search *s, mg_point from, mg_point to)
{
    for (mg_ray ray = mg_ray_between(from, to); mg_ray_step(&ray);) {
        int32_t cell = ray.at.y * s->stride + ray.at.x;
        if (s->tiles[cell] || (ray.left > 1 && mg_cells_apart(from, ray.at) > 1 && s->banks[cell]))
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

static int32_t cell_before(const search *s, int32_t cell)
{
    int32_t step = s->steps[s->came[cell] - 1];
    do
        cell -= step;
    while (s->tiles[cell]);
    return cell;
}

static bool retrace(const search *s, int32_t start, int32_t goal, mg_path *path)
{
    int32_t count = 1;
    for (int32_t cell = goal; cell != start; cell = cell_before(s, cell))
        count++;
    mg_point *points = MG_TAKE(s->arena, mg_point, count);
    if (!points)
        return false;
    int32_t steps = 0;
    points[count - 1] = point_of(s, goal);
    for (int32_t cell = goal, i = count - 2; i >= 0; i--) {
        cell = cell_before(s, cell);
        points[i] = point_of(s, cell);
        steps += mg_cells_apart(points[i], points[i + 1]);
    }
    if (!(path->cells = MG_TAKE(s->arena, mg_point, steps + 1)))
        return false;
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
    int32_t stride = water->stride;
    search s = {.crossing = crossing,
                .tiles = water->tiles,
                .stride = stride,
                .steps = {1, stride, -1, -stride, stride + 1, stride - 1, -stride - 1, -stride + 1},
                .came = MG_TAKE(arena, uint8_t, size),
                .banks = MG_TAKE(arena, uint8_t, size),
                .queue = MG_TAKE(arena, int32_t, 2 * water->rect.width * water->rect.height),
                .arena = arena};
    int32_t start = crossing->from.y * stride + crossing->from.x;
    int32_t goal = crossing->to.y * stride + crossing->to.x;
    *path = (mg_path){0};
    if (!s.came || !s.banks || !s.queue)
        return false;
    mark_ground(&s, size);
    return run(&s, start, goal) && (s.came[goal] == UNREACHED || retrace(&s, start, goal, path));
}

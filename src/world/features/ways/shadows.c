/* Ways are cut into short pieces, which are sorted into squares, so that only those close together are
 * compared. */
#include "world/features/ways/shadows.h"

enum { PIECE = 16, SQUARE_BITS = 5 };
_Static_assert(PIECE + MG_SHADOW_RADIUS < 1 << SQUARE_BITS,
               "pieces that are near lie in neighbouring squares");

/* Its box is in cells from the corner of the ground. */
typedef struct piece {
    const struct piece *next; /* In its square. */
    const mg_way *way;
    uint64_t rank;
    int32_t first, count;
    mg_point low, high;
} piece;

typedef struct {
    mg_arena *arena;
    mg_rect ground, hole, squares;
    const piece **heads;
    piece *pieces;
    size_t count;
} sorting;

uint64_t mg_way_rank(const mg_way *way)
{
    enum { CLASS_BITS = 2 };
    uint64_t class = way->from.kind == MG_END_LANDMARK ? 0
                     : way->terrain == MG_ROAD         ? 3
                     : way->to.kind == MG_END_CITY     ? 2
                                                       : 1;
    return class << (64 - CLASS_BITS) | mg_way_key(way) >> CLASS_BITS;
}

static const piece **square_of(const sorting *s, const piece *p)
{
    int32_t column = (p->low.x + p->high.x) >> (SQUARE_BITS + 1);
    int32_t row = (p->low.y + p->high.y) >> (SQUARE_BITS + 1);
    return s->heads + (row - s->squares.y) * s->squares.width + (column - s->squares.x);
}

static void cut_way(sorting *s, const mg_way *way)
{
    uint64_t rank = mg_way_rank(way);
    mg_rect near = mg_rect_grow(s->ground, PIECE);
    mg_rect unused = mg_rect_grow(s->hole, -(PIECE + MG_SHADOW_RADIUS));
    bool has_hole = MG_MIN(unused.width, unused.height) > 0;
    for (int32_t first = 0; first < way->cell_count; first += PIECE) {
        mg_position start = mg_way_cell(way, first);
        if (!mg_rect_holds(near, start.x, start.y) || (has_hole && mg_rect_holds(unused, start.x, start.y)))
            continue;
        int32_t count = MG_MIN(PIECE, way->cell_count - first);
        mg_rect box = mg_way_cell_bounds(way, first, first + count - 1);
        if (!mg_rect_meets(box, s->ground))
            continue;
        mg_point low = {(int32_t)(box.x - s->ground.x), (int32_t)(box.y - s->ground.y)};
        piece *p = &s->pieces[s->count++];
        *p = (piece){NULL, way, rank, first, count, low, {low.x + box.width - 1, low.y + box.height - 1}};
        p->next = *square_of(s, p);
        *square_of(s, p) = p;
    }
}

static bool are_near(const piece *a, const piece *b)
{
    return (a->low.x - b->high.x <= MG_SHADOW_RADIUS) & (b->low.x - a->high.x <= MG_SHADOW_RADIUS) &
           (a->low.y - b->high.y <= MG_SHADOW_RADIUS) & (b->low.y - a->high.y <= MG_SHADOW_RADIUS);
}

static void compare(const piece *lower, const piece *higher, mg_nearness *nearness)
{
    const mg_point *cells = lower->way->cells + lower->first;
    mg_position corner = mg_way_cell(lower->way, lower->first);
    int16_t xs[PIECE] = {0};
    int16_t ys[PIECE] = {0};
    for (int32_t i = 0; i < lower->count; i++) {
        xs[i] = (int16_t)(cells[i].x - cells->x);
        ys[i] = (int16_t)(cells[i].y - cells->y);
    }
    /* The index rides in the low bits of the distance, so one minimum finds both. */
    int16_t nearest[PIECE];
    for (int32_t i = 0; i < PIECE; i++)
        nearest[i] = MG_NOT_NEAR * PIECE;
    for (int32_t other = 0; other < higher->count; other++) {
        mg_position cell = mg_way_cell(higher->way, higher->first + other);
        int16_t x = (int16_t)(cell.x - corner.x);
        int16_t y = (int16_t)(cell.y - corner.y);
        MG_VECTOR_LOOP
        for (int32_t i = 0; i < PIECE; i++) {
            int16_t dx = (int16_t)(xs[i] - x);
            int16_t dy = (int16_t)(ys[i] - y);
            int16_t distance2 = (int16_t)(dx * dx + dy * dy);
            int16_t key = (int16_t)(MG_MIN(distance2, (int16_t)MG_NOT_NEAR) * PIECE + other);
            nearest[i] = MG_MIN(nearest[i], key);
        }
    }
    for (int32_t i = 0; i < lower->count; i++) {
        mg_nearness found = {(int16_t)(higher->first + (uint16_t)nearest[i] % PIECE),
                             (int16_t)((uint16_t)nearest[i] / PIECE)};
        mg_nearness *kept = &nearness[lower->first + i];
        if (found.distance2 < kept->distance2 ||
            (found.distance2 == kept->distance2 && found.index < kept->index))
            *kept = found;
    }
}

/* The lower way's pieces come in order, so its part that is near only ever grows at the end. */
static mg_neighbour *neighbour_for(mg_arena *arena, const piece *lower, const mg_way *higher,
                                   mg_neighbour **list)
{
    mg_neighbour *found = *list;
    while (found && found->way != higher)
        found = found->next;
    if (!found) {
        mg_nearness *nearness = MG_TAKE(arena, mg_nearness, lower->way->cell_count);
        if (!nearness || !(found = MG_TAKE(arena, mg_neighbour, 1)))
            return NULL;
        *found = (mg_neighbour){*list, higher, lower->first, lower->first - 1, nearness};
        *list = found;
    }
    while (found->last < lower->first + lower->count - 1)
        found->nearness[++found->last] = (mg_nearness){0, MG_NOT_NEAR};
    return found;
}

static bool compare_all(const sorting *s, const piece *lower, mg_neighbour **list)
{
    mg_rect box = mg_rect_between(s->ground.x + lower->low.x, s->ground.y + lower->low.y,
                                  s->ground.x + lower->high.x, s->ground.y + lower->high.y);
    if (mg_rect_covers(s->hole, box))
        return true;
    const piece *const *middle = square_of(s, lower);
    for (int32_t row = -1; row <= 1; row++) {
        for (int32_t column = -1; column <= 1; column++) {
            for (const piece *other = middle[row * s->squares.width + column]; other; other = other->next) {
                if (other->rank <= lower->rank || !are_near(lower, other))
                    continue;
                const mg_neighbour *neighbour = neighbour_for(s->arena, lower, other->way, list);
                if (!neighbour)
                    return false;
                compare(lower, other, neighbour->nearness);
            }
        }
    }
    return true;
}

mg_neighbour **mg_find_neighbours(const mg_ways *ways, mg_rect cells, mg_rect hole, mg_arena *arena)
{
    sorting s = {.arena = arena, .ground = mg_rect_grow(cells, MG_SHADOW_RADIUS), .hole = hole};
    s.squares =
        mg_rect_grow(mg_rect_coarser((mg_rect){0, 0, s.ground.width, s.ground.height}, SQUARE_BITS), 2);
    size_t most = 0;
    for (size_t i = 0; i < ways->count; i++)
        most += (size_t)ways->items[i].cell_count / PIECE + 1;
    s.heads = MG_ZEROED(arena, const piece *, s.squares.width *s.squares.height);
    s.pieces = MG_TAKE(arena, piece, most);
    mg_neighbour **lists = MG_ZEROED(arena, mg_neighbour *, ways->count);
    if (!s.heads || !s.pieces || !lists)
        return NULL;
    for (size_t i = 0; i < ways->count; i++)
        cut_way(&s, &ways->items[i]);
    for (size_t i = 0; i < s.count; i++)
        if (!compare_all(&s, &s.pieces[i], &lists[s.pieces[i].way - ways->items]))
            return NULL;
    return lists;
}

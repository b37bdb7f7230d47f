/* Ways are cut into short pieces, which are sorted into squares, so that only those close together are
 * compared. */
#include "world/features/ways/shadows.h"

enum { PIECE = 16, SQUARE_BITS = 5 };
_Static_assert(PIECE + MG_SHADOW_RADIUS < 1 << SQUARE_BITS,
               "pieces that are near lie in neighbouring squares");
_Static_assert(2 * (2 * PIECE + MG_SHADOW_RADIUS) * (2 * PIECE + MG_SHADOW_RADIUS) * PIECE < UINT16_MAX,
               "their distances fit 16 bits, with an index");

/* Positions are in cells from the corner of the ground. */
typedef struct {
    const mg_way *way;
    uint64_t rank;
    int32_t first, count;
    int32_t square;
    mg_point low, high;
    int16_t xs[PIECE], ys[PIECE]; /* The last cell fills any spare places. */
} piece;

typedef struct {
    mg_arena *arena;
    mg_rect ground, squares;
    piece *pieces; /* Way by way. */
    size_t count;
    const piece **sorted; /* Square by square. */
    int32_t *starts;      /* In `sorted`, for each square. */
    const piece **near;   /* Room for all. */
    const mg_way *ways;
    mg_neighbour **lists;
    bool *failed;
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

MG_INLINE void fill_piece(const sorting *s, piece *p)
{
    const mg_point *cells = p->way->cells + p->first;
    mg_point padded[PIECE];
    if (p->count < PIECE) {
        for (int32_t i = 0; i < PIECE; i++)
            padded[i] = cells[MG_MIN(i, p->count - 1)];
        cells = padded;
    }
    mg_point start = {(int32_t)(p->way->from.x - s->ground.x), (int32_t)(p->way->from.y - s->ground.y)};
    mg_point low = {INT32_MAX, INT32_MAX};
    mg_point high = {INT32_MIN, INT32_MIN};
    MG_SHORT_VECTOR_LOOP
    for (int32_t i = 0; i < PIECE; i++) {
        int32_t x = start.x + cells[i].x;
        int32_t y = start.y + cells[i].y;
        p->xs[i] = (int16_t)x;
        p->ys[i] = (int16_t)y;
        low = (mg_point){MG_MIN(low.x, x), MG_MIN(low.y, y)};
        high = (mg_point){MG_MAX(high.x, x), MG_MAX(high.y, y)};
    }
    p->low = low;
    p->high = high;
    int32_t column = ((low.x + high.x) >> (SQUARE_BITS + 1)) - (int32_t)s->squares.x;
    int32_t row = ((low.y + high.y) >> (SQUARE_BITS + 1)) - (int32_t)s->squares.y;
    p->square = row * s->squares.width + column;
}

static void cut_way(sorting *s, const mg_way *way)
{
    uint64_t rank = mg_way_rank(way);
    mg_rect near = mg_rect_grow(s->ground, PIECE);
    for (int32_t first = 0; first < way->cell_count; first += PIECE) {
        mg_position start = mg_way_cell(way, first);
        piece *p = &s->pieces[s->count];
        p->way = way;
        p->rank = rank;
        p->first = first;
        p->count = MG_MIN(PIECE, way->cell_count - first);
        s->count += mg_rect_holds(near, start.x, start.y);
    }
}

/* A counting sort. Each square's count is first kept two places on, so that placing leaves its start. */
MG_INLINE void sort_pieces(const sorting *s)
{
    for (size_t i = 0; i < s->count; i++) {
        fill_piece(s, &s->pieces[i]);
        s->starts[s->pieces[i].square + 2]++;
    }
    for (int32_t square = 0, sum = 0; square < s->squares.width * s->squares.height + 2; square++)
        s->starts[square] = sum += s->starts[square];
    for (size_t i = 0; i < s->count; i++)
        s->sorted[s->starts[s->pieces[i].square + 1]++] = &s->pieces[i];
}

/* Whether the piece's box meets that from `low` to `high`. */
MG_INLINE bool meets(const piece *p, mg_point low, mg_point high)
{
    return ((p->high.x - low.x) | (p->high.y - low.y) | (high.x - p->low.x) | (high.y - p->low.y)) >= 0;
}

/* The index rides in the low bits of the distance, so one minimum finds both. */
MG_INLINE uint16_t key_of(const piece *lower, int32_t cell, const piece *higher, int32_t other)
{
    int16_t dx = (int16_t)(lower->xs[cell] - higher->xs[other]);
    int16_t dy = (int16_t)(lower->ys[cell] - higher->ys[other]);
    return (uint16_t)((uint16_t)(dx * dx + dy * dy) * PIECE + other);
}

MG_INLINE void compare(const piece *lower, const piece *higher, mg_nearness *nearness)
{
    enum { INDEX_BITS = 16 };
    uint16_t nearest[PIECE];
    for (int32_t i = 0; i < PIECE; i++)
        nearest[i] = MG_NOT_NEAR * PIECE;
    for (int32_t other = 0; other < PIECE; other += 2) {
        MG_SHORT_VECTOR_LOOP
        for (int32_t i = 0; i < PIECE; i++) {
            uint16_t even = key_of(lower, i, higher, other);
            uint16_t odd = key_of(lower, i, higher, other + 1);
            uint16_t less = MG_MIN(even, odd);
            nearest[i] = MG_MIN(nearest[i], less);
        }
    }
    int32_t first = higher->first;
    MG_SHORT_VECTOR_LOOP
    for (int32_t i = 0; i < PIECE; i++) {
        int32_t found = nearest[i] / PIECE << INDEX_BITS | (first + nearest[i] % PIECE);
        int32_t least = MG_MIN(found, nearness[i].distance2 << INDEX_BITS | nearness[i].index);
        nearness[i] = (mg_nearness){(int16_t)least, (int16_t)(least >> INDEX_BITS)};
    }
}

/* The lower way's pieces come in order, so its part that is near only ever grows at the end. */
MG_INLINE mg_neighbour *neighbour_for(mg_arena *arena, const piece *lower, const mg_way *higher,
                                      mg_neighbour **list)
{
    mg_neighbour *found = *list;
    while (found && found->way != higher)
        found = found->next;
    if (!found) {
        mg_nearness *nearness = MG_TAKE(arena, mg_nearness, lower->way->cell_count + PIECE);
        if (!nearness || !(found = MG_TAKE(arena, mg_neighbour, 1)))
            return NULL;
        *found = (mg_neighbour){*list, higher, lower->first, lower->first - 1, nearness};
        *list = found;
    }
    for (int32_t next = found->last + 1; next <= lower->first; next += PIECE)
        for (int32_t i = 0; i < PIECE; i++)
            found->nearness[next + i] = (mg_nearness){0, MG_NOT_NEAR};
    found->last = lower->first + lower->count - 1;
    return found;
}

MG_INLINE bool compare_all(const sorting *s, const piece *lower)
{
    mg_rect box = mg_rect_between(s->ground.x + lower->low.x, s->ground.y + lower->low.y,
                                  s->ground.x + lower->high.x, s->ground.y + lower->high.y);
    if (!mg_rect_meets(box, s->ground))
        return true;
    mg_point low = {lower->low.x - MG_SHADOW_RADIUS, lower->low.y - MG_SHADOW_RADIUS};
    mg_point high = {lower->high.x + MG_SHADOW_RADIUS, lower->high.y + MG_SHADOW_RADIUS};
    uint64_t rank = lower->rank;
    const piece **near = s->near;
    size_t count = 0;
    for (int32_t row = -1; row <= 1; row++) {
        const int32_t *starts = s->starts + lower->square + row * s->squares.width;
        for (const piece **at = s->sorted + starts[-1], **end = s->sorted + starts[2]; at < end; at++) {
            const piece *other = near[count] = *at;
            count += (other->rank > rank) & meets(other, low, high);
        }
    }
    for (size_t i = 0; i < count; i++) {
        mg_neighbour *found = neighbour_for(s->arena, lower, near[i]->way, &s->lists[lower->way - s->ways]);
        if (!found)
            return false;
        compare(lower, near[i], found->nearness + lower->first);
    }
    return true;
}

MG_INLINE void compare_pieces_body(const sorting *s)
{
    sort_pieces(s);
    for (size_t i = 0; i < s->count && !*s->failed; i++)
        *s->failed = !compare_all(s, &s->pieces[i]);
}
MG_KERNEL(compare_pieces, sorting)

mg_neighbour **mg_find_neighbours(mg_work work, const mg_ways *ways, mg_rect cells)
{
    mg_arena *arena = work.arena;
    bool failed = false;
    sorting s = {.arena = arena,
                 .ground = mg_rect_grow(cells, MG_SHADOW_RADIUS),
                 .ways = ways->items,
                 .failed = &failed};
    s.squares =
        mg_rect_grow(mg_rect_coarser((mg_rect){0, 0, s.ground.width, s.ground.height}, SQUARE_BITS), 2);
    size_t most = 0;
    for (size_t i = 0; i < ways->count; i++)
        most += (size_t)ways->items[i].cell_count / PIECE + 1;
    s.starts = MG_ZEROED(arena, int32_t, s.squares.width * s.squares.height + 2);
    s.pieces = MG_TAKE(arena, piece, most);
    s.sorted = MG_TAKE(arena, const piece *, most);
    s.near = MG_TAKE(arena, const piece *, most);
    s.lists = MG_ZEROED(arena, mg_neighbour *, ways->count);
    if (!s.starts || !s.pieces || !s.sorted || !s.near || !s.lists)
        return NULL;
    for (size_t i = 0; i < ways->count; i++)
        cut_way(&s, &ways->items[i]);
    compare_pieces(work.simd, &s);
    return failed ? NULL : s.lists;
}

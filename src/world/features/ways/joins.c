/* Ways are ranked: roads, then sites' trails, forest trails and landmarks' spurs. Each cell of a way notes
 * the highest way that passes near it, and a run of cells that note the same one, without being on it, is a
 * shadow. A cell of a shadow is a port if it is close, with land between. From the first port of a chain to
 * the last, the way moves over.
 *
 *     #####################          #####################
 *        ,,,,,,,,,,,,,                     ,,      ,,
 *     ,,,,           ,,,,,           ,,,,,,,        ,,,,,,
 *
 * It moves to where the higher way lay before any joins, so that no join waits on another, and each depends
 * only on the cells within MG_JOIN_REACH. */
#include "world/features/ways/joins.h"

#include "world/features/ways/path.h"

enum {
    SHADOW_RADIUS = 6,
    PORT_RADIUS = 5,
    LONGEST_GAP = 14,    /* Steps between the ports of a chain. */
    SHORTEST_CHAIN = 11, /* More than a way spends on either side of one that it crosses. */
    LONGEST_JUMP = 6,    /* Of the nearest cell along the higher way, for one step along the lower. */
    SLANT = 5,           /* Steps by which a way moves on as it moves over. */
    INFLUENCE = SHADOW_RADIUS + LONGEST_JUMP / 2,

    PIECE = 16,
    SQUARE_BITS = 5,
};

_Static_assert(MG_JOIN_REACH >= INFLUENCE + SHORTEST_CHAIN + LONGEST_GAP + 2 * SHADOW_RADIUS,
               "a chain is seen whole, or is long");
_Static_assert(MG_JOIN_SIDE_REACH > 2 * SHADOW_RADIUS, "what the higher way notes is seen");
_Static_assert(PIECE + SHADOW_RADIUS < 1 << SQUARE_BITS, "pieces that are near lie in neighbouring squares");

/* A few cells of a way, from the corner of the ground that is looked at. */
typedef struct piece {
    const struct piece *next; /* In its square. */
    const mg_way *way;
    uint64_t rank;
    int32_t first, count;
    mg_point low, high;
    int16_t xs[PIECE], ys[PIECE]; /* From `low`. The last cell fills the rest. */
} piece;

/* What a cell notes. */
typedef struct {
    const piece *higher; /* NULL for none. */
    int32_t index;       /* Of that way's nearest cell. */
    int32_t distance2;
} note;

typedef struct {
    const mg_waters *waters;
    mg_arena *arena;
    mg_rect cells, ground;
    mg_rect squares;
    const piece **heads;
    const mg_way *ways;
    note **notes; /* For each way; NULL if it has none. */
} joining;

static uint64_t rank_of(const mg_way *way)
{
    enum { CLASS_BITS = 2 };
    uint64_t class = way->from.kind == MG_END_LANDMARK ? 0
                     : way->terrain == MG_ROAD         ? 3
                     : way->to.kind == MG_END_CITY     ? 2
                                                       : 1;
    return class << (64 - CLASS_BITS) | mg_way_key(way) >> CLASS_BITS;
}

static const piece **square_of(const joining *j, const piece *p)
{
    int32_t column = (p->low.x + p->high.x) >> (SQUARE_BITS + 1);
    int32_t row = (p->low.y + p->high.y) >> (SQUARE_BITS + 1);
    return j->heads + (row - j->squares.y) * j->squares.width + (column - j->squares.x);
}

/* False if it lies off the ground. */
static bool cut_piece(const joining *j, const mg_way *way, int32_t first, piece *p)
{
    mg_position start = mg_way_cell(way, first);
    if (!mg_rect_holds(mg_rect_grow(j->ground, PIECE), start.x, start.y))
        return false;
    p->way = way;
    p->first = first;
    p->count = MG_MIN(PIECE, way->cell_count - first);
    mg_rect box = mg_way_cell_bounds(way, first, first + p->count - 1);
    p->low = (mg_point){(int32_t)(box.x - j->ground.x), (int32_t)(box.y - j->ground.y)};
    p->high = (mg_point){p->low.x + box.width - 1, p->low.y + box.height - 1};
    for (int32_t i = 0; i < PIECE; i++) {
        mg_position cell = mg_way_cell(way, first + MG_MIN(i, p->count - 1));
        p->xs[i] = (int16_t)(cell.x - box.x);
        p->ys[i] = (int16_t)(cell.y - box.y);
    }
    return mg_rect_meets(box, j->ground);
}

static bool are_near(const piece *a, const piece *b)
{
    return (a->low.x - b->high.x <= SHADOW_RADIUS) & (b->low.x - a->high.x <= SHADOW_RADIUS) &
           (a->low.y - b->high.y <= SHADOW_RADIUS) & (b->low.y - a->high.y <= SHADOW_RADIUS);
}

static bool is_better(note candidate, note old)
{
    if (!old.higher || candidate.higher->rank != old.higher->rank)
        return !old.higher || candidate.higher->rank > old.higher->rank;
    return candidate.distance2 != old.distance2 ? candidate.distance2 < old.distance2
                                                : candidate.index < old.index;
}

static void take_notes(const piece *lower, const piece *higher, note *notes)
{
    enum { FAR = SHADOW_RADIUS * SHADOW_RADIUS + 1 };
    /* The index rides in the low bits of the distance, so one minimum finds both. */
    int16_t nearest[PIECE];
    for (int32_t i = 0; i < PIECE; i++)
        nearest[i] = FAR * PIECE;
    for (int32_t other = 0; other < higher->count; other++) {
        int16_t x = (int16_t)(higher->xs[other] + higher->low.x - lower->low.x);
        int16_t y = (int16_t)(higher->ys[other] + higher->low.y - lower->low.y);
        MG_VECTOR_LOOP
        for (int32_t i = 0; i < PIECE; i++) {
            int16_t dx = (int16_t)(lower->xs[i] - x);
            int16_t dy = (int16_t)(lower->ys[i] - y);
            int16_t distance2 = (int16_t)(dx * dx + dy * dy);
            int16_t key = (int16_t)(MG_MIN(distance2, (int16_t)FAR) * PIECE + other);
            nearest[i] = MG_MIN(nearest[i], key);
        }
    }
    for (int32_t i = 0; i < lower->count; i++) {
        note candidate = {higher, higher->first + nearest[i] % PIECE, nearest[i] / PIECE};
        if (candidate.distance2 < FAR && is_better(candidate, notes[i]))
            notes[i] = candidate;
    }
}

/* Sets `*notes` only if there is something to note. */
static bool note_piece(const joining *j, const piece *lower, note **notes)
{
    const piece *const *middle = square_of(j, lower);
    for (int32_t i = 0; i < 9; i++) {
        for (const piece *other = middle[(i / 3 - 1) * j->squares.width + i % 3 - 1]; other;
             other = other->next) {
            if (other->rank <= lower->rank || !are_near(lower, other))
                continue;
            if (!*notes && !(*notes = MG_ZEROED(j->arena, note, lower->way->cell_count)))
                return false;
            take_notes(lower, other, *notes + lower->first);
        }
    }
    return true;
}

/* One way while it is being laid anew. */
typedef struct {
    const mg_way *way;
    const note *notes;
    mg_path laid;
    int32_t copied; /* How many of the way's cells `laid` stands for. */

    /* The shadow in hand. */
    int32_t first, last;
    const mg_way *higher;
    const note *notes_of_higher;
    mg_canvas water;
} mover;

static bool continues(note a, note b)
{
    return a.higher && b.higher && a.higher->way == b.higher->way && abs(a.index - b.index) <= LONGEST_JUMP;
}

static mg_point cell_of_higher(const mover *m, int32_t index)
{
    mg_position cell = mg_way_cell(m->higher, index);
    return (mg_point){(int32_t)(cell.x - m->way->from.x), (int32_t)(cell.y - m->way->from.y)};
}

static bool is_wet(const mover *m, mg_point cell)
{
    return m->water.tiles && *mg_canvas_at(&m->water, m->way->from.x + cell.x, m->way->from.y + cell.y);
}

static bool is_dry_between(const mover *m, mg_point from, mg_point to)
{
    bool dry = !is_wet(m, from);
    for (mg_ray ray = mg_ray_between(from, to); dry && m->water.tiles && mg_ray_step(&ray);)
        dry = !is_wet(m, ray.at);
    return dry;
}

/* A way must not move to cells that their own way leaves. */
static bool may_move(const note *notes, int32_t index)
{
    return notes && notes[index].distance2 > 0 && notes[index].distance2 <= PORT_RADIUS * PORT_RADIUS;
}

static bool is_port(const mover *m, int32_t index)
{
    note n = m->notes[index];
    mg_point own = m->way->cells[index];
    mg_point other = cell_of_higher(m, n.index);
    return n.distance2 == 0 ||
           (!may_move(m->notes_of_higher, n.index) && n.distance2 <= PORT_RADIUS * PORT_RADIUS &&
            is_dry_between(m, own, other) && is_dry_between(m, other, own));
}

/* The cell of the higher way to which a port leads: a little way into the chain if there is land between. */
static int32_t landing_of(const mover *m, int32_t port, int32_t inward)
{
    if (m->notes[port].distance2 == 0)
        return m->notes[port].index;
    int32_t slanted = m->notes[port + inward * SLANT].index;
    mg_point own = m->way->cells[port];
    mg_point other = cell_of_higher(m, slanted);
    return is_dry_between(m, own, other) && is_dry_between(m, other, own) ? slanted : m->notes[port].index;
}

static void copy_up_to(mover *m, int32_t end)
{
    while (m->copied < end)
        mg_path_step(&m->laid, m->way->cells[m->copied++]);
}

static void move_over(mover *m, int32_t first, int32_t last)
{
    bool braid = m->notes[first].distance2 == 0 && m->notes[last].distance2 == 0;
    if (last - first < (braid ? 1 : SHORTEST_CHAIN))
        return;
    int32_t at = landing_of(m, first, 1);
    int32_t end = landing_of(m, last, -1);
    copy_up_to(m, first + 1);
    mg_path_to(&m->laid, cell_of_higher(m, at));
    while (at != end) {
        at += at < end ? 1 : -1;
        mg_path_step(&m->laid, cell_of_higher(m, at));
    }
    mg_path_to(&m->laid, m->way->cells[last]);
    m->copied = last + 1;
}

static void move_chains(mover *m)
{
    int32_t first = -1;
    int32_t last = -1;
    for (int32_t i = m->first; i <= m->last; i++) {
        if (!is_port(m, i))
            continue;
        if (first >= 0 && i - last > LONGEST_GAP) {
            move_over(m, first, last);
            first = -1;
        }
        first = first < 0 ? i : first;
        last = i;
    }
    if (first >= 0)
        move_over(m, first, last);
}

/* The shadow runs from `first` to `last`, which take in the cell at either end where the ways meet, if they
 * do. */
static bool move_shadow(joining *j, mover *m)
{
    bool braid = m->notes[m->first].distance2 == 0 && m->notes[m->last].distance2 == 0;
    if (!braid && m->last - m->first < SHORTEST_CHAIN)
        return true;
    mg_rect box = mg_way_cell_bounds(m->way, m->first, m->last);
    if (!mg_rect_meets(mg_rect_grow(box, INFLUENCE), j->cells))
        return true;
    m->higher = m->notes[m->first].higher->way;
    m->notes_of_higher = j->notes[m->higher - j->ways];
    mg_arena_mark mark = mg_arena_here(j->arena);
    if (!mg_waters_paint(j->waters, mg_rect_grow(box, SHADOW_RADIUS), &m->water))
        return false;
    move_chains(m);
    mg_arena_rewind(j->arena, mark);
    return true;
}

/* No fewer than the way's cells after its joins. */
static int32_t most_cells(const mg_way *way, const note *notes)
{
    int32_t most = way->cell_count;
    for (int32_t i = 1; i < way->cell_count; i++)
        if (continues(notes[i - 1], notes[i]))
            most += abs(notes[i].index - notes[i - 1].index) + (notes[i].distance2 > 0) * SHADOW_RADIUS;
    return most;
}

static bool move_way(joining *j, const mg_way *way, const note *notes, mg_path *laid)
{
    mover m = {way, notes, .laid.cells = MG_TAKE(j->arena, mg_point, most_cells(way, notes))};
    if (!m.laid.cells)
        return false;
    for (int32_t i = 0; i < way->cell_count; i++) {
        if (notes[i].distance2 == 0)
            continue;
        m.first = i - (i > 0 && notes[i - 1].distance2 == 0 && continues(notes[i - 1], notes[i]));
        while (i + 1 < way->cell_count && notes[i].distance2 > 0 && continues(notes[i], notes[i + 1]))
            i++;
        m.last = i;
        if (!move_shadow(j, &m))
            return false;
    }
    if (m.copied > 0) {
        copy_up_to(&m, way->cell_count);
        *laid = m.laid;
    }
    return true;
}

/* In the order of their ways. */
static piece *cut_pieces(joining *j, const mg_ways *ways, size_t *count)
{
    size_t most = 0;
    for (size_t i = 0; i < ways->count; i++)
        most += (size_t)ways->items[i].cell_count / PIECE + 1;
    piece *pieces = MG_TAKE(j->arena, piece, most);
    *count = 0;
    for (size_t i = 0; pieces && i < ways->count; i++) {
        uint64_t rank = rank_of(&ways->items[i]);
        for (int32_t first = 0; first < ways->items[i].cell_count; first += PIECE) {
            piece *p = &pieces[*count];
            if (!cut_piece(j, &ways->items[i], first, p))
                continue;
            p->rank = rank;
            p->next = *square_of(j, p);
            *square_of(j, p) = p;
            ++*count;
        }
    }
    return pieces;
}

static bool note_all(joining *j, const mg_ways *ways)
{
    j->squares =
        mg_rect_grow(mg_rect_coarser((mg_rect){0, 0, j->ground.width, j->ground.height}, SQUARE_BITS), 2);
    j->heads = MG_ZEROED(j->arena, const piece *, j->squares.width * j->squares.height);
    j->notes = MG_ZEROED(j->arena, note *, ways->count);
    size_t count = 0;
    const piece *pieces = j->heads && j->notes ? cut_pieces(j, ways, &count) : NULL;
    for (size_t i = 0; i < count; i++)
        if (!note_piece(j, &pieces[i], &j->notes[pieces[i].way - ways->items]))
            return false;
    return pieces;
}

bool mg_join_ways(const mg_waters *waters, mg_rect cells, mg_rect fitted, mg_ways *ways)
{
    mg_arena *arena = waters->survey->work.arena;
    joining j = {waters, arena, cells, fitted, .ways = ways->items};
    mg_path *laid = MG_ZEROED(arena, mg_path, ways->count);
    if (!laid || !note_all(&j, ways))
        return false;
    for (size_t i = 0; i < ways->count; i++)
        if (j.notes[i] && !move_way(&j, &ways->items[i], j.notes[i], &laid[i]))
            return false;
    for (size_t i = 0; i < ways->count; i++) {
        if (laid[i].cells) {
            ways->items[i].cells = laid[i].cells;
            ways->items[i].cell_count = laid[i].count;
        }
    }
    return true;
}

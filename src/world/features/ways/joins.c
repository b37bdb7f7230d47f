/* A claimed way moves over to the way that claims it, which may itself be moving over to a third. So it is
 * done twice: first to the other ways as they lay, and then to where the first round took them. Stopping
 * there keeps each join dependent only on the ways nearby.
 *
 *     #####################          #####################
 *        ,,,,,,,,,,,,,                     ,,      ,,
 *     ,,,,           ,,,,,           ,,,,,,,        ,,,,,,
 */
#include "world/features/ways/joins.h"

enum {
    SLANT = 2, /* Steps by which a way moves on as it moves over. */
    FURTHEST_MOVE =
        MG_CLAIM_RADIUS + SLANT, /* A way that has gone further than this is no longer beside it. */
    LONGEST_WALK = MG_LONGEST_JUMP + SLANT, /* Along the higher way, for one cell of the lower. */
    MOST_FOR_A_CLAIM = 6 * MG_JOIN_STRAY,   /* Steps: to the higher way and back, on a slant. */
};

_Static_assert(FURTHEST_MOVE + LONGEST_WALK / 2 <= MG_JOIN_STRAY, "no cell strays further");

/* Where a way lies after a round. Its cells are counted from its own start. */
typedef struct {
    mg_path path;
    int32_t *places; /* For each cell that it had, an index into the path; NULL if it has not moved. */
} course;

/* One way while it is being laid anew. */
typedef struct {
    const mg_waters *waters;
    const mg_way *ways, *way;
    const course *courses; /* To move to, for each way. */
    const mg_claim *claims;
    course laid;
    bool failed;
} mover;

/* A place on the course of a higher way. */
typedef struct {
    const mg_way *way; /* NULL for none. */
    int32_t place;
} target;

static mg_point cell_of(const mover *m, target t)
{
    return mg_way_cell_for(m->way, t.way, m->courses[t.way - m->ways].path.cells[t.place]);
}

/* Where a cell moves to. */
static target target_of(const mover *m, int32_t index)
{
    if (index < 0 || index >= m->way->cell_count || !m->claims[index].higher)
        return (target){0};
    mg_claim claim = m->claims[index];
    const course *higher = &m->courses[claim.higher - m->ways];
    if (!higher->places)
        return (target){claim.higher, claim.index};
    target moved = {claim.higher, MG_MIN(higher->places[claim.index], higher->path.count - 1)};
    return mg_distance2(cell_of(m, moved), m->way->cells[index]) <= FURTHEST_MOVE * FURTHEST_MOVE
               ? moved
               : (target){0};
}

static bool leads_to(target a, target b)
{
    return a.way == b.way && abs(a.place - b.place) <= LONGEST_WALK;
}

static bool is_dry_between(mover *m, mg_point a, mg_point b)
{
    mg_rect cells = mg_rect_between(m->way->from.x + MG_MIN(a.x, b.x), m->way->from.y + MG_MIN(a.y, b.y),
                                    m->way->from.x + MG_MAX(a.x, b.x), m->way->from.y + MG_MAX(a.y, b.y));
    mg_canvas water = {0};
    m->failed |= !mg_waters_paint(m->waters, cells, &water);
    return mg_is_dry_between(&water, m->way, a, b);
}

/* The cell whose target a way makes for as it enters or leaves at `port`: a little way on towards `other`, if
 * there is land between. */
static int32_t slanted(mover *m, int32_t port, int32_t other)
{
    mg_point own = m->way->cells[port];
    int32_t further = other > port ? port + SLANT : port - SLANT;
    return abs(other - port) >= 2 * SLANT && !mg_same_cell(own, cell_of(m, target_of(m, port))) &&
                   is_dry_between(m, own, cell_of(m, target_of(m, further)))
               ? further
               : port;
}

static void note_place(mover *m, int32_t index)
{
    m->laid.places[index] = m->laid.path.count - 1;
}

/* From one higher way to the next, a way goes straight, and not by its own cells. */
static void move_over(mover *m, int32_t first, int32_t last)
{
    mg_path *path = &m->laid.path;
    bool enters = !target_of(m, first - 1).way;
    bool leaves = !target_of(m, last + 1).way;
    int32_t start = enters ? slanted(m, first, last) : first;
    int32_t end = leaves ? slanted(m, last, first) : last;
    if (enters)
        mg_path_step(path, m->way->cells[first]);
    target at = target_of(m, start);
    mg_path_to(path, cell_of(m, at));
    for (int32_t i = first; i <= last; i++) {
        for (int32_t next = target_of(m, MG_CLAMP(i, start, end)).place; at.place != next;) {
            at.place += at.place < next ? 1 : -1;
            mg_path_step(path, cell_of(m, at));
        }
        note_place(m, i);
    }
    if (leaves)
        mg_path_to(path, m->way->cells[last]);
}

/* Whether a run is a few cells of a longer claim, whose way has otherwise moved out of reach. */
static bool is_scrap(const mover *m, int32_t first, int32_t last)
{
    const mg_way *higher = m->claims[first].higher;
    return last - first < 2 * SLANT && !target_of(m, first - 1).way && !target_of(m, last + 1).way &&
           ((first > 0 && m->claims[first - 1].higher == higher) ||
            (last + 1 < m->way->cell_count && m->claims[last + 1].higher == higher));
}

static void keep_own(mover *m, int32_t first, int32_t last)
{
    for (int32_t i = first; i <= last; i++) {
        mg_path_step(&m->laid.path, m->way->cells[i]);
        note_place(m, i);
    }
}

static bool move_way(mover *m)
{
    mg_arena *arena = m->waters->survey->work.arena;
    int32_t count = m->way->cell_count;
    int32_t most = count;
    for (int32_t i = 0; i < count; i++)
        most += m->claims[i].higher ? MOST_FOR_A_CLAIM : 0;
    m->laid = (course){{MG_TAKE(arena, mg_point, most), 0}, MG_TAKE(arena, int32_t, count)};
    if (!m->laid.path.cells || !m->laid.places)
        return false;
    for (int32_t i = 0; i < count; i++) {
        int32_t first = i;
        target at = target_of(m, i);
        for (target next; leads_to(at, next = target_of(m, i + 1)) && i + 1 < count; at = next)
            i++;
        if (at.way && !is_scrap(m, first, i))
            move_over(m, first, i);
        else
            keep_own(m, first, i);
    }
    return !m->failed;
}

static bool is_claimed_by_one_that_moved(const mover *m)
{
    for (const mg_claim *claim = m->claims; claim < m->claims + m->way->cell_count; claim++)
        if (claim->higher && m->courses[claim->higher - m->ways].places)
            return true;
    return false;
}

bool mg_join_ways(const mg_waters *waters, mg_claim *const *claims, mg_ways *ways)
{
    enum { ROUNDS = 2 };
    size_t count = ways->count;
    course *courses = MG_TAKE(waters->survey->work.arena, course, (ROUNDS + 1) * count);
    if (!courses)
        return false;
    for (size_t i = 0; i < count; i++)
        courses[i] = (course){{ways->items[i].cells, ways->items[i].cell_count}, NULL};
    for (int round = 0; round < ROUNDS; round++, courses += count) {
        for (size_t i = 0; i < count; i++) {
            mover m = {waters, ways->items, &ways->items[i], courses, claims[i], courses[i], false};
            if (claims[i] && (round == 0 || is_claimed_by_one_that_moved(&m)) && !move_way(&m))
                return false;
            courses[count + i] = m.laid;
        }
    }
    for (size_t i = 0; i < count; i++) {
        ways->items[i].cells = courses[i].path.cells;
        ways->items[i].cell_count = courses[i].path.count;
    }
    return true;
}

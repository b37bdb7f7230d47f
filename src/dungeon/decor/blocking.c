/* A cell can be blocked if every way through it can go round it instead, over ordinary floor of the same
 * room. Such a way round has no door, stairs, key or trap on it. So whatever could be reached with any of
 * those shut can still be reached, and that is all that the guarantees ask. A wide body is tested likewise,
 * with its places for cells. */
#include "dungeon/decor/blocking.h"

#include "dungeon/grid/ring.h"

enum { DETOUR_CELLS = 128, WINDOW = 2 * MG_WIDEST_CORRIDOR + 1 };

static inline bool is_ordinary(const mg_level *level, mg_cell cell)
{
    return (level->traits[level->tiles[cell]] & (MG_TRAIT_OPEN | MG_TRAIT_DOOR)) == MG_TRAIT_OPEN &&
           !(level->marks[cell] & (MG_MARK_TAKEN | MG_MARK_SECRET));
}

/* Whether a short search from one of the cell's open sides finds the others. */
static bool has_detour(const mg_level *level, const int32_t *room_at, mg_cell cell)
{
    const unsigned sides = mg_sides_with(level, cell, MG_TRAIT_OPEN);
    mg_cell queue[DETOUR_CELLS + MG_DIRECTIONS] = {cell, cell + level->steps[mg_lowest_bit(sides)]};
    int32_t count = 2;
    int unfound = mg_count_bits(sides) - 1;
    level->marks[queue[0]] |= MG_MARK_SEEN;
    level->marks[queue[1]] |= MG_MARK_SEEN;
    for (int32_t head = 1; head < count && count < DETOUR_CELLS && unfound > 0; head++) {
        for (int direction = 0; direction < MG_DIRECTIONS; direction++) {
            const mg_cell next = queue[head] + level->steps[direction];
            if (level->marks[next] & MG_MARK_SEEN || !is_ordinary(level, next) ||
                room_at[next] != room_at[cell])
                continue;
            level->marks[next] |= MG_MARK_SEEN;
            queue[count++] = next;
            const int32_t apart = next > cell ? next - cell : cell - next;
            unfound -= apart == 1 || apart == level->stride;
        }
    }
    for (int32_t i = 0; i < count; i++)
        level->marks[queue[i]] &= (uint8_t)~MG_MARK_SEEN;
    return unfound == 0;
}

/* A square of cells or places round the one in question, with a bit for each. */
typedef struct {
    uint32_t rows[WINDOW];
} window;

/* Turns cells into the places where a body of that side fits. */
static window places_of(window cells, int32_t side)
{
    for (int32_t round = 1; round < side; round++) {
        for (int32_t y = 0; y < WINDOW; y++) {
            const uint32_t both = y + 1 < WINDOW ? cells.rows[y] & cells.rows[y + 1] : 0;
            cells.rows[y] = both & both >> 1;
        }
    }
    return cells;
}

/* The members of `within` that are in `seeds` or beside one. */
static window grown(const window *seeds, const window *within)
{
    window more;
    for (int32_t y = 0; y < WINDOW; y++) {
        const uint32_t row = seeds->rows[y];
        more.rows[y] = within->rows[y] & (row | row << 1 | row >> 1 | (y > 0 ? seeds->rows[y - 1] : 0) |
                                          (y + 1 < WINDOW ? seeds->rows[y + 1] : 0));
    }
    return more;
}

static bool holds(const window *whole, const window *part)
{
    uint32_t outside = 0;
    for (int32_t y = 0; y < WINDOW; y++)
        outside |= part->rows[y] & ~whole->rows[y];
    return !outside;
}

static bool are_joined(const window *members, const window *within)
{
    window reached = {0};
    for (int32_t y = 0; y < WINDOW; y++) {
        if (members->rows[y]) {
            reached.rows[y] = 1U << mg_lowest_bit(members->rows[y]);
            break;
        }
    }
    while (!holds(&reached, members)) {
        const window more = grown(&reached, within);
        if (holds(&reached, &more))
            return false;
        reached = more;
    }
    return true;
}

static bool body_has_way_round(const mg_level *level, const int32_t *room_at, mg_cell cell)
{
    const int32_t side = level->corridor_width;
    const mg_point middle = mg_point_of(level, cell);
    window open = {0};
    window ordinary = {0};
    for (int32_t y = 0; y <= 2 * side; y++) {
        for (int32_t x = 0; x <= 2 * side; x++) {
            const mg_point at = {middle.x - side + x, middle.y - side + y};
            if (!mg_patch_holds(mg_level_patch(level), at))
                continue;
            const mg_cell other = mg_cell_of(level, at);
            open.rows[y] |= (uint32_t)mg_is_open(level, other) << x;
            ordinary.rows[y] |= (uint32_t)(is_ordinary(level, other) & (room_at[other] == room_at[cell]))
                                << x;
        }
    }
    const window places = places_of(open, side);
    window free = places_of(ordinary, side);
    window lost = {0};
    for (int32_t y = 1; y <= side; y++)
        lost.rows[y] = places.rows[y] & ((1U << side) - 1) << 1;
    window beside = grown(&lost, &places);
    if (!holds(&free, &beside))
        return false;
    for (int32_t y = 1; y <= side; y++) {
        beside.rows[y] &= ~lost.rows[y];
        free.rows[y] &= ~lost.rows[y];
    }
    return are_joined(&beside, &free);
}

bool mg_may_block(const mg_level *level, const int32_t *room_at, mg_cell cell, mg_way_round way)
{
    if (!mg_is(level, cell, MG_TRAIT_PLAIN) || !is_ordinary(level, cell) || level->marks[cell] & MG_MARK_RIM)
        return false;
    unsigned open = 0;
    unsigned ordinary = 0;
    unsigned marks = 0;
    for (int i = 0; i < MG_RING_CELLS; i++) {
        const mg_cell next = mg_ring_cell(level, cell, i);
        open |= (unsigned)mg_is_open(level, next) << i;
        ordinary |= (unsigned)(is_ordinary(level, next) & (room_at[next] == room_at[cell])) << i;
        marks |= level->marks[next];
    }
    if (marks & MG_MARK_TAKEN || (open ^ ordinary) & MG_RING_SIDES)
        return false;
    if (level->corridor_width > 1 && !body_has_way_round(level, room_at, cell))
        return false;
    return mg_ring_is_joined(ordinary) || (way == MG_BY_A_DETOUR && has_detour(level, room_at, cell));
}

bool mg_next_threshold(const mg_level *level, mg_patch box, mg_threshold *threshold)
{
    while (threshold->index < 2 * (box.width + box.height)) {
        const int32_t along = threshold->index / 2;
        const bool far_side = threshold->index++ % 2;
        if (along < box.width) {
            threshold->point = (mg_point){box.x + along, far_side ? box.y + box.height - 1 : box.y};
            threshold->inward = far_side ? MG_UP : MG_DOWN;
        } else {
            threshold->point =
                (mg_point){far_side ? box.x + box.width - 1 : box.x, box.y + along - box.width};
            threshold->inward = far_side ? MG_LEFT : MG_RIGHT;
        }
        const mg_cell cell = mg_cell_of(level, threshold->point);
        if (mg_is_open(level, cell) && mg_is_open(level, cell - level->steps[threshold->inward]))
            return true;
    }
    return false;
}

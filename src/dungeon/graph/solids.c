/* Rectangles that are drawn at about the same time lie close together. So they are kept in batches, and a
 * search skips a batch whose hull it misses. It tests the others 64 at a time, by a copy of their sides that
 * is cut to 16 bits. That never loses an overlap, and the few that it finds are then tested in full. */
#include "dungeon/graph/solids.h"

#include <string.h>

enum { BATCH = 64 };

typedef struct mg_solid_batch {
    int16_t sides[MG_DIRECTIONS][BATCH];
    mg_bounds kept_clear[BATCH];
    uint8_t margins[BATCH];
    mg_bounds hull; /* It may also hold some that have been dropped. */
} batch;

static int16_t cut(int32_t side)
{
    return (int16_t)MG_CLAMP(side, INT16_MIN, INT16_MAX);
}

bool mg_solids_add(mg_solids *solids, mg_bounds cells, int32_t margin, mg_arena *arena)
{
    const int32_t place = solids->count % BATCH;
    batch *batches =
        mg_arena_grow(arena, solids->batches, solids->count / BATCH, &solids->capacity, sizeof *batches);
    if (!batches)
        return false;
    solids->batches = batches;
    batch *last = &batches[solids->count++ / BATCH];
    cells = mg_grown(cells, margin);
    if (place == 0)
        memset(last->sides, 0, sizeof last->sides);
    last->sides[MG_UP][place] = cut(cells.top);
    last->sides[MG_RIGHT][place] = cut(cells.right);
    last->sides[MG_DOWN][place] = cut(cells.bottom);
    last->sides[MG_LEFT][place] = cut(cells.left);
    last->kept_clear[place] = cells;
    last->margins[place] = (uint8_t)margin;
    last->hull = place == 0 ? cells : mg_united(last->hull, cells);
    return true;
}

/* A bit for each of the batch's solids that may meet the area. */
MG_INLINE uint64_t find_likely(const mg_solids *solids, int32_t index, mg_bounds area)
{
    const batch *b = &solids->batches[index];
    if (!mg_overlap(area, b->hull))
        return 0;
    const int16_t top = cut(area.top);
    const int16_t right = cut(area.right);
    const int16_t bottom = cut(area.bottom);
    const int16_t left = cut(area.left);
    uint8_t apart[BATCH];
    MG_VECTOR_LOOP
    for (int i = 0; i < BATCH; i++)
        apart[i] = (uint8_t) - ((b->sides[MG_UP][i] > bottom) | (b->sides[MG_RIGHT][i] < left) |
                                (b->sides[MG_DOWN][i] < top) | (b->sides[MG_LEFT][i] > right));
    return ~mg_bits_of_flags(apart) & UINT64_MAX >> MG_MAX((index + 1) * BATCH - solids->count, 0);
}

static int32_t count_batches(const mg_solids *solids)
{
    return (solids->count + BATCH - 1) / BATCH;
}

/* The latest come first, as they are the likeliest to be in the way. */
bool mg_solids_meet(const mg_solids *solids, mg_bounds area)
{
    for (int32_t index = count_batches(solids) - 1; index >= 0; index--)
        for (uint64_t likely = find_likely(solids, index, area); likely; likely &= likely - 1)
            if (mg_overlap(area, solids->batches[index].kept_clear[mg_lowest_bit(likely)]))
                return true;
    return false;
}

int32_t mg_solids_list(const mg_solids *solids, mg_bounds area, bool with_margins, mg_bounds *list)
{
    int32_t count = 0;
    for (int32_t index = count_batches(solids) - 1; index >= 0; index--) {
        const batch *b = &solids->batches[index];
        for (uint64_t likely = find_likely(solids, index, area); likely; likely &= likely - 1) {
            const int i = mg_lowest_bit(likely);
            list[count] = with_margins ? b->kept_clear[i] : mg_grown(b->kept_clear[i], -b->margins[i]);
            count += mg_overlap(area, b->kept_clear[i]);
        }
    }
    return count;
}

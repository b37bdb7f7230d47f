/* The words of a column lie together, so that all but the spreading up and down works on several rows at
 * once, with no branch on what they hold. */
#include "dungeon/graph/flood.h"

#include <string.h>

enum { LAST_BIT = MG_FLOOD_WORD - 1, DOUBLINGS_A_WORD = 6, PLANES = 5, ROWS_A_VECTOR = 4 };

static const mg_bounds nowhere = {INT32_MAX, INT32_MAX, -1, -1};

MG_INLINE uint64_t *column_of(const mg_flood *flood, uint64_t *plane, int32_t column)
{
    return plane + column * flood->rows;
}

bool mg_flood_open(mg_flood *flood, int32_t width, int32_t height, mg_arena *arena)
{
    const int32_t columns = (width + LAST_BIT) / MG_FLOOD_WORD;
    const int32_t rows = (height + ROWS_A_VECTOR - 1) & -ROWS_A_VECTOR;
    const size_t plane = (size_t)columns * rows;
    const size_t count = PLANES * plane + 2 * (size_t)rows;
    if (count > flood->capacity) {
        flood->words = MG_TAKE(arena, uint64_t, 2 * count);
        flood->capacity = flood->words ? 2 * count : 0;
    }
    uint64_t *words = flood->words;
    if (!words)
        return false;
    *flood = (mg_flood){flood->simd,
                        words,
                        flood->capacity,
                        width,
                        height,
                        columns,
                        rows,
                        .closed = words,
                        .labels = {words + plane, words + 2 * plane},
                        .latest = words + 3 * plane,
                        .fresh = words + 4 * plane + rows,
                        .front = nowhere,
                        .work = columns * height};
    memset(words, 0, count * sizeof *words);
    uint64_t *last = column_of(flood, flood->closed, columns - 1);
    for (int32_t y = 0; y < height; y++)
        last[y] = UINT64_MAX << 1 << (width - 1) % MG_FLOOD_WORD;
    return true;
}

MG_INLINE void block(const mg_flood *flood, mg_bounds cells)
{
    const uint32_t left = (uint32_t)MG_MAX(cells.left, 0);
    const uint32_t right = (uint32_t)MG_MIN(cells.right, flood->width - 1);
    const int32_t top = MG_MAX(cells.top, 0);
    const int32_t rows = MG_MIN(cells.bottom, flood->height - 1) - top + 1;
    uint64_t bits = UINT64_MAX << left % MG_FLOOD_WORD;
    for (uint32_t column = left / MG_FLOOD_WORD; column <= right / MG_FLOOD_WORD; column++) {
        if (column == right / MG_FLOOD_WORD)
            bits &= UINT64_MAX >> (LAST_BIT - right % MG_FLOOD_WORD);
        uint64_t *closed = column_of(flood, flood->closed, (int32_t)column) + top;
        for (int32_t y = 0; y < rows; y++)
            closed[y] |= bits;
        bits = UINT64_MAX;
    }
}

typedef struct {
    const mg_flood *flood;
    const mg_bounds *rectangles;
    int32_t count;
} block_job;

MG_INLINE void block_all_body(const block_job *job)
{
    for (int32_t i = 0; i < job->count; i++)
        block(job->flood, job->rectangles[i]);
}
MG_KERNEL(block_all, block_job)

void mg_flood_block(mg_flood *flood, const mg_bounds *rectangles, int32_t count)
{
    block_all(flood->simd, &(block_job){flood, rectangles, count});
}

void mg_flood_seed(mg_flood *flood, mg_point at)
{
    const mg_point place = {at.x / MG_FLOOD_WORD, at.y};
    const uint64_t bit = UINT64_C(1) << at.x % MG_FLOOD_WORD;
    column_of(flood, flood->closed, place.x)[at.y] |= bit;
    column_of(flood, flood->labels[0], place.x)[at.y] |= bit;
    column_of(flood, flood->latest, place.x)[at.y] |= bit;
    flood->front = mg_united(flood->front, mg_swept(place, place, 1));
}

/* The carry of a sum runs from a seed to the end of its run of open bits. */
MG_INLINE uint64_t fill_east(uint64_t seeds, uint64_t open)
{
    open |= seeds;
    return (((open + seeds) ^ open) & open) | seeds;
}

/* Kogge and Stone's fill, by steps that double. */
MG_INLINE uint64_t fill_west(uint64_t seeds, uint64_t open)
{
    MG_UNROLLED_LOOP
    for (int doublings = 0; doublings < DOUBLINGS_A_WORD; doublings++) {
        seeds |= open & seeds >> (1 << doublings);
        open &= open >> (1 << doublings);
    }
    return seeds;
}

/* The rows of those bounds and a few more, so that a loop over them needs no odd end. */
typedef struct {
    int32_t first;
    size_t count;
} vectors;

MG_INLINE vectors vectors_over(mg_bounds bounds)
{
    const int32_t first = bounds.top & -ROWS_A_VECTOR;
    return (vectors){first, (size_t)(bounds.bottom + ROWS_A_VECTOR - first) & -(size_t)ROWS_A_VECTOR};
}

/* Sends lines across a column, from the front and from the column that they were last sent across. Returns
 * whether any of them leaves it on the far side. */
MG_INLINE bool cross_column(const mg_flood *flood, int32_t column, bool east)
{
    const vectors rows = vectors_over(flood->front);
    const uint64_t *closed = column_of(flood, flood->closed, column) + rows.first;
    const uint64_t *latest = column_of(flood, flood->latest, column) + rows.first;
    const uint64_t *behind = column_of(flood, flood->fresh, east ? column - 1 : column + 1) + rows.first;
    uint64_t *fresh = column_of(flood, flood->fresh, column) + rows.first;
    uint64_t all = 0;
    MG_VECTOR_LOOP
    for (size_t y = 0; y < rows.count; y++) {
        const uint64_t open = ~closed[y];
        const uint64_t lines = east ? fill_east(latest[y] | (open & behind[y] >> LAST_BIT), open)
                                    : fill_west(latest[y] | (open & behind[y] << LAST_BIT), open);
        fresh[y] |= lines;
        all |= lines;
    }
    return east ? all >> LAST_BIT : all & 1;
}

/* Each of these two grows `reach` round the words that it adds to. */
MG_INLINE void spread_across(const mg_flood *flood, mg_bounds *reach)
{
    reach->right = flood->front.left;
    while ((cross_column(flood, reach->right, true) || reach->right < flood->front.right) &&
           reach->right < flood->columns - 1)
        reach->right++;
    reach->left = flood->front.right;
    while ((cross_column(flood, reach->left, false) || reach->left > flood->front.left) && reach->left > 0)
        reach->left--;
}

MG_INLINE void spread_up_and_down(const mg_flood *flood, mg_bounds *reach)
{
    const mg_bounds front = flood->front;
    const int32_t height = flood->height;
    for (int32_t column = front.left; column <= front.right; column++) {
        const uint64_t *closed = column_of(flood, flood->closed, column);
        const uint64_t *latest = column_of(flood, flood->latest, column);
        uint64_t *fresh = column_of(flood, flood->fresh, column);
        uint64_t lines = 0;
        int32_t y = front.top;
        for (; y <= front.bottom || (lines && y < height); y++)
            fresh[y] |= lines = (lines & ~closed[y]) | latest[y];
        reach->bottom = MG_MAX(reach->bottom, y - 1);
        lines = 0;
        for (y = front.bottom; y >= front.top || (lines && y >= 0); y--)
            fresh[y] |= lines = (lines & ~closed[y]) | latest[y];
        reach->top = MG_MIN(reach->top, y + 1);
    }
}

/* Makes the fresh cells of a column of words the front, and returns all their bits. */
MG_INLINE uint64_t settle(mg_flood *flood, int32_t column, mg_bounds reach)
{
    const int label = mg_flood_label_of(flood->waves);
    const uint64_t label_bits[2] = {label & 1 ? UINT64_MAX : 0, label & 2 ? UINT64_MAX : 0};
    const vectors rows = vectors_over(reach);
    uint64_t *closed = column_of(flood, flood->closed, column) + rows.first;
    uint64_t *low = column_of(flood, flood->labels[0], column) + rows.first;
    uint64_t *high = column_of(flood, flood->labels[1], column) + rows.first;
    uint64_t *latest = column_of(flood, flood->latest, column) + rows.first;
    uint64_t *fresh = column_of(flood, flood->fresh, column) + rows.first;
    uint64_t all = 0;
    MG_VECTOR_LOOP
    for (size_t y = 0; y < rows.count; y++) {
        const uint64_t reached = fresh[y] & ~closed[y];
        closed[y] |= reached;
        low[y] |= reached & label_bits[0];
        high[y] |= reached & label_bits[1];
        latest[y] = reached;
        fresh[y] = 0;
        all |= reached;
    }
    if (!all)
        return 0;
    while (!latest[reach.top - rows.first])
        reach.top++;
    while (!latest[reach.bottom - rows.first])
        reach.bottom--;
    flood->front = mg_united(flood->front, (mg_bounds){column, reach.top, column, reach.bottom});
    return all;
}

typedef struct {
    mg_flood *flood;
} spread_job;

MG_INLINE void spread_body(const spread_job *job)
{
    mg_flood *flood = job->flood;
    mg_bounds reach = flood->front;
    spread_across(flood, &reach);
    spread_up_and_down(flood, &reach);
    flood->waves++;
    flood->front = nowhere;
    flood->sides = 0;
    for (int32_t column = reach.left; column <= reach.right; column++) {
        const uint64_t all = settle(flood, column, reach);
        flood->sides |= (unsigned)(column == 0 && all & 1) << MG_LEFT;
        flood->sides |= (unsigned)(column == flood->columns - 1 && all >> (flood->width - 1) % MG_FLOOD_WORD)
                        << MG_RIGHT;
        flood->work += reach.bottom - reach.top + 1;
    }
}
MG_KERNEL(spread, spread_job)

bool mg_flood_spread(mg_flood *flood)
{
    spread(flood->simd, &(spread_job){flood});
    flood->sides |= (unsigned)(flood->front.top == 0) << MG_UP;
    flood->sides |= (unsigned)(flood->front.bottom == flood->height - 1) << MG_DOWN;
    flood->met_edge |= flood->sides != 0;
    return flood->front.bottom >= 0;
}

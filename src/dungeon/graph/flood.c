#include "dungeon/graph/flood.h"

#include <string.h>

enum { LAST_BIT = MG_FLOOD_WORD - 1 };

static const mg_bounds nowhere = {INT32_MAX, INT32_MAX, -1, -1};

bool mg_flood_open(mg_flood *flood, int32_t width, int32_t height, mg_arena *arena)
{
    const int32_t columns = (width + LAST_BIT) / MG_FLOOD_WORD;
    const size_t count = (size_t)columns * height;
    if (count > flood->capacity) {
        flood->words = MG_TAKE(arena, mg_flood_word, 2 * count);
        flood->capacity = flood->words ? 2 * count : 0;
    }
    if (!flood->words)
        return false;
    *flood = (mg_flood){flood->words, flood->capacity, width, height, columns, .front = nowhere};
    flood->work = (int32_t)count;
    memset(flood->words, 0, count * sizeof *flood->words);
    for (int32_t y = 0; y < height && width % MG_FLOOD_WORD; y++)
        mg_flood_word_at(flood, columns - 1, y)->closed = UINT64_MAX << width % MG_FLOOD_WORD;
    return true;
}

static void block(const mg_flood *flood, mg_bounds cells)
{
    const uint32_t left = (uint32_t)MG_MAX(cells.left, 0);
    const uint32_t right = (uint32_t)MG_MIN(cells.right, flood->width - 1);
    const int32_t top = MG_MAX(cells.top, 0);
    const int32_t rows = MG_MIN(cells.bottom, flood->height - 1) - top + 1;
    uint64_t bits = UINT64_MAX << left % MG_FLOOD_WORD;
    for (uint32_t column = left / MG_FLOOD_WORD; column <= right / MG_FLOOD_WORD; column++) {
        if (column == right / MG_FLOOD_WORD)
            bits &= UINT64_MAX >> (LAST_BIT - right % MG_FLOOD_WORD);
        mg_flood_word *words = mg_flood_word_at(flood, (int32_t)column, top);
        for (int32_t y = 0; y < rows; y++)
            words[y].closed |= bits;
        bits = UINT64_MAX;
    }
}

void mg_flood_block(mg_flood *flood, const mg_bounds *rectangles, int32_t count)
{
    for (int32_t i = 0; i < count; i++)
        block(flood, rectangles[i]);
}

void mg_flood_seed(mg_flood *flood, mg_point at)
{
    const mg_point place = {at.x / MG_FLOOD_WORD, at.y};
    mg_flood_word *word = mg_flood_word_at(flood, place.x, place.y);
    const uint64_t bit = UINT64_C(1) << at.x % MG_FLOOD_WORD;
    word->closed |= bit;
    word->labels[0] |= bit;
    word->front |= bit;
    flood->front = mg_united(flood->front, mg_swept(place, place, 1));
}

/* The carry of a sum runs from a seed to the end of its run of open bits. */
static uint64_t fill_east(uint64_t seeds, uint64_t open)
{
    open |= seeds;
    return (((open + seeds) ^ open) & open) | seeds;
}

/* Kogge and Stone's fill, by steps that double. */
static uint64_t fill_west(uint64_t seeds, uint64_t open)
{
    for (int step = 1; step < MG_FLOOD_WORD; step *= 2) {
        seeds |= open & seeds >> step;
        open &= open >> step;
    }
    return seeds;
}

/* Each of these two grows `reach` round the words that it adds to. */
static void spread_across(const mg_flood *flood, mg_bounds *reach)
{
    const mg_bounds front = flood->front;
    for (int32_t column = front.left; column <= front.right; column++) {
        mg_flood_word *words = mg_flood_word_at(flood, column, 0);
        for (int32_t y = front.top; y <= front.bottom; y++) {
            if (!words[y].front)
                continue;
            uint64_t east = fill_east(words[y].front, ~words[y].closed);
            uint64_t west = fill_west(words[y].front, ~words[y].closed);
            words[y].fresh |= east | west;
            for (int32_t next = column + 1; east >> LAST_BIT && next < flood->columns; next++) {
                mg_flood_word *word = mg_flood_word_at(flood, next, y);
                word->fresh |= east = fill_east(~word->closed & 1, ~word->closed);
                reach->right = MG_MAX(reach->right, next);
            }
            for (int32_t next = column - 1; west & 1 && next >= 0; next--) {
                mg_flood_word *word = mg_flood_word_at(flood, next, y);
                word->fresh |= west = fill_west(~word->closed >> LAST_BIT << LAST_BIT, ~word->closed);
                reach->left = MG_MIN(reach->left, next);
            }
        }
    }
}

static void spread_up_and_down(const mg_flood *flood, mg_bounds *reach)
{
    const mg_bounds front = flood->front;
    const int32_t height = flood->height;
    for (int32_t column = front.left; column <= front.right; column++) {
        mg_flood_word *words = mg_flood_word_at(flood, column, 0);
        uint64_t lines = 0;
        int32_t y = front.top;
        for (; y <= front.bottom || (lines && y < height); y++)
            words[y].fresh |= lines = (lines & ~words[y].closed) | words[y].front;
        reach->bottom = MG_MAX(reach->bottom, y - 1);
        lines = 0;
        for (y = front.bottom; y >= front.top || (lines && y >= 0); y--)
            words[y].fresh |= lines = (lines & ~words[y].closed) | words[y].front;
        reach->top = MG_MIN(reach->top, y + 1);
    }
}

/* Makes the fresh cells of a column of words the front, and returns all their bits. */
static uint64_t settle(mg_flood *flood, int32_t column, int32_t top, int32_t bottom)
{
    const int label = mg_flood_label_of(flood->waves);
    const uint64_t label_bits[2] = {label & 1 ? UINT64_MAX : 0, label & 2 ? UINT64_MAX : 0};
    mg_flood_word *words = mg_flood_word_at(flood, column, 0);
    uint64_t all = 0;
    for (mg_flood_word *word = words + top; word <= words + bottom; word++) {
        const uint64_t reached = word->fresh & ~word->closed;
        word->closed |= reached;
        word->labels[0] |= reached & label_bits[0];
        word->labels[1] |= reached & label_bits[1];
        word->front = reached;
        word->fresh = 0;
        all |= reached;
    }
    if (!all)
        return 0;
    while (!words[top].front)
        top++;
    while (!words[bottom].front)
        bottom--;
    flood->front = mg_united(flood->front, (mg_bounds){column, top, column, bottom});
    return all;
}

bool mg_flood_spread(mg_flood *flood)
{
    mg_bounds reach = flood->front;
    spread_across(flood, &reach);
    spread_up_and_down(flood, &reach);
    flood->waves++;
    flood->front = nowhere;
    flood->sides = 0;
    for (int32_t column = reach.left; column <= reach.right; column++) {
        const uint64_t all = settle(flood, column, reach.top, reach.bottom);
        flood->sides |= (unsigned)(column == 0 && all & 1) << MG_LEFT;
        flood->sides |= (unsigned)(column == flood->columns - 1 && all >> (flood->width - 1) % MG_FLOOD_WORD)
                        << MG_RIGHT;
        flood->work += reach.bottom - reach.top + 1;
    }
    flood->sides |= (unsigned)(flood->front.top == 0) << MG_UP;
    flood->sides |= (unsigned)(flood->front.bottom == flood->height - 1) << MG_DOWN;
    flood->met_edge |= flood->sides != 0;
    return flood->front.bottom >= 0;
}

/* A cellular automaton on a bit a cell, set for floor: each cell follows the majority of the nine round it.
 */
#include "base/numbers.h"
#include "dungeon/algorithm.h"
#include "dungeon/passes/passes.h"

#include <string.h>

enum { FILL, SMOOTHING, MIN_POCKET, PARAM_COUNT };
static const mg_param params[PARAM_COUNT] = {
    [FILL] = MG_INTEGER("fill", 30, 55, 48, "Percent of rock before smoothing."),
    [SMOOTHING] = MG_INTEGER("smoothing", 0, 10, 4, "Rounds of smoothing by the automaton."),
    [MIN_POCKET] =
        MG_INTEGER("min_pocket", 1, 1000, 12, "Smaller caverns are filled in; the rest are joined."),
};

enum {
    WORD_BITS = 64,
    CHANCE_BITS = 7,
    /* A small cave can close up altogether. One with less floor than this, less `fill`, is made again. */
    LEAST_FLOOR_PERCENT = 80,
};

/* Rows end with a word of zeros, and a row of zeros lies above and below. */
typedef struct {
    uint64_t *words;
    int32_t stride;
} bit_grid;

/* A two-bit number for each of 64 cells. */
typedef struct {
    uint64_t ones, twos;
} bit_sum;

static uint64_t *word_at(bit_grid b, int32_t x, int32_t y)
{
    return &b.words[(y + 1) * b.stride + 1 + x / WORD_BITS];
}

static void set_cell(bit_grid b, int32_t x, int32_t y)
{
    *word_at(b, x, y) |= 1ULL << x % WORD_BITS;
}

/* Each bit is set `chance` times in 2^CHANCE_BITS. */
static uint64_t random_bits(mg_rng *rng, int32_t chance)
{
    uint64_t bits = 0;
    for (int digit = 0; digit < CHANCE_BITS; digit++) {
        uint64_t coins = mg_rng_next(rng);
        bits = chance >> digit & 1 ? bits | coins : bits & coins;
    }
    return bits;
}

static bit_sum add_three(uint64_t a, uint64_t b, uint64_t c)
{
    return (bit_sum){a ^ b ^ c, (a & b) | (c & (a | b))};
}

static bit_sum add_across(const uint64_t *word)
{
    return add_three(word[0] << 1 | word[-1] >> (WORD_BITS - 1), word[0],
                     word[0] >> 1 | word[1] << (WORD_BITS - 1));
}

/* Where at least five of the nine cells are set. */
static uint64_t majority(const uint64_t *word, int32_t stride)
{
    bit_sum above = add_across(word - stride);
    bit_sum level = add_across(word);
    bit_sum below = add_across(word + stride);
    bit_sum low = add_three(above.ones, level.ones, below.ones);
    bit_sum high = add_three(above.twos, level.twos, below.twos);
    /* The count is low.ones + 2 * (low.twos + high.ones) + 4 * high.twos. */
    return (high.twos & (low.ones | low.twos | high.ones)) | (low.ones & low.twos & high.ones);
}

static void clear_round(bit_grid b, mg_point stairs)
{
    for (int32_t y = stairs.y - 1; y <= stairs.y + 1; y++)
        for (int32_t x = stairs.x - 1; x <= stairs.x + 1; x++)
            set_cell(b, x, y);
}

/* The cells that may be floor: all but the rim. */
static void mark_inside(const mg_level *level, bit_grid inside)
{
    for (int32_t x = 1; x < level->width - 1; x++)
        set_cell(inside, x, 1);
    for (int32_t y = 2; y < level->height - 1; y++)
        memcpy(word_at(inside, 0, y), word_at(inside, 0, 1), (inside.stride - 1) * sizeof *inside.words);
}

/* Returns the number of floor cells. */
static int32_t evolve(mg_level *level, int32_t rock, bit_grid inside, bit_grid *cave, bit_grid *spare)
{
    const int32_t first = (int32_t)(word_at(inside, 0, 1) - inside.words);
    const int32_t end = (int32_t)(word_at(inside, 0, level->height - 1) - inside.words);
    const int32_t chance = ((100 - rock) << CHANCE_BITS) / 100;
    for (int32_t i = first; i < end; i++)
        cave->words[i] = inside.words[i] ? inside.words[i] & random_bits(&level->rng, chance) : 0;
    for (int32_t left = level->values[SMOOTHING];; left--) {
        clear_round(*cave, level->start);
        clear_round(*cave, level->exit);
        if (left == 0)
            break;
        bit_grid before = *cave;
        *cave = *spare;
        *spare = before;
        for (int32_t i = first; i < end; i++)
            cave->words[i] = inside.words[i] & majority(before.words + i, before.stride);
    }
    int32_t floor = 0;
    for (int32_t i = first; i < end; i++)
        floor += mg_count_bits(cave->words[i]);
    return floor;
}

static void lay_tiles(const mg_level *level, bit_grid cave)
{
    _Static_assert(MG_TILE_WALL == 0 && MG_TILE_FLOOR == 1, "a bit is a tile");
    static const uint8_t nibbles[16][4] = {
        {0, 0, 0, 0}, {1, 0, 0, 0}, {0, 1, 0, 0}, {1, 1, 0, 0}, {0, 0, 1, 0}, {1, 0, 1, 0},
        {0, 1, 1, 0}, {1, 1, 1, 0}, {0, 0, 0, 1}, {1, 0, 0, 1}, {0, 1, 0, 1}, {1, 1, 0, 1},
        {0, 0, 1, 1}, {1, 0, 1, 1}, {0, 1, 1, 1}, {1, 1, 1, 1},
    };
    const uint32_t end = (uint32_t)level->width - 1;
    for (int32_t y = 1; y < level->height - 1; y++) {
        const uint64_t *words = word_at(cave, 0, y);
        uint8_t *tiles = level->tiles + mg_cell_at(level, 0, y);
        for (uint32_t x = 0; x < end; x += 4) /* The last four may lay wall on the rim and the margin. */
            memcpy(tiles + x, nibbles[words[x / WORD_BITS] >> x % WORD_BITS & 15], 4);
    }
}

static mg_status generate(mg_level *level)
{
    const int32_t stride = (level->width + WORD_BITS - 1) / WORD_BITS + 1;
    const int32_t count = stride * (level->height + 2) + 2;
    uint64_t *words = MG_ZEROED(level->arena, uint64_t, 3 * count);
    if (!words)
        return mg_no_memory(level->error);
    bit_grid inside = {words, stride};
    bit_grid cave = {words + count, stride};
    bit_grid spare = {words + 2 * count, stride};
    mark_inside(level, inside);
    const int32_t least_floor =
        level->width * level->height * (LEAST_FLOOR_PERCENT - level->values[FILL]) / 100;
    int32_t rock = level->values[FILL];
    while (evolve(level, rock, inside, &cave, &spare) < least_floor && rock > 1)
        rock--;
    lay_tiles(level, cave);
    return mg_connect(level, level->values[MIN_POCKET]);
}

const mg_algorithm mg_algorithm_cave = {
    .name = "cave",
    .summary = "Caverns from a cellular automaton, with their pockets joined.",
    .version = 812013,
    .pack = "castle",
    .size = mg_any_size,
    .params = params,
    .param_count = PARAM_COUNT,
    .passes = MG_PASS_VAULTS | MG_PASSES_COMMON,
    .generate = generate,
};

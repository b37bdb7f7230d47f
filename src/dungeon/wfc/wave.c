/* Wave function collapse, in its overlapping form. A pattern is a small square cut from the sample. Each cell
 * of the level is the top left corner of one, and the patterns of two neighbours must agree where they
 * overlap:
 *
 *     # # .     # . .          # # . .
 *     # . .  +  . . .    ->    # . . .      The second may lie one cell east of the first.
 *     # . .     . . #          # . . #
 *
 * The "wave" is, for each cell, the set of patterns that it could still be, a bit for each. Two steps
 * alternate until every set has one member:
 *
 * - Decide. The cell with the fewest patterns left takes one of them, by how often each occurs in the sample.
 * - Propagate. A cell whose set has shrunk removes from its neighbours the patterns that no longer agree with
 *   any of its own, and they do the same in turn.
 *
 * A set that would become empty is a contradiction. The usual method starts again; this one refills the sets
 * in a square round it, larger each time, so it costs only local work. If a sample keeps on contradicting
 * itself, the seams are left in. A cell's rank is the size of its set less one, and there is a list of cells
 * for each. */
#include "dungeon/wfc/wave.h"

#include "base/numbers.h"

#include <string.h>

enum {
    NONE = 0,        /* A cell of the margin, and the rank of a cell that is decided. */
    RANKS = 64,      /* A set with this many patterns or more has the last rank, and narrows no neighbour. */
    BLOCK_SHIFT = 3, /* Contradictions are counted in blocks of 8x8 cells. */
    FIRST_RADIUS = 2,
    MAX_RADIUS = 16,
    FORGETTING_PER_CELL = 12,
    WORK_PER_CELL = 1 << 16,
    LEAST_WORK = 1 << 28,
    MEMO_WORDS = 1 << 16,
};

typedef struct {
    mg_cell previous, next; /* In the list of its rank. */
    uint8_t rank;
    bool queued;
} cell_state;

typedef struct {
    mg_level *level;
    const mg_patterns *patterns;
    int32_t words;
    uint64_t any[MG_MAX_SET_WORDS]; /* The patterns that can be surrounded. */
    uint64_t *sets;
    cell_state *cells;
    mg_cell first_of_rank[RANKS];
    uint64_t ranks_in_use;

    mg_cell *queue; /* A ring of the cells whose neighbours have yet to hear of a change. */
    uint32_t queue_mask, head, tail;

    uint64_t *memo; /* Each entry is a set, what may lie beside it in each direction, and its rank. */
    int memo_bits;

    uint8_t *failures;
    int64_t forgetting_left, work_left;
} wave;

static uint64_t *set_of(const wave *w, mg_cell cell)
{
    return w->sets + (size_t)cell * w->words;
}

/* Where in an entry of the memo the rank is, which is its last word. */
static int32_t rank_word(const wave *w)
{
    return (1 + MG_DIRECTIONS) * w->words;
}

static void set_rank(wave *w, mg_cell cell, uint8_t rank)
{
    cell_state *state = &w->cells[cell];
    if (state->rank != NONE) {
        *(state->previous ? &w->cells[state->previous].next : &w->first_of_rank[state->rank]) = state->next;
        w->cells[state->next].previous = state->previous;
        if (!w->first_of_rank[state->rank])
            w->ranks_in_use &= ~(1ULL << state->rank);
    }
    state->rank = rank;
    if (rank == NONE)
        return;
    state->previous = NONE;
    state->next = w->first_of_rank[rank];
    w->cells[state->next].previous = cell;
    w->first_of_rank[rank] = cell;
    w->ranks_in_use |= 1ULL << rank;
}

static void enqueue(wave *w, mg_cell cell)
{
    if (w->cells[cell].queued || (w->level->marks[cell] & MG_MARK_RIM))
        return;
    w->cells[cell].queued = true;
    w->queue[w->tail++ & w->queue_mask] = cell;
}

/* The same few sets turn up all over a level, so what follows from each is kept. */
static const uint64_t *look_up(wave *w, const uint64_t *set)
{
    const int32_t words = w->words;
    uint64_t hash = 0;
    for (int32_t word = 0; word < words; word++)
        hash = (hash ^ hash >> 32 ^ set[word]) * MG_GOLDEN_RATIO;
    uint64_t *entry = w->memo + (hash >> (MG_SET_BITS - w->memo_bits)) * (rank_word(w) + 1);
    uint64_t differences = 0;
    for (int32_t word = 0; word < words; word++)
        differences |= entry[word] ^ set[word];
    w->work_left -= MG_DIRECTIONS * words;
    if (!differences)
        return entry;
    int32_t count = 0;
    for (int32_t word = 0; word < words; word++) {
        entry[word] = set[word];
        count += mg_count_bits(set[word]);
    }
    /* A wide set rules out little, at great cost. It is heard again when it has narrowed. */
    if (count >= RANKS)
        memset(entry + words, UINT8_MAX, MG_DIRECTIONS * words * sizeof *entry);
    else
        w->work_left -= mg_patterns_beside(w->patterns, set, entry + words);
    entry[rank_word(w)] = (uint64_t)MG_MIN(count, RANKS) - 1;
    return entry;
}

static void forget_round(wave *w, mg_cell centre)
{
    const mg_level *level = w->level;
    mg_point at = mg_point_of(level, centre);
    uint8_t *failures = &w->failures[mg_cell_at(level, at.x >> BLOCK_SHIFT, at.y >> BLOCK_SHIFT)];
    int32_t radius = FIRST_RADIUS + *failures;
    if (radius < MAX_RADIUS)
        ++*failures;
    /* The cells just outside keep their sets, and tell the square of them again. */
    const mg_patch square = mg_patch_grown((mg_patch){at.x, at.y, 1, 1}, radius);
    const mg_point first = {MG_MAX(square.x - 1, 1), MG_MAX(square.y - 1, 1)};
    const mg_point last = {MG_MIN(square.x + square.width, level->width - 2),
                           MG_MIN(square.y + square.height, level->height - 2)};
    for (int32_t y = first.y; y <= last.y; y++) {
        for (int32_t x = first.x; x <= last.x; x++) {
            mg_cell cell = mg_cell_at(level, x, y);
            if (mg_patch_holds(square, (mg_point){x, y}))
                memcpy(set_of(w, cell), w->any, w->words * sizeof *w->any);
            enqueue(w, cell);
            w->forgetting_left--;
        }
    }
}

/* Leaves the cell as it is, and returns false, if nothing would be left of it. */
static bool narrow(wave *w, mg_cell cell, const uint64_t *allowed)
{
    uint64_t *set = set_of(w, cell);
    const int32_t words = w->words;
    uint64_t kept = 0;
    uint64_t lost = 0;
    for (int32_t word = 0; word < words; word++) {
        kept |= set[word] & allowed[word];
        lost |= set[word] & ~allowed[word];
    }
    if (!lost)
        return true; /* As for the rim, whose sets are empty. */
    if (!kept)
        return false;
    for (int32_t word = 0; word < words; word++)
        set[word] &= allowed[word];
    enqueue(w, cell);
    return true;
}

static void propagate(wave *w)
{
    while (w->head != w->tail && w->work_left > 0) {
        mg_cell cell = w->queue[w->head++ & w->queue_mask];
        w->cells[cell].queued = false;
        const uint64_t *entry = look_up(w, set_of(w, cell));
        set_rank(w, cell, (uint8_t)entry[rank_word(w)]);
        for (int direction = 0; direction < MG_DIRECTIONS; direction++) {
            mg_cell next = cell + w->level->steps[direction];
            if (!narrow(w, next, entry + (1 + direction) * w->words) && w->forgetting_left > 0) {
                forget_round(w, next);
                break;
            }
        }
    }
}

static int32_t sum_weights(const wave *w, const uint64_t *set)
{
    int32_t sum = 0;
    for (int32_t word = 0; word < w->words; word++)
        for (uint64_t bits = set[word]; bits; bits &= bits - 1)
            sum += w->patterns->weights[word * MG_SET_BITS + mg_lowest_bit(bits)];
    return sum;
}

/* The pattern at that point along the set's weights laid end to end. The point is less than their sum. */
static int32_t find_by_weight(const wave *w, const uint64_t *set, int32_t point)
{
    for (int32_t word = 0;; word++) {
        for (uint64_t bits = set[word]; bits; bits &= bits - 1) {
            const int32_t pattern = word * MG_SET_BITS + mg_lowest_bit(bits);
            point -= w->patterns->weights[pattern];
            if (point < 0)
                return pattern;
        }
    }
}

static void decide(wave *w, mg_cell cell)
{
    uint64_t *set = set_of(w, cell);
    const int32_t chosen = find_by_weight(w, set, mg_rng_below(&w->level->rng, sum_weights(w, set)));
    memset(set, 0, w->words * sizeof *set);
    mg_pattern_set_add(set, chosen);
    enqueue(w, cell);
    propagate(w);
}

/* Drops the patterns that lack a neighbour on some side, as at the edge of a sample that does not wrap. False
 * if none is left. */
static bool find_lasting_patterns(wave *w)
{
    for (int32_t pattern = 0; pattern < w->patterns->count; pattern++)
        mg_pattern_set_add(w->any, pattern);
    for (;;) {
        uint64_t beside[MG_DIRECTIONS * MG_MAX_SET_WORDS];
        mg_patterns_beside(w->patterns, w->any, beside);
        uint64_t kept = 0;
        uint64_t lost = 0;
        for (int32_t word = 0; word < w->words; word++) {
            uint64_t before = w->any[word];
            for (int direction = 0; direction < MG_DIRECTIONS; direction++)
                w->any[word] &= beside[direction * w->words + word];
            kept |= w->any[word];
            lost |= w->any[word] ^ before;
        }
        if (!lost)
            return kept;
    }
}

static bool open_wave(wave *w)
{
    mg_level *level = w->level;
    const int32_t entry_words = rank_word(w) + 1;
    w->memo_bits = mg_highest_bit(MG_MIN(MEMO_WORDS / entry_words * w->words, 2 * level->cell_count));
    w->queue_mask = (2U << mg_highest_bit(level->cell_count)) - 1;
    w->sets = MG_ZEROED(level->arena, uint64_t, level->cell_count * w->words);
    w->cells = MG_ZEROED(level->arena, cell_state, level->cell_count);
    w->failures = MG_ZEROED(level->arena, uint8_t, level->cell_count);
    w->queue = MG_TAKE(level->arena, mg_cell, w->queue_mask + 1);
    w->memo = MG_ZEROED(level->arena, uint64_t, entry_words << w->memo_bits);
    if (!w->sets || !w->cells || !w->failures || !w->queue || !w->memo)
        return false;
    uint8_t rank = (uint8_t)look_up(w, w->any)[rank_word(w)];
    for (mg_cell cell = 0; cell < level->cell_count; cell++) {
        if (level->marks[cell] & MG_MARK_RIM)
            continue;
        memcpy(set_of(w, cell), w->any, w->words * sizeof *w->any);
        set_rank(w, cell, rank);
    }
    return true;
}

mg_status mg_wave_collapse(mg_level *level, const mg_patterns *patterns, const uint64_t *for_stairs,
                           const char *file, uint8_t *symbols)
{
    wave w = {.level = level,
              .patterns = patterns,
              .words = patterns->words,
              .forgetting_left = (int64_t)level->cell_count * FORGETTING_PER_CELL,
              .work_left = (int64_t)level->cell_count * WORK_PER_CELL + LEAST_WORK};
    if (!find_lasting_patterns(&w))
        return mg_fail(
            level->error, MG_IMPOSSIBLE,
            "%s: the sample's patterns cannot be continued on every side; let it wrap, or lower pattern",
            file);
    if (!open_wave(&w))
        return mg_no_memory(level->error);

    const mg_cell stairs[] = {mg_cell_of(level, level->exit), mg_cell_of(level, level->start)};
    for (size_t i = 0; i < MG_COUNT(stairs); i++) {
        narrow(&w, stairs[i], for_stairs);
        propagate(&w);
    }
    while (w.ranks_in_use && w.work_left > 0)
        decide(&w, w.first_of_rank[mg_lowest_bit(w.ranks_in_use)]);
    if (w.work_left <= 0)
        return mg_fail(
            level->error, MG_IMPOSSIBLE,
            "%s: its %d patterns take too many steps at this size; lower pattern, symmetry or the size", file,
            patterns->count);

    for (mg_cell cell = 0; cell < level->cell_count; cell++)
        if (!(level->marks[cell] & MG_MARK_RIM))
            symbols[cell] = patterns->symbols[find_by_weight(&w, set_of(&w, cell), 0)];
    return MG_OK;
}

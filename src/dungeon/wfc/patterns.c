#include "dungeon/wfc/patterns.h"

#include "base/hash.h"

#include <string.h>

enum { MAX_FACES = 2 * MG_MAX_PATTERNS, SLOTS = 2 * MAX_FACES };

typedef struct {
    uint8_t at[MG_MAX_PATTERN_SIDE][MG_MAX_PATTERN_SIDE];
} square;

/* Numbers squares in the order that they are first seen. */
typedef struct {
    square squares[MAX_FACES];
    uint16_t slots[SLOTS]; /* 1 + a number, or 0. */
    int32_t count;
} numbering;

static void forget(numbering *n)
{
    memset(n->slots, 0, sizeof n->slots);
    n->count = 0;
}

static int32_t number_of(numbering *n, const square *s)
{
    size_t slot = mg_hash(s, sizeof *s, 0) % SLOTS;
    while (n->slots[slot] && memcmp(&n->squares[n->slots[slot] - 1], s, sizeof *s) != 0)
        slot = (slot + 1) % SLOTS;
    if (!n->slots[slot]) {
        n->squares[n->count++] = *s;
        n->slots[slot] = (uint16_t)n->count;
    }
    return n->slots[slot] - 1;
}

static square cut_square(const mg_view *view, int32_t left, int32_t top, int32_t side)
{
    square s = {0};
    for (int32_t y = 0; y < side; y++)
        for (int32_t x = 0; x < side; x++)
            s.at[y][x] = mg_view_at(view, (left + x) % view->width, (top + y) % view->height);
    return s;
}

/* False if there are too many. */
static bool count_squares(const mg_prefab *sample, mg_pattern_options options, numbering *seen,
                          int32_t *weights)
{
    int32_t overhang = options.wrap ? 0 : options.side - 1;
    for (int32_t symmetry = 0; symmetry < options.symmetries; symmetry++) {
        mg_view view = mg_prefab_view(sample, symmetry / 2 | (symmetry % 2 ? MG_FLIP_X : 0));
        for (int32_t y = 0; y < view.height - overhang; y++) {
            for (int32_t x = 0; x < view.width - overhang; x++) {
                square s = cut_square(&view, x, y, options.side);
                int32_t pattern = number_of(seen, &s);
                if (pattern == MG_MAX_PATTERNS)
                    return false;
                weights[pattern]++;
            }
        }
    }
    return true;
}

/* All of a pattern but the row or column that is farthest from that side. */
static square face_of(const square *pattern, int32_t side, int direction)
{
    bool sideways = direction == MG_LEFT || direction == MG_RIGHT;
    square face = {0};
    for (int32_t y = 0; y < side - !sideways; y++)
        for (int32_t x = 0; x < side - sideways; x++)
            face.at[y][x] = pattern->at[y + (direction == MG_DOWN)][x + (direction == MG_RIGHT)];
    return face;
}

static uint64_t *beside_one(const mg_patterns *p, int32_t pattern, int direction)
{
    return p->beside + (pattern * MG_DIRECTIONS + direction) * p->words;
}

/* Two patterns may be neighbours when the faces that they turn to each other are equal. */
static void match_faces(const square *squares, int32_t side, int direction, numbering *faces,
                        const mg_patterns *p)
{
    /* The patterns with each face in that direction, as lists of 1 + their numbers. */
    uint16_t first[MAX_FACES] = {0};
    uint16_t next[MG_MAX_PATTERNS];
    forget(faces);
    for (int32_t i = 0; i < p->count; i++) {
        square face = face_of(&squares[i], side, direction);
        uint16_t *list = &first[number_of(faces, &face)];
        next[i] = *list;
        *list = (uint16_t)(i + 1);
    }
    for (int32_t i = 0; i < p->count; i++) {
        square face = face_of(&squares[i], side, direction ^ 2);
        for (int32_t other = first[number_of(faces, &face)]; other; other = next[other - 1]) {
            mg_pattern_set_add(beside_one(p, other - 1, direction), i);
            mg_pattern_set_add(beside_one(p, i, direction ^ 2), other - 1);
        }
    }
}

mg_status mg_patterns_find(mg_level *level, const mg_prefab *sample, mg_pattern_options options,
                           mg_patterns *patterns)
{
    numbering *seen = MG_TAKE(level->arena, numbering, 1);
    numbering *faces = MG_TAKE(level->arena, numbering, 1);
    patterns->weights = MG_ZEROED(level->arena, int32_t, MG_MAX_PATTERNS);
    patterns->symbols = MG_TAKE(level->arena, uint8_t, MG_MAX_PATTERNS);
    if (!seen || !faces || !patterns->weights || !patterns->symbols)
        return mg_no_memory(level->error);
    forget(seen);
    if (!count_squares(sample, options, seen, patterns->weights))
        return mg_fail(
            level->error, MG_IMPOSSIBLE,
            "%s: more than the limit of %d different patterns; lower pattern or symmetry, or simplify "
            "the sample",
            sample->file, MG_MAX_PATTERNS);
    if (seen->count == 0)
        return mg_fail(level->error, MG_IMPOSSIBLE, "%s: the sample is smaller than one pattern of %dx%d",
                       sample->file, options.side, options.side);
    patterns->count = seen->count;
    patterns->words = (seen->count + MG_SET_BITS - 1) / MG_SET_BITS;
    for (int32_t i = 0; i < seen->count; i++)
        patterns->symbols[i] = seen->squares[i].at[0][0];
    patterns->beside = MG_ZEROED(level->arena, uint64_t, patterns->count * MG_DIRECTIONS * patterns->words);
    if (!patterns->beside)
        return mg_no_memory(level->error);
    match_faces(seen->squares, options.side, MG_UP, faces, patterns);
    match_faces(seen->squares, options.side, MG_RIGHT, faces, patterns);
    return MG_OK;
}

int32_t mg_patterns_beside(const mg_patterns *patterns, const uint64_t *set, uint64_t *beside)
{
    const mg_patterns p = *patterns;
    const uint64_t *rows[MG_MAX_PATTERNS];
    int32_t count = 0;
    for (int32_t word = 0; word < p.words; word++)
        for (uint64_t bits = set[word]; bits; bits &= bits - 1)
            rows[count++] = beside_one(&p, word * MG_SET_BITS + mg_lowest_bit(bits), 0);
    /* Four words at a time, which stay in registers. */
    for (int32_t first = 0; first < MG_DIRECTIONS * p.words; first += MG_DIRECTIONS) {
        uint64_t sum[MG_DIRECTIONS] = {0};
        for (int32_t row = 0; row < count; row++)
            for (int i = 0; i < MG_DIRECTIONS; i++)
                sum[i] |= rows[row][first + i];
        memcpy(beside + first, sum, sizeof sum);
    }
    return count * MG_DIRECTIONS * p.words;
}

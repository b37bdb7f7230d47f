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

static square face_of(const square *pattern, int32_t side, int direction)
{
    bool sideways = direction == MG_LEFT || direction == MG_RIGHT;
    square face = {0};
    for (int32_t y = 0; y < side - !sideways; y++)
        for (int32_t x = 0; x < side - sideways; x++)
            face.at[y][x] = pattern->at[y + (direction == MG_DOWN)][x + (direction == MG_RIGHT)];
    return face;
}

/* For one direction and its opposite. */
static bool index_faces(mg_arena *arena, const square *squares, int32_t side, int axis, numbering *faces,
                        mg_patterns *p)
{
    forget(faces);
    for (int direction = axis; direction < MG_DIRECTIONS; direction += 2) {
        p->faces[direction] = MG_TAKE(arena, uint16_t, p->count);
        if (!p->faces[direction])
            return false;
        for (int32_t i = 0; i < p->count; i++) {
            square face = face_of(&squares[i], side, direction);
            p->faces[direction][i] = (uint16_t)number_of(faces, &face);
        }
    }
    for (int direction = axis; direction < MG_DIRECTIONS; direction += 2) {
        p->with_face[direction] = MG_ZEROED(arena, uint64_t, faces->count * p->words);
        if (!p->with_face[direction])
            return false;
        for (int32_t i = 0; i < p->count; i++)
            mg_set_add(p->with_face[direction] + p->faces[direction][i] * p->words, i);
    }
    return true;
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
    if (!index_faces(level->arena, seen->squares, options.side, MG_UP, faces, patterns) ||
        !index_faces(level->arena, seen->squares, options.side, MG_RIGHT, faces, patterns))
        return mg_no_memory(level->error);
    return MG_OK;
}

int32_t mg_patterns_beside(const mg_patterns *patterns, const uint64_t *set, int direction, uint64_t *beside)
{
    const int32_t words = patterns->words;
    uint64_t left[MG_MAX_SET_WORDS];
    for (int32_t word = 0; word < words; word++) {
        left[word] = set[word];
        beside[word] = 0;
    }
    int32_t work = words;
    /* All the patterns with one face have the same neighbours, so they are struck off together. */
    for (int32_t first = 0; first < words; first++) {
        for (; left[first]; work += words) {
            int32_t face = patterns->faces[direction][first * MG_SET_BITS + __builtin_ctzll(left[first])];
            const uint64_t *alike = patterns->with_face[direction] + face * words;
            const uint64_t *fitting = patterns->with_face[direction ^ 2] + face * words;
            for (int32_t word = 0; word < words; word++) {
                left[word] &= ~alike[word];
                beside[word] |= fitting[word];
            }
        }
    }
    return work;
}

/* The spots of a lattice that matter to the links near a rectangle, laid out so that vector units can pick
 * from them. */
#pragma once

#include "world/features/lattice.h"
#include "world/features/ways/way.h"

/* Each array has an entry for each square, row by row. The entry's index is called a member. */
typedef struct {
    const mg_survey *survey;
    int32_t rows, stride;
    int32_t spacing;
    mg_spot **spots;    /* NULL for an empty square. */
    int32_t *x, *y;     /* In cells from the corner of the first square. */
    int32_t *distances; /* To the rectangle. */
    int32_t *gates;     /* No less than the spot's, and cheaper to find; -1 for an empty square. */
} mg_roster;

/* Some of the members in a block of squares. */
enum { MG_PICK_SIDE = 8 };
typedef struct {
    int32_t corner;
    uint64_t bits;
} mg_member_set;

/* Takes one out. There must be one. */
static inline int32_t mg_pick_next(const mg_roster *roster, mg_member_set *pick)
{
    int bit = mg_lowest_bit(pick->bits);
    pick->bits &= pick->bits - 1;
    return pick->corner + bit / MG_PICK_SIDE * roster->stride + bit % MG_PICK_SIDE;
}

static inline mg_point mg_member_point(const mg_roster *roster, int32_t member)
{
    return (mg_point){roster->x[member], roster->y[member]};
}

/* Lists those within `reach` of the rectangle. `may_count` is a further test, or NULL. False if memory runs
 * out. */
bool mg_roster_open(mg_roster *roster, const mg_lattice *lattice, mg_rect cells, int32_t reach,
                    bool (*may_count)(const mg_survey *survey, const mg_spot *spot));

/* Those after a member to which its link may touch the rectangle, by the lanes or, if `detours`, by a detour.
 * `longest` is at most three squares. */
mg_member_set mg_pick_partners(const mg_roster *roster, int32_t member, int32_t longest, bool detours);

/* Those whose squared distances to two members add up to less than 5/3 of the square of theirs. That is a
 * circle round both. They must be at most three squares apart. */
mg_member_set mg_pick_between(const mg_roster *roster, int32_t a, int32_t b);

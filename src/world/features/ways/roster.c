#include "world/features/ways/roster.h"

#include "world/features/ways/reach.h"

bool mg_roster_open(mg_roster *roster, const mg_lattice *lattice, mg_rect cells, int32_t reach,
                    bool (*may_count)(const mg_survey *survey, const mg_spot *spot))
{
    enum { ARRAYS = 4 };
    const mg_survey *survey = lattice->survey;
    mg_spot_walk walk = mg_spots_in(lattice, mg_rect_grow(cells, reach));
    mg_rect squares = mg_lattice_cells(lattice, walk.span);
    int32_t stride = walk.span.width + MG_PICK_SIDE;
    ptrdiff_t size = (ptrdiff_t)stride * walk.span.height;
    mg_spot **spots = MG_ZEROED(survey->work.arena, mg_spot *, size);
    int32_t *arrays = MG_ZEROED(survey->work.arena, int32_t, ARRAYS * size);
    if (!spots || !arrays)
        return false;
    *roster =
        (mg_roster){survey,        walk.span.height,  stride,           lattice->rules.spacing, spots, arrays,
                    arrays + size, arrays + 2 * size, arrays + 3 * size};
    memset(roster->gates, -1, (size_t)size * sizeof *roster->gates);
    for (mg_spot *spot; (spot = mg_spots_next(&walk));) {
        if (may_count && !may_count(survey, spot))
            continue;
        int32_t distance = mg_distance_to(cells, spot->x, spot->y);
        if (distance > reach)
            continue;
        int32_t member = walk.row * stride + walk.column - 1;
        spots[member] = spot;
        roster->x[member] = (int32_t)(spot->x - squares.x);
        roster->y[member] = (int32_t)(spot->y - squares.y);
        roster->distances[member] = distance;
        roster->gates[member] = mg_holds_cities(lattice) ? mg_city_reach(spot->size) + MG_GATE_MARGIN : 0;
    }
    return true;
}

typedef struct {
    const mg_roster *roster;
    int32_t a, b;
    int32_t longest;
    bool detours;
    int32_t rows;
    mg_member_set *pick; /* Its corner is set. */
} picking;

MG_INLINE void pick_partners_body(const picking *job)
{
    const mg_roster *all = job->roster;
    mg_point a = mg_member_point(all, job->a);
    int32_t distance = all->distances[job->a];
    int32_t gate = all->gates[job->a];
    int32_t longest = job->longest;
    int32_t detours = job->detours;
    for (int32_t row = 0; row < job->rows; row++) {
        ptrdiff_t first = job->pick->corner + row * all->stride;
        uint32_t bits = 0;
        MG_SHORT_VECTOR_LOOP
        for (int32_t i = 0; i < MG_PICK_SIDE; i++) {
            int32_t length2 = mg_distance2(a, (mg_point){all->x[first + i], all->y[first + i]});
            int32_t distances = distance + all->distances[first + i];
            int32_t gates = gate + all->gates[first + i];
            int32_t near = mg_lanes_may_touch(distances, length2, gates) |
                           (detours & mg_detour_may_touch(longest, distances, length2, gates));
            bits |= (uint32_t)(near & (gates >= gate) & (length2 <= longest * longest)) << i;
        }
        job->pick->bits |= (uint64_t)bits << row * MG_PICK_SIDE;
    }
}
MG_KERNEL(pick_partners, picking)

mg_member_set mg_pick_partners(const mg_roster *roster, int32_t member, int32_t longest, bool detours)
{
    int32_t row = member / roster->stride;
    int32_t left = MG_MAX(roster->x[member] - longest, 0) / roster->spacing;
    int32_t bottom = MG_MIN((roster->y[member] + longest) / roster->spacing, roster->rows - 1);
    mg_member_set pick = {row * roster->stride + left, 0};
    pick_partners(roster->survey->work.simd,
                  &(picking){roster, member, member, longest, detours, bottom - row + 1, &pick});
    pick.bits &= UINT64_MAX << (member - pick.corner + 1);
    return pick;
}

MG_INLINE void pick_between_body(const picking *job)
{
    const mg_roster *all = job->roster;
    mg_point a = mg_member_point(all, job->a);
    mg_point b = mg_member_point(all, job->b);
    int32_t limit = mg_distance2(a, b) * 5 / 3;
    for (int32_t row = 0; row < job->rows; row++) {
        ptrdiff_t first = job->pick->corner + row * all->stride;
        uint32_t bits = 0;
        MG_SHORT_VECTOR_LOOP
        for (int32_t i = 0; i < MG_PICK_SIDE; i++) {
            mg_point c = {all->x[first + i], all->y[first + i]};
            int32_t to_a = mg_distance2(a, c);
            int32_t to_b = mg_distance2(b, c);
            bits |=
                (uint32_t)((to_a + to_b < limit) & (MG_MIN(to_a, to_b) > 0) & (all->gates[first + i] >= 0))
                << i;
        }
        job->pick->bits |= (uint64_t)bits << row * MG_PICK_SIDE;
    }
}
MG_KERNEL(pick_between, picking)

mg_member_set mg_pick_between(const mg_roster *roster, int32_t a, int32_t b)
{
    mg_point middle = {(roster->x[a] + roster->x[b]) / 2, (roster->y[a] + roster->y[b]) / 2};
    int32_t dx = abs(roster->x[a] - roster->x[b]);
    int32_t dy = abs(roster->y[a] - roster->y[b]);
    int32_t radius = (2 * MG_MAX(dx, dy) + MG_MIN(dx, dy)) * 2 / 5 + 2; /* No less than the circle's. */
    int32_t top = MG_MAX(middle.y - radius, 0) / roster->spacing;
    int32_t bottom = MG_MIN((middle.y + radius) / roster->spacing, roster->rows - 1);
    mg_member_set pick = {top * roster->stride + MG_MAX(middle.x - radius, 0) / roster->spacing, 0};
    pick_between(roster->survey->work.simd,
                 &(picking){.roster = roster, .a = a, .b = b, .rows = bottom - top + 1, .pick = &pick});
    return pick;
}

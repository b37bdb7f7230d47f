/* A sea or a range has no edge that a bounded look could find, but it has a heart. Each sample is classed as
 * sea, range, wood, desert or plain, and scored by how much of its class lies round it. A name goes where the
 * score is the highest of its class for some way round, so names keep apart and sit well inside what they
 * name. Islands do have an edge: one is named at the level where it is small enough to be seen whole. */
#include "world/regions/landforms.h"

#include "world/place_list.h"
#include "world/regions/naming.h"
#include "world/terrain/surveyor.h"

#include <stdlib.h>

enum {
    NEAR = 3, /* Samples each way that count towards a score. */
    NEAR_COUNT = (2 * NEAR + 1) * (2 * NEAR + 1),
    APART = 11,         /* Samples each way within which a class has one name. */
    LEAST_PERCENT = 55, /* Of what is near, for a name. */
    LEAST_ISLAND = 4,   /* Samples across. The level two coarser takes over a little above the most. */
    MOST_ISLAND = 13,
    MARGIN = APART + NEAR + 1,
    TIE_BITS = 16,
    LEAST_SEA_LEVEL = 11, /* On finer levels, the water that is named is that which land encloses. */
    PEAK_LEVEL = 7,
    LEAST_PEAK_METRES = 500,
    NO_KIND = MG_REGION_KIND_COUNT,
};
_Static_assert(MOST_ISLAND < MARGIN, "an island is seen whole from its anchor");

typedef struct {
    mg_survey survey;
    int level;
    mg_rect asked, seen;
    uint8_t *kinds; /* An mg_region_kind for each sample that is seen. */
    mg_rect cells;
    mg_places *places;
} land;

static ptrdiff_t index_of(const land *l, int64_t x, int64_t y)
{
    return (y - l->seen.y) * l->seen.width + (x - l->seen.x);
}

static bool is_water(uint8_t kind)
{
    return kind == MG_REGION_OCEAN || kind == MG_REGION_SEA || kind == MG_REGION_BAY;
}

static mg_region_kind kind_at(const land *l, int64_t x, int64_t y)
{
    const mg_survey *survey = &l->survey;
    bool dry = *mg_plane_at(&survey->coast, x, y) > 0;
    if (l->level == MG_COARSEST_LANDFORM_LEVEL)
        return dry ? MG_REGION_CONTINENT : MG_REGION_OCEAN;
    if (!dry)
        return l->level >= LEAST_SEA_LEVEL ? MG_REGION_SEA : MG_REGION_BAY;
    if (*mg_plane_at(&survey->ground.rugged, x, y) > MG_RUGGED_MAX / 5)
        return MG_REGION_RANGE;
    if (survey->world->settings[MG_SET_CLIMATE] && *mg_plane_at(&survey->aridity, x, y) > 0)
        return MG_REGION_DESERT;
    return *mg_plane_at(&survey->woodland, x, y) > MG_GREAT_WOOD ? MG_REGION_WOOD : MG_REGION_PLAIN;
}

/* No two samples, of any levels, have the same middle, so it serves as an anchor. */
static mg_position middle_of(const land *l, int64_t x, int64_t y, int level)
{
    int64_t half = 1 << (level - 1);
    return (mg_position){(2 * x + 1) * half - l->survey.origin.x, (2 * y + 1) * half - l->survey.origin.y};
}

static bool add(const land *l, mg_region_kind kind, mg_position at, int32_t size)
{
    if (!mg_rect_holds(l->cells, at.x + l->survey.origin.x, at.y + l->survey.origin.y))
        return true;
    mg_named named = mg_name_feature(l->survey.world, kind, at);
    mg_place place = mg_region_place(kind, &named, at, size);
    return mg_add_place(l->survey.work.arena, l->places, &place);
}

/* How many of the samples near each are of its own kind. Those within NEAR of the edge are left wrong. */
static void count_alike(const land *l, uint8_t *restrict counts)
{
    const uint8_t *restrict kinds = l->kinds;
    ptrdiff_t width = l->seen.width;
    ptrdiff_t first = NEAR * width + NEAR;
    ptrdiff_t end = width * l->seen.height - first;
    for (ptrdiff_t dy = -NEAR; dy <= NEAR; dy++)
        for (ptrdiff_t dx = -NEAR; dx <= NEAR; dx++)
            for (ptrdiff_t i = first; i < end; i++)
                counts[i] = (uint8_t)(counts[i] + (kinds[i + dy * width + dx] == kinds[i]));
}

/* 0 where nothing is to be named: a bay has land on most sides, and the least of seas has some in sight.
 * Chance settles ties. */
static uint32_t score_of(uint8_t kind, int level, uint32_t alike, uint64_t random)
{
    enum { BEST_BAY = NEAR_COUNT * 2 / 5, OPEN_BAY = NEAR_COUNT * 3 / 5, NARROWEST_BAY = NEAR_COUNT / 4 };
    if (kind == MG_REGION_BAY)
        alike =
            alike < NARROWEST_BAY || alike > OPEN_BAY ? 0 : NEAR_COUNT - (uint32_t)abs((int)alike - BEST_BAY);
    else if (alike * 100 < NEAR_COUNT * LEAST_PERCENT ||
             (kind == MG_REGION_SEA && level == LEAST_SEA_LEVEL && alike == NEAR_COUNT))
        alike = 0;
    return alike ? alike << TIE_BITS | (uint16_t)random : 0;
}

/* Looks in rings, since most samples are beaten by one close by. Of two that tie, the first wins. */
static bool is_best(const land *l, const uint32_t *scores, ptrdiff_t at)
{
    ptrdiff_t width = l->seen.width;
    for (ptrdiff_t ring = 1; ring <= APART; ring++) {
        for (ptrdiff_t along = -ring; along <= ring; along++) {
            const ptrdiff_t steps[] = {along - ring * width, along + ring * width, along * width - ring,
                                       along * width + ring};
            for (size_t i = 0; i < MG_COUNT(steps); i++)
                if (l->kinds[at + steps[i]] == l->kinds[at] &&
                    scores[at + steps[i]] + (steps[i] < 0) > scores[at])
                    return false;
        }
    }
    return true;
}

static bool add_hearts(const land *l, uint32_t *scores)
{
    uint8_t *alike = MG_ZEROED(l->survey.work.arena, uint8_t, l->seen.width * l->seen.height);
    if (!alike)
        return false;
    count_alike(l, alike);
    uint64_t seed = mg_salt(mg_stream_seed(l->survey.world, MG_STREAM_LANDFORMS), (uint64_t)l->level);
    ptrdiff_t i = 0;
    for (int64_t y = l->seen.y; y <= mg_rect_bottom(l->seen); y++)
        for (int64_t x = l->seen.x; x <= mg_rect_right(l->seen); x++, i++)
            scores[i] = score_of(l->kinds[i], l->level, alike[i], mg_hash_at(seed, x, y));
    for (int64_t y = l->asked.y; y <= mg_rect_bottom(l->asked); y++) {
        for (int64_t x = l->asked.x; x <= mg_rect_right(l->asked); x++) {
            ptrdiff_t at = index_of(l, x, y);
            if (scores[at] && is_best(l, scores, at) &&
                !add(l, l->kinds[at], middle_of(l, x, y, l->level), APART << l->level))
                return false;
        }
    }
    return true;
}

/* The highest sample of the finest ground within a coarse one. */
static bool add_summit(const land *l, int64_t x, int64_t y)
{
    const mg_survey *survey = &l->survey;
    mg_rect rect = mg_rect_finer((mg_rect){x, y, 1, 1}, l->level - MG_RELIEF_LEVEL);
    mg_ground fine = mg_ground_refine(survey->work, survey->world, &survey->ground, rect, MG_RELIEF_LEVEL);
    if (!mg_ground_ok(&fine))
        return false;
    mg_position top = {rect.x, rect.y};
    for (y = rect.y; y <= mg_rect_bottom(rect); y++)
        for (x = rect.x; x <= mg_rect_right(rect); x++)
            if (*mg_drainage_at(&fine.drainage, x, y) > *mg_drainage_at(&fine.drainage, top.x, top.y))
                top = (mg_position){x, y};
    return add(l, MG_REGION_PEAK, middle_of(l, top.x, top.y, MG_RELIEF_LEVEL), 1 << l->level);
}

static bool add_peaks(const land *l, uint32_t *scores)
{
    ptrdiff_t i = 0;
    for (int64_t y = l->seen.y; y <= mg_rect_bottom(l->seen); y++)
        for (int64_t x = l->seen.x; x <= mg_rect_right(l->seen); x++, i++)
            scores[i] =
                (uint32_t)MG_MAX(mg_drain_height(*mg_drainage_at(&l->survey.ground.drainage, x, y)), 0);
    for (int64_t y = l->asked.y; y <= mg_rect_bottom(l->asked); y++) {
        for (int64_t x = l->asked.x; x <= mg_rect_right(l->asked); x++) {
            ptrdiff_t at = index_of(l, x, y);
            if (l->kinds[at] == MG_REGION_RANGE && scores[at] >= LEAST_PEAK_METRES * MG_METRE &&
                is_best(l, scores, at) && !add_summit(l, x, y))
                return false;
        }
    }
    return true;
}

/* Floods the land from a sample, turning it to NO_KIND, and lists it in `queue`. Returns how many it lists.
 */
static size_t flood(const land *l, uint32_t first, uint32_t *queue, mg_rect *box)
{
    const int32_t width = l->seen.width;
    const mg_rect all = {0, 0, width, l->seen.height};
    size_t count = 0;
    queue[count++] = first;
    l->kinds[first] = NO_KIND;
    *box = (mg_rect){first % width, first / width, 1, 1};
    for (size_t next = 0; next < count; next++) {
        const int32_t x = (int32_t)queue[next] % width;
        const int32_t y = (int32_t)queue[next] / width;
        *box = mg_rect_union(*box, (mg_rect){x, y, 1, 1});
        for (int side = 0; side < 4; side++) {
            int32_t to_x = x + (side == 0) - (side == 1);
            int32_t to_y = y + (side == 2) - (side == 3);
            int32_t to = to_y * width + to_x;
            if (mg_rect_holds(all, to_x, to_y) && l->kinds[to] != NO_KIND && !is_water(l->kinds[to])) {
                l->kinds[to] = NO_KIND;
                queue[count++] = (uint32_t)to;
            }
        }
    }
    return count;
}

/* The name of an island stands on its sample that is nearest to the middle of its box. */
static bool add_island(const land *l, const uint32_t *samples, size_t count, mg_rect box)
{
    mg_position best = {0};
    int64_t least = INT64_MAX;
    for (size_t i = 0; i < count; i++) {
        mg_position at = {samples[i] % (uint32_t)l->seen.width, samples[i] / (uint32_t)l->seen.width};
        int64_t dx = 2 * (at.x - box.x) + 1 - box.width;
        int64_t dy = 2 * (at.y - box.y) + 1 - box.height;
        if (dx * dx + dy * dy < least) {
            least = dx * dx + dy * dy;
            best = at;
        }
    }
    return add(l, MG_REGION_ISLAND, middle_of(l, l->seen.x + best.x, l->seen.y + best.y, l->level),
               MG_MAX(box.width, box.height) << l->level);
}

/* It uses up the kinds. Land that touches the edge is too large, or has its name outside what is asked. */
static bool add_islands(const land *l, uint32_t *queue)
{
    uint32_t total = (uint32_t)(l->seen.width * l->seen.height);
    mg_rect inside = mg_rect_grow((mg_rect){0, 0, l->seen.width, l->seen.height}, -1);
    if (mg_plane_range(l->survey.work, &l->survey.coast).low > 0)
        return true;
    for (uint32_t i = 0; i < total; i++) {
        if (l->kinds[i] == NO_KIND || is_water(l->kinds[i]))
            continue;
        mg_rect box;
        size_t count = flood(l, i, queue, &box);
        int32_t across = MG_MAX(box.width, box.height);
        if (across >= LEAST_ISLAND && across <= MOST_ISLAND && mg_rect_covers(inside, box) &&
            !add_island(l, queue, count, box))
            return false;
    }
    return true;
}

bool mg_find_landforms(const mg_survey *survey, mg_rect cells, int level, mg_places *places)
{
    land l = {.survey = *survey,
              .level = level,
              .asked = mg_rect_coarser(cells, level),
              .cells = cells,
              .places = places};
    l.seen = mg_rect_grow(l.asked, MARGIN);
    l.kinds = MG_TAKE(survey->work.arena, uint8_t, l.seen.width * l.seen.height);
    uint32_t *scratch = MG_TAKE(survey->work.arena, uint32_t, l.seen.width * l.seen.height);
    if (!l.kinds || !scratch || !mg_survey_cover(&l.survey, l.seen, level))
        return false;
    for (int64_t y = l.seen.y; y <= mg_rect_bottom(l.seen); y++)
        for (int64_t x = l.seen.x; x <= mg_rect_right(l.seen); x++)
            l.kinds[index_of(&l, x, y)] = (uint8_t)kind_at(&l, x, y);
    return (level == MG_FINEST_LANDFORM_LEVEL || add_hearts(&l, scratch)) &&
           (level != PEAK_LEVEL || add_peaks(&l, scratch)) &&
           (level == MG_COARSEST_LANDFORM_LEVEL || add_islands(&l, scratch));
}

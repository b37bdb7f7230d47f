/* A sea or a range has no edge that a bounded look could find, but it has a heart. Each sample is classed as
 * sea, range, wood, desert or plain, and scored by how much of its class lies round it. A name goes where the
 * score is the highest of its class for some way round, so names keep apart and sit well inside what they
 * name. */
#include "world/regions/landforms.h"

#include "world/regions/descent.h"
#include "world/regions/islands.h"
#include "world/regions/naming.h"
#include "world/terrain/surveyor.h"

#include <stdlib.h>

enum {
    NEAR = 3, /* Samples each way that count towards a score. */
    NEAR_COUNT = (2 * NEAR + 1) * (2 * NEAR + 1),
    APART = 11,         /* Samples each way within which a class has one name. */
    LEAST_PERCENT = 55, /* Of what is near, for a name. */
    TIE_BITS = 16,
    LEAST_SEA_LEVEL = 11, /* On finer levels, the water that is named is that which land encloses. */
    PEAK_LEVEL = 7,
    LEAST_PEAK_METRES = 500,
};
_Static_assert(APART + NEAR < MG_LANDFORM_MARGIN && (int)MG_ISLAND_MARGIN <= MG_LANDFORM_MARGIN,
               "all is seen");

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

static void classify_row(const land *l, int64_t y)
{
    const mg_survey *survey = &l->survey;
    const int16_t *coast = mg_plane_at(&survey->coast, l->seen.x, y);
    const int16_t *rugged = mg_plane_at(&survey->ground.rugged, l->seen.x, y);
    const int16_t *aridity = mg_plane_at(&survey->aridity, l->seen.x, y);
    const int16_t *woodland = mg_plane_at(&survey->woodland, l->seen.x, y);
    uint8_t *restrict kinds = l->kinds + index_of(l, l->seen.x, y);
    bool is_coarsest = l->level == MG_COARSEST_LANDFORM_LEVEL;
    uint8_t water = is_coarsest                   ? MG_REGION_OCEAN
                    : l->level >= LEAST_SEA_LEVEL ? MG_REGION_SEA
                                                  : MG_REGION_BAY;
    for (int32_t x = 0, width = l->seen.width; x < width; x++) {
        uint8_t kind = woodland[x] > MG_GREAT_WOOD ? MG_REGION_WOOD : MG_REGION_PLAIN;
        kind = aridity[x] > 0 ? MG_REGION_DESERT : kind;
        kind = rugged[x] > MG_RUGGED_MAX / 5 ? MG_REGION_RANGE : kind;
        kind = is_coarsest ? MG_REGION_CONTINENT : kind;
        kinds[x] = coast[x] > 0 ? kind : water;
    }
}

static bool add(const land *l, mg_region_kind kind, mg_position anchor, int32_t size)
{
    return mg_add_landform(&l->survey, kind, anchor, size, l->cells, l->places);
}

/* How many of the samples near each are of its own kind. Those within NEAR of the edge are left wrong. */
static void count_alike(const land *l, uint8_t *restrict counts)
{
    const uint8_t *restrict kinds = l->kinds;
    ptrdiff_t width = l->seen.width;
    ptrdiff_t first = NEAR * width + NEAR;
    ptrdiff_t end = width * l->seen.height - first;
    for (ptrdiff_t dy = -NEAR; dy <= NEAR; dy++) {
        for (ptrdiff_t i = first; i < end; i++) {
            uint8_t count = counts[i];
            for (ptrdiff_t dx = -NEAR; dx <= NEAR; dx++)
                count = (uint8_t)(count + (kinds[i + dy * width + dx] == kinds[i]));
            counts[i] = count;
        }
    }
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
                !add(l, l->kinds[at], mg_sample_middle((mg_position){x, y}, l->level), APART << l->level))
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
    return add(l, MG_REGION_PEAK, mg_sample_middle(top, MG_RELIEF_LEVEL), 1 << l->level);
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

static bool add_hearts_and_peaks(land *l)
{
    l->kinds = MG_TAKE(l->survey.work.arena, uint8_t, l->seen.width * l->seen.height);
    uint32_t *scores = MG_TAKE(l->survey.work.arena, uint32_t, l->seen.width * l->seen.height);
    if (!l->kinds || !scores)
        return false;
    for (int64_t y = l->seen.y; y <= mg_rect_bottom(l->seen); y++)
        classify_row(l, y);
    return add_hearts(l, scores) && (l->level != PEAK_LEVEL || add_peaks(l, scores));
}

bool mg_find_landforms(const mg_survey *survey, mg_rect cells, int level, mg_places *places)
{
    land l = {.survey = *survey,
              .level = level,
              .asked = mg_rect_coarser(cells, level),
              .cells = cells,
              .places = places};
    l.seen = mg_rect_grow(l.asked, MG_LANDFORM_MARGIN);
    return mg_survey_cover(&l.survey, l.seen, level) &&
           (level == MG_FINEST_LANDFORM_LEVEL || add_hearts_and_peaks(&l)) &&
           (level == MG_COARSEST_LANDFORM_LEVEL || mg_find_islands(&l.survey, cells, places));
}

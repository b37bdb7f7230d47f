#include "world/features/course.h"

#include <stdlib.h>

/* A stretch lies within one sample of the second of its three, and so within two of the others. */
enum { STRAY = 2 };

int32_t mg_river_width(const mg_world *world, int32_t rank)
{
    /* Tenths of a cell, from rank 19 up. */
    static const uint8_t tenths[] = {8,  9,  10, 11, 12, 13, 14, 16, 18, 20,  23,  26,  29,  33,  37,  41,
                                     46, 51, 56, 62, 68, 75, 82, 90, 98, 106, 115, 124, 134, 144, 155, 166};
    int32_t index = rank - (MG_TOP_RANK + 1 - (int32_t)MG_COUNT(tenths));
    int32_t width = (mg_scaled(world, tenths[MG_MAX(index, 0)], MG_SET_RIVER_SCALE) + 5) / 10;
    return MG_MAX(width, 1);
}

int32_t mg_least_visible_rank(const mg_survey *survey, int shift)
{
    enum { OVERVIEW_RANK = 14 }; /* Keeps the rivers of an overview some thirty pixels apart. */
    /* At the greatest shift only the top rank shows, and one less at each before it. */
    int32_t visible =
        MG_MIN(MG_RANKS_PER_LEVEL * shift + OVERVIEW_RANK, MG_TOP_RANK - (MG_WINDOW_MAX_SHIFT - shift));
    return MG_MAX(survey->river_rank, visible);
}

int32_t mg_course_reach(const mg_world *world)
{
    return mg_river_width(world, MG_TOP_RANK) / 2 + 1 + (STRAY << MG_SURVEY_LEVEL);
}

mg_rect mg_course_owners(const mg_world *world, mg_rect cells, int level)
{
    mg_rect wet = mg_rect_grow(cells, mg_river_width(world, MG_TOP_RANK) / 2 + 1);
    return mg_rect_grow(mg_rect_coarser(wet, level), STRAY);
}

typedef struct {
    int64_t x, y;
    mg_drain node;
    uint64_t random;
    mg_position place;
} sample;

static inline sample sample_at(const mg_drainage *streams, uint64_t seed, int64_t x, int64_t y)
{
    uint64_t random = mg_hash_at(seed, x, y);
    int64_t size = MG_FINE << streams->level;
    /* In the middle half of its square, in 256ths. */
    int64_t across = 64 + (int64_t)(random & 127);
    int64_t down = 64 + (int64_t)(random >> 8 & 127);
    return (sample){x,
                    y,
                    *mg_drainage_at(streams, x, y),
                    random,
                    {x * size + (across * size >> 8), y * size + (down * size >> 8)}};
}

static sample next_sample(const mg_drainage *streams, uint64_t seed, const sample *from)
{
    return sample_at(streams, seed, from->x + mg_drain_dx(from->node), from->y + mg_drain_dy(from->node));
}

/* The river's direction halfway between two samples, swung to one side at random: swings the same way in a
 * row make an S, and opposite ones a loop. Wide rivers and those in steep valleys swing less. */
static mg_position swing(const mg_survey *survey, int level, const sample *from, const sample *to)
{
    int64_t dx = to->place.x - from->place.x;
    int64_t dy = to->place.y - from->place.y;
    int64_t turn = 0;
    if (level == MG_SURVEY_LEVEL) {
        int32_t calm = 256 - 8 * MG_CLAMP(mg_drain_rank(from->node) - 28, 0, 24);
        int32_t flat = 256 - MG_MIN(*mg_plane_at(&survey->ground.rugged, from->x, from->y) / 2, 180);
        turn =
            mg_scaled(survey->world, ((int32_t)(from->random >> 16 & 255) - 128) * 5 / 4 * calm * flat >> 16,
                      MG_SET_MEANDER);
    }
    int64_t ahead = 88 - turn * turn / 512;
    return (mg_position){(dx * ahead - dy * turn) >> 8, (dy * ahead + dx * turn) >> 8};
}

static mg_position shortened(mg_position handle, int64_t limit)
{
    int64_t length = llabs(handle.x) + llabs(handle.y);
    return length <= limit ? handle : (mg_position){handle.x * limit / length, handle.y * limit / length};
}

/* A test that needs only the ends. Handles are at most half the chord, and pull a curve 3/4 of their length.
 */
static bool may_touch(mg_position start, mg_position end, int32_t width, mg_rect cells)
{
    int32_t bulge = (int32_t)(mg_steps_apart(start, end) * 3 / 8 >> MG_FINE_BITS) + 1;
    return mg_rect_meets(mg_rect_grow(mg_line_bounds(start, end), bulge + width / 2 + 1), cells);
}

/* False if its water cannot touch the cells. */
MG_INLINE bool find_stretch(const mg_survey *survey, const mg_drainage *streams, uint64_t seed, sample first,
                            mg_rect cells, mg_stretch *stretch)
{
    sample second = next_sample(streams, seed, &first);
    sample third = next_sample(streams, seed, &second);
    mg_position start = mg_midway(first.place, second.place);
    mg_position end = mg_midway(second.place, third.place);
    int32_t width = mg_river_width(survey->world, mg_drain_rank(first.node));
    if (!may_touch(start, end, width, cells))
        return false;
    mg_position out = swing(survey, streams->level, &first, &second);
    mg_position in = swing(survey, streams->level, &second, &third);
    /* A tributary comes in at an angle, instead of sidling up to the main river. */
    if (mg_drain_rank(second.node) > mg_drain_rank(first.node) + 2)
        in = (mg_position){(end.x - start.x - out.x) / 3, (end.y - start.y - out.y) / 3};
    /* Round a hairpin the ends lie close, and full handles would tie a knot. */
    int64_t chord = mg_steps_apart(start, end);
    out = shortened(out, chord / 2);
    in = shortened(in, chord / 2);
    *stretch = (mg_stretch){
        .curve = {{start, {start.x + out.x, start.y + out.y}, {end.x - in.x, end.y - in.y}, end}},
        .sample = {first.x, first.y},
        .random = first.random,
        .rank = mg_drain_rank(first.node),
        .width = width,
        .top_height = (mg_drain_height(first.node) + mg_drain_height(second.node)) >> 1,
        .bottom_height = (mg_drain_height(second.node) + mg_drain_height(third.node)) >> 1,
    };
    return mg_rect_meets(mg_rect_grow(mg_curve_bounds(&stretch->curve), width / 2 + 1), cells);
}

/* A bit for each of up to 64 samples that is a river. No branch, since that is as good as random. */
MG_INLINE uint64_t find_rivers(const mg_drain *nodes, int32_t count, int32_t least_rank)
{
    uint64_t rivers = 0;
    while (count-- > 0)
        rivers = 2 * rivers + (mg_drain_rank(nodes[count]) >= least_rank);
    return rivers;
}

bool mg_courses_find(const mg_survey *survey, const mg_drainage *streams, mg_rect cells, int32_t least_rank,
                     mg_stretches *found)
{
    enum { RUN = 64 };
    uint64_t seed = mg_stream_seed(survey->world, MG_STREAM_RIVERS);
    mg_rect owners = mg_course_owners(survey->world, cells, streams->level);
    mg_rect near = mg_rect_grow(owners, 1 - STRAY);
    size_t capacity = 0;
    *found = (mg_stretches){0};
    for (int64_t y = owners.y; y <= mg_rect_bottom(owners); y++) {
        for (int32_t left = 0; left < owners.width; left += RUN) {
            const mg_drain *nodes = mg_drainage_at(streams, owners.x + left, y);
            for (uint64_t rivers = find_rivers(nodes, MG_MIN(owners.width - left, RUN), least_rank); rivers;
                 rivers &= rivers - 1) {
                mg_drain node = nodes[mg_lowest_bit(rivers)];
                int64_t x = owners.x + left + mg_lowest_bit(rivers);
                mg_stretch stretch;
                if (!mg_rect_holds(near, x + mg_drain_dx(node), y + mg_drain_dy(node)) ||
                    !find_stretch(survey, streams, seed, sample_at(streams, seed, x, y), cells, &stretch))
                    continue;
                found->items =
                    mg_arena_grow(survey->work.arena, found->items, found->count, &capacity, sizeof stretch);
                if (!found->items)
                    return false;
                found->items[found->count++] = stretch;
            }
        }
    }
    return true;
}

mg_stretch mg_course_of(const mg_survey *survey, mg_position at)
{
    const mg_drainage *streams = &survey->ground.drainage;
    uint64_t seed = mg_stream_seed(survey->world, MG_STREAM_RIVERS);
    mg_rect everywhere = mg_rect_finer(mg_rect_around(at.x, at.y, STRAY), MG_SURVEY_LEVEL);
    mg_stretch stretch = {0};
    find_stretch(survey, streams, seed, sample_at(streams, seed, at.x, at.y), everywhere, &stretch);
    return stretch;
}

bool mg_stretch_touches(const mg_stretch *stretch, mg_rect cells)
{
    mg_rect wet = mg_rect_grow(cells, stretch->width / 2 + 1);
    mg_position last = stretch->curve.points[0];
    for (int step = 1; step <= 1 << MG_RIVER_BITS; step++) {
        mg_position next = mg_curve_at(&stretch->curve, step, MG_RIVER_BITS);
        if (mg_rect_meets(wet, mg_line_bounds(last, next)))
            return true;
        last = next;
    }
    return false;
}

/* The range of a survey plane, refined to cells, over a rectangle; or a wider one if that already lies on one
 * side of `level`. Each step of the descent narrows it, so few go all the way. */
static bool range_of(const mg_survey *survey, const mg_plane *plane, const mg_noise *noise, mg_rect cells,
                     int32_t level, mg_range *range)
{
    for (mg_plane part = *plane; part.values;) {
        *range = mg_noise_bounds(survey->work, noise, &part, cells, 0);
        if (range->low > level || range->high <= level || part.level == 0)
            return true;
        part = mg_noise_refine(survey->work, noise, part, mg_noise_support(cells, part.level - 1),
                               part.level - 1);
    }
    return false;
}

bool mg_check_dry(const mg_survey *survey, mg_rect cells, bool *dry)
{
    mg_arena_mark mark = mg_arena_here(survey->work.arena);
    mg_range coast;
    mg_range lake;
    if (!range_of(survey, &survey->coast, &survey->coast_noise, cells, 0, &coast) ||
        !range_of(survey, &survey->lake, &survey->lake_noise, cells, survey->lake_level, &lake))
        return false;
    *dry = coast.low > 0 && lake.high <= survey->lake_level;
    mg_stretches rivers = {0};
    if (*dry && !mg_courses_find(survey, &survey->ground.drainage, cells, survey->river_rank, &rivers))
        return false;
    for (size_t i = 0; i < rivers.count && *dry; i++)
        *dry = !mg_stretch_touches(&rivers.items[i], cells);
    mg_arena_rewind(survey->work.arena, mark);
    return true;
}

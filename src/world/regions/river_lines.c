#include "world/regions/river_lines.h"

#include "world/features/course.h"
#include "world/place_list.h"
#include "world/regions/naming.h"
#include "world/regions/river_ids.h"
#include "world/terrain/surveyor.h"

_Static_assert((int)MG_FINE_BITS == MG_VERTEX_BITS, "curves are in the units of a vertex");

enum { NONE = -1 };

typedef struct {
    mg_survey survey;
    mg_stretches stretches;
    mg_river_ids ids;
    mg_rect owners; /* Holds each stretch's sample, and the one that it flows to. */
    int level;
} rivers;

static bool find_rivers(const mg_survey *begun, mg_rect cells, int shift, rivers *all)
{
    enum { SURVEY_MARGIN = 2 };
    all->survey = *begun;
    mg_survey *survey = &all->survey;
    mg_rect surveyed = mg_rect_coarser(mg_rect_grow(cells, mg_course_reach(survey->world)), MG_SURVEY_LEVEL);
    all->level = mg_stream_level(shift);
    /* Only the drainage and the coast are read, so an overview's survey can be as coarse as its streams. */
    surveyed = mg_rect_grow(mg_rect_coarser(surveyed, all->level - MG_SURVEY_LEVEL),
                            all->level > MG_SURVEY_LEVEL ? 3 * SURVEY_MARGIN : SURVEY_MARGIN);
    if (!mg_survey_cover(survey, surveyed, all->level > MG_SURVEY_LEVEL ? all->level : 0) ||
        !mg_courses_find(survey, &survey->ground.drainage, cells, mg_least_visible_rank(survey, shift),
                         &all->stretches))
        return false;
    if (all->stretches.count == 0)
        return true;
    all->owners = mg_rect_around(all->stretches.items->sample.x, all->stretches.items->sample.y, 1);
    for (size_t i = 1; i < all->stretches.count; i++) {
        mg_position sample = all->stretches.items[i].sample;
        all->owners = mg_rect_union(all->owners, mg_rect_around(sample.x, sample.y, 1));
    }
    return mg_river_ids_open(&all->ids, survey, all->owners, all->level);
}

static mg_named name_of(const rivers *all, mg_position id)
{
    return mg_name_feature(all->survey.world, MG_REGION_RIVER,
                           (mg_position){id.x - all->survey.origin.x, id.y - all->survey.origin.y});
}

/* Between the four samples round a point. */
static bool is_at_sea(const mg_plane *coast, mg_position point)
{
    enum { BITS = 6, ONE = 1 << BITS };
    int64_t x = (point.x >> (coast->level + MG_FINE_BITS - BITS)) - ONE / 2;
    int64_t y = (point.y >> (coast->level + MG_FINE_BITS - BITS)) - ONE / 2;
    const int16_t *above = mg_plane_at(coast, x >> BITS, y >> BITS);
    const int16_t *below = above + coast->stride;
    int64_t across = x & (ONE - 1);
    int64_t down = y & (ONE - 1);
    return (above[0] * (ONE - across) + above[1] * across) * (ONE - down) +
               (below[0] * (ONE - across) + below[1] * across) * down <=
           0;
}

typedef struct {
    rivers *all;
    int bits;
    int32_t *next;      /* For each stretch, the next of the same river, or NONE. */
    bool *is_continued; /* Whether it is the next of another. */
    mg_vertex *vertices;
} lines;

static bool link_stretches(const lines *l)
{
    rivers *all = l->all;
    mg_rect owners = all->owners;
    int32_t *by_sample = MG_ZEROED(all->survey.work.arena, int32_t, owners.width * owners.height);
    if (!by_sample)
        return false;
    for (size_t i = 0; i < all->stretches.count; i++) {
        mg_position sample = all->stretches.items[i].sample;
        by_sample[(sample.y - owners.y) * owners.width + (sample.x - owners.x)] = (int32_t)i + 1;
    }
    for (size_t i = 0; i < all->stretches.count; i++) {
        mg_position sample = all->stretches.items[i].sample;
        mg_position below = mg_downstream(&all->survey.ground.drainage, sample);
        int32_t next = by_sample[(below.y - owners.y) * owners.width + (below.x - owners.x)] - 1;
        if (next == (int32_t)i ||
            (next != NONE &&
             (l->is_continued[next] || !mg_same_position(mg_river_id(&all->ids, all->level, sample),
                                                         mg_river_id(&all->ids, all->level, below)))))
            next = NONE;
        l->next[i] = next;
        if (next != NONE)
            l->is_continued[next] = true;
    }
    return true;
}

/* The first `count` vertices, of which the last lies on the stretch. */
static void add_line(const lines *l, const mg_stretch *stretch, size_t count, mg_features *features)
{
    rivers *all = l->all;
    if (count < 2)
        return;
    mg_named named = name_of(all, mg_river_id(&all->ids, all->level, stretch->sample));
    mg_features_add(features, &(mg_feature){.layer = MG_FEATURES_RIVERS,
                                            .geometry = MG_LINE,
                                            .id = named.id,
                                            .kind = mg_region_kinds[MG_REGION_RIVER],
                                            .name = named.name,
                                            .priority = stretch->rank,
                                            .extras = {{"width", NULL, stretch->width}},
                                            .vertices = l->vertices,
                                            .count = count});
}

/* From a stretch to where its river ends or leaves the window. The sea breaks it, as it does on the map. */
static void add_river(const lines *l, int32_t first, mg_features *features)
{
    const mg_survey *survey = &l->all->survey;
    mg_position origin = {survey->origin.x * MG_FINE, survey->origin.y * MG_FINE};
    const mg_stretch *stretch = NULL;
    size_t count = 0;
    for (int32_t i = first; i != NONE; i = l->next[i]) {
        stretch = &l->all->stretches.items[i];
        for (int step = i != first; step <= 1 << l->bits; step++) {
            mg_position point = mg_curve_at(&stretch->curve, step, l->bits);
            bool at_sea = is_at_sea(&survey->coast, point);
            if (count || !at_sea)
                l->vertices[count++] = (mg_vertex){point.x - origin.x, point.y - origin.y};
            if (at_sea) {
                add_line(l, stretch, count, features);
                count = 0;
            }
        }
    }
    add_line(l, stretch, count, features);
}

bool mg_trace_rivers(const mg_survey *survey, mg_rect cells, int shift, mg_features *features)
{
    rivers all;
    if (!find_rivers(survey, cells, shift, &all))
        return false;
    size_t count = all.stretches.count;
    if (count == 0)
        return true;
    mg_arena *arena = survey->work.arena;
    int bits = MG_MAX(MG_RIVER_BITS - shift, 1);
    lines l = {&all, bits, MG_TAKE(arena, int32_t, count), MG_ZEROED(arena, bool, count),
               MG_TAKE(arena, mg_vertex, (count << bits) + 1)};
    if (!l.next || !l.is_continued || !l.vertices || !link_stretches(&l))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!l.is_continued[i])
            add_river(&l, (int32_t)i, features);
    return !all.ids.failed && !features->failed;
}

/* How far the cell is outside the stretch's water, in the units of a curve. */
static int64_t distance_to(const mg_stretch *stretch, mg_position cell)
{
    enum { BITS = MG_RIVER_BITS + 1 };
    mg_position middle = mg_fine_position(cell.x, cell.y);
    int64_t least = INT64_MAX;
    for (int step = 0; step <= 1 << BITS; step++) {
        mg_position point = mg_curve_at(&stretch->curve, step, BITS);
        least = MG_MIN(least, (point.x - middle.x) * (point.x - middle.x) +
                                  (point.y - middle.y) * (point.y - middle.y));
    }
    return (int64_t)mg_isqrt((uint64_t)least) - stretch->width * MG_FINE / 2;
}

bool mg_river_at(const mg_survey *survey, mg_position cell, mg_named *river)
{
    rivers all;
    *river = (mg_named){0};
    if (!find_rivers(survey, mg_rect_around(cell.x, cell.y, 1), 0, &all))
        return false;
    const mg_stretch *nearest = NULL;
    int64_t least = INT64_MAX;
    for (size_t i = 0; i < all.stretches.count; i++) {
        int64_t distance = distance_to(&all.stretches.items[i], cell);
        nearest = distance < least ? &all.stretches.items[i] : nearest;
        least = MG_MIN(least, distance);
    }
    if (nearest)
        *river = name_of(&all, mg_river_id(&all.ids, all.level, nearest->sample));
    return !nearest || !all.ids.failed;
}

typedef struct {
    mg_position id, cell;
    const mg_stretch *stretch;
} sighting;

/* By river, and then the greatest stretch first. */
static int compare_sightings(const void *first, const void *second)
{
    const sighting *a = first;
    const sighting *b = second;
    const int64_t differences[] = {a->id.y - b->id.y, a->id.x - b->id.x, b->stretch->rank - a->stretch->rank,
                                   a->stretch - b->stretch};
    for (size_t i = 0; i < MG_COUNT(differences); i++)
        if (differences[i])
            return differences[i] < 0 ? -1 : 1;
    return 0;
}

bool mg_list_rivers(const mg_survey *survey, mg_rect cells, mg_places *places)
{
    rivers all;
    if (!find_rivers(survey, cells, 0, &all))
        return false;
    sighting *seen = MG_TAKE(survey->work.arena, sighting, all.stretches.count);
    size_t count = 0;
    for (size_t i = 0; seen && i < all.stretches.count; i++) {
        const mg_stretch *stretch = &all.stretches.items[i];
        /* Further on, it may have met another river. */
        mg_position start = mg_curve_at(&stretch->curve, 0, 1);
        mg_position cell = {start.x >> MG_FINE_BITS, start.y >> MG_FINE_BITS};
        if (mg_rect_holds(cells, cell.x, cell.y) &&
            mg_plane_between(&all.survey.coast, cell.x, cell.y) > MG_FIRM_COAST &&
            mg_is_clear_of_lakes(&all.survey, cell.x, cell.y))
            seen[count++] = (sighting){mg_river_id(&all.ids, all.level, stretch->sample), cell, stretch};
    }
    if (!seen || (count && all.ids.failed))
        return false;
    qsort(seen, count, sizeof *seen, compare_sightings);
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && mg_same_position(seen[i].id, seen[i - 1].id))
            continue;
        mg_named named = name_of(&all, seen[i].id);
        mg_position at = {seen[i].cell.x - survey->origin.x, seen[i].cell.y - survey->origin.y};
        mg_place place = mg_region_place(MG_REGION_RIVER, &named, at, seen[i].stretch->width);
        if (!mg_add_place(survey->work.arena, places, &place))
            return false;
    }
    return true;
}

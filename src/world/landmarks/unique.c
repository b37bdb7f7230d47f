/* A unique landmark stands once in every world. The search looks at a picture of its ring round the origin,
 * and zooms in on likely ground until the cells say that it fits. Failing that it looks at ever wider
 * pictures, nearest ground first. Where there is no such ground it does all that again for any open land, and
 * at last for the sea as well.
 *
 * That costs more than a chunk, and since it may end anywhere, every window needs it. A quick one is searched
 * for only in its scope, a square round the best lead of one rough picture, so windows elsewhere stop there.
 */
#include "world/landmarks/landmark.h"
#include "world/memos.h"
#include "world/raster/draw.h"
#include "world/terrain/surveyor.h"

#include <stdlib.h>

enum {
    PICTURE_REACH = 32, /* In samples, from the middle to the edge. */
    CLOSE_UP_REACH = 8,
    CLOSE_UP_STEP = 3,
    FINEST_SHIFT = 3,
    GLANCE_STEP = 2,        /* How much further out a rough picture is than the ring's own. */
    SCOPE_SHIFT = 8,        /* Plots are tried within 2^8 cells of a quick one's lead. */
    ANY_DISTANCE = 1 << 30, /* Farther than any search goes. */
    LEADS_IN_RING = 32,
    LEADS_BEYOND = 8,
    LEADS_IN_CLOSE_UP = 2,
};

typedef struct {
    const mg_survey *survey;
    mg_landmark landmark;
    mg_habitat habitat;
    mg_interval allowed; /* The distances from the origin at which it may stand for now. */
} search;

uint64_t mg_unique_random(const mg_world *world, const mg_landmark_kind *kind)
{
    return mg_salt(world->seed, kind->stream);
}

static bool is_placed(const search *s)
{
    return s->landmark.box.width;
}

static bool try_plot(search *s, mg_position middle)
{
    mg_landmark *landmark = &s->landmark;
    landmark->plot.x = middle.x - landmark->plot.width / 2;
    landmark->plot.y = middle.y - landmark->plot.height / 2;
    if (!mg_cities_leave_room(s->survey, landmark))
        return true;
    mg_scene scene;
    return mg_draw_scene(s->survey, landmark->plot, 0, MG_SETTLED_LAND, &scene) &&
           mg_fit_landmark(&scene, &s->habitat, &s->allowed, landmark);
}

static mg_position middle_of(int64_t x, int64_t y, int shift)
{
    int64_t sample = (int64_t)1 << shift;
    return (mg_position){x * sample + sample / 2, y * sample + sample / 2};
}

/* Whether the root of `distance2`, rounded down, is at most `slack` outside the ring. */
static bool is_in_ring(mg_interval ring, int64_t slack, int64_t distance2)
{
    int64_t inner = MG_MAX(ring.low - slack, 0);
    int64_t beyond = ring.high + slack + 1;
    return distance2 >= inner * inner && distance2 < beyond * beyond;
}

/* Lower is better, and UINT64_MAX is no lead at all. */
static uint64_t rank_of(const search *s, const mg_scene *picture, const mg_habitat_test *test, int64_t x,
                        int64_t y)
{
    enum { RANDOM_BITS = 24, DISTANCE_BITS = 32 };
    int shift = picture->canvas.shift;
    mg_position at = middle_of(x, y, shift);
    int64_t dx = at.x - s->survey->origin.x;
    int64_t dy = at.y - s->survey->origin.y;
    int64_t distance2 = dx * dx + dy * dy;
    mg_interval ring = s->landmark.kind->distance;
    if (!is_in_ring(s->allowed, 1 << shift, distance2))
        return UINT64_MAX;
    int likelihood = mg_ground_likelihood(picture, s->landmark.kind, test, x, y);
    if (likelihood == 0)
        return UINT64_MAX;
    int64_t distance = is_in_ring(ring, 0, distance2) ? ring.low : (int64_t)mg_isqrt((uint64_t)distance2);
    uint64_t off = (uint64_t)MG_MAX(MG_MAX(ring.low - distance, distance - ring.high), 0);
    uint64_t random = mg_hash_at(s->landmark.random, at.x, at.y) >> (64 - RANDOM_BITS);
    return ((uint64_t)(MG_MOST_LIKELY - likelihood) << DISTANCE_BITS | off) << RANDOM_BITS | random;
}

/* Takes the best that is left, and rubs out its neighbours, which the same close-up or plot would cover. */
static bool take_lead(uint64_t *ranks, mg_rect rect, mg_point *lead)
{
    int32_t best = 0;
    for (int32_t i = 1; i < rect.width * rect.height; i++)
        best = ranks[i] < ranks[best] ? i : best;
    bool found = ranks[best] != UINT64_MAX;
    *lead = (mg_point){best % rect.width, best / rect.width};
    for (int32_t y = MG_MAX(lead->y - 1, 0); y <= MG_MIN(lead->y + 1, rect.height - 1); y++)
        for (int32_t x = MG_MAX(lead->x - 1, 0); x <= MG_MIN(lead->x + 1, rect.width - 1); x++)
            ranks[y * rect.width + x] = UINT64_MAX;
    return found;
}

static uint64_t *rank_picture(const search *s, mg_rect rect, int shift)
{
    mg_arena *arena = s->survey->work.arena;
    uint64_t *ranks = MG_TAKE(arena, uint64_t, rect.width * rect.height);
    mg_arena_mark mark = mg_arena_here(arena);
    mg_scene picture;
    mg_habitat_test test;
    if (!ranks ||
        !mg_draw_scene(s->survey, rect, shift, shift < MG_SURVEY_LEVEL ? MG_BARE_LAND : MG_ROUGH_LAND,
                       &picture) ||
        !mg_habitat_test_open(&picture, &s->habitat, MG_WHERE_NEARNESS, &test))
        return NULL;
    for (int32_t y = 0; y < rect.height; y++)
        for (int32_t x = 0; x < rect.width; x++)
            ranks[y * rect.width + x] = rank_of(s, &picture, &test, rect.x + x, rect.y + y);
    mg_arena_rewind(arena, mark);
    return ranks;
}

static bool look_closer(search *s, mg_position middle, int shift);

static bool look(search *s, mg_position middle, int32_t reach, int shift, int leads)
{
    mg_arena *arena = s->survey->work.arena;
    mg_rect rect = mg_rect_around(middle.x >> shift, middle.y >> shift, reach);
    uint64_t *ranks = is_placed(s) ? NULL : rank_picture(s, rect, shift);
    mg_point lead;
    for (; ranks && leads > 0 && !is_placed(s) && take_lead(ranks, rect, &lead); leads--) {
        mg_arena_mark mark = mg_arena_here(arena);
        mg_position at = middle_of(rect.x + lead.x, rect.y + lead.y, shift);
        if (!(shift > MG_SURVEY_LEVEL ? look_closer(s, at, shift - CLOSE_UP_STEP) : try_plot(s, at)))
            return false;
        mg_arena_rewind(arena, mark);
    }
    return ranks || is_placed(s);
}

static int32_t half_plot(const search *s)
{
    return MG_MAX(s->landmark.plot.width, s->landmark.plot.height) / 2 + 1;
}

/* One survey serves the finest close-up and the plots that are tried in it. */
static bool look_closer(search *s, mg_position middle, int shift)
{
    const mg_survey *outer = s->survey;
    mg_survey near = *outer;
    mg_rect cells = mg_rect_around(
        middle.x, middle.y, ((CLOSE_UP_REACH + 1) << shift) + half_plot(s) + mg_scene_reach(near.world));
    if (shift == FINEST_SHIFT && !mg_survey_widen(&near, mg_rect_coarser(cells, MG_SURVEY_LEVEL)))
        return false;
    s->survey = &near;
    bool looked = look(s, middle, CLOSE_UP_REACH, shift, LEADS_IN_CLOSE_UP);
    s->survey = outer;
    return looked;
}

/* That of the picture which holds the whole ring. */
static int shift_of_ring(const mg_landmark_kind *kind)
{
    int shift = FINEST_SHIFT;
    while (shift < MG_WINDOW_MAX_SHIFT && kind->distance.high >> shift >= PICTURE_REACH)
        shift++;
    return shift;
}

static bool seek_anywhere(search *s)
{
    mg_position origin = s->survey->origin;
    int shift = shift_of_ring(s->landmark.kind);
    s->allowed = s->landmark.kind->distance;
    int32_t reach = (s->allowed.high >> shift) + 1;
    if (!look(s, origin, reach, shift, LEADS_IN_RING))
        return false;
    s->allowed = (mg_interval){0, ANY_DISTANCE};
    for (; shift <= MG_WINDOW_MAX_SHIFT; shift++)
        if (!look(s, origin, MG_MAX(reach, PICTURE_REACH), shift, LEADS_BEYOND))
            return false;
    return true;
}

static bool seek_in_scope(search *s, mg_rect scope)
{
    enum { REACH = (1 << (SCOPE_SHIFT - MG_SURVEY_LEVEL)) - 1 };
    mg_position middle = {scope.x + scope.width / 2, scope.y + scope.height / 2};
    s->allowed = s->landmark.kind->distance;
    if (!look_closer(s, middle, FINEST_SHIFT) || !look(s, middle, REACH, MG_SURVEY_LEVEL, LEADS_IN_RING))
        return false;
    s->allowed.low = 0;
    return look(s, middle, REACH, MG_SURVEY_LEVEL, LEADS_BEYOND);
}

/* The ground that it takes, from the best to the last resort. */
enum { CHOICES = 3 };

static mg_habitat choice_of(const search *s, int choice)
{
    if (choice == 0)
        return s->landmark.kind->habitat;
    mg_habitat habitat = {.on = mg_open_land(&s->survey->world->content->legend)};
    if (choice == CHOICES - 1)
        mg_terrain_set_add(&habitat.on, MG_SEA);
    return habitat;
}

/* Moves `at` to the best lead of a picture round it, if there is any. */
static bool glance(search *s, int32_t reach, int shift, mg_position *at)
{
    mg_rect rect = mg_rect_around(at->x >> shift, at->y >> shift, reach);
    /* A lead may lie a sample outside what is allowed. */
    s->allowed = (mg_interval){0, s->landmark.kind->distance.high - (1 << shift)};
    for (int choice = 0; choice < CHOICES; choice++) {
        s->habitat = choice_of(s, choice);
        uint64_t *ranks = rank_picture(s, rect, shift);
        mg_point lead;
        if (!ranks)
            return false;
        if (take_lead(ranks, rect, &lead)) {
            *at = middle_of(rect.x + lead.x, rect.y + lead.y, shift);
            break;
        }
    }
    return true;
}

static bool locate(search *s, mg_rect *scope)
{
    mg_position at = s->survey->origin;
    int shift = MG_MIN(shift_of_ring(s->landmark.kind) + GLANCE_STEP, MG_WINDOW_MAX_SHIFT);
    bool located = glance(s, (s->landmark.kind->distance.high >> shift) + 1, shift, &at);
    for (; located && shift > SCOPE_SHIFT; shift -= CLOSE_UP_STEP)
        located = glance(s, CLOSE_UP_REACH, shift - CLOSE_UP_STEP, &at);
    *scope = mg_rect_around(at.x, at.y, (1 << SCOPE_SHIFT) + half_plot(s));
    return located;
}

/* It keeps clear of the unique landmarks before it. */
static bool place(search *s, mg_rect *box)
{
    const mg_uniques *uniques = s->survey->uniques;
    const mg_landmark_kind *kind = s->landmark.kind;
    mg_rect rivals[MG_MAX_UNIQUE_LANDMARKS];
    s->landmark.rivals = rivals;
    for (size_t i = 0; i < kind->unique_index; i++)
        if (uniques->boxes[i].width)
            rivals[s->landmark.rival_count++] = mg_rect_grow(uniques->boxes[i], 1);
    bool done = true;
    for (int choice = 0; done && !is_placed(s) && choice < CHOICES; choice++) {
        s->habitat = choice_of(s, choice);
        done = kind->quick ? seek_in_scope(s, uniques->scopes[kind->unique_index]) : seek_anywhere(s);
    }
    s->landmark.rivals = NULL;
    *box = s->landmark.box;
    return done;
}

/* Finds a kind's scope or its box, unless the survey or the memo has it. */
static bool find_once(const mg_survey *survey, const mg_landmark_kind *kind, bool scope)
{
    mg_uniques *uniques = survey->uniques;
    uint32_t *known = scope ? &uniques->located : &uniques->settled;
    mg_rect *rect = (scope ? uniques->scopes : uniques->boxes) + kind->unique_index;
    if (*known >> kind->unique_index & 1)
        return true;
    mg_survey fresh = mg_survey_anew(survey);
    fresh.world = uniques->world;
    mg_rect name = {.x = (int64_t)kind->unique_index, .y = scope};
    if (!mg_recall_box(&fresh, name, rect)) {
        search s = {.survey = &fresh, .landmark = mg_landmark_new(kind, mg_unique_random(fresh.world, kind))};
        mg_arena_mark mark = mg_arena_here(fresh.work.arena);
        if (!(scope ? locate(&s, rect) : place(&s, rect)))
            return false;
        mg_arena_rewind(fresh.work.arena, mark);
        mg_remember_box(&fresh, name, *rect);
    }
    *known |= 1U << kind->unique_index;
    return true;
}

static bool is_beyond_ring(mg_position origin, const mg_landmark_kind *kind, mg_rect cells)
{
    int64_t reach = kind->distance.high + 2 * kind->side;
    int64_t dx = MG_CLAMP(origin.x, cells.x, mg_rect_right(cells)) - origin.x;
    int64_t dy = MG_CLAMP(origin.y, cells.y, mg_rect_bottom(cells)) - origin.y;
    return llabs(dx) > reach || llabs(dy) > reach || dx * dx + dy * dy > reach * reach;
}

/* NOLINTNEXTLINE(misc-no-recursion): each asks only for the kinds before it. */
bool mg_find_uniques(const mg_survey *survey, size_t kind_count, const mg_rect *cells, const mg_rect **boxes)
{
    const mg_landmark_kind *kinds = survey->world->content->landmarks;
    const mg_uniques *uniques = survey->uniques;
    *boxes = uniques ? uniques->boxes : NULL;
    for (size_t k = 0; uniques && k < kind_count; k++) {
        const mg_landmark_kind *kind = &kinds[k];
        if (kind->spacing || uniques->settled >> kind->unique_index & 1 ||
            (kind->quick && cells && is_beyond_ring(survey->origin, kind, *cells)))
            continue;
        if (kind->quick && !find_once(survey, kind, true))
            return false;
        mg_rect scope = mg_rect_grow(uniques->scopes[kind->unique_index], 1);
        if (kind->quick && cells && !mg_rect_meets(scope, *cells))
            continue;
        if (!mg_find_uniques(survey, k, kind->quick ? &scope : NULL, boxes) ||
            !find_once(survey, kind, false))
            return false;
    }
    return true;
}

/* A unique landmark stands once in every world. The search looks at a picture of its ring round the origin,
 * and zooms in on likely ground until the cells say that it fits. Common ground is found by a glance at a
 * very rough picture, so that comes first. Failing both it looks at ever wider pictures, nearest ground
 * first, as far as its kind allows. Where there is no such ground it does all that again for any open land,
 * and at last for the sea as well. */
#include "world/landmarks/landmark.h"
#include "world/memos.h"
#include "world/raster/draw.h"
#include "world/terrain/surveyor.h"

enum {
    PICTURE_REACH = 32, /* In samples, from the middle to the edge. */
    CLOSE_UP_REACH = 8,
    CLOSE_UP_STEP = 3,
    FINEST_SHIFT = 3,
    GLANCE_STEP = 2, /* How much further out than the ring's own picture. */
    LEADS_AT_A_GLANCE = 3,
    LEADS_IN_RING = 32,
    LEADS_BEYOND = 8,
    LEADS_IN_CLOSE_UP = 2,
};

typedef struct {
    const mg_survey *survey;
    mg_landmark landmark;
    const mg_habitat *habitat;
    mg_interval allowed; /* The distances from the origin at which it may stand for now. */
} search;

uint64_t mg_unique_random(const mg_world *world, const mg_landmark_kind *kind)
{
    return mg_salt(world->seed, kind->stream);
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
           mg_fit_landmark(&scene, s->habitat, &s->allowed, landmark);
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
    if (!ranks || !mg_draw_scene(s->survey, rect, shift, MG_BARE_LAND, &picture) ||
        !mg_habitat_test_open(&picture, s->habitat, MG_WHERE_NEARNESS, &test))
        return NULL;
    for (int32_t y = 0; y < rect.height; y++)
        for (int32_t x = 0; x < rect.width; x++)
            ranks[y * rect.width + x] = rank_of(s, &picture, &test, rect.x + x, rect.y + y);
    mg_arena_rewind(arena, mark);
    return ranks;
}

typedef struct {
    int32_t reach; /* In samples, from the middle to the edge. */
    int shift;
    int leads;
    bool is_glance; /* Its leads are followed by the finest close-up at once. */
} viewpoint;

static bool look_closer(search *s, mg_position middle, int shift);

static bool look(search *s, mg_position middle, viewpoint from)
{
    mg_arena *arena = s->survey->work.arena;
    mg_rect rect = mg_rect_around(middle.x >> from.shift, middle.y >> from.shift, from.reach);
    uint64_t *ranks = rank_picture(s, rect, from.shift);
    int closer = from.is_glance ? FINEST_SHIFT : from.shift - CLOSE_UP_STEP;
    mg_point lead;
    for (; ranks && from.leads > 0 && !s->landmark.box.width && take_lead(ranks, rect, &lead); from.leads--) {
        mg_arena_mark mark = mg_arena_here(arena);
        mg_position at = middle_of(rect.x + lead.x, rect.y + lead.y, from.shift);
        if (!(from.shift > MG_SURVEY_LEVEL ? look_closer(s, at, closer) : try_plot(s, at)))
            return false;
        mg_arena_rewind(arena, mark);
    }
    return ranks;
}

/* One survey serves the finest close-up and the plots that are tried in it. */
static bool look_closer(search *s, mg_position middle, int shift)
{
    const mg_survey *wide = s->survey;
    mg_survey near = *wide;
    mg_rect plot = s->landmark.plot;
    mg_rect cells = mg_rect_around(middle.x, middle.y,
                                   ((CLOSE_UP_REACH + 1) << shift) + MG_MAX(plot.width, plot.height) / 2 +
                                       mg_scene_reach(near.world));
    if (shift == FINEST_SHIFT && !mg_survey_widen(&near, mg_rect_coarser(cells, MG_SURVEY_LEVEL)))
        return false;
    s->survey = &near;
    bool looked = look(s, middle, (viewpoint){CLOSE_UP_REACH, shift, LEADS_IN_CLOSE_UP, false});
    s->survey = wide;
    return looked;
}

static bool seek(search *s, const mg_habitat *habitat)
{
    int32_t farthest = s->landmark.kind->distance.high;
    int shift = FINEST_SHIFT;
    while (shift < MG_WINDOW_MAX_SHIFT && farthest >> shift >= PICTURE_REACH)
        shift++;
    int32_t reach = MG_MAX((farthest >> shift) + 1, PICTURE_REACH);
    s->habitat = habitat;
    s->allowed = s->landmark.kind->distance;
    int rough = MG_MIN(shift + GLANCE_STEP, MG_WINDOW_MAX_SHIFT);
    if (!look(s, s->survey->origin, (viewpoint){(farthest >> rough) + 1, rough, LEADS_AT_A_GLANCE, true}) ||
        (!s->landmark.box.width &&
         !look(s, s->survey->origin, (viewpoint){(farthest >> shift) + 1, shift, LEADS_IN_RING, false})))
        return false;
    s->allowed = (mg_interval){0, s->landmark.kind->within};
    for (int64_t seen = 0; !s->landmark.box.width && seen < s->allowed.high && shift <= MG_WINDOW_MAX_SHIFT;
         seen = (int64_t)reach << shift++)
        if (!look(s, s->survey->origin, (viewpoint){reach, shift, LEADS_BEYOND, false}))
            return false;
    return true;
}

/* It keeps clear of the unique landmarks before it. */
static bool place_unique(const mg_survey *survey, const mg_landmark_kind *kind, mg_rect *box)
{
    mg_rect rivals[MG_MAX_UNIQUE_LANDMARKS];
    search s = {survey, mg_landmark_new(kind, mg_unique_random(survey->world, kind)), NULL, {0}};
    s.landmark.rivals = rivals;
    for (const mg_rect *before = survey->uniques->boxes; before < box; before++)
        if (before->width)
            rivals[s.landmark.rival_count++] = mg_rect_grow(*before, 1);
    mg_habitat open_land = {.on = mg_open_land(&survey->world->content->legend)};
    mg_habitat land_or_sea = open_land;
    mg_terrain_set_add(&land_or_sea.on, MG_SEA);
    const mg_habitat choices[] = {kind->habitat, open_land, land_or_sea};
    mg_arena_mark mark = mg_arena_here(survey->work.arena);
    bool done = true;
    for (size_t i = 0; done && !s.landmark.box.width && i < MG_COUNT(choices); i++)
        done = seek(&s, &choices[i]);
    mg_arena_rewind(survey->work.arena, mark);
    *box = s.landmark.box;
    return done;
}

bool mg_find_uniques(const mg_survey *survey, size_t kind_count, const mg_rect **boxes)
{
    const mg_landmark_kind *kinds = survey->world->content->landmarks;
    mg_uniques *uniques = survey->uniques;
    *boxes = uniques ? uniques->boxes : NULL;
    for (size_t k = 0; uniques && k < kind_count; k++) {
        size_t index = kinds[k].unique_index;
        if (kinds[k].spacing || index < uniques->known)
            continue;
        mg_survey fresh = mg_survey_anew(survey);
        fresh.world = uniques->world;
        mg_rect name = {.x = (int64_t)index};
        if (!mg_recall_box(&fresh, name, &uniques->boxes[index])) {
            if (!place_unique(&fresh, &kinds[k], &uniques->boxes[index]))
                return false;
            mg_remember_box(&fresh, name, uniques->boxes[index]);
        }
        uniques->known++;
    }
    return true;
}

/* A small piece of land on coarse samples may be a peninsula, a cluster or nothing at all. So each is looked
 * at again two levels finer, and is named only if it is an island there too, and too large for that level to
 * name it. The two levels thus decide on the same samples, and never both name it. */
#include "world/regions/islands.h"

#include "world/regions/descent.h"
#include "world/regions/naming.h"

enum {
    CLOSER = 2,  /* Levels. */
    LEAST = 2,   /* Samples across a piece that is worth a closer look, */
    MOST = 12,   /* and across the largest that a level names. */
    LEEWAY = 2,  /* Samples by which its shore may move in that look. */
    SUPPORT = 3, /* Samples on which the closer ground rests. */
};
_Static_assert(MOST - 1 + LEEWAY + SUPPORT <= MG_ISLAND_MARGIN, "the closer look lies within the survey");

enum { SEA, LAND, FLOODED, BEYOND };

/* Samples with a frame of BEYOND round them. */
typedef struct {
    mg_rect rect; /* With the frame. */
    uint8_t *samples;
    int32_t *piece; /* The samples of the piece of land that was flooded last. */
    int32_t count;
} chart;

/* `height` is above zero on land. */
static bool open_chart(mg_arena *arena, const mg_plane *height, mg_rect rect, chart *c)
{
    *c = (chart){.rect = mg_rect_grow(rect, 1)};
    size_t size = (size_t)c->rect.width * c->rect.height;
    c->samples = MG_TAKE(arena, uint8_t, size);
    c->piece = MG_TAKE(arena, int32_t, size);
    if (!height->values || !c->samples || !c->piece)
        return false;
    memset(c->samples, BEYOND, size);
    for (int32_t y = 0; y < rect.height; y++) {
        const int16_t *heights = mg_plane_at(height, rect.x, rect.y + y);
        uint8_t *row = c->samples + (y + 1) * c->rect.width + 1;
        for (int32_t x = 0; x < rect.width; x++)
            row[x] = heights[x] > 0 ? LAND : SEA;
    }
    return true;
}

static int32_t index_of(const chart *c, int64_t x, int64_t y)
{
    return (int32_t)((y - c->rect.y) * c->rect.width + (x - c->rect.x));
}

static mg_position sample_of(const chart *c, int32_t index)
{
    return (mg_position){c->rect.x + index % c->rect.width, c->rect.y + index / c->rect.width};
}

enum { SIDES = 4, SIDES_AND_CORNERS = 8 };

/* Grows the piece over all the land that it leads to. Returns its box, which has no width if it reaches the
 * frame. */
MG_INLINE mg_rect spread(chart *c, int neighbours)
{
    const int32_t width = c->rect.width;
    const int32_t steps[] = {-width, -1, 1, width, -width - 1, 1 - width, width - 1, width + 1};
    uint8_t *restrict samples = c->samples;
    int32_t *restrict piece = c->piece;
    int32_t count = c->count;
    bool is_open = false;
    for (int32_t next = 0; next < count; next++) {
        for (int i = 0; i < neighbours; i++) {
            int32_t to = piece[next] + steps[i];
            is_open |= samples[to] == BEYOND;
            if (samples[to] == LAND)
                samples[piece[count++] = to] = FLOODED;
        }
    }
    c->count = count;
    mg_rect box = {0};
    for (int32_t i = 0; i < count && !is_open; i++) {
        mg_position at = sample_of(c, piece[i]);
        box = i ? mg_rect_union(box, mg_rect_around(at.x, at.y, 0)) : mg_rect_around(at.x, at.y, 0);
    }
    return box;
}

/* Starts a new piece, if the sample is land that no other has taken. */
static mg_rect flood(chart *c, int32_t first)
{
    if (c->samples[first] != LAND)
        return (mg_rect){0};
    c->samples[first] = FLOODED;
    c->piece[0] = first;
    c->count = 1;
    return spread(c, SIDES);
}

/* The sample of the piece that is nearest to the middle of its box, and if possible not on the shore. */
static mg_position heart_of(const chart *c, mg_rect box)
{
    const int32_t width = c->rect.width;
    mg_position best = {0};
    int64_t least = INT64_MAX;
    for (int32_t i = 0; i < c->count; i++) {
        const uint8_t *sample = c->samples + c->piece[i];
        mg_position at = sample_of(c, c->piece[i]);
        int64_t dx = 2 * (at.x - box.x) + 1 - box.width;
        int64_t dy = 2 * (at.y - box.y) + 1 - box.height;
        bool on_shore =
            sample[-1] == SEA || sample[1] == SEA || sample[-width] == SEA || sample[width] == SEA;
        int64_t fault = dx * dx + dy * dy + (int64_t)on_shore * INT32_MAX;
        if (fault < least) {
            least = fault;
            best = at;
        }
    }
    return best;
}

/* Above zero on land, as the coast plane of a survey at the closer level is. */
static mg_plane closer_heights(const mg_survey *survey, mg_rect rect)
{
    const mg_world *world = survey->world;
    int level = survey->coast.level - CLOSER;
    if (level < MG_SURVEY_LEVEL)
        return mg_noise_refine(survey->work, &survey->coast_noise, survey->coast, rect, level);
    mg_ground ground = mg_ground_refine(survey->work, world, &survey->ground, rect, level);
    mg_plane dry = mg_ground_ok(&ground) ? mg_plane_new(survey->work, rect, level) : (mg_plane){0};
    int32_t unseen_rise = mg_unseen_rise(world, level) - mg_unseen_rise(world, MG_SURVEY_LEVEL);
    for (int64_t y = rect.y; dry.values && y <= mg_rect_bottom(rect); y++) {
        const mg_drain *nodes = mg_drainage_at(&ground.drainage, rect.x, y);
        const int16_t *rugged = mg_plane_at(&ground.rugged, rect.x, y);
        int16_t *values = mg_plane_at(&dry, rect.x, y);
        for (int32_t x = 0; x < rect.width; x++)
            values[x] = mg_expected_height(nodes[x], rugged[x], unseen_rise) > 0;
    }
    return dry;
}

typedef struct {
    mg_position heart; /* A closer sample. */
    int32_t across;    /* In those; 0 if there is no island to name. */
} island;

static bool holds(const chart *c, mg_position sample)
{
    int32_t index = index_of(c, sample.x, sample.y);
    for (int32_t i = 0; i < c->count; i++)
        if (c->piece[i] == index)
            return true;
    return false;
}

/* At the piece that `far` flooded last. Of pieces that prove to be one island, that with its heart names it.
 */
static bool look_closer(const mg_survey *survey, const chart *far, mg_rect box, island *found)
{
    mg_rect rect = mg_rect_finer(mg_rect_grow(box, LEEWAY), CLOSER);
    mg_plane heights = closer_heights(survey, rect);
    chart near;
    if (!open_chart(survey->work.arena, &heights, rect, &near))
        return false;
    *found = (island){0};
    mg_position middle = heart_of(far, box);
    mg_rect start = mg_rect_finer(mg_rect_around(middle.x, middle.y, 0), CLOSER);
    for (int32_t i = 0; i < start.width * start.height && !found->across; i++) {
        int32_t first = index_of(&near, start.x + i % start.width, start.y + i / start.width);
        mg_rect shore = flood(&near, first);
        if (MG_MAX(shore.width, shore.height) <= MOST)
            continue;
        /* Land that it touches at a corner may be joined to it by a narrow neck. */
        chart own = near;
        shore = spread(&near, SIDES_AND_CORNERS);
        if (!shore.width)
            break;
        mg_position heart = heart_of(&near, shore);
        if (holds(&own, heart) && holds(far, (mg_position){heart.x >> CLOSER, heart.y >> CLOSER}))
            *found = (island){heart, MG_MAX(shore.width, shore.height)};
    }
    return true;
}

static bool add_island(const mg_survey *survey, const chart *c, mg_rect box, mg_rect cells, mg_places *places)
{
    mg_arena_mark mark = mg_arena_here(survey->work.arena);
    island found;
    if (!look_closer(survey, c, box, &found))
        return false;
    mg_arena_rewind(survey->work.arena, mark);
    int level = survey->coast.level - CLOSER;
    return !found.across || mg_add_landform(survey, MG_REGION_ISLAND, mg_sample_middle(found.heart, level),
                                            found.across << level, cells, places);
}

bool mg_find_islands(const mg_survey *survey, mg_rect cells, mg_places *places)
{
    mg_rect asked = mg_rect_coarser(cells, survey->coast.level);
    /* A piece that reaches further is too large. */
    mg_rect seen = mg_rect_grow(asked, MOST);
    mg_plane coast = mg_plane_part(survey->coast, seen);
    chart c;
    if (mg_plane_range(survey->work, &coast).low > 0)
        return true;
    if (!open_chart(survey->work.arena, &coast, seen, &c))
        return false;
    for (int64_t y = asked.y; y <= mg_rect_bottom(asked); y++) {
        for (int32_t first = index_of(&c, asked.x, y), end = first + asked.width; first < end; first++) {
            mg_rect box = flood(&c, first);
            int32_t across = MG_MAX(box.width, box.height);
            if (across >= LEAST && across <= MOST && !add_island(survey, &c, box, cells, places))
                return false;
        }
    }
    return true;
}

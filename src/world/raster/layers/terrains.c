/* A pack's terrains, each painted on what those before it have left. Patches are where a noise of the rule's
 * own passes the level that leaves them their share. */
#include "base/random.h"
#include "world/raster/habitats.h"
#include "world/raster/layers/layers.h"

enum { UNIT = 1024, WHOLE = 100 * MG_DECIMAL_ONE, STRIP_SAMPLES = 1 << 16 };

typedef struct {
    mg_noise noise;
    int16_t level; /* A patch lies above it. */
    mg_plane coarse;
} patches;

/* How many standard deviations above its mean a normal variable lies for that share of the time, in UNITs. */
static int32_t deviations(int32_t share)
{
    enum { STEP = UNIT / 4 };
    static const int32_t tails[] = {50000, 40129, 30854, 22663, 15866, 10565, 6681, 4006, 2275,
                                    1222,  621,   298,   135,   58,    23,    9,    0};
    if (share > WHOLE / 2)
        return -deviations(WHOLE - share);
    int32_t i = 0;
    while (tails[i + 1] > share)
        i++;
    return i * STEP + (tails[i] - share) * STEP / (tails[i] - tails[i + 1]);
}

/* A patch is about two of the coarsest samples across. In an overview, patches too small to see become a
 * stipple of the same share. */
static patches patches_of(const mg_world *world, const mg_terrain_rule *rule, int shift)
{
    enum {
        STRENGTH = 8000,
        GAIN_PERCENT = 55,
        /* The standard deviation that a random value keeps once smoothed, in UNITs of its amplitude. */
        SMOOTHED = 327,
        BARELY_SMOOTHED = 369,
    };
    int32_t spacing = MG_MAX(rule->patch_size * (UNIT / 2), UNIT << (shift + 1));
    int first = mg_highest_bit((unsigned)spacing / UNIT);
    int32_t excess = (spacing >> first) - UNIT;
    patches made = {.noise.seed = mg_salt(world->seed, rule->stream)};
    int16_t *amplitude = made.noise.amplitude;
    amplitude[first + 1] = (int16_t)(STRENGTH * excess / UNIT);
    amplitude[first] = (int16_t)(STRENGTH * (UNIT - excess / 2) / UNIT);
    for (int level = first - 1; level > shift; level--)
        amplitude[level] = (int16_t)(amplitude[level + 1] * GAIN_PERCENT / 100);
    uint64_t variance = 0;
    for (int level = first + 1; level > shift; level--) {
        int64_t deviation = amplitude[level] * (level == shift + 1 ? BARELY_SMOOTHED : SMOOTHED) / UNIT;
        variance += (uint64_t)(deviation * deviation);
    }
    made.level = (int16_t)((int32_t)mg_isqrt(variance) * deviations(rule->share) / UNIT);
    return made;
}

static bool any_above(const mg_plane *plane, mg_rect part, int32_t level)
{
    for (int64_t y = part.y; y <= mg_rect_bottom(part); y++) {
        const int16_t *values = mg_plane_at(plane, part.x, y);
        for (int32_t x = 0; x < part.width; x++)
            if (values[x] > level)
                return true;
    }
    return false;
}

/* The least rectangle that holds every sample above the level; without height if there is none. */
static mg_rect bounds_above(const mg_plane *plane, int32_t level)
{
    mg_rect r = plane->rect;
    for (; r.height > 0 && !any_above(plane, (mg_rect){r.x, r.y, r.width, 1}, level); r.height--)
        r.y++;
    if (r.height == 0)
        return r;
    while (!any_above(plane, (mg_rect){r.x, mg_rect_bottom(r), r.width, 1}, level))
        r.height--;
    for (; !any_above(plane, (mg_rect){r.x, r.y, 1, r.height}, level); r.width--)
        r.x++;
    while (!any_above(plane, (mg_rect){mg_rect_right(r), r.y, 1, r.height}, level))
        r.width--;
    return r;
}

/* Patches miss most of a window, and a few coarse samples show which part before any cell is tested. This
 * makes those samples, and narrows `rect` to that part. */
static bool look_for_patches(const mg_scene *scene, patches *made, mg_rect *rect)
{
    enum { LOOK_AHEAD = 3 };
    int shift = scene->canvas.shift;
    made->coarse = mg_noise_plane(scene->survey.work, &made->noise, mg_noise_support(*rect, LOOK_AHEAD),
                                  shift + LOOK_AHEAD);
    if (!made->coarse.values)
        return false;
    mg_rect high =
        bounds_above(&made->coarse, made->level - mg_noise_swing(&made->noise, shift + LOOK_AHEAD, shift));
    *rect = high.height ? mg_rect_overlap(*rect, mg_rect_finer(mg_rect_grow(high, 1), LOOK_AHEAD)) : high;
    return true;
}

/* The noise is followed to the cells only if its coarse samples leave the answer open. */
static bool paint_patches(const mg_scene *scene, const patches *made, const mg_mask *mask, uint8_t terrain)
{
    mg_work work = scene->survey.work;
    int shift = scene->canvas.shift;
    if (mg_noise_bounds(work, &made->noise, &made->coarse, mask->rect, shift).low > made->level) {
        mg_paint_mask(work, &scene->canvas, mask, NULL, terrain);
        return true;
    }
    mg_arena_mark mark = mg_arena_here(work.arena);
    mg_plane_test above = {mg_noise_refine(work, &made->noise, made->coarse, mask->rect, shift),
                           (int16_t)(made->level + 1), INT16_MAX};
    if (above.plane.values)
        mg_paint_mask(work, &scene->canvas, mask, &above, terrain);
    mg_arena_rewind(work.arena, mark);
    return above.plane.values;
}

/* Sets `measured` if the scene now keeps a measure that it lacked. */
static bool paint_rule(mg_scene *scene, const mg_terrain_rule *rule, mg_mask mask, bool *measured)
{
    mg_work work = scene->survey.work;
    if ((rule->patch_size && rule->share == 0) || !mg_habitat_is_possible(scene, &rule->habitat))
        return true;
    patches made =
        rule->patch_size ? patches_of(scene->survey.world, rule, scene->canvas.shift) : (patches){0};
    if (rule->patch_size && !look_for_patches(scene, &made, &mask.rect))
        return false;
    if (mask.rect.width <= 0 || mask.rect.height <= 0 ||
        !mg_mask_terrains(work, &scene->canvas, &rule->habitat.on, &mask))
        return true;
    mg_habitat_test test;
    if (!mg_habitat_test_open(scene, &rule->habitat, 0, &test))
        return false;
    *measured = test.measured;
    if (rule->patch_size)
        return !mg_mask_where(scene, &test, &mask) || paint_patches(scene, &made, &mask, rule->terrain);
    const mg_plane_test *last = test.count > 0 ? &test.ranges[--test.count] : NULL;
    if (mg_mask_where(scene, &test, &mask))
        mg_paint_mask(work, &scene->canvas, &mask, last, rule->terrain);
    return true;
}

static bool paint_strip(mg_scene *scene, mg_mask mask)
{
    const mg_content *content = scene->survey.world->content;
    mg_arena *arena = scene->survey.work.arena;
    for (size_t i = 0; i < content->terrain_rule_count; i++) {
        mg_arena_mark mark = mg_arena_here(arena);
        bool measured = false;
        if (!paint_rule(scene, &content->terrain_rules[i], mask, &measured))
            return false;
        if (!measured)
            mg_arena_rewind(arena, mark);
    }
    return true;
}

/* In strips that stay in the processor's cache. */
static bool paint(mg_scene *scene)
{
    const mg_content *content = scene->survey.world->content;
    if (!mg_habitats_begin(scene))
        return false;
    if (content->terrain_rule_count == 0)
        return true;
    mg_rect view = scene->view;
    int32_t rows = MG_MIN(MG_MAX(STRIP_SAMPLES / view.width, 2 * MG_LANES), view.height);
    mg_mask mask = mg_mask_new(scene->survey.work.arena, (mg_rect){view.x, view.y, view.width, rows});
    for (int32_t top = 0; mask.bytes && top < view.height; top += rows) {
        mask.rect = (mg_rect){view.x, view.y + top, view.width, MG_MIN(rows, view.height - top)};
        if (!paint_strip(scene, mask))
            return false;
    }
    return mask.bytes;
}

const mg_layer mg_terrain_layer = {paint, NULL};

#include "world/raster/habitats.h"

#include "world/raster/measures.h"
#include "world/raster/nearness.h"

_Static_assert((int)MG_WHERE_ELEVATION == MG_ELEVATION && (int)MG_WHERE_TEMPERATURE == MG_TEMPERATURE &&
                   (int)MG_WHERE_MOISTURE == MG_MOISTURE && (int)MG_WHERE_SLOPE == MG_SLOPE,
               "`where` begins with the measures");

struct mg_habitats {
    mg_canvas built; /* A copy of the canvas; without tiles if nothing tests nearness. */
    mg_plane nearness[MG_WHERE_COUNT];
    mg_range bounds[MG_MEASURE_COUNT];
    unsigned bounded; /* A bit for each of those that is set. */
};

bool mg_habitats_begin(mg_scene *scene)
{
    const mg_content *content = scene->survey.world->content;
    mg_arena *arena = scene->survey.work.arena;
    struct mg_habitats *habitats = scene->habitats = MG_ZEROED(arena, struct mg_habitats, 1);
    if (!habitats)
        return false;
    if (!(content->tested & MG_WHERE_NEARNESS))
        return true;
    habitats->built = mg_canvas_copy(arena, &scene->canvas);
    return habitats->built.tiles;
}

/* From the origin to the middle of a sample along one axis, in cells, held to what can be squared. */
static int64_t offset_of(int64_t sample, int shift, int64_t origin)
{
    int64_t cells = sample * (1 << shift) + (1 << shift) / 2 - origin;
    return MG_CLAMP(cells, -MG_MAX_DISTANCE - 1, MG_MAX_DISTANCE + 1);
}

static int32_t distance_of(int64_t dx, int64_t dy)
{
    return (int32_t)mg_isqrt((uint64_t)(dx * dx + dy * dy));
}

static mg_range distance_bounds(const mg_scene *scene)
{
    int shift = scene->canvas.shift;
    mg_position origin = scene->survey.origin;
    int64_t west = offset_of(scene->view.x, shift, origin.x);
    int64_t east = offset_of(mg_rect_right(scene->view), shift, origin.x);
    int64_t north = offset_of(scene->view.y, shift, origin.y);
    int64_t south = offset_of(mg_rect_bottom(scene->view), shift, origin.y);
    return (mg_range){distance_of(MG_CLAMP(0, west, east), MG_CLAMP(0, north, south)),
                      distance_of(MG_MAX(-west, east), MG_MAX(-north, south))};
}

static mg_range bounds_of(mg_scene *scene, mg_where what)
{
    struct mg_habitats *habitats = scene->habitats;
    if (what == MG_WHERE_DISTANCE)
        return distance_bounds(scene);
    if (MG_WHERE_NEARNESS >> what & 1)
        return (mg_range){0, INT32_MAX};
    if (!(habitats->bounded >> what & 1))
        habitats->bounds[what] = mg_measure_bounds(scene, (mg_measure)what);
    habitats->bounded |= 1U << what;
    return habitats->bounds[what];
}

static bool is_possible(mg_scene *scene, const mg_habitat *habitat, unsigned tested)
{
    for (mg_where what = 0; tested >> what; what++) {
        if (!(tested >> what & 1))
            continue;
        mg_range bounds = bounds_of(scene, what);
        if (bounds.high < habitat->where[what].low || bounds.low > habitat->where[what].high)
            return false;
    }
    return true;
}

bool mg_habitat_is_possible(mg_scene *scene, const mg_habitat *habitat)
{
    return is_possible(scene, habitat, habitat->tested);
}

static bool is_measured(const mg_scene *scene, mg_where what)
{
    return (MG_WHERE_NEARNESS >> what & 1 ? scene->habitats->nearness : scene->measures)[what].values;
}

/* Once a measure is made closer bounds are known, which spares later habitats their tests. */
static mg_plane plane_of(mg_scene *scene, mg_where what)
{
    struct mg_habitats *habitats = scene->habitats;
    if (!(MG_WHERE_NEARNESS >> what & 1)) {
        habitats->bounded &= ~(1U << what);
        return mg_scene_measure(scene, (mg_measure)what);
    }
    if (!is_measured(scene, what))
        habitats->nearness[what] = mg_find_nearness(scene, &habitats->built, what);
    return habitats->nearness[what];
}

static bool always_holds(mg_scene *scene, const mg_habitat *habitat, mg_where what)
{
    mg_range bounds = bounds_of(scene, what);
    return bounds.low >= habitat->where[what].low && bounds.high <= habitat->where[what].high;
}

/* Nearness is held squared, and a distance is rounded down. */
static mg_range in_plane_units(mg_interval interval, mg_where what)
{
    if (!(MG_WHERE_NEARNESS >> what & 1))
        return mg_measure_samples((mg_measure)what, (mg_range){interval.low, interval.high});
    return (mg_range){MG_MAX(interval.low, 0) * MG_MAX(interval.low, 0),
                      interval.high > MG_MAX_NEARNESS ? INT16_MAX : interval.high * (interval.high + 2)};
}

bool mg_habitat_test_open(mg_scene *scene, const mg_habitat *habitat, unsigned ignored, mg_habitat_test *test)
{
    unsigned tested = habitat->tested & ~ignored;
    test->habitat = habitat;
    test->count = 0;
    test->measured = false;
    test->possible = is_possible(scene, habitat, tested);
    test->ring_crosses = tested >> MG_WHERE_DISTANCE & 1 && !always_holds(scene, habitat, MG_WHERE_DISTANCE);
    /* Backwards, so that the dearest, elevation, is often spared. */
    for (int what = MG_WHERE_DISTANCE - 1; test->possible && what >= 0; what--) {
        if (!(tested >> what & 1) || always_holds(scene, habitat, what))
            continue;
        test->measured |= !is_measured(scene, what);
        mg_plane plane = plane_of(scene, what);
        if (!plane.values)
            return false;
        test->possible = is_possible(scene, habitat, 1U << what);
        if (always_holds(scene, habitat, what))
            continue;
        mg_range samples = in_plane_units(habitat->where[what], what);
        test->ranges[test->count++] = (mg_plane_test){plane, (int16_t)samples.low, (int16_t)samples.high};
    }
    return true;
}

static bool is_in_ring(const mg_scene *scene, mg_interval ring, int64_t x, int64_t y)
{
    int64_t dx = offset_of(x, scene->canvas.shift, scene->survey.origin.x);
    int64_t dy = offset_of(y, scene->canvas.shift, scene->survey.origin.y);
    int64_t low = MG_MAX(ring.low, 0);
    int64_t past = (int64_t)ring.high + 1;
    return dx * dx + dy * dy >= low * low && dx * dx + dy * dy < past * past;
}

bool mg_where_holds(const mg_scene *scene, const mg_habitat_test *test, int64_t x, int64_t y)
{
    for (size_t i = 0; i < test->count; i++) {
        int16_t value = *mg_plane_at(&test->ranges[i].plane, x, y);
        if (value < test->ranges[i].low || value > test->ranges[i].high)
            return false;
    }
    return test->possible &&
           (!test->ring_crosses || is_in_ring(scene, test->habitat->where[MG_WHERE_DISTANCE], x, y));
}

bool mg_mask_where(const mg_scene *scene, const mg_habitat_test *test, const mg_mask *mask)
{
    bool any = test->possible;
    for (size_t i = 0; any && i < test->count; i++)
        any = mg_mask_range(scene->survey.work, &test->ranges[i], mask);
    mg_interval ring = test->habitat->where[MG_WHERE_DISTANCE];
    for (int32_t y = 0; any && test->ring_crosses && y < mask->rect.height; y++)
        for (int32_t x = 0; x < mask->rect.width; x++)
            if (mask->bytes[y * mask->stride + x] &&
                !is_in_ring(scene, ring, mask->rect.x + x, mask->rect.y + y))
                mask->bytes[y * mask->stride + x] = 0;
    return any;
}

#include "world/terrain/waterside.h"

#include "world/features/course.h"

#include <stdlib.h>

enum {
    BEST_SEA_SAMPLES = 3,  /* Of the nine: a straight shore. */
    BEST_RIVER_RANK = 36,  /* About five cells wide. */
    LEAST_RIVER_RANK = 20, /* At the greatest river_density. */
    PORT_PERCENT = 60,
    WIDEST_STRIDE = 4,
};

/* A fault is a sum of penalties, in points. */
enum {
    SUNKEN_POINTS = 2000,
    SHORE_POINTS = 90, /* For each sample of sea too many or too few. */
    RIVER_POINTS = 14, /* For each rank. */
    MOST_RIVER_POINTS = 240,
    METRES_A_POINT = 2,
    RUGGEDNESS_A_POINT = 8,
    FLOODED = INT32_MAX,
};

static int32_t fault_of(const mg_ground *ground, int64_t x, int64_t y, bool port)
{
    int32_t sea = 0;
    int32_t rank = 0;
    for (int i = 0; i < 9; i++) {
        mg_drain node = *mg_drainage_at(&ground->drainage, x + i % 3 - 1, y + i / 3 - 1);
        sea += mg_drain_height(node) < 0;
        /* At the last level the river must run through the town, not past it. */
        bool near = ground->drainage.level > MG_SURVEY_LEVEL || i % 2 || i == 4;
        int32_t own = mg_drain_rank(node) * ((mg_drain_height(node) >= 0) & near);
        rank = MG_MAX(rank, own);
    }
    int32_t height = mg_drain_height(*mg_drainage_at(&ground->drainage, x, y));
    return (height < 0) * SUNKEN_POINTS + abs(sea - port * BEST_SEA_SAMPLES) * SHORE_POINTS +
           MG_MIN(abs(rank - BEST_RIVER_RANK) * RIVER_POINTS, MOST_RIVER_POINTS) / (1 + port) +
           abs(height) / MG_METRE / METRES_A_POINT + *mg_plane_at(&ground->rugged, x, y) / RUGGEDNESS_A_POINT;
}

/* The sea and lakes are kept off the origin afterwards, but nothing can move a river. */
static bool find_rivers(mg_work work, const mg_world *world, const mg_ground *ground, mg_position at,
                        bool *found)
{
    enum { HALF = 1 << (MG_SURVEY_LEVEL - 1), CLEARANCE = 3 };
    mg_survey survey = {.world = world, .work = work, .ground = *ground};
    mg_stretches rivers;
    mg_rect centre = mg_rect_around((2 * at.x + 1) * HALF, (2 * at.y + 1) * HALF, CLEARANCE);
    if (!mg_courses_find(&survey, &ground->drainage, centre, LEAST_RIVER_RANK, &rivers))
        return false;
    *found = false;
    for (size_t i = 0; i < rivers.count; i++)
        *found |= mg_stretch_touches(&rivers.items[i], centre);
    return true;
}

bool mg_seek_waterside(mg_work work, const mg_world *world, const mg_ground *ground, int32_t stride,
                       mg_position *at)
{
    assert(stride <= WIDEST_STRIDE);
    bool port = world->settings[MG_SET_SEA] &&
                mg_thousandths(mg_stream_seed(world, MG_STREAM_CITIES)) < 10 * PORT_PERCENT;
    int32_t faults[(2 * WIDEST_STRIDE + 1) * (2 * WIDEST_STRIDE + 1)];
    int32_t side = 2 * stride + 1;
    mg_position corner = {at->x - stride, at->y - stride};
    for (int32_t i = 0; i < side * side; i++)
        faults[i] = fault_of(ground, corner.x + i % side, corner.y + i / side, port);
    bool flooded = true;
    for (int32_t tries = side * side; tries > 0 && flooded; tries--) {
        int32_t best = 0;
        for (int32_t i = 1; i < side * side; i++)
            best = faults[i] < faults[best] ? i : best;
        faults[best] = FLOODED;
        *at = (mg_position){corner.x + best % side, corner.y + best / side};
        flooded = ground->drainage.level == MG_SURVEY_LEVEL;
        if (flooded && !find_rivers(work, world, ground, *at, &flooded))
            return false;
    }
    return true;
}

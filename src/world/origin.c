#include "world/origin.h"

#include <stdlib.h>

enum {
    LAST_LEVEL = 5,
    COAST_LEVEL = 9,                /* Down to here the search follows the coast; below, it steps inland. */
    INLAND_HEIGHT = 150 * MG_METRE, /* Where there is no sea, how far above the flooded basins to start. */
    STRIDE = 2,                     /* Samples that it may move at each level. */
    SIGHT =
        2 * STRIDE + 3, /* The radius whose support still lies within the level above after such a move. */
};

/* Starts the search at a sample of the continents' level. */
static bool find_continent(mg_work work, const mg_world *world, mg_position *at)
{
    enum { LEVEL = MG_CONTINENT_LEVEL + 1, RADIUS = 11 };
    mg_rect rect = mg_rect_around(0, 0, RADIUS);
    mg_noise continents = mg_field(world, MG_STREAM_CONTINENTS);
    mg_noise moisture = mg_field(world, MG_STREAM_MOISTURE);
    mg_plane heights = mg_noise_plane(work, &continents, rect, LEVEL);
    mg_plane wetness = mg_noise_plane(work, &moisture, rect, LEVEL);
    if (!heights.values || !wetness.values)
        return false;
    int32_t goal = world->settings[MG_SET_SEA] ? 0 : 3 * INLAND_HEIGHT;
    int32_t least = INT32_MAX;
    for (int32_t y = -RADIUS; y <= RADIUS; y++) {
        for (int32_t x = -RADIUS; x <= RADIUS; x++) {
            int32_t fault = abs(mg_continent_height(world, *mg_plane_at(&heights, x, y)) - goal) / 8 +
                            abs(*mg_plane_at(&wetness, x, y)) / 2 + 40 * (x * x + y * y);
            if (fault < least) {
                least = fault;
                *at = (mg_position){2 * x, 2 * y};
            }
        }
    }
    return true;
}

/* How poor a start the sample is. */
static int32_t fault_of(const mg_world *world, const mg_ground *ground, int32_t rise, int64_t x, int64_t y)
{
    int level = ground->drainage.level;
    int32_t lowest = INT32_MAX;
    int32_t highest = INT32_MIN;
    int32_t greatest_rank = 0;
    int32_t ruggedest = 0;
    int32_t mean = 0;
    for (int64_t row = y - 1; row <= y + 1; row++) {
        const mg_node *nodes = mg_drainage_at(&ground->drainage, x - 1, row);
        const int16_t *rugged = mg_plane_at(&ground->rugged, x - 1, row);
        for (int i = 0; i < 3; i++) {
            ruggedest = MG_MAX(ruggedest, rugged[i]);
            mean += mg_node_height(nodes[i]) / 9;
            lowest = MG_MIN(lowest, mg_node_height(nodes[i]));
            highest = MG_MAX(highest, mg_node_height(nodes[i]));
            greatest_rank = MG_MAX(greatest_rank, mg_node_rank(nodes[i]));
        }
    }
    int32_t height = mg_node_height(*mg_drainage_at(&ground->drainage, x, y));
    int32_t rugged = *mg_plane_at(&ground->rugged, x, y);
    int32_t dryness = abs(*mg_plane_at(&ground->moisture, x, y) - MG_NOISE_ONE / 32) / 10;
    if (level >= COAST_LEVEL && !world->settings[MG_SET_SEA])
        return MG_MAX(INLAND_HEIGHT - lowest, 0) / MG_METRE + rugged / 3 + dryness;
    if (level >= COAST_LEVEL)
        return MG_MAX(lowest + rise, 0) * 256 / rise + MG_MAX(rise / 4 - height, 0) * 256 / rise +
               mg_scaled(world, MG_MAX(mean + rise / 2, 0) * 512 / rise, MG_SET_ISLANDS) +
               (MG_RUGGED_MAX - ruggedest) / 4 + (level <= 10 ? rugged / 3 : 0) + dryness;
    int32_t rivers = level > LAST_LEVEL + 2 ? 0
                                            : MG_MAX(greatest_rank - MG_RANKS_PER_LEVEL * (level + 1), 0) *
                                                  (level == LAST_LEVEL ? 100000 : 60);
    return MG_MIN(MG_MAX(rise - lowest, 0) * 256 / rise, 50000) + (highest - lowest) * 8 / rise + rugged / 4 +
           (world->settings[MG_SET_SEA] ? MG_MAX(height, 0) / MG_METRE / 2 : 0) + rivers;
}

static mg_position best_near(const mg_world *world, const mg_ground *ground, mg_position at)
{
    int32_t rise = mg_plain_rise(world, MG_MIN(ground->drainage.level, MG_CONTINENT_LEVEL - 1));
    mg_position best = at;
    int32_t least = INT32_MAX;
    int32_t stride = ground->drainage.level == LAST_LEVEL ? SIGHT - 2 : STRIDE;
    for (int64_t y = at.y - stride; y <= at.y + stride; y++) {
        for (int64_t x = at.x - stride; x <= at.x + stride; x++) {
            int32_t fault = fault_of(world, ground, rise, x, y);
            if (fault < least) {
                least = fault;
                best = (mg_position){x, y};
            }
        }
    }
    return best;
}

bool mg_find_origin(mg_work work, const mg_world *world, mg_position *origin)
{
    mg_arena_mark mark = mg_arena_here(work.arena);
    mg_position at = {0};
    if (!find_continent(work, world, &at))
        return false;
    mg_ground ground = {0};
    for (int level = MG_CONTINENT_LEVEL; level >= LAST_LEVEL; level--) {
        ground = mg_ground_refine(work, world, level == MG_CONTINENT_LEVEL ? NULL : &ground,
                                  mg_rect_around(at.x, at.y, SIGHT), level);
        if (!mg_ground_ok(&ground))
            return false;
        at = best_near(world, &ground, at);
        at = (mg_position){2 * at.x + 1, 2 * at.y + 1};
    }
    /* `at` is now in half samples, at the middle of the last one. */
    *origin = (mg_position){at.x * (1 << (LAST_LEVEL - 1)), at.y * (1 << (LAST_LEVEL - 1))};
    mg_arena_rewind(work.arena, mark);
    return true;
}

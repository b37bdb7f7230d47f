/* The random streams of a world, and the noise fields that its settings describe. */
#pragma once

#include "base/random.h"
#include "noise/noise.h"
#include "world/world.h"

/* Reordering these changes every map. */
typedef enum {
    MG_STREAM_CONTINENTS,
    MG_STREAM_BELTS,
    MG_STREAM_CHAINS,
    MG_STREAM_MOISTURE,
    MG_STREAM_DRAINAGE,
    MG_STREAM_COAST,
    MG_STREAM_WARMTH,
    MG_STREAM_WOODLAND,
    MG_STREAM_BORDERS,
    MG_STREAM_CRAGS,
    MG_STREAM_RIVERS,
    MG_STREAM_LAKES,
    MG_STREAM_FOREST,
    MG_STREAM_THINNING,
    MG_STREAM_FLOOD,
    MG_STREAM_CITIES,
    MG_STREAM_WAYPOINTS,
    MG_STREAM_PROVINCES,
    MG_STREAM_REALMS,
    MG_STREAM_CULTURES,
    MG_STREAM_LANDFORMS,
} mg_stream;

static inline uint64_t mg_stream_seed(const mg_world *world, mg_stream stream)
{
    return mg_salt(world->seed, stream);
}

static inline bool mg_is_island(const mg_world *world)
{
    return world->settings[MG_SET_ISLAND_RADIUS] > 0;
}

/* The noise of a stream, shrunk by the setting that scales it if there is one. */
mg_noise mg_field(const mg_world *world, mg_stream stream);

/* What moisture gains on the way from the survey down to cells. */
mg_noise mg_moisture_borders(const mg_world *world);

/* How many times a scale setting halves a size, in units of which MG_HALVING make one. */
enum { MG_HALVING = 256 };
int32_t mg_halvings(const mg_world *world, mg_setting scale);

/* The noise set by three settings in a row: frequency, octaves and power. */
mg_noise mg_set_field(const mg_world *world, mg_stream stream, mg_setting frequency);

/* The noise value v at which ((v + 1) / 2) ^ power passes a threshold in thousandths. */
int32_t mg_unshaped(int32_t threshold, int32_t power);

/* The low 16 bits of a random word as a number from 0 to 999, to compare with a decimal setting. */
static inline int32_t mg_thousandths(uint64_t random)
{
    return (int32_t)((random & 0xffff) * MG_DECIMAL_ONE >> 16);
}

/* A value times a decimal setting. */
static inline int32_t mg_scaled(const mg_world *world, int32_t value, mg_setting setting)
{
    return (int32_t)((int64_t)value * world->settings[setting] / MG_DECIMAL_ONE);
}

/* What the `moisture` setting adds to that noise. */
static inline int32_t mg_rain(const mg_world *world)
{
    return mg_scaled(world, MG_NOISE_ONE, MG_SET_MOISTURE);
}

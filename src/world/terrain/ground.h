/* The drainage together with the fields that shape it, descended level by level from the continents.
 * Its coordinates are ground coordinates: world coordinates plus the offset in origin.h. */
#pragma once

#include "world/terrain/drainage.h"
#include "world/terrain/fields.h"

enum {
    MG_CONTINENT_LEVEL = 16,
    MG_RELIEF_LEVEL = 3, /* The finest that shapes heights; finer ones only shade them. */
    MG_TOP_RANK = MG_RANKS_PER_LEVEL * MG_CONTINENT_LEVEL + 2,
    MG_RUGGED_MAX = 1024,
    MG_HEIGHT_METRE = 8,      /* The unit of height planes. */
    MG_HIGHEST_METRES = 4000, /* No height or depth is greater. */
};

/* All at one level and over one rectangle, those of `drainage`. */
typedef struct {
    mg_drainage drainage;
    mg_plane belts, chains; /* Great ranges follow the zeros of the one, and ridges those of the other. */
    mg_plane rugged;
    mg_plane moisture;
} mg_ground;

static inline bool mg_ground_ok(const mg_ground *ground)
{
    return ground->drainage.nodes && ground->rugged.values && ground->moisture.values;
}

/* The level at which the descent starts. Coarser ground, which only an island has, is made from nothing. */
int mg_first_level(const mg_world *world);

/* The height, in the units of a node, of continents where their noise has this value. */
int32_t mg_continent_height(const mg_world *world, int32_t noise);

/* How far new ridges rise at a level on the plains, and how much further in the ruggedest mountains. */
int32_t mg_plain_rise(const mg_world *world, int level);
int32_t mg_mountain_rise(const mg_world *world, int level);

/* What the levels finer than this one add, on average, to the ruggedest mountains. */
int32_t mg_unseen_rise(const mg_world *world, int level);

/* The height that the cells of a sample will have on average. */
MG_INLINE int32_t mg_expected_height(mg_drain node, int32_t rugged, int32_t unseen_rise)
{
    return mg_drain_height(node) + ((rugged * mg_headroom(mg_drain_height(node)) >> 10) * unseen_rise >> 10);
}

/* No finer ground that rests on a rectangle of this one's samples is more rugged. */
int32_t mg_most_rugged(mg_work work, const mg_world *world, const mg_ground *ground, mg_rect rect);

/* The expected heights of a part of the ground. */
mg_plane mg_ground_heights(mg_work work, const mg_world *world, const mg_ground *ground, mg_rect rect);

/* The samples, `levels` coarser, on which a rectangle depends. */
mg_rect mg_ground_support(mg_rect rect, int levels);

/* The drainage alone, one level finer than ground that covers the rectangle's support. */
mg_drainage mg_ground_erode(mg_work work, const mg_world *world, const mg_ground *coarse, mg_rect rect);

/* Descends from ground that covers the rectangle's support, or from the continents if `from` is NULL. */
mg_ground mg_ground_refine(mg_work work, const mg_world *world, const mg_ground *from, mg_rect rect,
                           int level);

/* The same, for one who descends in many steps and so makes the noises once. */
typedef struct {
    mg_noise belts, chains, moisture;
} mg_ground_noises;

mg_ground_noises mg_ground_noises_of(const mg_world *world);
mg_ground mg_ground_descend(mg_work work, const mg_world *world, const mg_ground_noises *noises,
                            const mg_ground *from, mg_rect rect, int level);

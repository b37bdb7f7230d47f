/* A coarse look at a wide area, from which rivers, cities, roads and sites are planned and the layers
 * refined. Everything here is in ground coordinates. surveyor.h makes one. */
#pragma once

#include "world/terrain/origin.h"

enum {
    MG_SURVEY_LEVEL = 5,
    MG_DEGREE = 256, /* The unit of warmth planes. */
    MG_LAPSE = 82,   /* Warmth lost with height, in 256ths of a unit a unit: 10 degrees a kilometre. */
    MG_TUNDRA_WARMTH = 6 * MG_DEGREE,
    MG_SNOW_WARMTH = -3 * MG_DEGREE,
    MG_DESERT_MOISTURE = -3600,
    MG_FIRM_COAST = 200,     /* The coast value above which a road may run, */
    MG_SEASIDE = 2000,       /* and that below which the sea is near. */
    MG_LAKE_FREEBOARD = 700, /* How far below its level the lake plane is where no lake is likely. */
    MG_LEAST_ROAD_COST = 64,
    MG_GREAT_WOOD = MG_NOISE_ONE / 8, /* The forest bias above which woods are unbroken. */
};

/* Where the unique landmarks stand, once something has asked. */
typedef struct {
    const mg_world *world;     /* The one that was begun. A copy of a survey may be given other settings. */
    uint32_t settled, located; /* A bit for each whose box is known, and for each whose scope is. */
    mg_rect boxes[MG_MAX_UNIQUE_LANDMARKS];  /* The others have no width. */
    mg_rect scopes[MG_MAX_UNIQUE_LANDMARKS]; /* Of a quick one: the cells that hold it, wherever it fits. */
} mg_uniques;

typedef struct {
    const mg_world *world;
    mg_work work;
    const mg_memo *memo; /* May be NULL. */
    mg_position origin;
    mg_uniques *uniques; /* Shared by its copies. NULL if the world has none. */
    /* Ground by level that need not be descended again. It, or any level of it, may be NULL. */
    const mg_ground *known_ground;
    mg_ground ground;
    /* Those from which rivers are drawn: the ground's own, or coarser ones in an overview. */
    mg_drainage streams;
    int32_t river_rank; /* The least that is a river. */

    mg_plane coast;      /* Land above zero. */
    mg_plane lake;       /* Lake above `lake_level`. */
    mg_plane woodland;   /* The forest bias, as noise. */
    mg_plane warmth;     /* At sea level. */
    mg_plane aridity;    /* Desert above zero. */
    mg_plane swamp_bias; /* Zero on wet lowland; less where swamps are rarer. */
    mg_plane road_cost;  /* What a cell of road costs. */
    int32_t lake_level;
    int32_t lake_floor;               /* Where the lake plane is no higher, only the odd pond can form. */
    mg_noise coast_noise, lake_noise; /* What those planes gain on the way down to cells. */
} mg_survey;

/* The survey's sample that holds a cell. */
static inline int32_t mg_sample(const mg_plane *plane, int64_t x, int64_t y)
{
    return *mg_plane_at(plane, x >> plane->level, y >> plane->level);
}

static inline mg_drain mg_survey_drain(const mg_survey *survey, int64_t x, int64_t y)
{
    const mg_drainage *drainage = &survey->ground.drainage;
    return *mg_drainage_at(drainage, x >> drainage->level, y >> drainage->level);
}

/* The sample that another drains to. */
static inline mg_position mg_downstream(const mg_drainage *drainage, mg_position at)
{
    mg_drain node = *mg_drainage_at(drainage, at.x, at.y);
    return (mg_position){at.x + mg_drain_dx(node), at.y + mg_drain_dy(node)};
}

/* False in a lake, and where the finer octaves are likely to make one. */
static inline bool mg_is_clear_of_lakes(const mg_survey *survey, int64_t x, int64_t y)
{
    return mg_plane_between(&survey->lake, x, y) <= survey->lake_level - MG_LAKE_FREEBOARD;
}

/* `height` is in the units of a node. */
MG_INLINE int32_t mg_warmth_aloft(int32_t at_sea_level, int32_t height)
{
    return at_sea_level - MG_MAX(height, 0) / (MG_METRE / MG_HEIGHT_METRE) * MG_LAPSE / 256;
}

static inline int32_t mg_warmth_at(const mg_survey *survey, int64_t x, int64_t y)
{
    return mg_warmth_aloft(mg_sample(&survey->warmth, x, y), mg_drain_height(mg_survey_drain(survey, x, y)));
}

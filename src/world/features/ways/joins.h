/* Where a way would run beside another, it takes that one's cells. */
#pragma once

#include "world/features/ways/water.h"
#include "world/features/ways/way.h"

enum {
    MG_JOIN_NEAR_REACH = 24, /* Cells from a rectangle within which every way matters to the joins in it, */
    MG_JOIN_FAR_REACH = 49,  /* and within which the two ways of a long shadow do. */
};

typedef struct {
    const mg_waters *waters;
    mg_rect cells; /* Where the joins must be true. */
    mg_ways *ways; /* Their crossings are true within MG_JOIN_NEAR_REACH of that. */
    /* Makes a way's crossings true within MG_JOIN_FAR_REACH. */
    bool (*fit_further)(void *context, size_t way);
    void *context;
} mg_join_job;

/* Here false means that memory ran out. */
bool mg_join_ways(const mg_join_job *job);

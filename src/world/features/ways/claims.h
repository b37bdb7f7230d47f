/* Finds the cells of each way that run beside another, and so should move over to it. */
#pragma once

#include "world/features/ways/shadows.h"
#include "world/features/ways/water.h"

enum {
    MG_CLAIM_RADIUS =
        MG_SHADOW_RADIUS + 1, /* The furthest that a claimed cell is from the one it moves to. */
    MG_CLAIM_NEAR_REACH = MG_CLAIM_RADIUS + 1, /* Cells from a claim within which every way matters to it, */
    MG_CLAIM_FAR_REACH = 33,                   /* and within which the two ways of a long shadow do. */
    MG_LONGEST_JUMP = 10, /* Of the nearest cell along the higher way, for one step along the lower. */
};

/* For one cell. */
typedef struct {
    const mg_way *higher; /* NULL for none. */
    int32_t index;        /* Among its cells. */
} mg_claim;

typedef struct {
    const mg_waters *waters;
    mg_rect cells; /* Where the claims must be true. */
    mg_ways *ways; /* Their crossings are true within MG_CLAIM_NEAR_REACH of that. */
    /* Makes a way's crossings true within MG_CLAIM_FAR_REACH. False if memory runs out. */
    bool (*fit_further)(void *context, size_t way);
    void *context;
} mg_claim_job;

/* For each way, a claim for each cell, or NULL if it has none. NULL if memory runs out. */
mg_claim **mg_find_claims(const mg_claim_job *job);

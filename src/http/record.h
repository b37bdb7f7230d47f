/* What the metrics and the access log learn of a request once it is over. */
#pragma once

#include "engine/engine.h"

typedef struct {
    char method[16];
    const char *target;
    int route; /* An mg_route_id, or -1. */
    unsigned code;
    int outcome; /* An mg_cache_outcome, or -1 if the cache was not asked. */
    size_t body_size;
    mg_time duration;
    bool delivered; /* False if the connection ended before the whole reply was sent. */
} mg_record;

static inline const char *mg_cache_outcome_name(int outcome)
{
    return outcome == MG_CACHE_HIT ? "hit" : outcome == MG_CACHE_MISS ? "miss" : "shared";
}

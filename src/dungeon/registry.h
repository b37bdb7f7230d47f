/* The passes that have a parameter. */
#pragma once

#include "dungeon/algorithm.h"

typedef struct {
    unsigned bit; /* Its MG_PASS_ constant, which also salts its random stream. */
    mg_param param;
    mg_status (*run)(mg_level *level, int32_t value); /* Not called for a value of 0. */
} mg_pass;

/* In the order they run. Ends with a row of zeros. */
extern const mg_pass mg_passes[];

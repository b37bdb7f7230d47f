/* The passes that have a parameter, and the parameters that algorithms share. */
#pragma once

#include "dungeon/algorithm.h"

typedef struct {
    unsigned bit; /* Its MG_PASS_ constant, which also salts its random stream. */
    mg_param param;
    mg_status (*run)(mg_level *level, int32_t value); /* Not called for a value of 0. */
} mg_pass;

/* In the order they run. Ends with a row of zeros. */
extern const mg_pass mg_passes[];

/* Of the parameters that belong to no one algorithm and no pass. */
typedef struct {
    int32_t corridor_width, floor, floors;
} mg_common_values;

mg_common_values mg_common_values_of(const mg_dungeon *dungeon);

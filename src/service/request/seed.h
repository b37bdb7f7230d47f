/* Seeds as people write them. */
#pragma once

#include "base/status.h"

#include <stdint.h>

enum { MG_SEED_MAX_SIZE = 256 };

typedef struct {
    uint64_t value;
    char text[MG_SEED_MAX_SIZE + 1]; /* What replies echo. An integer is in its shortest form. */
} mg_seed;

/* A signed or unsigned 64-bit integer stands for itself. Any other text is hashed. */
MG_MUST_USE mg_status mg_seed_parse(const char *text, mg_seed *seed, mg_error *error);

/* A map's `version`: a number that tells its generation, a hyphen, and a hash of what it was made from. */
#pragma once

#include "base/generation.h"

#include <stdint.h>

enum { MG_VERSION_SIZE = 24 };

/* `first_number` is the one that generation 1 has for this generator. Later generations use their own. */
void mg_version_format(mg_generation generation, unsigned first_number, uint64_t hash,
                       char version[MG_VERSION_SIZE]);

/* The generation that could have given the version, or 0 if none. */
mg_generation mg_version_generation(const char *version);

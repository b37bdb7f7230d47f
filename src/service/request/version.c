#include "service/request/version.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* In generation 1, each algorithm has a number of six digits. */
enum { LEAST_ALGORITHM_NUMBER = 100000 };

void mg_version_format(mg_generation generation, unsigned first_number, uint64_t hash,
                       char version[MG_VERSION_SIZE])
{
    snprintf(version, MG_VERSION_SIZE, "%u-%08" PRIx32,
             generation == MG_GENERATION_1 ? first_number : (unsigned)generation, (uint32_t)hash);
}

mg_generation mg_version_generation(const char *version)
{
    unsigned long number = strtoul(version, NULL, 10);
    if (number >= LEAST_ALGORITHM_NUMBER)
        return MG_GENERATION_1;
    return number <= MG_NEWEST_GENERATION ? (mg_generation)number : 0;
}

#include "service/request/version.h"

#include "base/digits.h"

#include <stdlib.h>

/* In generation 1, each algorithm has a number of six digits. */
enum { LEAST_ALGORITHM_NUMBER = 100000 };

enum { HASH_DIGITS = 8 };

void mg_version_format(mg_generation generation, unsigned first_number, uint64_t hash,
                       char version[MG_VERSION_SIZE])
{
    char *at = mg_put_unsigned(version, generation == MG_GENERATION_1 ? first_number : (unsigned)generation);
    *mg_put_hex(mg_put_text(at, "-"), hash, HASH_DIGITS) = '\0';
}

mg_generation mg_version_generation(const char *version)
{
    unsigned long number = strtoul(version, NULL, 10);
    if (number >= LEAST_ALGORITHM_NUMBER)
        return MG_GENERATION_1;
    return number <= MG_NEWEST_GENERATION ? (mg_generation)number : 0;
}

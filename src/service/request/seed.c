#include "service/request/seed.h"

#include "base/digits.h"
#include "base/hash.h"
#include "base/utf8.h"

#include <stdbool.h>
#include <string.h>

/* Takes "3.0" too, which is how some engines print 3. */
static bool parse_magnitude(const char *text, uint64_t *magnitude)
{
    size_t digits = strspn(text, "0123456789");
    const char *rest = text + digits;
    if (rest[0] == '.' && rest[1] == '0')
        rest += 1 + strspn(rest + 1, "0");
    if (digits == 0 || *rest)
        return false;
    *magnitude = 0;
    for (size_t i = 0; i < digits; i++)
        if (MG_MUL_OVERFLOWS(*magnitude, 10, magnitude) ||
            MG_ADD_OVERFLOWS(*magnitude, text[i] - '0', magnitude))
            return false;
    return true;
}

static bool parse_integer(const char *text, mg_seed *seed)
{
    bool negative = *text == '-';
    uint64_t magnitude = 0;
    if (!parse_magnitude(text + (negative || *text == '+'), &magnitude))
        return false;
    if (negative && magnitude > (uint64_t)INT64_MAX + 1)
        return false;
    seed->value = negative ? -magnitude : magnitude;
    seed->text[0] = '-';
    *mg_put_unsigned(seed->text + (negative && magnitude), magnitude) = '\0';
    return true;
}

mg_status mg_seed_parse(const char *text, mg_seed *seed, mg_error *error)
{
    size_t size = strlen(text);
    if (size == 0 || size > MG_SEED_MAX_SIZE)
        return mg_fail(error, MG_INVALID, "seed must be an integer or text of 1 to %d bytes, not of %zu",
                       MG_SEED_MAX_SIZE, size);
    if (parse_integer(text, seed))
        return MG_OK;
    if (!mg_is_utf8(text))
        return mg_fail(error, MG_INVALID, "seed must be an integer or UTF-8 text, not \"%.60s\"", text);
    memcpy(seed->text, text, size + 1);
    seed->value = mg_hash(text, size, 0);
    return MG_OK;
}

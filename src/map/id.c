#include "map/id.h"

#include "base/digits.h"

/* A chunk names hundreds of buildings, for which printf would cost more than planning them. */
void mg_id_format(char id[MG_ID_SIZE], const char *class_letters, int64_t x, int64_t y)
{
    char *at = id;
    while (*class_letters)
        *at++ = *class_letters++;
    at = mg_put_text(mg_put_integer(at, x), "_");
    *mg_put_integer(at, y) = '\0';
}

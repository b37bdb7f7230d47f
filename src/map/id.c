#include "map/id.h"

#include <string.h>

/* A chunk names hundreds of buildings, for which printf would cost more than planning them. */
static char *put_number(char *at, int64_t number)
{
    if (number < 0)
        *at++ = '-';
    uint64_t rest = number < 0 ? -(uint64_t)number : (uint64_t)number;
    for (uint64_t left = rest / 10; left; left /= 10)
        at++;
    char *end = at + 1;
    do
        *at-- = (char)('0' + rest % 10);
    while (rest /= 10);
    return end;
}

void mg_id_format(char id[MG_ID_SIZE], const char *class_letters, int64_t x, int64_t y)
{
    char *at = put_number(stpcpy(id, class_letters), x);
    *at = '_';
    *put_number(at + 1, y) = '\0';
}

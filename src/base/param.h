/* Parameter tables. Parsing, validation, cache keys, /algorithms and openapi.yaml all walk these rows. */
#pragma once

#include "base/generation.h"
#include "base/numbers.h"
#include "base/status.h"

#include <stddef.h>
#include <stdint.h>

typedef enum {
    MG_PARAM_INTEGER,
    MG_PARAM_DECIMAL, /* Held in thousandths, as are its min, max and fallback. */
    MG_PARAM_BOOLEAN, /* 0 or 1. */
    MG_PARAM_CHOICE,  /* An index into `choices`. */
    MG_PARAM_SET,     /* Comma-separated `choices`, a bit for each. */
} mg_param_type;

enum { MG_DECIMAL_ONE = 1000 };

typedef struct {
    const char *name;
    mg_param_type type;
    int64_t min, max, fallback;
    const char *help;
    const char *const *choices; /* Ends with NULL. */
    mg_generation since;        /* Earlier generations take only its fallback. 0 if all have it. */
} mg_param;

/* Each ends with the help, which other members may follow: `"Help.", .since = MG_GENERATION_2`. */
#define MG_PARAM(name_, type_, min_, max_, fallback_, ...)                                       \
    {                                                                                            \
        .name = (name_), .type = (type_), .min = (min_), .max = (max_), .fallback = (fallback_), \
        .help = __VA_ARGS__                                                                      \
    }
#define MG_INTEGER(name, min, max, fallback, ...) \
    MG_PARAM(name, MG_PARAM_INTEGER, min, max, fallback, __VA_ARGS__)
#define MG_DECIMAL(name, min, max, fallback, ...) \
    MG_PARAM(name, MG_PARAM_DECIMAL, min, max, fallback, __VA_ARGS__)
#define MG_BOOLEAN(name, fallback, ...) MG_PARAM(name, MG_PARAM_BOOLEAN, 0, 1, fallback, __VA_ARGS__)
#define MG_CHOICE(name, list, fallback, ...) \
    MG_PARAM(name, MG_PARAM_CHOICE, 0, (int64_t)MG_COUNT(list) - 2, fallback, __VA_ARGS__, .choices = (list))
#define MG_SET(name, list, ...) \
    MG_PARAM(name, MG_PARAM_SET, 0, (1 << (MG_COUNT(list) - 1)) - 1, 0, __VA_ARGS__, .choices = (list))

/* The row with that name in any letter case, or -1. */
int mg_param_find(const mg_param *params, size_t count, const char *name);

/* A refusal names the parameter and what it accepts. */
MG_MUST_USE mg_status mg_param_parse(const mg_param *param, const char *text, int64_t *value,
                                     mg_error *error);

/* The shortest text that parses to `value`. */
enum { MG_PARAM_TEXT_SIZE = 256 };
void mg_param_format(const mg_param *param, int64_t value, char text[MG_PARAM_TEXT_SIZE]);

#include "base/param.h"

#include "base/digits.h"
#include "base/spelling.h"

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define DIGITS "0123456789"

/* False and true alternate. */
static const char *const boolean_words[] = {"false", "true", "0", "1", "no", "yes", "off", "on", NULL};

int mg_param_find(const mg_param *params, size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++)
        if ((params[i].name[0] | ' ') == (name[0] | ' ') && strcasecmp(params[i].name, name) == 0)
            return (int)i;
    return -1;
}

static int find_word(const char *const *words, const char *text, size_t length)
{
    for (int i = 0; words[i]; i++)
        if (strncasecmp(words[i], text, length) == 0 && words[i][length] == '\0')
            return i;
    return -1;
}

static bool append_digit(int64_t *value, int digit)
{
    return !MG_MUL_OVERFLOWS(*value, 10, value) && !MG_ADD_OVERFLOWS(*value, digit, value);
}

/* What follows the digits of a number: nothing, or a power of ten such as "E-3". */
static bool parse_exponent(const char *text, long *exponent)
{
    enum { MOST = 400 };
    if (!*text)
        return true;
    const char *digits = text + 1 + (text[1] == '-' || text[1] == '+');
    if ((*text != 'e' && *text != 'E') || !*digits || digits[strspn(digits, DIGITS)])
        return false;
    *exponent = strtol(text + 1, NULL, 10);
    return labs(MG_MAX(*exponent, -LONG_MAX)) <= MOST;
}

/* Reads a decimal number scaled by 10^places, and rounds it. With no places, it must be whole. Not strtod,
 * which follows the locale and loses digits. */
static bool parse_number(const char *text, int places, int64_t *value)
{
    int sign = *text == '-' ? -1 : 1;
    text += *text == '-' || *text == '+';
    size_t whole = strspn(text, DIGITS);
    size_t fraction = text[whole] == '.' ? strspn(text + whole + 1, DIGITS) : 0;
    const char *end = text + whole + (text[whole] == '.') + fraction;
    long exponent = 0;
    if (whole + fraction == 0 || !parse_exponent(end, &exponent))
        return false;
    long kept = (long)whole + exponent + places; /* Digits still to go before the scaled point. */
    *value = 0;
    for (; text < end; text++) {
        if (*text == '.')
            continue;
        bool fits = kept > 0      ? append_digit(value, sign * (*text - '0'))
                    : places == 0 ? *text == '0'
                                  : kept < 0 || *text < '5' || !MG_ADD_OVERFLOWS(*value, sign, value);
        if (!fits)
            return false;
        kept--;
    }
    while (kept-- > 0)
        if (!append_digit(value, 0))
            return false;
    return true;
}

static bool parse_set(const char *const *choices, const char *text, int64_t *value)
{
    *value = 0;
    for (text += strspn(text, ", "); *text; text += strspn(text, ", ")) {
        size_t length = strcspn(text, ", ");
        int index = find_word(choices, text, length);
        if (index < 0)
            return false;
        *value |= INT64_C(1) << index;
        text += length;
    }
    return true;
}

static bool parse_value(const mg_param *param, const char *text, int64_t *value)
{
    switch (param->type) {
    case MG_PARAM_INTEGER:
        return parse_number(text, 0, value);
    case MG_PARAM_DECIMAL:
        return parse_number(text, 3, value);
    case MG_PARAM_BOOLEAN:
        *value = find_word(boolean_words, text, strlen(text)) % 2;
        return true;
    case MG_PARAM_CHOICE:
        *value = find_word(param->choices, text, strlen(text));
        return true;
    case MG_PARAM_SET:
        return parse_set(param->choices, text, value);
    }
    return false;
}

static void join_choices(const char *const *choices, uint64_t chosen, char *text)
{
    size_t used = 0;
    text[0] = '\0';
    for (int i = 0; choices[i] && used < MG_PARAM_TEXT_SIZE; i++)
        if (chosen >> i & 1)
            used += snprintf(text + used, MG_PARAM_TEXT_SIZE - used, "%s%s", used ? "," : "", choices[i]);
}

static mg_status refuse(const mg_param *param, const char *text, mg_error *error)
{
    char low[MG_PARAM_TEXT_SIZE];
    char high[MG_PARAM_TEXT_SIZE];
    if (param->type == MG_PARAM_BOOLEAN)
        return mg_fail(error, MG_INVALID, "%s must be true or false, not \"%.60s\"", param->name, text);
    if (param->type == MG_PARAM_CHOICE || param->type == MG_PARAM_SET) {
        mg_spelling spelling = {.word = text};
        for (const char *const *choice = param->choices; *choice; choice++)
            mg_spelling_offer(&spelling, *choice);
        return mg_fail(error, MG_INVALID, "%s must be %s of %s, not \"%.60s\"%s", param->name,
                       param->type == MG_PARAM_SET ? "a comma-separated list" : "one", spelling.list, text,
                       spelling.hint);
    }
    mg_param_format(param, param->min, low);
    mg_param_format(param, param->max, high);
    return mg_fail(error, MG_INVALID, "%s must be %s from %s to %s, not \"%.60s\"", param->name,
                   param->type == MG_PARAM_DECIMAL ? "a number" : "an integer", low, high, text);
}

mg_status mg_param_parse(const mg_param *param, const char *text, int64_t *value, mg_error *error)
{
    int64_t parsed = 0;
    if (!parse_value(param, text, &parsed) || parsed < param->min || parsed > param->max)
        return refuse(param, text, error);
    *value = parsed;
    return MG_OK;
}

static void format_decimal(int64_t value, char *text)
{
    lldiv_t parts = lldiv(llabs(value), MG_DECIMAL_ONE);
    int length =
        snprintf(text, MG_PARAM_TEXT_SIZE, "%s%lld.%03lld", value < 0 ? "-" : "", parts.quot, parts.rem);
    while (text[length - 1] == '0')
        length--;
    text[length - (text[length - 1] == '.')] = '\0';
}

void mg_param_format(const mg_param *param, int64_t value, char text[MG_PARAM_TEXT_SIZE])
{
    switch (param->type) {
    case MG_PARAM_INTEGER:
        *mg_put_integer(text, value) = '\0';
        break;
    case MG_PARAM_DECIMAL:
        format_decimal(value, text);
        break;
    case MG_PARAM_BOOLEAN:
        snprintf(text, MG_PARAM_TEXT_SIZE, "%s", boolean_words[value]);
        break;
    case MG_PARAM_CHOICE:
        snprintf(text, MG_PARAM_TEXT_SIZE, "%s", param->choices[value]);
        break;
    case MG_PARAM_SET:
        join_choices(param->choices, (uint64_t)value, text);
        break;
    }
}

#include "base/numbers.h"
#include "base/param.h"
#include "support/test.h"

static const char *const colors[] = {"red", "green", "blue", NULL};
static const mg_param count = MG_INTEGER("count", -5, 100, 1, "");
static const mg_param scale = MG_DECIMAL("scale", -500, 4000, 1000, "");
static const mg_param on = MG_BOOLEAN("on", 0, "");
static const mg_param color = MG_CHOICE("color", colors, 0, "");
static const mg_param mix = MG_SET("mix", colors, "");

START_TEST(values_parse_and_print)
{
    const struct {
        const mg_param *param;
        const char *text, *shortest;
        int64_t value;
    } rows[] = {
        {&count, "3.0", "3", 3},
        {&count, "-5", "-5", -5},
        {&count, "+100", "100", 100},
        {&scale, "1.50000", "1.5", 1500},
        {&scale, "-.25", "-0.25", -250},
        {&scale, "0", "0", 0},
        {&scale, "0.30000000000000004", "0.3", 300},
        {&scale, "0.29999999999999993", "0.3", 300},
        {&scale, "1.0E-3", "0.001", 1},
        {&scale, "-5e-4", "-0.001", -1},
        {&scale, "9e-5", "0", 0},
        {&count, "1.0e+2", "100", 100},
        {&on, "YES", "true", 1},
        {&color, "Blue", "blue", 2},
        {&mix, "blue, RED", "red,blue", 5},
    };
    for (size_t i = 0; i < MG_COUNT(rows); i++) {
        mg_error error;
        int64_t value = 0;
        char text[MG_PARAM_TEXT_SIZE];
        ASSERT_OK(mg_param_parse(rows[i].param, rows[i].text, &value, &error));
        ck_assert_int_eq(value, rows[i].value);
        mg_param_format(rows[i].param, value, text);
        ck_assert_str_eq(text, rows[i].shortest);
    }
}
END_TEST

START_TEST(refusals_say_what_is_accepted)
{
    const struct {
        const mg_param *param;
        const char *text, *detail;
    } rows[] = {
        {&count, "3.5", "count must be an integer from -5 to 100, not \"3.5\""},
        {&count, "", "count must be an integer from -5 to 100, not \"\""},
        {&count, "18446744073709551617",
         "count must be an integer from -5 to 100, not \"18446744073709551617\""},
        {&count, "\n\xff", "count must be an integer from -5 to 100, not \"??\""},
        {&scale, "4.0005", "scale must be a number from -0.5 to 4, not \"4.0005\""},
        {&scale, "1e", "scale must be a number from -0.5 to 4, not \"1e\""},
        {&count, "15e-1", "count must be an integer from -5 to 100, not \"15e-1\""},
        {&on, "2", "on must be true or false, not \"2\""},
        {&color, "gree", "color must be one of red, green, blue, not \"gree\" (did you mean green?)"},
        {&mix, "red,x", "mix must be a comma-separated list of red, green, blue, not \"red,x\""},
    };
    for (size_t i = 0; i < MG_COUNT(rows); i++) {
        mg_error error;
        int64_t value = 0;
        ck_assert_int_eq(mg_param_parse(rows[i].param, rows[i].text, &value, &error), MG_INVALID);
        ck_assert_str_eq(error.detail, rows[i].detail);
    }
}
END_TEST

TEST_MAIN(values_parse_and_print, refusals_say_what_is_accepted)

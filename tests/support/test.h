/* What every test program shares. */
#pragma once

#include <check.h>
#include <stdlib.h>

/* For calls that take `&error`, where the test has an mg_error of that name. */
#define ASSERT_OK(call) ck_assert_msg((call) == MG_OK, "%s: %s", #call, error.detail)

static inline int run_tests(const char *name, const TTest *const *tests)
{
    TCase *cases = tcase_create(name);
    tcase_set_timeout(cases, 900); /* Only to end a hang: no test measures speed. */
    for (; *tests; tests++)
        tcase_add_test(cases, *tests);
    Suite *suite = suite_create(name);
    suite_add_tcase(suite, cases);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

/* Check writes to a file at each ck_assert that holds. This costs nothing until it fails, so it suits loops.
 */
#define EXPECT(condition, ...)         \
    do {                               \
        if (!(condition))              \
            ck_abort_msg(__VA_ARGS__); \
    } while (0)

#define TEST_MAIN(...)                                                    \
    int main(void)                                                        \
    {                                                                     \
        return run_tests(__FILE__, (const TTest *[]){__VA_ARGS__, NULL}); \
    }

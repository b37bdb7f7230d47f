#include "base/digits.h"
#include "base/random.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_VALUES = 100, LISTS = 2000 };

/* Runs of every length, of values on both sides of each change in the number of digits. */
static size_t draw_values(mg_rng *rng, uint8_t *values)
{
    static const int32_t bounds[] = {10, 11, 101, 256};
    int32_t bound = bounds[mg_rng_below(rng, 4)], run = 1 + mg_rng_below(rng, 40);
    size_t count = (size_t)mg_rng_below(rng, MOST_VALUES + 1);
    for (size_t i = 0; i < count; i++)
        values[i] = i > 0 && mg_rng_below(rng, run) ? values[i - 1] : (uint8_t)mg_rng_below(rng, bound);
    return count;
}

START_TEST(lists_of_bytes_are_as_printf_has_them_and_keep_to_their_room)
{
    mg_rng rng = mg_rng_for(1, 0);
    for (int list = 0; list < LISTS; list++) {
        uint8_t values[MOST_VALUES];
        char expected[MOST_VALUES * sizeof "255,"] = "";
        size_t count = draw_values(&rng, values), size = 0;
        for (size_t i = 0; i < count; i++)
            size += (size_t)snprintf(expected + size, sizeof expected - size, "%d,", values[i]);
        char *room = malloc(size + MG_PUT_SLACK);
        ck_assert_ptr_eq(mg_put_uint8s(room, values, count), room + size);
        ck_assert_mem_eq(room, expected, size);
        free(room);
    }
}
END_TEST

START_TEST(cells_are_put_as_their_snippets_of_any_size)
{
    static const char *const glyphs[] = {".", "\u00b7", "\u2248", "\U0001F332"};
    mg_snippet snippets[UINT8_MAX + 1];
    for (int id = 0; id <= UINT8_MAX; id++)
        snippets[id] = mg_text_snippet(glyphs[id % 4], strlen(glyphs[id % 4]));
    mg_rng rng = mg_rng_for(2, 0);
    for (int list = 0; list < LISTS; list++) {
        uint8_t cells[MOST_VALUES];
        char expected[MOST_VALUES * MG_CELL_SNIPPET_SIZE + 1] = "", *end = expected;
        size_t count = draw_values(&rng, cells);
        for (size_t i = 0; i < count; i++)
            end = stpcpy(end, glyphs[cells[i] % 4]);
        size_t size = (size_t)(end - expected);
        char *room = malloc(size + MG_PUT_SLACK);
        ck_assert_ptr_eq(mg_put_cells(room, cells, count, snippets), room + size);
        ck_assert_mem_eq(room, expected, size);
        free(room);
    }
}
END_TEST

START_TEST(every_number_snippet_is_as_printf_has_it)
{
    int wrong = 0;
    for (int value = 0; value <= UINT16_MAX; value++) {
        char expected[16], text[16];
        snprintf(expected, sizeof expected, "%d,", value);
        *mg_put_snippet(text, mg_number_snippet((uint16_t)value)) = '\0';
        wrong += strcmp(text, expected) != 0;
    }
    ck_assert_int_eq(wrong, 0);
}
END_TEST

START_TEST(the_largest_numbers_fit_their_room)
{
    char room[MG_INTEGER_ROOM];
    *mg_put_unsigned(room, UINT64_MAX) = '\0';
    ck_assert_str_eq(room, "18446744073709551615");
    *mg_put_integer(room, INT64_MIN) = '\0';
    ck_assert_str_eq(room, "-9223372036854775808");
    *mg_put_hex(room, 0xfe0123456789abcd, 14) = '\0';
    ck_assert_str_eq(room, "0123456789abcd");
}
END_TEST

TEST_MAIN(the_largest_numbers_fit_their_room, lists_of_bytes_are_as_printf_has_them_and_keep_to_their_room,
          cells_are_put_as_their_snippets_of_any_size, every_number_snippet_is_as_printf_has_it)

#include "base/arena.h"
#include "support/test.h"

#include <stdint.h>
#include <string.h>

START_TEST(rewinding_keeps_what_came_before)
{
    mg_arena arena = {0};
    char *kept = MG_TAKE(&arena, char, 6);
    memcpy(kept, "hello", 6);
    mg_arena_mark mark = mg_arena_here(&arena);
    for (size_t size = 1; size < 9000000; size *= 7) {
        char *taken = MG_TAKE(&arena, char, size);
        ck_assert_uint_eq((uintptr_t)taken % 64, 0);
        memset(taken, 'x', size);
        mg_arena_rewind(&arena, mark);
    }
    ck_assert_str_eq(kept, "hello");
    ck_assert_ptr_null(mg_arena_take(&arena, SIZE_MAX / 2, 4));
    mg_arena_reset(&arena, 0);
    ck_assert_uint_eq(arena.held, 0);
}
END_TEST

START_TEST(a_growing_list_keeps_its_items)
{
    mg_arena arena = {0};
    int *items = NULL;
    size_t capacity = 0;
    for (int i = 0; i < 1000; i++) {
        items = mg_arena_grow(&arena, items, i, &capacity, sizeof *items);
        items[i] = i;
    }
    for (int i = 0; i < 1000; i++)
        EXPECT(items[i] == i, "item %d", i);
    mg_arena_reset(&arena, 0);
}
END_TEST

START_TEST(a_slightly_larger_plane_reuses_the_block_of_the_last_job)
{
    mg_arena arena = {0};
    ck_assert_ptr_nonnull(MG_TAKE(&arena, char, 8600000));
    mg_arena_reset(&arena, SIZE_MAX);
    size_t held = arena.held;
    ck_assert_ptr_nonnull(MG_TAKE(&arena, char, 8900000));
    mg_arena_reset(&arena, SIZE_MAX);
    ck_assert_uint_eq(arena.held, held);
    mg_arena_reset(&arena, 0);
}
END_TEST

TEST_MAIN(a_slightly_larger_plane_reuses_the_block_of_the_last_job, rewinding_keeps_what_came_before,
          a_growing_list_keeps_its_items)

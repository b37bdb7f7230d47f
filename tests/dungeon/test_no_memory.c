/* Each request for arena memory is refused in turn. The linker sends them through the wrappers here. */
#include "support/test.h"
#include "verify.h"

static long takes_left;

static bool is_refused(void)
{
    return takes_left-- == 0;
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names. */
void *__real_mg_arena_take(mg_arena *arena, size_t count, size_t size);
void *__real_mg_arena_zeroed(mg_arena *arena, size_t count, size_t size);
void *__real_mg_arena_grow(mg_arena *arena, void *items, size_t count, size_t *capacity, size_t size);

void *__wrap_mg_arena_take(mg_arena *arena, size_t count, size_t size)
{
    return is_refused() ? NULL : __real_mg_arena_take(arena, count, size);
}

void *__wrap_mg_arena_zeroed(mg_arena *arena, size_t count, size_t size)
{
    return is_refused() ? NULL : __real_mg_arena_zeroed(arena, count, size);
}

void *__wrap_mg_arena_grow(mg_arena *arena, void *items, size_t count, size_t *capacity, size_t size)
{
    return count >= *capacity && is_refused() ? NULL
                                              : __real_mg_arena_grow(arena, items, count, capacity, size);
}
/* NOLINTEND(bugprone-reserved-identifier) */

START_TEST(every_failed_allocation_is_reported)
{
    static const char *const passes[] = {"vaults", "locks", "secrets", "treasure", "monsters", "traps"};
    mg_arena arena = {0};
    for (const mg_algorithm *const *algorithm = mg_algorithms; *algorithm; algorithm++) {
        takes_left = -1;
        mg_dungeon request = request_for(*algorithm, 1);
        request_set(&request, "width", 40);
        request_set(&request, "height", 24);
        for (size_t i = 0; i < sizeof passes / sizeof *passes; i++)
            request_set(&request, passes[i], 1);
        long allowed = 0;
        do {
            mg_map map;
            mg_error error;
            takes_left = allowed++;
            mg_status status =
                mg_dungeon_generate(&request, MG_WANT_LISTS | MG_WANT_AUTOTILE, &arena, &map, &error);
            EXPECT((status == MG_NO_MEMORY) == (takes_left < 0), "%s: status %d at allocation %ld",
                   request_text(&request), status, allowed);
            mg_arena_reset(&arena, 0);
        } while (takes_left < 0);
        ck_assert_int_gt(allowed, 5);
    }
}
END_TEST

TEST_MAIN(every_failed_allocation_is_reported)

/* Each request for arena memory is refused in turn. */
#include "support/refusals.h"
#include "support/test.h"
#include "verify.h"

START_TEST(every_failed_allocation_is_reported)
{
    static const char *const passes[] = {"vaults", "locks",    "secrets",  "shapes",
                                         "decor",  "treasure", "monsters", "traps"};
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

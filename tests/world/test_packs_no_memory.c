/* A pack's layers when memory runs out. */
#include "packs.h"
#include "support/refusals.h"

#include <limits.h>

START_TEST(every_failed_allocation_is_reported)
{
    takes_left = LONG_MAX;
    mg_world world = with(OVERMAP, 1, rich);
    long allowed = 0;
    do {
        mg_map map;
        mg_error error;
        takes_left = allowed;
        mg_status status = mg_world_generate(&world, (mg_window){0, 0, 90, 90, 0}, MG_WANT_LISTS, NULL,
                                             &arena, &map, &error);
        EXPECT((status == MG_NO_MEMORY) == (takes_left < 0), "status %d at allocation %ld", status, allowed);
        tidy();
        allowed += 1 + allowed / 40;
    } while (takes_left < 0);
    takes_left = LONG_MAX;
    ck_assert_int_gt(allowed, 300);
}
END_TEST

TEST_MAIN(every_failed_allocation_is_reported)

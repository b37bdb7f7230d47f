/* Requests for arena memory are refused in turn, where water is followed far beyond the window. */
#include "support/refusals.h"
#include "worlds.h"

#include <limits.h>

static void refuse_each(const mg_world *world, int64_t x, int64_t y)
{
    enum { STRIDE = 7 }; /* Most requests come from a few places, over and over. */
    long allowed = 0;
    do {
        mg_map map;
        mg_error error;
        takes_left = allowed;
        allowed += STRIDE;
        mg_status status =
            mg_world_generate(world, (mg_window){x, y, 8, 8, 0}, MG_WANT_ELEVATION | MG_WANT_BARE_LAND, NULL,
                              &arena, &map, &error);
        EXPECT((status == MG_NO_MEMORY) == (takes_left < 0), "status %d at allocation %ld", status, allowed);
        tidy();
    } while (takes_left < 0);
    takes_left = LONG_MAX;
    ck_assert_int_gt(allowed, 50);
}

START_TEST(every_failed_allocation_is_reported)
{
    takes_left = LONG_MAX; /* For the packs. */
    mg_world overmap = world_of(OVERMAP, 1);
    mg_world realms = world_of(REALMS, 1);
    refuse_each(&overmap, -154, 358); /* A stream that ends in a lake. */
    refuse_each(&realms, 640, -3);    /* A well, and rivers that cross it. */
    overmap.settings[MG_SET_RIVER_SCALE] = 0;
    overmap.settings[MG_SET_LAKE_POWER] = 3;
    refuse_each(&overmap, -154, 358);
}
END_TEST

TEST_MAIN(every_failed_allocation_is_reported)

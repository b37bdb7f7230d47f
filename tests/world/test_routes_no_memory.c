/* Requests for arena memory are refused in turn. */
#include "support/refusals.h"
#include "world/query/route.h"
#include "world/query/ways.h"
#include "worlds.h"

#include <limits.h>

static mg_status ask(const mg_world *world, bool route)
{
    mg_journey journey;
    mg_way_lines lines;
    mg_error error;
    return route ? mg_world_route(world, (mg_trip){{70, 90}, {-83, -204}, false}, NULL, &arena, &journey,
                                  &error)
                 : mg_world_whole_ways(world, (mg_window){0, 0, 1, 1, 0}, NULL, &arena, &lines, &error);
}

START_TEST(every_failed_allocation_is_reported)
{
    enum { ROUTE_STRIDE = 13 }; /* Most of a route's are those of its chunks. */
    takes_left = LONG_MAX;      /* For the pack. */
    mg_world world = world_of(CONTINENTS, 1);
    for (int route = 0; route < 2; route++) {
        long allowed = 0;
        do {
            takes_left = allowed += route ? ROUTE_STRIDE : 1;
            mg_status status = ask(&world, route);
            EXPECT(status == (takes_left < 0 ? MG_NO_MEMORY : MG_OK), "status %d at allocation %ld", status,
                   allowed);
            tidy();
        } while (takes_left < 0);
        ck_assert_int_gt(allowed, 50);
    }
}
END_TEST

TEST_MAIN(every_failed_allocation_is_reported)

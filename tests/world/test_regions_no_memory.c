/* Each request for arena memory is refused in turn, while regions are found and named. */
#include "support/refusals.h"
#include "world/query/at.h"
#include "world/query/features.h"
#include "world/query/search.h"
#include "worlds.h"

#include <limits.h>

enum { CELL, SEARCH, CLOSE_FEATURES, FAR_FEATURES, QUESTION_COUNT };

static mg_status ask(const mg_world *world, int question)
{
    mg_error error;
    mg_window window = {0, 0, 32, 32, question == FAR_FEATURES ? 4 : 0};
    if (question == CELL)
        return mg_world_at(world, 0, 0, NULL, &arena, &(mg_cell_info){0}, &(mg_map){0}, &error);
    if (question == SEARCH)
        return mg_world_search(world, (mg_window){-100, -100, 200, 200, 0},
                               (mg_search){"province,river,lake", NULL}, NULL, &arena, &(mg_places){0},
                               &error);
    return mg_world_features(world, window, NULL, &(mg_features){.arena = &arena}, &error);
}

START_TEST(every_failed_allocation_is_reported)
{
    enum { STRIDE = 3 };
    takes_left = LONG_MAX; /* For the pack. */
    mg_world world = world_of(CONTINENTS, 1);
    for (int question = 0; question < QUESTION_COUNT; question++) {
        long allowed = 0;
        do {
            takes_left = allowed += STRIDE;
            mg_status status = ask(&world, question);
            EXPECT((status == MG_NO_MEMORY) == (takes_left < 0), "question %d: status %d at allocation %ld",
                   question, status, allowed);
            tidy();
        } while (takes_left < 0);
        ck_assert_int_gt(allowed, 50);
    }
}
END_TEST

TEST_MAIN(every_failed_allocation_is_reported)

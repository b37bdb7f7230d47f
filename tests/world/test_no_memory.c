/* Each request for arena memory is refused in turn. */
#include "support/refusals.h"
#include "worlds.h"

#include <limits.h>

enum { CHUNK, CLOSE_OVERVIEW, FAR_OVERVIEW, PLACES, NEAREST_SITE, NEAREST_SEA, QUESTION_COUNT };

static mg_status ask(const mg_world *world, int question)
{
    mg_window window = {-128, -128, MG_CHUNK_SIZE, MG_CHUNK_SIZE, 0};
    mg_map map;
    mg_places places;
    mg_error error;
    if (question == PLACES)
        return mg_world_places(world, window, NULL, &arena, &places, &error);
    if (question == NEAREST_SITE || question == NEAREST_SEA)
        return mg_world_nearest(world,
                                &(mg_nearest_query){question == NEAREST_SITE ? MG_SEEK_SITE : MG_SEEK_TERRAIN,
                                                    MG_SEA, .limit = 1, .min_distance = 800},
                                NULL, &arena, &places, &error);
    if (question != CHUNK)
        window = (mg_window){0, 0, 64, 64, question == CLOSE_OVERVIEW ? 1 : 7};
    return mg_world_generate(world, window, EVERYTHING | MG_WANT_BORDERED, NULL, &arena, &map, &error);
}

START_TEST(every_failed_allocation_is_reported)
{
    for (int preset = CONTINENTS; preset <= OVERMAP; preset++) {
        takes_left = LONG_MAX; /* For the pack. */
        mg_world world = world_of(preset, 1);
        for (int question = 0; question < (preset == OVERMAP ? NEAREST_SEA : QUESTION_COUNT); question++) {
            long allowed = 0;
            do {
                takes_left = allowed++;
                mg_status status = ask(&world, question);
                EXPECT((status == MG_NO_MEMORY) == (takes_left < 0),
                       "preset %d, question %d: status %d at allocation %ld", preset, question, status,
                       allowed);
                tidy();
            } while (takes_left < 0);
            ck_assert_int_gt(allowed, 50);
        }
    }
}
END_TEST

TEST_MAIN(every_failed_allocation_is_reported)

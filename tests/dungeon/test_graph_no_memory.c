/* Requests for arena memory are refused in turn, while a graph that needs a careful plan is read and
 * built. */
#include "random_graph.h"
#include "support/refusals.h"
#include "support/test.h"
#include "verify.h"

START_TEST(every_failed_allocation_is_reported)
{
    takes_left = -1;
    mg_dungeon request = request_from("algo=graph&vaults=1", 1);
    json_t *value = random_planar_graph(&(mg_rng){4}, 14, 16);
    mg_arena arena = {0};
    long allowed = 0;
    do {
        mg_map map;
        mg_error error;
        takes_left = allowed;
        allowed += 1 + allowed / 32; /* Later plans repeat the requests of the first. */
        mg_status status = mg_graph_from_json(value, &arena, &request.graph, &error);
        status = status == MG_OK ? mg_dungeon_generate(&request, 0, &arena, &map, &error) : status;
        EXPECT(status == (takes_left < 0 ? MG_NO_MEMORY : MG_OK), "status %d at allocation %ld", status,
               allowed);
        mg_arena_reset(&arena, 0);
    } while (takes_left < 0);
    json_decref(value);
}
END_TEST

TEST_MAIN(every_failed_allocation_is_reported)

/* A floor plan's rectangles, beside a plain list of them. */
#include "dungeon/graph/solids.h"
#include "support/test.h"

enum { MOST = 300 };

/* Most lie close together, and some beyond what 16 bits can hold. */
static mg_bounds any_rectangle(mg_rng *rng)
{
    const int32_t far = mg_rng_percent(rng, 20) ? mg_rng_between(rng, -2, 2) * INT16_MAX : 0;
    const int32_t x = far + mg_rng_between(rng, -60, 60);
    const mg_point corner = {x, mg_rng_between(rng, -60, 60) - far};
    const int direction = mg_rng_below(rng, MG_DIRECTIONS);
    const int32_t side = mg_rng_between(rng, 1, 9);
    return mg_swept(corner, mg_moved(corner, direction, mg_rng_below(rng, 20)), side);
}

static int64_t checksum(mg_bounds a)
{
    return a.left + 3 * (int64_t)a.top + 7 * (int64_t)a.right + 11 * (int64_t)a.bottom;
}

START_TEST(it_finds_exactly_those_that_meet_an_area)
{
    mg_arena arena = {0};
    mg_rng rng = {1};
    mg_solids solids = {0};
    mg_bounds cells[MOST];
    mg_bounds found[MOST];
    int32_t outcomes[2] = {0};
    for (int32_t round = 0; round < 5000; round++) {
        if (solids.count == MOST || mg_rng_below(&rng, MOST) == 0)
            solids.count = mg_rng_below(&rng, solids.count);
        cells[solids.count] = any_rectangle(&rng);
        ck_assert(mg_solids_add(&solids, cells[solids.count], solids.count % 2, &arena));

        const mg_bounds area = any_rectangle(&rng);
        const bool with_margins = round % 2;
        int32_t count = 0;
        int64_t sum = 0;
        for (int32_t i = 0; i < solids.count; i++) {
            const bool meets = mg_overlap(area, mg_grown(cells[i], i % 2));
            count += meets;
            sum += meets * checksum(mg_grown(cells[i], with_margins ? i % 2 : 0));
        }
        EXPECT(mg_solids_meet(&solids, area) == (count > 0), "round %d", round);
        EXPECT(mg_solids_list(&solids, area, with_margins, found) == count, "round %d", round);
        for (int32_t i = 0; i < count; i++)
            sum -= checksum(found[i]);
        EXPECT(sum == 0, "round %d", round);
        outcomes[count > 0]++;
    }
    ck_assert(outcomes[false] > 500 && outcomes[true] > 500);
    mg_arena_reset(&arena, 0);
}
END_TEST

TEST_MAIN(it_finds_exactly_those_that_meet_an_area)

/* The router's search, beside a plain one that goes cell by cell. */
#include "dungeon/graph/line_search.h"
#include "support/test.h"

#include <string.h>

enum { MOST_WIDTH = 200, MOST_HEIGHT = 40, UNREACHED = -1, BLOCKED = -2 };

static mg_arena arena;
static mg_line_search search;
static int32_t legs[MOST_HEIGHT][MOST_WIDTH];
static mg_patch window;

static bool is_open(mg_point at)
{
    return mg_patch_holds(window, at) && legs[at.y][at.x] != BLOCKED;
}

static mg_point any_point(mg_rng *rng)
{
    const int32_t x = mg_rng_below(rng, window.width);
    return (mg_point){x, mg_rng_below(rng, window.height)};
}

static void scatter_blocks(mg_rng *rng)
{
    window.width = mg_rng_percent(rng, 30) ? MG_FLOOD_WORD * mg_rng_between(rng, 1, 3)
                                           : mg_rng_between(rng, 8, MOST_WIDTH);
    window.height = mg_rng_between(rng, 8, MOST_HEIGHT);
    ck_assert(mg_flood_open(&search.flood, window.width, window.height, &arena));
    memset(legs, UNREACHED, sizeof legs);
    for (int32_t count = mg_rng_below(rng, window.width * window.height / 16); count > 0; count--) {
        const mg_point corner = any_point(rng);
        const int direction = mg_rng_below(rng, MG_DIRECTIONS);
        const mg_bounds block = mg_swept(corner, mg_moved(corner, direction, mg_rng_below(rng, 12)), 1);
        mg_flood_block(&search.flood, &block, 1);
        for (mg_point at = {0, block.top}; at.y <= block.bottom; at.y++)
            for (at.x = block.left; at.x <= block.right; at.x++)
                if (is_open(at))
                    legs[at.y][at.x] = BLOCKED;
    }
}

static mg_terminal any_terminal(mg_rng *rng)
{
    mg_point at = any_point(rng);
    while (!is_open(at))
        at = any_point(rng);
    return (mg_terminal){.at = at};
}

static void count_legs(mg_point source)
{
    static mg_point queue[MOST_WIDTH * MOST_HEIGHT];
    queue[0] = source;
    legs[source.y][source.x] = 0;
    for (int32_t head = 0, count = 1; head < count; head++) {
        for (int direction = 0; direction < MG_DIRECTIONS; direction++) {
            for (mg_point at = queue[head]; is_open(at); at = mg_moved(at, direction, 1)) {
                if (legs[at.y][at.x] != UNREACHED)
                    continue;
                legs[at.y][at.x] = legs[queue[head].y][queue[head].x] + 1;
                queue[count++] = at;
            }
        }
    }
}

static void expect_clear_way(mg_point source, mg_point target)
{
    EXPECT(mg_steps_between(search.corners[0], source) == 0 &&
               mg_steps_between(search.corners[search.leg_count], target) == 0,
           "it joins the wrong cells");
    for (const mg_point *at = search.corners; at < search.corners + search.leg_count; at++) {
        EXPECT((at[0].x == at[1].x) != (at[0].y == at[1].y), "a leg is not straight");
        const mg_bounds leg = mg_swept(at[0], at[1], 1);
        for (mg_point cell = {0, leg.top}; cell.y <= leg.bottom; cell.y++)
            for (cell.x = leg.left; cell.x <= leg.right; cell.x++)
                EXPECT(is_open(cell), "a leg is blocked");
    }
}

START_TEST(it_finds_a_way_of_the_fewest_legs_if_there_is_any)
{
    int32_t outcomes[2] = {0};
    for (uint64_t seed = 0; seed < 600; seed++) {
        mg_rng rng = {seed};
        mg_simd_limit((mg_simd)(seed % MG_SIMD_COUNT));
        ck_assert(mg_simd_choose(&search.flood.simd, &(mg_error){0}) == MG_OK);
        scatter_blocks(&rng);
        mg_terminal source = any_terminal(&rng);
        mg_terminal target = any_terminal(&rng);
        search.sources = (mg_terminals){&source, 1, 1};
        search.targets = (mg_terminals){&target, 1, 1};
        count_legs(source.at);
        const bool found = mg_search_lines(&search, INT32_MAX);
        EXPECT((found ? search.leg_count : UNREACHED) == legs[target.at.y][target.at.x], "seed %d",
               (int)seed);
        if (found)
            expect_clear_way(source.at, target.at);
        outcomes[found]++;
    }
    ck_assert(outcomes[false] > 30 && outcomes[true] > 300);
}
END_TEST

TEST_MAIN(it_finds_a_way_of_the_fewest_legs_if_there_is_any)

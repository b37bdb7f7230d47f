#include "base/random.h"
#include "map/autotile.h"
#include "map/terrain.h"
#include "support/test.h"

enum { WIDTH = 600, HEIGHT = 40, STRIDE = WIDTH + 2 };

static bool joins(const uint8_t *cell, int dx, int dy)
{
    return mg_legend_joins(&mg_world_legend, *cell, cell[dy * STRIDE + dx]);
}

static unsigned expected_mask(const uint8_t *cell)
{
    bool north = joins(cell, 0, -1);
    bool east = joins(cell, 1, 0);
    bool south = joins(cell, 0, 1);
    bool west = joins(cell, -1, 0);
    return north * MG_NORTH + east * MG_EAST + south * MG_SOUTH + west * MG_WEST +
           (north && east && joins(cell, 1, -1)) * MG_NORTH_EAST +
           (south && east && joins(cell, 1, 1)) * MG_SOUTH_EAST +
           (south && west && joins(cell, -1, 1)) * MG_SOUTH_WEST +
           (north && west && joins(cell, -1, -1)) * MG_NORTH_WEST;
}

START_TEST(masks_follow_the_legend_and_take_47_values)
{
    static const uint8_t kinds[] = {MG_FIELD, MG_RIVER, MG_LAKE, MG_BRIDGE, MG_ROAD, MG_SEA};
    static uint8_t tiles[(HEIGHT + 2) * STRIDE];
    static uint8_t masks[HEIGHT * WIDTH];
    mg_rng rng = {1};
    for (size_t i = 0; i < sizeof tiles; i++)
        tiles[i] = kinds[mg_rng_below(&rng, sizeof kinds)];
    const uint8_t *first = tiles + STRIDE + 1;
    mg_autotile(&mg_world_legend, first, STRIDE, WIDTH, HEIGHT, masks);
    bool seen[256] = {0};
    int values = 0;
    for (int i = 0; i < HEIGHT * WIDTH; i++) {
        EXPECT(masks[i] == expected_mask(first + i / WIDTH * STRIDE + i % WIDTH), "cell %d", i);
        values += !seen[masks[i]];
        seen[masks[i]] = true;
    }
    ck_assert_int_eq(values, 47);
}
END_TEST

TEST_MAIN(masks_follow_the_legend_and_take_47_values)

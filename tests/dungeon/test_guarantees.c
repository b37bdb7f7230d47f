/* What holds for every algorithm in the registry. */
#include "base/numbers.h"
#include "support/test.h"
#include "verify.h"

#include <string.h>

static mg_arena arena;
static verdict result;

#define FOR_EACH_ALGORITHM(a) for (const mg_algorithm *const *(a) = mg_algorithms; *(a); (a)++)

/* Returns whether it could be built. */
static bool expect_sound(const mg_dungeon *request)
{
    judge(request, &arena, &result);
    EXPECT(!result.fault, "%s: %s", request_text(request), result.fault);
    return result.status == MG_OK;
}

static void expect_built(const mg_dungeon *request)
{
    EXPECT(expect_sound(request), "%s: %s", request_text(request), result.error.detail);
}

static bool is_sized(const mg_algorithm *algorithm)
{
    mg_dungeon request = request_for(algorithm, 0);
    return request_value(&request, "width") >= 0 && !mg_algorithm_is_indoors(algorithm);
}

START_TEST(defaults_suit_the_smallest_and_most_lopsided_sizes)
{
    static const struct {
        int32_t width, height, seeds;
    } sizes[] = {{16, 16, 40}, {17, 16, 10}, {16, 19, 10}, {33, 47, 3}, {2048, 16, 1}, {17, 2048, 1}};
    FOR_EACH_ALGORITHM(algorithm)
    {
        for (size_t i = 0; i < MG_COUNT(sizes); i++) {
            for (int32_t seed = 0; seed < sizes[i].seeds; seed++) {
                mg_dungeon request = request_for(*algorithm, seed + 100 * i);
                request_set(&request, "width", sizes[i].width);
                request_set(&request, "height", sizes[i].height);
                expect_built(&request);
            }
        }
    }
}
END_TEST

START_TEST(random_requests_keep_every_guarantee)
{
    enum { REQUESTS = 80 };
    FOR_EACH_ALGORITHM(algorithm)
    {
        mg_rng rng = mg_rng_for(1, 0);
        int built = 0;
        for (int i = 0; i < REQUESTS; i++) {
            mg_dungeon request = random_request(*algorithm, &rng, 4096);
            built += expect_sound(&request);
        }
        ck_assert_msg(built >= REQUESTS / 3, "%s built only %d", mg_algorithm_name(*algorithm), built);
    }
}
END_TEST

START_TEST(each_parameter_may_be_at_either_end_of_its_range)
{
    FOR_EACH_ALGORITHM(algorithm)
    {
        const mg_param *params[MG_DUNGEON_MAX_PARAMS];
        size_t count = mg_algorithm_params(*algorithm, params);
        for (size_t i = 0; i < 2 * count; i++) {
            const mg_param *param = params[i / 2];
            mg_dungeon request = request_for(*algorithm, i);
            request_set(&request, "width", 25);
            request_set(&request, "height", 24);
            request.values[i / 2] = (int32_t)(i % 2 ? param->max : param->min);
            if (!expect_sound(&request))
                EXPECT(strstr(result.error.detail, param->name), "%s: the refusal does not name %s: %s",
                       request_text(&request), param->name, result.error.detail);
        }
    }
}
END_TEST

START_TEST(an_ordinary_request_is_never_refused)
{
    FOR_EACH_ALGORITHM(algorithm)
    {
        for (uint64_t seed = 0; seed < 12 && strcmp(mg_algorithm_name(*algorithm), "fixed") != 0; seed++) {
            mg_dungeon request = request_for(*algorithm, seed);
            request_set(&request, "locks", is_sized(*algorithm) ? 4 : 3);
            request_set(&request, "vaults", (int32_t)seed % 3);
            request_set(&request, "secrets", 3);
            request_set(&request, "monsters", 10);
            request_set(&request, "treasure", 5);
            request_set(&request, "traps", 5);
            expect_built(&request);
        }
    }
}
END_TEST

START_TEST(wide_corridors_work_with_every_pass_and_leave_the_stairs)
{
    static const char *const algorithms[] = {"rooms", "bsp", "digger", "maze", "walk", "tree"};
    for (uint64_t seed = 0; seed < 16 * MG_COUNT(algorithms); seed++) {
        char query[QUERY_SIZE];
        snprintf(query, sizeof query, "algo=%s&vaults=1&locks=2&secrets=2&monsters=6&treasure=3&traps=4",
                 algorithms[seed % MG_COUNT(algorithms)]);
        mg_dungeon request = request_from(query, seed);
        expect_built(&request);
        const mg_point stairs[] = {result.map.start, result.map.exit};
        request_set(&request, "corridor_width", (int32_t)(2 + seed / MG_COUNT(algorithms) % 4));
        expect_built(&request);
        const mg_point wide_stairs[] = {result.map.start, result.map.exit};
        EXPECT(!is_sized(request.algorithm) || memcmp(stairs, wide_stairs, sizeof stairs) == 0, "%s",
               request_text(&request));
    }
}
END_TEST

START_TEST(each_floor_starts_where_the_one_above_ends)
{
    static const int32_t floors[] = {1, 2, 999999, INT32_MAX - 1};
    FOR_EACH_ALGORITHM(algorithm)
    {
        for (size_t i = 0; i < MG_COUNT(floors) && is_sized(*algorithm); i++) {
            mg_dungeon request = request_for(*algorithm, i);
            request_set(&request, "width", 31);
            request_set(&request, "locks", (int32_t)i % 2);
            request_set(&request, "floor", floors[i]);
            expect_built(&request);
            mg_point exit = result.map.exit;
            request_set(&request, "floor", floors[i] + 1);
            expect_built(&request);
            EXPECT(exit.x == result.map.start.x && exit.y == result.map.start.y, "%s",
                   request_text(&request));
        }
    }
}
END_TEST

static unsigned mask_by_the_rules(const mg_map *map, int32_t x, int32_t y)
{
    static const mg_point round[8] = {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}};
    const mg_legend_entry *entries = map->legend->entries;
    uint8_t own = map->tiles[y * map->width + x];
    bool alike[8];
    for (int i = 0; i < 8; i++) {
        mg_point at = {x + round[i].x, y + round[i].y};
        bool outside = at.x < 0 || at.y < 0 || at.x >= map->width || at.y >= map->height;
        uint8_t other = outside ? MG_TILE_WALL : map->tiles[at.y * map->width + at.x];
        alike[i] = own == other || entries[own].joins & entries[other].groups;
    }
    unsigned mask = 0;
    for (int i = 0; i < 8; i++)
        mask |= (unsigned)(alike[i] && (i % 2 == 0 || (alike[i - 1] && alike[(i + 1) % 8]))) << i;
    return mask;
}

START_TEST(autotile_describes_the_same_cells_as_a_request_for_lists)
{
    FOR_EACH_ALGORITHM(algorithm)
    {
        mg_dungeon request = request_for(*algorithm, 5);
        request_set(&request, "locks", is_sized(*algorithm) ? 2 : 0);
        expect_built(&request);
        mg_map map;
        mg_error error;
        ASSERT_OK(mg_dungeon_generate(&request, MG_WANT_AUTOTILE, &arena, &map, &error));
        ck_assert_mem_eq(map.tiles, result.map.tiles, (size_t)map.width * map.height);
        for (int32_t cell = 0; cell < map.width * map.height; cell++)
            EXPECT(map.autotile[cell] == mask_by_the_rules(&map, cell % map.width, cell / map.width),
                   "%s: cell %d", request_text(&request), cell);
    }
}
END_TEST

TEST_MAIN(defaults_suit_the_smallest_and_most_lopsided_sizes, random_requests_keep_every_guarantee,
          each_parameter_may_be_at_either_end_of_its_range, an_ordinary_request_is_never_refused,
          wide_corridors_work_with_every_pass_and_leave_the_stairs,
          each_floor_starts_where_the_one_above_ends,
          autotile_describes_the_same_cells_as_a_request_for_lists)

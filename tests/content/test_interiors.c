/* Floor plans: the built-in ones at every size, and a designer's own. */
#include "base/numbers.h"
#include "content/interior/interiors.h"
#include "content/prefab/prefab.h"
#include "packs.h"

#include <string.h>

static const mg_map *inside(const mg_dungeon *request)
{
    static verdict result;
    static mg_arena arena;
    judge(request, &arena, &result);
    EXPECT(result.status == MG_OK && !result.fault, "%s, %s: %s", request->floor_plan->kind,
           request_text(request), result.fault ? result.fault : result.error.detail);
    return &result.map;
}

static mg_dungeon building(const mg_pack *pack, const char *kind, const char *size, uint64_t seed)
{
    char query[100];
    snprintf(query, sizeof query, "algo=building&%s", size);
    mg_dungeon request = request_from(query, seed);
    request.pack = pack;
    request.floor_plan = mg_floor_plan_find(pack->interiors, kind);
    ck_assert_ptr_nonnull(request.floor_plan);
    return request;
}

static size_t count_tiles(const mg_map *map, const char *name)
{
    size_t count = 0;
    for (int32_t cell = 0; cell < map->width * map->height; cell++)
        count += strcmp(map->legend->entries[map->tiles[cell]].name, name) == 0;
    return count;
}

/* Returns the number of floors. */
static int32_t climb(mg_dungeon request)
{
    mg_point stairs = inside(&request)->exit;
    int32_t floor = 1;
    while (mg_dungeon_has_next(&request)) {
        request_set(&request, "floor", ++floor);
        const mg_map *map = inside(&request);
        EXPECT(map->start.x == stairs.x && map->start.y == stairs.y, "%s: the stairs do not line up",
               request_text(&request));
        stairs = map->exit;
    }
    return floor;
}

START_TEST(every_built_in_plan_can_be_walked_from_door_to_roof_at_any_size)
{
    static const char *const packs[] = {"modern", "fantasy"};
    mg_rng rng = {1};
    for (size_t p = 0; p < MG_COUNT(packs); p++) {
        const mg_pack *pack = builtin(packs[p]);
        for (int32_t i = 0; i < 30 * pack->interiors->plan_count; i++) {
            mg_dungeon request =
                building(pack, pack->interiors->plans[i / 30].kind, "floor=1", mg_rng_next(&rng));
            int32_t largest = i % 10 ? 25 : 64;
            request_set(&request, "width", mg_rng_between(&rng, 8, largest));
            request_set(&request, "height", mg_rng_between(&rng, 8, largest));
            request_set(&request, "facing", i % 4);
            climb(request);
        }
    }
}
END_TEST

START_TEST(a_building_has_the_floors_of_its_plan_unless_asked_for_others)
{
    const mg_pack *fantasy = builtin("fantasy");
    ck_assert_int_eq(climb(building(fantasy, "keep", "width=31&height=31", 1)), 3);
    ck_assert_int_eq(climb(building(fantasy, "house", "width=16&height=16", 1)), 2);
    ck_assert_int_eq(climb(building(fantasy, "house", "width=11&height=11", 1)), 1);
    ck_assert_int_eq(climb(building(fantasy, "inn", "floors=7", 1)), 7);
}
END_TEST

START_TEST(a_building_nearly_always_has_what_makes_it_one_of_its_kind)
{
    enum { SEEDS = 50 };
    static const char *const cases[][5] = {
        {"fantasy", "tavern", "width=16&height=16", "counter", "innkeeper"},
        {"fantasy", "smithy", "width=16&height=16", "anvil", "smith"},
        {"fantasy", "chapel", "width=16&height=21", "altar", "priest"},
        {"fantasy", "keep", "width=31&height=31", "throne", "ruler"},
        {"fantasy", "hut", "width=11&height=11", "bed", "villager"},
        {"fantasy", "bakery", "width=11&height=16", "oven", "cook"},
        {"modern", "supermarket", "width=21&height=21", "checkout", "clerk"},
        {"modern", "house", "width=11&height=11", "bed", "resident"},
    };
    for (size_t i = 0; i < MG_COUNT(cases); i++) {
        const mg_pack *pack = builtin(cases[i][0]);
        int complete = 0;
        for (uint64_t seed = 0; seed < SEEDS; seed++) {
            mg_dungeon request = building(pack, cases[i][1], cases[i][2], seed);
            request_set(&request, "facing", (int32_t)(seed % 4));
            const mg_map *map = inside(&request);
            complete += count_tiles(map, cases[i][3]) > 0 && count_entities(map, cases[i][4]) > 0;
        }
        ck_assert_msg(complete >= SEEDS - 1, "only %d of %d of a %s are complete", complete, SEEDS,
                      cases[i][1]);
    }
}
END_TEST

START_TEST(a_pack_adds_its_own_furniture_rooms_and_plans)
{
    const mg_pack *pack =
        pack_of("{'interiors': {'tiles': [{'name': 'console'}, {'name': 'deck', 'kind': 'floor'}],"
                "'rooms': [{'name': 'bridge', 'floor': 'deck', 'people': {'type': 'pilot', 'count': 2},"
                "           'furniture': {'tile': 'console', 'count': 3}}],"
                "'plans': [{'kind': 'ship', 'floors': [['bridge']]}]}}");
    mg_dungeon request = building(pack, "SHIP", "width=12&height=9", 3);
    const mg_map *map = inside(&request);
    ck_assert_uint_eq(count_tiles(map, "console"), 3);
    ck_assert_uint_eq(count_tiles(map, "deck"), 8 * 5 - 3);
    ck_assert_uint_eq(count_entities(map, "pilot"), 2);
    ck_assert_uint_eq(count_rooms(map, "bridge"), 1);
}
END_TEST

START_TEST(a_mistake_is_named)
{
    static const char *const cases[][2] = {
        {"'rooms': [{'name': 'a', 'furniture': ['beds']}]", "interiors.tiles has no \"beds\""},
        {"'rooms': [{'name': 'a', 'floor': 'bed'}]", "bed cannot be walked on"},
        {"'rooms': [{'name': 'a', 'furniture': ['door']}]", "the generator places door itself"},
        {"'rooms': [{'name': 'a', 'furniture': [{'tile': 'bed', 'place': 'roof'}]}]", "furniture[0].place"},
        {"'rooms': [{'name': 'a', 'people': [{'count': 2}]}]", "needs \"type\""},
        {"'plans': [{'kind': 'a', 'floors': [['attic']]}]", "interiors.rooms has no \"attic\""},
        {"'plans': [{'kind': 'a', 'floors': [[]]}]", "at least one room"},
        {"'plans': [{'kind': 'a'}]", "needs \"floors\""},
        {"'plans': [{'kind': 'a&b', 'floors': [['a']]}]", "goes in URLs"},
    };
    for (size_t i = 0; i < MG_COUNT(cases); i++) {
        char json[300];
        snprintf(json, sizeof json, "{'interiors': {'tiles': [{'name': 'bed'}], %s}}", cases[i][0]);
        expect_in(refusal_of(json, MG_INVALID), cases[i][1]);
    }
}
END_TEST

TEST_MAIN(every_built_in_plan_can_be_walked_from_door_to_roof_at_any_size,
          a_building_has_the_floors_of_its_plan_unless_asked_for_others,
          a_building_nearly_always_has_what_makes_it_one_of_its_kind,
          a_pack_adds_its_own_furniture_rooms_and_plans, a_mistake_is_named)

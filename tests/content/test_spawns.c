/* Spawn tables, and the properties of legend entries. */
#include "packs.h"

#include "base/numbers.h"
#include "content/spawns/spawns.h"

#include <string.h>

static mg_error error;

static mg_status read_spawns(const char *json, const mg_spawns **spawns)
{
    json_t *value = json_of(json);
    mg_status status = mg_spawns_from_json(value, test_arena(), spawns, &error);
    json_decref(value);
    return status;
}

/* Which the verifier has passed. */
static const mg_map *spawned(const char *query, const char *json, uint64_t seed)
{
    static mg_arena arena;
    static verdict result;
    mg_dungeon request = request_from(query, seed);
    ASSERT_OK(read_spawns(json, &request.spawns));
    judge(&request, &arena, &result);
    EXPECT(result.status == MG_OK && !result.fault, "%s: %s", request_text(&request),
           result.fault ? result.fault : result.error.detail);
    return &result.map;
}

#define FOR_EACH_ENTITY(e, map) \
    for (const mg_entity *(e) = (map)->entities; (e) < (map)->entities + (map)->entity_count; (e)++)

static bool is(const mg_entity *entity, const char *type)
{
    return strcmp(entity->type, type) == 0;
}

START_TEST(weights_and_floors_choose_the_type)
{
    static const char table[] =
        "{'monsters': [{'type': 'rat', 'weight': 3, 'floors': [1, 2]}, {'type': 'bat', "
        "'floors': 2}, {'type': 'orc', 'floors': [4, null], 'properties': {'hp': 12}}]}";
    const mg_map *map = spawned("width=200&height=200&monsters=800&traps=5&floor=2", table, 1);
    ck_assert_int_lt(abs((int)count_entities(map, "rat") - 600), 45);
    ck_assert_uint_eq(count_entities(map, "rat") + count_entities(map, "bat"), 800);
    ck_assert_uint_eq(count_entities(map, "trap"), 5);
    ck_assert_uint_eq(count_entities(spawned("monsters=9&floor=3", table, 1), "monster"), 9);
    map = spawned("algo=walk&monsters=9&floor=900", table, 1);
    FOR_EACH_ENTITY(e, map)
    {
        ck_assert(is(e, "orc") && strcmp(e->kind, "monster") == 0 &&
                  strcmp(e->properties, "{\"hp\":12}") == 0);
    }
}
END_TEST

START_TEST(an_entry_keeps_to_its_rooms_and_ground)
{
    static const char table[] =
        "{'monsters': [{'type': 'guard', 'rooms': ['Exit', 'boss']}, {'type': 'moth', 'ground': 'carpet'}],"
        " 'traps': {'type': 'wire', 'rooms': 'corridor'}}";
    size_t counts[3] = {0};
    for (uint64_t seed = 0; seed < 20; seed++) {
        const mg_map *map = spawned("algo=tree&monsters=25&traps=8", table, seed);
        FOR_EACH_ENTITY(e, map)
        {
            const char *room = e->room < 0 ? "" : map->rooms[e->room].type;
            bool guarded = strcmp(room, "exit") == 0 || strcmp(room, "boss") == 0;
            bool carpet = strcmp(tile_at(map, (int32_t)e->x, (int32_t)e->y)->name, "carpet") == 0;
            EXPECT((!is(e, "guard") || guarded) && (!is(e, "moth") || carpet) &&
                       (!is(e, "monster") || !(guarded || carpet)) && (!is(e, "wire") || e->room < 0) &&
                       (!is(e, "trap") || e->room >= 0),
                   "seed %d: %s in %s", (int)seed, e->type, room);
        }
        counts[0] += count_entities(map, "guard");
        counts[1] += count_entities(map, "moth");
        counts[2] += count_entities(map, "wire");
    }
    ck_assert(counts[0] > 0 && counts[1] > 0 && counts[2] > 0);
}
END_TEST

START_TEST(depth_is_counted_from_the_start)
{
    static const char table[] =
        "{'treasure': [{'type': 'tin', 'depth': [0, 20]}, {'type': 'gold', 'depth': [80, 100]}]}";
    const mg_map *map = spawned("algo=bsp&width=600&height=20&treasure=150", table, 1);
    FOR_EACH_ENTITY(e, map)
    {
        int64_t apart = llabs(e->x - map->start.x);
        EXPECT(is(e, "tin")    ? apart < 150
               : is(e, "gold") ? apart > 300
                               : apart > 40,
               "%s at %d", e->type, (int)apart);
    }
    ck_assert(count_entities(map, "tin") > 10 && count_entities(map, "gold") > 10);
}
END_TEST

START_TEST(a_group_stands_together_and_the_count_stays_exact)
{
    for (uint64_t seed = 0; seed < 20; seed++) {
        const mg_map *map = spawned(seed % 2 ? "monsters=14" : "algo=cave&monsters=14",
                                    "{'monsters': {'type': 'wolf', 'group': 4}}", seed);
        ck_assert_uint_eq(count_entities(map, "wolf"), 14);
        for (size_t i = 0; i < map->entity_count; i++) {
            const mg_entity *leader = &map->entities[i / 4 * 4];
            const mg_entity *member = &map->entities[i];
            EXPECT(llabs(member->x - leader->x) + llabs(member->y - leader->y) <= 8 &&
                       (member->room == leader->room || member->room < 0 || leader->room < 0),
                   "seed %d: wolf %zu strays", (int)seed, i);
        }
    }
}
END_TEST

START_TEST(tables_break_no_guarantee)
{
    static const char table[] =
        "{'monsters': [{'type': 'trap', 'group': [1, 9]}, {'type': 'imp', 'depth': [50, 100], 'group': 32}],"
        " 'traps': [{'type': 'pit', 'group': [2, 6]}], 'treasure': {'type': 'monster', 'group': [1, 3]}}";
    mg_arena arena = {0};
    mg_rng rng = mg_rng_for(2, 0);
    for (const mg_algorithm *const *algorithm = mg_algorithms; *algorithm; algorithm++) {
        for (int round = 0; round < 30; round++) {
            mg_dungeon request = random_request(*algorithm, &rng, 4096);
            ASSERT_OK(read_spawns(table, &request.spawns));
            verdict result;
            judge(&request, &arena, &result);
            EXPECT(!result.fault, "%s: %s", request_text(&request), result.fault);
        }
    }
    mg_arena_reset(&arena, 0);
}
END_TEST

START_TEST(a_legend_gives_properties_to_tiles_and_entities)
{
    static const char json[] =
        "{'legend': {'~': {'name': 'mud', 'kind': 'ground', 'properties': {'speed': 0.5}},"
        "'k': {'name': 'monster', 'properties': {'hp': %d}}}, 'spawns': {'monsters': {'type': 'rat'}},"
        "'prefabs': {'rows': '@km~>'}}";
    char text[sizeof json];
    snprintf(text, sizeof text, json, 7);
    mg_dungeon request = request_from("algo=fixed", 1);
    request.pack = pack_of(text);
    request.spawns = request.pack->spawns;
    mg_map map;
    ASSERT_OK(mg_dungeon_generate(&request, MG_WANT_LISTS, test_arena(), &map, &error));
    ck_assert_str_eq(tile_at(&map, 3, 0)->properties, "{\"speed\":0.5}");
    ck_assert(is(&map.entities[0], "monster") && is(&map.entities[1], "rat"));
    ck_assert_str_eq(map.entities[0].properties, "{\"hp\":7}");
    snprintf(text, sizeof text, json, 8);
    ck_assert(mg_pack_hash(pack_of(text)) != mg_pack_hash(request.pack));
}
END_TEST

START_TEST(a_bad_table_is_told_where)
{
    static const char *const cases[][2] = {
        {"[]", "spawns: expected an object"},
        {"{'monster': []}", "did you mean monsters?"},
        {"{'monsters': [{}]}", "spawns.monsters[0].type"},
        {"{'monsters': [{'type': 'a'}, {'type': 'Key'}]}", "spawns.monsters[1].type: key is reserved"},
        {"{'traps': [{'type': 'a', 'floors': [3, 2]}]}", "spawns.traps[0].floors"},
        {"{'traps': [{'type': 'a', 'group': 33}]}", "spawns.traps[0].group"},
        {"{'traps': [{'type': 'a', 'rooms': []}]}", "the list is empty"},
        {"{'treasure': [{'type': 'a', 'properties': 3}]}", "spawns.treasure[0].properties"},
    };
    const mg_spawns *spawns = NULL;
    for (size_t i = 0; i < MG_COUNT(cases); i++) {
        ck_assert_int_eq(read_spawns(cases[i][0], &spawns), MG_INVALID);
        expect_in(error.detail, cases[i][1]);
    }
    expect_in(refusal_of("{'spawns': {'traps': {'type': 'a', 'ground': 'flor'}}}", MG_INVALID),
              "no walkable tile is named \"flor\" (did you mean floor?)");
    mg_dungeon request = request_from("algo=cave", 1);
    mg_map map;
    ASSERT_OK(read_spawns("{'monsters': {'type': 'eel', 'ground': 'water'}}", &request.spawns));
    ck_assert_int_eq(mg_dungeon_generate(&request, 0, test_arena(), &map, &error), MG_INVALID);
    expect_in(error.detail, "spawns.monsters[0].ground");
}
END_TEST

TEST_MAIN(weights_and_floors_choose_the_type, an_entry_keeps_to_its_rooms_and_ground,
          depth_is_counted_from_the_start, a_group_stands_together_and_the_count_stays_exact,
          tables_break_no_guarantee, a_legend_gives_properties_to_tiles_and_entities,
          a_bad_table_is_told_where)

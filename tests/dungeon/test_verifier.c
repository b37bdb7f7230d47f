/* The verifier must notice each kind of damage to a sound level, or its silence proves nothing. */
#include "support/test.h"
#include "verify.h"

static mg_arena arena;
static mg_dungeon request;
static verdict result;

static mg_map *sound_level(const char *query)
{
    request = request_from(query, 3);
    judge(&request, &arena, &result);
    ck_assert(result.status == MG_OK && !result.fault);
    return &result.map;
}

#define ASSERT_FAULT(text) ck_assert_pstr_eq(level_fault(&request, &result.map, &arena), text)

static uint8_t *tile_of(const mg_map *map, const mg_door *door)
{
    return &map->tiles[door->y * map->width + door->x];
}

static mg_door *door_with(const mg_map *map, int32_t key)
{
    mg_door *door = map->doors;
    while (door->key != key)
        door++;
    return door;
}

START_TEST(it_notices_damaged_ground)
{
    mg_map *map = sound_level("algo=walk");
    *tile_of(map, map->doors) = MG_TILE_WALL;
    ASSERT_FAULT("the floor is not one region");
    map = sound_level("algo=cave");
    map->exit = map->start;
    ASSERT_FAULT("the start is the exit");
    map = sound_level("algo=walk");
    uint8_t *door = tile_of(map, map->doors);
    door[door[1] == MG_TILE_WALL ? 1 : map->width] = MG_TILE_FLOOR;
    ASSERT_FAULT("a door is not in a doorway");
}
END_TEST

START_TEST(it_notices_untrue_lists)
{
    sound_level("algo=walk")->links[0].to = 5;
    ASSERT_FAULT("a link has no corridor");
    sound_level("algo=walk")->link_count--;
    ASSERT_FAULT("no links lead from a room to the start");
    sound_level("algo=walk")->rooms[4].distance += 2;
    ASSERT_FAULT("a distance is too long");
    sound_level("algo=walk")->rooms[4].x--;
    ASSERT_FAULT("a plain room has wall in it");
    sound_level("algo=bsp")->door_count--;
    ASSERT_FAULT("the doors listed are not those drawn");
    sound_level("algo=bsp&monsters=5")->entity_count--;
    ASSERT_FAULT("not as many entities as asked for");
}
END_TEST

START_TEST(it_notices_locks_and_secrets_that_spoil_the_game)
{
    mg_map *map = sound_level("algo=walk&locks=2");
    door_with(map, 1)->key = 3;
    door_with(map, 2)->key = 1;
    door_with(map, 3)->key = 2;
    ASSERT_FAULT("a key cannot be reached");

    map = sound_level("algo=maze&width=41&height=31&locks=1");
    const uint8_t *lock = tile_of(map, door_with(map, 1));
    for (int32_t cell = map->width; cell < map->width * (map->height - 1); cell++) {
        uint8_t *tile = &map->tiles[cell];
        bool jamb =
            tile == lock - 1 || tile == lock + 1 || tile == lock - map->width || tile == lock + map->width;
        if (*tile == MG_TILE_WALL && !jamb && cell % map->width > 0 && cell % map->width < map->width - 1)
            *tile = MG_TILE_FLOOR;
    }
    ASSERT_FAULT("a lock can be walked round");

    map = sound_level("algo=walk");
    map->doors[0].secret = true;
    *tile_of(map, map->doors) = MG_TILE_SECRET_DOOR;
    request_set(&request, "secrets", 1);
    ASSERT_FAULT("the only way to the exit is secret");
}
END_TEST

/* Judges by the newest promises a level of generation 1, whose entities it first gives their ids. */
static const char *fault_of_old_level(const char *query)
{
    request = request_from(query, 0);
    request.generation = MG_GENERATION_1;
    judge(&request, &arena, &result);
    ck_assert(result.status == MG_OK && !result.fault);
    for (size_t i = 0; i < result.map.entity_count; i++) {
        mg_entity *e = &result.map.entities[i];
        snprintf(e->id, sizeof e->id, "f1_%d", (int)(e->y * result.map.width + e->x));
    }
    request.generation = MG_NEWEST_GENERATION;
    return level_fault(&request, &result.map, &arena);
}

START_TEST(it_notices_the_faults_of_generation_1)
{
    ck_assert_pstr_eq(fault_of_old_level("algo=drunkard&seed=1&locks=1"), "a diagonal step passes a lock");
    ck_assert_pstr_eq(fault_of_old_level("algo=bsp&seed=12"), "floor lies beyond the exit");
    ck_assert_pstr_eq(fault_of_old_level("seed=4&traps=4&doors=0"), "a trap cannot be avoided");
    ck_assert_pstr_eq(fault_of_old_level("seed=1"), "two doors touch at a corner");
}
END_TEST

START_TEST(it_notices_a_passage_that_is_too_narrow)
{
    sound_level("algo=maze&corridor_width=2");
    request_set(&request, "corridor_width", 3);
    ASSERT_FAULT("a wide body cannot finish");
}
END_TEST

TEST_MAIN(it_notices_the_faults_of_generation_1, it_notices_a_passage_that_is_too_narrow,
          it_notices_damaged_ground, it_notices_untrue_lists,
          it_notices_locks_and_secrets_that_spoil_the_game)

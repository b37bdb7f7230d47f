/* What the service adds to a level: the link to the next floor, and the content that a request chooses. */
#include "asking.h"

#include "support/test.h"

#include <string.h>

static bool has_next(reply level)
{
    return json_object_get(json_of(level), "next");
}

START_TEST(next_is_the_same_request_a_floor_down)
{
    static const char *const queries[] = {
        "algo=bsp&seed=a+b%26c&width=40&locks=2&corridor_width=2&min_room=13",
        "algo=cave&vaults=1&pack=samples&include=autotile", "algo=jigsaw&floors=9"};
    for (size_t i = 0; i < sizeof queries / sizeof *queries; i++) {
        reply second = ask("/dungeon?%s&floor=2", queries[i]);
        reply third = ask("/dungeon?%s&floor=3", queries[i]);
        ck_assert_msg(third.status == MG_OK && same_bytes(ask("%s", member_of(second, "next")), third), "%s",
                      queries[i]);
        ck_assert(
            !json_equal(json_object_get(json_of(second), "tiles"), json_object_get(json_of(third), "tiles")));
    }
}
END_TEST

START_TEST(the_last_floor_and_a_posted_level_have_no_next)
{
    ck_assert(has_next(ask("/dungeon?floors=3&floor=2")) && has_next(post("/dungeon", "{\"floor\": 2}")));
    ck_assert(!has_next(ask("/dungeon?floors=3&floor=3")) && !has_next(ask("/dungeon?floor=2147483647")));
    ck_assert(!has_next(ask("/dungeon?generation=1")) && !has_next(post("/dungeon", "{\"spawns\": {}}")));
    expect_refusal(ask("/dungeon?floors=3&floor=4"), MG_IMPOSSIBLE, "must not be more than floors");
}
END_TEST

#define RATS "\"spawns\": {\"monsters\": {\"type\": \"rat\", \"properties\": {\"hp\": 2}}}"

START_TEST(spawn_tables_come_from_a_body_or_a_pack)
{
    static const char *const bodies[] = {"{" RATS "}", "{\"pack\": {" RATS "}}",
                                         "{\"algo\": \"tree\", \"pack\": {" RATS "}}"};
    for (size_t i = 0; i < sizeof bodies / sizeof *bodies; i++) {
        reply level = post("/dungeon?monsters=3", bodies[i]);
        ck_assert_msg(strstr(level.bytes, "\"kind\":\"monster\",\"properties\":{\"hp\":2}"), "%s",
                      level.bytes);
        ck_assert_str_ne(member_of(level, "version"), member_of(ask("/dungeon?monsters=3"), "version"));
    }
    ck_assert(!same_key(post("/dungeon", "{" RATS "}"), post("/dungeon", "{\"spawns\": {}}")));
    expect_refusal(post("/dungeon?generation=1", "{" RATS "}"), MG_INVALID, "spawns");
}
END_TEST

START_TEST(a_packs_rules_may_name_a_tile_that_the_level_lacks)
{
    reply level =
        post("/dungeon?algo=cave&vaults=0",
             "{\"pack\": {\"legend\": {\"~\": {\"name\": \"moat\", \"kind\": \"ground\"}}, \"rules\": "
             "{\"moat\": {\"default\": 1}, \"wall\": {\"default\": 7, \"joins\": [\"moat\"]}}}}");
    ck_assert_int_eq(level.status, MG_OK);
    ck_assert_int_eq(json_integer_value(json_array_get(json_object_get(json_of(level), "rule_sprite"), 0)),
                     7);
}
END_TEST

TEST_MAIN(next_is_the_same_request_a_floor_down, the_last_floor_and_a_posted_level_have_no_next,
          spawn_tables_come_from_a_body_or_a_pack, a_packs_rules_may_name_a_tile_that_the_level_lacks)

/* How a graph reaches a level through a request. */
#include "asking.h"

#define NODES "\"nodes\": [{\"id\": \"in\", \"holds\": \"brass\"}, {\"id\": \"mid\"}, {\"id\": \"out\"}]"
#define EDGES(last) \
    "\"edges\": [{\"from\": \"in\", \"to\": \"mid\"}, {\"from\": \"mid\", \"to\": \"out\"" last "}]"
#define GRAPH(last) "{" NODES ", " EDGES(last) "}"
#define BOX(name)                      \
    "\"prefabs\": [{\"name\": \"" name \
    "\", \"rows\": [\"#####\", \"#...#\", \"#...#\", \"#...#\", \"#####\"]}]"

static const char *text_in(json_t *list, const char *key)
{
    for (size_t i = 0; i < json_array_size(list); i++)
        if (json_object_get(json_array_get(list, i), key))
            return json_string_value(json_object_get(json_array_get(list, i), key));
    return "";
}

START_TEST(the_reply_names_nodes_prefabs_and_keys)
{
    json_t *level =
        json_of(post("/dungeon?algo=graph",
                     "{\"pack\": {" BOX("cell") "}, \"graph\": " GRAPH(", \"lock\": \"brass\"") "}"));
    ck_assert_str_eq(text_in(json_object_get(level, "rooms"), "node"), "in");
    ck_assert_str_eq(text_in(json_object_get(level, "rooms"), "prefab"), "cell");
    ck_assert_str_eq(text_in(json_object_get(level, "doors"), "name"), "brass");
    ck_assert_str_eq(text_in(json_object_get(level, "entities"), "name"), "brass");
    ck_assert_ptr_null(json_object_get(level, "next"));
}
END_TEST

START_TEST(the_version_follows_the_cells)
{
    const reply plain = post("/dungeon?algo=graph", "{\"graph\": " GRAPH("") "}");
    const reply secret = post("/dungeon?algo=graph", "{\"graph\": " GRAPH(", \"secret\": true") "}");
    ck_assert_str_ne(member_of(plain, "version"), member_of(secret, "version"));
    ck_assert(
        same_bytes(plain, post("/dungeon?algo=graph", "{\"graph\": " GRAPH(", \"secret\": false") "}")));

    const reply cell = post("/dungeon?algo=tree", "{\"pack\": {" BOX("cell") "}}");
    const reply room = post("/dungeon?algo=tree", "{\"pack\": {" BOX("room") "}}");
    ck_assert_str_eq(member_of(cell, "version"), member_of(room, "version"));
}
END_TEST

START_TEST(a_flow_is_a_graph_of_the_pack)
{
    const reply named =
        post("/dungeon?algo=graph&flow=ONE", "{\"pack\": {" BOX("cell") ", \"graphs\": {\"other\": " GRAPH(
                                                 ", \"secret\": true") ", \"one\": " GRAPH("") "}}}");
    const reply posted =
        post("/dungeon?algo=graph", "{\"pack\": {" BOX("cell") "}, \"graph\": " GRAPH("") "}");
    ck_assert(same_bytes(named, posted));
    const char *next = member_of(ask("/dungeon?algo=graph&flow=wings&seed=3"), "next");
    ck_assert(same_tiles(ask("%s", next), ask("/dungeon?algo=graph&flow=wings&seed=3&floor=2")));
}
END_TEST

START_TEST(nothing_is_silently_ignored)
{
    expect_refusal(ask("/dungeon?algo=graph&flow=wing"), MG_INVALID, "did you mean wings?");
    expect_refusal(ask("/dungeon?algo=graph&flow=wings&pack=castle"), MG_INVALID, "the pack has no graphs");
    expect_refusal(ask("/dungeon?algo=graph&flow=wings&rooms=9"), MG_INVALID, "rooms:");
    expect_refusal(ask("/dungeon?algo=tree&flow=wings"), MG_INVALID, "give algo=graph");
    expect_refusal(ask("/dungeon?algo=graph&generation=1"), MG_INVALID, "generation");
    expect_refusal(post("/dungeon", "{\"graph\": " GRAPH("") "}"), MG_INVALID, "give algo=graph");
    expect_refusal(post("/dungeon?algo=graph&locks=1", "{\"graph\": " GRAPH("") "}"), MG_INVALID, "locks:");
    expect_refusal(post("/dungeon?algo=graph&flow=wings", "{\"graph\": " GRAPH("") "}"), MG_INVALID,
                   "give one");
}
END_TEST

TEST_MAIN(the_reply_names_nodes_prefabs_and_keys, the_version_follows_the_cells,
          a_flow_is_a_graph_of_the_pack, nothing_is_silently_ignored)

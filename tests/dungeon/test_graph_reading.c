/* Which graphs are accepted, and what is said of the others. */
#include "base/numbers.h"
#include "content/graph/planarity.h"
#include "random_graph.h"
#include "support/test.h"
#include "verify.h"

#include <string.h>

static mg_arena arena;

/* With ' for ". */
static json_t *parse(const char *text)
{
    char *copy = strdup(text);
    ck_assert_ptr_nonnull(copy);
    for (char *at = copy; (at = strchr(at, '\''));)
        *at = '"';
    json_t *value = json_loads(copy, JSON_DECODE_ANY, NULL);
    free(copy);
    EXPECT(value, "%s", text);
    return value;
}

static void expect_refusal(json_t *value, mg_status expected, const char *words)
{
    const mg_graph *graph = NULL;
    mg_error error = {""};
    mg_status status = mg_graph_from_json(value, &arena, &graph, &error);
    json_decref(value);
    EXPECT(status == expected && strstr(error.detail, words), "expected %s, but got %d %s", words, status,
           error.detail);
}

START_TEST(a_refusal_names_the_place_or_the_nodes)
{
#define ABC "{'nodes': [{'id': 'a'}, {'id': 'b', 'holds': 'iron'}, {'id': 'c', 'tags': 'exit'}], 'edges': "
    static const struct {
        const char *graph;
        mg_status status;
        const char *words;
    } cases[] = {
        {"[]", MG_INVALID, "graph: expected an object"},
        {"{'nodes': []}", MG_INVALID, "graph.nodes: expected a list"},
        {"{'nodes': [{'id': 'a', 'tag': 'x'}]}", MG_INVALID,
         "nodes[0].tag: unknown key (did you mean tags?)"},
        {"{'nodes': [{'id': 1}, {'id': '1'}]}", MG_INVALID,
         "nodes[1].id: an earlier node also has the id \"1\""},
        {"{'nodes': [{'id': 'a', 'tags': 'start'}, {'id': 'b', 'tags': 'START'}]}", MG_INVALID,
         "\"a\" and \"b\""},
        {"{'nodes': [{'id': 'a', 'holds': ['k', 'k']}]}", MG_INVALID, "\"a\" already holds the key \"k\""},
        {ABC "[{'from': 'a', 'to': 'B'}]}", MG_INVALID, "edges[0].to: no node has the id \"B\""},
        {ABC "[{'from': 'a', 'to': 'a'}]}", MG_INVALID, "from \"a\" to itself"},
        {ABC "[{'from': 'a', 'to': 'b', 'secret': 3}]}", MG_INVALID, "edges[0].secret"},
        {ABC "[{'from': 'a', 'to': 'b', 'lock': 'iorn'}]}", MG_IMPOSSIBLE,
         "key \"iorn\" (did you mean iron?)"},
        {ABC "[{'from': 'a', 'to': 'b'}]}", MG_IMPOSSIBLE,
         "not connected: no edges lead from \"a\" to \"c\""},
        {ABC "[{'from': 'a', 'to': 'b', 'lock': 'iron'}, {'from': 'a', 'to': 'c'}]}", MG_IMPOSSIBLE,
         "cannot reach \"b\", as the door to \"b\" needs the key \"iron\", which lies in \"b\""},
        {ABC "[{'from': 'a', 'to': 'b', 'one_way': true}, {'from': 'a', 'to': 'c'}]}", MG_IMPOSSIBLE,
         "door from \"a\" to \"b\" can be stuck in \"b\""},
        /* The key is on the way, but nothing makes the player pick it up. */
        {"{'nodes': [{'id': 'a', 'holds': 'k'}, {'id': 'b'}, {'id': 'c'}], 'edges': [{'from': 'a', 'to': "
         "'b', "
         "'one_way': true}, {'from': 'b', 'to': 'c', 'lock': 'k'}]}",
         MG_IMPOSSIBLE, "stuck in \"b\", where the door to \"c\" needs the key \"k\", which lies in \"a\""},
    };
    for (size_t i = 0; i < MG_COUNT(cases); i++)
        expect_refusal(parse(cases[i].graph), cases[i].status, cases[i].words);
}
END_TEST

static void add_edge(json_t *graph, int32_t from, int32_t to)
{
    json_array_append_new(json_object_get(graph, "edges"), json_pack("{sisi}", "from", from, "to", to));
}

START_TEST(limits_are_refused)
{
    mg_rng rng = {1};
    json_t *graph = random_planar_graph(&rng, MG_GRAPH_MAX_NODES, 0);
    json_array_append_new(json_object_get(graph, "nodes"), json_pack("{ss}", "id", "more"));
    expect_refusal(graph, MG_TOO_LARGE, "limit of 500 nodes");
    graph = random_planar_graph(&rng, 2, 0);
    for (int32_t i = 0; i < MG_GRAPH_MAX_DEGREE; i++)
        add_edge(graph, 0, 1);
    expect_refusal(graph, MG_IMPOSSIBLE, "node \"0\" has 33 edges");
}
END_TEST

/* Euler's formula holds for the faces of an embedding only if it is planar. */
static void expect_embedding(const mg_graph *graph, mg_rng *rng)
{
    mg_embedding embedding;
    EXPECT(mg_graph_embed(graph, rng, &arena, &embedding) == MG_OK, "no embedding");
    bool *walked = MG_ZEROED(&arena, bool, 2 * graph->edge_count);
    int32_t faces = 0;
    for (int32_t first = 0; first < 2 * graph->edge_count; first++) {
        EXPECT(mg_tail(graph, embedding.next[first]) == mg_tail(graph, first), "an order leaves its node");
        faces += !walked[first];
        for (int32_t half = first; !walked[half]; half = embedding.next[half ^ 1])
            walked[half] = true;
    }
    EXPECT(graph->node_count - graph->edge_count + faces == 2, "%d faces", faces);
}

/* Each answer comes with its proof: an embedding, or the five or six junctions of a Kuratowski subgraph. */
START_TEST(planarity_is_decided_with_a_proof)
{
    mg_rng rng = {2};
    int32_t refused = 0;
    for (int32_t round = 0; round < 1500; round++) {
        const int32_t nodes = mg_rng_between(&rng, 5, 40);
        json_t *value = random_planar_graph(&rng, nodes, mg_rng_below(&rng, nodes));
        const int32_t strays = round % 3;
        for (int32_t i = 0; i < strays; i++) {
            const int32_t from = mg_rng_below(&rng, nodes);
            add_edge(value, from, (from + mg_rng_between(&rng, 1, nodes - 1)) % nodes);
        }
        const mg_graph *graph = NULL;
        mg_error error;
        if (mg_graph_from_json(value, &arena, &graph, &error) == MG_OK) {
            expect_embedding(graph, &rng);
        } else {
            int32_t quotes = 0;
            for (const char *at = error.detail; *at; at++)
                quotes += *at == '"';
            EXPECT(strays > 0 && strstr(error.detail, "not planar") && (quotes == 10 || quotes == 12), "%s",
                   error.detail);
            refused++;
        }
        json_decref(value);
        mg_arena_rewind(&arena, (mg_arena_mark){0});
    }
    ck_assert_int_gt(refused, 100);
}
END_TEST

static mg_graph random_game(mg_rng *rng)
{
    const int32_t nodes = mg_rng_between(rng, 3, 8);
    const mg_graph *plain = graph_from(random_planar_graph(rng, nodes, mg_rng_below(rng, 5)), &arena);
    ck_assert_ptr_nonnull(plain);
    mg_graph graph = *plain;
    graph.exit = mg_rng_between(rng, 1, nodes - 1);
    graph.key_count = mg_rng_below(rng, 4);
    for (int32_t i = 0; i < graph.key_count; i++)
        graph.keys[i] = (mg_graph_key){"key", mg_rng_below(rng, nodes)};
    for (int32_t i = 0; i < graph.edge_count; i++) {
        graph.edges[i].one_way = mg_rng_percent(rng, 25);
        graph.edges[i].lock = mg_rng_percent(rng, 30) ? mg_rng_between(rng, 0, graph.key_count) : 0;
    }
    return graph;
}

/* Against a search of every state. The check may refuse a safe graph whose ways need different keys. */
START_TEST(no_graph_is_accepted_in_which_a_player_can_get_stuck)
{
    mg_rng rng = {3};
    int32_t accepted = 0;
    int32_t stuck = 0;
    int32_t wronged = 0;
    for (int32_t round = 0; round < 10000; round++) {
        mg_graph graph = random_game(&rng);
        mg_error error = {""};
        const bool passes = mg_graph_check(&graph, &arena, &error) == MG_OK;
        const bool unsafe = can_get_stuck(&graph, &arena);
        EXPECT(!passes || !unsafe, "round %d", round);
        accepted += passes;
        stuck += unsafe && strstr(error.detail, "stuck");
        wronged += !unsafe && strstr(error.detail, "stuck");
        mg_arena_rewind(&arena, (mg_arena_mark){0});
    }
    ck_assert_msg(accepted > 2000 && stuck > 200 && wronged <= stuck / 100, "%d %d %d", accepted, stuck,
                  wronged);
}
END_TEST

TEST_MAIN(a_refusal_names_the_place_or_the_nodes, limits_are_refused, planarity_is_decided_with_a_proof,
          no_graph_is_accepted_in_which_a_player_can_get_stuck)

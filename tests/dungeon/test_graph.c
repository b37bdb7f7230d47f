/* Levels from a designer's graph. The verifier checks that the tiles are the graph. */
#include "base/numbers.h"
#include "dungeon/algorithm.h"
#include "dungeon/graph/build.h"
#include "dungeon/graph/compaction.h"
#include "dungeon/graph/last_resort.h"
#include "dungeon/graph/layout.h"
#include "dungeon/graph/placing.h"
#include "dungeon/stamp/uses.h"
#include "random_graph.h"
#include "support/test.h"
#include "verify.h"

#include <string.h>

static mg_arena arena, inputs;
static verdict result;

/* Releases the JSON. */
static const mg_pack *pack_from(json_t *value)
{
    const mg_pack *pack = NULL;
    mg_error error;
    ASSERT_OK(mg_pack_from_json(value, &inputs, &pack, &error));
    json_decref(value);
    return pack;
}

static const mg_pack *pack_of(const char *text)
{
    return pack_from(json_loads(text, 0, NULL));
}

/* Eight sockets and no transform, with six of them on one side. */
static const mg_pack *comb(void)
{
    return pack_of(
        "{\"legend\": {\"s\": {\"kind\": \"socket\"}}, \"prefabs\": [{\"rows\": "
        "[\"#s#s#s#s#s#s#\", \"#...........#\", \"#...........s\", \"#...........#\", \"######s######\"]}]}");
}

static mg_dungeon request_with(const char *query, uint64_t seed, int32_t nodes, int32_t cycles)
{
    mg_rng rng = {seed};
    mg_dungeon request = request_from(query, seed);
    request.graph = graph_from(random_planar_graph(&rng, nodes, cycles), &inputs);
    ck_assert_ptr_nonnull(request.graph);
    return request;
}

static void expect_built(const mg_dungeon *request)
{
    judge(request, &arena, &result);
    EXPECT(result.status == MG_OK && !result.fault, "%s: %s", request_text(request),
           result.fault ? result.fault : result.error.detail);
}

START_TEST(every_planar_graph_is_laid_out)
{
    static const struct {
        int32_t nodes, cycles, seeds;
    } sizes[] = {{1, 0, 2},   {2, 0, 4},   {4, 3, 20},   {12, 20, 12},
                 {30, 10, 8}, {60, 15, 3}, {60, 200, 2}, {500, 50, 1}};
    for (size_t i = 0; i < MG_COUNT(sizes); i++) {
        for (int32_t seed = 0; seed < sizes[i].seeds; seed++) {
            mg_dungeon request = request_with("algo=graph", seed, sizes[i].nodes, sizes[i].cycles);
            expect_built(&request);
        }
    }
}
END_TEST

/* Each node is joined to an earlier one, which has up to `children`, and to the `more` before that one. */
static const mg_graph *branching(int32_t nodes, int32_t children, int32_t more)
{
    json_t *graph = json_pack("{s[]s[]}", "nodes", "edges");
    for (int32_t node = 0; node < nodes; node++) {
        json_array_append_new(json_object_get(graph, "nodes"), json_pack("{si}", "id", node));
        const int32_t parent = (node - 1) / children;
        for (int32_t other = MG_MAX(parent - more, 0); node > 0 && other <= parent; other++)
            json_array_append_new(json_object_get(graph, "edges"),
                                  json_pack("{sisi}", "from", other, "to", node));
    }
    return graph_from(graph, &inputs);
}

static const mg_pack *bare_rooms(int32_t side)
{
    char row[MG_PREFAB_MAX_SIDE];
    memset(row, '.', side);
    json_t *rows = json_array();
    for (int32_t y = 0; y < side; y++)
        json_array_append_new(rows, json_stringn(row, side));
    return pack_from(json_pack("{s{so}}", "prefabs", "rows", rows));
}

START_TEST(the_hardest_graphs_fit_or_are_refused_for_their_size)
{
    static const struct {
        int32_t nodes, children, more, corridor_width, room_side;
        bool fits;
    } cases[] = {
        {500, 1, 0, 5, 0, true},  {500, 7, 0, 1, 0, true},  {500, 3, 0, 5, 0, true},
        {60, 1, 2, 1, 0, true},   {60, 1, 2, 5, 15, true},  {60, 7, 0, 5, 15, true},
        {60, 1, 0, 1, 100, true}, {500, 1, 2, 1, 0, false}, {500, 1, 0, 1, 70, false},
        {5, 1, 0, 1, 950, false},
    };
    for (size_t i = 0; i < MG_COUNT(cases); i++) {
        mg_dungeon request = request_from("algo=graph", i);
        request_set(&request, "corridor_width", cases[i].corridor_width);
        request.graph = branching(cases[i].nodes, cases[i].children, cases[i].more);
        request.pack = cases[i].room_side ? bare_rooms(cases[i].room_side) : request.pack;
        judge(&request, &arena, &result);
        EXPECT(!result.fault &&
                   (cases[i].fits ? result.status == MG_OK
                                  : strstr(result.error.detail, "do not fit in a level") != NULL),
               "case %zu: %s", i, result.fault ? result.fault : result.error.detail);
    }
}
END_TEST

START_TEST(locks_and_special_doors_hold_at_every_width)
{
    mg_rng rng = {1};
    for (int32_t built = 0; built < 100;) {
        json_t *value = random_planar_graph(&rng, 7, 2);
        complicate_graph(&rng, value);
        mg_dungeon request =
            request_from(built % 2 ? "algo=graph&doors=0" : "algo=graph&monsters=9&traps=6", built);
        request_set(&request, "corridor_width", 1 + built % MG_WIDEST_CORRIDOR);
        request.graph = graph_from(value, &inputs);
        bool fits = request.graph;
        for (int32_t node = 0; fits && node < request.graph->node_count; node++)
            fits = mg_degree(request.graph, node) <= 4;
        if (fits)
            expect_built(&request);
        built += fits;
    }
}
END_TEST

static mg_status generate_by_last_resort(mg_level *level)
{
    mg_room_cast cast;
    mg_level_plan plan;
    mg_checkpoint before = {0};
    MG_TRY(mg_use_pack(level, &mg_use_graph));
    MG_TRY(mg_cast_rooms(level, level->graph, &cast));
    MG_TRY(mg_begin_plan(&cast, false, &plan));
    for (int32_t i = 0; i < level->graph->edge_count; i++) {
        const mg_plan_step *step = &plan.schedule.steps[i];
        EXPECT(step->closes ||
                   mg_place_outside(&plan, step->half, cast.outlines[mg_head(level->graph, step->half)]),
               "step %d found no place", i);
        EXPECT(mg_plan_save(&plan, &before) &&
                   mg_draw_corridor(&plan, &(mg_attempt){step, &before, MG_NO_LIMIT, false}),
               "step %d found no way", i);
    }
    /* Such a plan is nearly all slack, which tries the compaction hard. */
    const mg_bounds loose = plan.extent;
    EXPECT(level->dungeon->seed % 4 < 2 ||
               (mg_compact_plan(&plan) && memcmp(&loose, &plan.extent, sizeof loose) != 0),
           "it did not shrink");
    return mg_build_plan(&plan);
}

/* The guarantee rests on this, and the search seldom needs it. */
START_TEST(the_last_resort_alone_draws_any_graph)
{
    const mg_pack *awkward = comb();
    for (int32_t seed = 0; seed < 40; seed++) {
        mg_dungeon request = request_with("algo=graph", seed, 4 + seed % 9, seed % 4 * 5);
        mg_algorithm algorithm = *request.algorithm;
        algorithm.generate = generate_by_last_resort;
        request.algorithm = &algorithm;
        request.pack = seed % 2 ? awkward : request.pack;
        expect_built(&request);
    }
}
END_TEST

START_TEST(doors_go_only_in_sockets)
{
    const mg_pack *pack = comb();
    for (int32_t seed = 0; seed < 20; seed++) {
        mg_dungeon request = request_with("algo=graph", seed, 9, seed % 10);
        request.pack = pack;
        expect_built(&request);
        const mg_map *map = &result.map;
        for (size_t i = 0; i < map->room_count; i++) {
            const mg_room *room = &map->rooms[i];
            int32_t doors = 0;
            for (int32_t cell = 0; cell < pack->prefabs->width * pack->prefabs->height; cell++) {
                const mg_symbol *drawn = &pack->symbols[pack->prefabs->cells[cell]];
                const uint8_t tile = map->tiles[(room->origin.y + cell / pack->prefabs->width) * map->width +
                                                room->origin.x + cell % pack->prefabs->width];
                EXPECT(drawn->character != '#' || tile == MG_TILE_WALL, "seed %d: a wall was dug", seed);
                doors += drawn->character == 's' && tile != MG_TILE_WALL;
            }
            ck_assert_int_eq(doors, mg_degree(request.graph, (int32_t)i));
        }
    }
}
END_TEST

START_TEST(prefabs_of_any_outline_serve)
{
    static const char *const packs[] = {
        "{\"prefabs\": [{\"rows\": [\".......\", \".......\", \".......\", \".......\", \".......\"]}]}",
        "{\"prefabs\": [{\"rows\": [\"###+###    \", \"#.....#    \", \"#.....#####\", \"+.........#\", "
        "\"#.........+\", \"#.........#\", \"###########\"], \"transforms\": [\"rotate\", \"flip_x\"]}]}",
        "{\"legend\": {\"B\": {\"name\": \"brick\", \"kind\": \"building\"}}, \"prefabs\": [{\"rows\": "
        "[\"BBBBBBBBB\", "
        "\"BBBBBBBBB\", \"BB.....BB\", \"BB.....BB\", \"BB.....BB\", \"BB.....BB\", \"BBBBBBBBB\"]}]}",
    };
    for (int32_t seed = 0; seed < 30; seed++) {
        mg_dungeon request = request_with("algo=graph", seed, 10, 3);
        request.pack = pack_of(packs[seed % MG_COUNT(packs)]);
        expect_built(&request);
    }
}
END_TEST

START_TEST(no_corridor_breaks_into_sealed_cells)
{
    enum { SEALED_A_ROOM = 4 };
    const mg_pack *pack =
        pack_of("{\"prefabs\": {\"rows\": [\"....#..\", \"..##..#\"], \"transforms\": \"rotate\"}}");
    for (int32_t seed = 0; seed < 40; seed++) {
        mg_dungeon request = request_from("algo=graph", seed);
        request.pack = pack;
        expect_built(&request);
        ck_assert_uint_eq(result.map.sealed_count, SEALED_A_ROOM * result.map.room_count);
    }
}
END_TEST

START_TEST(no_secret_door_touches_the_mouth_of_a_corridor)
{
    const mg_pack *pack =
        pack_of("{\"prefabs\": [{\"rows\": [\"#####\", \"#...#\", \"#...#\", \"#...#\", \"##.##\", "
                "\"#####\"], \"transforms\": \"rotate\"}]}");
    for (int32_t seed = 0; seed < 60; seed++) {
        mg_dungeon request = request_with("algo=graph&doors=0&secrets=14", seed, 5, 1);
        request.pack = pack;
        judge(&request, &arena, &result);
        EXPECT(!result.fault, "seed %d: %s", seed, result.fault);
    }
    const mg_dungeon wide = request_from(
        "algo=graph&vaults=1&doors=0&secrets=3&corridor_width=4&seed=13938755012806324612&graph=random", 0);
    expect_built(&wide);
}
END_TEST

/* The prefabs bring no traps, so every one is the pass's. */
START_TEST(traps_leave_a_wide_body_every_way)
{
    const mg_pack *pack =
        pack_of("{\"prefabs\": [{\"rows\": [\".........\", \".........\", \".........\", \".........\", "
                "\".........\", \".........\", \".........\"]}]}");
    for (int32_t seed = 0; seed < 30; seed++) {
        mg_dungeon request = request_with("algo=graph&traps=25", seed, 9, 0);
        request_set(&request, "corridor_width", 1 + seed % 3);
        request.pack = pack;
        expect_built(&request);
    }
}
END_TEST

START_TEST(a_node_that_no_prefab_serves_is_named)
{
    mg_dungeon request = request_from("algo=graph", 1);
    request.pack = pack_of("{\"prefabs\": [{\"rows\": [\"###\", \"#.#\", \"###\"]}]}");
    json_t *star = json_pack("{s[{ss}]s[]}", "nodes", "id", "hub", "edges");
    for (int32_t i = 0; i < 5; i++) {
        json_array_append_new(json_object_get(star, "nodes"), json_pack("{si}", "id", i));
        json_array_append_new(json_object_get(star, "edges"), json_pack("{sssi}", "from", "hub", "to", i));
    }
    request.graph = graph_from(star, &inputs);
    judge(&request, &arena, &result);
    EXPECT(result.status == MG_IMPOSSIBLE && strstr(result.error.detail, "node \"hub\" has 5 doors"), "%s",
           result.error.detail);
}
END_TEST

START_TEST(the_built_in_packs_serve_eight_edges_whatever_the_tag)
{
    static const char *const tags[] = {"start", "exit", "boss", "shop", "treasure", "combat", "other"};
    for (size_t i = 0; i < 2 * MG_COUNT(tags); i++) {
        json_t *star = json_pack("{s[{ssss}]s[]}", "nodes", "id", "hub", "tags", tags[i / 2], "edges");
        for (int32_t spoke = 0; spoke < 8; spoke++) {
            json_array_append_new(json_object_get(star, "nodes"), json_pack("{si}", "id", spoke));
            json_array_append_new(json_object_get(star, "edges"),
                                  json_pack("{sssi}", "from", "hub", "to", spoke));
        }
        mg_dungeon request = request_from("algo=graph", i);
        request.pack = i % 2 ? request_from("algo=tree", 0).pack : request.pack;
        request.graph = graph_from(star, &inputs);
        expect_built(&request);
    }
}
END_TEST

/* Such rooms have counters and alcoves, and no stairs of their own. */
START_TEST(an_exit_in_any_kind_of_room_plugs_nothing)
{
    static const char *const tags[] = {"boss", "shop", "treasure", "vault", "combat"};
    for (uint64_t seed = 0; seed < 40 * MG_COUNT(tags); seed++) {
        mg_dungeon request = request_from("algo=graph", seed);
        request.pack = seed % 2 ? request_from("algo=tree", 0).pack : request.pack;
        request.graph = graph_from(json_pack("{s[{si}{siss}]s[{sisi}]}", "nodes", "id", 0, "id", 1, "tags",
                                             tags[seed % MG_COUNT(tags)], "edges", "from", 0, "to", 1),
                                   &inputs);
        expect_built(&request);
    }
}
END_TEST

static int32_t count_corridor_cells(const mg_map *map)
{
    int32_t count = 0;
    for (int32_t cell = 0; cell < map->width * map->height; cell++) {
        bool outside = map->legend->entries[map->tiles[cell]].movement & 1;
        for (size_t i = 0; outside && i < map->room_count; i++)
            outside = !mg_patch_holds(mg_room_patch(&map->rooms[i]),
                                      (mg_point){cell % map->width, cell / map->width});
        count += outside;
    }
    return count;
}

START_TEST(sparse_graphs_are_compact)
{
    int64_t corridor_cells = 0;
    int64_t edges = 0;
    for (int32_t seed = 0; seed < 40; seed++) {
        mg_dungeon request = request_with("algo=graph", seed, 16, 2);
        expect_built(&request);
        corridor_cells += count_corridor_cells(&result.map);
        edges += request.graph->edge_count;
    }
    ck_assert_int_le(corridor_cells, 7 * edges);
}
END_TEST

/* Its triangles could also be drawn one inside another, with corridors that go all the way round. */
START_TEST(a_strip_of_loops_is_drawn_as_a_strip)
{
    for (int32_t seed = 0; seed < 10; seed++) {
        mg_dungeon request = request_from("algo=graph", seed);
        request.graph = branching(40, 1, 1);
        expect_built(&request);
        ck_assert_int_le(count_corridor_cells(&result.map), 16 * request.graph->edge_count);
    }
}
END_TEST

START_TEST(a_drawn_graph_has_loops_and_a_boss)
{
    for (int32_t rooms = 6; rooms <= 60; rooms++) {
        mg_dungeon request = request_from("algo=graph", rooms);
        request_set(&request, "rooms", rooms);
        request_set(&request, "locks", rooms % 5);
        request_set(&request, "corridor_width", 1 + rooms % 7 % MG_WIDEST_CORRIDOR);
        expect_built(&request);
        int32_t bosses = 0;
        for (size_t i = 0; i < result.map.room_count; i++)
            bosses += strcmp(result.map.rooms[i].type, "boss") == 0;
        EXPECT(bosses == 1 && result.map.link_count >= (size_t)rooms + rooms / 7 - 2 + (rooms < 14), "%s",
               request_text(&request));
    }
}
END_TEST

TEST_MAIN(no_corridor_breaks_into_sealed_cells, every_planar_graph_is_laid_out,
          the_hardest_graphs_fit_or_are_refused_for_their_size, a_strip_of_loops_is_drawn_as_a_strip,
          locks_and_special_doors_hold_at_every_width, the_last_resort_alone_draws_any_graph,
          doors_go_only_in_sockets, prefabs_of_any_outline_serve,
          no_secret_door_touches_the_mouth_of_a_corridor, traps_leave_a_wide_body_every_way,
          a_node_that_no_prefab_serves_is_named, the_built_in_packs_serve_eight_edges_whatever_the_tag,
          an_exit_in_any_kind_of_room_plugs_nothing, sparse_graphs_are_compact,
          a_drawn_graph_has_loops_and_a_boss)

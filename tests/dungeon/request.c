#include "request.h"

#include "base/numbers.h"
#include "content/prefab/prefab.h"
#include "content/spawns/spawns.h"
#include "random_content.h"
#include "random_graph.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_PACKS = 64 };

typedef struct {
    const mg_param *rows[MG_DUNGEON_MAX_PARAMS];
    size_t count;
} param_list;

static param_list params_of(const mg_algorithm *algorithm)
{
    param_list list;
    list.count = mg_algorithm_params(algorithm, list.rows);
    return list;
}

static _Noreturn void give_up(const char *what, const char *detail)
{
    fprintf(stderr, "%s: %s\n", what, detail);
    abort();
}

static void require(mg_status status, const char *what, const mg_error *error)
{
    if (status != MG_OK)
        give_up(what, error->detail);
}

static mg_arena *emptied(mg_arena *arena)
{
    mg_arena_rewind(arena, (mg_arena_mark){0});
    return arena;
}

static const mg_pack *builtin_pack(const char *name)
{
    static mg_arena arena;
    static const mg_pack *packs[MAX_PACKS];
    for (size_t i = 0; mg_builtin_packs[i] && i < MAX_PACKS; i++) {
        if (strcmp(mg_builtin_packs[i], name) != 0)
            continue;
        mg_error error;
        if (!packs[i])
            require(mg_pack_builtin(name, &arena, &packs[i], &error), name, &error);
        return packs[i];
    }
    give_up(name, "no such pack");
}

mg_dungeon request_for(const mg_algorithm *algorithm, uint64_t seed)
{
    mg_dungeon request = {.generation = MG_NEWEST_GENERATION,
                          .algorithm = algorithm,
                          .seed = seed,
                          .pack = builtin_pack(mg_algorithm_pack(algorithm)),
                          .decor_pack = builtin_pack(MG_DEFAULT_DECOR_PACK)};
    param_list list = params_of(algorithm);
    for (size_t i = 0; i < list.count; i++)
        request.values[i] = (int32_t)list.rows[i]->fallback;
    return request;
}

static const mg_algorithm *algorithm_named(const char *name)
{
    for (const mg_algorithm *const *algorithm = mg_algorithms; *algorithm; algorithm++)
        if (strcmp(mg_algorithm_name(*algorithm), name) == 0)
            return *algorithm;
    give_up(name, "no such algorithm");
}

/* Random content follows from the seed, so that the query of a fault is enough to repeat it. Each lasts until
 * the next of its kind. */
static const mg_graph *graph_for_seed(uint64_t seed)
{
    static mg_arena arena;
    mg_rng rng = {seed};
    const bool large = mg_rng_below(&rng, 100) == 0;
    const int32_t nodes = mg_rng_between(&rng, 2,
                                         large                      ? MG_GRAPH_MAX_NODES
                                         : mg_rng_percent(&rng, 10) ? 60
                                                                    : 16);
    const int32_t cycles = mg_rng_below(&rng, large                      ? nodes / 10 + 1
                                              : mg_rng_percent(&rng, 15) ? 2 * nodes
                                                                         : nodes / 4 + 2);
    const mg_graph *graph = NULL;
    while (!graph) {
        json_t *value = random_planar_graph(&rng, nodes, cycles);
        complicate_graph(&rng, value);
        graph = graph_from(value, emptied(&arena));
    }
    return graph;
}

static const mg_pack *pack_for_request(const mg_dungeon *request)
{
    static mg_arena arena;
    mg_rng rng = mg_rng_for(request->seed, 1);
    json_t *value = random_pack(&rng, strcmp(mg_algorithm_name(request->algorithm), "jigsaw") == 0);
    const mg_pack *pack = NULL;
    mg_error error;
    require(mg_pack_from_json(value, emptied(&arena), &pack, &error), "a random pack", &error);
    json_decref(value);
    return pack;
}

static const mg_spawns *spawns_for_seed(uint64_t seed)
{
    static mg_arena arena;
    mg_rng rng = mg_rng_for(seed, 2);
    json_t *value = random_spawns(&rng);
    const mg_spawns *spawns = NULL;
    mg_error error;
    require(mg_spawns_from_json(value, emptied(&arena), &spawns, &error), "random spawn tables", &error);
    json_decref(value);
    return spawns;
}

static const mg_graph *graph_named(const mg_algorithm *algorithm, const char *name)
{
    const mg_pack *pack = builtin_pack(mg_algorithm_pack(algorithm));
    for (size_t i = 0; i < pack->graph_count; i++)
        if (strcmp(pack->graphs[i].name, name) == 0)
            return &pack->graphs[i];
    give_up(name, "no such graph");
}

static void dress(mg_dungeon *request, const mg_pack *pack)
{
    request->decor_pack = pack;
    request->spawns = pack->spawns;
    request->own_decor = true;
}

static void set_from_text(mg_dungeon *request, const char *name, const char *text)
{
    param_list list = params_of(request->algorithm);
    for (size_t i = 0; i < list.count; i++) {
        if (strcmp(list.rows[i]->name, name) != 0)
            continue;
        /* A choice may be given by its number. */
        int64_t value = strtol(text, NULL, 10);
        mg_error error;
        if (!isdigit((unsigned char)*text) && mg_param_parse(list.rows[i], text, &value, &error) != MG_OK)
            give_up(name, error.detail);
        request_set(request, name, (int32_t)value);
        return;
    }
    give_up(name, "no such parameter");
}

mg_dungeon request_from(const char *query, uint64_t seed)
{
    char text[QUERY_SIZE];
    snprintf(text, sizeof text, "%s", query);
    char *rest = text;
    mg_dungeon request = request_for(mg_algorithms[0], seed);
    while (rest) {
        const char *name = strsep(&rest, "=");
        const char *value = strsep(&rest, "&");
        if (!value)
            give_up(name, "no value");
        if (strcmp(name, "algo") == 0)
            request = request_for(algorithm_named(value), request.seed);
        else if (strcmp(name, "graph") == 0)
            request.graph = graph_for_seed(request.seed);
        else if (strcmp(name, "flow") == 0)
            request.graph = graph_named(request.algorithm, value);
        else if (strcmp(name, "prefabs") == 0)
            request.pack = pack_for_request(&request);
        else if (strcmp(name, "spawns") == 0)
            request.spawns = spawns_for_seed(request.seed);
        else if (strcmp(name, "pack") == 0)
            dress(&request, builtin_pack(value));
        else if (strcmp(name, "seed") == 0)
            request.seed = strtoull(value, NULL, 10);
        else
            set_from_text(&request, name, value);
    }
    return request;
}

int32_t request_value(const mg_dungeon *request, const char *name)
{
    param_list list = params_of(request->algorithm);
    for (size_t i = 0; i < list.count; i++)
        if (strcmp(list.rows[i]->name, name) == 0)
            return request->values[i];
    return -1;
}

bool request_set(mg_dungeon *request, const char *name, int32_t value)
{
    param_list list = params_of(request->algorithm);
    for (size_t i = 0; i < list.count; i++) {
        if (strcmp(list.rows[i]->name, name) == 0) {
            request->values[i] = (int32_t)MG_CLAMP(value, list.rows[i]->min, list.rows[i]->max);
            return true;
        }
    }
    return false;
}

static bool is_size(const char *name)
{
    return strcmp(name, "width") == 0 || strcmp(name, "height") == 0 || strcmp(name, "floor") == 0;
}

bool request_has_own_pack(const mg_dungeon *request)
{
    return request->pack != builtin_pack(mg_algorithm_pack(request->algorithm));
}

bool request_is_default(const mg_dungeon *request)
{
    param_list list = params_of(request->algorithm);
    if (mg_algorithm_is_indoors(request->algorithm) && request_value(request, "floor") > 1)
        return false; /* It may have no such floor. */
    for (size_t i = 0; i < list.count; i++)
        if (!is_size(list.rows[i]->name) && request->values[i] != list.rows[i]->fallback)
            return false;
    return !request_has_own_pack(request) && !request->graph;
}

static void draw_size(mg_dungeon *request, mg_rng *rng, int32_t max_cells)
{
    enum { LEAST = 16, SMALLEST = 0, LOPSIDED, ANY, USUAL, KINDS };
    int32_t sides[2] = {80, 50};
    int kind = mg_rng_below(rng, KINDS);
    if (kind != USUAL) {
        sides[0] = mg_rng_between(rng, LEAST, kind == ANY ? (int32_t)mg_isqrt(max_cells) : LEAST + 3);
        sides[1] = mg_rng_between(rng, LEAST, kind == SMALLEST ? LEAST + 3 : max_cells / sides[0]);
    }
    int turned = mg_rng_below(rng, 2);
    request_set(request, "width", sides[turned]);
    request_set(request, "height", sides[!turned]);
    const bool shallow = mg_algorithm_is_indoors(request->algorithm) || mg_rng_percent(rng, 60);
    const int32_t floor = mg_rng_percent(rng, 50) ? 1 : mg_rng_between(rng, 1, shallow ? 10 : INT32_MAX - 1);
    request_set(request, "floor", floor);
    if (mg_rng_percent(rng, 20))
        request_set(request, "floors", floor + mg_rng_below(rng, 2));
}

static void draw_passes(mg_dungeon *request, mg_rng *rng)
{
    static const struct {
        const char *name;
        int32_t most, cells_each;
    } passes[] = {{"vaults", 4, 1500},    {"locks", 8, 500},   {"secrets", 12, 400},
                  {"monsters", 200, 200}, {"traps", 100, 400}, {"treasure", 100, 400}};
    int32_t width = request_value(request, "width");
    int32_t cells = width > 0 ? width * request_value(request, "height") : 1500;
    for (size_t i = 0; i < MG_COUNT(passes); i++)
        if (mg_rng_percent(rng, 50))
            request_set(request, passes[i].name,
                        mg_rng_between(rng, 1, MG_CLAMP(cells / passes[i].cells_each, 1, passes[i].most)));
}

static void draw_extremes(mg_dungeon *request, mg_rng *rng)
{
    param_list list = params_of(request->algorithm);
    for (size_t i = 0; i < list.count; i++) {
        const mg_param *param = list.rows[i];
        if (is_size(param->name) || strcmp(param->name, "floors") == 0 ||
            !mg_rng_percent(rng, param->fallback ? 35 : 12))
            continue;
        /* Large values of a long range are rare, as they are mostly refused or slow. */
        int32_t span = (int32_t)(param->max - param->min);
        if (span > 100)
            span >>= mg_rng_below(rng, 31 - __builtin_clz(span));
        int32_t choices[] = {0, span, mg_rng_between(rng, 0, span)};
        request->values[i] = (int32_t)param->min + choices[mg_rng_below(rng, MG_COUNT(choices))];
    }
}

static const mg_pack *any_pack_with_decor(mg_rng *rng)
{
    const mg_pack *chosen = NULL;
    for (int32_t i = 0, count = 0; mg_builtin_packs[i]; i++)
        if (builtin_pack(mg_builtin_packs[i])->decor && mg_rng_below(rng, ++count) == 0)
            chosen = builtin_pack(mg_builtin_packs[i]);
    return chosen;
}

static void draw_content(mg_dungeon *request, mg_rng *rng)
{
    const mg_pack *usual = request->pack;
    if (mg_rng_percent(rng, request_value(request, "decor") > 0 ? 70 : 10))
        dress(request, any_pack_with_decor(rng));
    if (mg_rng_percent(rng, 25))
        request->spawns = spawns_for_seed(request->seed);
    if (mg_dungeon_uses_pack(request) && mg_rng_percent(rng, 25))
        request->pack = pack_for_request(request);
    if (mg_algorithm_takes_graph(request->algorithm) && mg_rng_percent(rng, 65))
        request->graph = mg_rng_percent(rng, 10)
                             ? &usual->graphs[mg_rng_below(rng, (int32_t)usual->graph_count)]
                             : graph_for_seed(request->seed);
}

mg_dungeon random_request(const mg_algorithm *algorithm, mg_rng *rng, int32_t max_cells)
{
    mg_dungeon request = request_for(algorithm, mg_rng_next(rng));
    draw_size(&request, rng, max_cells);
    if (mg_rng_percent(rng, 75))
        draw_passes(&request, rng);
    if (mg_rng_percent(rng, 30))
        request_set(&request, "corridor_width", mg_rng_between(rng, 2, 5));
    if (mg_rng_percent(rng, 35))
        request_set(&request, "shapes", mg_rng_between(rng, 1, 100));
    if (mg_rng_percent(rng, 35))
        request_set(&request, "decor", mg_rng_between(rng, 1, 100));
    if (mg_rng_percent(rng, 35))
        draw_extremes(&request, rng);
    if (!mg_algorithm_is_indoors(algorithm))
        draw_content(&request, rng);
    return request;
}

static void add_to_query(char *query, const char *name, const char *value)
{
    const size_t used = strlen(query);
    snprintf(query + used, QUERY_SIZE - used, "&%s=%s", name, value);
}

const char *request_text(const mg_dungeon *request)
{
    static char text[QUERY_SIZE];
    snprintf(text, sizeof text, "algo=%s&seed=%" PRIu64, mg_algorithm_name(request->algorithm),
             request->seed);
    param_list list = params_of(request->algorithm);
    for (size_t i = 0; i < list.count; i++) {
        char value[MG_PARAM_TEXT_SIZE];
        mg_param_format(list.rows[i], request->values[i], value);
        if (request->values[i] != list.rows[i]->fallback)
            add_to_query(text, list.rows[i]->name, value);
    }
    for (const char *const *name = mg_builtin_packs; request->own_decor && *name; name++)
        if (request->decor_pack == builtin_pack(*name))
            add_to_query(text, "pack", *name);
    if (request_has_own_pack(request))
        add_to_query(text, "prefabs", "random");
    if (request->spawns && !request->spawns->of_a_pack)
        add_to_query(text, "spawns", "random");
    if (request->graph && request->graph->name)
        add_to_query(text, "flow", request->graph->name);
    else if (request->graph)
        add_to_query(text, "graph", "random");
    return text;
}

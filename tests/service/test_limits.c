/* Every parameter at both ends of its range, and in random combinations. Each request must end within the
 * test's timeout and a cap on memory, with a reply or a refusal that is true of valid values.
 *
 * MAPGEN_TEST_ROUNDS=1000 tries that many combinations for each route and algorithm, and
 * MAPGEN_TEST_VERBOSE=1 prints each request and what it cost. */
#include "asking.h"

#include "base/random.h"
#include "service/routes/routes.h"

#include <time.h>

enum {
    MEMORY_CAP = 512 << 20,
    USUAL_ROUNDS = 2,
    MOST_PARAMS = MG_ARG_COUNT + MG_SETTING_COUNT + MG_DUNGEON_MAX_PARAMS
};

/* A route, with a generator's parameters after its own. */
typedef struct {
    const mg_route *route;
    mg_route_param rows[MOST_PARAMS];
    size_t count, own_count;
    const char *algo;
} subject;

static void add_row(subject *s, mg_route_param row)
{
    for (size_t i = 0; row.choice && row.choice(current_catalog(), i); i++)
        row.param.max = (int64_t)i;
    s->rows[s->count++] = row;
}

static subject subject_of(const mg_route *route, const mg_algorithm *algorithm)
{
    subject s = {.route = route, .algo = algorithm ? mg_algorithm_name(algorithm) : NULL};
    for (const mg_route_param *const *row = route->params; *row; row++)
        if ((*row)->arg != MG_ARG_SEED && (*row)->arg != MG_ARG_VERSION && (*row)->arg != MG_ARG_ALGO)
            add_row(&s, **row);
    s.own_count = s.count;
    const mg_param *params[MG_DUNGEON_MAX_PARAMS];
    size_t count = algorithm ? mg_algorithm_params(algorithm, params) : MG_SETTING_COUNT;
    for (size_t i = 0; i < count; i++)
        add_row(&s, (mg_route_param){.param = algorithm ? *params[i] : mg_world_params[i]});
    return s;
}

#define ABSENT INT64_MIN

static void write_target(const subject *s, const int64_t *values, uint64_t seed, mg_buffer *target)
{
    char path[128];
    snprintf(path, sizeof path, "%s", s->route->path);
    mg_buffer query = {0};
    mg_buffer_printf(&query, "seed=%llu%s%s", (unsigned long long)seed, s->algo ? "&algo=" : "",
                     s->algo ? s->algo : "");
    for (size_t i = 0; i < s->count; i++) {
        const mg_route_param *row = &s->rows[i];
        if (values[i] == ABSENT && !row->required)
            continue;
        int64_t value = values[i] == ABSENT ? MG_MAX(row->param.min, 0) : values[i];
        char text[MG_PARAM_TEXT_SIZE];
        if (row->choice)
            snprintf(text, sizeof text, "%s", row->choice(current_catalog(), (size_t)value));
        else if (row->arg == MG_ARG_FROM || row->arg == MG_ARG_TO)
            snprintf(text, sizeof text, "%d,0", row->arg == MG_ARG_TO);
        else
            mg_param_format(&row->param, value, text);
        char *slot = strchr(path, '{');
        if (slot && slot[1] == row->param.name[0]) {
            char rest[64];
            snprintf(rest, sizeof rest, "%s", strchr(slot, '}') + 1);
            sprintf(slot, "%.20s%s", text, rest);
        } else {
            mg_query_add(&query, row->param.name, text);
        }
    }
    mg_buffer_printf(target, "%s?%.*s%c", path, (int)query.size, query.bytes, '\0');
    mg_buffer_free(&query);
}

static mg_status try_values(const subject *s, const int64_t *values, uint64_t seed)
{
    mg_buffer target = {0};
    write_target(s, values, seed, &target);
    mg_arena arena = {0};
    mg_result result = {0};
    mg_error error = {""};
    bool verbose = getenv("MAPGEN_TEST_VERBOSE");
    if (verbose)
        fprintf(stderr, "%s\t", target.bytes);
    clock_t began = clock();
    mg_status status = mg_job_answer(current_catalog(), &(mg_request){.target = target.bytes}, NULL, &arena,
                                     &result, &error);
    size_t memory = arena.held + result.body.capacity;
    if (verbose)
        fprintf(stderr, "%ld ms\t%zu MB\t%s\n", (clock() - began) * 1000 / CLOCKS_PER_SEC, memory >> 20,
                error.detail);
    EXPECT(memory <= MEMORY_CAP, "%zu MB for %.2000s", memory >> 20, target.bytes);
    /* Values that are each in range may still not go together, or not suit a pack. */
    bool refused =
        status == MG_INVALID || status == MG_NOT_FOUND || status == MG_IMPOSSIBLE || status == MG_TOO_LARGE;
    EXPECT(status == MG_OK ? result.body.size > 0
                           : refused && error.detail[0] && !strstr(error.detail, ", not \""),
           "status %d, \"%s\", for %.2000s", status, error.detail, target.bytes);
    mg_buffer_free(&result.body);
    mg_buffer_free(&target);
    mg_arena_reset(&arena, 0);
    return status;
}

static void try_extremes(const subject *s, size_t first, size_t end)
{
    size_t answered = 0;
    for (size_t i = first; i < end; i++) {
        int64_t values[MOST_PARAMS];
        for (size_t j = 0; j < MOST_PARAMS; j++)
            values[j] = ABSENT;
        values[i] = s->rows[i].param.min;
        answered += try_values(s, values, i) == MG_OK;
        values[i] = s->rows[i].param.max;
        answered += try_values(s, values, i) == MG_OK;
    }
    ck_assert_msg(answered >= end - first, "most extremes of %s were refused",
                  s->algo ? s->algo : s->route->path);
}

static int64_t random_value(const mg_param *param, uint64_t *state)
{
    enum { AT_MIN, AT_MAX, ANYWHERE, LOW, LEFT_OUT, WAYS = 2 * LEFT_OUT };
    uint64_t way = mg_mix(++*state) % WAYS;
    uint64_t offset = mg_mix(++*state) % ((uint64_t)(param->max - param->min) + 1);
    if (way >= LEFT_OUT)
        return ABSENT;
    if (way == LOW)
        offset >>= mg_mix(++*state) % 12;
    return way == AT_MIN ? param->min : way == AT_MAX ? param->max : param->min + (int64_t)offset;
}

static void try_combinations(const subject *s)
{
    static uint64_t state;
    const char *asked = getenv("MAPGEN_TEST_ROUNDS");
    for (long round = asked ? strtol(asked, NULL, 10) : USUAL_ROUNDS; round > 0; round--) {
        int64_t values[MOST_PARAMS];
        for (size_t i = 0; i < s->count; i++)
            values[i] = random_value(&s->rows[i].param, &state);
        try_values(s, values, mg_mix(++state));
    }
}

START_TEST(the_world_takes_any_values)
{
    for (int i = 0; i < MG_ROUTE_COUNT; i++) {
        if (mg_routes[i]->generator != &mg_world_generator)
            continue;
        subject s = subject_of(mg_routes[i], NULL);
        try_extremes(&s, 0, i == MG_ROUTE_CHUNK || i == MG_ROUTE_TILES ? s.count : s.own_count);
        try_combinations(&s);
    }
}
END_TEST

START_TEST(every_algorithm_takes_any_values)
{
    for (const mg_algorithm *const *algorithm = mg_algorithms; *algorithm; algorithm++) {
        subject s = subject_of(&mg_dungeon_route, *algorithm);
        try_extremes(&s, algorithm == mg_algorithms ? 0 : s.own_count, s.count);
        try_combinations(&s);
    }
}
END_TEST

START_TEST(a_large_level_is_slow_whatever_makes_it_large)
{
    static const char *const large[] = {
        "/dungeon?width=1000&height=1000",
        "/dungeon?algo=walk&rooms=1000",
        "/dungeon?algo=walk&rooms=100&min_room=40",
        "/dungeon.png?algo=walk&rooms=100",
        "/dungeon.png?algo=tree&grid=15&depth=60",
        "/dungeon.png?algo=jigsaw&columns=60&rows=60",
        "/dungeon.zip?algo=jigsaw&columns=90&rows=90",
    };
    for (size_t i = 0; i < MG_COUNT(large); i++)
        EXPECT(ask("%s", large[i]).facts.cost > MG_QUICK_COST, "%s", large[i]);
    for (const mg_algorithm *const *algorithm = mg_algorithms; *algorithm; algorithm++) {
        const char *name = mg_algorithm_name(*algorithm);
        EXPECT(strcmp(name, "wfc") == 0 || ask("/dungeon.png?algo=%s", name).facts.cost <= MG_QUICK_COST,
               "%s", name);
    }
}
END_TEST

START_TEST(what_prefabs_bring_is_limited)
{
    const char *target = "/dungeon?algo=jigsaw&columns=256&rows=256";
    expect_refusal(post(target, "{\"pack\": {\"prefabs\": [{\"rows\": [\"mmmm\", \"mmmm\", \"....\"]}]}}"),
                   MG_TOO_LARGE, "at most 400000 entities");
    expect_refusal(post(target, "{\"pack\": {\"prefabs\": [{\"rows\": [\"+.+.+.+.\", \"........\", "
                                "\"+.+.+.+.\", \"........\"]}]}}"),
                   MG_TOO_LARGE, "at most 400000 doors");
}
END_TEST

TEST_MAIN(what_prefabs_bring_is_limited, the_world_takes_any_values, every_algorithm_takes_any_values,
          a_large_level_is_slow_whatever_makes_it_large)

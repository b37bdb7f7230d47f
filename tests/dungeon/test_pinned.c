/* A level that a release has served is served for ever. pinned_levels.inc holds a hash of sample levels for
 * each released generation. Rows are only ever added to it: a hash that no longer matches means that users'
 * saved maps have changed. To pin a new generation, append what `dungeon_pinned GENERATION` prints. */
#include "base/hash.h"
#include "base/numbers.h"
#include "request.h"
#include "support/test.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* What a sample has that a query cannot say. */
typedef enum { PLAIN, OWN_PACK, OWN_RULES } extra;
static const char *const extra_names[] = {"PLAIN", "OWN_PACK", "OWN_RULES"};

typedef struct {
    mg_generation generation;
    uint64_t hash;
    extra extra;
    const char *query;
} sample;

static const sample samples[] = {
#include "pinned_levels.inc"
};

/* It has its own wall and floor, unequal weights and a vault. */
static const char own_pack[] =
    "{\"legend\": {\"#\": {\"name\": \"hedge\", \"kind\": \"building\"},"
    "              \".\": {\"name\": \"grass\", \"kind\": \"ground\"},"
    "              \"b\": {\"name\": \"bee\", \"kind\": \"actor\", \"chance\": 50}},"
    " \"prefabs\": [{\"rows\": [\"###.###\", \"#.....#\", \"#.....#\", \"...b...\", \"#.....#\", \"#.....#\","
    "                          \"###.###\"], \"weight\": 9},"
    "              {\"rows\": [\"###.###\", \"#.....#\", \"#.###.#\", \"..#.#..\", \"#.#^#.#\", \"#.....#\","
    "                          \"###.###\"]},"
    "              {\"rows\": [\"##+##\", \"#.b.#\", \"#####\"], \"tags\": [\"vault\"], \"weight\": 5},"
    "              {\"rows\": [\"#+#\", \"#.#\", \"###\"], \"tags\": [\"vault\"]}]}";

static const char own_rules[] =
    "{\"floor\": {\"default\": [1, 2, 3]},"
    " \"wall\": {\"default\": 9, \"rules\": [{\"transform\": \"rotated\", \"sprite\": [4, 5],"
    "           \"neighbors\": {\"n\": \"not_this\", \"e\": \"this\", \"s\": \"this\"}}]}}";

static const struct {
    const char *algorithm;
    unsigned version;
} first_versions[] = {{"rooms", 594427},    {"bsp", 155415},    {"digger", 685080},  {"cave", 812013},
                      {"drunkard", 999275}, {"maze", 267353},   {"walk", 320890},    {"tree", 542455},
                      {"fixed", 847012},    {"jigsaw", 800263}, {"islands", 516962}, {"wfc", 189002}};

/* As text, which is the same in either byte order. */
static uint64_t hash_numbers(uint64_t hash, int64_t a, int64_t b, int64_t c, int64_t d)
{
    char text[96];
    int length = snprintf(text, sizeof text, "%" PRId64 " %" PRId64 " %" PRId64 " %" PRId64, a, b, c, d);
    return mg_hash(text, (size_t)length, hash);
}

static uint64_t hash_text(uint64_t hash, const char *text)
{
    return mg_hash(text, strlen(text), hash);
}

static uint64_t hash_map(const mg_map *map)
{
    uint64_t hash = mg_hash(map->tiles, (size_t)map->width * map->height, map->width);
    hash = hash_numbers(hash, map->start.x, map->start.y, map->exit.x, map->exit.y);
    for (size_t i = 0; i < map->room_count; i++) {
        const mg_room *room = &map->rooms[i];
        hash = hash_text(hash + room->distance, room->type);
        hash = hash_numbers(hash, room->x, room->y, room->width, room->height);
    }
    for (size_t i = 0; i < map->link_count; i++)
        hash = hash_numbers(hash, map->links[i].from, map->links[i].to, 0, 0);
    for (size_t i = 0; i < map->door_count; i++)
        hash = hash_numbers(hash, map->doors[i].key, map->doors[i].rooms[0], map->doors[i].rooms[1], 0);
    for (size_t i = 0; i < map->entity_count; i++) {
        const mg_entity *entity = &map->entities[i];
        hash = hash_numbers(hash_text(hash, entity->type), entity->x, entity->y, entity->key, 0);
    }
    for (int32_t cell = 0; map->rule_sprite && cell < map->width * map->height; cell++)
        hash = hash_numbers(hash, map->rule_sprite[cell], map->rule_transform[cell], 0, 0);
    return hash;
}

static mg_status make_level(const sample *s, mg_arena *arena, mg_map *map, mg_error *error)
{
    mg_dungeon request = request_from(s->query, 0);
    request.generation = s->generation;
    const mg_rules *rules = NULL;
    json_t *json = json_loads(s->extra == OWN_PACK ? own_pack : own_rules, 0, NULL);
    mg_status status = s->extra == OWN_PACK ? mg_pack_from_json(json, arena, &request.pack, error)
                                            : mg_rules_from_json(json, arena, &rules, error);
    json_decref(json);
    MG_TRY(status);
    MG_TRY(mg_dungeon_generate(&request, MG_WANT_LISTS, arena, map, error));
    return s->extra == OWN_RULES ? mg_rules_apply(rules, request.seed, arena, map, error) : MG_OK;
}

/* 0 if it is refused, which would pin nothing. */
static uint64_t hash_sample(const sample *s)
{
    mg_arena arena = {0};
    mg_map map;
    mg_error error;
    uint64_t hash = make_level(s, &arena, &map, &error) == MG_OK ? hash_map(&map) : 0;
    if (hash == 0)
        fprintf(stderr, "%s: %s\n", s->query, error.detail);
    mg_arena_reset(&arena, 0);
    return hash;
}

/* Whether a sample of that generation gives the parameter another value than its default. */
static bool is_pinned(mg_generation generation, const mg_algorithm *algorithm, const mg_param *param)
{
    for (const sample *s = samples; s < samples + MG_COUNT(samples); s++) {
        mg_dungeon request = request_from(s->query, 0);
        if (s->generation == generation && request.algorithm == algorithm &&
            request_value(&request, param->name) != param->fallback)
            return true;
    }
    return false;
}

/* Calls `report` for each parameter of `generation` that no sample of `among` sets, and returns their number.
 */
static int find_unpinned(mg_generation generation, mg_generation among,
                         void (*report)(mg_generation, const mg_algorithm *, const mg_param *))
{
    int count = 0;
    for (const mg_algorithm *const *algorithm = mg_algorithms; *algorithm; algorithm++) {
        const mg_param *params[MG_DUNGEON_MAX_PARAMS];
        bool exists = generation > MG_GENERATION_1 || mg_algorithm_version(*algorithm) != 0;
        for (size_t i = 0, end = exists ? mg_algorithm_params(*algorithm, params) : 0; i < end; i++) {
            if (params[i]->since <= generation && !is_pinned(among, *algorithm, params[i])) {
                report(generation, *algorithm, params[i]);
                count++;
            }
        }
    }
    return count;
}

static void complain(mg_generation generation, const mg_algorithm *algorithm, const mg_param *param)
{
    fprintf(stderr, "generation %d has no sample of algo=%s with %s\n", generation,
            mg_algorithm_name(algorithm), param->name);
}

static mg_generation last_pinned(void)
{
    return samples[MG_COUNT(samples) - 1].generation;
}

START_TEST(every_pinned_level_is_as_it_was)
{
    for (const sample *s = samples; s < samples + MG_COUNT(samples); s++)
        EXPECT(s->hash != 0 && hash_sample(s) == s->hash, "generation %d has changed: %s (%s)", s->generation,
               s->query, extra_names[s->extra]);
}
END_TEST

START_TEST(every_parameter_has_a_sample)
{
    for (mg_generation generation = MG_GENERATION_1; generation <= MG_NEWEST_GENERATION; generation++)
        ck_assert_int_eq(find_unpinned(generation, generation, complain), 0);
}
END_TEST

START_TEST(generation_1_keeps_its_version_numbers)
{
    for (const mg_algorithm *const *algorithm = mg_algorithms; *algorithm; algorithm++) {
        unsigned expected = 0;
        for (size_t i = 0; i < MG_COUNT(first_versions); i++)
            if (strcmp(first_versions[i].algorithm, mg_algorithm_name(*algorithm)) == 0)
                expected = first_versions[i].version;
        ck_assert_uint_eq(mg_algorithm_version(*algorithm), expected);
    }
}
END_TEST

static void print_row(sample s)
{
    printf("{%d, 0x%016" PRIx64 ", %s, \"%s\"},\n", s.generation, hash_sample(&s), extra_names[s.extra],
           s.query);
}

/* The value is a little way from the default. */
static void print_new_row(mg_generation generation, const mg_algorithm *algorithm, const mg_param *param)
{
    int64_t change = param->max - param->min >= 100 && param->max <= 100 ? 20 : 1;
    char query[QUERY_SIZE];
    snprintf(query, sizeof query, "algo=%s&seed=1&%s=%" PRId64, mg_algorithm_name(algorithm), param->name,
             param->fallback + (param->fallback + change <= param->max ? change : -change));
    print_row((sample){generation, 0, PLAIN, query});
}

/* The samples of the last pinned generation, and one for each parameter that they leave out. */
static void print_rows(mg_generation generation)
{
    for (const sample *s = samples; s < samples + MG_COUNT(samples); s++)
        if (s->generation == last_pinned())
            print_row((sample){generation, 0, s->extra, s->query});
    find_unpinned(generation, last_pinned(), print_new_row);
}

int main(int argc, char **argv)
{
    if (argc > 1) {
        print_rows((mg_generation)strtol(argv[1], NULL, 10));
        return EXIT_SUCCESS;
    }
    return run_tests(__FILE__,
                     (const TTest *[]){every_pinned_level_is_as_it_was, every_parameter_has_a_sample,
                                       generation_1_keeps_its_version_numbers, NULL});
}

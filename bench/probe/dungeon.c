#include "probe.h"

#include "content/prefab/prefab.h"
#include "content/spawns/spawns.h"

#include <string.h>

static const mg_algorithm *algorithm_named(const char *name)
{
    for (const mg_algorithm *const *algorithm = mg_algorithms; *algorithm; algorithm++)
        if (strcmp(mg_algorithm_name(*algorithm), name) == 0)
            return *algorithm;
    give_up("there is no algorithm %s", name);
}

static void set_value(mg_dungeon *dungeon, const mg_param *const *params, size_t count, char *assignment)
{
    const char *name = strsep(&assignment, "=");
    for (size_t i = 0; assignment && i < count; i++) {
        if (strcmp(params[i]->name, name) == 0) {
            int64_t value = 0;
            MUST(mg_param_parse(params[i], assignment, &value, &error));
            dungeon->values[i] = (int32_t)value;
            return;
        }
    }
    give_up("%s has no parameter %s", mg_algorithm_name(dungeon->algorithm), name);
}

/* It uses every tie that an entry can have. */
static const mg_spawns *sample_spawns(mg_arena *arena)
{
    json_t *json = json_loads("{\"monsters\": [{\"type\": \"rat\", \"weight\": 3, \"ground\": \"floor\"},"
                              "{\"type\": \"orc\", \"group\": [2, 4], \"depth\": [30, 100]},"
                              "{\"type\": \"bat\", \"rooms\": \"corridor\", \"floors\": [1, 5]}]}",
                              0, NULL);
    const mg_spawns *spawns = NULL;
    MUST(mg_spawns_from_json(json, arena, &spawns, &error));
    json_decref(json);
    return spawns;
}

mg_dungeon read_dungeon(char **words, mg_arena *arena)
{
    mg_dungeon dungeon = {
        .algorithm = algorithm_named(words[0]), .seed = fresh_seed(), .generation = MG_NEWEST_GENERATION};
    const mg_param *params[MG_DUNGEON_MAX_PARAMS];
    size_t count = mg_algorithm_params(dungeon.algorithm, params);
    for (size_t i = 0; i < count; i++)
        dungeon.values[i] = (int32_t)params[i]->fallback;
    for (words++; *words; words++) {
        if (strcmp(*words, "spawns") == 0)
            dungeon.spawns = sample_spawns(arena);
        else if (strchr(*words, '/'))
            MUST(mg_pack_from_folder(*words, NULL, arena, &dungeon.pack, &error));
        else if (!strchr(*words, '='))
            MUST(mg_pack_builtin(*words, arena, &dungeon.decor_pack, &error));
        else
            set_value(&dungeon, params, count, *words);
    }
    const char *pack = mg_algorithm_pack(dungeon.algorithm);
    if (pack && !dungeon.pack)
        MUST(mg_pack_builtin(pack, arena, &dungeon.pack, &error));
    if (dungeon.decor_pack)
        dungeon.spawns = dungeon.decor_pack->spawns;
    else if (mg_dungeon_uses_decor(&dungeon))
        MUST(mg_pack_builtin(MG_DEFAULT_DECOR_PACK, arena, &dungeon.decor_pack, &error));
    return dungeon;
}

typedef struct {
    mg_dungeon dungeon;
    unsigned wants;
    mg_arena arena;
} dungeon_work;

static size_t generate_level(void *context, int round)
{
    (void)round;
    dungeon_work *work = context;
    work->dungeon.seed++;
    mg_arena_reset(&work->arena, SIZE_MAX);
    mg_map map;
    MUST(mg_dungeon_generate(&work->dungeon, work->wants, &work->arena, &map, &error));
    return (size_t)map.width * map.height;
}

static void time_dungeon(char **words, unsigned wants, double seconds)
{
    mg_arena pack_arena = {0};
    dungeon_work work = {.dungeon = read_dungeon(words, &pack_arena), .wants = wants};
    measure(generate_level, &work, seconds);
    mg_arena_reset(&work.arena, 0);
    mg_arena_reset(&pack_arena, 0);
}

void probe_dungeon(char **words, double seconds)
{
    time_dungeon(words, MG_WANT_LISTS, seconds);
}

void probe_layout(char **words, double seconds)
{
    time_dungeon(words, 0, seconds);
}

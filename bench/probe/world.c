#include "probe.h"

#include "base/random.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    SEARCH_REACH = 20, /* Chunks from the origin. */
    SEARCH_TRIES = 10000,
    MOST_SEA_PERCENT = 10,
    WORLDS = 100,
};

static int preset_named(const char *name)
{
    for (int preset = 0; preset < MG_PRESET_COUNT; preset++)
        if (strcmp(mg_preset_name(preset), name) == 0)
            return preset;
    give_up("there is no preset %s", name);
}

static bool is_busy_land(const mg_map *map)
{
    int cells[UINT8_MAX + 1] = {0};
    for (int i = 0; i < CHUNK_CELLS; i++)
        cells[map->tiles[i]]++;
    return cells[MG_SEA] * 100 <= CHUNK_CELLS * MOST_SEA_PERCENT && cells[MG_RIVER] && map->city_count;
}

land_chunk find_land(const char *preset)
{
    land_chunk land = {.window = {.width = MG_CHUNK_SIZE, .height = MG_CHUNK_SIZE}};
    mg_preset_fill(preset_named(preset), land.world.settings);
    static mg_arena packs;
    const mg_pack *pack = NULL;
    mg_error refusal;
    if (mg_pack_builtin(mg_preset_pack(preset_named(preset)), &packs, &pack, &refusal) != MG_OK)
        abort();
    land.world.generation = MG_NEWEST_GENERATION;
    land.world.content = mg_pack_world(pack);
    mg_rng rng = {fresh_seed()};
    mg_arena arena = {0};
    for (int try = 0; try < SEARCH_TRIES; try++) {
        land.world.seed = mg_rng_next(&rng);
        land.window.x = mg_rng_between(&rng, -SEARCH_REACH, SEARCH_REACH) * MG_CHUNK_SIZE;
        land.window.y = mg_rng_between(&rng, -SEARCH_REACH, SEARCH_REACH) * MG_CHUNK_SIZE;
        mg_map map;
        MUST(mg_world_generate(&land.world, land.window, MG_WANT_LISTS, NULL, &arena, &map, &error));
        bool found = is_busy_land(&map);
        mg_arena_reset(&arena, found ? 0 : SIZE_MAX);
        if (found)
            return land;
    }
    give_up("found no land with a city and a river in %s", preset);
}

static mg_map generate_around(const land_chunk *land, int32_t size, unsigned wants, mg_arena *arena)
{
    int32_t margin = (size - MG_CHUNK_SIZE) / 2;
    mg_window window = {land->window.x - margin, land->window.y - margin, size, size, 0};
    mg_map map;
    MUST(mg_world_generate(&land->world, window, wants, NULL, arena, &map, &error));
    return map;
}

mg_map sample_land(int32_t size, unsigned wants, mg_arena *arena)
{
    land_chunk land = find_land(mg_preset_name(0));
    return generate_around(&land, size, wants, arena);
}

typedef struct {
    land_chunk lands[WORLDS];
    int32_t size;
    mg_arena arena;
} world_work;

static size_t generate_land(void *context, int round)
{
    world_work *work = context;
    mg_arena_reset(&work->arena, SIZE_MAX);
    generate_around(&work->lands[round % WORLDS], work->size, MG_WANT_LISTS, &work->arena);
    return 0;
}

void probe_world(char **words, double seconds)
{
    world_work work = {.size = read_number(words[1])};
    mg_arena packs = {0};
    const mg_pack *pack = NULL;
    if (words[2])
        MUST(mg_pack_from_folder(words[2], NULL, &packs, &pack, &error));
    for (int i = 0; i < WORLDS; i++) {
        work.lands[i] = find_land(words[0]);
        if (pack)
            work.lands[i].world.content = mg_pack_world(pack);
    }
    measure(generate_land, &work, seconds);
    mg_arena_reset(&work.arena, 0);
    mg_arena_reset(&packs, 0);
}

/* The home city is the largest that a preset often has. */
void probe_home(char **words, double seconds)
{
    world_work work = {.size = MG_CHUNK_SIZE};
    land_chunk land = find_land(words[0]);
    land.window.x = land.window.y = -MG_CHUNK_SIZE / 2;
    for (int i = 0; i < WORLDS; i++, land.world.seed++)
        work.lands[i] = land;
    measure(generate_land, &work, seconds);
    mg_arena_reset(&work.arena, 0);
}

void probe_land(char **words, double seconds)
{
    (void)seconds;
    for (int32_t left = read_number(words[1]); left > 0; left--) {
        land_chunk land = find_land(words[0]);
        printf("%" PRIu64 " %" PRId64 " %" PRId64 "\n", land.world.seed, land.window.x, land.window.y);
    }
}

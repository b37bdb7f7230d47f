/* What seeds give is a promise: the same in every release, on every compiler, processor and kernel.
 *
 * pinned_worlds.inc is append-only. To pin a new generation N, add to it what `world_pinned N` prints. */
#include "base/hash.h"
#include "base/simd.h"
#include "worlds.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    mg_generation generation;
    uint64_t hash;
    const char *preset;
    uint64_t seed;
    mg_window window;
    const char *setting; /* The one that differs from the preset's, or "". */
    int32_t value;
    bool with_names;
    const char *helper; /* A setting that must be at its least for the first to show, or "". */
} sample;

static const sample samples[] = {
#include "pinned_worlds.inc"
};

static int preset_named(const char *name)
{
    int preset = 0;
    while (strcmp(mg_preset_name(preset), name) != 0)
        preset++;
    return preset;
}

static uint64_t hash_thing(const char *kind, int64_t x, int64_t y, int64_t size, uint64_t hash)
{
    const int64_t numbers[] = {x, y, size};
    return mg_hash(numbers, sizeof numbers, mg_hash_text(kind, hash));
}

static uint64_t hash_places(const sample *s, const mg_place *places, size_t count, uint64_t hash)
{
    for (const mg_place *place = places; count-- > 0; place++) {
        hash = hash_thing(place->kind, place->x, place->y, place->size, hash);
        hash = s->with_names ? mg_hash_text(place->name, hash) : hash;
    }
    return hash;
}

/* What generation 1 did not have. */
static uint64_t hash_additions(const sample *s, const mg_map *map, uint64_t hash)
{
    size_t count = (size_t)map->width * map->height;
    hash = mg_hash(map->moisture, count, mg_hash(map->temperature, count * sizeof *map->temperature, hash));
    hash = hash_places(s, map->landmarks, map->landmark_count, hash);
    for (size_t i = 0; i < map->entity_count; i++)
        hash = hash_thing(map->entities[i].type, map->entities[i].x, map->entities[i].y, 0, hash);
    for (size_t i = 0; i < map->building_count; i++) {
        const mg_building *building = &map->buildings[i];
        hash = hash_thing(building->id, building->entrance.x, building->entrance.y, building->random, hash);
    }
    return hash;
}

static uint64_t hash_sample(const sample *s)
{
    mg_world world = world_of(preset_named(s->preset), s->seed);
    world.generation = s->generation;
    if (s->setting[0])
        world.settings[mg_param_find(mg_world_params, MG_SETTING_COUNT, s->setting)] = s->value;
    int helper = mg_param_find(mg_world_params, MG_SETTING_COUNT, s->helper);
    if (helper >= 0)
        world.settings[helper] = (int32_t)mg_world_params[helper].min;
    unsigned wants =
        MG_WANT_ELEVATION | MG_WANT_TEMPERATURE | MG_WANT_MOISTURE | MG_WANT_AUTOTILE | MG_WANT_LISTS;
    mg_map map;
    mg_error error;
    if (mg_world_generate(&world, s->window, wants, NULL, &arena, &map, &error) != MG_OK)
        abort();
    size_t count = (size_t)map.width * map.height;
    uint64_t hash = mg_hash(map.autotile, count, mg_hash(map.tiles, count, 0));
    hash = mg_hash(map.elevation, count * sizeof *map.elevation, hash);
    hash = hash_places(s, map.sites, map.site_count, hash_places(s, map.cities, map.city_count, hash));
    for (size_t i = 0; i < map.building_count; i++)
        hash = hash_thing(map.buildings[i].kind, map.buildings[i].x, map.buildings[i].y,
                          map.buildings[i].size, hash);
    hash = s->generation >= MG_GENERATION_2 ? hash_additions(s, &map, hash) : hash;
    tidy();
    return hash;
}

/* A sample pins its setting only if the setting shows in it. */
static bool shows_its_setting(sample s)
{
    uint64_t with = hash_sample(&s);
    s.setting = "";
    return hash_sample(&s) != with;
}

static const sample *sample_of(mg_generation generation, const char *preset, const char *setting)
{
    for (const sample *s = samples; s < samples + MG_COUNT(samples); s++)
        if (s->generation == generation && (!preset || strcmp(s->preset, preset) == 0) &&
            strcmp(s->setting, setting) == 0)
            return s;
    return NULL;
}

static mg_generation last_pinned(void)
{
    return samples[MG_COUNT(samples) - 1].generation;
}

START_TEST(every_pinned_window_is_as_it_was_with_every_kernel)
{
    for (int simd = 0; simd < MG_SIMD_COUNT; simd++) {
        mg_simd_limit((mg_simd)simd);
        /* The samples of single settings take turns, which keeps this quick under an emulator. */
        for (const sample *s = samples; s < samples + MG_COUNT(samples); s++)
            EXPECT((s->setting[0] && (s - samples) % MG_SIMD_COUNT != simd) || hash_sample(s) == s->hash,
                   "generation %d has changed with kernel %s: row %d, %s %s", s->generation,
                   mg_simd_names[simd], (int)(s - samples) + 1, s->preset, s->setting);
    }
}
END_TEST

START_TEST(every_preset_and_setting_has_a_sample_that_shows_it)
{
    for (mg_generation generation = MG_GENERATION_1; generation <= MG_NEWEST_GENERATION; generation++) {
        for (int preset = 0; preset < MG_PRESET_COUNT; preset++)
            EXPECT(mg_preset_since(preset) > generation || sample_of(generation, mg_preset_name(preset), ""),
                   "generation %d has no sample of %s", generation, mg_preset_name(preset));
        for (const mg_param *param = mg_world_params; param < mg_world_params + MG_SETTING_COUNT; param++) {
            const sample *s = sample_of(generation, NULL, param->name);
            EXPECT(param->since > generation || (s && shows_its_setting(*s)),
                   "generation %d has no sample that shows %s", generation, param->name);
        }
    }
}
END_TEST

static void print_row(sample s)
{
    printf("{%d, 0x%016" PRIx64 ", \"%s\", %" PRIu64 "U, {%" PRId64 ", %" PRId64
           ", %d, %d, %d}, \"%s\", %d, %s, \"%s\"},\n",
           s.generation, hash_sample(&s), s.preset, s.seed, s.window.x, s.window.y, s.window.width,
           s.window.height, s.window.shift, s.setting, s.value, s.with_names ? "true" : "false", s.helper);
}

static void print_preset(mg_generation generation, int preset)
{
    static const mg_window windows[] = {
        {-200, -200, 400, 400, 0}, {600, -900, 400, 400, 0},  {MG_WORLD_MIN, MG_WORLD_MAX - 99, 100, 100, 0},
        {-256, -256, 128, 128, 2}, {-2048, -2048, 64, 64, 6}, {-(1 << 19), 0, 64, 64, 14},
    };
    for (size_t i = 0; i < MG_COUNT(windows); i++)
        print_row((sample){generation, 0, mg_preset_name(preset), UINT64_MAX - (uint64_t)preset, windows[i],
                           "", 0, i == 0, ""});
}

/* Tries worlds and values until the setting shows. */
static bool print_setting(mg_generation generation, mg_setting setting)
{
    enum { TRIES = 500, SIZE = 300, STRAY = 3000 };
    const mg_param *param = &mg_world_params[setting];
    mg_rng rng = {setting};
    for (int try = 0; try < TRIES; try++) {
        int preset = mg_rng_below(&rng, MG_PRESET_COUNT);
        int64_t values[] = {mg_rng_between(&rng, (int32_t)param->min, (int32_t)param->max), param->min};
        sample s = {generation, .preset = mg_preset_name(preset), .seed = (uint64_t)try,
                    .setting = param->name, .value = (int32_t)values[try > TRIES / 10]};
        s.helper = try > TRIES / 2 && setting > 0 ? param[-1].name : "";
        s.window = (mg_window){try % 2 * mg_rng_between(&rng, -STRAY, STRAY) - SIZE / 2, 0, SIZE, SIZE, 0};
        s.window.y = try % 2 * mg_rng_between(&rng, -STRAY, STRAY) - SIZE / 2;
        if (mg_preset_since(preset) <= generation && shows_its_setting(s)) {
            print_row(s);
            return true;
        }
    }
    fprintf(stderr, "found no world that shows %s\n", param->name);
    return false;
}

/* The last generation's whole presets again, then the new presets, then every setting. */
static bool print_rows(mg_generation generation)
{
    for (const sample *s = samples; s < samples + MG_COUNT(samples); s++)
        if (s->generation == last_pinned() && !s->setting[0])
            print_row((sample){generation, 0, s->preset, s->seed, s->window, "", 0, s->with_names, ""});
    for (int preset = 0; preset < MG_PRESET_COUNT; preset++)
        if (mg_preset_since(preset) <= generation && !sample_of(last_pinned(), mg_preset_name(preset), ""))
            print_preset(generation, preset);
    bool whole = true;
    for (int setting = 0; setting < MG_SETTING_COUNT; setting++)
        if (mg_world_params[setting].since <= generation)
            whole &= print_setting(generation, (mg_setting)setting);
    return whole;
}

int main(int argc, char **argv)
{
    if (argc > 1)
        return print_rows((mg_generation)strtol(argv[1], NULL, 10)) ? EXIT_SUCCESS : EXIT_FAILURE;
    return run_tests(__FILE__, (const TTest *[]){every_pinned_window_is_as_it_was_with_every_kernel,
                                                 every_preset_and_setting_has_a_sample_that_shows_it, NULL});
}

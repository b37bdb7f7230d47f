/* The things that bench_probe can time. Each takes its words of the command line, ended by NULL. */
#pragma once

#include "measure.h"

#include "dungeon/dungeon.h"
#include "world/world.h"

/* Encoders take turns on several maps, so that no branch predictor learns one by heart. */
enum { CHUNK_CELLS = MG_CHUNK_SIZE * MG_CHUNK_SIZE, SAMPLE_MAPS = 16 };

typedef void probe(char **words, double seconds);

probe probe_noise, probe_world, probe_home, probe_land, probe_dungeon, probe_layout, probe_graph,
    probe_graph_tree, probe_encode, probe_api;
probe probe_tcod_noise, probe_tcod_bsp, probe_jansson, probe_libpng;

/* The fields that the noise targets speak of: lakes, forest, its thinning, and floods. */
typedef struct {
    int frequency; /* In thousandths. */
    int octaves;
} noise_field;
enum { FIELD_COUNT = 4 };
extern const noise_field four_fields[FIELD_COUNT];

typedef struct {
    mg_world world;
    mg_window window;
} land_chunk;

/* A chunk of a new world that has a city and a river, and hardly any sea. */
land_chunk find_land(const char *preset);

/* A square of `size` cells round such a chunk of the first preset. */
mg_map sample_land(int32_t size, unsigned wants, mg_arena *arena);

/* From "ALGO NAME=VALUE...". The pack lives in the arena. */
mg_dungeon read_dungeon(char **words, mg_arena *arena);

int32_t read_number(const char *word);

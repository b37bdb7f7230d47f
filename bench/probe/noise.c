#include "probe.h"

#include "noise/noise.h"

const noise_field four_fields[FIELD_COUNT] = {{2, 8}, {30, 4}, {70, 6}, {50, 4}};

typedef struct {
    uint64_t seed;
    mg_work work;
} noise_work;

static size_t fill_fields(void *context, int round)
{
    noise_work *state = context;
    mg_arena_reset(state->work.arena, SIZE_MAX);
    mg_rect chunk = {.x = round * MG_CHUNK_SIZE, .width = MG_CHUNK_SIZE, .height = MG_CHUNK_SIZE};
    for (int i = 0; i < FIELD_COUNT; i++) {
        mg_noise noise = mg_noise_fractal(state->seed++, four_fields[i].frequency, four_fields[i].octaves);
        present(mg_noise_plane(state->work, &noise, chunk, 0).values);
    }
    return 0;
}

void probe_noise(char **words, double seconds)
{
    (void)words;
    mg_arena arena = {0};
    noise_work state = {.seed = fresh_seed(), .work.arena = &arena};
    MUST(mg_simd_choose(&state.work.simd, &error));
    measure(fill_fields, &state, seconds);
    mg_arena_reset(&arena, 0);
}

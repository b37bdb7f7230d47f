/* Checks every guarantee on many random requests: dungeon_sweep [LEVELS [SEED [ALGORITHM]]]. Prints the query
 * of each level that breaks one, and how many requests were refused as impossible. Given such a query
 * instead, it draws that level and judges it. */
#include "dungeon/verify.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_LEVELS = 100000, USUAL_CELLS = 16 * 1024, HUGE_CELLS = 2048 * 2048, LEVELS_PER_HUGE = 1000 };

/* Returns the number of faults. */
static long sweep(const mg_algorithm *algorithm, long levels, mg_rng rng, bool verbose)
{
    mg_arena arena = {0};
    long faults = 0;
    long refused = 0;
    for (long made = 0; made < levels;) {
        bool huge = mg_rng_below(&rng, LEVELS_PER_HUGE) == 0;
        mg_dungeon request = random_request(algorithm, &rng, huge ? HUGE_CELLS : USUAL_CELLS);
        verdict result;
        judge(&request, &arena, &result);
        if (result.fault)
            printf("FAULT %s: %s\n", request_text(&request), result.fault);
        else if (result.status != MG_OK && verbose)
            printf("refused %s: %s\n", request_text(&request), result.error.detail);
        faults += result.fault != NULL;
        refused += !result.fault && result.status != MG_OK;
        made += result.fault || result.status == MG_OK;
    }
    printf("%-10s %ld levels, %ld faults; %ld more requests refused\n", mg_algorithm_name(algorithm), levels,
           faults, refused);
    fflush(stdout);
    mg_arena_reset(&arena, 0);
    return faults;
}

/* Returns whether the level breaks no guarantee. */
static bool repeat(const char *query)
{
    mg_arena arena = {0};
    const mg_dungeon request = request_from(query, 0);
    verdict result;
    judge(&request, &arena, &result);
    const mg_map *map = &result.map;
    for (int32_t cell = 0; result.status == MG_OK && cell < map->width * map->height; cell++)
        printf("%s%s", map->legend->entries[map->tiles[cell]].glyph, (cell + 1) % map->width ? "" : "\n");
    puts(result.fault ? result.fault : result.status == MG_OK ? "no fault" : result.error.detail);
    mg_arena_reset(&arena, 0);
    return !result.fault;
}

int main(int argc, char **argv)
{
    if (argc == 2 && strchr(argv[1], '='))
        return repeat(argv[1]) ? EXIT_SUCCESS : EXIT_FAILURE;
    long levels = argc > 1 ? strtol(argv[1], NULL, 10) : DEFAULT_LEVELS;
    uint64_t seed = argc > 2 ? strtoull(argv[2], NULL, 10) : 0;
    const char *only = argc > 3 ? argv[3] : NULL;
    long chosen = 0;
    for (size_t i = 0; mg_algorithms[i]; i++)
        chosen += !only || strcmp(only, mg_algorithm_name(mg_algorithms[i])) == 0;
    if (levels <= 0 || chosen == 0 || argc > 4) {
        fprintf(stderr, "usage: dungeon_sweep [LEVELS [SEED [ALGORITHM]]], or dungeon_sweep QUERY\n");
        return 2;
    }
    long faults = 0;
    for (size_t i = 0; mg_algorithms[i]; i++)
        if (!only || strcmp(only, mg_algorithm_name(mg_algorithms[i])) == 0)
            faults +=
                sweep(mg_algorithms[i], (levels + chosen - 1) / chosen, mg_rng_for(seed, i), only != NULL);
    return faults ? EXIT_FAILURE : EXIT_SUCCESS;
}

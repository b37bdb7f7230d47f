/* Any world that a pack is allowed must be drawn, and drawn the same in two windows. */
#include "packs.h"

#include "world/world.h"

enum { SIDE = 48, INSET = 16, MOST_UNIQUES = 2 };

static void try_world(const mg_content *content, uint64_t seed, mg_arena *arena)
{
    mg_world world = {.seed = seed, .generation = MG_NEWEST_GENERATION, .content = content};
    mg_preset_fill((int)(seed % MG_PRESET_COUNT), world.settings);
    mg_map whole;
    mg_map part;
    mg_error error;
    int32_t shift = seed >> 8 & 3 ? 0 : (int32_t)(seed >> 16 & 7);
    int64_t inset = INSET << shift;
    if (mg_world_generate(&world, (mg_window){0, 0, SIDE, SIDE, shift}, MG_WANT_LISTS, NULL, arena, &whole,
                          &error) != MG_OK ||
        mg_world_generate(&world, (mg_window){inset, inset, INSET, INSET, shift}, 0, NULL, arena, &part,
                          &error) != MG_OK)
        abort();
    for (int32_t y = 0; y < INSET; y++)
        if (memcmp(part.tiles + y * INSET, whole.tiles + (y + INSET) * SIDE + INSET, INSET) != 0)
            abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static const unsigned char hut[] = " ### \n##m##\n#...#\n##+##";
    static const unsigned char ores[] = "[{\"type\": \"tin\", \"density\": 9}]";
    mg_arena arena = {0};
    unsigned char *copy = MG_ZEROED(&arena, unsigned char, size + 1);
    if (!copy)
        abort();
    mg_asset assets[] = {{"hut.txt", hut, sizeof hut - 1},
                         {"ores.json", ores, sizeof ores - 1},
                         {"pack.json", memcpy(copy, bytes, size), size}};
    mg_error error = {""};
    mg_faults faults = {.error = &error, .listener = ignore_fault, .warn = ignore_fault};
    const mg_pack *pack = mg_pack_from_files(
        &(mg_pack_files){.files = assets, .count = sizeof assets / sizeof *assets}, NULL, &arena, &faults);
    require_reason(faults.status, &error);
    if (faults.status == MG_OK && pack->world && pack->world->unique_count <= MOST_UNIQUES)
        try_world(pack->world, mg_hash(bytes, size, 0), &arena);
    mg_arena_reset(&arena, 0);
    return 0;
}

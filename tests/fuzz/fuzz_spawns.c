#include "packs.h"

#include "content/spawns/spawns.h"

static void populate_level(const mg_spawns *spawns, mg_arena *arena)
{
    mg_dungeon request =
        request_from("algo=bsp&width=40&height=24&monsters=9&traps=3&treasure=3", spawns->hash);
    request.spawns = spawns;
    mg_map map;
    mg_error error = {""};
    mg_status status = mg_dungeon_generate(&request, MG_WANT_LISTS, arena, &map, &error);
    require_reason(status, &error);
    if (status == MG_OK && level_fault(&request, &map, arena))
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    json_t *value = json_loadb((const char *)bytes, size, JSON_DECODE_ANY, NULL);
    if (!value)
        return 0;
    mg_arena arena = {0};
    mg_error error = {""};
    const mg_spawns *spawns = NULL;
    mg_status status = mg_spawns_from_json(value, &arena, &spawns, &error);
    json_decref(value);
    require_reason(status, &error);
    if (status == MG_OK)
        populate_level(spawns, &arena);
    mg_arena_reset(&arena, 0);
    return 0;
}

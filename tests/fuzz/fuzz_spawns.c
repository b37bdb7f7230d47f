#include "json_input.h"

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

static mg_status try_spawns(json_t *value, mg_arena *arena, mg_error *error)
{
    const mg_spawns *spawns = NULL;
    MG_TRY(mg_spawns_from_json(value, arena, &spawns, error));
    populate_level(spawns, arena);
    return MG_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    return try_json(bytes, size, try_spawns);
}

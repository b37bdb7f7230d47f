#include "json_input.h"

#include "base/random.h"

enum { WIDTH = 13, HEIGHT = 9 };

static void apply_to_noise(const mg_rules *rules, mg_arena *arena)
{
    uint8_t tiles[WIDTH * HEIGHT];
    mg_rng rng = {mg_rules_hash(rules)};
    for (size_t i = 0; i < sizeof tiles; i++)
        tiles[i] = (uint8_t)mg_rng_below(&rng, MG_TILE_LOCKED_DOOR);
    mg_map map = {.width = WIDTH, .height = HEIGHT, .legend = &mg_dungeon_legend, .tiles = tiles};
    mg_error error = {""};
    mg_status status = mg_rules_apply(rules, 0, arena, &map, &error);
    require_reason(status, &error);
    for (size_t i = 0; status == MG_OK && i < sizeof tiles; i++)
        if (map.rule_sprite[i] < -1 || map.rule_transform[i] >= MG_TRANSFORM_COUNT)
            abort();
}

static mg_status try_rules(json_t *value, mg_arena *arena, mg_error *error)
{
    const mg_rules *rules = NULL;
    MG_TRY(mg_rules_from_json(value, arena, &rules, error));
    apply_to_noise(rules, arena);
    return MG_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    return try_json(bytes, size, try_rules);
}

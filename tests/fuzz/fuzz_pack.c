#include "packs.h"

static const unsigned char hall[] = "##+##\n#.m.#\n+...+\n#.^.#\n##+##";
static const unsigned char yard[] = ".....\n..#..\n.#...\n...#.\n.....";

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    mg_asset assets[] = {{"big/hall.txt", hall, sizeof hall - 1},
                         {"yard.txt", yard, sizeof yard - 1},
                         {"pack.json", bytes, size}};
    try_pack(assets, sizeof assets / sizeof *assets);

    json_t *body = json_loadb((const char *)bytes, size, JSON_DECODE_ANY, NULL);
    mg_arena arena = {0};
    mg_error error = {""};
    const mg_pack *pack = NULL;
    if (body)
        require_reason(mg_pack_from_json(body, &arena, &pack, &error), &error);
    json_decref(body);
    mg_arena_reset(&arena, 0);
    return 0;
}

/* What the fuzz targets for packs share: any pack that is accepted must give sound levels or clear refusals.
 */
#pragma once

#include "base/hash.h"
#include "content/files/files.h"
#include "content/interior/interiors.h"
#include "content/tileset/builtin.h"
#include "dungeon/verify.h"
#include "encode/formats.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FUZZ_LEVEL_SIDE = 24, FUZZ_LARGEST_PREFAB = 40 * 40 };

static inline void require_reason(mg_status status, const mg_error *error)
{
    if (status != MG_OK && !error->detail[0])
        abort();
}

static inline void try_drawing(const mg_pack *pack, const mg_map *map, mg_arena *arena)
{
    mg_encoding encoding = {"", "", .style = MG_STYLE_SPRITES, .scale = 2, .art.own = pack->art};
    mg_error error;
    mg_buffer out = {0};
    if (mg_tileset_builtin(&encoding.art.tileset, &error) != MG_OK ||
        mg_format_tmx.write(map, &encoding, arena, &out, &error) != MG_OK ||
        mg_format_png.write(map, &encoding, arena, &out, &error) != MG_OK)
        abort();
    mg_buffer_free(&out);
}

static inline void try_level(const mg_pack *pack, const mg_algorithm *algorithm, mg_rng *rng)
{
    mg_dungeon request = request_for(algorithm, mg_rng_next(rng));
    request.pack = pack;
    if (pack->decor) {
        request.decor_pack = pack;
        request.spawns = pack->spawns;
    }
    if (pack->decor || mg_rng_percent(rng, 25)) {
        request_set(&request, "decor", mg_rng_between(rng, 1, 100));
        request_set(&request, "shapes", mg_rng_below(rng, 100));
    }
    request_set(&request, "width", mg_rng_between(rng, 0, FUZZ_LEVEL_SIDE));
    request_set(&request, "height", mg_rng_between(rng, 0, FUZZ_LEVEL_SIDE));
    request_set(&request, "pattern", mg_rng_between(rng, 2, 4));
    const char *const switches[] = {"locks", "secrets", "wrap"};
    request_set(&request, switches[mg_rng_below(rng, 3)], mg_rng_below(rng, 2));
    const char *const counts[] = {"columns", "rows", "depth", "vaults", "rooms", "sample"};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++)
        request_set(&request, counts[i], mg_rng_below(rng, 4));

    mg_arena arena = {0};
    mg_error error = {""};
    mg_map map;
    mg_status status = mg_dungeon_generate(&request, MG_WANT_LISTS | MG_WANT_AUTOTILE, &arena, &map, &error);
    require_reason(status, &error);
    const char *fault = status == MG_OK ? level_fault(&request, &map, &arena) : NULL;
    if (fault) {
        fprintf(stderr, "%s: %s\n", request_text(&request), fault);
        abort();
    }
    if (status == MG_OK && map.painted_room_count > 0)
        try_drawing(pack, &map, &arena);
    if (status == MG_OK && pack->rules &&
        mg_rules_apply(pack->rules, request.seed, &arena, &map, &error) != MG_OK &&
        map.legend == mg_pack_legend(pack))
        abort();
    mg_arena_reset(&arena, 0);
}

static inline void ignore_fault(void *context, const char *fault)
{
    (void)context;
    (void)fault;
}

/* Reads on past faults, as `mapgen check` does. The last file is the input, and lacks its final NUL. */
static inline void try_pack(mg_asset *assets, size_t count)
{
    mg_asset *input = &assets[count - 1];
    mg_arena arena = {0};
    unsigned char *copy = MG_ZEROED(&arena, unsigned char, input->size + 1);
    if (!copy)
        abort();
    input->bytes = memcpy(copy, input->bytes, input->size);

    mg_error error = {""};
    mg_faults faults = {.error = &error, .listener = ignore_fault};
    const mg_pack *pack =
        mg_pack_from_files(&(mg_pack_files){.files = assets, .count = count}, NULL, &arena, &faults);
    require_reason(faults.status, &error);
    bool quick = faults.status == MG_OK;
    for (int32_t i = 0; quick && i < pack->prefab_count; i++)
        quick = pack->prefabs[i].width * pack->prefabs[i].height <= FUZZ_LARGEST_PREFAB;
    mg_rng rng = {mg_hash(input->bytes, input->size, 0)};
    static const char *const uses[] = {"algo=fixed", "algo=tree",  "algo=jigsaw", "algo=islands",
                                       "algo=wfc",   "algo=rooms", "algo=cave"};
    if (quick)
        try_level(pack, request_from(uses[mg_rng_below(&rng, sizeof uses / sizeof *uses)], 0).algorithm,
                  &rng);
    if (quick && pack->interiors && pack->interiors->plan_count > 0)
        try_level(pack, request_from("algo=building", 0).algorithm, &rng);
    mg_arena_reset(&arena, 0);
}

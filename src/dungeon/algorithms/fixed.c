/* One prefab as the whole level. */
#include "dungeon/algorithm.h"
#include "dungeon/stamp/deck.h"
#include "dungeon/stamp/stamp.h"
#include "dungeon/stamp/uses.h"

static mg_status generate(mg_level *level)
{
    MG_TRY(mg_use_pack(level, &mg_use_fixed));
    mg_dealer dealer;
    mg_deck deck;
    MG_TRY(mg_dealer_open(level, &dealer));
    MG_TRY(mg_deck_open(dealer, mg_use_fixed.roles(level->pack), true, &deck));
    const mg_prefab *prefab = mg_deck_deal(&deck);
    if (!prefab)
        return mg_out_of_prefabs(level, "prefab");
    MG_TRY(mg_dealer_settle(dealer, deck.roles, "a fixed level has"));

    const mg_view view = mg_random_view(level, prefab);
    const mg_point corner = {0, 0};
    MG_TRY(mg_level_begin(level, view.width, view.height));
    level->all_authored = true;
    mg_level_fill(level, level->tiles, mg_level_patch(level), MG_TILE_EMPTY);
    MG_TRY(mg_stamp(level, &view, corner));
    if (level->generation >= MG_GENERATION_2)
        MG_TRY(mg_add_prefab_room(level, &view, corner, mg_room_type(level->pack, prefab, "room")));
    if (prefab->start != MG_NO_CELL)
        MG_TRY(mg_place_stairs(level, &view, corner, MG_SYMBOL_START));
    if (prefab->exit != MG_NO_CELL)
        MG_TRY(mg_place_stairs(level, &view, corner, MG_SYMBOL_EXIT));
    return MG_OK;
}

const mg_algorithm mg_algorithm_fixed = {
    .name = "fixed",
    .summary = "One full-size prefab, in which actors and traps vary with the seed.",
    .version = 847012,
    .pack = "shaft",
    .drawn = true,
    .passes = MG_PASSES_COMMON,
    .generate = generate,
};

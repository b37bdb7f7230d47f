/* /tileset.png: the picture that Tiled maps refer to. */
#include "service/routes/routes.h"

enum { COST_OF_THE_BUILT_IN = 100, PIXELS_PER_US = 150, USUAL_SPRITES = 8192 };

static const mg_route_param pack = {
    .arg = MG_ARG_PACK,
    .param = {.name = "pack",
              .type = MG_PARAM_CHOICE,
              .fallback = MG_DEPENDS,
              .help = "The pack whose own art comes first. Without it, only the built-in art."},
    .choice = mg_pack_choice,
};

static mg_status settle(mg_order *order, mg_error *error)
{
    if (order->given[MG_ARG_PACK])
        MG_TRY(
            mg_catalog_pack_at(order->catalog, (size_t)order->values[MG_ARG_PACK], &order->art_pack, error));
    const mg_own_art *own = mg_order_own_art(order);
    order->compressible = false;
    order->cost = COST_OF_THE_BUILT_IN;
    if (own) {
        order->values[MG_ARG_FILE] = (int64_t)mg_pack_part_hash(order->art_pack, MG_PART_ART);
        order->cost +=
            (uint64_t)(own->tile_count + USUAL_SPRITES) * own->tile_size * own->tile_size / PIXELS_PER_US;
    }
    return MG_OK;
}

static mg_status answer(const mg_order *order, const mg_memo *memo, mg_arena *arena, mg_result *result,
                        mg_error *error)
{
    (void)memo;
    mg_art art;
    MG_TRY(mg_order_art(order, &art, error));
    result->media_type = "image/png";
    return mg_write_tileset(&art, arena, &result->body, error);
}

const mg_route mg_tileset_route = {
    .name = "tileset",
    .path = "/" MG_TILESET_FILE,
    .params = (const mg_route_param *const[]){&pack, NULL},
    .settle = settle,
    .answer = answer,
};

/* The art that an order is drawn with. */
#include "content/tileset/builtin.h"
#include "service/request/order.h"

static const mg_pack *art_pack(const mg_order *order)
{
    return order->art_pack ? order->art_pack : order->world_packs.art;
}

const mg_own_art *mg_order_own_art(const mg_order *order)
{
    return art_pack(order) ? mg_pack_art(art_pack(order)) : NULL;
}

bool mg_order_is_pinned(const mg_order *order)
{
    if (!order->given[MG_ARG_VERSION])
        return false;
    const mg_pack *rooms = order->generation >= MG_GENERATION_2 ? order->dungeon.pack : NULL;
    return (!mg_order_own_art(order) || mg_catalog_is_builtin(order->catalog, art_pack(order))) &&
           (!rooms || mg_catalog_is_builtin(order->catalog, rooms));
}

mg_status mg_order_art(const mg_order *order, mg_art *art, mg_error *error)
{
    art->own = mg_order_own_art(order);
    return mg_tileset_builtin(&art->tileset, error);
}

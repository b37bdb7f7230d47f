/* The art that an order is drawn with. */
#include "content/tileset/builtin.h"
#include "service/request/order.h"

const mg_own_art *mg_order_own_art(const mg_order *order)
{
    const mg_pack *pack = order->art_pack ? order->art_pack : order->world_packs.art;
    return pack ? mg_pack_art(pack) : NULL;
}

mg_status mg_order_art(const mg_order *order, mg_art *art, mg_error *error)
{
    art->own = mg_order_own_art(order);
    return mg_tileset_builtin(&art->tileset, error);
}

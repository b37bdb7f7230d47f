/* The URLs in a reply. Generators say what lies behind a link; only the service knows how to ask for it. Each
 * leads to a map of the reply's own generation. */
#pragma once

#include "service/request/order.h"

void mg_link_places(const mg_order *order, mg_place *places, size_t count);

MG_MUST_USE mg_status mg_link_map(const mg_order *order, mg_arena *arena, mg_map *map, mg_error *error);

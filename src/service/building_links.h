/* The URL of each building's inside. */
#pragma once

#include "service/request/order.h"

/* Sets `interior` for those that have a floor plan, if the order's generation has algo=building. */
MG_MUST_USE mg_status mg_link_buildings(const mg_order *order, mg_arena *arena, mg_building *buildings,
                                        size_t count, mg_error *error);

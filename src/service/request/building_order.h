/* The part of a level's order that only algo=building has: whose interiors, and which floor plan. */
#pragma once

#include "service/request/order.h"

/* For an algorithm that is indoors, sets the dungeon's pack and floor plan. */
MG_MUST_USE mg_status mg_choose_floor_plan(mg_order *order, mg_error *error);

/* For any other, refuses the parameters that it would ignore. */
MG_MUST_USE mg_status mg_refuse_floor_plan(const mg_order *order, mg_error *error);

/* The name of the order's preset if that decides its pack, so that a link must give it; else NULL. */
const char *mg_furnishing_preset(const mg_order *order);
/* The same for a key; 0 for NULL. */
int64_t mg_furnishing_preset_hash(const mg_order *order);

/* The ids and names of regions and natural features. */
#pragma once

#include "content/world/regions.h"
#include "world/terrain/survey.h"

mg_named mg_name_province(const mg_world *world, mg_position square);
mg_named mg_name_realm(const mg_world *world, mg_position square);

/* Of any other kind, by the cell that it is anchored at. */
mg_named mg_name_feature(const mg_world *world, mg_region_kind kind, mg_position anchor);

/* `size` is about how many cells it is across. */
mg_place mg_region_place(mg_region_kind kind, const mg_named *named, mg_position at, int32_t size);

/* Names what is anchored at a cell and lists it, if that is one of `cells`. Both are in ground coordinates.
 * False if memory runs out. */
bool mg_add_landform(const mg_survey *survey, mg_region_kind kind, mg_position anchor, int32_t size,
                     mg_rect cells, mg_places *places);

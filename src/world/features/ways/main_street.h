/* How a line leaves a city. */
#pragma once

#include "world/features/ways/way.h"

/* The line is drawn towards `bend` as far as `knot`, and then towards `gate`. At any other end they are all
 * one. */
typedef struct {
    mg_position centre, bend, knot, gate;
} mg_main_street;

/* The one by which a road or a trail leaves `end` for `other`. */
mg_main_street mg_main_street_of(const mg_survey *survey, mg_terrain terrain, const mg_way_end *end,
                                 const mg_way_end *other);

static inline mg_rect mg_main_street_bounds(const mg_main_street *s)
{
    return mg_rect_union(mg_line_bounds(s->centre, s->bend), mg_line_bounds(s->bend, s->gate));
}

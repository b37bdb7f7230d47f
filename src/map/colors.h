/* The colours of a legend. */
#pragma once

#include <mapgen/map.h>

/* A picture must tell every tile apart. So if an entry before this one has its colour, it moves by a step
 * that the eye cannot see. */
void mg_separate_color(mg_legend_entry *entries, size_t id);

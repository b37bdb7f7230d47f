/* The tiles that a pack adds for the insides of levels: those of its decor, and of its buildings. */
#pragma once

#include "content/section.h"

/* Reads the `kind`, `color` and `glyph` of an entry. `may_be_pool` allows one more kind. */
mg_legend_entry mg_indoor_tile_read(const mg_section *section, const mg_node *node, const char *name,
                                    bool may_be_pool);

/* The optional parts of an mg_map, as bits, so that a generator makes only what its caller will read. */
#pragma once

enum {
    MG_WANT_AUTOTILE = 1,
    MG_WANT_ELEVATION = 2,
    MG_WANT_SHADE = 4,
    MG_WANT_DETAIL = 8,
    MG_WANT_LISTS = 16, /* Cities, sites and buildings; or rooms, links, doors and entities. */
    MG_WANT_BORDERED = 32,
};

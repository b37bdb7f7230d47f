/* The optional parts of an mg_map, as bits, so that a generator makes only what its caller will read. */
#pragma once

enum {
    MG_WANT_AUTOTILE = 1,
    MG_WANT_ELEVATION = 2,
    MG_WANT_TEMPERATURE = 4,
    MG_WANT_MOISTURE = 8,
    MG_WANT_PROVINCE = 16,
    /* `include` asks for those above, in that order. */
    MG_WANT_SHADE = 32,
    MG_WANT_DETAIL = 64,
    MG_WANT_LISTS = 128, /* Cities, sites and buildings; or rooms, links, doors and entities. */
    MG_WANT_BORDERED = 256,
    MG_WANT_ROUGH_ELEVATION = 512, /* Good enough for a picture: lakes are not levelled, nor valleys cut. */
    MG_WANT_EIGHTHS = 1 << 12,     /* With the elevation. */
    MG_WANT_BARE_LAND = 1 << 13,   /* Leaves out what people have made. */
};

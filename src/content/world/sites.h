/* The "sites" of a pack's world: the kinds of entrance to a level. */
#pragma once

#include "content/world/entries.h"
#include "content/world/habitat.h"

enum { MG_MAX_SITE_KINDS = 128, MG_MAX_FLOORS = 100, MG_LEVEL_QUERY_MAX_BYTES = 176 };

/* The broad kinds of country, which are known without drawing any cell. */
typedef enum {
    MG_LAND_PLAIN,
    MG_LAND_WOOD,
    MG_LAND_UPLAND,
    MG_LAND_DESERT,
    MG_LAND_COLD,
    MG_LAND_COUNT
} mg_land;

typedef struct {
    const char *kind;
    uint64_t stream;
    int32_t weights[MG_LAND_COUNT]; /* In thousandths. */
    bool by_land;  /* It has `lands` for a `weight`, and shares one draw with others that do. */
    bool anywhere; /* It has neither `on` nor `where`. */
    mg_habitat habitat;
    mg_words nouns;
    mg_interval floors;      /* 0 if its levels go down for ever. */
    const char *level;       /* The parameters of its level, as a query. */
    const char *pack;        /* The one that those name, or NULL. */
    const char *level_place; /* Where they stand, for faults that only the service can find; or NULL. */
} mg_site_kind;

typedef struct {
    const mg_site_kind *kinds;
    size_t count;
    bool fussy;      /* Some kind has `on` or `where`. */
    bool everywhere; /* Some kind fits whatever the ground. */
} mg_site_kinds;

void mg_sites_read(const mg_section *section);

/* What the reader of a request needs from a generator: the world's, or that of levels. */
#pragma once

#include "base/spelling.h"
#include "service/request/order.h"

enum { MG_GENERATOR_MAX_PARAMS = MG_MAX((int)MG_SETTING_COUNT, (int)MG_DUNGEON_MAX_PARAMS) };

/* A generator's own parameters while a request is read. */
typedef struct {
    const mg_param *params[MG_GENERATOR_MAX_PARAMS];
    size_t count;
    int32_t *values; /* In the order; they start as the defaults. */
    bool given[MG_GENERATOR_MAX_PARAMS];
} mg_generator_table;

struct mg_generator {
    /* Fills the table, which depends on `preset` or `algo`. It may change the order's default generation. */
    void (*begin)(mg_order *order, mg_generator_table *table);
    /* `spelling` has been offered the names of the route's own parameters. */
    mg_status (*refuse_unknown)(const mg_order *order, const mg_generator_table *table, mg_spelling *spelling,
                                mg_error *error);
    /* Completes `world` or `dungeon` once every argument is read, and sets the version. */
    mg_status (*finish)(mg_order *order, const mg_generator_table *table, mg_error *error);
    /* Adds all that the reply depends on but the seed and the generation. */
    void (*add_to_key)(const mg_order *order, mg_key_numbers *key);
    /* Whether this order has a use for one of its route's own parameters. NULL if it has for all. */
    bool (*takes)(const mg_order *order, mg_arg arg);
};

extern const mg_generator mg_world_generator, mg_level_generator;

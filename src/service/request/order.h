/* An order: a request after every parameter has been read, checked and given its default. */
#pragma once

#include "dungeon/dungeon.h"
#include "encode/encode.h"
#include "service/catalog/catalog_contents.h"
#include "service/job.h"
#include "service/request/arguments.h"
#include "world/world.h"

/* The parameters that routes have of their own, besides those of the generators. */
typedef enum {
    MG_ARG_X,
    MG_ARG_Y,
    MG_ARG_Z,
    MG_ARG_WIDTH,
    MG_ARG_HEIGHT,
    MG_ARG_KIND,
    MG_ARG_LIMIT,
    MG_ARG_ALGO,
    MG_ARG_FORMAT,
    MG_ARG_INCLUDE,
    MG_ARG_STYLE,
    MG_ARG_SCALE,
    MG_ARG_FILE,
    /* Those above go into the key by value. Those below mean something else in another catalog. */
    MG_ARG_KEYED_COUNT,
    MG_ARG_PRESET = MG_ARG_KEYED_COUNT,
    MG_ARG_PACK,
    MG_ARG_SEED,
    MG_ARG_VERSION,
    MG_ARG_COUNT
} mg_arg;

typedef struct mg_route mg_route;

typedef struct {
    const mg_catalog *catalog;
    const mg_route *route;
    const char *base_url;
    int64_t values[MG_ARG_COUNT]; /* Numbers, or indices of choices. */
    bool given[MG_ARG_COUNT];
    mg_seed seed;
    mg_world world;
    mg_dungeon dungeon;
    const mg_rules *rules;
    char version[MG_VERSION_SIZE];
    bool compressible;
    uint64_t cost;
} mg_order;

/* What a request says besides its arguments. */
typedef struct {
    int suffix;          /* An index into mg_formats, or -1. */
    int accepted;        /* The format that the Accept header prefers. */
    const mg_pack *pack; /* From the body, or NULL. */
    const mg_rules *rules;
} mg_order_extras;

/* The order starts zeroed but for its catalog, route and base URL. */
MG_MUST_USE mg_status mg_order_read(mg_order *order, const mg_arguments *arguments,
                                    const mg_order_extras *extras, mg_error *error);

/* Reads the arguments together with the JSON body of a POST. Its pack and rules live in the arena. */
MG_MUST_USE mg_status mg_order_read_body(mg_order *order, const mg_arguments *arguments,
                                         mg_order_extras extras, mg_span body, mg_arena *arena,
                                         mg_error *error);

/* Changes exactly when the same URL would give other cells. */
void mg_order_set_version(mg_order *order);

/* Appends bytes that are equal for two orders only if their replies are. */
void mg_order_key(const mg_order *order, mg_buffer *key);

/* Appends the shortest query that names the order's world and style, whatever the configured seed, and
 * pins its version. */
void mg_order_world_query(const mg_order *order, mg_buffer *query);

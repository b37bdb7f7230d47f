/* An order: a request after every parameter has been read, checked and given its default. */
#pragma once

#include "dungeon/dungeon.h"
#include "encode/encode.h"
#include "service/catalog/catalog_contents.h"
#include "service/request/arguments.h"
#include "service/request/key.h"
#include "service/request/version.h"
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
    MG_ARG_RADIUS,
    MG_ARG_MIN_DISTANCE,
    MG_ARG_NAME,
    MG_ARG_FROM,
    MG_ARG_TO,
    MG_ARG_MODE,
    MG_ARG_THEME,
    MG_ARG_TERRAIN,
    /* Those above go into the key by value. Those below mean something else in another catalog. */
    MG_ARG_KEYED_COUNT,
    MG_ARG_PRESET = MG_ARG_KEYED_COUNT,
    MG_ARG_PACK,
    MG_ARG_FLOW,
    MG_ARG_SEED,
    MG_ARG_GENERATION,
    MG_ARG_VERSION,
    MG_ARG_COUNT
} mg_arg;

enum { MG_ARG_MAX_TEXT = 128 };

typedef struct mg_route mg_route;
typedef struct mg_generator mg_generator;

typedef struct {
    /* Set before the arguments are read. */
    const mg_catalog *catalog;
    const mg_route *route;
    const char *base_url;
    int implied_format; /* An index into mg_formats: the path's suffix, or else what Accept prefers. */
    bool has_suffix;
    struct {
        bool present;
        bool has_content; /* Besides a pack, an object that no URL can say. */
        const mg_pack *pack;
        const mg_rules *rules;
        const struct mg_spawns *spawns;
        const struct mg_graph *graph;
    } posted; /* What a body holds besides arguments. */

    int64_t values[MG_ARG_COUNT];    /* Numbers, or indices of choices. */
    const char *texts[MG_ARG_COUNT]; /* Of the rows that are text, if given. They lie in the arguments. */
    bool given[MG_ARG_COUNT];
    mg_seed seed;
    mg_generation generation;
    mg_world world;
    mg_world_packs world_packs;
    mg_dungeon dungeon;
    const mg_rules *rules;
    const mg_pack *art_pack;       /* The pack whose art draws a level, if it has any. */
    char version[MG_VERSION_SIZE]; /* Changes exactly when the same URL would give other cells. */
    bool compressible;
    uint64_t cost;
} mg_order;

/* The arguments must last as long as the order. */
MG_MUST_USE mg_status mg_order_read(mg_order *order, const mg_arguments *arguments, mg_error *error);

/* Reads the arguments together with the JSON body of a POST. What the order keeps of it lives in the arena.
 */
MG_MUST_USE mg_status mg_order_read_body(mg_order *order, const mg_arguments *arguments, mg_span body,
                                         mg_arena *arena, mg_error *error);

/* Refuses `what` if the order's generation is before `since`. */
MG_MUST_USE mg_status mg_order_needs(const mg_order *order, mg_generation since, const char *what,
                                     mg_error *error);
MG_MUST_USE mg_status mg_refuse_repeat(const char *name, mg_error *error);

/* The pack's own art, or NULL; and that together with the built-in tileset. */
const mg_own_art *mg_order_own_art(const mg_order *order);
MG_MUST_USE mg_status mg_order_art(const mg_order *order, mg_art *art, mg_error *error);

/* Whether the URL carries a version, and no reload can change the reply and keep that version. A version
 * leaves out the art of a user's pack, and the names of its rooms. */
bool mg_order_is_pinned(const mg_order *order);

/* Appends bytes that are equal for two orders only if their replies are. */
void mg_order_key(const mg_order *order, mg_buffer *key);

/* Appends the query of the floor below the order's level. It appends nothing if there is none, or if no URL
 * can ask for it. */
void mg_order_next_query(const mg_order *order, mg_buffer *query);

/* Appends the shortest query that names the order's world and style, whatever the configured seed, and
 * pins its version. */
void mg_order_world_query(const mg_order *order, mg_buffer *query);

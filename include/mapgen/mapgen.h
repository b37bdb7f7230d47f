/* libmapgen makes, in your own process, the same cells that the service returns for the same URL.
 *
 * A call that fails returns a status other than MG_OK, describes the cause in `error` and sets its result to
 * NULL. Any number of threads may use one context at once. */
#ifndef MAPGEN_MAPGEN_H
#define MAPGEN_MAPGEN_H

#include <mapgen/map.h>
#include <mapgen/status.h>

#ifdef __cplusplus
extern "C" {
#endif

#define MG_API __attribute__((visibility("default")))

/* The library's release, such as "1.0.0". */
MG_API const char *mg_release(void);

/* What `mapgen serve` takes from its flags and its config file. Any member may be NULL. */
typedef struct {
    const char *seed;    /* For requests that give none; "0" by default. */
    const char *presets; /* JSON, such as {"wet": {"preset": "overmap", "river_scale": 3}}. */
    const char *packs;   /* A folder that holds a folder for each pack. */
} mg_config;

typedef struct mg_context mg_context;

/* `config` may be NULL, and is not needed after the call. */
MG_API mg_status mg_open(const mg_config *config, mg_context **context, mg_error *error);
/* Takes NULL too, as do the other calls that free. Maps and replies outlive their context. */
MG_API void mg_close(mg_context *context);

/* The map at a path and query such as "/area?x=0&y=0&width=64&height=64&include=autotile",
 * "/dungeon?algo=cave&seed=7", or the `dungeon` of a site. */
MG_API mg_status mg_generate(mg_context *context, const char *target, mg_map **map, mg_error *error);

/* "/chunk/X/Y?QUERY". `query` may be NULL. */
MG_API mg_status mg_generate_chunk(mg_context *context, int32_t x, int32_t y, const char *query, mg_map **map,
                                   mg_error *error);

/* POST /dungeon: `json` is an object of parameters, and may hold a `pack` and `rules`. */
MG_API mg_status mg_generate_dungeon(mg_context *context, const char *json, mg_map **map, mg_error *error);

/* Save it with the seed and pass it as `version`: a map that has since changed is then MG_WRONG_VERSION. */
MG_API const char *mg_map_version(const mg_map *map);
/* A map and all that it points to are one block, which is yours to change. */
MG_API void mg_map_free(mg_map *map);

/* "/at?x=X&y=Y&QUERY". `query` may be NULL. After a failure, `cell` is all zeros. */
MG_API mg_status mg_describe_cell(mg_context *context, int64_t x, int64_t y, const char *query,
                                  mg_cell_info *cell, mg_error *error);

typedef struct {
    mg_place *places;
    size_t count;
    void *block; /* Holds them, and their strings. */
} mg_place_list;

/* "/places?QUERY", such as "x=-900&y=-900&width=1800&height=1800&kind=city&q=har". */
MG_API mg_status mg_find_places(mg_context *context, const char *query, mg_place_list *list, mg_error *error);
MG_API void mg_place_list_free(mg_place_list *list);

/* "/route?from=X,Y&to=X,Y&QUERY". `query` may be NULL. MG_IMPOSSIBLE if there is no way. */
MG_API mg_status mg_find_route(mg_context *context, mg_location from, mg_location to, const char *query,
                               mg_journey *journey, mg_error *error);
MG_API void mg_journey_free(mg_journey *journey);

typedef struct {
    const char *media_type;
    char *bytes; /* Followed by a NUL that `size` does not count. */
    size_t size;
} mg_body;

/* The body of the reply to any GET, such as "/nearest?kind=city" or "/tiles/14/8192/8192.png". */
MG_API mg_status mg_get(mg_context *context, const char *target, mg_body *body, mg_error *error);
MG_API void mg_body_free(mg_body *body);

#ifdef __cplusplus
}
#endif

#endif

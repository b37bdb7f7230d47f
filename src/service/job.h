/* A request, checked and reduced to a key; and the work that answers it. The daemon, `mapgen get` and
 * `mapgen export` all come through here. */
#pragma once

#include "base/arena.h"
#include "base/buffer.h"
#include "base/memo.h"
#include "service/catalog/catalog.h"
#include "service/request/version.h"
#include "service/result.h"
#include "service/route_list.h"

#include <mapgen/map.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const char *target; /* Path and query as sent, still percent-encoded. */
    const char *body;   /* Not NULL makes it a POST. Must last as long as the job. */
    size_t body_size;
    const char *accept;   /* The Accept header, or NULL. */
    const char *base_url; /* Where clients reach the service, with no slash at the end. */
    bool gzip;            /* The client takes gzip. */
} mg_request;

typedef struct mg_job mg_job;

/* The greatest costs of the quick and medium lanes. */
enum { MG_QUICK_COST = 10000, MG_MEDIUM_COST = 100000 };

/* What the pool and the cache need to know of a job. */
typedef struct {
    const void *key; /* Equal keys give equal replies, whatever the catalog. */
    size_t key_size;
    int route;       /* An mg_route_id. */
    uint64_t cost;   /* Roughly microseconds of work; for a POST, of reading its body. */
    bool pinned;     /* The URL carries the current version, and no reload can change its reply. */
    bool negotiated; /* Another Accept header might give another reply. */
} mg_job_facts;

/* Cheap enough for an I/O thread: it leaves a body unread until mg_job_run. The job holds the catalog. */
MG_MUST_USE mg_status mg_job_open(mg_catalog *catalog, const mg_request *request, mg_job **job,
                                  mg_error *error);
const mg_job_facts *mg_job_describe(const mg_job *job);
void mg_job_close(mg_job *job);

/* `memo` may be NULL. */
MG_MUST_USE mg_status mg_job_run(const mg_job *job, const mg_memo *memo, mg_arena *arena, mg_result *result,
                                 mg_error *error);

/* The same, unless the body of a POST turns out to cost more than `*cost`: then it is MG_BUSY. Either way,
 * `*cost` becomes the whole cost once that is known. */
MG_MUST_USE mg_status mg_job_run_within(const mg_job *job, uint64_t *cost, const mg_memo *memo,
                                        mg_arena *arena, mg_result *result, mg_error *error);

/* For a chunk, an area or a dungeon: the map itself, with its lists and the layers that it includes. It lives
 * in the arena and may point into the job's catalog. */
MG_MUST_USE mg_status mg_job_generate(const mg_job *job, const mg_memo *memo, mg_arena *arena, mg_map *map,
                                      char version[MG_VERSION_SIZE], mg_error *error);

/* For /route, /at and /places: what the reply would hold. The places live in the arena and may point into the
 * catalog. */
MG_MUST_USE mg_status mg_job_journey(const mg_job *job, const mg_memo *memo, mg_arena *arena,
                                     mg_journey *journey, mg_error *error);
MG_MUST_USE mg_status mg_job_cell(const mg_job *job, const mg_memo *memo, mg_arena *arena, mg_cell_info *cell,
                                  mg_error *error);
MG_MUST_USE mg_status mg_job_places(const mg_job *job, const mg_memo *memo, mg_arena *arena,
                                    mg_place **places, size_t *count, mg_error *error);

/* For a map: appends the tileset.png that its Tiled form refers to, and gives the size of a tile in pixels.
 */
MG_MUST_USE mg_status mg_job_tileset(const mg_job *job, mg_arena *arena, mg_buffer *png, int *tile_size,
                                     mg_error *error);

/* For a world: a hash of its pack's own art, or 0 if it has none. */
uint64_t mg_job_art_hash(const mg_job *job);

/* Opens, runs and closes a job, for callers with no cache of replies. */
MG_MUST_USE mg_status mg_job_answer(mg_catalog *catalog, const mg_request *request, const mg_memo *memo,
                                    mg_arena *arena, mg_result *result, mg_error *error);

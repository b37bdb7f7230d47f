#include "service/job.h"

#include "service/catalog/succession.h"
#include "service/routes/routes.h"

#include <stdlib.h>
#include <string.h>

/* The cost of reading a body. What it asks for is known only then. */
enum { COST_OF_A_POST = 500, BODY_BYTES_PER_US = 10 };

struct mg_job {
    mg_job_facts facts;
    mg_catalog *catalog;
    mg_buffer key;
    mg_arguments arguments;
    mg_span body; /* `start` is NULL unless it is a POST, whose order is not yet read. */
    bool gzip;
    mg_order order;
    char base_url[];
};

/* The key of a GET starts with a small number, so none is the same. */
static void key_post(mg_job *job)
{
    const uint64_t head[] = {UINT64_MAX, job->catalog->fingerprint, job->order.has_suffix,
                             (uint64_t)job->order.implied_format, job->arguments.size};
    mg_buffer_add(&job->key, head, sizeof head);
    mg_buffer_add(&job->key, job->arguments.bytes, job->arguments.size);
    mg_buffer_add(&job->key, job->body.start, job->body.size);
}

static mg_status read_request(mg_job *job, const mg_request *request, mg_error *error)
{
    mg_match match;
    MG_TRY(mg_route_match(request->target, &match, &job->arguments, error));
    const mg_route *route = mg_routes[match.route];
    job->facts.route = (int)match.route;
    job->order.route = route;
    job->order.values[MG_ARG_FILE] = match.file;
    job->order.has_suffix = match.suffix >= 0;
    job->facts.negotiated = route->takes_suffix && match.suffix < 0;
    job->order.implied_format =
        job->facts.negotiated ? mg_accepted_format(request->accept, route->generator == &mg_level_generator)
                              : match.suffix;

    if (request->body) {
        if (!mg_route_takes_post(job->facts.route))
            return mg_fail(error, MG_WRONG_METHOD, "%s takes GET, not POST", route->path);
        job->body = (mg_span){request->body, request->body_size};
        job->facts.cost = COST_OF_A_POST + request->body_size / BODY_BYTES_PER_US;
        job->gzip = request->gzip;
        key_post(job);
    } else {
        MG_TRY(mg_order_read(&job->order, &job->arguments, error));
        job->facts.cost = job->order.cost;
        job->facts.pinned = mg_order_is_pinned(&job->order);
        job->gzip = request->gzip && job->order.compressible;
        mg_order_key(&job->order, &job->key);
    }
    mg_buffer_add(&job->key, &job->gzip, sizeof job->gzip);
    job->facts.key = job->key.bytes;
    job->facts.key_size = job->key.size;
    return job->key.failed ? mg_no_memory(error) : MG_OK;
}

mg_status mg_job_open(mg_catalog *catalog, const mg_request *request, mg_job **job, mg_error *error)
{
    const char *base_url = request->base_url ? request->base_url : "";
    size_t url_size = strlen(base_url) + 1;
    mg_job *opened = malloc(sizeof *opened + url_size);
    if (!opened)
        return mg_no_memory(error);
    *opened = (mg_job){.catalog = mg_catalog_hold(catalog), .order.catalog = catalog};
    opened->order.base_url = memcpy(opened->base_url, base_url, url_size);
    mg_status status = read_request(opened, request, error);
    if (status == MG_OK)
        *job = opened;
    else
        mg_job_close(opened);
    return status;
}

const mg_job_facts *mg_job_describe(const mg_job *job)
{
    return &job->facts;
}

void mg_job_close(mg_job *job)
{
    if (!job)
        return;
    mg_catalog_release(job->catalog);
    mg_buffer_free(&job->key);
    mg_buffer_free(&job->arguments);
    free(job);
}

static mg_status finish_order(const mg_job *job, mg_arena *arena, mg_order *order, mg_error *error)
{
    *order = job->order;
    if (!job->body.start)
        return MG_OK;
    return mg_order_read_body(order, &job->arguments, job->body, arena, error);
}

/* Replaces what follows `start` with its gzip. */
static mg_status compress_tail(mg_buffer *body, size_t start, mg_error *error)
{
    mg_buffer packed = {0};
    mg_status status = mg_write_gzip(body->bytes + start, body->size - start, &packed, error);
    body->size = start;
    mg_buffer_add(body, packed.bytes, packed.size);
    mg_buffer_free(&packed);
    return status;
}

mg_status mg_job_run_within(const mg_job *job, uint64_t *cost, const mg_memo *memo, mg_arena *arena,
                            mg_result *result, mg_error *error)
{
    mg_order order;
    size_t start = result->body.size;
    MG_TRY(finish_order(job, arena, &order, error));
    uint64_t limit = *cost;
    *cost = order.cost + (job->body.start ? job->facts.cost : 0);
    if (*cost > limit)
        return mg_fail(error, MG_BUSY, "the request costs more than it seemed to");
    MG_TRY(order.route->answer(&order, memo, arena, result, error));
    mg_catalog_note_level(job->catalog, &order.dungeon);
    result->gzipped = job->gzip && order.compressible;
    if (result->gzipped && !result->body.failed)
        MG_TRY(compress_tail(&result->body, start, error));
    return result->body.failed ? mg_no_memory(error) : MG_OK;
}

mg_status mg_job_run(const mg_job *job, const mg_memo *memo, mg_arena *arena, mg_result *result,
                     mg_error *error)
{
    uint64_t cost = UINT64_MAX;
    return mg_job_run_within(job, &cost, memo, arena, result, error);
}

mg_status mg_job_generate(const mg_job *job, const mg_memo *memo, mg_arena *arena, mg_map *map,
                          char version[MG_VERSION_SIZE], mg_error *error)
{
    if (!job->order.route->takes_suffix)
        return mg_fail(error, MG_INVALID, "%s is not a map; ask for /chunk, /area or /dungeon",
                       job->order.route->path);
    mg_order order;
    MG_TRY(finish_order(job, arena, &order, error));
    memcpy(version, order.version, MG_VERSION_SIZE);
    return mg_order_generate(&order, MG_WANT_LISTS, memo, arena, map, error);
}

mg_status mg_job_cell(const mg_job *job, const mg_memo *memo, mg_arena *arena, mg_cell_info *cell,
                      mg_error *error)
{
    return mg_order_cell(&job->order, memo, arena, cell, error);
}

mg_status mg_job_places(const mg_job *job, const mg_memo *memo, mg_arena *arena, mg_place **places,
                        size_t *count, mg_error *error)
{
    mg_places found = {0};
    MG_TRY(mg_order_places(&job->order, memo, arena, &found, error));
    *places = found.items;
    *count = found.count;
    return MG_OK;
}

mg_status mg_job_tileset(const mg_job *job, mg_arena *arena, mg_buffer *png, int *tile_size, mg_error *error)
{
    mg_art art;
    MG_TRY(mg_order_art(&job->order, &art, error));
    *tile_size = mg_art_tile_size(&art);
    return mg_write_tileset(&art, arena, png, error);
}

uint64_t mg_job_art_hash(const mg_job *job)
{
    return mg_pack_part_hash(job->order.world_packs.art, MG_PART_ART);
}

mg_status mg_job_journey(const mg_job *job, const mg_memo *memo, mg_arena *arena, mg_journey *journey,
                         mg_error *error)
{
    return mg_order_journey(&job->order, memo, arena, journey, error);
}

mg_status mg_job_answer(mg_catalog *catalog, const mg_request *request, const mg_memo *memo, mg_arena *arena,
                        mg_result *result, mg_error *error)
{
    mg_job *job = NULL;
    MG_TRY(mg_job_open(catalog, request, &job, error));
    mg_status status = mg_job_run(job, memo, arena, result, error);
    mg_job_close(job);
    return status;
}

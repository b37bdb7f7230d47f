/* The public calls. Each is a request to the service, so the library has no parsing of its own. */
#include <mapgen/mapgen.h>

#include "api/owned_map.h"
#include "api/small_memos.h"
#include "service/job.h"
#include "service/json_text.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { KEPT_SCRATCH_SIZE = 32 << 20 };

struct mg_context {
    mg_catalog *catalog;
    mg_memo *memo;
    pthread_mutex_t lock;
    mg_arena scratch; /* Left by one call for the next, to spare it the page faults. */
};

const char *mg_release(void)
{
    return MG_RELEASE;
}

static mg_status open_catalog(mg_config config, mg_catalog **catalog, mg_error *error)
{
    mg_catalog_options options = {
        .seed = config.seed, .pack_folders = &config.packs, .pack_folder_count = config.packs ? 1 : 0};
    if (config.presets)
        MG_TRY(mg_json_load("presets", config.presets, strlen(config.presets), &options.presets, error));
    mg_status status = mg_catalog_open(&options, catalog, error);
    json_decref(options.presets);
    return status;
}

mg_status mg_open(const mg_config *config, mg_context **context, mg_error *error)
{
    *context = NULL;
    mg_catalog *catalog = NULL;
    MG_TRY(open_catalog(config ? *config : (mg_config){0}, &catalog, error));
    mg_memo *memo = mg_small_memos_open();
    *context = memo ? malloc(sizeof **context) : NULL;
    if (!*context) {
        mg_small_memos_close(memo);
        mg_catalog_release(catalog);
        return mg_no_memory(error);
    }
    **context = (mg_context){.catalog = catalog, .memo = memo, .lock = PTHREAD_MUTEX_INITIALIZER};
    return MG_OK;
}

void mg_close(mg_context *context)
{
    if (!context)
        return;
    mg_catalog_release(context->catalog);
    mg_small_memos_close(context->memo);
    mg_arena_reset(&context->scratch, 0);
    pthread_mutex_destroy(&context->lock);
    free(context);
}

static mg_arena swap_scratch(mg_context *context, mg_arena arena)
{
    pthread_mutex_lock(&context->lock);
    mg_arena previous = context->scratch;
    context->scratch = arena;
    pthread_mutex_unlock(&context->lock);
    return previous;
}

static mg_arena borrow_scratch(mg_context *context)
{
    return swap_scratch(context, (mg_arena){0});
}

static void return_scratch(mg_context *context, mg_arena arena)
{
    mg_arena_reset(&arena, KEPT_SCRATCH_SIZE);
    mg_arena surplus = swap_scratch(context, arena);
    mg_arena_reset(&surplus, 0);
}

/* Runs the job, and copies what it makes out of the arena into `result`. */
typedef mg_status task(const mg_job *job, const mg_memo *memo, mg_arena *arena, void *result,
                       mg_error *error);

static mg_status run(mg_context *context, mg_request request, task *work, void *result, mg_error *error)
{
    mg_job *job = NULL;
    MG_TRY(mg_job_open(context->catalog, &request, &job, error));
    mg_arena arena = borrow_scratch(context);
    mg_status status = work(job, context->memo, &arena, result, error);
    return_scratch(context, arena);
    mg_job_close(job);
    return status;
}

/* The same for a GET whose target is yet to be written. */
MG_PRINTF(5, 6)
static mg_status run_at(mg_context *context, task *work, void *result, mg_error *error, const char *format,
                        ...)
{
    char *target = NULL;
    va_list values;
    va_start(values, format);
    int size = vasprintf(&target, format, values);
    va_end(values);
    if (size < 0)
        return mg_no_memory(error);
    mg_status status = run(context, (mg_request){.target = target}, work, result, error);
    free(target);
    return status;
}

static mg_status make_map(const mg_job *job, const mg_memo *memo, mg_arena *arena, void *result,
                          mg_error *error)
{
    mg_map **map = result;
    mg_map made;
    char version[MG_VERSION_SIZE];
    MG_TRY(mg_job_generate(job, memo, arena, &made, version, error));
    *map = mg_map_copy(&made, version);
    return *map ? MG_OK : mg_no_memory(error);
}

static mg_status generate(mg_context *context, mg_request request, mg_map **map, mg_error *error)
{
    *map = NULL;
    return run(context, request, make_map, map, error);
}

mg_status mg_generate(mg_context *context, const char *target, mg_map **map, mg_error *error)
{
    return generate(context, (mg_request){.target = target}, map, error);
}

mg_status mg_generate_chunk(mg_context *context, int32_t x, int32_t y, const char *query, mg_map **map,
                            mg_error *error)
{
    *map = NULL;
    return run_at(context, make_map, map, error, "/chunk/%" PRId32 "/%" PRId32 "?%s", x, y,
                  query ? query : "");
}

mg_status mg_generate_dungeon(mg_context *context, const char *json, mg_map **map, mg_error *error)
{
    return generate(context, (mg_request){.target = "/dungeon", .body = json, .body_size = strlen(json)}, map,
                    error);
}

static mg_status describe_cell(const mg_job *job, const mg_memo *memo, mg_arena *arena, void *cell,
                               mg_error *error)
{
    return mg_job_cell(job, memo, arena, cell, error);
}

mg_status mg_describe_cell(mg_context *context, int64_t x, int64_t y, const char *query, mg_cell_info *cell,
                           mg_error *error)
{
    mg_status status = run_at(context, describe_cell, cell, error, "/at?x=%" PRId64 "&y=%" PRId64 "&%s", x, y,
                              query ? query : "");
    if (status != MG_OK)
        *cell = (mg_cell_info){0};
    return status;
}

/* A map with no cells carries them, since it knows how to copy a place. */
static mg_status find_places(const mg_job *job, const mg_memo *memo, mg_arena *arena, void *list,
                             mg_error *error)
{
    mg_map carrier = {0};
    MG_TRY(mg_job_places(job, memo, arena, &carrier.cities, &carrier.city_count, error));
    mg_map *copy = mg_map_copy(&carrier, "");
    if (!copy)
        return mg_no_memory(error);
    *(mg_place_list *)list = (mg_place_list){copy->cities, copy->city_count, copy};
    return MG_OK;
}

mg_status mg_find_places(mg_context *context, const char *query, mg_place_list *list, mg_error *error)
{
    *list = (mg_place_list){0};
    return run_at(context, find_places, list, error, "/places?%s", query ? query : "");
}

void mg_place_list_free(mg_place_list *list)
{
    if (list) {
        mg_map_free(list->block);
        *list = (mg_place_list){0};
    }
}

static mg_status find_route(const mg_job *job, const mg_memo *memo, mg_arena *arena, void *result,
                            mg_error *error)
{
    mg_journey found;
    MG_TRY(mg_job_journey(job, memo, arena, &found, error));
    size_t size = (found.length + 1) * sizeof *found.path;
    mg_location *path = malloc(size);
    mg_map *copy =
        path ? mg_map_copy(&(mg_map){.cities = found.via, .city_count = found.via_count}, "") : NULL;
    if (!copy) {
        free(path);
        return mg_no_memory(error);
    }
    *(mg_journey *)result = (mg_journey){
        memcpy(path, found.path, size), found.length, found.cost, copy->cities, copy->city_count, copy};
    return MG_OK;
}

mg_status mg_find_route(mg_context *context, mg_location from, mg_location to, const char *query,
                        mg_journey *journey, mg_error *error)
{
    *journey = (mg_journey){0};
    return run_at(context, find_route, journey, error,
                  "/route?from=%" PRId64 ",%" PRId64 "&to=%" PRId64 ",%" PRId64 "&%s", from.x, from.y, to.x,
                  to.y, query ? query : "");
}

void mg_journey_free(mg_journey *journey)
{
    if (journey) {
        free(journey->path);
        mg_map_free(journey->block);
        *journey = (mg_journey){0};
    }
}

mg_status mg_get(mg_context *context, const char *target, mg_body *body, mg_error *error)
{
    *body = (mg_body){0};
    mg_arena arena = borrow_scratch(context);
    mg_result result = {0};
    mg_status status = mg_job_answer(context->catalog, &(mg_request){.target = target}, context->memo, &arena,
                                     &result, error);
    return_scratch(context, arena);
    mg_buffer_add(&result.body, "", 1);
    if (status == MG_OK && result.body.failed)
        status = mg_no_memory(error);
    if (status == MG_OK)
        *body = (mg_body){result.media_type, result.body.bytes, result.body.size - 1};
    else
        mg_buffer_free(&result.body);
    return status;
}

void mg_body_free(mg_body *body)
{
    if (body) {
        free(body->bytes);
        *body = (mg_body){0};
    }
}

/* mapgen get: the reply to one request, with no server. */
#include "cli/command.h"
#include "cli/whole_file.h"
#include "service/job.h"

#include <string.h>
#include <unistd.h>

#define DEFAULT_URL "http://127.0.0.1:8080"

static mg_status write_reply(const char *path, const mg_buffer *body, mg_error *error)
{
    if (path && strcmp(path, "-") != 0)
        return mg_write_whole_file(path, body->bytes, body->size, error);
    if (!path && isatty(STDOUT_FILENO) && memchr(body->bytes, '\0', body->size))
        return mg_fail(error, MG_INVALID, "the reply is not text; give -o FILE, or -o - to print it anyway");
    fwrite(body->bytes, 1, body->size, stdout); /* main reports a failure, after flushing. */
    return MG_OK;
}

static mg_status get(const mg_options *options, mg_error *error)
{
    const char *public_url = options->of[MG_OPT_PUBLIC_URL].text;
    mg_request request = {.target = options->operands[0], .base_url = public_url ? public_url : DEFAULT_URL};
    mg_catalog *catalog = NULL;
    MG_TRY(mg_open_configured_catalog(options, &catalog, error));
    mg_arena arena = {0};
    mg_result result = {0};
    mg_status status = mg_job_answer(catalog, &request, NULL, &arena, &result, error);
    if (status == MG_OK)
        status = write_reply(options->of[MG_OPT_OUTPUT].text, &result.body, error);
    mg_buffer_free(&result.body);
    mg_arena_reset(&arena, 0);
    mg_catalog_release(catalog);
    return status;
}

const mg_command mg_get_command = {
    .name = "get",
    .bit = MG_FOR_GET,
    .operands = "TARGET",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Print the reply to a GET, with no server",
    .details = "TARGET is a path and query, or a whole URL, whose host is ignored. Quote it:\n"
               "  mapgen get '/dungeon.txt?algo=cave&seed=7'\n"
               "  mapgen get '/chunk/0/0.png?seed=7&scale=4' -o chunk.png\n"
               "  mapgen get /algorithms",
    .run = get,
};

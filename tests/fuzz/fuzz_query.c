/* The input is a target; then, each after a newline, an Accept header and a body. */
#include "base/utf8.h"
#include "service/job.h"

#include <stdlib.h>
#include <string.h>

/* Dearer jobs are opened but not run, which keeps the fuzzer on the parsers. */
enum { CHEAP = 400 };

static void check_refusal(mg_status status, const mg_error *error)
{
    bool sound = status != MG_NO_MEMORY && error->detail[0] && mg_is_utf8(error->detail) &&
                 !strchr(error->detail, '\n');
    if (status != MG_OK && !sound)
        abort();
}

static void run(const mg_job *job)
{
    mg_arena arena = {0};
    mg_result result = {0};
    mg_error error = {""};
    mg_status status = mg_job_run(job, NULL, &arena, &result, &error);
    check_refusal(status, &error);
    if (status == MG_OK && result.body.size < 1 << 16 && strcmp(result.media_type, "application/json") == 0) {
        json_t *reply = json_loadb(result.body.bytes, result.body.size, 0, NULL);
        if (!reply)
            abort();
        json_decref(reply);
    }
    mg_buffer_free(&result.body);
    mg_arena_reset(&arena, 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static mg_catalog *catalog;
    mg_error error = {""};
    if (!catalog && mg_catalog_open(&(mg_catalog_options){0}, &catalog, &error) != MG_OK)
        abort();
    char *text = calloc(size + 1, 1);
    if (!text)
        return 0;
    char *rest = memcpy(text, bytes, size);
    mg_request request = {.base_url = "http://localhost"};
    request.target = strsep(&rest, "\n");
    request.accept = strsep(&rest, "\n");
    request.body = rest;
    request.body_size = rest ? size - (size_t)(rest - text) : 0;

    mg_job *job = NULL;
    mg_status status = mg_job_open(catalog, &request, &job, &error);
    check_refusal(status, &error);
    if (status == MG_OK && (request.body || mg_job_describe(job)->cost <= CHEAP))
        run(job);
    mg_job_close(job);
    free(text);
    return 0;
}

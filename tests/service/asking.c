#include "asking.h"

#include <stdarg.h>
#include <stdio.h>

static mg_catalog *catalog;
static mg_arena kept;
static json_t *documents;

mg_status use_catalog(const char *seed, const char *presets, const char *packs, mg_error *error)
{
    mg_catalog_options options = {
        seed, presets ? json_loads(presets, 0, NULL) : NULL, &packs, packs != NULL, 0, NULL};
    ck_assert(!presets || options.presets);
    mg_catalog_release(catalog);
    catalog = NULL;
    mg_status status = mg_catalog_open(&options, &catalog, error);
    json_decref(options.presets);
    return status;
}

mg_catalog *current_catalog(void)
{
    mg_error error;
    if (!catalog)
        ASSERT_OK(use_catalog(NULL, NULL, NULL, &error));
    return catalog;
}

static const char *keep(const void *bytes, size_t size)
{
    char *copy = MG_ZEROED(&kept, char, size + 1);
    ck_assert_ptr_nonnull(copy);
    return size ? memcpy(copy, bytes, size) : copy;
}

reply send_request(mg_request request)
{
    reply answer = {0};
    mg_job *job = NULL;
    if (!request.base_url)
        request.base_url = "http://maps.test";
    answer.status = mg_job_open(current_catalog(), &request, &job, &answer.error);
    if (answer.status != MG_OK)
        return answer;
    answer.facts = *mg_job_describe(job);
    answer.facts.key = keep(answer.facts.key, answer.facts.key_size);

    mg_arena arena = {0};
    mg_result result = {0};
    answer.status = mg_job_run(job, NULL, &arena, &result, &answer.error);
    answer.media_type = result.media_type;
    answer.gzipped = result.gzipped;
    answer.bytes = keep(result.body.bytes, result.body.size);
    answer.size = result.body.size;
    mg_buffer_free(&result.body);
    mg_arena_reset(&arena, 0);
    mg_job_close(job);
    return answer;
}

reply post(const char *target, const char *body)
{
    return send_request((mg_request){.target = target, .body = body, .body_size = strlen(body)});
}

reply ask(const char *format, ...)
{
    char target[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(target, sizeof target, format, arguments);
    va_end(arguments);
    return send_request((mg_request){.target = target});
}

static void expect_answer(reply answer)
{
    ck_assert_msg(answer.status == MG_OK, "refused: %s", answer.error.detail);
}

json_t *json_of(reply answer)
{
    expect_answer(answer);
    json_error_t fault;
    json_t *document = json_loadb(answer.bytes, answer.size, JSON_REJECT_DUPLICATES, &fault);
    ck_assert_msg(document, "%s", fault.text);
    if (!documents)
        documents = json_array();
    json_array_append_new(documents, document);
    return document;
}

const char *member_of(reply answer, const char *name)
{
    const char *text = json_string_value(json_object_get(json_of(answer), name));
    ck_assert_msg(text, "the reply has no string %s", name);
    return text;
}

bool same_key(reply a, reply b)
{
    expect_answer(a);
    expect_answer(b);
    return a.facts.key_size == b.facts.key_size && memcmp(a.facts.key, b.facts.key, a.facts.key_size) == 0;
}

bool same_bytes(reply a, reply b)
{
    expect_answer(a);
    expect_answer(b);
    return a.size == b.size && memcmp(a.bytes, b.bytes, a.size) == 0;
}

bool same_tiles(reply a, reply b)
{
    json_t *tiles = json_object_get(json_of(a), "tiles");
    ck_assert(json_is_array(tiles));
    return json_equal(tiles, json_object_get(json_of(b), "tiles"));
}

void expect_refusal(reply answer, mg_status status, const char *words)
{
    ck_assert_msg(answer.status == status && strstr(answer.error.detail, words),
                  "expected status %d and \"%s\"; got %d and \"%s\"", status, words, answer.status,
                  answer.error.detail);
}

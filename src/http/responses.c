#include "http/responses.h"

#include "base/digits.h"
#include "http/record.h"

#include <stdio.h>
#include <stdlib.h>

/* A version pins the cells, but a later release may draw or describe them anew. So a cache keeps a pinned
 * reply for a day, and then asks whether its ETag still holds. */
#define PINNED_POLICY "public, max-age=86400, immutable"

struct MHD_Response *mg_with_header(struct MHD_Response *response, const char *name, const char *value)
{
    if (!response || MHD_add_response_header(response, name, value) == MHD_YES)
        return response;
    MHD_destroy_response(response);
    return NULL;
}

static struct MHD_Response *open_to_all(const char *bytes, size_t size, enum MHD_ResponseMemoryMode mode)
{
    struct MHD_Response *response = MHD_create_response_from_buffer(size, (void *)bytes, mode);
    return mg_with_header(response, "Access-Control-Allow-Origin", "*");
}

static struct MHD_Response *with_type(struct MHD_Response *response, const char *media_type)
{
    response = mg_with_header(response, "Access-Control-Expose-Headers", "*");
    response = mg_with_header(response, "X-Content-Type-Options", "nosniff");
    return mg_with_header(response, "Content-Type", media_type);
}

void mg_reply_tag(const mg_entry *reply, char tag[MG_TAG_SIZE])
{
    char *end = mg_put_hex(mg_put_text(tag, "\""), reply->digest, 2 * sizeof reply->digest);
    *mg_put_text(end, "\"") = '\0';
}

/* Without printf, whose fractions would cost a small level a twentieth of its time. */
static char *put_milliseconds(char *at, mg_time time)
{
    enum { THOUSAND = 1000 };
    int64_t microseconds = time / MG_MICROSECOND;
    char *point = mg_put_integer(at, microseconds / THOUSAND);
    at = mg_put_integer(point, THOUSAND + microseconds % THOUSAND);
    *point = '.';
    *at = '\0';
    return at;
}

static struct MHD_Response *with_timing(struct MHD_Response *response, const mg_answer *answer)
{
    char timing[128];
    char *at = stpcpy(stpcpy(timing, "cache;desc="), mg_cache_outcome_name((int)answer->outcome));
    if (answer->outcome != MG_CACHE_HIT) {
        at = put_milliseconds(stpcpy(at, ", queue;dur="), answer->waited);
        put_milliseconds(stpcpy(at, ", generate;dur="), answer->worked);
    }
    return mg_with_header(response, "Server-Timing", timing);
}

struct MHD_Response *mg_answer_response(const mg_answer *answer)
{
    const mg_entry *reply = answer->reply;
    char tag[MG_TAG_SIZE];
    mg_reply_tag(reply, tag);
    struct MHD_Response *response = open_to_all(reply->bytes, reply->size, MHD_RESPMEM_PERSISTENT);
    response = with_type(response, reply->media_type);
    if (reply->gzipped)
        response = mg_with_header(response, "Content-Encoding", "gzip");
    response = mg_with_header(response, "ETag", tag);
    response = mg_with_header(response, "Cache-Control", answer->pinned ? PINNED_POLICY : "no-cache");
    response =
        mg_with_header(response, "Vary", answer->negotiated ? "Accept, Accept-Encoding" : "Accept-Encoding");
    return with_timing(response, answer);
}

/* URLs that share a reply may still differ in being pinned and in being negotiated. */
typedef struct {
    mg_attachment attachment;
    _Atomic(struct MHD_Response *) responses[2][2];
} shared_responses;

static void free_shared(mg_attachment *attachment)
{
    shared_responses *shared = (shared_responses *)attachment;
    for (int pinned = 0; pinned < 2; pinned++)
        for (int negotiated = 0; negotiated < 2; negotiated++)
            if (shared->responses[pinned][negotiated])
                MHD_destroy_response(shared->responses[pinned][negotiated]);
    free(shared);
}

/* Here and below, threads may race to build the same thing; the loser takes the winner's. */
static shared_responses *attach(mg_entry *reply)
{
    mg_attachment *winner = reply->attachment;
    shared_responses *shared = winner ? NULL : calloc(1, sizeof *shared);
    if (shared) {
        shared->attachment.free = free_shared;
        if (atomic_compare_exchange_strong(&reply->attachment, &winner, &shared->attachment))
            return shared;
        free(shared);
    }
    return (shared_responses *)winner;
}

struct MHD_Response *mg_shared_response(const mg_answer *answer)
{
    shared_responses *shared = attach(answer->reply);
    if (!shared)
        return NULL;
    _Atomic(struct MHD_Response *) *slot = &shared->responses[answer->pinned][answer->negotiated];
    struct MHD_Response *winner = *slot;
    struct MHD_Response *response = winner ? NULL : mg_answer_response(answer);
    if (response) {
        if (atomic_compare_exchange_strong(slot, &winner, response))
            return response;
        MHD_destroy_response(response);
    }
    return winner;
}

struct MHD_Response *mg_live_response(const char *media_type, const char *bytes, size_t size)
{
    struct MHD_Response *response = with_type(open_to_all(bytes, size, MHD_RESPMEM_MUST_COPY), media_type);
    return mg_with_header(response, "Cache-Control", "no-store");
}

struct MHD_Response *mg_preflight_response(const char *methods)
{
    struct MHD_Response *response = open_to_all("", 0, MHD_RESPMEM_PERSISTENT);
    response = mg_with_header(response, "Allow", methods);
    response = mg_with_header(response, "Access-Control-Allow-Methods", methods);
    response = mg_with_header(response, "Access-Control-Allow-Headers",
                              "Authorization, Content-Type, If-None-Match, *");
    return mg_with_header(response, "Access-Control-Max-Age", "86400");
}

size_t mg_write_problem(unsigned code, const mg_error *error, char text[MG_PROBLEM_SIZE])
{
    /* A detail is UTF-8 with no control character, which leaves two characters to escape. */
    char detail[2 * sizeof error->detail];
    char *end = detail;
    for (const char *at = error->detail; *at; at++) {
        if (*at == '"' || *at == '\\')
            *end++ = '\\';
        *end++ = *at;
    }
    *end = '\0';
    return (size_t)snprintf(
        text, MG_PROBLEM_SIZE,
        "{\"type\":\"about:blank\",\"title\":\"%.40s\",\"status\":%u,\"detail\":\"%s\"}\n",
        MHD_get_reason_phrase_for(code), code, detail);
}

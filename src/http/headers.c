#include "http/headers.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef enum { UNSAID, REFUSED, WELCOME } preference;

typedef struct {
    mg_headers *headers;
    int hosts, lengths, codings;
    const char *length, *coding;
    preference gzip, any_coding;
} reading;

static bool is_word(const char *text, size_t length, const char *word)
{
    return length == strlen(word) && strncasecmp(text, word, length) == 0;
}

/* A list such as "br, gzip;q=0.5, *;q=0". */
static void read_accept_encoding(reading *seen, const char *at)
{
    while (*(at += strspn(at, ", \t"))) {
        size_t length = strcspn(at, ",; \t");
        const char *end = at + strcspn(at, ",");
        const char *weight = memchr(at, '=', (size_t)(end - at));
        preference wish = weight && strtod(weight + 1, NULL) <= 0 ? REFUSED : WELCOME;
        if (is_word(at, length, "gzip") || is_word(at, length, "x-gzip"))
            seen->gzip = wish;
        else if (is_word(at, length, "*"))
            seen->any_coding = wish;
        at = end;
    }
}

/* Several lines mean the same as one that lists them all. */
static void add_accept(mg_headers *headers, const char *value)
{
    mg_buffer *lines = &headers->accept_lines;
    if (headers->accept && !lines->size)
        mg_buffer_text(lines, headers->accept);
    if (headers->accept)
        mg_buffer_printf(lines, ",%s", value);
    headers->accept = lines->size ? lines->bytes : value;
}

static enum MHD_Result read_header(void *context, enum MHD_ValueKind kind, const char *name, size_t length,
                                   const char *value, size_t value_length)
{
    (void)kind;
    reading *seen = context;
    mg_headers *headers = seen->headers;
    if (is_word(name, length, MHD_HTTP_HEADER_HOST)) {
        seen->hosts++;
        headers->host = value_length ? value : NULL;
    } else if (is_word(name, length, MHD_HTTP_HEADER_ACCEPT)) {
        add_accept(headers, value);
    } else if (is_word(name, length, MHD_HTTP_HEADER_ACCEPT_ENCODING)) {
        read_accept_encoding(seen, value);
    } else if (is_word(name, length, MHD_HTTP_HEADER_IF_NONE_MATCH)) {
        headers->conditional = true;
    } else if (is_word(name, length, MHD_HTTP_HEADER_EXPECT)) {
        headers->expects_continue = true;
    } else if (is_word(name, length, MHD_HTTP_HEADER_CONTENT_LENGTH)) {
        seen->lengths++;
        seen->length = value;
    } else if (is_word(name, length, MHD_HTTP_HEADER_TRANSFER_ENCODING)) {
        seen->codings++;
        seen->coding = value;
    }
    return MHD_YES;
}

/* It may be quoted in replies as part of a URL. */
static bool is_plain_host(const char *host)
{
    size_t length = 0;
    for (; host[length]; length++)
        if (!isalnum((unsigned char)host[length]) && !strchr(".:-_[]", host[length]))
            return false;
    return length <= MG_MAX_HOST_LENGTH;
}

unsigned mg_headers_read(struct MHD_Connection *connection, const char *version, mg_headers *headers,
                         mg_error *error)
{
    *headers = (mg_headers){0};
    reading seen = {.headers = headers};
    MHD_get_connection_values_n(connection, MHD_HEADER_KIND, read_header, &seen);
    headers->gzip = (seen.gzip == UNSAID ? seen.any_coding : seen.gzip) == WELCOME;
    headers->content_length = seen.length ? strtoull(seen.length, NULL, 10) : 0;

    if (headers->accept_lines.failed)
        return mg_fail(error, MHD_HTTP_SERVICE_UNAVAILABLE, "out of memory");
    if (seen.hosts > 1 || (seen.hosts == 0 && strcmp(version, MHD_HTTP_VERSION_1_0) != 0))
        return mg_fail(error, MHD_HTTP_BAD_REQUEST, "a request must have one Host header");
    if (headers->host && !is_plain_host(headers->host))
        return mg_fail(error, MHD_HTTP_BAD_REQUEST,
                       "Host must be a name or an address, with or without a port");
    if (seen.lengths + seen.codings > 1)
        return mg_fail(error, MHD_HTTP_BAD_REQUEST,
                       "a request may have only one Content-Length or Transfer-Encoding header");
    if (seen.coding && strcasecmp(seen.coding, "chunked") != 0)
        return mg_fail(error, MHD_HTTP_NOT_IMPLEMENTED, "Transfer-Encoding must be chunked");
    return 0;
}

void mg_headers_free(mg_headers *headers)
{
    mg_buffer_free(&headers->accept_lines);
}

typedef struct {
    const char *tag;
    bool found;
} tag_search;

/* A tag holds no quote, so it cannot be found inside another; and W/ before it makes no difference. */
static enum MHD_Result search_header(void *context, enum MHD_ValueKind kind, const char *name,
                                     const char *value)
{
    (void)kind;
    tag_search *search = context;
    if (strcasecmp(name, MHD_HTTP_HEADER_IF_NONE_MATCH) == 0)
        search->found |= strcmp(value, "*") == 0 || strstr(value, search->tag);
    return MHD_YES;
}

bool mg_headers_match_tag(struct MHD_Connection *connection, const char *tag)
{
    tag_search search = {tag, false};
    MHD_get_connection_values(connection, MHD_HEADER_KIND, search_header, &search);
    return search.found;
}

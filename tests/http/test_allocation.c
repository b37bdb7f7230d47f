/* Fails each allocation of a request in turn, in a real server. Under AddressSanitizer every take from an
 * arena is an allocation too, and a leak fails the test. */
#include "base/numbers.h"
#include "encode/encode.h"
#include "failing_heap.h"
#include "http/server.h"
#include "support/test.h"

#include <arpa/inet.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define CLOSING " HTTP/1.1\r\nHost: test\r\nConnection: close\r\n"

enum { REPLY_SIZE = 4 << 20, NO_REPLY = 0 };

typedef struct {
    int code;
    const char *body;
    size_t size;
    char text[REPLY_SIZE];
} reply;

static mg_catalog *catalog;

static mg_status start(mg_server **server, mg_error *error)
{
    mg_server_options options = {
        .host = "127.0.0.1",
        .access_log = "/dev/null",
        .io_threads = 1,
        .connection_limit = 8,
        .idle_time = 60 * MG_SECOND,
        .request_time = 60 * MG_SECOND,
        .engine = {{1, 8, 60 * MG_SECOND, false}, 256 << 20, 8 << 20, 8 << 20, MG_SECOND}};
    return mg_server_start(&options, catalog, server, error);
}

static void open_catalog(void)
{
    mg_error error;
    signal(SIGPIPE, SIG_IGN);
    json_object_seed(0);
    ASSERT_OK(mg_catalog_open(&(mg_catalog_options){0}, &catalog, &error));
}

/* Allocates nothing. */
static void exchange(const mg_server *server, const char *request, reply *got)
{
    uint16_t port = (uint16_t)strtol(strrchr(mg_server_url(server), ':') + 1, NULL, 10);
    struct sockaddr_in address = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {0}};
    int client = socket(AF_INET, SOCK_STREAM, 0);
    EXPECT(connect(client, (struct sockaddr *)&address, sizeof address) == 0, "cannot connect");
    send(client, request, strlen(request), 0);
    size_t size = 0;
    for (ssize_t part; (part = recv(client, got->text + size, REPLY_SIZE - 1 - size, 0)) > 0;)
        size += (size_t)part;
    /* A reset leaves no port in TIME_WAIT. */
    setsockopt(client, SOL_SOCKET, SO_LINGER, &(struct linger){.l_onoff = 1}, sizeof(struct linger));
    close(client);
    got->text[size] = '\0';
    const char *gap = strstr(got->text, "\r\n\r\n");
    got->code = gap ? (int)strtol(got->text + strlen("HTTP/1.1 "), NULL, 10) : NO_REPLY;
    got->body = gap ? gap + strlen("\r\n\r\n") : got->text;
    got->size = size - (size_t)(got->body - got->text);
}

static bool same(const reply *a, const reply *b)
{
    return a->code == b->code && a->size == b->size && memcmp(a->body, b->body, a->size) == 0;
}

/* Each round has a new server, so that a wrong reply left in its cache would show in the next request. */
static void fail_each_allocation(const char *request, bool cached)
{
    static reply expected;
    static reply got;
    mg_error error;
    mg_server *server = NULL;
    ASSERT_OK(start(&server, &error));
    exchange(server, request, &expected);
    mg_server_stop(server);
    ck_assert_msg(expected.code == 200, "%s%.600s", request, expected.text);

    int refusals = 0;
    for (long successes = 0, reached = true; reached; successes++) {
        EXPECT(start(&server, &error) == MG_OK, "%s", error.detail);
        if (cached)
            exchange(server, request, &got);
        fail_allocation_after(successes);
        exchange(server, request, &got);
        reached = stop_failing();
        /* With no memory for a connection, libmicrohttpd can only close it. */
        bool refused = got.code == 503 || (got.code == NO_REPLY && refusals < 8);
        EXPECT(same(&got, &expected) || (reached && refused), "allocation %ld of %.300s%.900s", successes,
               request, got.text);
        refusals += refused;
        exchange(server, request, &got);
        EXPECT(same(&got, &expected), "after allocation %ld of %.300s%.900s", successes, request, got.text);
        mg_server_stop(server);
    }
    ck_assert_int_gt(refusals, 8);
}

static void try_get(const char *target, const char *headers, bool cached)
{
    char request[512];
    snprintf(request, sizeof request, "GET %s" CLOSING "%s\r\n", target, headers);
    fail_each_allocation(request, cached);
}

START_TEST(the_world)
{
    open_catalog();
    try_get("/chunk/0/0?seed=1&include=autotile,elevation", "Accept-Encoding: gzip\r\n", false);
    try_get("/tiles/8/128/128.png?seed=1", "", false);
    try_get("/tiles/17/65536/65536.png?seed=1", "", false);
    try_get("/nearest?kind=city&x=0&y=0", "", false);
}
END_TEST

START_TEST(a_hit_and_the_small_routes)
{
    open_catalog();
    try_get("/dungeon.txt?algo=walk", "", true);
    try_get("/tiles.json", "", false);
    try_get("/style.json?preset=overmap", "", false);
    try_get("/places?width=400&height=400", "", false);
}
END_TEST

START_TEST(each_format)
{
    open_catalog();
    for (const mg_format *const *format = mg_formats; *format; format++) {
        char target[128];
        snprintf(target, sizeof target, "/dungeon.%s?algo=walk&rooms=3&seed=1", (*format)->name);
        try_get(target, "", false);
    }
}
END_TEST

START_TEST(a_posted_pack)
{
    /* With its quotes the seed has 32 bytes, which makes jansson's buffer grow at the worst moment. */
    static const char body[] = "{\"algo\": \"fixed\", \"seed\": \"its quote fills a token buffer\", "
                               "\"pack\": {\"prefabs\": [{\"rows\":"
                               " [\"##+##\", \"#...#\", \"#####\"]}]}}";
    char request[512];
    snprintf(request, sizeof request, "POST /dungeon.txt" CLOSING "Content-Length: %zu\r\n\r\n%s",
             strlen(body), body);
    open_catalog();
    fail_each_allocation(request, false);
}
END_TEST

START_TEST(starting_up)
{
    open_catalog();
    int refusals = 0;
    for (long successes = 0, reached = true; reached; successes++) {
        mg_error error = {""};
        mg_server *server = NULL;
        fail_allocation_after(successes);
        mg_status status = start(&server, &error);
        reached = stop_failing();
        EXPECT(status == MG_OK || (reached && error.detail[0]), "allocation %ld: %s", successes,
               error.detail);
        refusals += status != MG_OK;
        if (status == MG_OK)
            mg_server_stop(server);
    }
    ck_assert_int_gt(refusals, 8);
}
END_TEST

TEST_MAIN(the_world, a_hit_and_the_small_routes, each_format, a_posted_pack, starting_up)

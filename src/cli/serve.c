/* mapgen serve. The main thread starts the server, and then only waits for signals. */
#include "base/numbers.h"
#include "cli/command.h"
#include "cli/command_line.h"
#include "http/server.h"

#include <malloc.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>

enum {
    MEGABYTE = 1 << 20,
    CORES_PER_IO_THREAD = 4,
    /* Besides connections. */
    FILES_PER_IO_THREAD = 5,
    OTHER_FILES = 32,
    TRIM_SECONDS = 5,
    SPARE_HEAP = 8 * MEGABYTE,
};

/* A client that has closed only its sending side, as `nc -N` does, looks like one that has left. It is served
 * all the same unless the queue is this long. */
#define ABANDON_AFTER MG_SECOND

/* Raises the limit on open files, and returns how many of the connections wanted it allows. */
static int allow_connections(int wanted, int io_threads)
{
    rlim_t spare = OTHER_FILES + FILES_PER_IO_THREAD * (rlim_t)io_threads;
    rlim_t needed = (rlim_t)wanted + spare;
    struct rlimit files = {0};
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = MG_MAX(files.rlim_cur, MG_MIN(needed, files.rlim_max));
    setrlimit(RLIMIT_NOFILE, &files);
    if (files.rlim_cur >= needed)
        return wanted;
    int allowed = files.rlim_cur > spare ? (int)(files.rlim_cur - spare) : 1;
    fprintf(stderr, "mapgen: the limit on open files allows only %d connections, not %d\n", allowed, wanted);
    return allowed;
}

static mg_server_options server_options(const mg_options *options)
{
    const mg_option_value *of = options->of;
    int io_threads = (int)of[MG_OPT_IO_THREADS].number;
    if (io_threads == 0)
        io_threads = (mg_core_count() + CORES_PER_IO_THREAD - 1) / CORES_PER_IO_THREAD;
    return (mg_server_options){
        .host = of[MG_OPT_HOST].text,
        .port = (int)of[MG_OPT_PORT].number,
        .public_url = of[MG_OPT_PUBLIC_URL].text,
        .access_log = of[MG_OPT_ACCESS_LOG].text,
        .io_threads = io_threads,
        .connection_limit = allow_connections((int)of[MG_OPT_CONNECTIONS].number, io_threads),
        .idle_time = of[MG_OPT_IDLE_SECONDS].number * MG_SECOND,
        .request_time = of[MG_OPT_REQUEST_SECONDS].number * MG_SECOND,
        .engine = {.threads = mg_thread_count(options),
                   .queue_limit = (size_t)of[MG_OPT_QUEUE].number,
                   .queue_timeout = of[MG_OPT_REQUEST_SECONDS].number * MG_SECOND,
                   .cache_bytes = (size_t)of[MG_OPT_CACHE_MB].number * MEGABYTE,
                   .transit_bytes = (size_t)of[MG_OPT_TRANSIT_MB].number * MEGABYTE,
                   .abandon_after = ABANDON_AFTER},
    };
}

static void report_ignored_changes(const mg_options *running, const mg_options *fresh)
{
    for (mg_option_id id = 0; id < MG_OPT_COUNT; id++) {
        const mg_option_value *old = &running->of[id];
        const mg_option_value *new = &fresh->of[id];
        bool same = mg_option_table[id].type == MG_OPTION_INTEGER
                        ? old->number == new->number
                        : strcmp(old->text ? old->text : "", new->text ? new->text : "") == 0;
        if (!same && id != MG_OPT_SEED && id != MG_OPT_PACKS && mg_option_table[id].commands & MG_FOR_SERVE)
            fprintf(stderr, "mapgen: a change to %s takes a restart\n", mg_option_table[id].name);
    }
}

static void reload(mg_server *server, const mg_options *running)
{
    mg_error error;
    if (mg_server_reopen_log(server, &error) != MG_OK)
        fprintf(stderr, "mapgen: %s\n", error.detail);

    mg_options fresh;
    mg_catalog *catalog = NULL;
    mg_status status = mg_options_read(running->command, running->argc, running->argv, &fresh, &error);
    if (status == MG_OK)
        status = mg_open_configured_catalog(&fresh, &catalog, &error);
    mg_server_reload(server, status == MG_OK ? catalog : NULL);
    if (status == MG_OK) {
        mg_catalog_release(catalog);
        report_ignored_changes(running, &fresh);
        fputs("mapgen: reloaded\n", stderr);
    } else {
        fprintf(stderr, "mapgen: not reloaded: %s\n", error.detail);
    }
    mg_options_free(&fresh);
}

/* With a heap for each thread, what the cache evicts from one is no use to the next, and the process outgrows
 * its budget. Left alone, glibc also returns memory that the next request will need again. */
static void tune_heap(void)
{
#ifdef __GLIBC__
    mallopt(M_ARENA_MAX, 1);
    mallopt(M_MMAP_THRESHOLD, SPARE_HEAP / 2);
    mallopt(M_TRIM_THRESHOLD, SPARE_HEAP);
#endif
}

static void trim_heap(void)
{
#ifdef __GLIBC__
    malloc_trim(SPARE_HEAP);
#endif
}

static void wait_for_stop(mg_server *server, const mg_options *options, const sigset_t *signals)
{
    for (;;) {
        int received = sigtimedwait(signals, NULL, &(struct timespec){.tv_sec = TRIM_SECONDS});
        if (received == SIGTERM || received == SIGINT)
            return;
        if (received == SIGHUP)
            reload(server, options);
        trim_heap();
    }
}

static mg_status serve(const mg_options *options, mg_error *error)
{
    /* Blocked before any thread starts, so that they all inherit it. */
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGHUP);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    signal(SIGPIPE, SIG_IGN);
    tune_heap();

    mg_catalog *catalog = NULL;
    MG_TRY(mg_open_configured_catalog(options, &catalog, error));
    mg_server_options wanted = server_options(options);
    mg_server *server = NULL;
    mg_status status = mg_server_start(&wanted, catalog, &server, error);
    mg_catalog_release(catalog);
    MG_TRY(status);
    printf("mapgen: listening on %s\n", mg_server_url(server));
    fflush(stdout);

    wait_for_stop(server, options, &signals);
    /* Ctrl-C now ends it at once. */
    sigdelset(&signals, SIGINT);
    pthread_sigmask(SIG_SETMASK, &signals, NULL);
    mg_server_stop(server);
    return MG_OK;
}

const mg_command mg_serve_command = {
    .name = "serve",
    .bit = MG_FOR_SERVE,
    .operands = "",
    .summary = "Serve maps over HTTP",
    .details = "SIGHUP reloads the seed, the presets and the packs, and reopens the access log.\n"
               "SIGTERM and SIGINT answer what has been accepted, and then exit.",
    .run = serve,
};

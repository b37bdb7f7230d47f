/* mapgen serve. The main thread starts the server, and then only waits for signals and for saved files. */
#include "base/numbers.h"
#include "cli/command.h"
#include "cli/machine.h"
#include "cli/reload.h"
#include "engine/heap.h"

#include <signal.h>
#include <sys/resource.h>

enum {
    CORES_PER_IO_THREAD = 4,
    /* Besides connections. */
    FILES_PER_IO_THREAD = 5,
    OTHER_FILES = 32,
    /* The kernel counts the buffers of sockets against a container too, so this part is left to it. */
    KERNEL_PART = 16,
    CONNECTIONS_PART = 4, /* Of the memory. */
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

static size_t memory_budget(const mg_option_value *option, const mg_machine *machine)
{
    size_t asked = (size_t)option->number * MG_MEGABYTE;
    if (asked > machine->memory)
        fprintf(stderr, "mapgen: --memory-mb is more than the %zu MB that this process can have\n",
                machine->memory / MG_MEGABYTE);
    return asked ? asked : machine->memory - machine->memory / KERNEL_PART;
}

static int connections_within(size_t memory, const mg_option_value *option)
{
    int64_t most = (int64_t)(memory / CONNECTIONS_PART / MG_CONNECTION_BYTES);
    if (option->number > most && option->source != MG_FROM_DEFAULT)
        fprintf(stderr, "mapgen: the memory budget allows only %d connections, not %d\n", (int)most,
                (int)option->number);
    return (int)MG_MIN(option->number, most);
}

static mg_server_options server_options(const mg_options *options)
{
    const mg_option_value *of = options->of;
    mg_machine machine = mg_machine_measure("");
    size_t memory = memory_budget(&of[MG_OPT_MEMORY_MB], &machine);
    int io_threads = (int)of[MG_OPT_IO_THREADS].number;
    if (io_threads == 0)
        io_threads = (machine.cores + CORES_PER_IO_THREAD - 1) / CORES_PER_IO_THREAD;
    return (mg_server_options){
        .host = of[MG_OPT_HOST].text,
        .port = (int)of[MG_OPT_PORT].number,
        .public_url = of[MG_OPT_PUBLIC_URL].text,
        .access_log = of[MG_OPT_ACCESS_LOG].text,
        .watching = of[MG_OPT_WATCH].number,
        .io_threads = io_threads,
        .connection_limit =
            allow_connections(connections_within(memory, &of[MG_OPT_CONNECTIONS]), io_threads),
        .idle_time = of[MG_OPT_IDLE_SECONDS].number * MG_SECOND,
        .request_time = of[MG_OPT_REQUEST_SECONDS].number * MG_SECOND,
        .engine = {.lanes = {.threads = mg_thread_count(options),
                             .queue_limit = (size_t)of[MG_OPT_QUEUE].number,
                             .queue_timeout = of[MG_OPT_REQUEST_SECONDS].number * MG_SECOND,
                             .demote_overruns = true},
                   .memory_bytes = memory,
                   .cache_bytes = (size_t)of[MG_OPT_CACHE_MB].number * MG_MEGABYTE,
                   .transit_bytes = (size_t)of[MG_OPT_TRANSIT_MB].number * MG_MEGABYTE,
                   .abandon_after = ABANDON_AFTER},
    };
}

static void wait_for_stop(mg_server *server, mg_reloader *reloader, const sigset_t *signals)
{
    for (;;) {
        struct timespec pause = {reloader->watch.pause / MG_SECOND, reloader->watch.pause % MG_SECOND};
        int received = sigtimedwait(signals, NULL, reloader->watching ? &pause : NULL);
        if (received == SIGTERM || received == SIGINT)
            return;
        mg_error error;
        if (received == SIGHUP && mg_server_reopen_log(server, &error) != MG_OK)
            fprintf(stderr, "mapgen: %s\n", error.detail);
        if (received == SIGHUP || mg_reloader_is_due(reloader))
            mg_reload(reloader, server);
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
    mg_heap_tune();

    mg_reloader reloader = mg_reloader_make(options);
    mg_catalog *catalog = NULL;
    MG_TRY(mg_open_configured_catalog(options, &catalog, error));
    mg_server_options wanted = server_options(options);
    mg_server *server = NULL;
    mg_status status = mg_server_start(&wanted, catalog, &server, error);
    mg_catalog_release(catalog);
    MG_TRY(status);
    printf("mapgen: listening on %s\n", mg_server_url(server));
    fflush(stdout);

    wait_for_stop(server, &reloader, &signals);
    mg_reloader_free(&reloader);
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
               "With --watch, saving one of their files reloads them too.\n"
               "SIGTERM and SIGINT answer what has been accepted, and then exit.",
    .run = serve,
};

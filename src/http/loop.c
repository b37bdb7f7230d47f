/* libmicrohttpd's own epoll thread stalls when a multiple of 128 sockets is ready, so this one drives it.
 *
 * A thread works on the connections only while it has the loop's turn. That is the I/O thread, except while
 * it sleeps. A worker that has made a reply may then take the turn and send it, which costs far less than to
 * wake the I/O thread on another core. */
#include "http/loop.h"

#include "base/numbers.h"
#include "http/connection.h"
#include "http/exchange.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <unistd.h>

enum {
    /* Holds a request's line and headers, and the reply's headers. It is cleared for every request. */
    CONNECTION_MEMORY = 16 << 10,
    SWEEP_MILLISECONDS = 100,
    LAST_ACCEPT_ROUNDS = 1000,
    /* Of MHD_run, to send a reply, end its request, find no next one, and watch the socket again. */
    SENDING_ROUNDS = 4,
};

STAILQ_HEAD(answer_list, mg_answer);

struct mg_loop {
    mg_connections connections; /* First, so that a connection leads back to its loop. */
    struct MHD_Daemon *daemon;
    pthread_t thread;
    int listener, wake_event;
    int sockets; /* libmicrohttpd's epoll set. */
    int events;  /* An epoll set of `sockets` and `wake_event`, on which the I/O thread sleeps. */
    pthread_mutex_t turn;

    pthread_mutex_t lock;
    struct answer_list answered; /* Filled by workers. */
};

void mg_loop_wake(mg_loop *loop)
{
    eventfd_write(loop->wake_event, 1);
}

static void post_answer(mg_loop *loop, mg_answer *answer)
{
    pthread_mutex_lock(&loop->lock);
    bool first = STAILQ_EMPTY(&loop->answered);
    STAILQ_INSERT_TAIL(&loop->answered, answer, in_line);
    pthread_mutex_unlock(&loop->lock);
    if (first)
        mg_loop_wake(loop);
}

static void resume_answered(mg_loop *loop)
{
    pthread_mutex_lock(&loop->lock);
    mg_answer *answer = STAILQ_FIRST(&loop->answered);
    STAILQ_INIT(&loop->answered);
    pthread_mutex_unlock(&loop->lock);
    for (; answer; answer = STAILQ_NEXT(answer, in_line))
        MHD_resume_connection(((mg_connection *)answer)->handle);
}

/* Connections that the kernel has completed count as accepted: closing the listener would reset them. */
static void stop_listening(mg_loop *loop)
{
    struct pollfd listener = {.fd = loop->listener, .events = POLLIN};
    for (int round = 0; round < LAST_ACCEPT_ROUNDS && poll(&listener, 1, 0) > 0; round++)
        MHD_run(loop->daemon);
    MHD_quiesce_daemon(loop->daemon);
    close(loop->listener);
    loop->connections.stop_time = mg_now();
}

static int sleep_milliseconds(const mg_loop *loop)
{
    MHD_UNSIGNED_LONG_LONG wanted = SWEEP_MILLISECONDS;
    if (MHD_get_timeout(loop->daemon, &wanted) == MHD_NO && loop->connections.count == 0)
        return -1;
    return (int)MG_MIN(wanted, SWEEP_MILLISECONDS);
}

static void serve(mg_loop *loop, int rounds)
{
    mg_connections *connections = &loop->connections;
    for (int round = 0; round < rounds; round++)
        MHD_run(loop->daemon);
    mg_connections_sweep(connections);
    if (connections->state->access_log)
        mg_access_log_write(connections->state->access_log, &connections->log_lines);
}

static void sleep_for(mg_loop *loop, int milliseconds)
{
    struct epoll_event events[2];
    pthread_mutex_unlock(&loop->turn);
    epoll_wait(loop->events, events, (int)MG_COUNT(events), milliseconds);
    pthread_mutex_lock(&loop->turn);
}

static void *run(void *argument)
{
    mg_loop *loop = argument;
    mg_connections *connections = &loop->connections;
    pthread_setname_np(pthread_self(), "mapgen-io");
    pthread_mutex_lock(&loop->turn);
    while (!connections->stop_time || connections->count > 0) {
        int milliseconds = sleep_milliseconds(loop);
        if (milliseconds != 0)
            sleep_for(loop, milliseconds);
        resume_answered(loop);
        if (connections->state->stopping && !connections->stop_time)
            stop_listening(loop);
        serve(loop, 1);
    }
    pthread_mutex_unlock(&loop->turn);
    return NULL;
}

/* To change a watch takes no memory, so it cannot fail. */
static void wake_for_sockets(const mg_loop *loop, bool wakes)
{
    epoll_ctl(loop->events, EPOLL_CTL_MOD, loop->sockets,
              &(struct epoll_event){.events = wakes ? EPOLLIN : 0});
}

/* With the turn. True if it leaves the I/O thread something to do. */
static bool send_answer(mg_loop *loop, const mg_connection *connection)
{
    wake_for_sockets(loop, false);
    MHD_resume_connection(connection->handle);
    serve(loop, SENDING_ROUNDS);
    wake_for_sockets(loop, true);
    return sleep_milliseconds(loop) == 0 || loop->connections.stop_time;
}

/* When several wait, the I/O thread sends their replies in batches, which is cheaper still. */
static bool send_if_alone(mg_loop *loop, const mg_connection *connection)
{
    if (pthread_mutex_trylock(&loop->turn) != 0)
        return false;
    bool is_alone = TAILQ_FIRST(&loop->connections.phases[MG_PHASE_WAITING]) == connection &&
                    !TAILQ_NEXT(connection, in_phase);
    bool has_more = is_alone && send_answer(loop, connection);
    pthread_mutex_unlock(&loop->turn);
    if (has_more)
        mg_loop_wake(loop);
    return is_alone;
}

static void take_answer(mg_answer *answer, bool spare_thread)
{
    const mg_connection *connection = (mg_connection *)answer;
    mg_loop *loop = (mg_loop *)connection->all;
    if (!spare_thread || !send_if_alone(loop, connection))
        post_answer(loop, answer);
}

/* The routes read the target as it was sent, and say what is wrong with a bad escape. */
static size_t leave_escaped(void *unused, struct MHD_Connection *handle, char *text)
{
    (void)unused, (void)handle;
    return strlen(text);
}

static struct MHD_Daemon *start_daemon(mg_loop *loop)
{
    mg_connections *connections = &loop->connections;
    unsigned idle_seconds = (unsigned)(connections->state->options.idle_time / MG_SECOND);
    /* clang-format off */
    return MHD_start_daemon(MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, mg_exchange_continue, NULL,
        MHD_OPTION_LISTEN_SOCKET, loop->listener,
        /* The one too many makes the sweep close an idle one. */
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)connections->limit + 1,
        /* For a reader that takes nothing; the sweep gets to an idle connection first. */
        MHD_OPTION_CONNECTION_TIMEOUT, idle_seconds + 1,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)CONNECTION_MEMORY,
        MHD_OPTION_SIGPIPE_HANDLED_BY_APP, 1,
        MHD_OPTION_UNESCAPE_CALLBACK, leave_escaped, NULL,
        MHD_OPTION_NOTIFY_CONNECTION, mg_connections_notify, connections,
        MHD_OPTION_URI_LOG_CALLBACK, mg_exchange_begin, NULL,
        MHD_OPTION_NOTIFY_COMPLETED, mg_exchange_end, NULL,
        MHD_OPTION_END);
    /* clang-format on */
}

/* Each write to `wake_event` is an edge, so it is never read. */
static bool watch_events(mg_loop *loop)
{
    loop->sockets = MHD_get_daemon_info(loop->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
    struct epoll_event level = {.events = EPOLLIN}, edge = {.events = EPOLLIN | EPOLLET};
    return epoll_ctl(loop->events, EPOLL_CTL_ADD, loop->sockets, &level) == 0 &&
           epoll_ctl(loop->events, EPOLL_CTL_ADD, loop->wake_event, &edge) == 0;
}

mg_status mg_loop_start(mg_server_state *state, int index, int listener, mg_loop **started, mg_error *error)
{
    mg_loop *loop = malloc(sizeof *loop);
    if (!loop) {
        close(listener);
        return mg_no_memory(error);
    }
    *loop = (mg_loop){
        .connections = {.state = state,
                        .counters = mg_metrics_counters(state->metrics, index),
                        .ready = take_answer,
                        .limit = MG_MAX(state->options.connection_limit / state->options.io_threads, 1)},
        .listener = listener,
        .wake_event = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC),
        .events = epoll_create1(EPOLL_CLOEXEC),
        .turn = PTHREAD_MUTEX_INITIALIZER,
        .lock = PTHREAD_MUTEX_INITIALIZER,
    };
    STAILQ_INIT(&loop->answered);
    for (mg_phase phase = 0; phase < MG_PHASE_COUNT; phase++)
        TAILQ_INIT(&loop->connections.phases[phase]);

    loop->daemon = loop->wake_event < 0 || loop->events < 0 ? NULL : start_daemon(loop);
    if (!loop->daemon)
        close(listener);
    int fault = loop->daemon && watch_events(loop) ? pthread_create(&loop->thread, NULL, run, loop)
                                                   : MG_MAX(errno, 1);
    if (fault) {
        mg_loop_free(loop);
        return mg_fail(error, MG_SYSTEM, "cannot start an I/O thread: %s", strerror(fault));
    }
    *started = loop;
    return MG_OK;
}

void mg_loop_wait(mg_loop *loop)
{
    pthread_join(loop->thread, NULL);
}

void mg_loop_free(mg_loop *loop)
{
    if (loop->daemon)
        MHD_stop_daemon(loop->daemon);
    if (loop->wake_event >= 0)
        close(loop->wake_event);
    if (loop->events >= 0)
        close(loop->events);
    mg_buffer_free(&loop->connections.log_lines);
    pthread_mutex_destroy(&loop->turn);
    pthread_mutex_destroy(&loop->lock);
    free(loop);
}

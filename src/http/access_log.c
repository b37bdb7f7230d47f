#include "http/access_log.h"

#include "base/numbers.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <netdb.h>
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    FILE_MODE = 0640,
    MAX_LOGGED_TEXT = 2048,
    BACKLOG_BYTES = 512 << 10,
    /* The writer gathers lines for so long, and gives a reader so long at the end. */
    GATHER_MILLISECONDS = 5,
    PATIENCE_MILLISECONDS = 500,
};

struct mg_access_log {
    const char *path;
    int file;
    pthread_t writer;
    _Atomic uint64_t lost;
    _Atomic uint64_t queued_bytes, handled_bytes; /* Ever. */
    bool failing; /* The writer's. Lines are being lost, and that has been reported. */

    pthread_mutex_t lock;
    pthread_cond_t filled;
    mg_buffer backlog;
    atomic_bool closing;
};

static mg_status open_file(const char *path, int flags, int *file, mg_error *error)
{
    *file = strcmp(path, "-") == 0 ? fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0)
                                   : open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC | flags, FILE_MODE);
    if (*file < 0)
        return mg_fail(error, MG_SYSTEM, "cannot open the access log %s: %s", path, strerror(errno));
    return MG_OK;
}

mg_status mg_access_log_reopen(mg_access_log *log, mg_error *error)
{
    int file = -1;
    MG_TRY(open_file(log->path, O_NONBLOCK, &file, error)); /* A pipe may have lost its reader. */
    /* What came before belongs in the old file, if that will take it. */
    uint64_t queued = log->queued_bytes;
    for (int waited = 0; log->handled_bytes < queued && waited < PATIENCE_MILLISECONDS; waited++)
        poll(NULL, 0, 1);
    dup3(file, log->file, O_CLOEXEC);
    close(file);
    return MG_OK;
}

static void count_lost(mg_access_log *log, const char *lines, size_t size)
{
    for (size_t i = 0; i < size; i++)
        log->lost += lines[i] == '\n';
}

/* Whole lines, and no more than a pipe that has room is sure to take. */
static size_t next_piece(const char *lines, size_t size)
{
    const char *end = memrchr(lines, '\n', MG_MIN(size, PIPE_BUF));
    return end ? (size_t)(end + 1 - lines) : MG_MIN(size, PIPE_BUF);
}

/* A full disk loses lines rather than requests. */
static void write_lines(mg_access_log *log, const char *lines, size_t size)
{
    struct pollfd room = {.fd = log->file, .events = POLLOUT};
    while (size > 0) {
        bool stuck = poll(&room, 1, PATIENCE_MILLISECONDS) <= 0;
        if (stuck && !log->closing)
            continue;
        errno = EAGAIN;
        ssize_t written = stuck ? 0 : write(log->file, lines, next_piece(lines, size));
        if (written <= 0)
            break;
        lines += written;
        size -= (size_t)written;
    }
    if (size && !log->failing)
        fprintf(stderr, "mapgen: cannot write the access log %s: %s\n", log->path, strerror(errno));
    log->failing = size > 0;
    count_lost(log, lines, size);
}

static void *write_backlog(void *argument)
{
    mg_access_log *log = argument;
    pthread_setname_np(pthread_self(), "mapgen-log");
    mg_buffer lines = {0};
    for (bool last = false; !last;) {
        pthread_mutex_lock(&log->lock);
        while (!log->backlog.size && !log->closing)
            pthread_cond_wait(&log->filled, &log->lock);
        last = log->closing;
        mg_buffer emptied = {.bytes = lines.bytes, .capacity = lines.capacity};
        lines = log->backlog;
        log->backlog = emptied;
        pthread_mutex_unlock(&log->lock);
        write_lines(log, lines.bytes, lines.size);
        log->handled_bytes += lines.size;
        if (!last && lines.size < PIPE_BUF)
            poll(NULL, 0, GATHER_MILLISECONDS);
    }
    mg_buffer_free(&lines);
    return NULL;
}

mg_status mg_access_log_open(const char *path, mg_access_log **opened, mg_error *error)
{
    mg_access_log *log = malloc(sizeof *log);
    if (!log)
        return mg_no_memory(error);
    *log =
        (mg_access_log){.path = path, .lock = PTHREAD_MUTEX_INITIALIZER, .filled = PTHREAD_COND_INITIALIZER};
    mg_status status = open_file(path, 0, &log->file, error);
    int fault = status == MG_OK ? pthread_create(&log->writer, NULL, write_backlog, log) : 0;
    if (fault) {
        close(log->file);
        status = mg_fail(error, MG_SYSTEM, "cannot start a thread: %s", strerror(fault));
    }
    if (status == MG_OK)
        *opened = log;
    else
        free(log);
    return status;
}

void mg_access_log_close(mg_access_log *log)
{
    if (!log)
        return;
    pthread_mutex_lock(&log->lock);
    log->closing = true;
    pthread_cond_signal(&log->filled);
    pthread_mutex_unlock(&log->lock);
    pthread_join(log->writer, NULL);
    close(log->file);
    mg_buffer_free(&log->backlog);
    pthread_cond_destroy(&log->filled);
    pthread_mutex_destroy(&log->lock);
    free(log);
}

uint64_t mg_access_log_lost(const mg_access_log *log)
{
    return log->lost;
}

/* Percent-encoding keeps a target a URL, and leaves nothing that JSON or a terminal would act on. */
static void add_escaped(mg_buffer *lines, const char *text)
{
    for (size_t i = 0; text[i] && i < MAX_LOGGED_TEXT; i++) {
        unsigned char byte = (unsigned char)text[i];
        if (byte > ' ' && byte <= '~' && byte != '"' && byte != '\\')
            mg_buffer_add(lines, &byte, 1);
        else
            mg_buffer_printf(lines, "%%%02X", byte);
    }
}

void mg_access_log_format(mg_buffer *lines, const struct sockaddr *client, const mg_record *record)
{
    char address[NI_MAXHOST] = "";
    getnameinfo(client,
                client->sa_family == AF_INET ? sizeof(struct sockaddr_in) : sizeof(struct sockaddr_in6),
                address, sizeof address, NULL, 0, NI_NUMERICHOST);
    struct timespec now;
    struct tm parts;
    char time[sizeof "2000-01-01T00:00:00"] = "";
    clock_gettime(CLOCK_REALTIME, &now);
    strftime(time, sizeof time, "%FT%T", gmtime_r(&now.tv_sec, &parts));

    mg_buffer_printf(lines, "{\"time\":\"%s.%03dZ\",\"client\":\"%s\",\"method\":\"", time,
                     (int)(now.tv_nsec / MG_MILLISECOND), address);
    add_escaped(lines, record->method);
    mg_buffer_text(lines, "\",\"target\":\"");
    add_escaped(lines, record->target);
    mg_buffer_printf(lines, "\",\"status\":%u,\"bytes\":%zu,\"ms\":%.3f,\"delivered\":%s", record->code,
                     record->body_size, (double)record->duration / MG_MILLISECOND,
                     record->delivered ? "true" : "false");
    if (record->outcome >= 0)
        mg_buffer_printf(lines, ",\"cache\":\"%s\"", mg_cache_outcome_name(record->outcome));
    mg_buffer_text(lines, "}\n");
}

void mg_access_log_write(mg_access_log *log, mg_buffer *lines)
{
    if (lines->failed)
        mg_buffer_free(lines);
    if (!lines->size)
        return;
    pthread_mutex_lock(&log->lock);
    bool fits = log->backlog.size + lines->size <= BACKLOG_BYTES;
    if (fits)
        mg_buffer_add(&log->backlog, lines->bytes, lines->size);
    if (!fits || log->backlog.failed)
        count_lost(log, lines->bytes, lines->size);
    else
        log->queued_bytes += lines->size;
    log->backlog.failed = false;
    pthread_cond_signal(&log->filled);
    pthread_mutex_unlock(&log->lock);
    lines->size = 0;
}

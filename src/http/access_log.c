#include "http/access_log.h"

#include <errno.h>
#include <fcntl.h>
#include <netdb.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { FILE_MODE = 0640, MAX_LOGGED_TEXT = 2048 };

struct mg_access_log {
    const char *path;
    pthread_mutex_t lock;
    int file;
    bool failing; /* The last write failed, and that has been reported. */
};

mg_status mg_access_log_reopen(mg_access_log *log, mg_error *error)
{
    int file = strcmp(log->path, "-") == 0
                   ? fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0)
                   : open(log->path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, FILE_MODE);
    if (file < 0)
        return mg_fail(error, MG_SYSTEM, "cannot open the access log %s: %s", log->path, strerror(errno));
    pthread_mutex_lock(&log->lock);
    if (log->file >= 0)
        close(log->file);
    log->file = file;
    pthread_mutex_unlock(&log->lock);
    return MG_OK;
}

mg_status mg_access_log_open(const char *path, mg_access_log **opened, mg_error *error)
{
    mg_access_log *log = malloc(sizeof *log);
    if (!log)
        return mg_no_memory(error);
    *log = (mg_access_log){path, PTHREAD_MUTEX_INITIALIZER, -1, false};
    mg_status status = mg_access_log_reopen(log, error);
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
    close(log->file);
    pthread_mutex_destroy(&log->lock);
    free(log);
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
    /* A full disk loses lines rather than requests. */
    size_t done = 0;
    while (done < lines->size) {
        ssize_t written = write(log->file, lines->bytes + done, lines->size - done);
        if (written <= 0)
            break;
        done += (size_t)written;
    }
    if (done < lines->size && !log->failing)
        fprintf(stderr, "mapgen: cannot write the access log %s: %s\n", log->path, strerror(errno));
    log->failing = done < lines->size;
    pthread_mutex_unlock(&log->lock);
    lines->size = 0;
}

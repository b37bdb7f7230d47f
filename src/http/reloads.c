#include "http/reloads.h"

#include "engine/clock.h"
#include "service/json_text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

void mg_reloads_open(mg_reloads *reloads, bool watching)
{
    struct timespec now = mg_calendar_time_in(0);
    *reloads = (mg_reloads){.lock = PTHREAD_MUTEX_INITIALIZER,
                            .watching = watching,
                            .revision = (uint64_t)((now.tv_sec * MG_SECOND + now.tv_nsec) / MG_MILLISECOND)};
}

void mg_reloads_close(mg_reloads *reloads)
{
    pthread_mutex_destroy(&reloads->lock);
}

void mg_reloads_note(mg_reloads *reloads, const mg_error *mistake)
{
    pthread_mutex_lock(&reloads->lock);
    reloads->revision += !mistake;
    /* A mistake quotes the operator's files, which are not for a service's clients to see. */
    reloads->mistake = mistake && reloads->watching ? *mistake : (mg_error){""};
    pthread_mutex_unlock(&reloads->lock);
}

/* Reads ":12" and moves past it, or gives null. */
static json_t *read_position(const char **at)
{
    if ((*at)[0] != ':' || !isdigit((unsigned char)(*at)[1]))
        return json_null();
    char *end = NULL;
    json_t *number = json_integer(strtol(*at + 1, &end, 10));
    *at = end;
    return number;
}

/* A message that knows its place begins "FILE:LINE:COLUMN: " or "FILE:LINE: ". */
static json_t *describe(const char *message)
{
    const char *colon = message;
    while ((colon = strchr(colon, ':')) && !isdigit((unsigned char)colon[1]))
        colon++;
    if (!colon)
        return json_pack("{s:s, s:n, s:n, s:n}", "message", message, "file", "line", "column");
    const char *lead_in = memrchr(message, ':', (size_t)(colon - message));
    const char *file = lead_in && lead_in[1] == ' ' ? lead_in + strlen(": ") : message;
    const char *at = colon;
    json_t *line = read_position(&at);
    json_t *column = read_position(&at);
    return json_pack("{s:s, s:s%, s:o, s:o}", "message", message, "file", file, (size_t)(colon - file),
                     "line", line, "column", column);
}

void mg_reloads_write(mg_reloads *reloads, mg_buffer *out)
{
    pthread_mutex_lock(&reloads->lock);
    json_t *document =
        json_pack("{s:b, s:I, s:o}", "watching", reloads->watching, "revision", (json_int_t)reloads->revision,
                  "mistake", reloads->mistake.detail[0] ? describe(reloads->mistake.detail) : json_null());
    pthread_mutex_unlock(&reloads->lock);
    mg_buffer_json(out, document, JSON_COMPACT);
    json_decref(document);
}

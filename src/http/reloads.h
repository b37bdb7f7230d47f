/* What /watch tells a viewer: whether to redraw, or what is wrong with the files. Safe from any thread. */
#pragma once

#include "base/buffer.h"

#include <pthread.h>
#include <stdint.h>

typedef struct {
    pthread_mutex_t lock;
    bool watching;
    uint64_t revision; /* Begins at the time of day, so that a restart changes it too. */
    mg_error mistake;  /* Empty unless the last reload failed. */
} mg_reloads;

void mg_reloads_open(mg_reloads *reloads, bool watching);
void mg_reloads_close(mg_reloads *reloads);

/* `mistake` is NULL after a reload that was taken. */
void mg_reloads_note(mg_reloads *reloads, const mg_error *mistake);
void mg_reloads_write(mg_reloads *reloads, mg_buffer *out);

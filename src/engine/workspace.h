/* The memory that a job works in. It is kept from job to job to spare page faults, until the budget wants it
 * back. Safe from any thread. */
#pragma once

#include "base/arena.h"
#include "base/buffer.h"
#include "engine/share.h"

typedef struct mg_workspace {
    mg_arena arena;
    mg_buffer output;
    mg_share share; /* Covers the two above. */
    SLIST_ENTRY(mg_workspace) in_spares;
} mg_workspace;

/* An idle workspace of this size is not kept for long. */
enum { MG_LARGE_WORKSPACE = 8 * MG_MEGABYTE };

/* The idle workspaces of one lane. */
typedef struct {
    pthread_mutex_t lock;
    SLIST_HEAD(, mg_workspace) list;
    _Atomic size_t bytes;
    mg_admission *admission;
    mg_budget_zone zone; /* Where a new one begins. */
} mg_spares;

void mg_spares_open(mg_spares *spares, mg_admission *admission, mg_budget_zone zone);
void mg_spares_close(mg_spares *spares);

/* The one that was used last, or a new one; NULL if memory runs out. It has nothing in it. */
mg_workspace *mg_spares_take(mg_spares *spares);
void mg_spares_return(mg_spares *spares, mg_workspace *workspace);
/* Frees those that hold `least` bytes or more, and says how much that was. */
size_t mg_spares_drop(mg_spares *spares, size_t least);

/* Frees all its memory, which leaves it as new. */
void mg_workspace_renew(mg_workspace *workspace, const mg_spares *spares);

#include "engine/workspace.h"

#include <stdlib.h>

enum { KEPT_ARENA_BYTES = 64 * MG_MEGABYTE, KEPT_OUTPUT_BYTES = 16 * MG_MEGABYTE };

void mg_spares_open(mg_spares *spares, mg_admission *admission, mg_budget_zone zone)
{
    *spares = (mg_spares){.lock = PTHREAD_MUTEX_INITIALIZER, .admission = admission, .zone = zone};
}

void mg_spares_close(mg_spares *spares)
{
    mg_spares_drop(spares, 0);
    pthread_mutex_destroy(&spares->lock);
}

void mg_workspace_renew(mg_workspace *workspace, const mg_spares *spares)
{
    mg_arena_reset(&workspace->arena, 0);
    mg_buffer_free(&workspace->output);
    mg_share_shrink(&workspace->share, 0);
    mg_share_leave(&workspace->share);
    workspace->share = mg_share_make(spares->admission, spares->zone);
}

mg_workspace *mg_spares_take(mg_spares *spares)
{
    pthread_mutex_lock(&spares->lock);
    mg_workspace *workspace = SLIST_FIRST(&spares->list);
    if (workspace) {
        SLIST_REMOVE_HEAD(&spares->list, in_spares);
        spares->bytes -= workspace->share.meter.allowed;
    }
    pthread_mutex_unlock(&spares->lock);
    if (!workspace && (workspace = malloc(sizeof *workspace)))
        *workspace = (mg_workspace){.share = mg_share_make(spares->admission, spares->zone)};
    return workspace;
}

void mg_spares_return(mg_spares *spares, mg_workspace *workspace)
{
    mg_share *share = &workspace->share;
    if (share->meter.refused || share->verdict != MG_SHARE_GRANTED)
        mg_workspace_renew(workspace, spares);
    mg_arena_reset(&workspace->arena, KEPT_ARENA_BYTES);
    workspace->output.size = 0;
    if (workspace->output.failed || workspace->output.capacity > KEPT_OUTPUT_BYTES)
        mg_buffer_free(&workspace->output);
    mg_share_shrink(share, workspace->arena.held + workspace->output.capacity);

    /* Jobs that wait must find this memory, and not make one of their number give way for want of it. */
    if (share->admitted && spares->admission->waiting)
        mg_workspace_renew(workspace, spares);
    mg_share_leave(share);
    pthread_mutex_lock(&spares->lock);
    SLIST_INSERT_HEAD(&spares->list, workspace, in_spares);
    spares->bytes += share->meter.allowed;
    pthread_mutex_unlock(&spares->lock);
}

static mg_workspace *remove_one(mg_spares *spares, size_t least)
{
    pthread_mutex_lock(&spares->lock);
    mg_workspace *workspace = SLIST_FIRST(&spares->list);
    while (workspace && workspace->share.meter.allowed < least)
        workspace = SLIST_NEXT(workspace, in_spares);
    if (workspace) {
        SLIST_REMOVE(&spares->list, workspace, mg_workspace, in_spares);
        spares->bytes -= workspace->share.meter.allowed;
    }
    pthread_mutex_unlock(&spares->lock);
    return workspace;
}

size_t mg_spares_drop(mg_spares *spares, size_t least)
{
    /* A job may be making room on this thread, and what is freed here was never counted as its own. */
    mg_meter *meter = mg_meter_use(NULL);
    size_t dropped = 0;
    for (mg_workspace *workspace; (workspace = remove_one(spares, least));) {
        dropped += workspace->share.meter.allowed;
        mg_workspace_renew(workspace, spares);
        free(workspace);
    }
    mg_meter_use(meter);
    return dropped;
}

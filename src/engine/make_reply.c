#include "engine/make_reply.h"

#include "base/hash.h"

/* A reply up to this size is copied, which leaves the buffer for the next job. */
enum { MOST_COPIED_BYTES = MG_MEGABYTE };

/* In the zone for small transfers, a small reply must leave room for a few connections, such as a balancer's
 * to /ready. A larger one must leave room for a few small replies. */
static bool leaves_room(mg_budget *budget, size_t size)
{
    size_t bytes = size + (size <= MG_SMALL_REPLY_BYTES ? MG_SMALL_REPLY_BYTES : MOST_COPIED_BYTES);
    if (!mg_budget_take(budget, MG_ZONE_SMALL_TRANSFERS, bytes))
        return false;
    mg_budget_give(budget, MG_ZONE_SMALL_TRANSFERS, bytes);
    return true;
}

/* Under load the general zone may be full, and then the copy is sent without being cached. */
static mg_entry *copy_out(mg_budget *budget, mg_key key, const mg_buffer *body)
{
    mg_entry *reply = mg_entry_make(budget, MG_ZONE_GENERAL, key, body->bytes, body->size);
    if (reply || !leaves_room(budget, key.size + body->size))
        return reply;
    return mg_entry_make(budget, MG_ZONE_SMALL_TRANSFERS, key, body->bytes, body->size);
}

/* A large reply takes over the buffer, and that much of the job's share. */
static mg_entry *adopt_large(mg_budget *budget, mg_key key, mg_workspace *workspace)
{
    size_t charge = mg_entry_charge(key, workspace->output.size);
    if (!mg_meter_take(mg_entry_charge(key, 1)) || !mg_share_make_general(&workspace->share))
        return NULL;
    mg_entry *reply = mg_entry_adopt(budget, key, &workspace->output);
    if (reply)
        workspace->share.meter.allowed -= charge;
    return reply;
}

static mg_status run_metered(const mg_job *job, mg_key key, uint64_t *cost, mg_cache *cache,
                             mg_workspace *workspace, mg_entry **made, mg_error *error)
{
    mg_result result = {.body = workspace->output};
    mg_status status = mg_job_run_within(job, cost, mg_cache_memo(cache), &workspace->arena, &result, error);
    workspace->output = result.body;
    mg_meter *meter = &workspace->share.meter;
    if (meter->refused) /* Whatever the job made of that. */
        return mg_no_memory(error);
    MG_TRY(status);

    meter->interrupt = NULL; /* It is too late to be worth it. */
    mg_budget *budget = workspace->share.admission->budget;
    size_t size = key.size + result.body.size;
    mg_entry *reply = size <= MOST_COPIED_BYTES ? copy_out(budget, key, &workspace->output) : NULL;
    if (!reply && size > MG_SMALL_REPLY_BYTES)
        reply = adopt_large(budget, key, workspace);
    if (!reply)
        return mg_no_memory(error);
    reply->media_type = result.media_type;
    reply->gzipped = result.gzipped;
    reply->digest = mg_hash(reply->bytes, reply->size, 0);
    if (reply->zone == MG_ZONE_GENERAL)
        mg_cache_keep(cache, reply);
    *made = reply;
    return MG_OK;
}

mg_status mg_make_reply(const mg_job *job, mg_key key, uint64_t *cost, mg_cache *cache,
                        mg_workspace *workspace, mg_entry **reply, mg_error *error)
{
    mg_meter_use(&workspace->share.meter);
    mg_status status = run_metered(job, key, cost, cache, workspace, reply, error);
    mg_meter_use(NULL);
    return status;
}

#include "engine/make_reply.h"

#include "base/hash.h"

/* Under load the general zone may be full, and then a small reply is sent without being cached. */
static mg_entry *copy_small(mg_budget *budget, mg_key key, const mg_buffer *body)
{
    mg_entry *reply = mg_entry_make(budget, MG_ZONE_GENERAL, key, body->bytes, body->size);
    return reply ? reply : mg_entry_make(budget, MG_ZONE_SMALL_TRANSFERS, key, body->bytes, body->size);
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
    mg_entry *reply = key.size + result.body.size <= MG_SMALL_REPLY_BYTES
                          ? copy_small(budget, key, &workspace->output)
                          : adopt_large(budget, key, workspace);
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

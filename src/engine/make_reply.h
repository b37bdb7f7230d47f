/* Runs a job within its workspace's share, and turns what it wrote into a reply. */
#pragma once

#include "engine/cache.h"
#include "engine/workspace.h"
#include "service/job.h"

/* `cost` is as for mg_job_run_within. The reply is in the cache if there is room for it. If the share was
 * refused, which the share itself tells, the status is MG_NO_MEMORY. */
MG_MUST_USE mg_status mg_make_reply(const mg_job *job, mg_key key, uint64_t *cost, mg_cache *cache,
                                    mg_workspace *workspace, mg_entry **reply, mg_error *error);

/* A request as it was written, kept in the cache with the key that it parsed to. A popular URL is then
 * answered without being parsed again. */
#pragma once

#include "engine/cache.h"
#include "service/job.h"

typedef struct {
    mg_key key; /* Its size is 0 if the request cannot have an alias. */
    char bytes[1024];
} mg_alias;

/* `catalog_number` must change whenever the catalog does. */
void mg_alias_of(mg_alias *alias, const mg_cache *cache, const mg_request *request, uint64_t catalog_number);

/* A reference to the reply, or NULL. With a reply, the facts are filled in but for their key. */
mg_entry *mg_alias_follow(const mg_alias *alias, mg_cache *cache, mg_job_facts *facts);

void mg_alias_keep(const mg_alias *alias, mg_cache *cache, const mg_job_facts *facts);

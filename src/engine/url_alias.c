#include "engine/url_alias.h"

#include "base/numbers.h"

#include <string.h>

/* What an alias leads to. Only as much of the key as is used is stored. */
typedef struct {
    mg_job_facts facts;
    char key[1024];
} alias_target;

void mg_alias_of(mg_alias *alias, const mg_cache *cache, const mg_request *request, uint64_t catalog_number)
{
    alias->key.size = 0;
    if (request->body)
        return;
    const uint64_t head[] = {catalog_number, request->gzip};
    char *at = mempcpy(alias->bytes, head, sizeof head);
    const char *const texts[] = {request->target, request->accept, request->base_url};
    for (size_t i = 0; i < MG_COUNT(texts); i++) {
        const char *text = texts[i] ? texts[i] : "";
        size_t size = strlen(text) + 1;
        if (size > (size_t)(alias->bytes + sizeof alias->bytes - at))
            return;
        at = mempcpy(at, text, size);
    }
    alias->key = mg_cache_key(cache, MG_KEY_ALIAS, alias->bytes, (size_t)(at - alias->bytes));
}

mg_entry *mg_alias_follow(const mg_alias *alias, mg_cache *cache, mg_job_facts *facts)
{
    mg_entry *found = alias->key.size ? mg_cache_find(cache, alias->key) : NULL;
    if (!found)
        return NULL;
    memcpy(facts, found->bytes, sizeof *facts);
    const char *key = found->bytes + offsetof(alias_target, key);
    mg_entry *reply = mg_cache_find(cache, mg_cache_key(cache, MG_KEY_REPLY, key, facts->key_size));
    mg_entry_release(found);
    return reply;
}

void mg_alias_keep(const mg_alias *alias, mg_cache *cache, const mg_job_facts *facts)
{
    alias_target kept = {*facts, ""};
    if (!alias->key.size || facts->key_size > sizeof kept.key)
        return;
    kept.facts.key = NULL;
    memcpy(kept.key, facts->key, facts->key_size);
    mg_cache_keep_copy(cache, alias->key, &kept, offsetof(alias_target, key) + facts->key_size);
}

#include "engine/cache.h"

#include "base/hash.h"
#include "base/numbers.h"
#include "engine/clock.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { BYTES_PER_BUCKET = 2048, LARGEST_SHARE = 4 };

/* The top bits of a hash hold the kind of key. */
enum { KIND_BITS = 2 };

struct mg_cache {
    pthread_mutex_t lock;
    mg_table table;
    TAILQ_HEAD(, mg_entry) by_use; /* Least recent first. */
    uint64_t bytes, charged, entries, evictions;

    size_t limit;
    mg_budget *budget;
    uint64_t salt; /* So that clients cannot aim keys at one bucket. */
    mg_memo memo;
    _Atomic uint64_t memo_hits, memo_misses;
};

mg_key mg_cache_key(const mg_cache *cache, mg_key_kind kind, const void *bytes, size_t size)
{
    uint64_t hash = mg_hash(bytes, size, cache->salt);
    return (mg_key){bytes, size, (uint64_t)kind << (64 - KIND_BITS) | hash >> KIND_BITS};
}

mg_entry *mg_cache_find(mg_cache *cache, mg_key key)
{
    pthread_mutex_lock(&cache->lock);
    mg_entry *entry = (mg_entry *)mg_table_find(&cache->table, key);
    if (entry) {
        mg_entry_hold(entry);
        TAILQ_REMOVE(&cache->by_use, entry, by_use);
        TAILQ_INSERT_TAIL(&cache->by_use, entry, by_use);
    }
    pthread_mutex_unlock(&cache->lock);
    return entry;
}

/* Returns the evicted entries as a chain, to be released once the lock is free. */
static mg_table_item *evict_down_to(mg_cache *cache, size_t bytes, size_t charged)
{
    mg_table_item *evicted = NULL;
    while (cache->bytes > bytes || cache->charged > charged) {
        mg_entry *oldest = TAILQ_FIRST(&cache->by_use);
        TAILQ_REMOVE(&cache->by_use, oldest, by_use);
        mg_table_remove(&cache->table, &oldest->item);
        cache->bytes -= mg_entry_weight(oldest);
        cache->charged -= mg_entry_charge(oldest->item.key, oldest->size);
        cache->entries--;
        cache->evictions++;
        oldest->item.next = evicted;
        evicted = &oldest->item;
    }
    return evicted;
}

static void release_chain(mg_table_item *item)
{
    while (item) {
        mg_table_item *next = item->next;
        mg_entry_release((mg_entry *)item);
        item = next;
    }
}

void mg_cache_keep(mg_cache *cache, mg_entry *entry)
{
    size_t weight = mg_entry_weight(entry);
    if (weight > cache->limit / LARGEST_SHARE)
        return;
    mg_table_item *evicted = NULL;
    pthread_mutex_lock(&cache->lock);
    if (!mg_table_find(&cache->table, entry->item.key)) {
        evicted = evict_down_to(cache, cache->limit - weight, SIZE_MAX);
        mg_table_add(&cache->table, &mg_entry_hold(entry)->item);
        TAILQ_INSERT_TAIL(&cache->by_use, entry, by_use);
        cache->bytes += weight;
        cache->charged += mg_entry_charge(entry->item.key, entry->size);
        cache->entries++;
    }
    pthread_mutex_unlock(&cache->lock);
    release_chain(evicted);
}

void mg_cache_keep_copy(mg_cache *cache, mg_key key, const void *bytes, size_t size)
{
    if (size > cache->limit / LARGEST_SHARE)
        return;
    mg_entry *entry = mg_entry_make(cache->budget, MG_ZONE_GENERAL, key, bytes, size);
    if (entry)
        mg_cache_keep(cache, entry);
    mg_entry_release(entry);
}

size_t mg_cache_shed(mg_cache *cache, size_t bytes)
{
    pthread_mutex_lock(&cache->lock);
    size_t before = cache->charged;
    mg_table_item *evicted = evict_down_to(cache, SIZE_MAX, before - MG_MIN(bytes, before));
    size_t shed = before - cache->charged;
    pthread_mutex_unlock(&cache->lock);
    release_chain(evicted);
    return shed;
}

static void *memo_find(void *context, const void *key, size_t key_size, mg_arena *arena, size_t *size)
{
    mg_cache *cache = context;
    mg_entry *entry = mg_cache_find(cache, mg_cache_key(cache, MG_KEY_MEMO, key, key_size));
    atomic_fetch_add_explicit(entry ? &cache->memo_hits : &cache->memo_misses, 1, memory_order_relaxed);
    if (!entry)
        return NULL;
    void *copy = mg_arena_take(arena, entry->size, 1);
    if (copy) {
        memcpy(copy, entry->bytes, entry->size);
        *size = entry->size;
    }
    mg_entry_release(entry);
    return copy;
}

static void memo_keep(void *context, const void *key, size_t key_size, const void *value, size_t size)
{
    mg_cache_keep_copy(context, mg_cache_key(context, MG_KEY_MEMO, key, key_size), value, size);
}

const mg_memo *mg_cache_memo(const mg_cache *cache)
{
    return cache->limit ? &cache->memo : NULL;
}

mg_cache *mg_cache_open(size_t limit, mg_budget *budget)
{
    mg_cache *cache = malloc(sizeof *cache);
    if (!cache)
        return NULL;
    *cache = (mg_cache){
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .limit = limit,
        .budget = budget,
        .salt = (uint64_t)mg_now() ^ (uintptr_t)cache,
        .memo = {cache, memo_find, memo_keep, false},
    };
    TAILQ_INIT(&cache->by_use);
    if (!mg_table_open(&cache->table, limit / BYTES_PER_BUCKET)) {
        free(cache);
        return NULL;
    }
    return cache;
}

void mg_cache_close(mg_cache *cache)
{
    if (!cache)
        return;
    release_chain(evict_down_to(cache, 0, 0));
    mg_table_close(&cache->table);
    pthread_mutex_destroy(&cache->lock);
    free(cache);
}

mg_cache_stats mg_cache_measure(mg_cache *cache)
{
    pthread_mutex_lock(&cache->lock);
    mg_cache_stats stats = {cache->limit,     cache->bytes,     cache->charged,    cache->entries,
                            cache->evictions, cache->memo_hits, cache->memo_misses};
    pthread_mutex_unlock(&cache->lock);
    return stats;
}

/* Entries within a limit of bytes, dropping the least recently used. Safe from any thread. */
#pragma once

#include "base/memo.h"
#include "engine/entry.h"

typedef struct mg_cache mg_cache;

/* NULL if memory runs out. With a limit of 0 it keeps nothing. Copies are charged to `budget`, if any. */
mg_cache *mg_cache_open(size_t limit, mg_budget *budget);
void mg_cache_close(mg_cache *cache);

/* Keys of different kinds never match. */
typedef enum { MG_KEY_REPLY, MG_KEY_MEMO, MG_KEY_ALIAS } mg_key_kind;

/* The key points at `bytes`. */
mg_key mg_cache_key(const mg_cache *cache, mg_key_kind kind, const void *bytes, size_t size);

/* A reference that the caller releases, or NULL. */
mg_entry *mg_cache_find(mg_cache *cache, mg_key key);
/* Takes a reference of its own, unless the key is taken or the entry exceeds a quarter of the limit. */
void mg_cache_keep(mg_cache *cache, mg_entry *entry);
/* The same for a new entry, if there is memory for one. */
void mg_cache_keep_copy(mg_cache *cache, mg_key key, const void *bytes, size_t size);

/* Drops the least recently used entries until their charges come to `bytes`, and says what they came to. */
size_t mg_cache_shed(mg_cache *cache, size_t bytes);

/* For generators; NULL if the limit is 0. */
const mg_memo *mg_cache_memo(const mg_cache *cache);

typedef struct {
    uint64_t limit, bytes, charged, entries, evictions, memo_hits, memo_misses;
} mg_cache_stats;

mg_cache_stats mg_cache_measure(mg_cache *cache);

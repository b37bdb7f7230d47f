#include "api/small_memos.h"

#include "base/hash.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { SLOTS = 512, SLOT_BYTES = 496 };

typedef struct {
    size_t key_size, size;
    char bytes[SLOT_BYTES]; /* The key, then the value. */
} slot;

typedef struct {
    mg_memo memo;
    pthread_mutex_t lock;
    slot *slots[SLOTS]; /* Each is allocated when it is first used. */
} table;

static slot **slot_for(table *memos, const void *key, size_t key_size)
{
    return &memos->slots[mg_hash(key, key_size, 0) % SLOTS];
}

static void *find(void *context, const void *key, size_t key_size, mg_arena *arena, size_t *size)
{
    table *memos = context;
    void *copy = NULL;
    pthread_mutex_lock(&memos->lock);
    const slot *kept = *slot_for(memos, key, key_size);
    if (kept && kept->key_size == key_size && memcmp(kept->bytes, key, key_size) == 0)
        copy = mg_arena_take(arena, 1, kept->size);
    if (copy) {
        *size = kept->size;
        memcpy(copy, kept->bytes + key_size, *size);
    }
    pthread_mutex_unlock(&memos->lock);
    return copy;
}

static void keep(void *context, const void *key, size_t key_size, const void *value, size_t size)
{
    table *memos = context;
    if (key_size + size > SLOT_BYTES)
        return;
    pthread_mutex_lock(&memos->lock);
    slot **place = slot_for(memos, key, key_size);
    slot *kept = *place = *place ? *place : malloc(sizeof **place);
    if (kept) {
        kept->key_size = key_size;
        kept->size = size;
        memcpy(kept->bytes, key, key_size);
        memcpy(kept->bytes + key_size, value, size);
    }
    pthread_mutex_unlock(&memos->lock);
}

mg_memo *mg_small_memos_open(void)
{
    table *memos = malloc(sizeof *memos);
    if (!memos)
        return NULL;
    *memos = (table){.memo = {memos, find, keep, .is_small = true}, .lock = PTHREAD_MUTEX_INITIALIZER};
    return &memos->memo;
}

void mg_small_memos_close(mg_memo *memo)
{
    if (!memo)
        return;
    table *memos = memo->context;
    for (size_t i = 0; i < SLOTS; i++)
        free(memos->slots[i]);
    pthread_mutex_destroy(&memos->lock);
    free(memos);
}

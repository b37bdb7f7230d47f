#include "base/random.h"
#include "engine/cache.h"
#include "engine/transit.h"
#include "support/test.h"

#include <pthread.h>
#include <string.h>

enum { SIZE = 1000 };

/* Its bytes all equal its name. */
static mg_entry *make(mg_cache *cache, unsigned char name, size_t size)
{
    char *bytes = memset(malloc(size), name, size);
    mg_entry *entry = mg_entry_make(NULL, 0, mg_cache_key(cache, MG_KEY_REPLY, &name, 1), bytes, size);
    free(bytes);
    return entry;
}

static void keep(mg_cache *cache, unsigned char name, size_t size)
{
    mg_entry *entry = make(cache, name, size);
    mg_cache_keep(cache, entry);
    mg_entry_release(entry);
}

static mg_entry *find(mg_cache *cache, unsigned char name)
{
    return mg_cache_find(cache, mg_cache_key(cache, MG_KEY_REPLY, &name, 1));
}

static bool has(mg_cache *cache, unsigned char name)
{
    mg_entry *entry = find(cache, name);
    mg_entry_release(entry);
    return entry != NULL;
}

static mg_cache *open_for(size_t entries)
{
    return mg_cache_open(entries * mg_entry_weight(&(mg_entry){.size = SIZE, .item.key.size = 1}), NULL);
}

START_TEST(the_least_recently_used_goes_first)
{
    mg_cache *cache = open_for(4);
    for (const char *name = "abcd"; *name; name++)
        keep(cache, *name, SIZE);
    ck_assert(has(cache, 'a'));
    keep(cache, 'e', SIZE);
    ck_assert(!has(cache, 'b'));
    ck_assert(has(cache, 'a') && has(cache, 'c') && has(cache, 'd') && has(cache, 'e'));
    keep(cache, 'e', SIZE);
    ck_assert_uint_eq(mg_cache_measure(cache).evictions, 1);
    mg_cache_close(cache);
}
END_TEST

START_TEST(an_entry_outlives_its_eviction)
{
    mg_cache *cache = open_for(4);
    keep(cache, 'a', SIZE);
    mg_entry *held = find(cache, 'a');
    for (const char *name = "bcdefgh"; *name; name++)
        keep(cache, *name, SIZE);
    ck_assert(!has(cache, 'a'));
    mg_cache_close(cache);
    ck_assert_int_eq(held->bytes[SIZE - 1], 'a');
    mg_entry_release(held);
}
END_TEST

START_TEST(one_huge_entry_does_not_flush_the_rest)
{
    mg_cache *cache = open_for(8);
    keep(cache, 'a', SIZE);
    keep(cache, 'b', 7 * SIZE);
    ck_assert(has(cache, 'a') && !has(cache, 'b'));
    mg_cache_close(cache);
}
END_TEST

START_TEST(a_budget_of_zero_keeps_nothing)
{
    mg_cache *cache = mg_cache_open(0, NULL);
    keep(cache, 'a', 1);
    ck_assert(!has(cache, 'a'));
    ck_assert_ptr_null(mg_cache_memo(cache));
    mg_cache_close(cache);
}
END_TEST

START_TEST(equal_hashes_are_not_equal_keys)
{
    mg_cache *cache = open_for(4);
    keep(cache, 'a', SIZE);
    mg_key other = mg_cache_key(cache, MG_KEY_REPLY, "a", 1);
    other.bytes = "b";
    ck_assert_ptr_null(mg_cache_find(cache, other));
    mg_cache_close(cache);
}
END_TEST

START_TEST(the_memo_keeps_copies_apart_from_replies)
{
    mg_cache *cache = open_for(8);
    const mg_memo *memo = mg_cache_memo(cache);
    mg_arena arena = {0};
    size_t size = 0;
    keep(cache, 'a', SIZE);
    ck_assert_ptr_null(memo->find(memo->context, "a", 1, &arena, &size));
    memo->keep(memo->context, "a", 1, "plan", sizeof "plan");
    const char *found = memo->find(memo->context, "a", 1, &arena, &size);
    mg_cache_close(cache);
    ck_assert_str_eq(found, "plan");
    ck_assert_uint_eq(size, sizeof "plan");
    mg_arena_reset(&arena, 0);
}
END_TEST

static void *churn(void *cache)
{
    static atomic_int threads;
    mg_rng rng = mg_rng_for(1, (uint64_t)threads++);
    for (int i = 0; i < 20000; i++) {
        unsigned char name = (unsigned char)mg_rng_below(&rng, 64);
        mg_entry *entry = find(cache, name);
        if (entry)
            EXPECT(entry->bytes[entry->size - 1] == (char)name, "another key's bytes");
        else
            keep(cache, name, (size_t)mg_rng_between(&rng, 1, 3 * SIZE));
        mg_entry_release(entry);
        mg_cache_stats stats = mg_cache_measure(cache);
        EXPECT(stats.bytes <= stats.limit, "over budget");
    }
    return NULL;
}

START_TEST(threads_stay_within_the_budget)
{
    mg_cache *cache = open_for(16);
    pthread_t threads[4];
    for (int i = 0; i < 4; i++)
        pthread_create(&threads[i], NULL, churn, cache);
    for (int i = 0; i < 4; i++)
        pthread_join(threads[i], NULL);
    ck_assert_uint_gt(mg_cache_measure(cache).evictions, 1000);
    mg_cache_close(cache);
}
END_TEST

START_TEST(a_reply_in_transit_counts_once_and_leaves_room_for_small_ones)
{
    enum { MEGABYTE = 1 << 20 };
    mg_cache *cache = mg_cache_open(0, NULL);
    mg_transit transit = {.budget = mg_budget_open(256 * MEGABYTE, NULL, NULL), .limit = 4 * MEGABYTE};
    mg_entry *first = make(cache, 'a', 2 * MEGABYTE);
    mg_entry *second = make(cache, 'b', MEGABYTE);
    ck_assert(mg_transit_add_reader(&transit, first) && mg_transit_add_reader(&transit, first));
    ck_assert(!mg_transit_add_reader(&transit, second));
    size_t rest = 3 * MEGABYTE - mg_entry_weight(first);
    ck_assert(mg_transit_take(&transit, 0, rest) && !mg_transit_take(&transit, rest, rest + 1));
    mg_entry *small = make(cache, 'c', SIZE);
    ck_assert(mg_transit_add_reader(&transit, small));
    mg_transit_drop_reader(&transit, small);
    mg_entry_release(small);
    mg_transit_give(&transit, rest);

    mg_transit_drop_reader(&transit, first);
    ck_assert_uint_eq(transit.large_bytes, mg_entry_weight(first));
    mg_transit_drop_reader(&transit, first);
    ck_assert_int_eq(transit.large_bytes, 0);
    ck_assert_msg(mg_transit_take(&transit, 0, 9 * MEGABYTE), "what is alone always fits");
    small = make(cache, 'c', SIZE);
    ck_assert_msg(mg_transit_add_reader(&transit, small), "and it keeps no small reply out");
    mg_transit_drop_reader(&transit, small);
    mg_entry_release(small);
    mg_budget_close(transit.budget);
    mg_entry_release(first);
    mg_entry_release(second);
    mg_cache_close(cache);
}
END_TEST

TEST_MAIN(the_least_recently_used_goes_first, an_entry_outlives_its_eviction,
          one_huge_entry_does_not_flush_the_rest, a_budget_of_zero_keeps_nothing,
          equal_hashes_are_not_equal_keys, the_memo_keeps_copies_apart_from_replies,
          threads_stay_within_the_budget, a_reply_in_transit_counts_once_and_leaves_room_for_small_ones)

/* Compares each request's estimate with the processor time that it takes. That time is counted in chunks made
 * in the same run, so neither the machine nor a sanitizer decides the result.
 *
 * For a longer search that lists all it finds: COST_ROUNDS=400 build/tests/service/service_costs */
#include "base/hash.h"
#include "drawing.h"

#include <stdio.h>
#include <time.h>

enum {
    USUAL_ROUNDS = 12,
    /* Work may be this many times its estimate, and any request may take the time of the quick lane. */
    TOLERANCE = 8,
    /* Costlier requests begin in the last lane, so they cannot be in one that is too quick for them. */
    MOST_TRIED_COST = MG_MEDIUM_COST,
    /* What a search finds decides its length, so one request in so many may be further out. The lanes put
     * such a job aside. */
    ONE_MISS_IN = 50,
    TRIES = 3,
    CHUNK_MICROSECONDS = 500,
    CHUNKS_TIMED = 32,
};

static double processor_microseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

/* False if the request is refused unread, or is too costly to matter. */
static bool time_request(const char *target, uint64_t *cost, double *microseconds)
{
    static mg_arena arena;
    static mg_result result;
    mg_error error;
    mg_job *job = NULL;
    if (mg_job_open(current_catalog(), &(mg_request){.target = target}, &job, &error) != MG_OK)
        return false;
    *cost = mg_job_describe(job)->cost;
    double began = processor_microseconds();
    if (*cost <= MOST_TRIED_COST) {
        mg_status status = mg_job_run(job, NULL, &arena, &result, &error);
        EXPECT(status != MG_NO_MEMORY && status != MG_SYSTEM, "%s: %s", target, error.detail);
    }
    *microseconds = processor_microseconds() - began;
    mg_job_close(job);
    mg_arena_reset(&arena, SIZE_MAX);
    result.body.size = 0;
    return *cost <= MOST_TRIED_COST;
}

/* How many times slower this run is than the machine that estimates are made for. */
static double measure_slowness(void)
{
    double total = 0;
    for (int seed = -1; seed < CHUNKS_TIMED; seed++) {
        char target[TARGET_SIZE];
        snprintf(target, sizeof target, "/chunk/0/0?generation=1&seed=%d", seed);
        uint64_t cost = 0;
        double microseconds = 0;
        ck_assert(time_request(target, &cost, &microseconds));
        total += seed < 0 ? 0 : microseconds;
    }
    return MG_MAX(total / CHUNKS_TIMED / CHUNK_MICROSECONDS, 1);
}

/* Counts a request that ran in `tried`. One that seems wrong is timed again, in case it was disturbed. */
static bool is_underestimated(const char *target, double slowness, int *tried)
{
    uint64_t cost = 0;
    double microseconds = 0;
    for (int i = 0; i < TRIES; i++) {
        if (!time_request(target, &cost, &microseconds))
            return false;
        *tried += i == 0;
        if (microseconds / slowness <= (double)(cost * TOLERANCE + MG_QUICK_COST))
            return false;
    }
    fprintf(stderr, "%8.1f ms for an estimate of %6.1f ms: %s\n", microseconds / slowness / 1e3,
            (double)cost / 1e3, target);
    return true;
}

START_TEST(estimates_are_near_the_work_done)
{
    const char *asked = getenv("COST_ROUNDS");
    long rounds = asked ? strtol(asked, NULL, 10) : USUAL_ROUNDS;
    json_t *description = json_of(ask("/algorithms"));
    json_t *routes = json_object_get(description, "routes");
    double slowness = measure_slowness();
    for (size_t i = 0; i < json_array_size(routes); i++) {
        json_t *route = json_array_get(routes, i);
        const char *name = json_string_value(json_object_get(route, "name"));
        size_t kinds =
            strcmp(name, "dungeon") ? 1 : json_array_size(json_object_get(description, "algorithms"));
        mg_rng rng = mg_rng_for(mg_hash_text(name, 0), 0);
        int tried = 0;
        int wrong = 0;
        for (long draws = 0; tried < rounds * (long)kinds && draws < 20 * rounds * (long)kinds; draws++) {
            char target[TARGET_SIZE];
            draw_request(description, route, &rng, target);
            wrong += is_underestimated(target, slowness, &tried);
        }
        EXPECT(tried > 0, "every request drawn for %s was refused", name);
        EXPECT(wrong <= tried / ONE_MISS_IN + 1,
               "%d of %d requests for %s took over %d times their estimates", wrong, tried, name, TOLERANCE);
    }
}
END_TEST

TEST_MAIN(estimates_are_near_the_work_done)

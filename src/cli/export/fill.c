/* The threads of an export, and its progress line. */
#include "cli/export/export.h"

#include "engine/clock.h"
#include "service/job.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#define PROGRESS_INTERVAL (200 * MG_MILLISECOND)
#define CLEAR_LINE "\r\033[K"

typedef struct {
    const mg_export *export;
    const mg_plan *plan;
    const mg_store *store;
    atomic_int_fast64_t next, found, made;
    atomic_bool failed;
    mg_time began, shown;
} team;

typedef struct {
    team *team;
    int number;
    bool shows_progress;
    pthread_t thread;
    mg_arena arena;
    mg_buffer target;
    mg_result result;
    mg_status status;
    mg_error error;
} worker;

const char *mg_export_noun(const mg_export *export)
{
    return export->plan.kind == MG_EXPORT_WORLD ? "chunks" : "tiles";
}

static void show_progress(team *all)
{
    mg_time now = mg_now();
    int64_t made = all->made;
    if (made == 0 || now - all->shown < PROGRESS_INTERVAL)
        return;
    all->shown = now;
    int64_t count = all->plan->count;
    int64_t done = made + all->found;
    double rate = (double)made * MG_SECOND / (double)(now - all->began);
    int64_t left = (int64_t)((double)(count - done) / rate) + 1;
    fprintf(stderr,
            CLEAR_LINE "%" PRId64 " of %" PRId64 " %s (%" PRId64 "%%), %.0f a second, about %" PRId64
                       ":%02" PRId64 ":%02" PRId64 " left",
            done, count, mg_export_noun(all->export), done * 100 / count, rate, left / 3600, left / 60 % 60,
            left % 60);
}

static mg_status make_item(worker *self, mg_item item, mg_error *error)
{
    const mg_export *export = self->team->export;
    const mg_plan *plan = self->team->plan;
    const mg_store *store = self->team->store;
    mg_buffer *target = &self->target;
    target->size = self->result.body.size = 0;
    if (plan->kind == MG_EXPORT_WORLD)
        mg_buffer_text(target, "/chunk");
    else
        mg_buffer_printf(target, "/tiles/%d", item.zoom);
    mg_buffer_printf(target, "/%" PRId64 "/%" PRId64 ".%s?%s%c", item.x, item.y, plan->suffix, plan->query,
                     '\0');
    if (target->failed)
        return mg_no_memory(error);
    /* Archives hold vector tiles in gzip. A PNG is never sent so. */
    mg_request request = {.target = target->bytes,
                          .gzip = plan->kind == MG_EXPORT_MBTILES || plan->kind == MG_EXPORT_PMTILES};
    mg_arena_reset(&self->arena, SIZE_MAX);
    MG_TRY(mg_job_answer(plan->catalog, &request, export->memo, &self->arena, &self->result, error));
    return store->put(store->context, self->number, item, &self->result.body, error);
}

static void *work(void *argument)
{
    worker *self = argument;
    team *all = self->team;
    const mg_plan *plan = all->plan;
    for (int64_t index; !all->failed && !*all->export->stop && (index = all->next++) < plan->count;) {
        mg_item item = mg_plan_item(plan, index);
        if (all->store->has(all->store->context, item))
            all->found++;
        else if ((self->status = make_item(self, item, &self->error)) == MG_OK)
            all->made++;
        else
            all->failed = true;
        if (self->shows_progress)
            show_progress(all);
    }
    mg_arena_reset(&self->arena, 0);
    mg_buffer_free(&self->target);
    mg_buffer_free(&self->result.body);
    return NULL;
}

/* The calling thread is worker 0. If the system gives fewer threads than were asked for, those do it all. */
static void run_workers(team *all, worker *workers, int count)
{
    int started = 1;
    for (; started < count; started++) {
        workers[started] = (worker){.team = all, .number = started};
        if (pthread_create(&workers[started].thread, NULL, work, &workers[started]) != 0)
            break;
    }
    workers[0] = (worker){.team = all, .shows_progress = isatty(STDERR_FILENO)};
    work(&workers[0]);
    for (int i = 1; i < started; i++)
        pthread_join(workers[i].thread, NULL);
    if (all->shown)
        fputs(CLEAR_LINE, stderr);
}

mg_status mg_export_fill(mg_export *export, const mg_plan *plan, const mg_store *store, mg_error *error)
{
    worker *workers = calloc((size_t) export->threads, sizeof *workers);
    if (!workers)
        return mg_no_memory(error);
    team all = {.export = export, .plan = plan, .store = store, .began = mg_now()};
    run_workers(&all, workers, export->threads);
    mg_status status = MG_OK;
    for (int i = 0; i < export->threads && status == MG_OK; i++) {
        status = workers[i].status;
        *error = workers[i].error;
    }
    free(workers);
    export->asked += plan->count;
    export->made += all.made;
    int64_t done = all.made + all.found;
    if (status == MG_OK && done < plan->count)
        return mg_fail(error, MG_BUSY,
                       "stopped after %" PRId64 " of %" PRId64 " %s; the same command resumes", done,
                       plan->count, mg_export_noun(export));
    return status;
}

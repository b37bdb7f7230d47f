#include "probe.h"

#include <mapgen/mapgen.h>
#include <string.h>

typedef struct {
    mg_context *context;
    char **targets;
    int target_count;
} api_work;

static const char *target_for(const api_work *work, int round)
{
    return work->targets[round % work->target_count];
}

static size_t open_and_close(void *unused, int round)
{
    (void)unused;
    (void)round;
    mg_context *context = NULL;
    MUST(mg_open(NULL, &context, &error));
    mg_close(context);
    return 0;
}

static size_t generate(void *context, int round)
{
    api_work *work = context;
    mg_map *map = NULL;
    MUST(mg_generate(work->context, target_for(work, round), &map, &error));
    size_t cells = (size_t)map->width * map->height;
    mg_map_free(map);
    return cells;
}

static size_t get(void *context, int round)
{
    api_work *work = context;
    mg_body body;
    MUST(mg_get(work->context, target_for(work, round), &body, &error));
    size_t size = body.size;
    mg_body_free(&body);
    return size;
}

void probe_api(char **words, double seconds)
{
    api_work work = {.targets = words + 1};
    while (work.targets[work.target_count])
        work.target_count++;
    MUST(mg_open(NULL, &work.context, &error));
    if (strcmp(words[0], "mg_open") == 0)
        measure(open_and_close, NULL, seconds);
    else if (work.target_count > 0)
        measure(strcmp(words[0], "mg_get") == 0 ? get : generate, &work, seconds);
    else
        give_up("%s needs a target", words[0]);
    mg_close(work.context);
}

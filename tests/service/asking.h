/* Requests to the service, as the tests make them. What these return lasts until the test's process ends. */
#pragma once

#include "base/numbers.h"
#include "service/job.h"
#include "support/test.h"

#include <string.h>

typedef struct {
    mg_status status;
    mg_error error;
    mg_job_facts facts;
    const char *media_type;
    bool gzipped;
    const char *bytes; /* Followed by a NUL. */
    size_t size;
} reply;

/* Later requests go to this catalog; until then, to one with no options. `presets` is JSON. Each may be NULL.
 */
MG_MUST_USE mg_status use_catalog(const char *seed, const char *presets, const char *packs, mg_error *error);
mg_catalog *current_catalog(void);

reply send_request(mg_request request);
reply post(const char *target, const char *body);
reply ask(const char *format, ...) MG_PRINTF(1, 2);

/* These fail the test if the request was refused. */
json_t *json_of(reply answer);
const char *member_of(reply answer, const char *name);
bool same_key(reply a, reply b);
bool same_bytes(reply a, reply b);
bool same_tiles(reply a, reply b);

void expect_refusal(reply answer, mg_status status, const char *words);

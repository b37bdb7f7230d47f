/* A program that links the library may give jansson an allocator of its own, and that may fail. */
#include "support/test.h"

#include <jansson.h>
#include <mapgen/mapgen.h>
#include <string.h>

static long allocations_left = -1;

static void *refusing_malloc(size_t size)
{
    return allocations_left-- == 0 ? NULL : malloc(size);
}

START_TEST(json_is_read_right_or_memory_is_blamed)
{
    /* jansson's buffer for a token grows in the middle of this summary, and again at its closing quote. */
    const char *summary = "\"its quote fills a token buffer\"";
    mg_config config = {.presets = "{\"wet\": {\"summary\": \"its quote fills a token buffer\"}}"};
    json_set_alloc_funcs(refusing_malloc, free);
    long allowed = 0;
    for (bool reached = true; reached;) {
        mg_error error = {""};
        mg_context *context = NULL;
        allocations_left = allowed++;
        mg_status status = mg_open(&config, &context, &error);
        reached = allocations_left < 0;
        allocations_left = -1;
        EXPECT(status == MG_OK || (reached && status == MG_NO_MEMORY), "allocation %ld: %s", allowed,
               error.detail);
        if (status == MG_OK) {
            mg_body body;
            ASSERT_OK(mg_get(context, "/algorithms", &body, &error));
            EXPECT(strstr(body.bytes, summary), "allocation %ld changed the text", allowed);
            mg_body_free(&body);
            mg_close(context);
        }
    }
    ck_assert_int_gt(allowed, 5);
}
END_TEST

TEST_MAIN(json_is_read_right_or_memory_is_blamed)

#include "content/json/json_parse.h"

#include <stdbool.h>
#include <stdlib.h>

/* jansson's buffer for a token doubles as it fills, so it never needs more than twice the text and this. */
enum { TOKEN_SLACK = 32 };

typedef struct {
    const char *at, *end;
    bool starved;
    void *reserve; /* Lets jansson finish the token in hand. */
    size_t reserve_size;
} parsing;

static _Thread_local parsing *current;

static void *guarded_malloc(size_t size)
{
    void *block = malloc(size);
    if (block || !current)
        return block;
    current->starved = true;
    if (size <= current->reserve_size) {
        block = current->reserve;
        current->reserve = NULL;
    }
    return block;
}

void mg_json_guard(void)
{
    json_set_alloc_funcs(guarded_malloc, free);
}

/* A byte at a time, so that the text can end as soon as memory does. */
static size_t next_byte(void *buffer, size_t room, void *context)
{
    (void)room;
    parsing *self = context;
    if (self->starved || self->at == self->end)
        return 0;
    *(char *)buffer = *self->at++;
    return 1;
}

json_t *mg_json_parse(const void *bytes, size_t size, json_error_t *fault)
{
    parsing self = {.at = bytes, .end = (const char *)bytes + size, .reserve_size = 2 * size + TOKEN_SLACK};
    self.reserve = malloc(self.reserve_size);
    self.starved = !self.reserve;
    current = &self;
    json_t *value = json_load_callback(next_byte, &self, JSON_REJECT_DUPLICATES, fault);
    current = NULL;
    free(self.reserve);
    if (!self.starved)
        return value;
    json_decref(value);
    *fault = (json_error_t){0};
    return NULL;
}

#include "content/json/json_parse.h"

#include "base/buffer.h"
#include "base/meter.h"

#include <malloc.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* jansson's buffer for a token doubles as it fills, so it never needs more than twice the text and this. */
enum { TOKEN_SLACK = 32, BLOCK_OVERHEAD = 16 };

typedef struct {
    const char *at, *end;
    size_t taken, limit;
    bool starved;
    void *reserve; /* Lets jansson finish the token in hand. */
    size_t reserve_size;
} parsing;

static _Thread_local parsing *current;

/* The allocator that jansson had, which may be that of a program that links the library. */
static json_malloc_t allocate;
static json_free_t release;

/* Only the daemon has meters, and there the allocator is malloc. */
static size_t metered_size(void *block)
{
    return block && mg_meter_is_on() ? malloc_usable_size(block) + sizeof(size_t) : 0;
}

static void *metered_allocate(size_t size)
{
    void *block = allocate(size);
    if (!block || mg_meter_take(metered_size(block)))
        return block;
    release(block);
    return NULL;
}

static void metered_release(void *block)
{
    mg_meter_give(metered_size(block));
    release(block);
}

static void *guarded_allocate(size_t size)
{
    void *block = metered_allocate(size);
    if (current)
        current->taken += size + BLOCK_OVERHEAD;
    if (block || !current)
        return block;
    current->starved = true;
    if (size <= current->reserve_size) {
        block = current->reserve;
        current->reserve = NULL;
    }
    return block;
}

/* Outside mg_json_parse and the daemon the guard only passes calls on, so other users of jansson see no
 * change. */
static void install_guard(void)
{
    json_get_alloc_funcs(&allocate, &release);
    json_set_alloc_funcs(guarded_allocate, metered_release);
}

/* A byte at a time, so that the text can end as soon as memory does. */
static size_t next_byte(void *buffer, size_t room, void *context)
{
    (void)room;
    parsing *self = context;
    if (self->starved || self->taken > self->limit || self->at == self->end)
        return 0;
    *(char *)buffer = *self->at++;
    return 1;
}

static json_t *parse_guarded(const char *text, size_t size, size_t limit, json_error_t *fault)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, install_guard);
    parsing self = {.at = text, .end = text + size, .limit = limit, .reserve_size = 2 * size + TOKEN_SLACK};
    self.reserve = metered_allocate(self.reserve_size);
    self.starved = !self.reserve;
    current = &self;
    json_t *value = json_load_callback(next_byte, &self, JSON_REJECT_DUPLICATES, fault);
    current = NULL;
    if (self.reserve)
        metered_release(self.reserve);
    if (!self.starved && self.taken <= limit)
        return value;
    json_decref(value);
    *fault = (json_error_t){0};
    if (!self.starved) /* jansson keeps the code in the text's last byte. */
        fault->text[JSON_ERROR_TEXT_LENGTH - 1] = json_error_out_of_memory;
    return NULL;
}

/* Reads the text again, with quotes round the digits at which jansson stopped. */
static json_t *parse_with_number_quoted(const char *text, size_t size, size_t limit, json_error_t *fault)
{
    size_t end = (size_t)fault->position;
    size_t start = end;
    while (start > 0 && strchr("-0123456789", text[start - 1]))
        start--;
    mg_buffer quoted = {0};
    mg_buffer_add(&quoted, text, start);
    mg_buffer_printf(&quoted, "\"%.*s\"", (int)(end - start), text + start);
    mg_buffer_add(&quoted, text + end, size - end);
    *fault = (json_error_t){0};
    json_t *value = quoted.failed ? NULL : parse_guarded(quoted.bytes, quoted.size, limit, fault);
    mg_buffer_free(&quoted);
    return value;
}

json_t *mg_json_parse_within(const void *bytes, size_t size, size_t limit, json_error_t *fault)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    size_t skipped = strlen(byte_order_mark);
    if (size < skipped || memcmp(bytes, byte_order_mark, skipped) != 0)
        skipped = 0;
    const char *text = (const char *)bytes + skipped;
    json_t *value = parse_guarded(text, size - skipped, limit, fault);
    if (!value && json_error_code(fault) == json_error_numeric_overflow && strstr(fault->text, "integer"))
        return parse_with_number_quoted(text, size - skipped, limit, fault);
    return value;
}

json_t *mg_json_parse(const void *bytes, size_t size, json_error_t *fault)
{
    return mg_json_parse_within(bytes, size, SIZE_MAX, fault);
}

const char *mg_json_advice(const void *bytes, size_t size, const json_error_t *fault)
{
    bool undecodable = json_error_code(fault) == json_error_invalid_utf8 || memchr(bytes, 0, size);
    return undecodable ? "; save the file as UTF-8" : "";
}

/* Encodes maps, and reads them back with the usual libraries. What it returns lasts until the test ends. */
#pragma once

#include "encode/encode.h"
#include "render/pictures.h"
#include "render/sample_maps.h"
#include "support/test.h"

#include <jansson.h>

extern mg_arena arena;
extern mg_error error;

/* Everything that a format might mistake for its own syntax. */
#define AWKWARD_SEED "\"\\</a>&amp;'\t\n\x01 \xc3\xa9\xef\xbf\xbf"

extern const mg_encoding usual_encoding;

const mg_format *format_named(const char *name);

/* Has a NUL after its last byte. */
mg_buffer encoded(const char *format, const mg_map *map, const mg_encoding *encoding);
json_t *parsed(mg_buffer text);

/* `expected` is JSON with single quotes for double ones. */
void expect_json(const json_t *value, const char *expected);
void expect_png(const void *png, size_t size, picture image);

/* What a path such as "layers/0/name" leads to. */
json_t *member(const json_t *value, const char *path);
int64_t integer_at(const json_t *array, size_t index);

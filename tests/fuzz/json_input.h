/* What the fuzz targets for the members of a request's body share. */
#pragma once

#include "packs.h"

/* Reads the JSON into the arena and, if it is accepted, puts it to use. Returns the reader's status. */
typedef mg_status json_trial(json_t *value, mg_arena *arena, mg_error *error);

static inline int try_json(const uint8_t *bytes, size_t size, json_trial *trial)
{
    json_t *value = json_loadb((const char *)bytes, size, JSON_DECODE_ANY, NULL);
    if (!value)
        return 0;
    mg_arena arena = {0};
    mg_error error = {""};
    require_reason(trial(value, &arena, &error), &error);
    json_decref(value);
    mg_arena_reset(&arena, 0);
    return 0;
}

#include "drawing.h"

#include <stdio.h>

enum { VALUE_SIZE = 128, ONE_IN_FOR_ROUTES = 2, SETTINGS_DRAWN = 3 };

static const char *text_of(json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static json_t *any_of(json_t *list, mg_rng *rng)
{
    return json_array_get(list, mg_rng_below(rng, (uint32_t)json_array_size(list)));
}

static json_t *find_named(json_t *list, const char *name)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *item = json_array_get(list, i);
        if (strcmp(json_is_string(item) ? json_string_value(item) : text_of(item, "name"), name) == 0)
            return item;
    }
    return NULL;
}

/* As often at an end of the range as anywhere in it, and as often small as large. */
static int64_t draw_integer(int64_t min, int64_t max, mg_rng *rng)
{
    if (min < 0 && max > INT16_MAX) /* A position. */
        return mg_rng_between(rng, -2000, 2000);
    uint32_t span = (uint32_t)MG_MIN(max - min, INT32_MAX - 1);
    uint32_t choice = mg_rng_below(rng, 8);
    if (choice < 2 || span == 0)
        return choice ? min + span : min;
    span >>= mg_rng_below(rng, (uint32_t)mg_highest_bit(span) / 2 + 1);
    return min + mg_rng_below(rng, span + 1);
}

/* The only texts that a route needs are places. */
static bool draw_value(json_t *param, bool required, mg_rng *rng, char value[VALUE_SIZE])
{
    const char *type = text_of(param, "type");
    json_t *choices = json_object_get(param, "choices");
    double min = json_number_value(json_object_get(param, "min"));
    double max = json_number_value(json_object_get(param, "max"));
    if (json_array_size(choices)) {
        snprintf(value, VALUE_SIZE, "%s", json_string_value(any_of(choices, rng)));
    } else if (strcmp(type, "integer") == 0) {
        snprintf(value, VALUE_SIZE, "%lld", (long long)draw_integer((int64_t)min, (int64_t)max, rng));
    } else if (strcmp(type, "number") == 0) {
        snprintf(value, VALUE_SIZE, "%.3f", min + (max - min) * mg_rng_below(rng, 5) / 4);
    } else if (strcmp(type, "boolean") == 0) {
        snprintf(value, VALUE_SIZE, "%u", mg_rng_below(rng, 2));
    } else if (strcmp(text_of(param, "name"), "seed") == 0) {
        snprintf(value, VALUE_SIZE, "%u", mg_rng_below(rng, 1000000));
    } else if (required) {
        int32_t reach = 32 << mg_rng_below(rng, 8);
        int32_t x = mg_rng_between(rng, -reach, reach);
        snprintf(value, VALUE_SIZE, "%d,%d", x, mg_rng_between(rng, -reach, reach));
    } else {
        return false;
    }
    return true;
}

/* Into the path if it has a place for it, and otherwise into the query. */
static void put(char target[TARGET_SIZE], const char *name, const char *value)
{
    char slot[VALUE_SIZE];
    char rest[TARGET_SIZE];
    snprintf(slot, sizeof slot, "{%s}", name);
    char *at = strstr(target, slot);
    snprintf(rest, sizeof rest, "%s", at ? at + strlen(slot) : "");
    char *end = at ? at : strchr(target, '\0');
    size_t room = TARGET_SIZE - (size_t)(end - target);
    if (at)
        snprintf(end, room, "%s%s", value, rest);
    else
        snprintf(end, room, "%c%s=%s", strchr(target, '?') ? '&' : '?', name, value);
}

static void draw_settings(json_t *params, mg_rng *rng, char target[TARGET_SIZE])
{
    for (size_t i = 0; i < json_array_size(params); i++) {
        json_t *param = json_array_get(params, i);
        const char *name = text_of(param, "name");
        bool is_size = strcmp(name, "width") == 0 || strcmp(name, "height") == 0;
        char value[VALUE_SIZE];
        if ((is_size || mg_rng_below(rng, (uint32_t)json_array_size(params)) < SETTINGS_DRAWN) &&
            draw_value(param, false, rng, value))
            put(target, name, value);
    }
}

void draw_request(json_t *description, json_t *route, mg_rng *rng, char target[TARGET_SIZE])
{
    snprintf(target, TARGET_SIZE, "%s", text_of(route, "path"));
    json_t *params = json_object_get(route, "params");
    json_t *settings = find_named(params, "preset") ? json_object_get(description, "world") : NULL;
    long zoom = -1;
    for (size_t i = 0; i < json_array_size(params); i++) {
        json_t *param = json_array_get(params, i);
        const char *name = text_of(param, "name");
        bool required = find_named(json_object_get(route, "required"), name);
        bool always = required || strcmp(name, "algo") == 0 || strcmp(name, "seed") == 0;
        /* Most packs, and the old generation, are refused with most other values. */
        bool rare = strcmp(name, "pack") == 0 || strcmp(name, "generation") == 0;
        char value[VALUE_SIZE];
        if (!(always || mg_rng_below(rng, rare ? 8 : ONE_IN_FOR_ROUTES) == 0) ||
            !draw_value(param, required, rng, value))
            continue;
        if (zoom >= 0 && required) /* A tile's column or row: near the middle, where every world has land. */
            snprintf(value, sizeof value, "%ld", (1L << zoom) / 2);
        if (strcmp(name, "z") == 0)
            zoom = strtol(value, NULL, 10);
        if (strcmp(name, "algo") == 0)
            settings = find_named(json_object_get(description, "algorithms"), value);
        put(target, name, value);
    }
    draw_settings(json_object_get(settings, "params"), rng, target);
}

/* libmapgen, through its public header and the shared library alone. */
#include "support/test.h"

#include <jansson.h>
#include <mapgen/mapgen.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

static json_t *get_json(mg_context *context, const char *target)
{
    mg_error error;
    mg_body body;
    ASSERT_OK(mg_get(context, target, &body, &error));
    ck_assert_str_eq(body.media_type, "application/json");
    ck_assert_uint_eq(strlen(body.bytes), body.size);
    json_t *document = json_loads(body.bytes, 0, NULL);
    mg_body_free(&body);
    return document;
}

static const char *text_in(const json_t *document, const char *list, size_t index, const char *name)
{
    return json_string_value(json_object_get(json_array_get(json_object_get(document, list), index), name));
}

static size_t size_of(const json_t *document, const char *list)
{
    return json_array_size(json_object_get(document, list));
}

static void expect_layer(const json_t *document, const char *name, const uint8_t *cells, size_t count)
{
    const json_t *layer = json_object_get(document, name);
    ck_assert_uint_eq(json_array_size(layer), count);
    for (size_t i = 0; i < count; i++)
        EXPECT(json_integer_value(json_array_get(layer, i)) == cells[i], "%s differs at %zu", name, i);
}

/* Also shows, under AddressSanitizer, that nothing in the map points into the closed context. */
static void expect_same_map(const mg_map *map, const json_t *document)
{
    ck_assert_str_eq(mg_map_version(map), json_string_value(json_object_get(document, "version")));
    expect_layer(document, "tiles", map->tiles, (size_t)map->width * map->height);
    expect_layer(document, "autotile", map->autotile, (size_t)map->width * map->height);
    ck_assert_str_eq(map->legend->layers[0], "ground");
#define EXPECT_LIST(list, items, count, member)        \
    ck_assert_uint_eq(size_of(document, list), count); \
    for (size_t i = 0; i < (count); i++)               \
    EXPECT(strcmp((items)[i].member, text_in(document, list, i, #member)) == 0, "%s %zu", list, i)
    EXPECT_LIST("legend", map->legend->entries, map->legend->count, name);
    EXPECT_LIST("legend", map->legend->entries, map->legend->count, glyph);
    EXPECT_LIST("cities", map->cities, map->city_count, kind);
    EXPECT_LIST("sites", map->sites, map->site_count, kind);
    EXPECT_LIST("buildings", map->buildings, map->building_count, kind);
    EXPECT_LIST("rooms", map->rooms, map->room_count, type);
    EXPECT_LIST("entities", map->entities, map->entity_count, type);
}

START_TEST(maps_are_those_of_the_service_and_outlive_their_context)
{
    static const char *const targets[] = {
        "/chunk/-1/2?include=autotile&preset=wet",
        "/area?x=-200&y=-200&width=400&height=300&include=autotile,elevation",
        "/dungeon?algo=tree&monsters=5&locks=1&include=autotile",
        "/dungeon?algo=jigsaw&include=autotile",
    };
    mg_config config = {.seed = "home",
                        .presets = "{\"wet\": {\"preset\": \"overmap\", \"river_scale\": 1.234}}"};
    for (size_t i = 0; i < sizeof targets / sizeof *targets; i++) {
        mg_error error;
        mg_context *context = NULL;
        mg_map *map = NULL;
        ASSERT_OK(mg_open(&config, &context, &error));
        if (i == 0)
            ASSERT_OK(mg_generate_chunk(context, -1, 2, "include=autotile&preset=wet", &map, &error));
        else
            ASSERT_OK(mg_generate(context, targets[i], &map, &error));
        json_t *document = get_json(context, targets[i]);
        mg_close(context);
        ck_assert_str_eq(json_string_value(json_object_get(document, "seed")), "home");
        expect_same_map(map, document);
        json_decref(document);
        mg_map_free(map);
    }
}
END_TEST

START_TEST(a_level_comes_from_a_pack_in_json)
{
    mg_error error;
    mg_context *context = NULL;
    mg_map *map = NULL;
    ASSERT_OK(mg_open(NULL, &context, &error));
    ASSERT_OK(mg_generate_dungeon(
        context,
        "{\"algo\": \"fixed\", \"pack\": {\"legend\": {\"~\": {\"name\": \"moss\", \"kind\": \"ground\"}},"
        " \"prefabs\": [{\"rows\": [\"@~>\"]}]}}",
        &map, &error));
    mg_close(context);
    ck_assert_str_eq(map->algo, "fixed");
    ck_assert_str_eq(map->legend->entries[map->tiles[1]].name, "moss");
    ck_assert_int_eq(map->exit.x, 2);
    mg_map_free(map);
}
END_TEST

START_TEST(a_failure_gives_a_cause_and_no_result)
{
    mg_error error;
    mg_context *context = NULL;
    ck_assert_int_eq(mg_open(&(mg_config){.presets = "{"}, &context, &error), MG_INVALID);
    ck_assert(!context && strstr(error.detail, "line 1"));
    ASSERT_OK(mg_open(NULL, &context, &error));
    mg_map *map = &(mg_map){0};
    ck_assert_int_eq(mg_generate_chunk(context, 0, 0, "version=1-0", &map, &error), MG_WRONG_VERSION);
    ck_assert_ptr_null(map);
    ck_assert_int_eq(mg_generate(context, "/algorithms", &map, &error), MG_INVALID);
    ck_assert_str_eq(error.detail, "/algorithms is not a map; ask for /chunk, /area or /dungeon");
    mg_body body;
    ck_assert_int_eq(mg_get(context, "/nowhere", &body, &error), MG_NOT_FOUND);
    ck_assert_ptr_null(body.bytes);
    mg_close(context);
    mg_close(NULL);
    mg_map_free(NULL);
    ck_assert_str_eq(mg_release(), MG_RELEASE);
}
END_TEST

enum { THREADS = 4, CHUNKS = 6 };

typedef struct {
    mg_context *context;
    mg_map *chunks[CHUNKS];
} walker;

static void *walk(void *argument)
{
    walker *self = argument;
    mg_error error;
    for (int x = 0; x < CHUNKS; x++)
        mg_generate_chunk(self->context, x, 0, NULL, &self->chunks[x], &error);
    return NULL;
}

START_TEST(threads_share_a_context)
{
    mg_error error;
    mg_context *context = NULL;
    ASSERT_OK(mg_open(NULL, &context, &error));
    walker walkers[THREADS];
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        walkers[i].context = context;
        ck_assert_int_eq(pthread_create(&threads[i], NULL, walk, &walkers[i]), 0);
    }
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    for (int x = 0; x < CHUNKS; x++) {
        for (int i = THREADS - 1; i >= 0; i--) {
            ck_assert_ptr_nonnull(walkers[i].chunks[x]);
            ck_assert_int_eq(memcmp(walkers[i].chunks[x]->tiles, walkers[0].chunks[x]->tiles,
                                    MG_CHUNK_SIZE * MG_CHUNK_SIZE),
                             0);
            mg_map_free(walkers[i].chunks[x]);
        }
    }
    mg_close(context);
}
END_TEST

START_TEST(a_route_outlives_its_context)
{
    mg_error error;
    mg_context *context = NULL;
    ASSERT_OK(mg_open(NULL, &context, &error));
    mg_journey route;
    ck_assert_int_eq(
        mg_find_route(context, (mg_location){0, 0}, (mg_location){9000, 0}, "preset=island", &route, &error),
        MG_IMPOSSIBLE);
    ck_assert_ptr_null(route.path);
    ASSERT_OK(
        mg_find_route(context, (mg_location){0, 0}, (mg_location){-83, -204}, "seed=1", &route, &error));
    mg_close(context);
    ck_assert(route.path[route.length].x == -83 && route.path[route.length].y == -204);
    ck_assert_int_ge(route.cost, 83 + 204);
    ck_assert_str_eq(route.via[route.via_count - 1].id, "c-83_-204");
    ck_assert_str_eq(route.via[0].kind, "city");
    mg_journey_free(&route);
    mg_journey_free(&route);
}
END_TEST

START_TEST(what_a_context_was_asked_before_changes_nothing)
{
    mg_error error;
    mg_context *used = NULL;
    ASSERT_OK(mg_open(NULL, &used, &error));
    for (int i = 0; i < 24; i++) {
        char target[128];
        snprintf(target, sizeof target, "/places?preset=%s&seed=%d&x=%d&y=-1500&width=1500&height=3000",
                 i % 3 ? "realms" : "island", i % 4, i * 50 - 1500);
        mg_context *fresh = NULL;
        ASSERT_OK(mg_open(NULL, &fresh, &error));
        json_t *documents[] = {get_json(used, target), get_json(fresh, target)};
        ck_assert_msg(json_equal(documents[0], documents[1]), "%s", target);
        json_decref(documents[0]);
        json_decref(documents[1]);
        mg_close(fresh);
    }
    mg_close(used);
}
END_TEST

TEST_MAIN(what_a_context_was_asked_before_changes_nothing, a_route_outlives_its_context,
          maps_are_those_of_the_service_and_outlive_their_context, a_level_comes_from_a_pack_in_json,
          a_failure_gives_a_cause_and_no_result, threads_share_a_context)

/* What each route answers. */
#include "asking.h"

#include "service/routes/routes.h"

#include <arpa/inet.h>

static uint32_t png_width(reply png)
{
    enum { WIDTH_OFFSET = 16 };
    ck_assert_msg(png.status == MG_OK, "%s", png.error.detail);
    ck_assert_str_eq(png.media_type, "image/png");
    uint32_t width = 0;
    memcpy(&width, png.bytes + WIDTH_OFFSET, sizeof width);
    return ntohl(width);
}

static json_int_t integer_at(const json_t *object, const char *name)
{
    ck_assert_msg(json_is_integer(json_object_get(object, name)), "no integer %s", name);
    return json_integer_value(json_object_get(object, name));
}

START_TEST(close_tiles_are_windows_of_the_world)
{
    static const char *const pairs[][2] = {
        {"/tiles/14/8191/8192.png?style=flat", "/area.png?x=-256&y=0&width=256&height=256"},
        {"/tiles/15/16385/16383.png?style=auto",
         "/area.png?x=128&y=-128&width=128&height=128&scale=2&style=relief"},
        {"/tiles/17/65536/65536.png?style=auto", "/area.png?width=32&height=32&scale=8&style=sprites"},
        {"/tiles/18/0/262143.png?style=auto",
         "/area.png?x=-2097152&y=2097136&width=16&height=16&scale=16&style=sprites"},
    };
    for (size_t i = 0; i < MG_COUNT(pairs); i++)
        ck_assert_msg(same_bytes(ask("%s&seed=3", pairs[i][0]), ask("%s&seed=3", pairs[i][1])), "%s",
                      pairs[i][0]);
}
END_TEST

START_TEST(every_zoom_has_its_corners_in_every_style)
{
    static const char *const styles[] = {"flat", "relief", "sprites"};
    for (int z = 0; z <= 18; z++) {
        int last = (1 << z) - 1;
        for (size_t i = 0; i < MG_COUNT(styles); i++)
            ck_assert_uint_eq(
                png_width(ask("/tiles/%d/%d/%d.png?style=%s", z, i ? last : 0, i % 2 ? 0 : last, styles[i])),
                256);
        ck_assert_int_eq(ask("/tiles/%d/0/%d.png", z, last + 1).status, MG_NOT_FOUND);
    }
}
END_TEST

START_TEST(tile_documents_point_at_pinned_tiles)
{
    const char *query = "seed=a%20b%26%7Bz%7D&preset=overmap&river_scale=1.234&style=flat";
    const char *url = NULL;
    const char *again = NULL;
    ck_assert_int_eq(
        json_unpack(json_of(ask("/tiles.json?%s", query)), "{s:[s!], s:[!]}", "tiles", &url, "vector_layers"),
        0);
    ck_assert_int_eq(json_unpack(json_of(ask("/style.json?%s", query)), "{s:{s:{s:[s]}}}", "sources", "world",
                                 "tiles", &again),
                     0);
    ck_assert_str_eq(url, again);
    const char *start = "http://maps.test/tiles/{z}/{x}/{y}.png?";
    ck_assert_mem_eq(url, start, strlen(start));
    ck_assert_mem_eq(url + strlen(start), query, strlen(query));
    reply tile = ask("/tiles/9/256/256.png?%s", url + strlen(start));
    ck_assert(tile.facts.pinned && same_key(tile, ask("/tiles/9/256/256.png?%s", query)));

    reply proxied =
        send_request((mg_request){.target = "/tiles.json", .base_url = "https://example.test/game"});
    ck_assert(!same_key(proxied, ask("/tiles.json")));
    ck_assert_ptr_nonnull(
        strstr(proxied.bytes, "\"https://example.test/game/tiles/{z}/{x}/{y}.png?seed=0&version="));
}
END_TEST

START_TEST(places_are_those_of_the_area)
{
    const char *window = "x=-300&y=-250&width=700&height=500&seed=11";
    json_t *area = json_of(ask("/area?%s", window));
    json_t *expected = json_object_get(area, "cities");
    json_array_extend(expected, json_object_get(area, "sites"));
    ck_assert_uint_gt(json_array_size(expected), 1);
    ck_assert(json_equal(json_object_get(json_of(ask("/places?%s", window)), "places"), expected));
}
END_TEST

START_TEST(every_kind_of_site_opens_its_dungeon)
{
    enum { EACH = 4 };
    json_t *opened = json_object();
    json_t *places =
        json_object_get(json_of(ask("/places?x=-4096&y=-4096&width=8192&height=8192&seed=11")), "places");
    for (size_t i = 0; i < json_array_size(places); i++) {
        json_t *place = json_array_get(places, i);
        const char *kind = json_string_value(json_object_get(place, "kind"));
        const char *target = json_string_value(json_object_get(place, "dungeon"));
        json_int_t count = json_integer_value(json_object_get(opened, kind));
        if (!target || count == EACH)
            continue;
        ck_assert_int_gt(integer_at(json_of(ask("%s", target)), "width"), 0);
        json_object_set_new(opened, kind, json_integer(count + 1));
    }
    ck_assert_uint_eq(json_object_size(opened), 9);
    json_decref(opened);
}
END_TEST

START_TEST(nearest_says_how_far_it_looked)
{
    json_t *found = json_of(ask("/nearest?kind=city"));
    ck_assert_int_eq(integer_at(found, "radius"), 4096);
    json_t *ring = json_of(ask("/nearest?kind=field&min_distance=700&radius=800"));
    json_t *cell = json_array_get(json_object_get(ring, "places"), 0);
    json_int_t x = integer_at(cell, "x");
    json_int_t y = integer_at(cell, "y");
    ck_assert(integer_at(ring, "radius") == 800 && x * x + y * y >= 700 * 700 && x * x + y * y <= 800 * 800);
    json_decref(ring);
    ck_assert_ptr_null(json_object_get(found, "detail"));

    reply none = ask("/nearest?kind=sea&preset=overmap&x=5&y=-6");
    char words[80];
    snprintf(words, sizeof words, "no sea found within %d cells of 5, -6", 1 << 21);
    ck_assert_str_eq(member_of(none, "detail"), words);
    ck_assert_ptr_nonnull(strstr(none.bytes, "\"places\":[]"));
}
END_TEST

START_TEST(a_level_is_drawn_at_a_scale_that_fits)
{
    ck_assert_uint_eq(png_width(ask("/dungeon.png")), 80 * 8);
    ck_assert_uint_eq(png_width(ask("/dungeon.png?style=sprites")), 80 * 16);
    ck_assert_uint_eq(png_width(ask("/dungeon.png?algo=walk")),
                      integer_at(json_of(ask("/dungeon?algo=walk")), "width") * 8);
    ck_assert_uint_eq(png_width(ask("/dungeon.png?algo=maze&width=1025&height=1024")), 1025 * 4);
}
END_TEST

START_TEST(large_work_is_known_before_it_starts)
{
    enum { SLOW = 10000 };
    static const struct {
        const char *target;
        bool slow;
    } rows[] = {
        {"/chunk/0/0", false},
        {"/tiles/0/0/0.png", false},
        {"/nearest?kind=city", false},
        {"/dungeon?locks=4", false},
        {"/area?width=2048&height=2048", true},
        {"/chunk/0/0.png?scale=16", true},
        {"/dungeon.dd2vtt?width=256&height=256", true},
        {"/dungeon?width=2048&height=2048", true},
        {"/dungeon?algo=wfc&width=256&height=256", true},
        {"/dungeon?algo=jigsaw&columns=256&rows=256", true},
        {"/dungeon?vaults=1000", true},
    };
    for (size_t i = 0; i < MG_COUNT(rows); i++) {
        mg_error error;
        mg_job *job = NULL;
        ASSERT_OK(mg_job_open(current_catalog(), &(mg_request){.target = rows[i].target}, &job, &error));
        ck_assert_msg((mg_job_describe(job)->cost >= SLOW) == rows[i].slow, "%s", rows[i].target);
        mg_job_close(job);
    }
}
END_TEST

/* Writes a value from /algorithms as a client would. */
static void add_value(mg_buffer *query, const char *name, const json_t *value)
{
    char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    mg_query_add(query, name, json_is_string(value) ? json_string_value(value) : text);
    free(text);
}

static bool same_tiles_with(mg_buffer *target, const char *plain)
{
    mg_buffer_add(target, "", 1);
    bool same = same_tiles(send_request((mg_request){.target = target->bytes}), ask("%s", plain));
    mg_buffer_free(target);
    return same;
}

START_TEST(the_described_defaults_and_presets_are_the_real_ones)
{
    json_t *tables = json_of(ask("/algorithms"));
    size_t i = 0;
    json_t *item = NULL;
    char plain[80];
    json_array_foreach(json_object_get(tables, "algorithms"), i, item)
    {
        snprintf(plain, sizeof plain, "/dungeon?algo=%s", json_string_value(json_object_get(item, "name")));
        mg_buffer target = {0};
        mg_buffer_text(&target, plain);
        add_value(&target, "pack", json_object_get(item, "pack"));
        size_t j = 0;
        json_t *param = NULL;
        json_array_foreach(json_object_get(item, "params"), j, param) add_value(
            &target, json_string_value(json_object_get(param, "name")), json_object_get(param, "default"));
        ck_assert_msg(same_tiles_with(&target, plain), "%s", plain);
    }
    ck_assert(i > 0 && !mg_algorithms[i]);

    json_array_foreach(json_object_get(json_object_get(tables, "world"), "presets"), i, item)
    {
        snprintf(plain, sizeof plain, "/chunk/0/0?preset=%s",
                 json_string_value(json_object_get(item, "name")));
        mg_buffer target = {0};
        mg_buffer_text(&target, "/chunk/0/0?");
        const char *name = NULL;
        json_t *value = NULL;
        json_object_foreach(json_object_get(item, "values"), name, value) add_value(&target, name, value);
        add_value(&target, "pack", json_object_get(item, "pack"));
        ck_assert_msg(same_tiles_with(&target, plain), "%s", plain);
    }
    ck_assert_uint_eq(i, MG_PRESET_COUNT);
}
END_TEST

START_TEST(no_route_hides_a_parameter_of_its_generator)
{
    for (int i = 0; i < MG_ROUTE_COUNT; i++) {
        const mg_route *route = mg_routes[i];
        ck_assert_ptr_nonnull(mg_route_name(i));
        for (const mg_route_param *const *row = route->params; row && *row; row++) {
            const char *name = (*row)->param.name;
            if (route->generator == &mg_world_generator)
                EXPECT(mg_param_find(mg_world_params, MG_SETTING_COUNT, name) < 0, "%s", name);
            for (size_t a = 0; route->generator == &mg_level_generator && mg_algorithms[a]; a++) {
                const mg_param *params[MG_DUNGEON_MAX_PARAMS];
                for (size_t p = mg_algorithm_params(mg_algorithms[a], params); p-- > 0;)
                    EXPECT(strcmp(params[p]->name, name) != 0, "%s", name);
            }
        }
    }
}
END_TEST

START_TEST(embedded_files_are_served_as_they_are)
{
    for (const mg_asset *file = mg_viewer_files; file->name; file++) {
        reply answer = ask("/%s?utm_source=x", file->name);
        ck_assert_msg(answer.size == file->size && memcmp(answer.bytes, file->bytes, file->size) == 0, "%s",
                      file->name);
        ck_assert_str_ne(answer.media_type, "application/octet-stream");
        if (strcmp(file->name, "index.html") == 0)
            ck_assert(same_bytes(ask("/"), answer));
    }
    ck_assert_ptr_nonnull(strstr(ask("/openapi.yaml").bytes, "openapi: 3.1.0"));
    ck_assert_ptr_nonnull(strstr(ask("/openapi.yaml").bytes, "\n  version: " MG_RELEASE "\n"));
    ck_assert_str_eq(member_of(ask("/health"), "status"), "ok");

    const char *image = NULL;
    int width = 0;
    ck_assert_int_eq(json_unpack(json_of(ask("/dungeon.tmj")), "{s:[{s:s, s:i}]}", "tilesets", "image",
                                 &image, "imagewidth", &width),
                     0);
    ck_assert_uint_eq(png_width(ask("/%s", image)), width);
}
END_TEST

TEST_MAIN(large_work_is_known_before_it_starts, close_tiles_are_windows_of_the_world,
          every_zoom_has_its_corners_in_every_style, tile_documents_point_at_pinned_tiles,
          places_are_those_of_the_area, every_kind_of_site_opens_its_dungeon, nearest_says_how_far_it_looked,
          a_level_is_drawn_at_a_scale_that_fits, the_described_defaults_and_presets_are_the_real_ones,
          no_route_hides_a_parameter_of_its_generator, embedded_files_are_served_as_they_are)

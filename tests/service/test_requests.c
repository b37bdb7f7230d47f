/* From a URL or a body to a key, or to a refusal. */
#include "asking.h"

#include <libdeflate.h>

START_TEST(equivalent_urls_share_a_key_and_a_reply)
{
    static const char *const pairs[][2] = {
        {"/chunk/1/-2", "/CHUNK/1.0/-2.0.JSON?Seed=0&PRESET=Continents&_=%zz&&"},
        {"/chunk/1/-2", "/area?x=180&y=-360&width=180&height=180"},
        {"/chunk/1/-2", "http://example.test:1/chunk/%31/%2D2?x=1"},
        {"/chunk/1/-2", "localhost:8080/chunk/1/-2?_=http://a/b"},
        {"/chunk/0/0?seed=7", "/chunk/0/0?seed=007.00&%73eed=%2B7"},
        {"/chunk/0/0?seed=a+b", "/chunk/0/0?seed=a%20b"},
        {"/chunk/0/0.png", "/chunk/0/0?format=png&scale=1&style=flat"},
        {"/chunk/0/0.txt", "/chunk/0/0.txt?format=png"},
        {"/chunk/0/0?include=autotile,elevation", "/chunk/0/0?include=elevation%2Cautotile"},
        {"/chunk/0/0?include=autotile,elevation", "/chunk/0/0/?include=elevation&include=autotile"},
        {"/dungeon?algo=cave", "/dungeon/?algo=cave"},
        {"/chunk/0/0?river_scale=1.234", "/chunk/0/0?river_scale=1.23400&RIVER_SCALE=1.234"},
        {"/dungeon?algo=walk", "/dungeon.json?rooms=10&algo=WALK&pack=grove&vaults=0"},
        {"/dungeon.png?algo=cave", "/dungeon.png?algo=cave&scale=8&width=80"},
        {"/tiles/15/16384/16384.png", "/tiles/15/16384/16384.png?style=relief"},
        {"/tiles/16/32768/32768.png", "/tiles/16/32768/32768.png?style=sprites"},
        {"/tiles/14/8192/8192.png", "/tiles/14/8192/8192.png?style=sprites"},
        {"/nearest?kind=city", "/nearest?limit=1&y=0&x=-0&kind=City"},
        {"/openapi.yaml", "/openapi.yaml?anything=%"},
    };
    for (size_t i = 0; i < MG_COUNT(pairs); i++) {
        reply a = ask("%s", pairs[i][0]);
        reply b = ask("%s", pairs[i][1]);
        ck_assert_msg(same_key(a, b) && same_bytes(a, b), "%s", pairs[i][1]);
    }
}
END_TEST

START_TEST(different_requests_have_different_keys)
{
    static const char *const targets[] = {
        "/chunk/0/0",
        "/chunk/0/1",
        "/chunk/1/0",
        "/chunk/-1/0",
        "/chunk/0/0.txt",
        "/chunk/0/0.png",
        "/chunk/0/0.png?scale=2",
        "/chunk/0/0.png?style=relief",
        "/chunk/0/0?include=autotile",
        "/chunk/0/0?seed=-1",
        "/chunk/0/0?seed=18446744073709551615",
        "/chunk/0/0?seed=a",
        "/chunk/0/0?seed=A",
        "/chunk/0/0?preset=overmap",
        "/chunk/0/0?river_scale=1.234",
        "/area?width=180&height=179",
        "/places?width=180&height=180",
        "/nearest?kind=city",
        "/nearest?kind=site",
        "/nearest?kind=city&limit=2",
        "/tiles/1/0/0.png",
        "/tiles/2/0/0.png",
        "/tiles/1/0/0.png?style=flat",
        "/tiles.json",
        "/tiles.json?style=flat",
        "/style.json",
        "/dungeon",
        "/dungeon?width=81",
        "/dungeon?algo=walk",
        "/dungeon?algo=walk&rooms=11",
        "/dungeon?algo=fixed",
        "/dungeon.png",
        "/dungeon.png?style=sprites&scale=8",
        "/algorithms",
        "/openapi.yaml",
        "/tileset.png",
    };
    reply replies[MG_COUNT(targets)];
    for (size_t i = 0; i < MG_COUNT(targets); i++) {
        replies[i] = ask("%s", targets[i]);
        for (size_t j = 0; j < i; j++)
            EXPECT(!same_key(replies[i], replies[j]), "%s and %s", targets[i], targets[j]);
    }
}
END_TEST

START_TEST(refusals_name_the_parameter_and_what_it_accepts)
{
    static const struct {
        const char *target;
        mg_status status;
        const char *words;
    } rows[] = {
        {"/chunk/a/0", MG_INVALID, "x must be an integer from -2147483648 to 2147483647, not \"a\""},
        {"/chunk/0/2147483648", MG_INVALID, "y must be an integer from"},
        {"/chunk/0/0?x=1", MG_INVALID, "x is given twice"},
        {"/chunk/0/0?seed=1&seed=2", MG_INVALID, "seed is given twice"},
        {"/chunk/0/0?river_scale=1&river_scale=1.234", MG_INVALID, "river_scale is given twice"},
        {"/chunk/0/0?version=a&version=b", MG_INVALID, "version is given twice"},
        {"/chunk/0/0?sede=1", MG_INVALID, "\"sede\" (did you mean seed?); /chunk/{x}/{y} takes x, y, seed"},
        {"/chunk/0/0?forest=1", MG_INVALID, "(did you mean forest"},
        {"/chunk/0/0?style=relief", MG_INVALID, "style is for format png"},
        {"/dungeon.tmx?scale=2", MG_INVALID, "scale is for format png"},
        {"/chunk/0/0.png?include=autotile", MG_INVALID, "ask for json or bin"},
        {"/places?width=9&height=9&kind=city,laek", MG_INVALID, "(did you mean lake?)"},
        {"/area.png?width=4098&height=9&style=height", MG_INVALID, "width must be at most 4097"},
        {"/area?width=9&height=9&zoom=3", MG_INVALID, "zoom is for format png"},
        {"/area.geojson?x=2097152&width=1&height=1", MG_INVALID, "where the web tiles end"},
        {"/style.json?theme=dark&style=flat", MG_INVALID, "does not go with theme"},
        {"/chunk/0/0?riverscale=1", MG_INVALID, "(did you mean river_scale?)"},
        {"/chunk/0/0?preset=overmpa", MG_INVALID,
         "one of continents, overmap, archipelago, realms, island, not \"overmpa\" (did you mean overmap?)"},
        {"/chunk/0/0.png?style=sprite", MG_INVALID,
         "one of flat, relief, sprites, not \"sprite\" (did you mean sprites?)"},
        {"/chunk/0/0.gif", MG_INVALID, "format must be one of json, png"},
        {"/chunk/0/0.dd2vtt", MG_INVALID, "format dd2vtt is for /dungeon only"},
        {"/chunk/0/0?seed=", MG_INVALID, "seed must be an integer or text of 1 to 256 bytes"},
        {"/chunk/0/0?seed=%ff", MG_INVALID, "seed must be an integer or UTF-8 text"},
        {"/chunk/0/0?seed=1%002", MG_INVALID, "seed: a % must begin an escape"},
        {"/chunk/0/0?seed=5%", MG_INVALID, "seed: a % must begin an escape"},
        {"/chunk/0/0?seed=%4", MG_INVALID, "seed: a % must begin an escape"},
        {"/chunk/0/0?seed=level#1", MG_INVALID, "a # in a URL must be written %23"},
        {"/chunk/0/0.png?scale=46", MG_INVALID, "a scale of at most 45"},
        {"/chunk/0/0?version=0-0000", MG_WRONG_VERSION, "version must be "},
        {"/area?width=5", MG_INVALID, "height is missing: height must be an integer from 1 to"},
        {"/area?width=2049&height=1", MG_INVALID, "width must be an integer from 1 to 2048"},
        {"/area?x=386547056639&width=2&height=1", MG_INVALID, "x + width must be at most 386547056640"},
        {"/places?y=386547056639&width=1&height=2", MG_INVALID, "y + height must be at most"},
        {"/nearest", MG_INVALID, "kind is missing. What to look for"},
        {"/nearest?kind=city&radius=5000", MG_INVALID, "radius must be at most 4096 for city"},
        {"/nearest?kind=sea&radius=50&min_distance=51", MG_INVALID,
         "min_distance must be at most the radius, 50"},
        {"/nearest?kind=cty", MG_INVALID, "not \"cty\" (did you mean city?)"},
        {"/dungeon?algo=caev", MG_INVALID, "(did you mean cave?)"},
        {"/dungeon?algo=walk&width=9", MG_INVALID, "\"width\"; algo=walk takes algo, seed"},
        {"/dungeon?algo=jigsaw&locks=1", MG_INVALID, "generation, pack, format"},
        {"/chunk/0/0?generation=1&preset=realms", MG_INVALID, "preset realms needs generation=2"},
        {"/dungeon?algo=walk&rooms=-1", MG_INVALID, "rooms must be an integer from"},
        {"/dungeon?pack=../castle", MG_INVALID, "pack must be one of"},
        {"/dungeon?include=elevation", MG_INVALID, "include must be a comma-separated list of autotile, not"},
        {"/dungeon.png?style=relief", MG_INVALID, "style must be one of flat, sprites"},
        {"/dungeon.png?algo=walk&rooms=1000&scale=64", MG_INVALID, "a scale of at most"},
        {"/tiles/19/0/0.png", MG_NOT_FOUND, "z must be an integer from 0 to 18"},
        {"/tiles/3/8/0.png", MG_NOT_FOUND, "x must be from 0 to 7 at zoom 3"},
        {"/tiles/3/0/-1.png", MG_NOT_FOUND, "y must be"},
        {"/tiles/3/x/0.png", MG_INVALID, "x must be an integer"},
        {"/tiles/3/0/0.jpg", MG_NOT_FOUND, "/tiles/{z}/{x}/{y}.png"},
        {"/dungeons", MG_NOT_FOUND, "(did you mean /dungeon?)"},
        {"/chunk/0/0/0", MG_NOT_FOUND, "the routes are /chunk/{x}/{y}, "},
        {"/../openapi.yaml", MG_NOT_FOUND, "no route"},
    };
    for (size_t i = 0; i < MG_COUNT(rows); i++)
        expect_refusal(ask("%s", rows[i].target), rows[i].status, rows[i].words);
    expect_refusal(post("/chunk/0/0", "{}"), MG_WRONG_METHOD, "takes GET");
}
END_TEST

START_TEST(seeds_are_exact_and_echoed)
{
    static const char *const rows[][2] = {
        {"9007199254740992", "9007199254740992"},
        {"9007199254740993", "9007199254740993"},
        {"18446744073709551615", "18446744073709551615"},
        {"18446744073709551616", "18446744073709551616"},
        {"-9223372036854775808", "-9223372036854775808"},
        {"-9223372036854775809", "-9223372036854775809"},
        {"-0", "0"},
        {"3.0", "3"},
        {"3.5", "3.5"},
        {"3.", "3."},
        {"0x10", "0x10"},
        {"-", "-"},
        {"caf%C3%A9+%22%3C%0A", "café \"<\n"},
    };
    reply replies[MG_COUNT(rows)];
    for (size_t i = 0; i < MG_COUNT(rows); i++) {
        replies[i] = ask("/dungeon?algo=walk&seed=%s", rows[i][0]);
        ck_assert_str_eq(member_of(replies[i], "seed"), rows[i][1]);
        for (size_t j = 0; j < i; j++)
            EXPECT(!same_tiles(replies[i], replies[j]), "%s and %s", rows[i][0], rows[j][0]);
    }
    ck_assert(same_tiles(ask("/dungeon?algo=walk&seed=-1"), replies[2]));
    ck_assert_int_eq(ask("/dungeon?seed=x%0255d", 0).status, MG_OK);
    expect_refusal(ask("/dungeon?seed=x%0256d", 0), MG_INVALID, "1 to 256 bytes, not of 257");
}
END_TEST

START_TEST(accept_chooses_when_nothing_else_does)
{
    static const char *const rows[][3] = {
        {"/dungeon", "*/*", "application/json"},
        {"/dungeon", "IMAGE/PNG", "image/png"},
        {"/dungeon", "image/avif,image/webp,image/*,*/*;q=0.8", "image/png"},
        {"/dungeon", "text/html,application/xml;q=0.9,image/png,*/*;q=0.8", "application/json"},
        {"/dungeon", "application/json, text/plain, */*", "application/json"},
        {"/dungeon", "application/json ; x=y ; Q=0.5, text/plain;q=0.6", "text/plain; charset=utf-8"},
        {"/dungeon", "text/plain, */*", "text/plain; charset=utf-8"},
        {"/dungeon", "application/*;q=0, */*", "image/png"},
        {"/dungeon", "video/mp4;;, ,;q=", "application/json"},
        {"/dungeon?format=bin", "image/png", "application/octet-stream"},
        {"/dungeon.json", "image/png", "application/json"},
    };
    for (size_t i = 0; i < MG_COUNT(rows); i++) {
        reply answer = send_request((mg_request){.target = rows[i][0], .accept = rows[i][1]});
        ck_assert_msg(strcmp(answer.media_type, rows[i][2]) == 0, "%s gave %s", rows[i][1],
                      answer.media_type);
    }
}
END_TEST

START_TEST(only_text_is_gzipped)
{
    reply plain = ask("/dungeon");
    reply packed = send_request((mg_request){.target = "/dungeon", .gzip = true});
    ck_assert(packed.gzipped && !plain.gzipped && !same_key(plain, packed));
    char *unpacked = malloc(plain.size);
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    ck_assert_int_eq(
        libdeflate_gzip_decompress(inflater, packed.bytes, packed.size, unpacked, plain.size, NULL), 0);
    ck_assert_mem_eq(unpacked, plain.bytes, plain.size);
    libdeflate_free_decompressor(inflater);
    free(unpacked);

    reply picture = send_request((mg_request){.target = "/dungeon.png", .gzip = true});
    ck_assert(!picture.gzipped && same_key(picture, ask("/dungeon.png")));
    mg_request posted = {.target = "/dungeon", .body = "{\"format\":\"png\"}", .body_size = 16, .gzip = true};
    ck_assert(same_bytes(send_request(posted), picture));
}
END_TEST

START_TEST(a_body_says_what_a_query_says)
{
    static const char *const rows[][3] = {
        {"/dungeon", "", "/dungeon"},
        {"/dungeon", "\xef\xbb\xbf{\"pack\": null, \"rules\": null, \"_note\": {}}\r\n", "/dungeon"},
        {"/dungeon", "{\"ALGO\": \"walk\", \"rooms\": 4.0, \"seed\": 1e3}",
         "/dungeon?algo=walk&rooms=4&seed=1000"},
        {"/dungeon", "{\"seed\":18446744073709551615,\"width\":20}",
         "/dungeon?seed=18446744073709551615&width=20"},
        {"/dungeon", "{\"seed\": -9007199254740993}", "/dungeon?seed=-9007199254740993"},
        {"/dungeon", "{\"seed\": \"a+b%20\", \"include\": [\"autotile\"]}",
         "/dungeon?seed=a%2Bb%2520&include=autotile"},
        {"/dungeon.txt?seed=5", "{\"algo\": \"jigsaw\", \"pack\": \"grove\", \"seed\": 5}",
         "/dungeon.txt?algo=jigsaw&seed=5"},
    };
    for (size_t i = 0; i < MG_COUNT(rows); i++)
        ck_assert_msg(same_bytes(post(rows[i][0], rows[i][1]), ask("%s", rows[i][2])), "%s", rows[i][1]);
    ck_assert(!same_key(post("/dungeon", "{\"seed\":1}"), post("/dungeon", "{\"seed\":2}")));
    ck_assert(!same_key(post("/dungeon?seed=1", "{}"), post("/dungeon?seed=2", "{}")));
    ck_assert(!same_key(post("/dungeon", "{}"), post("/dungeon.txt", "{}")));
}
END_TEST

START_TEST(a_bad_body_is_refused_by_its_cause)
{
    static const char *const rows[][2] = {
        {"{\n\"seed\": }", "the body must be a JSON object: line 2, column 9"},
        {"seed=1", "the body must be a JSON object: line 1"},
        {"[]", "not an array"},
        {"{\"seed\": 1, \"seed\": 1}", "duplicate"},
        {"{\"seed\": 1, \"SEED\": 2}", "seed is given twice"},
        {"{\"seed\": 1e18}", "may have lost digits"},
        {"{\"seed\": {}}", "seed must be a string, a number, true or false"},
        {"{\"width\": 20.5}", "width must be an integer from 16 to 2048, not \"20.5\""},
        {"{\"width\": 99999999999999999999}", "width must be an integer from 16 to 2048"},
        {"{\"widht\": 20}", "(did you mean width?)"},
        {"{\"rules\": 5}", "rules"},
    };
    for (size_t i = 0; i < MG_COUNT(rows); i++)
        expect_refusal(post("/dungeon", rows[i][0]), MG_INVALID, rows[i][1]);
}
END_TEST

#define CELL "{\"algo\": \"fixed\", \"pack\": {\"prefabs\": [{\"rows\": [\"#####\", \"#@.>#\", \"#####\"]}]}"

START_TEST(a_body_brings_its_own_pack_and_rules)
{
    ck_assert_str_eq(post("/dungeon.txt", CELL "}").bytes, "#####\n#@.>#\n#####\n");
    expect_refusal(post("/dungeon?pack=shaft", CELL "}"), MG_INVALID, "pack is given twice");
    ck_assert_str_ne(member_of(post("/dungeon", CELL "}"), "version"),
                     member_of(ask("/dungeon?algo=fixed"), "version"));

    json_t *level =
        json_of(post("/dungeon", CELL ", \"rules\": {\"wall\": {\"default\": 9, \"rules\": []}}}"));
    json_t *sprites = json_object_get(level, "rule_sprite");
    ck_assert_int_eq(json_integer_value(json_array_get(sprites, 0)), 9);
    ck_assert_int_eq(json_integer_value(json_array_get(sprites, 7)), -1);
}
END_TEST

static reply post_repeated(const char *head, const char *item, int count, const char *tail)
{
    mg_buffer body = {0};
    mg_buffer_text(&body, head);
    for (int i = 0; i < count; i++)
        mg_buffer_text(&body, item);
    mg_buffer_add(&body, tail, strlen(tail) + 1);
    reply answer = post("/dungeon", body.bytes);
    mg_buffer_free(&body);
    return answer;
}

START_TEST(a_body_of_too_many_values_is_refused_part_way)
{
    /* None of these is closed, so a parser that reached the end would have another complaint. */
    static const char *const items[] = {"{},", "[],", "0,", "\"\","};
    for (size_t i = 0; i < MG_COUNT(items); i++)
        expect_refusal(post_repeated("{\"_\": [", items[i], 1300000, ""), MG_TOO_LARGE,
                       "too many JSON values");
    ck_assert_int_eq(post_repeated("{\"_\": [", "{},", 100000, "0]}").status, MG_OK);
    ck_assert_int_eq(post_repeated("{\"_\": [", "0,", 199998, "0]}").status, MG_OK);
    ck_assert_int_eq(post_repeated("{\"_\": \"", "\\\"{[,", 200000, "\"}").status, MG_OK);
}
END_TEST

START_TEST(a_room_size_that_is_left_out_gives_way)
{
    static const char *const algorithms[] = {"rooms", "bsp", "digger", "walk"};
    for (size_t i = 0; i < MG_COUNT(algorithms); i++) {
        const char *algo = algorithms[i];
        ck_assert(same_bytes(ask("/dungeon?algo=%s&min_room=13", algo),
                             ask("/dungeon?algo=%s&min_room=13&max_room=13", algo)));
        ck_assert(same_bytes(ask("/dungeon?algo=%s&max_room=3", algo),
                             ask("/dungeon?algo=%s&min_room=3&max_room=3", algo)));
        expect_refusal(ask("/dungeon?algo=%s&min_room=13&max_room=12", algo), MG_IMPOSSIBLE, "min_room (13)");
    }
    ck_assert(same_key(ask("/dungeon?min_room=6"), ask("/dungeon?min_room=6&max_room=11")));
}
END_TEST

#define PREFABS "\"prefabs\": [{\"rows\": [\"##+##\", \"#...#\", \"#####\"]}]"

START_TEST(a_pack_that_would_go_unused_is_refused)
{
    expect_refusal(post("/dungeon", "{\"pack\": {" PREFABS "}}"), MG_INVALID,
                   "algo=rooms uses a pack only for vaults; give vaults, or an algo among tree, fixed");
    expect_refusal(ask("/dungeon?algo=cave&pack=castle"), MG_INVALID,
                   "algo=cave uses a pack only for vaults");
    ck_assert(same_bytes(post("/dungeon?vaults=0", "{\"pack\": {" PREFABS "}}"), ask("/dungeon")));
    ck_assert(!same_tiles(post("/dungeon?vaults=1", "{\"pack\": {" PREFABS "}}"), ask("/dungeon")));
    reply ruled = post("/dungeon", "{\"pack\": {" PREFABS ", \"rules\": {\"wall\": {\"default\": 9}}}}");
    ck_assert_ptr_nonnull(json_object_get(json_of(ruled), "rule_sprite"));
}
END_TEST

TEST_MAIN(equivalent_urls_share_a_key_and_a_reply, different_requests_have_different_keys,
          refusals_name_the_parameter_and_what_it_accepts, seeds_are_exact_and_echoed,
          accept_chooses_when_nothing_else_does, only_text_is_gzipped, a_body_says_what_a_query_says,
          a_bad_body_is_refused_by_its_cause, a_body_brings_its_own_pack_and_rules,
          a_body_of_too_many_values_is_refused_part_way, a_room_size_that_is_left_out_gives_way,
          a_pack_that_would_go_unused_is_refused)

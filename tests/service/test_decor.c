/* Decor as a request chooses it, as a pack may get it wrong, and as tabletops see it. */
#include "asking.h"

#include <stdio.h>

#define TILES                                                                                             \
    "\"tiles\": [{\"name\": \"ooze\", \"kind\": \"pool\"}, {\"name\": \"fern\", \"kind\": \"walkable\"}," \
    " {\"name\": \"hedge\", \"kind\": \"wall\"},"                                                         \
    " {\"name\": \"lamp\", \"properties\": {\"light\": {\"range\": 7, \"color\": \"#123456\"}}}]"

static reply post_decor(const char *target, const char *members)
{
    char body[1024];
    snprintf(body, sizeof body, "{\"pack\": {\"decor\": {" TILES ", %s}}}", members);
    return post(target, body);
}

static size_t count_of(const char *text, const char *word)
{
    size_t count = 0;
    for (; (text = strstr(text, word)); text++)
        count++;
    return count;
}

START_TEST(a_pack_with_no_decor_gets_the_default)
{
    ck_assert(same_key(ask("/dungeon?algo=tree&decor=50&floors=1"),
                       ask("/dungeon?algo=tree&decor=50&floors=1&pack=castle")));
    ck_assert(same_tiles(ask("/dungeon?decor=50"), ask("/dungeon?decor=50&pack=underground")));
    ck_assert(same_tiles(ask("/dungeon"), ask("/dungeon?decor=0&pack=underground")));
    expect_refusal(ask("/dungeon?pack=underground"), MG_INVALID, "give decor");
    expect_refusal(ask("/dungeon?decor=50&generation=1"), MG_INVALID, "generation");
}
END_TEST

START_TEST(the_decor_is_in_the_key_the_version_and_the_next_link)
{
    const reply few = post_decor("/dungeon?decor=50", "\"features\": {\"name\": \"fern\", \"cover\": 5}");
    const reply many = post_decor("/dungeon?decor=50", "\"features\": {\"name\": \"fern\", \"cover\": 50}");
    ck_assert(!same_key(few, many) && !same_tiles(few, many) && !json_object_get(json_of(few), "next"));
    ck_assert_str_ne(member_of(few, "version"), member_of(many, "version"));
    ck_assert(same_bytes(ask("%s", member_of(ask("/dungeon?algo=graph&decor=80&pack=ruins"), "next")),
                         ask("/dungeon?algo=graph&decor=80&pack=ruins&floor=2")));
}
END_TEST

START_TEST(each_fault_is_named)
{
    static const char *const cases[][2] = {
        {"\"wall\": \"fern\"", "decor.wall: expected a tile that is not walkable"},
        {"\"features\": [{\"name\": \"ferns\"}]", "no tile named \"ferns\""},
        {"\"features\": [{\"name\": \"ooze\", \"bridge\": \"lamp\"}]",
         "bridge: expected a tile that is walkable"},
        {"\"features\": [{\"name\": \"fern\", \"bridge\": \"fern\"}]", "needs no bridge"},
        {"\"features\": [{\"name\": \"fern\", \"shape\": \"scatter\", \"size\": 3}]", "has a size"},
        {"\"features\": [{\"name\": \"ooze\", \"size\": 33}]", "size"},
        {"\"rooms\": [{\"name\": \"a\", \"furniture\": {\"tile\": \"lamp\", \"place\": \"rows\", \"count\": "
         "2}}]",
         "take a count"},
        {"\"colour\": 1", "colour"},
    };
    for (size_t i = 0; i < MG_COUNT(cases); i++)
        expect_refusal(post_decor("/dungeon?decor=50", cases[i][0]), MG_INVALID, cases[i][1]);
    const char *too_much =
        "\"features\": [{\"name\": \"ooze\", \"cover\": 100}, {\"name\": \"fern\", \"cover\": 100},"
        " {\"name\": \"lamp\"}]";
    expect_refusal(post_decor("/dungeon?decor=50", too_much), MG_TOO_LARGE, "adds up");
}
END_TEST

START_TEST(each_lamp_is_a_light_that_no_wall_shuts_in)
{
    const char *lamps = "\"features\": {\"name\": \"lamp\", \"shape\": \"scatter\", \"cover\": 3}";
    const reply text = post_decor("/dungeon.txt?width=30&height=20&decor=100", lamps);
    json_t *lit = json_of(post_decor("/dungeon.dd2vtt?width=30&height=20&decor=100", lamps));
    json_t *lights = json_object_get(lit, "lights");
    ck_assert_uint_gt(json_array_size(lights), 0);
    ck_assert_uint_eq(json_array_size(lights), count_of(text.bytes, "&"));
    json_t *first = json_array_get(lights, 0);
    ck_assert_int_eq(json_integer_value(json_object_get(first, "range")), 7);
    ck_assert_str_eq(json_string_value(json_object_get(first, "color")), "ff123456");
    json_t *dark = json_of(ask("/dungeon.dd2vtt?width=30&height=20"));
    ck_assert(json_equal(json_object_get(lit, "line_of_sight"), json_object_get(dark, "line_of_sight")));
}
END_TEST

TEST_MAIN(a_pack_with_no_decor_gets_the_default, the_decor_is_in_the_key_the_version_and_the_next_link,
          each_fault_is_named, each_lamp_is_a_light_that_no_wall_shuts_in)

/* /roads, /route and /route.geojson. */
#include "asking.h"

static json_int_t number_of(const json_t *object, const char *name)
{
    return json_integer_value(json_object_get(object, name));
}

static json_int_t coordinate(const json_t *path, size_t index, size_t axis)
{
    return json_integer_value(json_array_get(json_array_get(path, index), axis));
}

START_TEST(a_route_along_a_listed_road_passes_its_two_ends)
{
    const json_t *roads = json_object_get(json_of(ask("/roads?seed=1&width=1&height=1")), "roads");
    const json_t *road = json_array_get(roads, json_array_size(roads) - 1);
    const json_t *path = json_object_get(road, "path");
    size_t length = (size_t)number_of(road, "length");
    ck_assert_str_eq(json_string_value(json_object_get(road, "kind")), "road");
    ck_assert_uint_eq(json_array_size(path), length + 1);

    const char *const suffixes[] = {"", ".geojson"};
    const json_t *replies[MG_COUNT(suffixes)];
    for (size_t i = 0; i < MG_COUNT(suffixes); i++)
        replies[i] =
            json_of(ask("/route%s?seed=1&from=%lld,%lld&to=%lld,%lld", suffixes[i], coordinate(path, 0, 0),
                        coordinate(path, 0, 1), coordinate(path, length, 0), coordinate(path, length, 1)));
    const json_t *via = json_object_get(replies[0], "via");
    ck_assert_int_le(number_of(replies[0], "length"), (json_int_t)length * 6 / 5);
    ck_assert_uint_eq(json_array_size(json_object_get(replies[0], "path")),
                      number_of(replies[0], "length") + 1);
    ck_assert(json_equal(json_object_get(json_array_get(via, 0), "id"), json_object_get(road, "from")));
    ck_assert(json_equal(json_object_get(json_array_get(via, json_array_size(via) - 1), "id"),
                         json_object_get(road, "to")));

    const json_t *features = json_object_get(replies[1], "features");
    ck_assert_uint_eq(json_array_size(features), 1 + json_array_size(via));
    ck_assert_int_eq(number_of(json_object_get(json_array_get(features, 0), "properties"), "cost"),
                     number_of(replies[0], "cost"));
}
END_TEST

START_TEST(a_direct_route_is_shorter_and_dearer)
{
    const json_t *by_road = json_of(ask("/route?seed=1&from=0,0&to=705,-120"));
    const json_t *direct = json_of(ask("/route?seed=1&from=0,0&to=705,-120&mode=direct"));
    ck_assert_int_lt(number_of(direct, "length"), number_of(by_road, "length"));
    ck_assert_int_gt(number_of(direct, "cost"), number_of(by_road, "cost"));
}
END_TEST

START_TEST(a_cell_is_read_as_people_write_it)
{
    ck_assert(same_bytes(ask("/route?from=0,0&to=1,0"), ask("/route?from=0%%2C0&to=1,+0")));
    ck_assert(!same_key(ask("/route?from=0,0&to=1,0"), ask("/route?from=1,0&to=0,0")));
    ck_assert_int_eq(number_of(json_of(ask("/route?from=0,0&to=0,0")), "length"), 0);
    ck_assert_int_eq(ask("/route.geojson?from=0,0&to=0,0").status, MG_OK);
}
END_TEST

START_TEST(refusals_name_their_cause)
{
    const char *const cells[] = {"5", "5,", ",5", "1,2,3", "a,b", "1.5,2", "0,386547056640"};
    for (size_t i = 0; i < MG_COUNT(cells); i++)
        expect_refusal(ask("/route?from=0,0&to=%s", cells[i]), MG_INVALID, "to must be a cell as X,Y");
    expect_refusal(ask("/route?to=0,0"), MG_INVALID, "from");
    expect_refusal(ask("/route?from=0,0&to=16000,12001"), MG_INVALID, "at most 20000 cells apart");
    expect_refusal(ask("/route?from=-386547056640,0&to=386547056639,0"), MG_INVALID,
                   "at most 20000 cells apart");
    expect_refusal(ask("/route?from=0,0&to=0,2001&mode=direct"), MG_INVALID, "at most 2000 cells apart");
    expect_refusal(ask("/route.geojson?from=9000000,0&to=9000001,0"), MG_INVALID, "where the web tiles end");
    expect_refusal(ask("/route?preset=island&from=0,0&to=9000,0"), MG_IMPOSSIBLE, "to is not walkable");
    expect_refusal(ask("/roads?width=2049&height=1"), MG_INVALID, "width");
}
END_TEST

TEST_MAIN(a_route_along_a_listed_road_passes_its_two_ends, a_direct_route_is_shorter_and_dearer,
          a_cell_is_read_as_people_write_it, refusals_name_their_cause)

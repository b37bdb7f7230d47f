/* /at, /places, /nearest and GeoJSON, as a client sees them. */
#include "asking.h"

#include <math.h>

static json_t *first_of(reply answer, const char *list)
{
    json_t *first = json_array_get(json_object_get(json_of(answer), list), 0);
    ck_assert_ptr_nonnull(first);
    return first;
}

static long long number_of(const json_t *object, const char *name)
{
    return json_integer_value(json_object_get(object, name));
}

static void expect_link_at(const json_t *thing, const char *member, const char *link)
{
    json_t *cell =
        json_of(ask("/at?preset=realms&x=%lld&y=%lld", number_of(thing, "x"), number_of(thing, "y")));
    json_t *found = json_object_get(json_object_get(cell, member), link);
    ck_assert(found && json_equal(found, json_object_get(thing, link)));
}

START_TEST(a_cell_links_to_the_level_inside_or_below_it)
{
    json_t *tavern = first_of(ask("/nearest?preset=realms&kind=tavern"), "places");
    reply corner = ask("/area?preset=realms&x=%lld&y=%lld&width=1&height=1", number_of(tavern, "x"),
                       number_of(tavern, "y"));
    expect_link_at(first_of(corner, "buildings"), "building", "interior");
    expect_link_at(first_of(ask("/nearest?preset=realms&kind=site"), "places"), "site", "dungeon");
}
END_TEST

START_TEST(the_nearest_of_a_rank_is_the_nearest_that_places_lists)
{
    static const char *const ranks[] = {"hamlet", "village", "town", "capital"};
    for (size_t i = 0; i < MG_COUNT(ranks); i++) {
        json_t *listed = json_object_get(
            json_of(ask("/places?preset=realms&kind=%s&x=-1500&y=-1500&width=4000&height=4000", ranks[i])),
            "places");
        json_t *nearest = NULL;
        long long least = 0;
        for (size_t j = 0; j < json_array_size(listed); j++) {
            json_t *city = json_array_get(listed, j);
            long long dx = number_of(city, "x") - 500;
            long long dy = number_of(city, "y") - 500;
            if (!nearest || dx * dx + dy * dy < least) {
                nearest = city;
                least = dx * dx + dy * dy;
            }
        }
        ck_assert(json_equal(
            nearest, first_of(ask("/nearest?preset=realms&kind=%s&x=500&y=500", ranks[i]), "places")));
    }
}
END_TEST

START_TEST(a_refusal_lists_each_kind_once)
{
    reply refusal = ask("/nearest?kind=cty");
    const char *park = strstr(refusal.error.detail, " park,");
    ck_assert(park && !strstr(park + 1, " park,"));
}
END_TEST

START_TEST(spaces_in_a_list_of_kinds_lose_none_of_them)
{
    reply plain = ask("/places?width=900&height=900&kind=city,site");
    ck_assert_ptr_nonnull(strstr(plain.bytes, "dungeon"));
    ck_assert(same_bytes(plain, ask("/places?width=900&height=900&kind=city%%20,%%20,site%%20")));
}
END_TEST

/* Returns how many positions there are. */
static int expect_on_the_globe(const json_t *coordinates)
{
    if (json_is_number(json_array_get(coordinates, 0))) {
        ck_assert(fabs(json_number_value(json_array_get(coordinates, 0))) <= 180 &&
                  fabs(json_number_value(json_array_get(coordinates, 1))) < 85.05113);
        return 1;
    }
    int count = 0;
    for (size_t i = 0; i < json_array_size(coordinates); i++)
        count += expect_on_the_globe(json_array_get(coordinates, i));
    return count;
}

START_TEST(geojson_reaches_the_corners_of_the_globe)
{
    enum { REACH = 1 << 21, SIDE = 200 };
    for (int corner = 0; corner < 4; corner++) {
        reply answer =
            ask("/area.geojson?preset=overmap&x=%d&y=%d&width=%d&height=%d",
                corner % 2 ? REACH - SIDE : -REACH, corner / 2 ? REACH - SIDE : -REACH, SIDE, SIDE);
        json_t *features = json_object_get(json_of(answer), "features");
        int positions = 0;
        for (size_t i = 0; i < json_array_size(features); i++)
            positions += expect_on_the_globe(
                json_object_get(json_object_get(json_array_get(features, i), "geometry"), "coordinates"));
        ck_assert_int_gt(positions, 0);
    }
}
END_TEST

START_TEST(a_least_above_its_greatest_is_refused_unless_it_was_stored)
{
    expect_refusal(ask("/at?x=0&y=0&preset=realms&city_size_max=4"), MG_INVALID,
                   "city_size_min (8) must not be more than city_size_max (4)");
    expect_refusal(ask("/at?x=0&y=0&city_size_min=30&city_size_max=24"), MG_INVALID, "city_size_max (24)");
    expect_refusal(ask("/at?x=0&y=0&flood_radius_max=2"), MG_INVALID, "flood_radius_min (3)");
    ck_assert(
        same_tiles(ask("/chunk/0/0?city_size_min=30"), ask("/chunk/0/0?city_size_min=30&city_size_max=30")));
    ck_assert(same_tiles(ask("/chunk/0/0?generation=1&city_size_min=30"),
                         ask("/chunk/0/0?generation=1&city_size_min=30&city_size_max=30")));
    mg_error error;
    ASSERT_OK(use_catalog(NULL, "{\"large\": {\"city_size_min\": 30}}", NULL, &error));
    ck_assert(same_tiles(ask("/chunk/0/0?preset=large"), ask("/chunk/0/0?preset=large&city_size_max=30")));
}
END_TEST

TEST_MAIN(a_least_above_its_greatest_is_refused_unless_it_was_stored,
          a_cell_links_to_the_level_inside_or_below_it,
          the_nearest_of_a_rank_is_the_nearest_that_places_lists, a_refusal_lists_each_kind_once,
          spaces_in_a_list_of_kinds_lose_none_of_them, geojson_reaches_the_corners_of_the_globe)

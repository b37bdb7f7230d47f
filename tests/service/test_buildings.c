/* From a building in a map, through its door and up its stairs. */
#include "asking.h"

static const char *text_in(json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static json_int_t coordinate(json_t *level, const char *point, const char *axis)
{
    return json_integer_value(json_object_get(json_object_get(level, point), axis));
}

/* Returns the number of floors. */
static int climb(json_t *building)
{
    json_t *level = json_of(ask("%s", text_in(building, "interior")));
    const char *facing = text_in(building, "facing");
    bool upright = strchr("ns", facing[0]);
    json_int_t last = json_integer_value(json_object_get(level, upright ? "height" : "width")) - 1;
    ck_assert_int_eq(coordinate(level, "start", upright ? "y" : "x"), strchr("nw", facing[0]) ? 0 : last);
    int floors = 1;
    for (; text_in(level, "next"); floors++) {
        json_t *above = json_of(ask("%s", text_in(level, "next")));
        ck_assert(json_equal(json_object_get(above, "start"), json_object_get(level, "exit")));
        ck_assert(json_equal(json_object_get(above, "legend"), json_object_get(level, "legend")));
        level = above;
    }
    return floors;
}

START_TEST(every_link_leads_to_the_door_on_the_side_that_the_building_faces)
{
    static const char *const worlds[] = {"preset=continents", "preset=realms",
                                         "pack=fantasy&city_size_max=30"};
    for (size_t w = 0; w < MG_COUNT(worlds); w++) {
        json_t *buildings = json_object_get(
            json_of(ask("/area?%s&seed=3&x=-15&y=-15&width=30&height=30", worlds[w])), "buildings");
        int insides = 0;
        int floors = 0;
        for (size_t i = 0; i < json_array_size(buildings); i++) {
            json_t *building = json_array_get(buildings, i);
            if (text_in(building, "interior")) {
                insides++;
                floors += climb(building);
            }
        }
        ck_assert_msg(insides >= 10 && floors > insides, "%s: %d insides, %d floors", worlds[w], insides,
                      floors);
    }
}
END_TEST

START_TEST(generation_1_has_doors_but_no_insides)
{
    json_t *first = json_array_get(json_object_get(json_of(ask("/chunk/0/0?generation=1")), "buildings"), 0);
    ck_assert(json_object_get(first, "entrance") && !json_object_get(first, "interior"));
    expect_refusal(ask("/dungeon?algo=building&generation=1"), MG_INVALID, "generation=2");
}
END_TEST

START_TEST(the_kind_and_the_pack_make_another_level)
{
    reply house = ask("/dungeon?algo=building");
    ck_assert(same_tiles(house, ask("/dungeon?algo=building&kind=HOUSE&preset=overmap")));
    static const char *const others[] = {"kind=shop", "preset=realms", "pack=fantasy"};
    for (size_t i = 0; i < MG_COUNT(others); i++) {
        reply other = ask("/dungeon?algo=building&%s", others[i]);
        ck_assert(!same_key(house, other) && !same_tiles(house, other));
        ck_assert_str_ne(member_of(house, "version"), member_of(other, "version"));
    }
}
END_TEST

START_TEST(a_refusal_names_its_cause)
{
    expect_refusal(ask("/dungeon?algo=building&kind=tavern"), MG_INVALID, "supermarket");
    expect_refusal(ask("/dungeon?algo=building&floor=3"), MG_IMPOSSIBLE, "floors (2)");
    expect_refusal(ask("/dungeon?algo=building&pack=castle"), MG_IMPOSSIBLE, "interiors.plans");
    expect_refusal(ask("/dungeon?kind=house"), MG_INVALID, "only for algo=building");
    expect_refusal(ask("/dungeon?algo=cave&preset=realms"), MG_INVALID, "only for algo=building");
}
END_TEST

TEST_MAIN(every_link_leads_to_the_door_on_the_side_that_the_building_faces,
          generation_1_has_doors_but_no_insides, the_kind_and_the_pack_make_another_level,
          a_refusal_names_its_cause)

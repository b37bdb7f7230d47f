/* What every plan promises of its buildings, and what the organic plan promises of each rank. */
#include "map/tile.h"
#include "world/features/cities.h"
#include "world/raster/draw.h"
#include "world/terrain/surveyor.h"
#include "worlds.h"

#include <string.h>

static const mg_point steps[4] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};

static const mg_legend_entry *terrain_at(const mg_map *map, int64_t x, int64_t y)
{
    return &map->legend->entries[map->tiles[(y - map->y) * map->width + x - map->x]];
}

static bool is_named(const mg_legend_entry *terrain, const char *name)
{
    return strcmp(terrain->name, name) == 0;
}

static bool is_walkable(const mg_legend_entry *terrain)
{
    return terrain->movement & MG_GROUND_LAYER;
}

static bool is_street(const mg_legend_entry *terrain)
{
    return is_walkable(terrain) && terrain->groups & MG_GROUP_PATH;
}

static bool is_inside_the_wall(const mg_legend_entry *terrain)
{
    return is_walkable(terrain) && !is_named(terrain, "pier");
}

/* The cells that can be reached from the map's middle over those that pass, apart from the `shut` ones. */
static const bool *flood(const mg_map *map, bool (*passes)(const mg_legend_entry *), const bool *shut)
{
    int32_t cells = map->width * map->height;
    bool *reached = MG_ZEROED(&arena, bool, cells);
    int32_t *stack = MG_TAKE(&arena, int32_t, cells);
    int32_t count = 0;
    reached[stack[count++] = cells / 2] = true;
    while (count) {
        int32_t cell = stack[--count];
        for (int side = 0; side < 4; side++) {
            mg_point at = {cell % map->width + steps[side].x, cell / map->width + steps[side].y};
            int32_t next = at.y * map->width + at.x;
            if (MG_MIN(at.x, at.y) >= 0 && MG_MAX(at.x, at.y) < map->width && !reached[next] &&
                !(shut && shut[next]) && passes(&map->legend->entries[map->tiles[next]]))
                reached[stack[count++] = next] = true;
        }
    }
    return reached;
}

static mg_map map_of(const mg_world *world, const mg_place *city)
{
    int32_t reach = mg_city_reach(city->size);
    return draw(world, (mg_window){city->x - reach, city->y - reach, 2 * reach + 1, 2 * reach + 1, 0},
                MG_WANT_LISTS);
}

static mg_places places_near(const mg_world *world, int64_t corner, int32_t size)
{
    mg_places places;
    mg_error error;
    ASSERT_OK(
        mg_world_places(world, (mg_window){corner, corner, size, size, 0}, NULL, &arena, &places, &error));
    return places;
}

static bool covers(const mg_building *b, int64_t x, int64_t y)
{
    return mg_rect_holds((mg_rect){b->x, b->y, b->width, b->height}, x, y);
}

static void check_buildings(const mg_map *map, int label)
{
    const bool *streets = flood(map, is_street, NULL);
    bool *built = MG_ZEROED(&arena, bool, map->width * map->height);
    EXPECT(map->building_overhang == 0 &&
               is_street(&map->legend->entries[map->tiles[map->width * map->height / 2]]),
           "case %d: the centre is no street", label);
    for (const mg_building *b = map->buildings; b && b < map->buildings + map->building_count; b++) {
        int64_t x = b->entrance.x;
        int64_t y = b->entrance.y;
        EXPECT(mg_rect_covers((mg_rect){map->x, map->y, map->width, map->height},
                              (mg_rect){b->x, b->y, b->width, b->height}),
               "case %d: %s is out of reach", label, b->id);
        EXPECT(!covers(b, x, y) && covers(b, x - steps[b->facing].x, y - steps[b->facing].y),
               "case %d: the %s %s does not face its entrance", label, b->kind, b->id);
        EXPECT(streets[(y - map->y) * map->width + x - map->x], "case %d: the %s %s is cut off", label,
               b->kind, b->id);
        EXPECT(!b->floor_plan || !is_walkable(terrain_at(map, b->x, b->y)),
               "case %d: open ground has an inside", label);
        for (int32_t i = 0; i < b->width * b->height; i++) {
            int64_t cell = (b->y + i / b->width - map->y) * map->width + b->x + i % b->width - map->x;
            EXPECT(!built[cell], "case %d: the %s %s overlaps another", label, b->kind, b->id);
            EXPECT(!b->floor_plan || &map->legend->entries[map->tiles[cell]] == terrain_at(map, b->x, b->y),
                   "case %d: the %s %s is broken", label, b->kind, b->id);
            built[cell] = true;
        }
    }
}

START_TEST(every_building_is_whole_and_faces_a_street_that_leads_to_the_centre)
{
    mg_rng rng = {5};
    int cities = 0;
    for (int i = 0; i < rounds(60); i++) {
        mg_world world = i % 2 ? random_world(&rng) : world_of(i / 2 % MG_PRESET_COUNT, (uint64_t)i);
        if (i % 4 == 1)
            world.content = builtin_content("fantasy");
        int32_t size = 5 * world.settings[MG_SET_CITY_SPACING];
        mg_places places = places_near(&world, i % 3 ? -size / 2 : 2000000000LL * MG_CHUNK_SIZE, size);
        for (size_t n = 0; n < places.count && places.items[n].rank; n++, cities++) {
            const mg_place *city = &places.items[n];
            mg_map map = map_of(&world, city);
            check_buildings(&map, i);
        }
        tidy();
    }
    ck_assert_int_gt(cities, 250);
}
END_TEST

static size_t count_kind(const mg_map *map, const char *kind)
{
    size_t count = 0;
    for (size_t i = 0; i < map->building_count; i++)
        count += strcmp(map->buildings[i].kind, kind) == 0;
    return count;
}

static size_t count_terrain(const mg_map *map, const char *name)
{
    size_t count = 0;
    for (int32_t cell = 0; cell < map->width * map->height; cell++)
        count += is_named(&map->legend->entries[map->tiles[cell]], name);
    return count;
}

static bool is_masonry(const mg_map *map, int32_t cell)
{
    const mg_legend_entry *terrain = &map->legend->entries[map->tiles[cell]];
    return is_named(terrain, "town_wall") || is_named(terrain, "stronghold");
}

/* Whether the only ways out of it are streets between towers, or along the shore. */
static bool is_enclosed(const mg_map *map)
{
    int32_t cells = map->width * map->height;
    bool *shut = MG_ZEROED(&arena, bool, cells);
    for (int32_t cell = map->width + 1; cell < cells - map->width - 1; cell++)
        for (int i = 0; i < 9 && is_street(&map->legend->entries[map->tiles[cell]]); i++)
            shut[cell] |= is_masonry(map, cell + (i / 3 - 1) * map->width + i % 3 - 1);
    const bool *reached = flood(map, is_inside_the_wall, shut);
    for (int32_t i = 0; i < map->width; i++)
        if (reached[i] || reached[cells - 1 - i] || reached[i * map->width] ||
            reached[cells - 1 - i * map->width])
            return false;
    return true;
}

START_TEST(a_home_in_the_realms_is_a_walled_capital_and_usually_by_water)
{
    enum { SEEDS = 60 };
    int castles = 0, enclosed = 0, ports = 0, bridged = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        mg_world world = world_of(REALMS, seed);
        const mg_place *home = places_near(&world, 0, 1).items;
        ck_assert_str_eq(home->rank, "capital");
        mg_map map = map_of(&world, home);
        EXPECT(count_kind(&map, "wall_tower") >= 4 && count_kind(&map, "gate_tower") >= 2 &&
                   count_terrain(&map, "plaza") >= 20 && map.building_count >= 150,
               "seed %d: a poor capital", (int)seed);
        castles += count_kind(&map, "keep") == 1;
        enclosed += is_enclosed(&map);
        ports += count_terrain(&map, "quay") >= 10 && count_terrain(&map, "pier") >= 3;
        bridged += count_terrain(&map, "bridge") > 0;
        tidy();
    }
    ck_assert_int_ge(castles, SEEDS - 2);
    ck_assert_int_ge(enclosed, SEEDS * 3 / 4);
    ck_assert_int_ge(ports, SEEDS / 4);
    ck_assert_int_ge(bridged, SEEDS / 3);
}
END_TEST

/* Even with roads and trails off, a landmark may have its trail, whose bridges are not the plan's. */
START_TEST(a_street_crosses_a_river_and_does_not_bridge_along_its_bank)
{
    int across = 0;
    int along = 0;
    for (uint64_t seed = 0; seed < 60; seed++) {
        mg_world world = world_of(ISLAND, seed);
        world.settings[MG_SET_ROADS] = world.settings[MG_SET_TRAILS] = false;
        mg_map map = map_of(&world, places_near(&world, 0, 1).items);
        const int32_t axes[2] = {1, map.width};
        for (int32_t i = 2 * map.width; i < 2 * map.width * (map.height - 1); i++) {
            const uint8_t *tile = map.tiles + i / 2;
            int32_t step = axes[i % 2];
            int32_t aside = axes[1 - i % 2];
            if (tile[-step] != MG_BRIDGE || tile[0] != MG_BRIDGE || tile[step] != MG_BRIDGE)
                continue;
            bool afloat = tile[-aside] == MG_RIVER && tile[aside] == MG_RIVER;
            across += afloat;
            along += !afloat;
        }
        tidy();
    }
    ck_assert_msg(across > 50 && along * 20 < across, "%d cells across, %d along", across, along);
}
END_TEST

START_TEST(each_rank_is_larger_than_the_last_and_has_its_own_buildings)
{
    static const char *const marks[MG_CITY_RANK_COUNT] = {"cottage", "chapel", "town_hall", "cathedral"};
    size_t cities[MG_CITY_RANK_COUNT] = {0}, buildings[MG_CITY_RANK_COUNT] = {0},
           marked[MG_CITY_RANK_COUNT] = {0};
    for (uint64_t seed = 0; seed < 4; seed++) {
        mg_world world = world_of(REALMS, seed);
        mg_places places = places_near(&world, -1500, 3000);
        for (size_t n = 0; n < places.count && places.items[n].rank; n++) {
            const mg_place *city = &places.items[n];
            mg_city_rank rank = mg_city_rank_of(&world.content->cities, city->size);
            mg_map map = map_of(&world, city);
            EXPECT(map.building_count >= 2, "seed %d: %s is empty", (int)seed, city->id);
            EXPECT(rank >= MG_TOWN || !count_terrain(&map, "town_wall"), "seed %d: %s is walled", (int)seed,
                   city->id);
            cities[rank]++;
            buildings[rank] += map.building_count;
            marked[rank] += count_kind(&map, marks[rank]) > 0;
        }
        tidy();
    }
    for (int rank = 0; rank < MG_CITY_RANK_COUNT; rank++) {
        ck_assert_msg(cities[rank] >= 8 && marked[rank] * 10 >= cities[rank] * 9, "%zu of %zu have a %s",
                      marked[rank], cities[rank], marks[rank]);
        ck_assert_msg(rank == 0 ||
                          2 * buildings[rank] / cities[rank] > 3 * buildings[rank - 1] / cities[rank - 1],
                      "%zu buildings in %zu of rank %d", buildings[rank], cities[rank], rank);
    }
}
END_TEST

static bool is_square_of(const mg_map *map, int32_t x, int32_t y, uint8_t tile)
{
    for (int i = 0; i < 9; i++)
        if (map->tiles[(y + i / 3) * map->width + x + i % 3] != tile)
            return false;
    return true;
}

/* A site or a landmark may cut into the odd one. */
START_TEST(no_field_is_a_scrap)
{
    int32_t cells = 0;
    int32_t scraps = 0;
    for (uint64_t seed = 0; seed < 12; seed++) {
        mg_world world = world_of(REALMS, seed);
        const mg_city_style *style = &world.content->cities;
        mg_map map = around_origin(&world, 400, 0);
        for (int32_t y = 2; y < map.height - 2; y++) {
            for (int32_t x = 2; x < map.width - 2; x++) {
                uint8_t tile = map.tiles[y * map.width + x];
                bool is_crop = memchr(style->crops, tile, (size_t)style->crop_count);
                bool roomy = !is_crop;
                for (int i = 0; i < 9 && !roomy; i++)
                    roomy = is_square_of(&map, x - i % 3, y - i / 3, tile);
                cells += is_crop;
                scraps += !roomy;
            }
        }
        tidy();
    }
    ck_assert_msg(cells > 30000 && scraps * 1000 < cells, "%d of %d cells", scraps, cells);
}
END_TEST

START_TEST(the_list_of_buildings_is_the_maps_without_the_land)
{
    mg_rng rng = {9};
    size_t overhanging = 0;
    for (int i = 0; i < 50; i++) {
        mg_world world = world_of(i % MG_PRESET_COUNT, (uint64_t)i);
        mg_window window = {mg_rng_between(&rng, -12, 6), 0, 25, 9, 0};
        window.y = mg_rng_between(&rng, -12, 6);
        mg_map map = draw(&world, window, MG_WANT_LISTS);
        mg_map whole = around_origin(&world, 120, MG_WANT_LISTS);
        mg_buildings listed;
        mg_error error;
        mg_survey survey;
        ASSERT_OK(mg_survey_begin(&survey, &world, NULL, &arena, &error));
        ck_assert(mg_draw_buildings(&survey, window, &listed));
        size_t touching = 0;
        for (const mg_building *b = whole.buildings; b && b < whole.buildings + whole.building_count; b++)
            touching += mg_rect_meets((mg_rect){b->x, b->y, b->width, b->height},
                                      (mg_rect){window.x, window.y, 25, 9});
        ck_assert_uint_eq(listed.count, touching);
        ck_assert_uint_eq(listed.count, map.building_count + map.building_overhang);
        for (size_t b = 0; b < listed.count; b++)
            ck_assert_str_eq(listed.items[b].id, map.buildings[b].id);
        overhanging += map.building_overhang;
        tidy();
    }
    ck_assert_uint_gt(overhanging, 30);
}
END_TEST

/* JSON with ' for ". NULL, with the reason in `error`, if the pack is refused. */
static const mg_content *content_of(const char *text, mg_error *error)
{
    char *copy = mg_arena_text(&arena, text);
    for (char *at = copy; (at = strchr(at, '\''));)
        *at = '"';
    json_t *json = json_loads(copy, 0, NULL);
    ck_assert_msg(json, "%s", copy);
    const mg_pack *pack = NULL;
    mg_status status = mg_pack_from_json(json, &arena, &pack, error);
    json_decref(json);
    return status == MG_OK ? mg_pack_world(pack) : NULL;
}

START_TEST(a_pack_with_any_sizes_in_any_zones_keeps_the_promises)
{
    static const char *const zones[] = {"citadel", "quay_end", "harbor",    "riverside", "plaza_side",
                                        "center",  "park",     "homes",     "suburb",    "farm",
                                        "plaza",   "wall",     "gate_side", "gate",      "mooring"};
    mg_rng rng = {11};
    size_t buildings = 0;
    for (int i = 0; i < rounds(30); i++) {
        char text[4000];
        int used = snprintf(text, sizeof text,
                            "{'extends': 'fantasy', 'world': {'cities': {'plan': '%s', 'ranks': {'village': "
                            "0, 'town': %d, 'capital': %d}},"
                            "'buildings': [{'kind': '*', 'remove': true}",
                            i % 5 ? "organic" : "grid", i % 7, i % 7 + i % 3 * 8);
        for (size_t z = 0; z < 2 * MG_COUNT(zones); z++) {
            int32_t frontage = mg_rng_between(&rng, 1, MG_MAX_BUILDING_SIDE);
            int32_t depth = mg_rng_between(&rng, 1, i % 2 ? MG_MAX_BUILDING_SIDE : 2);
            used += snprintf(text + used, sizeof text - (size_t)used,
                             ",{'kind': 'k%zu', 'zone': '%s', 'size': '%dx%d', '%s': 3}", z, zones[z / 2],
                             frontage, depth, z % 2 ? "odds" : "max_per_city");
        }
        snprintf(text + used, sizeof text - (size_t)used, "]}}");
        mg_error error;
        mg_world world = i % 3 ? world_of(ISLAND, (uint64_t)i) : random_world(&rng);
        world.settings[MG_SET_CITY_SIZE_MIN] = 3;
        world.content = content_of(text, &error);
        ck_assert_msg(world.content, "%s", error.detail);
        int32_t size = 4 * world.settings[MG_SET_CITY_SPACING];
        mg_places places = places_near(&world, -size / 2, size);
        for (size_t n = 0; n < places.count && places.items[n].rank; n++) {
            const mg_place *city = &places.items[n];
            mg_map map = map_of(&world, city);
            check_buildings(&map, i);
            buildings += map.building_count;
        }
        tidy();
    }
    ck_assert_uint_gt(buildings, 2000);
}
END_TEST

START_TEST(a_packs_building_stands_where_and_as_often_as_it_says)
{
    for (uint64_t seed = 0; seed < 10; seed++) {
        mg_error error;
        mg_world world = world_of(seed % 2 ? REALMS : CONTINENTS, seed);
        char text[300];
        snprintf(
            text, sizeof text,
            "{'extends': '%s', 'world': {'buildings': [{'kind': 'baths', 'size': '3x2', 'max_per_city': 2},"
            "{'kind': 'palace', 'min_city_size': 40}, {'kind': 'house', 'remove': true}]}}",
            seed % 2 ? "fantasy" : "modern");
        world.content = content_of(text, &error);
        ck_assert_msg(world.content, "%s", error.detail);
        const mg_place *home = places_near(&world, 0, 1).items;
        mg_map map = map_of(&world, home);
        ck_assert_uint_eq(count_kind(&map, "baths"), 2);
        ck_assert_uint_eq(count_kind(&map, "house"), 0);
        ck_assert_int_eq(count_kind(&map, "palace") > 0, home->size == 40);
        for (const mg_building *b = map.buildings; b && b < map.buildings + map.building_count; b++)
            if (strcmp(b->kind, "baths") == 0)
                ck_assert(b->width == (b->facing % 2 ? 2 : 3) && b->width + b->height == 5 &&
                          strcmp(b->floor_plan, "house") == 0);
        tidy();
    }
}
END_TEST

START_TEST(a_mistake_in_a_pack_is_named)
{
    static const char *const cases[][2] = {
        {"'buildings': [{'kind': 'a', 'size': '3 by 2'}]", "a frontage and a depth"},
        {"'buildings': [{'kind': 'a', 'size': 9}]", "buildings[0].size"},
        {"'buildings': [{'kind': 'a', 'zone': 'docks'}]", "buildings[0].zone"},
        {"'buildings': [{'kind': 'a', 'terrain': 'sea'}]", "cannot lay water"},
        {"'buildings': [{'kind': 'a', 'interior': 'hose'}]", "no floor plan is named \"hose\""},
        {"'buildings': [{'kind': 'a', 'within': 50}]", "max_per_city and no odds"},
        {"'buildings': [{'kind': 'a', 'zone': ['gate', 'homes']}]", "no other zone"},
        {"'cities': {'ground': {'street': 'house'}}", "must be walkable"},
        {"'cities': {'ranks': {'town': 2}}", "a town begins at size 2, below a village at 5"},
    };
    for (size_t i = 0; i < MG_COUNT(cases); i++) {
        char text[200];
        mg_error error;
        snprintf(text, sizeof text, "{'extends': 'modern', 'world': {%s}}", cases[i][0]);
        ck_assert_msg(!content_of(text, &error) && strstr(error.detail, cases[i][1]), "%s: %s", text,
                      error.detail);
    }
    tidy();
}
END_TEST

TEST_MAIN(no_field_is_a_scrap, a_street_crosses_a_river_and_does_not_bridge_along_its_bank,
          a_pack_with_any_sizes_in_any_zones_keeps_the_promises,
          a_packs_building_stands_where_and_as_often_as_it_says, a_mistake_in_a_pack_is_named,
          every_building_is_whole_and_faces_a_street_that_leads_to_the_centre,
          a_home_in_the_realms_is_a_walled_capital_and_usually_by_water,
          each_rank_is_larger_than_the_last_and_has_its_own_buildings,
          the_list_of_buildings_is_the_maps_without_the_land)

/* Provinces, realms, and the names of rivers, lakes and landforms. */
#include "world/query/at.h"
#include "world/query/features.h"
#include "world/query/search.h"
#include "world/regions/river_ids.h"
#include "world/terrain/surveyor.h"
#include "worlds.h"

#include <stdlib.h>
#include <string.h>

static const int64_t far_away = (int64_t)2000000000 * MG_CHUNK_SIZE;

static const char *province_at(const mg_map *map, int64_t x, int64_t y)
{
    int16_t index = map->province[(y - map->y) * map->width + (x - map->x)];
    return index < 0 ? "" : map->provinces[index].province.id;
}

static mg_cell_info cell_at(const mg_world *world, int64_t x, int64_t y)
{
    mg_cell_info cell;
    mg_error error;
    mg_arena_mark mark = mg_arena_here(&arena);
    ASSERT_OK(mg_world_at(world, x, y, NULL, &arena, &cell, &(mg_map){0}, &error));
    mg_arena_rewind(&arena, mark);
    return cell;
}

static mg_places search(const mg_world *world, mg_window window, const char *kinds, const char *name)
{
    mg_places places;
    mg_error error;
    ASSERT_OK(mg_world_search(world, window, (mg_search){kinds, name}, NULL, &arena, &places, &error));
    return places;
}

static const mg_place *find(mg_places places, const char *id)
{
    for (size_t i = 0; i < places.count; i++)
        if (strcmp(places.items[i].id, id) == 0)
            return &places.items[i];
    return NULL;
}

START_TEST(a_cell_has_one_province_in_every_window)
{
    enum { SIZE = 900, PIECE = 70 };
    mg_rng rng = {1};
    for (int round = 0; round < rounds(10); round++) {
        mg_world world = round < MG_PRESET_COUNT ? world_of(round, (uint64_t)round) : random_world(&rng);
        int64_t corner = round % 3 == 2 ? far_away : -SIZE / 3;
        mg_map whole = draw(&world, (mg_window){corner, -corner, SIZE, SIZE, 0}, MG_WANT_PROVINCE);
        for (int i = 0; i < 12; i++) {
            int64_t left = whole.x + mg_rng_below(&rng, SIZE - PIECE);
            int64_t top = whole.y + mg_rng_below(&rng, SIZE - PIECE);
            mg_map piece = draw(&world, (mg_window){left, top, PIECE, PIECE, 0}, MG_WANT_PROVINCE);
            for (int32_t at = 0; at < PIECE * PIECE; at++) {
                int64_t x = left + at % PIECE;
                int64_t y = top + at / PIECE;
                EXPECT(strcmp(province_at(&piece, x, y), province_at(&whole, x, y)) == 0 &&
                           (piece.province[at] < 0) == (piece.tiles[at] == MG_SEA),
                       "round %d at %lld, %lld", round, (long long)x, (long long)y);
            }
            ck_assert_str_eq(cell_at(&world, left, top).province.id, province_at(&whole, left, top));
        }
        tidy();
    }
}
END_TEST

/* A border is on a ridge if the ground a little way to each side of it is lower. */
START_TEST(borders_keep_to_ridges_and_rivers)
{
    enum { SIZE = 1500, ASIDE = 24 };
    long border = 0;
    long border_ridges = 0;
    long border_rivers = 0;
    long land = 0;
    long land_ridges = 0;
    long land_rivers = 0;
    for (int round = 0; round < rounds(4); round++) {
        mg_world world = world_of(CONTINENTS, (uint64_t)round);
        mg_map map = around_origin(&world, SIZE, MG_WANT_PROVINCE | MG_WANT_ELEVATION);
        for (int32_t y = 0; y < SIZE; y++) {
            for (int32_t at = y * SIZE + ASIDE; at < (y + 1) * SIZE - ASIDE; at++) {
                if (map.province[at] < 0 || map.province[at + 1] < 0)
                    continue;
                bool on_border = map.province[at] != map.province[at + 1];
                bool on_ridge = 2 * map.elevation[at] > map.elevation[at - ASIDE] + map.elevation[at + ASIDE];
                bool on_river = map.tiles[at] == MG_RIVER;
                land++;
                land_ridges += on_ridge;
                land_rivers += on_river;
                border += on_border;
                border_ridges += on_border && on_ridge;
                border_rivers += on_border && on_river;
            }
        }
        tidy();
    }
    ck_assert_double_gt((double)border_ridges / (double)(border - border_rivers),
                        1.2 * (double)land_ridges / (double)(land - land_rivers));
    ck_assert_double_gt((double)border_rivers / (double)border, 3 * (double)land_rivers / (double)land);
}
END_TEST

START_TEST(a_province_has_about_a_dozen_cities_and_its_seat_is_the_greatest)
{
    size_t provinces = 0;
    size_t cities = 0;
    for (int round = 0; round < rounds(4); round++) {
        mg_world world = world_of(round % 2 ? REALMS : CONTINENTS, (uint64_t)round);
        mg_places near = search(&world, (mg_window){-1000, -1000, 2000, 2000, 0}, "province", NULL);
        mg_places all = search(&world, (mg_window){-2400, -2400, 4800, 4800, 0}, "city", NULL);
        provinces += near.count;
        for (const mg_place *city = all.items; city < all.items + all.count; city++) {
            mg_cell_info cell = cell_at(&world, city->x, city->y);
            ck_assert_str_eq(cell.city.id, city->id);
            const mg_place *province = find(near, cell.province.id);
            if (!province)
                continue;
            cities++;
            ck_assert_str_eq(province->name, cell.province.name);
            ck_assert_str_eq(province->realm, cell.realm.id);
            ck_assert_ptr_nonnull(province->seat);
            const mg_place *seat = find(all, province->seat);
            ck_assert(seat && seat->size >= city->size);
            ck_assert_str_eq(cell_at(&world, seat->x, seat->y).province.id, province->id);
        }
        tidy();
    }
    EXPECT(cities >= 7 * provinces && cities <= 17 * provinces && provinces > 8,
           "%zu cities in %zu provinces", cities, provinces);
}
END_TEST

START_TEST(a_realm_is_ruled_from_its_greatest_city_and_named_on_its_own_land)
{
    int listed = 0;
    int astray = 0;
    for (int round = 0; round < rounds(4); round++) {
        mg_world world = world_of(round % 2 ? REALMS : CONTINENTS, (uint64_t)round + 986);
        mg_places regions = search(&world, (mg_window){-1200, -1200, 2400, 2400, 0}, "realm,province", NULL);
        for (const mg_place *region = regions.items; region < regions.items + regions.count; region++) {
            mg_cell_info cell = cell_at(&world, region->x, region->y);
            listed++;
            astray += strcmp(region->realm ? cell.province.id : cell.realm.id, region->id) != 0;
        }
        const mg_place *realm = find(regions, cell_at(&world, 0, 0).realm.id);
        mg_places cities = search(&world, (mg_window){-4000, -4000, 8000, 8000, 0}, "city", NULL);
        const mg_place *seat = realm ? find(cities, realm->seat) : NULL;
        ck_assert_ptr_nonnull(seat);
        for (const mg_place *city = cities.items; city < cities.items + cities.count; city++)
            if (city->size > seat->size)
                ck_assert_str_ne(cell_at(&world, city->x, city->y).realm.id, realm->id);
        tidy();
    }
    EXPECT(astray * 20 <= listed, "%d of %d names stand off their land", astray, listed);
}
END_TEST

START_TEST(a_bridge_has_the_name_of_the_water_under_it)
{
    int over_rivers = 0;
    int over_lakes = 0;
    for (int round = 0; round < rounds(3); round++) {
        mg_world world = world_of(OVERMAP, (uint64_t)round);
        world.generation = MG_GENERATION_1; /* Later ways go round nearly every lake. */
        mg_window window = {-160, -160, 320, 320, 0};
        mg_map map;
        mg_map land;
        mg_error error;
        ASSERT_OK(mg_world_generate(&world, window, 0, NULL, &arena, &map, &error));
        ASSERT_OK(mg_world_generate(&world, window, MG_WANT_BARE_LAND, NULL, &arena, &land, &error));
        for (int32_t i = 1; i < map.width * map.height; i++) {
            if (map.tiles[i] != MG_BRIDGE || map.tiles[i - 1] == MG_BRIDGE)
                continue;
            mg_cell_info cell = cell_at(&world, map.x + i % map.width, map.y + i / map.width);
            bool is_lake = land.tiles[i] == MG_LAKE || land.tiles[i] == MG_LAKE_SHORE;
            ck_assert(!cell.river.id[0] == (land.tiles[i] != MG_RIVER) && !cell.lake.id[0] == !is_lake);
            over_rivers += land.tiles[i] == MG_RIVER;
            over_lakes += is_lake;
        }
        tidy();
    }
    EXPECT(over_rivers > 0 && over_lakes > 0, "%d over rivers, %d over lakes", over_rivers, over_lakes);
}
END_TEST

static mg_river_ids river_ids(const mg_survey *survey, mg_rect rect, int level)
{
    mg_river_ids ids;
    ck_assert(mg_river_ids_open(&ids, survey, rect, level));
    return ids;
}

START_TEST(a_river_keeps_its_id_downstream_and_at_every_level)
{
    enum { SIDE = 40 };
    long forks = 0;
    long upsets = 0;
    for (int round = 0; round < rounds(24); round++) {
        mg_world world = world_of(round % MG_PRESET_COUNT, (uint64_t)round);
        mg_survey survey;
        mg_error error;
        ASSERT_OK(mg_survey_begin(&survey, &world, NULL, &arena, &error));
        int level = MG_SURVEY_LEVEL + round % (MG_CONTINENT_LEVEL - MG_SURVEY_LEVEL);
        mg_rect rect = {survey.origin.x >> level, survey.origin.y >> level, SIDE, SIDE};
        mg_river_ids ids = river_ids(&survey, mg_rect_grow(rect, 1), level);
        mg_river_ids other = river_ids(&survey, mg_rect_grow(rect, round + 2), level);
        const mg_drainage *drainage = &ids.descent.levels[level];
        for (int i = 0; i < SIDE * SIDE; i++) {
            mg_position sample = {rect.x + i % SIDE, rect.y + i / SIDE};
            mg_position id = mg_river_id(&ids, level, sample);
            EXPECT(mg_same_position(id, mg_river_id(&other, level, sample)), "round %d: the window matters",
                   round);
            mg_position inflows[MG_MAX_INFLOWS];
            int count = mg_inflows(drainage, sample, inflows);
            int same = 0;
            for (int j = 0; j < count; j++) {
                if (!mg_same_position(id, mg_river_id(&ids, level, inflows[j])))
                    continue;
                same++;
                forks += count > 1;
                upsets += mg_rank_at(drainage, inflows[j]) < mg_rank_at(drainage, inflows[0]);
            }
            EXPECT(same == (count > 0), "round %d, sample %d: %d of %d streams have its name", round, i, same,
                   count);
        }
        tidy();
    }
    /* A stream that is seen from further off keeps its name even where a short one outranks it. */
    EXPECT(upsets * 20 < forks, "the lesser stream kept the name at %ld of %ld forks", upsets, forks);
}
END_TEST

START_TEST(what_is_listed_is_there_and_is_the_same_in_every_window)
{
    enum { HALF = 3000 };
    const char *kinds = "realm,province,bay,island,range,peak,wood,desert,plain,lake";
    size_t lakes = 0;
    for (int round = 0; round < rounds(4); round++) {
        mg_world world =
            world_of((int[]){CONTINENTS, ARCHIPELAGO, REALMS, ISLAND}[round % 4], (uint64_t)round);
        mg_places whole = search(&world, (mg_window){-HALF, -HALF, 2 * HALF, 2 * HALF, 0}, kinds, NULL);
        size_t total = 0;
        for (int quarter = 0; quarter < 4; quarter++) {
            mg_places part = search(
                &world, (mg_window){quarter % 2 * -HALF, quarter / 2 * -HALF, HALF, HALF, 0}, kinds, NULL);
            total += part.count;
            for (const mg_place *place = part.items; place < part.items + part.count; place++) {
                const mg_place *same = find(whole, place->id);
                EXPECT(same && same->x == place->x && same->y == place->y &&
                           strcmp(same->name, place->name) == 0 &&
                           strcmp(same->seat ? same->seat : "", place->seat ? place->seat : "") == 0,
                       "round %d: %s", round, place->id);
                if (strcmp(place->kind, "lake") != 0)
                    continue;
                lakes++;
                ck_assert_str_eq(cell_at(&world, place->x, place->y).lake.id, place->id);
            }
        }
        ck_assert_uint_eq(total, whole.count);
        tidy();
    }
    ck_assert_uint_gt(lakes, 10);
}
END_TEST

/* Judged on a picture, whose samples may join or part the odd pair of islands. */
START_TEST(an_island_has_one_name_which_stands_on_it)
{
    enum { SHIFT = 3, SIZE = 256, HALF = (SIZE << SHIFT) / 2, LEAST_SAMPLES = 400 };
    int names = 0, faults = 0, islands = 0, unnamed = 0;
    for (int seed = 0; seed < rounds(80); seed++) {
        mg_world world = world_of(ARCHIPELAGO, (uint64_t)seed);
        mg_map map = draw(&world, (mg_window){-HALF, -HALF, SIZE, SIZE, SHIFT}, MG_WANT_BARE_LAND);
        regions lands = regions_of(&map, ~KIND(MG_SEA));
        int *named = MG_ZEROED(&arena, int, lands.count);
        mg_places places = search(&world, (mg_window){-HALF, -HALF, 2 * HALF, 2 * HALF, 0}, "island", NULL);
        for (size_t i = 0; i < places.count; i++, names++) {
            const mg_place *at = &places.items[i];
            int32_t land = lands.labels[((at->y + HALF) >> SHIFT) * SIZE + ((at->x + HALF) >> SHIFT)];
            faults += !land || named[land]++;
        }
        for (int32_t land = 1; land < lands.count; land++) {
            int32_t samples = 0;
            for (int terrain = 0; terrain < MG_TERRAIN_COUNT; terrain++)
                samples += lands.items[land].cells[terrain];
            bool counts = samples >= LEAST_SAMPLES && !lands.items[land].on_rim;
            islands += counts;
            unnamed += counts && !named[land];
        }
        tidy();
    }
    ck_assert_msg(names > 100 && faults * 100 <= names && unnamed * 5 <= islands * 2,
                  "%d of %d names are wrong, and %d of %d islands have none", faults, names, unnamed,
                  islands);
}
END_TEST

START_TEST(a_search_finds_a_name_by_its_start_in_any_case)
{
    mg_world world = world_of(REALMS, 3);
    mg_window window = {-1500, -1500, 3000, 3000, 0};
    mg_places all = search(&world, window, "all", NULL);
    ck_assert_uint_gt(all.count, 100);
    for (size_t i = 0; i < all.count; i += all.count / 12) {
        char start[sizeof all.items->name];
        memcpy(start, all.items[i].name, sizeof start);
        char *last_letter = start + strlen(start) - 1;
        if (*last_letter >= 'a' && *last_letter <= 'z')
            *last_letter = '\0';
        start[0] = (char)(start[0] >= 'A' && start[0] <= 'Z' ? start[0] - 'A' + 'a' : start[0]);
        mg_places found = search(&world, window, all.items[i].kind, start);
        EXPECT(find(found, all.items[i].id) && found.count < 4, "%s", start);
    }
    ck_assert_uint_eq(search(&world, window, "all", "qqq").count, 0);
    ck_assert_uint_eq(search(&world, window, "city", NULL).count,
                      search(&world, window, "hamlet,village, town,capital", NULL).count);
    tidy();
}
END_TEST

static mg_features features_of(const mg_world *world, mg_window window)
{
    mg_features features = {.arena = &arena};
    mg_error error;
    ASSERT_OK(mg_world_features(world, window, NULL, &features, &error));
    return features;
}

static bool has_vertex(const mg_features *features, const mg_feature *line, mg_vertex vertex)
{
    for (const mg_feature *other = features->items; other < features->items + features->count; other++)
        for (size_t i = 0; other->layer == line->layer && i < other->count; i++)
            if (other->vertices[i].x == vertex.x && other->vertices[i].y == vertex.y &&
                strcmp(other->id, line->id) == 0)
                return true;
    return false;
}

START_TEST(lines_meet_across_tiles_at_every_zoom)
{
    enum { TILE = 256, NEAR_THE_SEAM = 2 };
    int checked[MG_FEATURE_LAYER_COUNT] = {0};
    for (int round = 0; round < rounds(2 * (MG_WINDOW_MAX_SHIFT + 1)); round++) {
        int shift = round % (MG_WINDOW_MAX_SHIFT + 1);
        mg_world world = world_of(round % 2 ? REALMS : CONTINENTS, (uint64_t)round);
        int64_t span = (int64_t)TILE << shift;
        mg_features west = features_of(&world, (mg_window){-span, 0, TILE, TILE, shift});
        mg_features east = features_of(&world, (mg_window){0, 0, TILE, TILE, shift});
        for (const mg_feature *line = west.items; line < west.items + west.count; line++) {
            for (size_t i = 0; line->geometry == MG_LINE && i < line->count; i++) {
                mg_vertex vertex = line->vertices[i];
                if (vertex.x < 0 || vertex.x >> MG_VERTEX_BITS >= NEAR_THE_SEAM << shift || vertex.y < 0 ||
                    vertex.y >> MG_VERTEX_BITS >= span)
                    continue;
                checked[line->layer]++;
                EXPECT(has_vertex(&east, line, vertex), "round %d: %s stops at the seam", round, line->id);
            }
        }
        tidy();
    }
    ck_assert(checked[MG_FEATURES_ROADS] && checked[MG_FEATURES_RIVERS] && checked[MG_FEATURES_BORDERS]);
}
END_TEST

TEST_MAIN(an_island_has_one_name_which_stands_on_it, a_cell_has_one_province_in_every_window,
          borders_keep_to_ridges_and_rivers, a_province_has_about_a_dozen_cities_and_its_seat_is_the_greatest,
          a_realm_is_ruled_from_its_greatest_city_and_named_on_its_own_land,
          a_bridge_has_the_name_of_the_water_under_it, a_river_keeps_its_id_downstream_and_at_every_level,
          what_is_listed_is_there_and_is_the_same_in_every_window,
          a_search_finds_a_name_by_its_start_in_any_case, lines_meet_across_tiles_at_every_zoom)

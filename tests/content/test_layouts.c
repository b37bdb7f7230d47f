/* The algorithms that lay out prefabs, with packs that users might bring. */
#include "packs.h"

#include "base/buffer.h"
#include "base/numbers.h"
#include "dungeon/inspection.h"

#include <string.h>

static int32_t count_regions(const mg_map *map, int layer)
{
    inspection in = {.map = map, .scratch = test_arena(), .cell_count = map->width * map->height};
    bool *open = take(&in, in.cell_count, sizeof *open);
    for (int32_t cell = 0; cell < in.cell_count; cell++)
        open[cell] = map->legend->entries[map->tiles[cell]].movement >> layer & 1;
    return label_regions(&in, open, take(&in, in.cell_count, sizeof(int32_t)));
}

START_TEST(a_jigsaw_connects_both_layers)
{
    for (uint64_t seed = 0; seed < 60; seed++) {
        const mg_map *map = level_of(seed % 3 ? "algo=jigsaw" : "algo=jigsaw&columns=1&rows=30", NULL, seed);
        EXPECT(count_regions(map, 1) == 1, "seed %d", (int)seed);
    }
}
END_TEST

START_TEST(the_stairs_add_nothing_to_another_layer)
{
    const mg_pack *pack = pack_of("{'legend': {'.': {'name': 'floor', 'movement': ['ground', 'air']},"
                                  "'t': {'name': 'tunnel', 'kind': 'ground'}},"
                                  "'prefabs': {'rows': ['.....', '.ttt.', '.t@t.', '.ttt.', '.....']}}");
    expect_in(refusal_of_level("algo=jigsaw", pack), "'@' is cut off from the rest of the air layer");
    pack = pack_of("{'legend': {'.': {'name': 'floor', 'movement': ['ground', 'air']},"
                   "'t': {'name': 'tunnel', 'kind': 'ground'}},"
                   "'prefabs': {'rows': ['.....', '.ttt.', '.ttt.', '.ttt.', '.....'], 'tags': 'start'}}");
    ck_assert_int_eq(count_regions(level_of("algo=jigsaw", pack, 1), 1), 1);
}
END_TEST

#define MARKED_PIECES                                                                                     \
    "'legend': {'a': {'kind': 'actor', 'name': 'a'}, 'b': {'kind': 'actor', 'name': 'b'}, 'c': {'kind': " \
    "'actor', 'name': 'c'}}"

START_TEST(pieces_do_not_repeat_while_the_pack_lasts)
{
    const mg_pack *pack = pack_of("{" MARKED_PIECES ", 'prefabs': [{'rows': ['a.', '..']},"
                                  "{'rows': ['b.', '..']}, {'rows': ['c.', '..'], 'transforms': []}]}");
    unsigned corners = 0;
    for (uint64_t seed = 0; seed < 20; seed++) {
        const mg_map *map = level_of("algo=jigsaw", pack, seed);
        EXPECT(count_entities(map, "a") == 3 && count_entities(map, "b") == 3, "seed %d", (int)seed);
        for (const mg_entity *e = map->entities; e < map->entities + map->entity_count; e++)
            corners |= 1U << ((e->type[0] - 'a') * 4 + e->y % 2 * 2 + e->x % 2);
    }
    ck_assert_uint_eq(corners, 0x1ff);
}
END_TEST

START_TEST(min_max_and_weight_are_kept)
{
    const mg_pack *pack =
        pack_of("{" MARKED_PIECES ", 'prefabs': [{'rows': ['a.', '..'], 'weight': 0, 'min': 2},"
                "{'rows': ['b.', '..'], 'weight': 100, 'max': 1}, {'rows': ['c.', '..']}]}");
    static const char *const queries[] = {"algo=jigsaw", "algo=islands&width=20&height=20", "algo=tree",
                                          "algo=cave&vaults=6"};
    for (uint64_t seed = 0; seed < 40; seed++) {
        const mg_map *map = level_of(queries[seed % MG_COUNT(queries)], pack, seed);
        EXPECT(count_entities(map, "a") == 2 && count_entities(map, "b") == 1, "seed %d", (int)seed);
    }
    expect_in(refusal_of_level("algo=jigsaw&columns=1&rows=1", pack), "pack.prefabs[0] has a min of 2");
    expect_in(refusal_of_level("algo=cave&vaults=1", pack), "has a min of 2");
    expect_in(refusal_of_level("algo=jigsaw", pack_of("{'prefabs': {'rows': '..', 'max': 8}}")),
              "reached its max");

    pack = pack_of("{" MARKED_PIECES ", 'prefabs': [{'rows': 'a', 'weight': 0.25}, {'rows': 'b'}]}");
    const mg_map *map = level_of("algo=islands&width=200&height=200&density=5", pack, 1);
    ck_assert_int_lt(abs((int)count_entities(map, "a") - 400), 60);
    ck_assert_uint_eq(map->entity_count, 2000);
}
END_TEST

START_TEST(pieces_may_meet_at_the_middles_of_their_sides)
{
    const mg_pack *pack = pack_of("{'prefabs': [{'rows': ['##+##', '...##', '##.##'], 'name': 'tee'},"
                                  "{'rows': ['##.##', '.....', '##.##']}]}");
    expect_in(refusal_of_level("algo=jigsaw", pack),
              "tee:2:5: '#' blocks the right side; the ground layer must hold the middle");
    pack = pack_of(
        "{'prefabs': [{'rows': ['##.##', '.....', '##.##']}, {'rows': ['#@.##', '.....', '##.##']}]}");
    const mg_map *map = level_of("algo=jigsaw", pack, 1);
    ck_assert_int_eq(map->start.x % 5 % 2, 1);
    expect_in(refusal_of_level("algo=jigsaw", pack_of("{'prefabs': {'rows': ['.##.', '....', '....']}}")),
              "more than half");
    expect_in(refusal_of_level("algo=jigsaw",
                               pack_of("{'prefabs': [{'rows': '..'}, {'rows': '...'}, {'rows': '.m'}]}")),
              "pack.prefabs[1]:1:3: '.' ends a piece of 3x1");
}
END_TEST

static bool is_walkable(const mg_map *map, int32_t x, int32_t y)
{
    return x >= 0 && y >= 0 && x < map->width && y < map->height && (tile_at(map, x, y)->movement & 1);
}

static void expect_doors_lead_somewhere(const mg_map *map)
{
    for (size_t i = 0; i < map->door_count; i++) {
        mg_door door = map->doors[i];
        EXPECT((is_walkable(map, door.x - 1, door.y) && is_walkable(map, door.x + 1, door.y)) ||
                   (is_walkable(map, door.x, door.y - 1) && is_walkable(map, door.x, door.y + 1)),
               "the door at %d,%d is blocked:\n%s", door.x, door.y, text_of(map));
    }
}

START_TEST(two_halls_fit_the_smallest_factory)
{
    for (uint64_t seed = 0; seed < 200; seed++) {
        const mg_map *map = level_of(
            seed % 2 ? "algo=islands&width=16&height=16" : "algo=islands&width=16&height=17", NULL, seed);
        size_t halls = 0;
        for (size_t i = 0; i < map->room_count; i++)
            halls += map->rooms[i].width == 5 && map->rooms[i].height == 5;
        EXPECT(halls >= 2 && count_rooms(map, "start") == 1 && count_rooms(map, "exit") == 1, "seed %d",
               (int)seed);
        expect_doors_lead_somewhere(map);
    }
}
END_TEST

START_TEST(islands_are_a_cell_apart)
{
    const mg_pack *pack = pack_of("{'prefabs': {'rows': ['###', '###'], 'transforms': 'rotate'}}");
    for (uint64_t seed = 0; seed < 10; seed++) {
        const mg_map *map = level_of("algo=islands&width=130&height=16&density=60", pack, seed);
        for (int32_t cell = 0; cell < map->width * map->height; cell++) {
            int32_t x = cell % map->width;
            int32_t y = cell / map->width;
            if (x == 0 || y == 0)
                continue;
            /* Boxes that are apart leave no 2x2 square with a diagonal pair or three cells of wall. */
            int down = !is_walkable(map, x - 1, y - 1) + !is_walkable(map, x, y);
            int up = !is_walkable(map, x - 1, y) + !is_walkable(map, x, y - 1);
            EXPECT((down == 2) == (up == 2), "boxes touch at %d,%d", x, y);
        }
    }
}
END_TEST

START_TEST(a_large_start_prefab_keeps_the_floors_in_line)
{
    const mg_pack *pack = pack_of("{'prefabs': [{'rows': ['#########', '#@......+', '#########']},"
                                  "{'rows': ['#+#', '#>#', '###']}, {'rows': '#'}]}");
    int32_t as_marked = 0;
    for (uint64_t seed = 0; seed < 30; seed++) {
        mg_point exit = level_of("algo=cave&floor=7", NULL, seed)->exit;
        const mg_map *below = level_of("algo=islands&floor=8", pack, seed);
        const mg_room *room = below->rooms;
        while (strcmp(room->type, "start") != 0)
            room++;
        EXPECT(below->start.x == exit.x && below->start.y == exit.y && room->width == 7 &&
                   tile_at(below, below->exit.x, below->exit.y - 1)->kind == MG_CELL_DOOR,
               "seed %d", (int)seed);
        /* The start leaves its mark only as far as the level's edge makes it. */
        EXPECT(room->x == exit.x || room->x + room->width + 2 == below->width, "seed %d", (int)seed);
        as_marked += room->x == exit.x;
    }
    ck_assert(as_marked > 15 && as_marked < 30);
    pack = pack_of("{'prefabs': [{'rows': ['#####+#####', '#####@#####', '###########']}, {'rows': '#'}]}");
    expect_in(refusal_of_level("algo=islands&width=16&height=16", pack), "no room for this 11x3 prefab");
}
END_TEST

START_TEST(a_pack_that_cannot_work_is_told_why)
{
    static const char *const cases[][3] = {
        {"algo=tree", "{}", "the pack has no prefabs"},
        {"algo=tree", "{'prefabs': {'rows': '#+#'}}", "has no floor"},
        {"algo=tree", "{'prefabs': {'rows': 'mm'}}", "no free ground for the start"},
        {"algo=tree", "{'prefabs': {'rows': ['..#', '##@']}}", ":2:3: '@' is cut off"},
        {"algo=fixed&locks=1", "{'prefabs': {'rows': ['@.', '.>']}}", "locks:"},
        {"algo=fixed", "{'prefabs': {'rows': '#@#'}}", "no free ground"},
        {"algo=islands", "{'prefabs': {'rows': ['###', '#>#', '###']}}", ":2:2: '>' cannot be reached"},
        {"algo=islands&width=16&height=16", "{'prefabs': {'rows': '#################'}}",
         "no room for this 17x1 prefab"},
        {"algo=islands", "{'prefabs': {'rows': '#', 'min': 1000000}}", "has a min of 1000000"},
        {"algo=cave&vaults=100&width=16&height=16", "{'prefabs': {'rows': '..'}}",
         "vaults: the level has room for"},
        {"algo=jigsaw&columns=256", "{'prefabs': {'rows': '.........'}}", "2304x3"},
        {"algo=wfc", "{'prefabs': {'rows': '##'}}", "has no floor"},
        {"algo=wfc&wrap=0", "{'prefabs': {'rows': ['#.', '.#']}}", "smaller than one pattern"},
        {"algo=wfc&wrap=0&symmetry=1", "{'prefabs': {'rows': ['#..', '...', '...']}}", "cannot be continued"},
    };
    for (size_t i = 0; i < MG_COUNT(cases); i++)
        expect_in(refusal_of_level(cases[i][0], pack_of(cases[i][1])), cases[i][2]);
}
END_TEST

START_TEST(rooms_of_any_shape_are_joined_with_one_door_each)
{
    const mg_pack *pack = pack_of("{'prefabs': [{'rows': ['..', '..']},"
                                  "{'rows': ['#+###', '#...+', '#...#', '##+##'], 'transforms': 'rotate'},"
                                  "{'rows': ['###', '#.#', '#.#', '#.#', '#.#####', '#.....#', '#######'], "
                                  "'transforms': ['rotate', 'flip_x']},"
                                  "{'rows': ['  ###', ' ##.##', '##...##', ' ##.##', '  ###']}]}");
    for (uint64_t seed = 0; seed < 100; seed++) {
        const mg_map *map = level_of("algo=tree", pack, seed);
        EXPECT(map->link_count == map->room_count - 1 && map->door_count == 2 * map->link_count,
               "seed %d:\n%s", (int)seed, text_of(map));
        expect_doors_lead_somewhere(map);
    }
}
END_TEST

START_TEST(each_vault_is_whole_and_its_doors_are_reached)
{
    const mg_pack *pack =
        pack_of("{" MARKED_PIECES ", 'prefabs': [{'rows': '.', 'tags': 'combat'},"
                "{'rows': [' #+#', '##.##', '#.a.#', '#####'], 'tags': 'vault', 'transforms': 'rotate'},"
                "{'rows': ['###', '+a+', '###'], 'tags': 'vault'}]}");
    static const char *const queries[] = {"algo=rooms&vaults=4", "algo=bsp&vaults=4", "algo=maze&vaults=4",
                                          "algo=cave&vaults=4", "algo=walk&vaults=4"};
    for (uint64_t seed = 0; seed < 100; seed++) {
        const mg_map *map = level_of(queries[seed % MG_COUNT(queries)], pack, seed);
        EXPECT(count_entities(map, "a") == 4, "seed %d", (int)seed);
        expect_doors_lead_somewhere(map);
    }
}
END_TEST

static uint32_t square_at(const char *text, int32_t stride, int32_t width, int32_t height, int32_t x,
                          int32_t y)
{
    uint32_t walls = 0;
    for (int i = 0; i < 9; i++)
        walls = walls << 1 | (text[(y + i / 3) % height * stride + (x + i % 3) % width] == '#');
    return walls;
}

START_TEST(wfc_uses_only_the_squares_of_its_sample)
{
    /* Blocks on open floor, so that away from the rim nothing has to be joined. */
    static const char sample[] =
        ".........\n.##......\n.##..###.\n.....###.\n.........\n...#.....\n.........\n";
    bool known[512] = {false};
    for (int32_t cell = 0; cell < 9 * 7; cell++)
        known[square_at(sample, 10, 9, 7, cell % 9, cell / 9)] = true;
    const mg_pack *pack = pack_of_files(FILES(FILE_OF("a.txt", sample)));
    for (uint64_t seed = 0; seed < 10; seed++) {
        const char *text =
            text_of(level_of("algo=wfc&width=40&height=40&symmetry=1&min_pocket=1", pack, seed));
        int32_t with_wall = 0;
        int32_t foreign = 0;
        for (int32_t cell = 0; cell < 30 * 30; cell++) {
            uint32_t square = square_at(text, 41, 40, 40, 4 + cell % 30, 4 + cell / 30);
            with_wall += square != 0;
            foreign += !known[square];
        }
        EXPECT(with_wall > 100 && foreign == 0, "seed %d: %d foreign squares in\n%s", (int)seed, foreign,
               text);
    }
}
END_TEST

static const mg_pack *scribbled_pack(mg_rng *rng)
{
    static const char *const inks[] = {"....#", ".........#+m^@> ", "..##+ ", "...................#b~"};
    static const char *const tags[] = {"[]", "[]", "'start'", "'exit'", "'vault'", "'boss'", "'shop'"};
    const char *ink = inks[mg_rng_below(rng, MG_COUNT(inks))];
    int32_t width = mg_rng_between(rng, 1, 7);
    int32_t height = mg_rng_between(rng, 1, 7);
    mg_buffer json = {0};
    mg_buffer_text(&json,
                   "{'legend': {'b': {'name': 'branch', 'kind': 'ground', 'movement': ['ground', 'up']},"
                   "'~': {'name': 'pit', 'kind': 'ground', 'movement': []}}, 'prefabs': [");
    for (int32_t left = mg_rng_between(rng, 1, 3); left > 0; left--) {
        mg_buffer_printf(&json, "{'transforms': ['rotate', 'flip_x'], 'tags': %s, 'rows': '.",
                         tags[mg_rng_below(rng, MG_COUNT(tags))]);
        for (int32_t cell = 1; cell < width * height; cell++)
            mg_buffer_printf(&json, "%s%c", cell % width ? "" : "\\n",
                             ink[mg_rng_below(rng, (int32_t)strlen(ink))]);
        mg_buffer_text(&json, left > 1 ? "'}," : "'}");
    }
    mg_buffer_add(&json, "]}", 3);
    const mg_pack *pack = pack_of(json.bytes);
    mg_buffer_free(&json);
    return pack;
}

START_TEST(any_pack_gives_a_sound_level_or_a_reason)
{
    enum { ROUNDS = 150 };
    mg_arena arena = {0};
    mg_rng rng = mg_rng_for(1, 0);
    for (const mg_algorithm *const *algorithm = mg_algorithms; *algorithm; algorithm++) {
        if (mg_algorithm_is_indoors(*algorithm)) /* It takes floor plans, not prefabs. */
            continue;
        int made = 0;
        for (int round = 0; round < ROUNDS; round++) {
            mg_dungeon request = request_for(*algorithm, mg_rng_next(&rng));
            request.pack = scribbled_pack(&rng);
            request_set(&request, "width", 30);
            request_set(&request, "height", 20);
            request_set(&request, "vaults", 1);
            request_set(&request, "locks", round % 4 == 0);
            request_set(&request, "secrets", round % 5 == 0);
            request_set(&request, "traps", round % 3 == 0);
            request_set(&request, "corridor_width", round % 7 == 0 ? 2 : 1);
            verdict result;
            judge(&request, &arena, &result);
            EXPECT(!result.fault, "%s, round %d: %s", request_text(&request), round, result.fault);
            made += result.status == MG_OK;
        }
        EXPECT(made > 0, "%s refuses every pack", mg_algorithm_name(*algorithm));
    }
    mg_arena_reset(&arena, 0);
}
END_TEST

TEST_MAIN(the_stairs_add_nothing_to_another_layer, a_jigsaw_connects_both_layers,
          pieces_do_not_repeat_while_the_pack_lasts, min_max_and_weight_are_kept,
          pieces_may_meet_at_the_middles_of_their_sides, two_halls_fit_the_smallest_factory,
          islands_are_a_cell_apart, a_large_start_prefab_keeps_the_floors_in_line,
          a_pack_that_cannot_work_is_told_why, rooms_of_any_shape_are_joined_with_one_door_each,
          each_vault_is_whole_and_its_doors_are_reached, wfc_uses_only_the_squares_of_its_sample,
          any_pack_gives_a_sound_level_or_a_reason)

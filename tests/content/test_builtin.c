/* The built-in packs hold what the manual says, and give the levels that it describes. */
#include "packs.h"

#include "base/buffer.h"
#include "base/numbers.h"
#include "dungeon/stamp/uses.h"

#include <string.h>

static int32_t count_prefabs(const mg_pack *pack, const char *folder, int32_t width, int32_t height)
{
    int32_t count = 0;
    for (const mg_prefab *prefab = pack->prefabs; prefab < pack->prefabs + pack->prefab_count; prefab++)
        count += strncmp(prefab->file, folder, strlen(folder)) == 0 && prefab->width == width &&
                 prefab->height == height;
    return count;
}

static const mg_symbol *symbol_at(const mg_pack *pack, const mg_prefab *prefab, int32_t cell)
{
    return &pack->symbols[prefab->cells[cell]];
}

static bool looks_the_same(const mg_prefab *prefab, unsigned transform)
{
    mg_view view = mg_prefab_view(prefab, transform);
    for (int32_t cell = 0; cell < view.width * view.height; cell++)
        if (mg_view_at(&view, cell % view.width, cell / view.width) != prefab->cells[cell])
            return false;
    return true;
}

static bool touches_trunk(const mg_pack *pack, const mg_prefab *piece, int32_t cell)
{
    for (int32_t other = 0; other < piece->width * piece->height; other++)
        if (abs(other % piece->width - cell % piece->width) +
                    abs(other / piece->width - cell / piece->width) ==
                1 &&
            symbol_at(pack, piece, other)->character == 'O')
            return true;
    return false;
}

START_TEST(the_grove_has_five_classes_of_five)
{
    const mg_pack *pack = builtin("grove");
    ck_assert_int_eq(pack->prefab_count, 25);
    for (const mg_prefab *piece = pack->prefabs; piece < pack->prefabs + pack->prefab_count; piece++) {
        const char *class = mg_jigsaw_class(piece, 1);
        EXPECT(strncmp(piece->file, class, strlen(class)) == 0 && count_prefabs(pack, class, 7, 5) == 5,
               "%s is of class %s", piece->file, class);
        EXPECT(strcmp(class, "mixed") != 0 || __builtin_parity(piece->layers[1].broken), "%s", piece->file);
        EXPECT(!looks_the_same(piece, MG_FLIP_X) && !looks_the_same(piece, MG_FLIP_Y) &&
                   !looks_the_same(piece, 2),
               "%s is symmetric", piece->file);
        for (int32_t cell = 0; cell < 7 * 5; cell++)
            EXPECT(symbol_at(pack, piece, cell)->character != '+' || touches_trunk(pack, piece, cell),
                   "%s has a loose branch", piece->file);
    }
}
END_TEST

/* A bit for each quarter turn under which a door opens upwards on to the outside. */
static unsigned door_facings(const mg_pack *pack, const mg_prefab *hall)
{
    unsigned facings = 0;
    for (unsigned turn = 0; turn < 4; turn++) {
        mg_view view = mg_prefab_view(hall, turn);
        for (int32_t x = 0; x < view.width; x++) {
            int32_t y = 0;
            while (y < view.height - 1 && pack->symbols[mg_view_at(&view, x, y)].kind == MG_SYMBOL_EMPTY)
                y++;
            facings |= (unsigned)(pack->symbols[mg_view_at(&view, x, y)].kind == MG_SYMBOL_DOOR) << turn;
        }
    }
    return facings;
}

START_TEST(the_factory_has_its_buildings)
{
    const mg_pack *pack = builtin("factory");
    ck_assert_int_eq(count_prefabs(pack, "halls", 7, 7), 20);
    ck_assert_int_eq(count_prefabs(pack, "sheds", 3, 3), 2);
    ck_assert_int_eq(count_prefabs(pack, "start", 3, 3), 2);
    ck_assert_int_eq(count_prefabs(pack, "frame", 3, 1), 1);
    int32_t least_notch = INT32_MAX;
    int32_t most_notch = 0;
    for (const mg_prefab *hall = pack->prefabs; hall < pack->prefabs + pack->prefab_count; hall++) {
        if (hall->width != 7)
            continue;
        EXPECT(__builtin_popcount(door_facings(pack, hall)) == 3, "%s lacks doors on just three sides",
               hall->file);
        int32_t notch = 0;
        for (int32_t cell = 0; cell < 7 * 7; cell++)
            notch += symbol_at(pack, hall, cell)->kind == MG_SYMBOL_EMPTY;
        least_notch = MG_MIN(least_notch, notch);
        most_notch = MG_MAX(most_notch, notch);
    }
    ck_assert_int_eq(least_notch, 0);
    ck_assert_int_eq(most_notch, 4 * 4);
}
END_TEST

START_TEST(the_shaft_keeps_its_terrain)
{
    const char *terrain = text_of(level_of("algo=fixed", NULL, 0));
    uint64_t counts_seen = 0;
    for (uint64_t seed = 1; seed < 50; seed++) {
        const mg_map *map = level_of("algo=fixed", NULL, seed);
        EXPECT(map->width == 21 && map->height == 15 && map->start.y > 10, "seed %d", (int)seed);
        ck_assert_str_eq(text_of(map), terrain);
        for (size_t i = 0; i < map->entity_count; i++)
            EXPECT(strcmp(map->entities[i].type, "monster") != 0 || map->entities[i].y < 5,
                   "a monster is low");
        counts_seen |= 1ULL << count_entities(map, "monster");
    }
    ck_assert(!(counts_seen & 1) && __builtin_popcountll(counts_seen) > 4);
}
END_TEST

static size_t count_links(const mg_map *map, const char *type, const char *other_type)
{
    size_t count = 0;
    for (size_t i = 0; i < 2 * map->link_count; i++) {
        const int32_t ends[] = {map->links[i / 2].from, map->links[i / 2].to};
        count += strcmp(map->rooms[ends[i % 2]].type, type) == 0 &&
                 (!other_type || strcmp(map->rooms[ends[1 - i % 2]].type, other_type) == 0);
    }
    return count;
}

START_TEST(a_castle_is_a_tree_with_the_boss_before_the_exit)
{
    size_t shops = 0;
    size_t treasuries = 0;
    for (uint64_t seed = 0; seed < 200; seed++) {
        const mg_map *map = level_of("algo=tree", NULL, seed);
        EXPECT(map->room_count >= 5 && map->room_count <= 11 && map->link_count == map->room_count - 1 &&
                   count_links(map, "start", NULL) == 1 && count_links(map, "exit", NULL) == 1 &&
                   count_links(map, "exit", "boss") == 1 && count_entities(map, "boss") == 1 &&
                   count_rooms(map, "shop") <= 1 &&
                   count_links(map, "shop", NULL) == count_rooms(map, "shop"),
               "seed %d", (int)seed);
        shops += count_rooms(map, "shop");
        treasuries += count_rooms(map, "treasure");
    }
    ck_assert(shops > 50 && treasuries > 50);
}
END_TEST

START_TEST(a_tree_can_fill_its_board)
{
    for (uint64_t seed = 0; seed < 10; seed++) {
        ck_assert_uint_eq(level_of("algo=tree&grid=3&depth=7", NULL, seed)->room_count, 9);
        ck_assert_uint_eq(level_of("algo=tree&grid=5&depth=23", NULL, seed)->room_count, 25);
    }
    expect_in(refusal_of_level("algo=tree&grid=3&depth=8", NULL), "depth: a chain of 10 rooms");
}
END_TEST

START_TEST(every_sample_works_at_every_pattern_size)
{
    mg_buffer query = {0};
    for (int i = 0; i < 4 * 3 * 2; i++) {
        query.size = 0;
        mg_buffer_printf(&query, "algo=wfc&width=30&height=20&sample=%d&pattern=%d&wrap=%d%c", 1 + i % 4,
                         2 + i / 4 % 3, i / 12, 0);
        ck_assert_int_eq(level_of(query.bytes, NULL, i)->width, 30);
    }
    mg_buffer_free(&query);
    expect_in(refusal_of_level("algo=wfc&sample=5", NULL), "sample: the pack has 4");
}
END_TEST

TEST_MAIN(the_grove_has_five_classes_of_five, the_factory_has_its_buildings, the_shaft_keeps_its_terrain,
          a_castle_is_a_tree_with_the_boss_before_the_exit, a_tree_can_fill_its_board,
          every_sample_works_at_every_pattern_size)

#include "base/numbers.h"
#include "content/tileset/sheet.h"
#include "map/autotile.h"
#include "pictures.h"
#include "support/test.h"

#include <string.h>

static mg_error error;

static const mg_tileset *built_in(void)
{
    return built_in_art()->tileset;
}

static const mg_sprite_set *set_named(const char *name)
{
    const mg_sprite_set *set = mg_tileset_find(built_in(), "", name);
    ck_assert_msg(set, "no set %s", name);
    return set;
}

START_TEST(walls_waters_and_roads_have_every_variant_and_no_two_alike)
{
    static const struct {
        const char *name;
        int count;
    } expected[] = {{"tile_wall", 47}, {"cave_wall", 47}, {"sea", 47},  {"river", 47},
                    {"road", 16},      {"bridge", 16},    {"trail", 16}};
    const mg_tileset *tileset = built_in();
    for (size_t i = 0; i < MG_COUNT(expected); i++) {
        const mg_sprite_set *set = set_named(expected[i].name);
        ck_assert_int_eq(set->count, expected[i].count);
        for (int a = set->first; a < set->first + set->count; a++)
            for (int b = set->first; b < a; b++)
                EXPECT(memcmp(tileset->sprites[a], tileset->sprites[b], MG_SPRITE_PIXELS) != 0,
                       "%s %d and %d", set->name, a - set->first, b - set->first);
    }
}
END_TEST

START_TEST(an_outline_reaches_just_the_sides_that_it_joins)
{
    /* The middle of each side, clockwise from north. */
    static const int middles[] = {8, 8 * MG_SPRITE_SIZE + 15, 15 * MG_SPRITE_SIZE + 8, 8 * MG_SPRITE_SIZE};
    static const char *const names[] = {"sea", "river", "road", "bridge", "trail", "edge_field"};
    const mg_tileset *tileset = built_in();
    for (size_t i = 0; i < MG_COUNT(names); i++) {
        const mg_sprite_set *set = set_named(names[i]);
        for (unsigned mask = 0; mask <= MG_ALL_NEIGHBOURS; mask++) {
            const uint8_t *sprite = tileset->sprites[mg_sprite_joined(set, mask)];
            for (int side = 0; side < 4; side++)
                EXPECT((sprite[middles[side]] != MG_CLEAR) == (mask >> 2 * side & 1), "%s, mask %u, side %d",
                       set->name, mask, side);
            EXPECT(mg_blob_masks[mg_blob_index[mask]] == mg_fold_corners(mask), "mask %u", mask);
        }
    }
}
END_TEST

static mg_tileset sheet_tileset;

static mg_status read_sheet(const char *palette, const char *art)
{
    const mg_asset sheets[] = {{"art.txt", (const unsigned char *)art, strlen(art)},
                               {"palette.txt", (const unsigned char *)palette, strlen(palette)},
                               {0}};
    memset(&sheet_tileset, 0, sizeof sheet_tileset);
    return mg_tileset_read(sheets, &sheet_tileset, &error);
}

#define PALETTE "red 100000 200000 300000 400000 500000\nblue 000010 000020 000030 000040 000050\n"
#define ROW "1111222233334444"

START_TEST(a_drawing_can_be_recoloured_and_reads_alike_however_it_was_saved)
{
    static const char *const spellings[] = {
        ": kerb path red\n" ROW "\n+ blue\n",
        "\xef\xbb\xbf; A note.\r\n:  kerb\tpath red \r\n\r\n  11112222 33334444 ; Another.\r\n+ blue",
    };
    for (size_t i = 0; i < MG_COUNT(spellings); i++) {
        ASSERT_OK(read_sheet(PALETTE, spellings[i]));
        const mg_sprite_set *set = mg_tileset_find(&sheet_tileset, "ke", "rb");
        ck_assert_int_eq(set->count, 2 * MG_LINK_COUNT);
        mg_sprite across = mg_sprite_joined(set, MG_EAST | MG_WEST);
        ck_assert_uint_eq(sheet_tileset.palette[sheet_tileset.sprites[across][4]], 0x200000);
        ck_assert_uint_eq(sheet_tileset.palette[sheet_tileset.sprites[across + MG_LINK_COUNT][15]], 0x000040);
    }
}
END_TEST

START_TEST(a_broken_sheet_is_refused_by_file_and_line)
{
    static const char *const cases[][3] = {
        {"red 100000 20000g", "", "palette.txt:1: expected 5 colours"},
        {PALETTE, ROW, "art.txt:1: expected a heading"},
        {PALETTE, "+ red", "art.txt:1: expected a set before +"},
        {PALETTE, ":", "art.txt:1: expected a new name"},
        {PALETTE, ": a path red\n" ROW "\n: a path red", "art.txt:3: expected a new name"},
        {PALETTE, "\n: a circle red", "art.txt:2: no form is called circle"},
        {PALETTE, ": a path green", "art.txt:1: palette.txt has no ramp called green"},
        {PALETTE, ": a path fill=a red", "art.txt:1: fill=a names no earlier set"},
        {PALETTE, ": a path red\n" ROW "\n111", "art.txt:3: 3 pixels, where the rows above have 16"},
        {PALETTE, ": a path red\n111122223333444a", "art.txt:1: a has no colour for 'a'"},
        {PALETTE, ": a tiles red\n" ROW, "art.txt:1: 16x1 pixels do not suit the form tiles"},
        {PALETTE, ": a path red", "art.txt:1: 0x0 pixels do not suit the form path"},
    };
    for (size_t i = 0; i < MG_COUNT(cases); i++) {
        ck_assert_int_eq(read_sheet(cases[i][0], cases[i][1]), MG_INVALID);
        ck_assert_msg(strstr(error.detail, cases[i][2]), "%s", error.detail);
    }
}
END_TEST

TEST_MAIN(walls_waters_and_roads_have_every_variant_and_no_two_alike,
          an_outline_reaches_just_the_sides_that_it_joins,
          a_drawing_can_be_recoloured_and_reads_alike_however_it_was_saved,
          a_broken_sheet_is_refused_by_file_and_line)

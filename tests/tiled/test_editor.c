/* Tiled itself reads the zip's maps. tmxrasterizer exits 0 on a broken map, so its pixels are compared. */
#include "encode/encoded.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void run(const char *command)
{
    ck_assert_msg(system(command) == 0, "failed: %s", command);
}

static mg_buffer contents(const char *name)
{
    FILE *file = fopen(name, "rb");
    ck_assert_msg(file && fseek(file, 0, SEEK_END) == 0, "cannot read %s", name);
    mg_buffer text = {.size = (size_t)ftell(file)};
    text.bytes = MG_TAKE(&arena, char, text.size);
    rewind(file);
    ck_assert_uint_eq(fread(text.bytes, 1, text.size, file), text.size);
    fclose(file);
    return text;
}

static void unzip(const mg_map *map)
{
    /* XML cannot hold all of the usual seed, and the two maps are to be compared. */
    mg_buffer zip = encoded("zip", map, &(mg_encoding){.seed = "<a b=\"c\">&amp;\t\xc3\xa9", .version = "1"});
    FILE *file = fopen("map.zip", "wb");
    ck_assert(file && fwrite(zip.bytes, 1, zip.size, file) == zip.size && fclose(file) == 0);
    run("unzip -q map.zip");
}

static void expect_tiled_agrees(mg_map map)
{
    char folder[] = "/tmp/mapgen-tiled-XXXXXX";
    ck_assert(mkdtemp(folder) && chdir(folder) == 0);
    setenv("QT_QPA_PLATFORM", "offscreen", 1);
    setenv("HOME", folder, 1);
    setenv("XDG_RUNTIME_DIR", folder, 1);
    unzip(&map);

    picture image = rendered(&map, built_in_art(), MG_STYLE_SPRITES, MG_SPRITE_SIZE, &arena);
    run("tmxrasterizer map.tmj tmj.png && tmxrasterizer map.tmx tmx.png");
    mg_buffer from_json = contents("tmj.png"), from_xml = contents("tmx.png");
    expect_png(from_json.bytes, from_json.size, image);
    expect_png(from_xml.bytes, from_xml.size, image);

    run("tiled --export-map json map.tmj tmj.json && tiled --export-map json map.tmx tmx.json");
    json_t *understood = parsed(contents("tmj.json"));
    ck_assert_msg(json_equal(understood, parsed(contents("tmx.json"))), "the two maps in %s differ", folder);
    json_t *wang_sets = member(understood, "tilesets/0/wangsets");
    ck_assert_uint_gt(json_array_size(wang_sets), 3);
    ck_assert(json_equal(wang_sets, member(parsed(contents("map.tmj")), "tilesets/0/wangsets")));
    expect_json(member(understood, "tilesets/0/tiles/0/objectgroup/objects/0/width"), "16");
    run("rm -r \"$HOME\"");
}

START_TEST(tiled_draws_the_world_as_the_sprites_style_does)
{
    expect_tiled_agrees(sample_world(-5000000000, 77, 90, 60, &arena));
}
END_TEST

START_TEST(tiled_draws_dungeons_as_the_sprites_style_does)
{
    expect_tiled_agrees(sample_dungeon("rooms", 1, 50, 40, &arena));
    expect_tiled_agrees(sample_dungeon("cave", 2, 31, 45, &arena));
}
END_TEST

TEST_MAIN(tiled_draws_the_world_as_the_sprites_style_does, tiled_draws_dungeons_as_the_sprites_style_does)

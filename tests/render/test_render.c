#include "pictures.h"
#include "sample_maps.h"
#include "support/test.h"

#include <string.h>

static mg_arena arena;
static mg_error error;

static picture drawn(const mg_map *map, mg_style style, int32_t scale)
{
    return rendered(map, built_in_art(), style, scale, &arena);
}

static uint32_t color_at(const picture *image, int32_t x, int32_t y)
{
    return image->pixels[y * image->width + x] & 0xffffff;
}

static void expect_enlarged(const picture *small, const picture *large)
{
    int32_t factor = large->width / small->width;
    for (int32_t y = 0; y < large->height; y++)
        for (int32_t x = 0; x < large->width; x++)
            EXPECT(color_at(large, x, y) == color_at(small, x / factor, y / factor), "%d,%d at %dx", x, y,
                   factor);
}

START_TEST(flat_shows_the_legends_colours_at_every_scale)
{
    mg_map map = sample_world(0, 0, 5, 3, &arena);
    picture cells = drawn(&map, MG_STYLE_FLAT, 1);
    for (int32_t i = 0; i < map.width * map.height; i++)
        ck_assert_uint_eq(color_at(&cells, i % map.width, i / map.width),
                          map.legend->entries[map.tiles[i]].color);
    for (int32_t scale = 2; scale <= MG_MAX_SCALE; scale++) {
        picture image = drawn(&map, MG_STYLE_FLAT, scale);
        expect_enlarged(&cells, &image);
    }
}
END_TEST

START_TEST(sprites_are_the_scenes_layers_and_leave_no_hole)
{
    const mg_map maps[] = {sample_world(9, -9, 90, 70, &arena), sample_dungeon("rooms", 3, 70, 50, &arena),
                           sample_dungeon("cave", 4, 70, 50, &arena)};
    for (const mg_map *map = maps; map < maps + 3; map++) {
        const mg_tileset *tileset = built_in_art()->tileset;
        const mg_stack *cells = scene_of(map, built_in_art(), &arena);
        picture image = drawn(map, MG_STYLE_SPRITES, MG_SPRITE_SIZE);
        for (int32_t i = 0; i < image.width * image.height; i++) {
            int32_t x = i % image.width, y = i / image.width;
            int32_t cell = y / MG_SPRITE_SIZE * map->width + x / MG_SPRITE_SIZE;
            uint8_t top = MG_CLEAR;
            for (int layer = MG_LAYER_COUNT - 1; layer >= 0 && top == MG_CLEAR; layer--)
                top = tileset->sprites[cells[cell].layers[layer]]
                                      [y % MG_SPRITE_SIZE * MG_SPRITE_SIZE + x % MG_SPRITE_SIZE];
            EXPECT(top != MG_CLEAR && color_at(&image, x, y) == tileset->palette[top], "%d,%d in %s", x, y,
                   map->legend->entries[map->tiles[cell]].name);
        }
    }
}
END_TEST

/* The mean of one channel over a cell. */
static int mean_of(const picture *image, int32_t scale, int32_t cell, int shift)
{
    int32_t left = cell * scale % image->width, top = cell * scale / image->width * scale;
    int sum = 0;
    for (int32_t i = 0; i < scale * scale; i++)
        sum += (int)(color_at(image, left + i % scale, top + i / scale) >> shift & 0xff);
    return sum / (scale * scale);
}

START_TEST(sprites_keep_their_colours_at_every_scale)
{
    enum { SIDE = 12, MEAN_ERROR = 8 };
    mg_map map = sample_world(40, 40, SIDE, SIDE, &arena);
    picture native = drawn(&map, MG_STYLE_SPRITES, MG_SPRITE_SIZE);
    for (int32_t scale = 1; scale <= MG_MAX_SCALE; scale += scale < 48 ? 1 : 8) {
        picture image = drawn(&map, MG_STYLE_SPRITES, scale);
        if (scale % MG_SPRITE_SIZE == 0)
            expect_enlarged(&native, &image);
        int total = 0;
        for (int32_t cell = 0; cell < SIDE * SIDE; cell++)
            for (int shift = 0; shift < 24; shift += 8)
                total +=
                    abs(mean_of(&image, scale, cell, shift) - mean_of(&native, MG_SPRITE_SIZE, cell, shift));
        ck_assert_int_lt(total / (3 * SIDE * SIDE), MEAN_ERROR);
    }
}
END_TEST

START_TEST(too_large_a_picture_is_refused_with_the_scale_that_fits)
{
    ASSERT_OK(mg_render_check(2048, 2048, 4, &error));
    mg_map map = sample_world(0, 0, MG_CHUNK_SIZE, MG_CHUNK_SIZE, &arena);
    mg_image image;
    ck_assert_int_eq(mg_render(&map, built_in_art(), MG_STYLE_SPRITES, 46, &arena, &image, &error),
                     MG_INVALID);
    ck_assert_ptr_nonnull(strstr(error.detail, "180x180 cells take a scale of at most 45"));
}
END_TEST

TEST_MAIN(flat_shows_the_legends_colours_at_every_scale, sprites_are_the_scenes_layers_and_leave_no_hole,
          sprites_keep_their_colours_at_every_scale, too_large_a_picture_is_refused_with_the_scale_that_fits)

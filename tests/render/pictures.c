#include "pictures.h"

#include "content/tileset/builtin.h"
#include "support/test.h"

const mg_art *built_in_art(void)
{
    static mg_art art;
    mg_error error;
    if (!art.tileset)
        ASSERT_OK(mg_tileset_builtin(&art.tileset, &error));
    return &art;
}

static uint32_t color_of(const mg_image *image, const uint8_t *pixel)
{
    if (image->format == MG_PIXEL_INDEXED)
        return image->has_clear && *pixel == 0 ? 0 : 0xff000000 | image->palette[*pixel];
    uint32_t alpha = image->format == MG_PIXEL_RGBA ? pixel[3] : 0xff;
    return alpha ? alpha << 24 | (uint32_t)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]) : 0;
}

picture picture_of(const mg_image *image, mg_arena *arena)
{
    picture whole = {image->width, image->height, MG_TAKE(arena, uint32_t, image->width * image->height)};
    uint8_t *row = MG_TAKE(arena, uint8_t, mg_image_row_size(image) + MG_ROW_SLACK);
    for (int32_t y = 0; y < image->height; y++) {
        bool is_new = mg_image_row(image, y, row);
        EXPECT(is_new || y > 0, "row %d repeats nothing", y);
        for (int32_t x = 0; x < image->width; x++)
            whole.pixels[y * image->width + x] = color_of(image, row + x * image->format);
    }
    return whole;
}

picture rendered(const mg_map *map, const mg_art *art, mg_style style, int32_t scale, mg_arena *arena)
{
    mg_image image;
    mg_error error;
    ASSERT_OK(mg_render(map, art, style, scale, arena, &image, &error));
    ck_assert_int_eq(image.width, map->width * scale);
    ck_assert_int_eq(image.height, map->height * scale);
    return picture_of(&image, arena);
}

const mg_stack *scene_of(const mg_map *map, const mg_art *art, mg_arena *arena)
{
    mg_sprite_scene *scene = NULL;
    mg_error error;
    ASSERT_OK(mg_sprite_scene_begin(map, art, arena, &scene, &error));
    mg_stack *cells = MG_TAKE(arena, mg_stack, map->width * map->height), *cell = cells;
    for (int32_t y = 0; y < map->height; y++) {
        const mg_sprite_row *row = mg_sprite_scene_row(scene, y);
        for (int32_t x = 0; x < map->width; x++, cell++) {
            cell->turn = row->turns[x];
            for (int layer = 0; layer < MG_LAYER_COUNT; layer++)
                cell->layers[layer] = row->layers[layer][x];
        }
    }
    return cells;
}

const mg_sprite_set *set_of(mg_sprite sprite)
{
    static const mg_sprite_set nothing = {.name = "nothing"};
    const mg_tileset *tileset = built_in_art()->tileset;
    const mg_sprite_set *set = &nothing;
    for (int32_t i = 0; i < tileset->set_count && tileset->sets[i].first <= sprite; i++)
        set = &tileset->sets[i];
    return set;
}

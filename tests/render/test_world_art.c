/* Any legend can be drawn, and the built-in packs need no stand-in. */
#include "content/world/content.h"
#include "map/terrain.h"
#include "pictures.h"
#include "render/distant.h"
#include "render/relief.h"
#include "support/test.h"
#include "world/worlds.h"

#include <stdio.h>
#include <string.h>

static mg_error error;

enum { TERRAINS = 256, STRIPE = 3, SHADES = 21 };

/* A stripe of each of 256 terrains, which is darker at the top. */
static mg_map stripes(void)
{
    static mg_legend_entry entries[TERRAINS];
    static char names[TERRAINS][8];
    static const mg_legend legend = {entries, TERRAINS, NULL, 0};
    memcpy(entries, mg_world_legend.entries, MG_TERRAIN_COUNT * sizeof *entries);
    for (unsigned id = MG_TERRAIN_COUNT; id < TERRAINS; id++) {
        snprintf(names[id], sizeof *names, "t%u", id);
        entries[id] = (mg_legend_entry){names[id], "?", mg_mix32(id) >> 8,
                                        id % 7 ? MG_CELL_GROUND : MG_CELL_BUILDING, .movement = id % 7 > 1};
    }
    mg_map map = {.width = TERRAINS * STRIPE, .height = SHADES, .legend = &legend};
    map.tiles = MG_TAKE(&arena, uint8_t, map.width * map.height);
    map.shade = MG_TAKE(&arena, uint8_t, map.width * map.height);
    map.elevation = MG_ZEROED(&arena, int16_t, map.width * map.height);
    for (int32_t i = 0; i < map.width * map.height; i++) {
        map.tiles[i] = (uint8_t)(i % map.width / STRIPE);
        map.shade[i] = (uint8_t)((i / map.width * 256 + 128) / SHADES);
    }
    return map;
}

static int brightness(uint32_t color)
{
    return (int)((color >> 16 & 0xff) + (color >> 8 & 0xff) + (color & 0xff));
}

START_TEST(relief_shades_every_terrain_in_its_colour)
{
    mg_map map = stripes();
    picture image = rendered(&map, NULL, MG_STYLE_RELIEF, 2, &arena);
    for (int32_t id = MG_TERRAIN_COUNT; id < TERRAINS; id++) {
        const mg_legend_entry *terrain = &map.legend->entries[id];
        const uint32_t *top = image.pixels + 2 * id * STRIPE;
        ck_assert_uint_eq(top[SHADES * image.width] & 0xffffff, terrain->color);
        ck_assert_uint_eq(mg_relief_color(terrain, 0), terrain->color);
        bool is_shaded = brightness(*top) < brightness(top[(image.height - 1) * image.width]);
        ck_assert_int_eq(is_shaded, terrain->kind == MG_CELL_GROUND);
    }
}
END_TEST

START_TEST(every_terrain_has_sprites_that_collide_as_it_does)
{
    mg_map map = stripes();
    const mg_stack *cells = scene_of(&map, built_in_art(), &arena);
    const mg_sprite_set *last_ground = NULL;
    int changes = 0, grounds = 0;
    for (int32_t id = MG_TERRAIN_COUNT; id < TERRAINS; id++) {
        const mg_stack *cell = &cells[map.width + id * STRIPE + 1];
        bool walkable = map.legend->entries[id].movement;
        ck_assert(set_of(cell->layers[MG_LAYER_GROUND])->opaque);
        ck_assert_int_eq(set_of(cell->layers[MG_LAYER_FEATURES])->solid, !walkable);
        grounds += walkable;
        changes += walkable && set_of(cell->layers[MG_LAYER_GROUND]) != last_ground;
        last_ground = set_of(cell->layers[MG_LAYER_GROUND]);
    }
    ck_assert_int_gt(changes, grounds * 9 / 10);
}
END_TEST

static mg_map window_of(const mg_world *world, int64_t x, int64_t y, int32_t side)
{
    mg_map map;
    ASSERT_OK(mg_world_generate(world, (mg_window){x, y, side, side, 0}, MG_DISTANT_WANTS, NULL, &arena, &map,
                                &error));
    return map;
}

static const int presets[] = {REALMS, CONTINENTS};

START_TEST(real_windows_agree_and_collide_where_they_cannot_be_walked)
{
    enum { SIDE = 96, PART = 32 };
    for (uint64_t seed = 0; seed < 6; seed++) {
        mg_world world = world_of(presets[seed % 2], seed);
        mg_map whole = window_of(&world, -SIDE / 2, -SIDE / 2, SIDE);
        const mg_stack *expected = scene_of(&whole, built_in_art(), &arena);
        for (int32_t i = 0; i < SIDE * SIDE; i++) {
            const mg_legend_entry *terrain = &whole.legend->entries[whole.tiles[i]];
            const mg_sprite_set *set = set_of(expected[i].layers[MG_LAYER_FEATURES]);
            EXPECT(set->solid == !(terrain->movement & 1) && strncmp(set->name, "any_", 4) != 0, "%s on %s",
                   set->name, terrain->name);
        }
        for (int32_t part = 0; part < 9; part++) {
            int32_t left = part % 3 * PART, top = part / 3 * PART;
            mg_map map = window_of(&world, whole.x + left, whole.y + top, PART);
            const mg_stack *cells = scene_of(&map, built_in_art(), &arena);
            for (int32_t y = 0; y < PART; y++)
                EXPECT(!memcmp(cells + y * PART, expected + (top + y) * SIDE + left, PART * sizeof *cells),
                       "seed %d, part %d, row %d", (int)seed, part, y);
        }
    }
}
END_TEST

START_TEST(a_buildings_door_is_beside_its_entrance)
{
    enum { SIDE = 120 };
    int doors[4] = {0};
    for (uint64_t seed = 0; seed < 6; seed++) {
        mg_world world = world_of(presets[seed % 2], seed);
        mg_map map = window_of(&world, -SIDE / 2, -SIDE / 2, SIDE);
        const mg_stack *cells = scene_of(&map, built_in_art(), &arena);
        for (const mg_building *b = map.buildings; b < map.buildings + map.building_count; b++) {
            int64_t x = b->entrance.x - map.x - (b->facing == MG_FACING_EAST) + (b->facing == MG_FACING_WEST);
            int64_t y =
                b->entrance.y - map.y - (b->facing == MG_FACING_SOUTH) + (b->facing == MG_FACING_NORTH);
            const mg_building_look *look = mg_tileset_building(built_in_art()->tileset, b->kind, map.legend);
            if (x >= SIDE || y >= SIDE || !look || !look->door)
                continue;
            EXPECT(cells[y * SIDE + x].layers[MG_LAYER_DETAILS] == look->door->first + b->facing, "%s %s",
                   b->kind, b->id);
            doors[b->facing]++;
        }
    }
    for (int facing = 0; facing < 4; facing++)
        ck_assert_int_gt(doors[facing], 50);
}
END_TEST

START_TEST(the_built_in_worlds_sites_and_scatter_have_their_own_drawings)
{
    const mg_tileset *tileset = built_in_art()->tileset;
    for (int i = 0; i < 2; i++) {
        const mg_content *content = builtin_content(i ? "fantasy" : "modern");
        for (size_t kind = 0; kind < content->sites.count; kind++)
            ck_assert_msg(mg_tileset_find(tileset, "site_", content->sites.kinds[kind].kind), "%s",
                          content->sites.kinds[kind].kind);
        for (size_t kind = 0; kind < content->scatter_count; kind++)
            ck_assert_msg(mg_tileset_find(tileset, "entity_", content->scatter[kind].type), "%s",
                          content->scatter[kind].type);
        for (const mg_legend_entry *terrain = content->legend.entries;
             terrain < content->legend.entries + content->legend.count; terrain++)
            ck_assert_msg(mg_tileset_terrain(tileset, terrain->name, &content->legend) ||
                              mg_tileset_find(tileset, "tile_", terrain->name),
                          "%s", terrain->name);
    }
}
END_TEST

static int64_t mean_brightness(picture image)
{
    int64_t sum = 0;
    for (int32_t i = 0; i < image.width * image.height; i++)
        sum += brightness(image.pixels[i]);
    return sum / (3 * (int64_t)image.width * image.height);
}

START_TEST(from_afar_sprites_are_as_bright_as_relief)
{
    for (uint64_t seed = 0; seed < 8; seed++) {
        mg_world world = world_of(presets[seed % 2], seed);
        mg_map map = window_of(&world, 60, -120, 64);
        int64_t relief = mean_brightness(rendered(&map, NULL, MG_STYLE_RELIEF, 1, &arena));
        for (int32_t scale = 2; scale <= MG_DISTANT_SCALE; scale *= 2) {
            mg_image image;
            ASSERT_OK(mg_render_distant(&map, built_in_art(), scale, &arena, &image, &error));
            ck_assert_int_le(llabs(mean_brightness(picture_of(&image, &arena)) - relief), 5);
        }
    }
}
END_TEST

TEST_MAIN(relief_shades_every_terrain_in_its_colour, every_terrain_has_sprites_that_collide_as_it_does,
          real_windows_agree_and_collide_where_they_cannot_be_walked, a_buildings_door_is_beside_its_entrance,
          the_built_in_worlds_sites_and_scatter_have_their_own_drawings,
          from_afar_sprites_are_as_bright_as_relief)

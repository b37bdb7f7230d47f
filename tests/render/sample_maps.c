#include "sample_maps.h"

#include "base/numbers.h"
#include "base/random.h"
#include "map/terrain.h"
#include "map/tile.h"

#include <string.h>

/* Patches of four cells a side, with a quarter of the cells something else. */
static uint8_t patchwork(uint64_t seed, int64_t x, int64_t y, size_t kinds)
{
    uint64_t bits = mg_hash_at(seed, x, y);
    if (bits % 4 != 0)
        bits = mg_hash_at(seed + 1, mg_floor_div(x, 4), mg_floor_div(y, 4));
    return (uint8_t)((bits >> 8) % kinds);
}

static uint8_t *patchwork_layer(uint64_t seed, int64_t x, int64_t y, int32_t width, int32_t height,
                                size_t kinds, mg_arena *arena)
{
    uint8_t *layer = MG_TAKE(arena, uint8_t, width * height);
    for (int32_t i = 0; i < width * height; i++)
        layer[i] = patchwork(seed, x + i % width, y + i / width, kinds);
    return layer;
}

mg_map sample_world(int64_t x, int64_t y, int32_t width, int32_t height, mg_arena *arena)
{
    mg_map map = {.width = width, .height = height, .x = x, .y = y, .legend = &mg_world_legend};
    map.tiles = patchwork_layer(1, x, y, width, height, MG_TERRAIN_COUNT, arena);
    map.bordered = patchwork_layer(1, x - MG_BORDER, y - MG_BORDER, width + 2 * MG_BORDER,
                                   height + 2 * MG_BORDER, MG_TERRAIN_COUNT, arena);
    map.detail = patchwork_layer(3, x, y, width, height, 256, arena);
    map.autotile = patchwork_layer(5, x, y, width, height, 256, arena);
    map.shade = map.autotile;
    map.elevation = MG_TAKE(arena, int16_t, width * height);
    for (int32_t i = 0; i < width * height; i++)
        map.elevation[i] = (int16_t)((int16_t)mg_mix(i) >> i % 16);

    map.cities = MG_TAKE(arena, mg_place, 2);
    map.cities[0] = (mg_place){.kind = "city", .x = x, .y = y, .size = 7, .name = "Ashford"};
    map.cities[1] = (mg_place){.kind = "cave",
                               .x = x + width - 1,
                               .y = y + height - 1,
                               .name = "Wyrm's Maw",
                               .dungeon = "/dungeon?algo=cave&seed=1"};
    map.sites = map.cities + 1;
    map.buildings = MG_TAKE(arena, mg_building, 1);
    map.buildings[0] = (mg_building){
        "house", x, y, 2, 2, 2, MG_FACING_SOUTH, {x, y + 2}, "b1", "/dungeon?algo=building", "house", 1};
    map.city_count = map.site_count = map.building_count = 1;
    return map;
}

static const mg_legend *pack_legend(mg_arena *arena)
{
    static const mg_legend_entry own[] = {
        {"brick \"red\"", "\xe2\x96\x88", 0xc04040, MG_CELL_BUILDING, 2, 0, 0, NULL},
        {"mosaic", "\xf0\x9f\x9f\xa6", 0x4060c0, MG_CELL_GROUND, 3, 0, 0, NULL},
        {"slag", "\\", 0xe07020, MG_CELL_GROUND, 0, 0, 0, NULL},
        {"hatch", "\"", 0x30a090, MG_CELL_DOOR, 1, 0, 0, NULL},
        {"pillar", "O", 0x909090, MG_CELL_BUILDING, 0, 0, 0, NULL},
        {"water", "~", 0x80b0f0, MG_CELL_GROUND, 1, 0, 0,
         NULL}, /* The tileset's water is solid; this is not. */
        {"gate", "G", 0x505050, MG_CELL_DOOR, 2, 0, 0, NULL},
    };
    static const char *const layers[] = {"ground", "canopy"};
    mg_legend_entry *entries = MG_TAKE(arena, mg_legend_entry, MG_TILE_COUNT + MG_COUNT(own));
    memcpy(entries, mg_dungeon_legend.entries, MG_TILE_COUNT * sizeof *entries);
    memcpy(entries + MG_TILE_COUNT, own, sizeof own);
    mg_legend *legend = MG_TAKE(arena, mg_legend, 1);
    *legend = (mg_legend){entries, MG_TILE_COUNT + MG_COUNT(own), layers, MG_COUNT(layers)};
    return legend;
}

/* At least 4 cells a side. */
mg_map sample_dungeon(const char *algo, uint64_t seed, int32_t width, int32_t height, mg_arena *arena)
{
    static mg_room rooms[] = {{0, 0, 2, 3, "start", .distance = 0},
                              {2, 1, 2, 2, "<b>&\"hall\"", .distance = 1}};
    static mg_link links[] = {{0, 1}};
    static mg_door doors[] = {{1, 0, .rooms = {0, 1}},
                              {2, 0, .key = 2, .rooms = {-1, 1}},
                              {3, 0, .rooms = {-1, -1}, .secret = true}};
    static mg_entity entities[] = {
        {"monster", .x = 0, .y = 1}, {"key", .x = 1, .y = 1, .key = 2}, {"imp\\&", .x = 2, .y = 1}};
    mg_map map = {
        .algo = algo,
        .width = width,
        .height = height,
        .legend = pack_legend(arena),
        .start = {0, 2},
        .exit = {3, 3},
        .rooms = rooms,
        .room_count = MG_COUNT(rooms),
        .links = links,
        .link_count = MG_COUNT(links),
        .doors = doors,
        .door_count = MG_COUNT(doors),
        .entities = entities,
        .entity_count = MG_COUNT(entities),
    };
    map.tiles = patchwork_layer(mg_mix(seed), 0, 0, width, height, map.legend->count, arena);
    map.tiles[1] = MG_TILE_DOOR;
    map.tiles[2] = MG_TILE_LOCKED_DOOR;
    map.tiles[3] = MG_TILE_SECRET_DOOR;
    return map;
}

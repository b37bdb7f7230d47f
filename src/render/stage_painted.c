/* The tiles that rooms were painted with, laid over the sprites of their cells. Where the level has changed a
 * cell, as by cutting a door in a wall, the room's tiles would lie. There it shows the room's floor, with the
 * level's sprite on top. */
#include "render/stage.h"

#include "base/numbers.h"

#include <string.h>

typedef struct {
    const mg_painting *painting;
    mg_view view;
    mg_point origin;
} room;

/* In `owners`, beside the room's number: the entity that was painted on the cell is there. */
#define HAS_ENTITY (1U << 31)

typedef struct mg_painted_stage {
    room *rooms;
    uint32_t *owners; /* By cell, the room that drew it, counted from 1. */
    mg_pile *piles;
} mg_painted_stage;

/* A cell as its room has it. `painting` is NULL if it is in none. */
typedef struct {
    const mg_painting *painting;
    int32_t cell;
    unsigned transform;
    bool has_entity;
} drawn_cell;

/* NULL off the map. */
static uint32_t *owner_at(const mg_stage *stage, int64_t x, int64_t y)
{
    const mg_map *map = stage->map;
    return x < 0 || y < 0 || x >= map->width || y >= map->height
               ? NULL
               : &stage->painted->owners[y * map->width + x];
}

static drawn_cell locate(const mg_stage *stage, int64_t x, int64_t y)
{
    const uint32_t *owner = owner_at(stage, x, y);
    if (!owner || !*owner)
        return (drawn_cell){0};
    const room *r = &stage->painted->rooms[(*owner & ~HAS_ENTITY) - 1];
    return (drawn_cell){r->painting,
                        mg_view_cell(&r->view, (int32_t)x - r->origin.x, (int32_t)y - r->origin.y),
                        r->view.transform, *owner & HAS_ENTITY};
}

static const mg_symbol *symbol_of(drawn_cell drawn)
{
    return &drawn.painting->symbols[drawn.painting->cells[drawn.cell]];
}

static uint8_t tile_of(drawn_cell drawn)
{
    const uint8_t *under = drawn.painting->under;
    return under && under[drawn.cell] ? under[drawn.cell] : symbol_of(drawn)->tile;
}

static const mg_painted_tile *whole_pile(drawn_cell drawn)
{
    return drawn.painting->tiles + drawn.painting->piles[drawn.cell];
}

static mg_pile pile_of(drawn_cell drawn, bool with_entity)
{
    const mg_painted_tile *tiles = whole_pile(drawn);
    tiles += tiles->layer == MG_ENTITY_TILE && !with_entity;
    return tiles->layer == MG_END_OF_PILE ? (mg_pile){0} : (mg_pile){tiles, drawn.transform};
}

static void claim_cells(const mg_stage *stage, uint32_t number)
{
    const room *r = &stage->painted->rooms[number - 1];
    for (int32_t y = 0; y < r->view.height; y++) {
        for (int32_t x = 0; x < r->view.width; x++) {
            uint32_t *owner = owner_at(stage, r->origin.x + x, r->origin.y + y);
            drawn_cell drawn = {r->painting, .cell = mg_view_cell(&r->view, x, y)};
            if (owner && symbol_of(drawn)->kind != MG_SYMBOL_EMPTY)
                *owner = number;
        }
    }
}

const mg_painted_tile *mg_entity_tile(const mg_sprite_scene *scene, const mg_entity *entity)
{
    drawn_cell drawn = scene->painted ? locate(scene, entity->x, entity->y) : (drawn_cell){0};
    if (!drawn.painting || whole_pile(drawn)->layer != MG_ENTITY_TILE ||
        scene->tiles[entity->y * scene->stride + entity->x] != tile_of(drawn))
        return NULL;
    return strcmp(symbol_of(drawn)->entity, entity->type) == 0 ? whole_pile(drawn) : NULL;
}

bool mg_painted_stage_begin(mg_stage *stage)
{
    const mg_map *map = stage->map;
    if (map->painted_room_count == 0 || !stage->art.own || !stage->art.own->rooms)
        return true;
    mg_painted_stage *painted = stage->painted = MG_TAKE(stage->arena, mg_painted_stage, 1);
    if (!painted)
        return false;
    painted->rooms = MG_TAKE(stage->arena, room, map->painted_room_count);
    painted->owners = MG_ZEROED(stage->arena, uint32_t, (size_t)map->width * map->height);
    stage->row.piles = painted->piles = MG_TAKE(stage->arena, mg_pile, map->width);
    if (!painted->rooms || !painted->owners || !painted->piles)
        return false;
    for (size_t i = 0; i < map->painted_room_count; i++) {
        const mg_painted_room *placed = &map->painted_rooms[i];
        const mg_painting *painting = placed->painting;
        painted->rooms[i] = (room){
            painting, mg_view_of_size(painting->width, painting->height, placed->transform), placed->origin};
        claim_cells(stage, (uint32_t)i + 1);
    }
    for (size_t i = 0; i < map->entity_count; i++) {
        const mg_entity *entity = &map->entities[i];
        if (mg_entity_tile(stage, entity))
            painted->owners[entity->y * map->width + entity->x] |= HAS_ENTITY;
    }
    return true;
}

static bool was_floor(const mg_stage *stage, drawn_cell drawn)
{
    const mg_legend_entry *entry = drawn.painting ? &stage->map->legend->entries[tile_of(drawn)] : NULL;
    return entry && entry->kind == MG_CELL_GROUND && !mg_is_solid(entry);
}

static mg_pile floor_beside(const mg_stage *stage, int32_t x, int32_t y)
{
    static const mg_point sides[] = {{0, 1}, {1, 0}, {-1, 0}, {0, -1}};
    for (size_t i = 0; i < MG_COUNT(sides); i++) {
        drawn_cell other = locate(stage, x + sides[i].x, y + sides[i].y);
        if (was_floor(stage, other))
            return pile_of(other, false);
    }
    return (mg_pile){0};
}

static mg_pile pile_at(const mg_stage *stage, int32_t x, int32_t y)
{
    drawn_cell drawn = locate(stage, x, y);
    if (!drawn.painting)
        return (mg_pile){0};
    const uint8_t now = stage->tiles[y * stage->stride + x];
    const bool was_wall = stage->map->legend->entries[tile_of(drawn)].kind == MG_CELL_BUILDING;
    if (now == tile_of(drawn) || (was_wall && now == MG_TILE_SECRET_DOOR))
        return pile_of(drawn, drawn.has_entity);
    const mg_sprite feature = stage->row.layers[MG_LAYER_FEATURES][x];
    if (stage->row.turns[x] || (!feature && was_floor(stage, drawn)))
        return (mg_pile){0};
    mg_pile floor = was_floor(stage, drawn) ? pile_of(drawn, false) : floor_beside(stage, x, y);
    stage->row.layers[MG_LAYER_DETAILS][x] = floor.tiles ? feature : 0;
    return floor;
}

void mg_lay_piles(const mg_stage *stage, int32_t y)
{
    for (int32_t x = 0; x < stage->map->width; x++)
        stage->painted->piles[x] = pile_at(stage, x, y);
}

/* Sprites for dungeons. A tile is drawn by the set that bears its name, or else by the nearest in colour of
 * those for its kind. */
#include "render/stage.h"

#include "base/hash.h"
#include "base/numbers.h"
#include "base/random.h"
#include "map/autotile.h"
#include "map/tile.h"

#include <string.h>

enum { CELL_SALT = 1, ADORNED_PERCENT = 22 };
enum { SOUTH_FACE = MG_WEST | MG_NORTH_WEST | MG_NORTH | MG_NORTH_EAST | MG_EAST };

/* A door's set holds pairs: in a wall that runs east to west, and in one that runs north to south. */
enum { DOOR_WAYS = 2 };

/* The algorithms whose walls are rough rock. */
static const char *const natural[] = {"cave", "drunkard"};

typedef struct {
    const mg_sprite_set *set;
    const mg_sprite_set
        *shadow; /* For a floor: under a wall to the north, to the west, or both. May be NULL. */
    const mg_sprite_set *face; /* For a wall: torches and the like along its south side. May be NULL. */
    bool is_floor;             /* It covers the whole cell, and other things may stand on it. */
    bool is_wall;
    bool ends_wall; /* A wall runs up to it with no edge. */
    bool is_door;
} look;

static const mg_sprite_set *nearest_in_color(const mg_tileset *tileset, const char *prefix, uint32_t color)
{
    const mg_sprite_set *best = NULL;
    for (const mg_sprite_set *set = tileset->sets; set < tileset->sets + tileset->set_count; set++)
        if (strncmp(set->name, prefix, strlen(prefix)) == 0 &&
            (!best || mg_color_distance(set->color, color) < mg_color_distance(best->color, color)))
            best = set;
    assert(best);
    return best;
}

static const mg_sprite_set *choose_set(const mg_tileset *tileset, const mg_legend_entry *entry,
                                       bool is_natural)
{
    bool solid = !(entry->movement & 1);
    const mg_sprite_set *set = is_natural ? mg_tileset_find(tileset, "cave_", entry->name) : NULL;
    if (!set)
        set = mg_tileset_find(tileset, "tile_", entry->kind == MG_CELL_EMPTY ? "empty" : entry->name);
    if (set && set->solid == solid)
        return set;
    const char *prefix = solid ? (entry->kind == MG_CELL_GROUND ? "any_pool_" : "any_block_")
                               : (entry->kind == MG_CELL_DOOR ? "any_door_" : "any_floor_");
    return nearest_in_color(tileset, prefix, entry->color);
}

static look look_of(const mg_stage *stage, const mg_legend_entry *entry)
{
    bool is_natural = false;
    for (size_t i = 0; i < MG_COUNT(natural); i++)
        is_natural |= strcmp(stage->map->algo, natural[i]) == 0;
    const mg_sprite_set *set = choose_set(stage->tileset, entry, is_natural);
    bool is_blob = set->form == MG_FORM_QUARTERS || set->form == MG_FORM_OUTLINE;
    return (look){
        .set = set,
        .shadow = mg_tileset_find(stage->tileset, "shadow_", set->name),
        .face = mg_tileset_find(stage->tileset, "face_", set->name),
        .is_floor = set->form == MG_FORM_TILES && set->opaque && entry->kind == MG_CELL_GROUND && !set->solid,
        .is_wall = is_blob && entry->kind != MG_CELL_GROUND,
        .ends_wall = entry->kind == MG_CELL_DOOR || entry->kind == MG_CELL_EMPTY,
        .is_door = entry->kind == MG_CELL_DOOR && set->form == MG_FORM_TILES && set->count % DOOR_WAYS == 0,
    };
}

static unsigned joined_neighbours(const mg_stage *stage, const look *looks, const uint8_t *cell)
{
    const look *own = &looks[*cell];
    bool is_secret_door = own->is_wall && own->ends_wall;
    bool is_branch = own->set->form == MG_FORM_PATH && !own->set->solid;
    unsigned mask = 0;
    for (int i = 0; i < MG_NEIGHBOURS; i++) {
        const look *other = &looks[cell[stage->steps[i]]];
        bool joined = (other->set == own->set) | (own->is_wall & other->ends_wall) |
                      (is_secret_door & other->is_wall) | (is_branch & other->set->solid);
        mask |= (unsigned)joined << i;
    }
    return mask;
}

static const look *floor_under(const mg_stage *stage, const look *looks, const uint8_t *cell)
{
    static const int edges_first[MG_NEIGHBOURS] = {4, 2, 6, 0, 1, 3, 5, 7};
    for (int i = 0; i < MG_NEIGHBOURS; i++) {
        const look *other = &looks[cell[stage->steps[edges_first[i]]]];
        if (other->is_floor)
            return other;
    }
    return NULL;
}

/* `design` chooses among a door's pairs. */
static mg_sprite door_sprite(const mg_stage *stage, const look *looks, const uint8_t *cell, unsigned design)
{
    const mg_sprite_set *set = looks[*cell].set;
    int across = looks[cell[-1]].set->solid + looks[cell[1]].set->solid;
    int upright = looks[cell[-stage->stride]].set->solid + looks[cell[stage->stride]].set->solid;
    return (mg_sprite)(set->first + design * DOOR_WAYS % set->count + (upright > across));
}

static mg_stack paint(const mg_stage *stage, const look *looks, const look *usual_floor, int32_t x, int32_t y)
{
    const uint8_t *cell = stage->tiles + y * stage->stride + x;
    const look *own = &looks[*cell];
    uint64_t bits = mg_hash_at(CELL_SALT, x, y);
    mg_stack stack = {0};
    mg_sprite *feature = &stack.layers[MG_LAYER_FEATURES];
    if (own->is_door) {
        *feature = door_sprite(stage, looks, cell, 0);
    } else if (own->set->form != MG_FORM_TILES) {
        unsigned mask = mg_fold_corners(joined_neighbours(stage, looks, cell));
        bool adorned = own->face && mask == SOUTH_FACE && mg_pick(bits >> 16, 100) < ADORNED_PERCENT;
        *feature =
            adorned ? mg_sprite_variant(own->face, bits) : mg_sprite_joined(stage->tileset, own->set, mask);
        if (mask == MG_ALL_NEIGHBOURS && own->is_wall)
            return stack;
    } else if (!own->is_floor) {
        *feature = mg_sprite_variant(own->set, bits);
    }
    if (own->set->opaque && !own->is_floor)
        return stack;

    const look *floor = own->is_floor ? own : floor_under(stage, looks, cell);
    floor = floor ? floor : usual_floor;
    stack.layers[MG_LAYER_GROUND] = mg_sprite_variant(floor->set, bits >> 32);
    unsigned shaded = looks[cell[-stage->stride]].is_wall | (unsigned)looks[cell[-1]].is_wall << 1;
    if (floor->shadow && shaded && !own->is_wall)
        stack.layers[MG_LAYER_BLEND] = (mg_sprite)(floor->shadow->first + shaded - 1);
    return stack;
}

mg_sprite mg_entity_sprite(const mg_tileset *tileset, const mg_entity *entity)
{
    const mg_sprite_set *set = mg_tileset_find(tileset, "entity_", entity->type);
    if (!set)
        return mg_sprite_variant(mg_tileset_find(tileset, "any_", "entity"), mg_hash_text(entity->type, 0));
    if (entity->key > 0)
        return (mg_sprite)(set->first + (entity->key - 1) % set->count);
    return mg_sprite_variant(set, mg_hash_at(CELL_SALT, entity->x, entity->y));
}

/* For what has no floor beside it. */
static const look *commonest_floor(const mg_map *map, const look *looks, const look *otherwise)
{
    size_t counts[UINT8_MAX + 1] = {0}, most = 0;
    for (size_t i = 0; i < (size_t)map->width * map->height; i++)
        counts[map->tiles[i]]++;
    const look *found = otherwise;
    for (size_t id = 0; id <= UINT8_MAX; id++) {
        if (looks[id].is_floor && counts[id] > most) {
            most = counts[id];
            found = &looks[id];
        }
    }
    return found;
}

void mg_stage_dungeon(const mg_stage *stage, mg_stack *cells)
{
    const mg_map *map = stage->map;
    const look plain_floor = look_of(stage, &mg_dungeon_legend.entries[MG_TILE_FLOOR]);
    look looks[UINT8_MAX + 1];
    for (size_t id = 0; id <= UINT8_MAX; id++)
        looks[id] = id < map->legend->count ? look_of(stage, &map->legend->entries[id]) : plain_floor;
    const look *usual_floor = commonest_floor(map, looks, &plain_floor);
    for (int32_t y = 0; y < map->height; y++)
        for (int32_t x = 0; x < map->width; x++)
            cells[(size_t)y * map->width + x] = paint(stage, looks, usual_floor, x, y);

    /* A lock has the colour of its key. */
    for (size_t i = 0; i < map->door_count; i++) {
        const mg_door *door = &map->doors[i];
        const uint8_t *cell = stage->tiles + door->y * stage->stride + door->x;
        if (door->key > 0 && looks[*cell].is_door)
            cells[(size_t)door->y * map->width + door->x].layers[MG_LAYER_FEATURES] =
                door_sprite(stage, looks, cell, (unsigned)door->key - 1);
    }
    for (size_t i = 0; i < map->entity_count; i++) {
        const mg_entity *entity = &map->entities[i];
        cells[(size_t)entity->y * map->width + entity->x].layers[MG_LAYER_ENTITIES] =
            mg_entity_sprite(stage->tileset, entity);
    }
}

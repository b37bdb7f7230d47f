/* Sprites for levels. A tile is drawn by the pack's own art, by the set that bears its name, or else by the
 * nearest in colour of those for its kind. */
#include "render/stage.h"

#include "base/numbers.h"
#include "base/random.h"
#include "map/autotile.h"
#include "map/tile.h"

#include <string.h>

enum { ADORNED_PERCENT = 22 };
enum { SOUTH_FACE = MG_WEST | MG_NORTH_WEST | MG_NORTH | MG_NORTH_EAST | MG_EAST };

/* A door's set holds pairs: in a wall that runs east to west, and in one that runs north to south. */
enum { DOOR_WAYS = 2 };

/* The algorithms whose walls are rough rock. */
static const char *const natural[] = {"cave", "drunkard"};

/* The traits of a look. */
enum { ENDS_WALL = 1, WALL = 2, SOLID = 4, BRIDGE = 8, WALKED = 16 };

typedef struct {
    const mg_sprite_set *set;
    const mg_sprite_set
        *shadow; /* For a floor: under a wall to the north, to the west, or both. May be NULL. */
    const mg_sprite_set *face;   /* For a wall: torches and the like along its south side. May be NULL. */
    const mg_sprite_set *across; /* For a bridge: as it looks if it runs east to west. May be NULL. */
    bool is_floor;               /* It covers the whole cell, and other things may stand on it. */
    bool is_wall;
    bool casts_shadow; /* A shadow is square, so it would not suit a wall with rounded corners. */
    bool ends_wall;    /* A wall runs up to it with no edge. */
    bool is_door;
    bool is_pool, is_bridge; /* A pool runs on under a bridge. */
    bool is_ground;          /* It can be walked, and is no door. */
    uint8_t traits, joins;   /* It runs on into a neighbour that has one of the traits that it joins. */
    mg_choice own_floor;     /* What the pack's art shows of it under other things. */
    uint16_t ruled_tile;     /* Where `own_floor` may point. */
} look;

struct mg_level_stage {
    look looks[UINT8_MAX + 1], plain_floor;
    const look *usual_floor;
};

static const mg_sprite_set *choose_set(const mg_tileset *tileset, const mg_legend_entry *entry,
                                       bool is_natural)
{
    const mg_sprite_set *set = is_natural ? mg_tileset_find(tileset, "cave_", entry->name) : NULL;
    if (!set)
        set = mg_tileset_find(tileset, "tile_", entry->kind == MG_CELL_EMPTY ? "empty" : entry->name);
    return mg_set_suits(set, entry) ? set : mg_stand_in(tileset, entry);
}

static look look_of(const mg_stage *stage, const mg_legend_entry *entry)
{
    bool is_natural = false;
    for (size_t i = 0; i < MG_COUNT(natural); i++)
        is_natural |= strcmp(stage->map->algo, natural[i]) == 0;
    const mg_sprite_set *set = choose_set(stage->art.tileset, entry, is_natural);
    bool is_blob = set->form == MG_FORM_QUARTERS || set->form == MG_FORM_OUTLINE;
    bool is_ground = entry->kind == MG_CELL_GROUND && !set->solid;
    const mg_own_look *own = mg_own_art_find(stage->art.own, entry->name);
    bool has_own_floor = own && is_ground && mg_choice_covers(stage->art.own, own->plain);
    return (look){
        .set = set,
        .is_ground = is_ground,
        .own_floor = has_own_floor ? own->plain : (mg_choice){0},
        .shadow = mg_tileset_find(stage->art.tileset, "shadow_", set->name),
        .face = mg_tileset_find(stage->art.tileset, "face_", set->name),
        .across = mg_tileset_find(stage->art.tileset, "across_", set->name),
        .is_floor = own ? has_own_floor : set->form == MG_FORM_TILES && set->opaque && is_ground,
        .is_pool = is_blob && entry->kind == MG_CELL_GROUND && set->solid,
        .is_bridge = strstr(set->name, "bridge") != NULL,
        .is_wall = is_blob && entry->kind != MG_CELL_GROUND,
        .casts_shadow = set->form == MG_FORM_QUARTERS && entry->kind != MG_CELL_GROUND,
        .ends_wall = entry->kind == MG_CELL_DOOR || entry->kind == MG_CELL_EMPTY,
        .is_door = entry->kind == MG_CELL_DOOR && set->form == MG_FORM_TILES && set->count % DOOR_WAYS == 0,
    };
}

static void find_joins(look *own)
{
    bool is_secret_door = own->is_wall && own->ends_wall;
    bool is_branch = own->set->form == MG_FORM_PATH && !own->set->solid;
    own->traits = (uint8_t)(own->ends_wall * ENDS_WALL | own->is_wall * WALL | own->set->solid * SOLID |
                            own->is_bridge * BRIDGE | (own->is_ground || own->is_door) * WALKED);
    own->joins = (uint8_t)(own->is_wall * ENDS_WALL | is_secret_door * WALL | is_branch * SOLID |
                           own->is_pool * BRIDGE | own->is_bridge * WALKED);
}

static unsigned joined_neighbours(const mg_stage *stage, const look *looks, const uint8_t *cell)
{
    if (mg_is_amid_its_kind(cell, stage->stride))
        return MG_ALL_NEIGHBOURS;
    const look *own = &looks[*cell];
    unsigned mask = 0;
    for (int i = 0; i < MG_NEIGHBOURS; i++) {
        const look *other = &looks[cell[stage->steps[i]]];
        mask |= (unsigned)((other->set == own->set) | ((own->joins & other->traits) != 0)) << i;
    }
    return mask;
}

static const look *floor_under(const mg_stage *stage, const uint8_t *cell)
{
    static const int edges_first[MG_NEIGHBOURS] = {4, 2, 6, 0, 1, 3, 5, 7};
    const look *looks = stage->level->looks;
    int on = stage->own[*cell].on;
    if (on >= 0 && looks[on].is_floor)
        return &looks[on];
    for (int i = 0; i < MG_NEIGHBOURS; i++) {
        const look *other = &looks[cell[stage->steps[edges_first[i]]]];
        if (other->is_floor)
            return other;
    }
    return stage->level->usual_floor;
}

/* The other leaves of a wide door count as the wall that it stands in. `design` chooses among its pairs. */
static mg_sprite door_sprite(const mg_stage *stage, const uint8_t *cell, unsigned design)
{
    const look *looks = stage->level->looks;
    int walls[2] = {0};
    for (int side = 0; side < 4; side++) {
        const look *other = &looks[cell[stage->steps[2 * side]]];
        walls[side % 2] += 2 * other->set->solid + other->is_door;
    }
    const mg_sprite_set *set = looks[*cell].set;
    return (mg_sprite)(set->first + design * DOOR_WAYS % set->count + (walls[0] > walls[1]));
}

/* Whether a step that way leads off the bridge into a pool, after any more of the bridge's width. */
static bool leads_off_bridge(const look *looks, const uint8_t *cell, ptrdiff_t step)
{
    enum { WIDEST = 5 };
    for (int i = 0; i < WIDEST && looks[*cell].is_bridge; i++)
        cell += step;
    return looks[*cell].is_pool;
}

static const mg_sprite_set *joined_set(const mg_stage *stage, const uint8_t *cell)
{
    const look *looks = stage->level->looks;
    if (!looks[*cell].across)
        return looks[*cell].set;
    int pools[2] = {0};
    for (int side = 0; side < 4; side++)
        pools[side % 2] += leads_off_bridge(looks, cell, stage->steps[2 * side]);
    const bool across = pools[0] >= MG_MAX(pools[1], 1);
    return across ? looks[*cell].across : looks[*cell].set;
}

/* Each of these two returns whether a floor shows beneath what it drew. */
static bool paint_built_in(const mg_stage *stage, const uint8_t *cell, uint64_t bits, mg_sprite *feature)
{
    const look *own = &stage->level->looks[*cell];
    if (own->is_door) {
        *feature = door_sprite(stage, cell, 0);
    } else if (own->set->form != MG_FORM_TILES) {
        unsigned mask = mg_fold_corners(joined_neighbours(stage, stage->level->looks, cell));
        bool adorned = own->face && mask == SOUTH_FACE && mg_pick(bits >> 16, 100) < ADORNED_PERCENT;
        *feature =
            adorned ? mg_sprite_variant(own->face, bits) : mg_sprite_joined(joined_set(stage, cell), mask);
        if (mask == MG_ALL_NEIGHBOURS && own->is_wall)
            return false;
    } else if (!own->is_floor) {
        *feature = mg_sprite_variant(own->set, bits);
    }
    return own->is_floor || !own->set->opaque;
}

static bool paint_own(const mg_stage *stage, const uint8_t *cell, mg_sprite sprite, int32_t x)
{
    bool covers = stage->art.own->opaque[mg_own_tile(&stage->art, sprite)];
    bool is_floor = covers && stage->level->looks[*cell].is_ground;
    stage->row.layers[is_floor ? MG_LAYER_GROUND : MG_LAYER_FEATURES][x] = sprite;
    return !covers;
}

static void lay_floor(const mg_stage *stage, const uint8_t *cell, const look *floor, uint64_t bits, int32_t x)
{
    const look *looks = stage->level->looks;
    if (floor->own_floor.count) {
        stage->row.layers[MG_LAYER_GROUND][x] = mg_own_variant(&stage->art, floor->own_floor, bits);
        return;
    }
    stage->row.layers[MG_LAYER_GROUND][x] = mg_sprite_variant(floor->set, bits);
    unsigned shaded = looks[cell[-stage->stride]].casts_shadow | (unsigned)looks[cell[-1]].casts_shadow << 1;
    if (floor->shadow && shaded && !looks[*cell].is_wall)
        stage->row.layers[MG_LAYER_BLEND][x] = (mg_sprite)(floor->shadow->first + shaded - 1);
}

void mg_level_stage_row(const mg_stage *stage, int32_t y)
{
    for (int32_t x = 0; x < stage->map->width; x++) {
        const uint8_t *cell = stage->tiles + y * stage->stride + x;
        const look *own = &stage->level->looks[*cell];
        uint64_t bits = mg_hash_at(MG_CELL_SALT, x, y);
        mg_sprite chosen = stage->art.own ? mg_own_choose(stage, x, y, bits) : 0;
        if (chosen ? paint_own(stage, cell, chosen, x)
                   : paint_built_in(stage, cell, bits, &stage->row.layers[MG_LAYER_FEATURES][x]))
            lay_floor(stage, cell, own->is_floor && !chosen ? own : floor_under(stage, cell), bits >> 32, x);
    }
}

/* Under other things, a floor that rules draw has a sprite that they gave it: at best, one far from its edge.
 */
static void find_ruled_floors(const mg_stage *stage, look *looks)
{
    const mg_map *map = stage->map;
    for (int32_t y = 0; y < map->height; y++) {
        for (int32_t x = 0; x < map->width; x++) {
            const uint8_t *cell = stage->tiles + y * stage->stride + x;
            look *floor = &looks[*cell];
            int32_t tile = map->rule_sprite[(size_t)y * map->width + x];
            if (!floor->is_ground || tile < 0 || tile >= stage->art.own->tile_count ||
                !stage->art.own->opaque[tile])
                continue;
            if (floor->own_floor.count && joined_neighbours(stage, looks, cell) != MG_ALL_NEIGHBOURS)
                continue;
            floor->ruled_tile = (uint16_t)tile;
            floor->own_floor = (mg_choice){&floor->ruled_tile, 1};
            floor->is_floor = true;
        }
    }
}

/* For what has no floor beside it. */
static const look *commonest_floor(const mg_map *map, const look *looks, const look *otherwise)
{
    size_t counts[UINT8_MAX + 1] = {0}, most = 0;
    for (size_t i = 0; i < (size_t)map->width * map->height; i++)
        counts[map->tiles[i]]++;
    const look *found = otherwise;
    for (size_t id = 0; id < map->legend->count; id++) {
        if (looks[id].is_floor && counts[id] > most) {
            most = counts[id];
            found = &looks[id];
        }
    }
    return found;
}

/* A lock has the colour of its key, and a one-way door an arrow. That is among the entities, which a picture
 * for the players leaves out, since the door may be secret. */
static void mark_door(mg_stage *stage, const mg_door *door)
{
    const mg_sprite_set *arrows =
        door->one_way ? mg_tileset_find(stage->art.tileset, "mark_", "one_way") : NULL;
    for (int32_t leaf = 0; leaf < MG_MAX(door->width * door->height, 1); leaf++) {
        int32_t x = door->x + (door->width > 1) * leaf, y = door->y + (door->height > 1) * leaf;
        const uint8_t *cell = stage->tiles + y * stage->stride + x;
        if (door->key > 0 && stage->level->looks[*cell].is_door &&
            !(stage->art.own && mg_own_choose(stage, x, y, 0)))
            mg_stage_put(stage, x, y, MG_LAYER_FEATURES, door_sprite(stage, cell, (unsigned)door->key - 1));
        if (arrows)
            mg_stage_put(stage, x, y, MG_LAYER_ENTITIES, (mg_sprite)(arrows->first + door->heading));
    }
}

bool mg_level_stage_begin(mg_stage *stage)
{
    const mg_map *map = stage->map;
    mg_level_stage *level = MG_TAKE(stage->arena, mg_level_stage, 1);
    if (!level)
        return false;
    stage->level = level;
    mg_stage built_in = {.map = map, .art.tileset = stage->art.tileset};
    level->plain_floor = look_of(&built_in, &mg_dungeon_legend.entries[MG_TILE_FLOOR]);
    for (size_t id = 0; id < map->legend->count; id++) {
        level->looks[id] = look_of(stage, &map->legend->entries[id]);
        find_joins(&level->looks[id]);
    }
    if (stage->art.own && map->rule_sprite)
        find_ruled_floors(stage, level->looks);
    level->usual_floor = commonest_floor(map, level->looks, &level->plain_floor);
    for (size_t i = 0; i < map->door_count; i++)
        mark_door(stage, &map->doors[i]);
    return true;
}

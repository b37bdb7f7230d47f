/* A level under construction. An algorithm lays tiles and names its rooms; the lists of links and doors are
 * read off the finished tiles, so they cannot disagree with them. */
#pragma once

#include "base/arena.h"
#include "base/generation.h"
#include "base/random.h"
#include "content/pack.h"
#include "map/tile.h"

enum { MG_TILE_IDS = 256, MG_MAX_LOCKS = 32, MG_WIDEST_CORRIDOR = 5 };

/* Only prefabs can bring a level to these. Generation 1 has no limits, since its saved levels must open. */
enum { MG_MAX_ENTITIES = 400000, MG_MAX_ROOMS = 400000, MG_MAX_DOORS = 400000 };

/* So many may be read at once from any cell of a level's tiles, even the last. */
enum { MG_TILES_A_WORD = 8 };

/* An index into a level's grids. They have a margin of one wall, so every cell has all its neighbours. */
typedef int32_t mg_cell;

typedef struct {
    int32_t x, y, width, height;
} mg_patch;

/* Clockwise, so that `direction ^ 2` is the way back and `direction ^ 1` is a way to the side. */
enum { MG_UP, MG_RIGHT, MG_DOWN, MG_LEFT, MG_DIRECTIONS };

/* What the legend says of a tile. */
enum {
    MG_TRAIT_OPEN = 1,    /* Walkable. */
    MG_TRAIT_DOOR = 2,    /* A door of any kind. */
    MG_TRAIT_PLAIN = 4,   /* Walkable, on no other movement layer and no door: a pass may replace it. */
    MG_TRAIT_WALL = 8,    /* Wall that a secret door can hide in. */
    MG_TRAIT_SEALED = 16, /* Stands in for a sealed cell until the level is done: see stamp/sealed.h. */
    MG_TRAIT_HOLLOW = MG_TRAIT_OPEN | MG_TRAIT_SEALED,
};

/* What is known of a cell beside its tile. */
enum {
    MG_MARK_AUTHORED = 1, /* Drawn in a prefab: no tunnel is dug through it and no vault laid over it. */
    MG_MARK_RIM = 2,      /* The outermost cells and the margin, which are never dug. */
    MG_MARK_TAKEN = 4,    /* Holds the start, the exit or an entity. */
    MG_MARK_SECRET = 8,   /* A secret door, or what was dug behind it. */
    MG_MARK_HOARD = 16,   /* The back of a secret closet, where treasure belongs. */
    MG_MARK_SEEN = 32,    /* Scratch for a search, which clears it again. */
    MG_MARK_NARROW = 64,  /* Floor that a body as wide as the corridors cannot get to. */
    MG_MARK_SAFE = 128,   /* On a way that traps must leave open. */
};

typedef struct {
    mg_cell cell;
    int32_t stamp; /* Equal for the cells of one stamped prefab. */
    uint8_t tile;
} mg_sealed_cell;

/* A locked or one-way door that a graph asked for. The members are those of mg_door. */
typedef struct {
    mg_cell cell; /* Its first. */
    int32_t key;
    const char *key_name;
    bool one_way;
    int32_t from, to, heading;
} mg_designed_door;

typedef struct {
    const int32_t *values;            /* Of the algorithm's own parameters. */
    const struct mg_dungeon *dungeon; /* The whole request. */
    bool indoors;                     /* As in mg_algorithm. */
    const mg_pack *pack;
    const struct mg_graph *graph; /* The designer's, or NULL. */
    mg_generation generation;
    int32_t floor;          /* Of the dungeon, from 1. */
    int32_t corridor_width; /* Also the side of the square body that must be able to get about. */
    mg_rng rng;             /* The algorithm and each pass get a stream of their own. */
    mg_arena *arena;
    mg_error *error;

    bool size_varies;    /* The algorithm takes no size. */
    mg_point spare_rock; /* Then, the columns and rows that mg_level_begin adds for vaults. */

    int32_t width, height, stride;
    int32_t cell_count; /* Margin included. */
    int32_t steps[MG_DIRECTIONS];
    uint8_t *tiles, *marks;
    const mg_legend *legend;
    uint8_t traits[MG_TILE_IDS];
    uint8_t wall_tile, floor_tile; /* What the passes build and dig with. */
    uint8_t corridor_tile;         /* The same as floor_tile, but while generation 1 joins prefabs. */
    bool all_authored; /* Prefabs drew every cell: locks go in its doorways if they can, even inside rooms. */

    /* An algorithm without a size may leave either at x = -1, to have it put far from the other. */
    mg_point start, exit;
    bool start_is_drawn; /* A prefab's author chose it, so it is never moved. */

    /* The lists grow in the arena: do not rewind it past a call that adds to one. */
    mg_room *rooms;
    mg_entity *entities;
    mg_cell *entrances; /* Where the doors pass may hang a door. */
    size_t room_count, entity_count, entrance_count;
    size_t room_capacity, entity_capacity, entrance_capacity;

    mg_cell locks[MG_MAX_LOCKS]; /* Key i + 1 opens the door whose first cell is locks[i]. */
    int32_t lock_count;
    uint8_t *zones; /* NULL without locks; else walkable cells with no lock between them have equal values. */

    const struct mg_spawns *spawns; /* Or NULL. */
    const struct mg_spawner *spawner;

    unsigned seal; /* The MG_SEALED_ bit of the cells that the pack's present use shuts off. */
    mg_sealed_cell *sealed;
    size_t sealed_count, sealed_capacity;

    mg_painted_room *painted_rooms;
    size_t painted_room_count, painted_room_capacity;

    bool links_are_designed; /* No pass may open a new way between two places. */
    mg_designed_door *designed_doors;
    size_t designed_door_count, designed_door_capacity;
} mg_level;

/* Makes the level solid wall of that size. */
MG_MUST_USE mg_status mg_level_begin(mg_level *level, int32_t width, int32_t height);

/* For a legend that begins with the tiles of mg_dungeon_legend and outlives the map, such as a pack's. */
void mg_level_use_legend(mg_level *level, const mg_legend *legend);

/* Refuses one more of `things` if there are `limit` already. */
MG_MUST_USE mg_status mg_level_check_count(const mg_level *level, size_t count, size_t limit,
                                           const char *things);
/* `floor` is the box round the room's floor; rooms do not overlap. The rooms that hold the start and the exit
 * get the types "start" and "exit" in the end. `type` outlives the map. */
MG_MUST_USE mg_status mg_level_add_room(mg_level *level, mg_patch floor, const char *type);
MG_MUST_USE mg_status mg_level_add_entity(mg_level *level, const char *type, mg_cell cell);
MG_MUST_USE mg_status mg_level_add_designed_door(mg_level *level, mg_designed_door door);

/* Digs the cell and offers its doorway to the doors pass. An authored door needs no call: its tile is enough.
 */
MG_MUST_USE mg_status mg_level_add_entrance(mg_level *level, mg_cell cell);

/* Sets a rectangle of one of the level's grids. */
void mg_level_fill(const mg_level *level, uint8_t *grid, mg_patch rect, uint8_t value);
void mg_level_number(const mg_level *level, int32_t *grid, mg_patch rect, int32_t number);

/* For each cell, 1 + the index of the room whose box holds it, or 0, in a new grid. NULL without memory. */
int32_t *mg_level_map_rooms(const mg_level *level);
void mg_level_paint_room(const mg_level *level, size_t index, int32_t *room_at);

/* Whether less than that percent of the level is walkable. */
bool mg_has_less_floor(const mg_level *level, int32_t percent);

/* What the room will be listed as. */
const char *mg_final_room_type(const mg_level *level, const mg_room *room);

/* The walkable cell of the rectangle that is nearest to the point, or the point if it has none. */
mg_point mg_nearest_floor(const mg_level *level, mg_patch rect, mg_point point);

/* The steps from `from` to each cell, or -1 where it cannot be reached, in a new grid. NULL without memory.
 */
int32_t *mg_level_distances(const mg_level *level, mg_cell from);

static inline mg_cell mg_cell_at(const mg_level *level, int32_t x, int32_t y)
{
    return (y + 1) * level->stride + x + 1;
}

static inline mg_cell mg_cell_of(const mg_level *level, mg_point point)
{
    return mg_cell_at(level, point.x, point.y);
}

static inline mg_point mg_point_of(const mg_level *level, mg_cell cell)
{
    return (mg_point){cell % level->stride - 1, cell / level->stride - 1};
}

static inline bool mg_patch_holds(mg_patch rect, mg_point point)
{
    return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y &&
           point.y < rect.y + rect.height;
}

/* By that many cells on every side. */
static inline mg_patch mg_patch_grown(mg_patch rect, int32_t by)
{
    return (mg_patch){rect.x - by, rect.y - by, rect.width + 2 * by, rect.height + 2 * by};
}

static inline mg_patch mg_level_patch(const mg_level *level)
{
    return (mg_patch){0, 0, level->width, level->height};
}

static inline mg_point mg_patch_corner(mg_patch rect)
{
    return (mg_point){rect.x, rect.y};
}

static inline mg_patch mg_room_patch(const mg_room *room)
{
    return (mg_patch){room->x, room->y, room->width, room->height};
}

static inline mg_point mg_entity_point(const mg_entity *entity)
{
    return (mg_point){(int32_t)entity->x, (int32_t)entity->y};
}

static inline bool mg_is(const mg_level *level, mg_cell cell, unsigned trait)
{
    return level->traits[level->tiles[cell]] & trait;
}

static inline bool mg_is_open(const mg_level *level, mg_cell cell)
{
    return mg_is(level, cell, MG_TRAIT_OPEN);
}

/* A bit for each direction in which the neighbour has the trait. */
static inline unsigned mg_sides_with(const mg_level *level, mg_cell cell, unsigned trait)
{
    unsigned sides = 0;
    for (int direction = 0; direction < MG_DIRECTIONS; direction++)
        sides |= (unsigned)mg_is(level, cell + level->steps[direction], trait) << direction;
    return sides;
}

/* Walkable on two opposite sides and on neither of the others. */
static inline bool mg_is_doorway(const mg_level *level, mg_cell cell)
{
    unsigned sides = mg_sides_with(level, cell, MG_TRAIT_OPEN);
    return sides == (1 << MG_UP | 1 << MG_DOWN) || sides == (1 << MG_LEFT | 1 << MG_RIGHT);
}

/* Ground on which an entity or the stairs may be put. */
static inline bool mg_is_vacant(const mg_level *level, mg_cell cell)
{
    unsigned traits = level->traits[level->tiles[cell]] & (MG_TRAIT_OPEN | MG_TRAIT_DOOR);
    return traits == MG_TRAIT_OPEN && !(level->marks[cell] & (MG_MARK_TAKEN | MG_MARK_NARROW));
}

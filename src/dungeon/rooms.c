/* Rooms are scattered, the rock between them is filled with small mazes, all are joined into a tree with some
 * loops, and the passages that lead nowhere are filled in again. */
#include "base/numbers.h"
#include "dungeon/lattice.h"
#include "dungeon/passes/passes.h"
#include "dungeon/plain_rooms.h"
#include "dungeon/rock.h"
#include "dungeon/sets.h"

enum { DENSITY = MG_ROOM_PARAM_COUNT, WINDING, LOOPS, DEAD_ENDS, PARAM_COUNT };
static const mg_param params[PARAM_COUNT] = {
    MG_ROOM_PARAMS(4, 11),
    [DENSITY] =
        MG_INTEGER("density", 1, 60, 27, "Percent of the level that rooms cover, as far as they fit."),
    [WINDING] = MG_INTEGER("winding", 0, 100, 30, "How readily corridors turn, in percent."),
    [LOOPS] = MG_INTEGER("loops", 0, 100, 25, "Percent of the spare ways into a room that are opened."),
    [DEAD_ENDS] = MG_INTEGER("dead_ends", 0, 100, 0, "Percent of dead ends that are kept."),
};

enum {
    MAZE_NODES = 24, /* Small mazes keep corridors short, so that the way leads through rooms. */
    DARTS_PER_NODE = 3,
    BAND_ROWS = 48, /* A large level is filled a band at a time, which stays in the cache. */
    MAX_OPENINGS = 4 * (MG_LARGEST_ROOM / 2 + 1),
};

/* Room i owns its nodes as i + 1, and the mazes are numbered after the rooms. */
typedef struct {
    mg_lattice lattice;
    int32_t room_count, owner_count;
    int32_t *sets;
    int32_t *last_met; /* For each owner, the room that last considered an opening into it. */
} layout;

typedef struct {
    int32_t node;
    int direction;
} opening;

/* The nodes in a room, and those in its walls. */
static mg_rect nodes_under(const mg_lattice *lattice, mg_rect floor)
{
    int32_t left = (floor.x - 1) / 2;
    int32_t top = (floor.y - 1) / 2;
    int32_t right = MG_MIN((floor.x + floor.width - 1) / 2, lattice->columns - 1);
    int32_t bottom = MG_MIN((floor.y + floor.height - 1) / 2, lattice->rows - 1);
    return (mg_rect){left, top, right - left + 1, bottom - top + 1};
}

static bool is_free(const mg_lattice *lattice, mg_rect nodes)
{
    for (int32_t row = nodes.y; row < nodes.y + nodes.height; row++)
        for (int32_t column = nodes.x; column < nodes.x + nodes.width; column++)
            if (lattice->owners[mg_node_at(lattice, column, row)] != MG_NODE_FREE)
                return false;
    return true;
}

/* Returns the room's area. */
static int32_t claim_nodes(const mg_lattice *lattice, size_t room)
{
    mg_rect floor = mg_room_rect(&lattice->level->rooms[room]);
    mg_rect nodes = nodes_under(lattice, floor);
    for (int32_t row = nodes.y; row < nodes.y + nodes.height; row++)
        for (int32_t column = nodes.x; column < nodes.x + nodes.width; column++)
            lattice->owners[mg_node_at(lattice, column, row)] = (int32_t)room + 1;
    return floor.width * floor.height;
}

/* Rooms whose first row of nodes is one of `rows` from `top`, until they cover `wanted` cells. */
static mg_status scatter_in_band(const mg_lattice *lattice, int32_t top, int32_t rows, int32_t *wanted)
{
    mg_level *level = lattice->level;
    const int32_t darts = lattice->columns * rows * DARTS_PER_NODE;
    for (int32_t dart = 0; dart<darts && * wanted> 0; dart++) {
        int32_t longest = level->values[dart < darts / 2 ? MG_MAX_ROOM : MG_MIN_ROOM];
        mg_rect floor;
        floor.x = 1 + 2 * mg_rng_below(&level->rng, lattice->columns);
        floor.y = 1 + 2 * (top + mg_rng_below(&level->rng, rows));
        floor.width = mg_rng_between(&level->rng, level->values[MG_MIN_ROOM], longest);
        floor.height = mg_rng_between(&level->rng, level->values[MG_MIN_ROOM], longest);
        bool inside = floor.x + floor.width < level->width && floor.y + floor.height < level->height;
        bool slender = floor.width > 2 * floor.height || floor.height > 2 * floor.width;
        if (inside && !slender && is_free(lattice, nodes_under(lattice, floor))) {
            MG_TRY(mg_dig_room(level, floor));
            *wanted -= claim_nodes(lattice, level->room_count - 1);
        }
    }
    return MG_OK;
}

static mg_status scatter_rooms(const mg_lattice *lattice)
{
    mg_level *level = lattice->level;
    MG_TRY(mg_dig_stairs_rooms(level));
    int32_t wanted = -claim_nodes(lattice, 0) - claim_nodes(lattice, 1);
    const int32_t bands = MG_MAX(1, lattice->rows / BAND_ROWS);
    for (int32_t band = 0; band < bands; band++) {
        int32_t top = band * lattice->rows / bands;
        int32_t end = (band + 1) * lattice->rows / bands;
        wanted += level->width * level->height * level->values[DENSITY] / 100 / bands;
        MG_TRY(scatter_in_band(lattice, top, end - top, &wanted));
    }
    return MG_OK;
}

static void fill_with_mazes(layout *l)
{
    const mg_lattice *lattice = &l->lattice;
    for (int32_t row = 0; row < lattice->rows; row++) {
        for (int32_t column = 0; column < lattice->columns; column++) {
            int32_t node = mg_node_at(lattice, column, row);
            if (lattice->owners[node] == MG_NODE_FREE)
                mg_lattice_carve(lattice, node, ++l->owner_count, MAZE_NODES,
                                 lattice->level->values[WINDING]);
        }
    }
}

/* Whether there is floor at the node or, if it lies in a room's wall, just past it. */
static bool reaches_floor(const mg_level *level, int32_t node, int direction)
{
    mg_cell cell = mg_cell_of_node(node);
    return mg_is_open(level, cell) || mg_is_open(level, cell + level->steps[direction]);
}

static bool can_open(const mg_lattice *lattice, opening o)
{
    int32_t beyond = o.node + lattice->level->steps[o.direction];
    return lattice->owners[beyond] > lattice->owners[o.node] &&
           reaches_floor(lattice->level, beyond, o.direction) &&
           reaches_floor(lattice->level, o.node, o.direction ^ 2);
}

/* Towards mazes and later rooms, in random order. */
static int32_t list_openings(const mg_lattice *lattice, int32_t room, opening *openings)
{
    mg_level *level = lattice->level;
    mg_rect nodes = nodes_under(lattice, mg_room_rect(&level->rooms[room]));
    int32_t node = mg_node_at(lattice, nodes.x, nodes.y);
    int32_t count = 0;
    for (int direction = 0; direction < MG_DIRECTIONS; direction++) {
        int32_t along = level->steps[(direction + 1) % MG_DIRECTIONS];
        int32_t length = direction == MG_UP || direction == MG_DOWN ? nodes.width : nodes.height;
        for (int32_t i = 0; i < length; i++) {
            opening o = {node + i * along, direction};
            if (!can_open(lattice, o))
                continue;
            int32_t place = mg_rng_below(&level->rng, count + 1);
            openings[count] = o;
            openings[count++] = openings[place];
            openings[place] = o;
        }
        node += (length - 1) * along;
    }
    return count;
}

static mg_status dig_opening(mg_level *level, opening o, bool into_room)
{
    int32_t step = level->steps[o.direction];
    mg_cell between = mg_cell_of_node(o.node) + step;
    mg_cell first = mg_is_open(level, between - step) ? between : between - step;
    mg_cell last = mg_is_open(level, between + step) ? between : between + step;
    level->tiles[between] = MG_TILE_FLOOR;
    MG_TRY(mg_level_add_entrance(level, first));
    return into_room && last != first ? mg_level_add_entrance(level, last) : MG_OK;
}

static mg_status open_room(const layout *l, int32_t room)
{
    mg_level *level = l->lattice.level;
    opening openings[MAX_OPENINGS];
    int32_t count = list_openings(&l->lattice, room, openings);
    for (const opening *o = openings; o < openings + count; o++) {
        int32_t other = l->lattice.owners[o->node + level->steps[o->direction]];
        if (l->last_met[other] == room + 1)
            continue;
        l->last_met[other] = room + 1;
        if (mg_sets_join(l->sets, room + 1, other) || mg_rng_percent(&level->rng, level->values[LOOPS]))
            MG_TRY(dig_opening(level, *o, other <= l->room_count));
    }
    return MG_OK;
}

static void join_mazes(const layout *l)
{
    const mg_lattice *lattice = &l->lattice;
    for (int32_t row = 0; row < lattice->rows; row++) {
        for (int32_t column = 0; column < lattice->columns; column++) {
            int32_t node = mg_node_at(lattice, column, row);
            int32_t owner = lattice->owners[node];
            for (int direction = MG_RIGHT; direction <= MG_DOWN && owner > l->room_count; direction++) {
                int32_t step = lattice->level->steps[direction];
                int32_t other = lattice->owners[node + step];
                if (other != owner && other > l->room_count && mg_sets_join(l->sets, owner, other))
                    lattice->level->tiles[mg_cell_of_node(node) + step] = MG_TILE_FLOOR;
            }
        }
    }
}

/* Returns whether all that is left is joined up. */
static bool trim_mazes(const layout *l)
{
    const mg_lattice *lattice = &l->lattice;
    mg_level *level = lattice->level;
    const int32_t kept = level->values[DEAD_ENDS];
    for (int32_t row = 0; row < lattice->rows; row++) {
        for (int32_t column = 0; column < lattice->columns; column++) {
            int32_t node = mg_node_at(lattice, column, row);
            if (lattice->owners[node] > l->room_count && !(kept && mg_rng_percent(&level->rng, kept)))
                mg_trim_dead_end(level, mg_cell_of_node(node));
        }
    }
    for (int32_t owner = 2; owner <= (kept ? l->owner_count : l->room_count); owner++)
        if (mg_sets_find(l->sets, owner) != 1)
            return false;
    return true;
}

static mg_status generate(mg_level *level)
{
    layout l;
    MG_TRY(mg_lattice_begin(level, &l.lattice));
    MG_TRY(scatter_rooms(&l.lattice));
    l.room_count = l.owner_count = (int32_t)level->room_count;
    fill_with_mazes(&l);
    l.sets = mg_sets_new(level->arena, l.owner_count + 1);
    l.last_met = MG_ZEROED(level->arena, int32_t, l.owner_count + 1);
    if (!l.sets || !l.last_met)
        return mg_no_memory(level->error);
    for (int32_t room = 0; room < l.room_count; room++)
        MG_TRY(open_room(&l, room));
    join_mazes(&l);
    /* Rarely, two rooms touch only at nodes in their corners. */
    return trim_mazes(&l) ? MG_OK : mg_connect(level, 0);
}

const mg_algorithm mg_algorithm_rooms = {
    .name = "rooms",
    .summary = "Rooms with winding corridors between them.",
    .version = 1,
    .pack = "castle",
    .size = mg_any_size,
    .params = params,
    .param_count = PARAM_COUNT,
    .passes = MG_PASS_VAULTS | MG_PASS_DOORS | MG_PASSES_COMMON,
    .generate = generate,
};

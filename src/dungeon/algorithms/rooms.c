/* Rooms are scattered, the rock between them is filled with small mazes, all are joined into a tree with some
 * loops, and the passages that lead nowhere are filled in again. */
#include "base/numbers.h"
#include "dungeon/grid/corridor.h"
#include "dungeon/grid/dice.h"
#include "dungeon/grid/lattice.h"
#include "dungeon/grid/plain_rooms.h"
#include "dungeon/grid/points.h"
#include "dungeon/grid/rock.h"
#include "dungeon/grid/sets.h"
#include "dungeon/grid/stretch.h"
#include "dungeon/passes/passes.h"

#include <string.h>

enum { DENSITY = MG_ROOM_PARAM_COUNT, WINDING, LOOPS, DEAD_ENDS, PARAM_COUNT };
static const mg_param params[PARAM_COUNT] = {
    MG_ROOM_PARAMS(4, 11),
    [DENSITY] =
        MG_INTEGER("density", 1, 60, 27, "Percent of the level that rooms cover, as far as they fit."),
    [WINDING] = MG_INTEGER("winding", 0, 100, 30, "How readily corridors turn, in percent."),
    [LOOPS] = MG_INTEGER("loops", 0, 100, 25, "Percent of the spare ways into a room that are opened."),
    [DEAD_ENDS] =
        MG_INTEGER("dead_ends", 0, 100, 0, "Percent chance, at each step, that trimming a dead end stops."),
};

enum {
    MAZE_NODES = 24, /* Small mazes keep corridors short, so that the way leads through rooms. */
    DARTS_PER_NODE = 3,
    BAND_ROWS = 48, /* A large level is filled a band at a time, which stays in the cache. */
    MAX_OPENINGS = 4 * (MG_LARGEST_ROOM / 2 + 1),
};

_Static_assert(MG_TILE_WALL == 0 && MG_TILE_FLOOR == 1, "tiles are counted and combined as bits");

/* Room i owns its nodes as i + 1, and the mazes are numbered after the rooms. */
typedef struct {
    mg_maze_lattice lattice;
    int32_t room_count, owner_count;
    int32_t *roots; /* For each maze, the node it was begun at. */
    int32_t *sets;
    int32_t *last_met; /* For each owner, the room that last considered an opening into it. */
    mg_move openings[MAX_OPENINGS], chosen[MAX_OPENINGS]; /* Of the room being opened. */
} layout;

/* The nodes in a room, and those in its walls. */
static mg_patch nodes_under(const mg_maze_lattice *lattice, mg_patch floor)
{
    int32_t left = (floor.x - 1) / 2;
    int32_t top = (floor.y - 1) / 2;
    int32_t right = MG_MIN((floor.x + floor.width - 1) / 2, lattice->columns - 1);
    int32_t bottom = MG_MIN((floor.y + floor.height - 1) / 2, lattice->rows - 1);
    return (mg_patch){left, top, right - left + 1, bottom - top + 1};
}

static bool is_free(const mg_maze_lattice *lattice, mg_patch nodes)
{
    int32_t all = MG_NODE_FREE; /* Which has every bit set. */
    for (int32_t row = nodes.y; row < nodes.y + nodes.height; row++)
        for (int32_t column = nodes.x; column < nodes.x + nodes.width; column++)
            all &= lattice->owners[mg_node_at(lattice, column, row)];
    return all == MG_NODE_FREE;
}

/* Returns the room's area. */
static int32_t claim_nodes(const mg_maze_lattice *lattice, size_t room)
{
    mg_patch floor = mg_room_patch(&lattice->level->rooms[room]);
    mg_patch nodes = nodes_under(lattice, floor);
    for (int32_t row = nodes.y; row < nodes.y + nodes.height; row++)
        for (int32_t column = nodes.x; column < nodes.x + nodes.width; column++)
            lattice->owners[mg_node_at(lattice, column, row)] = (int32_t)room + 1;
    return floor.width * floor.height;
}

/* Rooms whose first row of nodes is one of `rows` from `top`, until they cover `wanted` cells. */
static mg_status scatter_in_band(const mg_maze_lattice *lattice, int32_t top, int32_t rows, int32_t *wanted)
{
    mg_level *level = lattice->level;
    const int32_t darts = lattice->columns * rows * DARTS_PER_NODE;
    for (int32_t dart = 0; *wanted > 0 && dart < darts; dart++) {
        int32_t longest = level->values[dart < darts / 2 ? MG_MAX_ROOM : MG_MIN_ROOM];
        mg_patch floor;
        mg_dice place = mg_dice_from(&level->rng);
        floor.x = 1 + 2 * mg_dice_below(&place, lattice->columns);
        floor.y = 1 + 2 * (top + mg_dice_below(&place, rows));
        if (lattice->owners[mg_node_at(lattice, floor.x / 2, floor.y / 2)] != MG_NODE_FREE)
            continue;
        mg_dice size = mg_dice_from(&level->rng);
        floor.width = mg_dice_between(&size, level->values[MG_MIN_ROOM], longest);
        floor.height = mg_dice_between(&size, level->values[MG_MIN_ROOM], longest);
        bool inside = floor.x + floor.width < level->width && floor.y + floor.height < level->height;
        bool slender = floor.width > 2 * floor.height || floor.height > 2 * floor.width;
        if (inside && !slender && is_free(lattice, nodes_under(lattice, floor))) {
            MG_TRY(mg_dig_room(level, floor));
            *wanted -= claim_nodes(lattice, level->room_count - 1);
        }
    }
    return MG_OK;
}

static mg_status scatter_rooms(const mg_maze_lattice *lattice)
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
    mg_maze_lattice *lattice = &l->lattice;
    for (int32_t row = 0; row < lattice->rows; row++) {
        const int32_t end = mg_node_at(lattice, lattice->columns, row);
        for (int32_t node = mg_node_at(lattice, 0, row); node < end; node++) {
            if (lattice->owners[node] == MG_NODE_FREE) {
                l->roots[l->owner_count++ - l->room_count] = node;
                mg_maze_lattice_carve(lattice, node, l->owner_count, MAZE_NODES,
                                      lattice->level->values[WINDING]);
            }
        }
    }
}

/* Fills the entry, and returns whether it counts: it must lead to a maze or a later room, with floor at each
 * node or, if that lies in a room's wall, just past it. */
static bool offer(const mg_maze_lattice *lattice, mg_move o, mg_move *entry)
{
    *entry = o;
    const int32_t step = lattice->level->steps[o.direction];
    const uint8_t *here = lattice->level->tiles + mg_cell_of_node(o.node);
    const bool onward = lattice->owners[o.node + step] > lattice->owners[o.node];
    const uint8_t *there = here + 2 * step * onward;
    return onward & (here[0] | here[-step]) & (there[0] | there[step]);
}

static int32_t list_openings(const mg_maze_lattice *lattice, int32_t room, mg_move *openings)
{
    const mg_level *level = lattice->level;
    const mg_patch nodes = nodes_under(lattice, mg_room_patch(&level->rooms[room]));
    const int32_t first = mg_node_at(lattice, nodes.x, nodes.y);
    const int32_t last = mg_node_at(lattice, nodes.x + nodes.width - 1, nodes.y + nodes.height - 1);
    int32_t count = 0;
    for (int32_t i = 0; i < nodes.width; i++) {
        count += offer(lattice, (mg_move){first + i, MG_UP}, &openings[count]);
        count += offer(lattice, (mg_move){last - i, MG_DOWN}, &openings[count]);
    }
    for (int32_t i = 0; i < nodes.height; i++) {
        count += offer(lattice, (mg_move){first + i * level->stride, MG_LEFT}, &openings[count]);
        count += offer(lattice, (mg_move){last - i * level->stride, MG_RIGHT}, &openings[count]);
    }
    return count;
}

static mg_status dig_opening(mg_level *level, mg_move o, bool into_room)
{
    int32_t step = level->steps[o.direction];
    mg_cell between = mg_cell_of_node(o.node) + step;
    mg_cell first = mg_is_open(level, between - step) ? between : between - step;
    mg_cell last = mg_is_open(level, between + step) ? between : between + step;
    level->tiles[between] = MG_TILE_FLOOR;
    MG_TRY(mg_level_add_entrance(level, first));
    return into_room && last != first ? mg_level_add_entrance(level, last) : MG_OK;
}

/* One opening, at a random place, is considered for each neighbour. */
static mg_status open_room(layout *l, int32_t room)
{
    mg_level *level = l->lattice.level;
    mg_move *openings = l->openings;
    mg_move *chosen = l->chosen;
    int32_t count = 0;
    for (int32_t left = list_openings(&l->lattice, room, openings); left > 0; left--) {
        mg_move *drawn = &openings[mg_rng_below(&level->rng, left)];
        int32_t other = l->lattice.owners[drawn->node + level->steps[drawn->direction]];
        chosen[count] = *drawn;
        count += l->last_met[other] != room + 1;
        l->last_met[other] = room + 1;
        *drawn = openings[left - 1];
    }
    for (const mg_move *o = chosen; o < chosen + count; o++) {
        int32_t other = l->lattice.owners[o->node + level->steps[o->direction]];
        if (mg_sets_join(l->sets, room + 1, other) || mg_rng_percent(&level->rng, level->values[LOOPS]))
            MG_TRY(dig_opening(level, *o, other <= l->room_count));
    }
    return MG_OK;
}

/* Mazes that are to be trimmed away need not be. */
static bool is_joined_up(const layout *l)
{
    for (int32_t owner = 2; owner <= (l->lattice.level->values[DEAD_ENDS] ? l->owner_count : l->room_count);
         owner++)
        if (mg_sets_find(l->sets, owner) != 1)
            return false;
    return true;
}

static void join_mazes(const layout *l)
{
    const mg_maze_lattice *lattice = &l->lattice;
    for (const mg_move *move = lattice->moves; move < lattice->moves + lattice->move_count; move++) {
        /* Straight on, where the maze turned aside or ended. */
        int32_t step = lattice->level->steps[move->direction];
        int32_t owner = lattice->owners[move->node];
        int32_t other = lattice->owners[move->node + step];
        if ((other != owner) & (other > l->room_count) && mg_sets_join(l->sets, owner, other))
            lattice->level->tiles[mg_cell_of_node(move->node) + step] = MG_TILE_FLOOR;
    }
}

/* Undoing the moves from the last takes back whole branches; what leads only to a maze's root goes after. */
static void trim_mazes(const layout *l)
{
    const mg_maze_lattice *lattice = &l->lattice;
    mg_level *level = lattice->level;
    const int32_t kept = level->values[DEAD_ENDS];
    const int32_t stride = level->stride;
    for (int32_t i = lattice->move_count - 1; i >= 0; i--) {
        const mg_move move = lattice->moves[i];
        uint8_t *tile = level->tiles + mg_cell_of_node(move.node);
        bool stays = tile[-stride] + tile[1] + tile[stride] + tile[-1] > 1;
        *tile = tile[-level->steps[move.direction]] = stays | (kept && mg_rng_percent(&level->rng, kept));
    }
    for (int32_t maze = 0; maze < l->owner_count - l->room_count; maze++)
        if (!kept || !mg_rng_percent(&level->rng, kept))
            mg_trim_dead_end(level, mg_cell_of_node(l->roots[maze]));
}

static mg_status lay_out(mg_level *level, layout *l)
{
    MG_TRY(mg_maze_lattice_begin(level, &l->lattice));
    MG_TRY(scatter_rooms(&l->lattice));
    l->room_count = l->owner_count = (int32_t)level->room_count;
    l->roots = MG_TAKE(level->arena, int32_t, l->lattice.columns * l->lattice.rows);
    l->lattice.moves = MG_TAKE(level->arena, mg_move, l->lattice.columns * l->lattice.rows);
    if (!l->roots || !l->lattice.moves)
        return mg_no_memory(level->error);
    fill_with_mazes(l);
    l->sets = mg_sets_new(level->arena, l->owner_count + 1);
    l->last_met = MG_ZEROED(level->arena, int32_t, l->owner_count + 1);
    if (!l->sets || !l->last_met)
        return mg_no_memory(level->error);
    for (int32_t room = 0; room < l->room_count; room++)
        MG_TRY(open_room(l, room));
    if (!is_joined_up(l))
        join_mazes(l);
    trim_mazes(l);
    return MG_OK;
}

/* A tunnel would be too narrow, so each room that is cut off is dug to the nearest that it is not joined to.
 */
static mg_status join_stray_rooms(mg_level *level, const layout *l)
{
    const mg_room *rooms = level->rooms;
    for (int32_t stray = 0; stray < l->room_count; stray++) {
        const mg_point corner = mg_patch_corner(mg_room_patch(&rooms[stray]));
        while (mg_sets_find(l->sets, stray + 1) != 1) {
            int32_t nearest = 0;
            int32_t least = INT32_MAX;
            for (int32_t other = 0; other < l->room_count; other++) {
                int32_t steps = mg_steps_between(corner, mg_patch_corner(mg_room_patch(&rooms[other])));
                if (steps < least && mg_sets_find(l->sets, other + 1) != mg_sets_find(l->sets, stray + 1)) {
                    least = steps;
                    nearest = other;
                }
            }
            mg_sets_join(l->sets, stray + 1, nearest + 1);
            MG_TRY(mg_dig_between(level, mg_room_patch(&rooms[stray]), mg_room_patch(&rooms[nearest])));
        }
    }
    return mg_connect(level, INT32_MAX); /* Which fills in the mazes that are still cut off. */
}

/* The small level's rooms are of the sizes that stretch to those asked for, or else of the next size up. */
static mg_status lay_out_stretched(mg_level *level, layout *l)
{
    mg_stretching stretch;
    MG_TRY(mg_check_room_sizes(level));
    MG_TRY(mg_stretch_begin(level, &stretch));
    int32_t values[PARAM_COUNT];
    stretch.small.values = memcpy(values, level->values, sizeof values);
    values[MG_MIN_ROOM] = MG_SMALLEST_ROOM;
    while (mg_stretch_least(&stretch, values[MG_MIN_ROOM]) < level->values[MG_MIN_ROOM])
        values[MG_MIN_ROOM]++;
    values[MG_MAX_ROOM] = values[MG_MIN_ROOM];
    while (mg_stretch_most(&stretch, values[MG_MAX_ROOM] + 1) <= level->values[MG_MAX_ROOM])
        values[MG_MAX_ROOM]++;
    const mg_status status = lay_out(&stretch.small, l);
    if (status != MG_OK)
        return status == MG_IMPOSSIBLE ? mg_refuse_room_size(level) : status;
    MG_TRY(mg_stretch_finish(&stretch, level));
    return is_joined_up(l) ? MG_OK : join_stray_rooms(level, l);
}

static mg_status generate(mg_level *level)
{
    layout l = {0};
    if (level->corridor_width > 1)
        return lay_out_stretched(level, &l);
    MG_TRY(lay_out(level, &l));
    return is_joined_up(&l) ? MG_OK : mg_connect(level, 0);
}

const mg_algorithm mg_algorithm_rooms = {
    .name = "rooms",
    .summary = "Rooms with winding corridors between them.",
    .version = 594427,
    .pack = "castle",
    .size = mg_any_size,
    .params = params,
    .param_count = PARAM_COUNT,
    .passes = MG_PASS_VAULTS | MG_PASS_DOORS | MG_PASS_SHAPES | MG_PASSES_COMMON,
    .wide_corridors = true,
    .generate = generate,
};

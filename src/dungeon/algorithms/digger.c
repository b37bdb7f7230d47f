/* Rooms and corridors grown from the walls of those already dug, outwards from the start and the exit. A
 * corridor is dug only together with the room at its end, so none leads nowhere. */
#include "base/numbers.h"
#include "dungeon/grid/body.h"
#include "dungeon/grid/corridor.h"
#include "dungeon/grid/dice.h"
#include "dungeon/grid/plain_rooms.h"
#include "dungeon/grid/points.h"
#include "dungeon/grid/rock.h"
#include "dungeon/passes/passes.h"

#include <stdlib.h>

enum { FILL = MG_ROOM_PARAM_COUNT, MAX_CORRIDOR, LOOPS, PARAM_COUNT };
static const mg_param params[PARAM_COUNT] = {
    MG_ROOM_PARAMS(4, 9),
    [FILL] = MG_INTEGER("fill", 1, 60, 36, "Percent of the level to dig, as far as rooms fit."),
    [MAX_CORRIDOR] = MG_INTEGER("max_corridor", 1, 40, 9, "Longest straight stretch of corridor."),
    [LOOPS] = MG_INTEGER("loops", 0, 100, 30, "Percent of rooms that try to break through to a neighbour."),
};

enum {
    ROUNDS = 24,           /* In each, every room and corridor is tried once on every side. */
    FULL_SIZE_ROUNDS = 12, /* After these, only the smallest rooms are tried. */
    BEND_ODDS = 3,         /* One corridor in so many. */
};

/* A room or a stretch of corridor. */
typedef struct {
    mg_patch rect;
    bool from_start; /* Grown from the start's room, not the exit's. */
} feature;

typedef struct {
    mg_level *level;
    feature *features;
    size_t count, capacity;
    int32_t wanted; /* Cells still to dig. */
} digger;

/* A straight stretch of corridor, as mg_dig_ahead takes it. */
typedef struct {
    mg_cell from;
    int direction;
    int32_t length;
} leg;

/* Of a leg that bends or can be branched from. */
static int32_t least_leg(const mg_level *level)
{
    return level->corridor_width + 2;
}

static mg_status add_feature(digger *d, mg_patch rect, bool from_start)
{
    d->features = mg_arena_grow(d->level->arena, d->features, d->count, &d->capacity, sizeof *d->features);
    if (!d->features)
        return mg_no_memory(d->level->error);
    d->features[d->count++] = (feature){rect, from_start};
    d->wanted -= rect.width * rect.height;
    return MG_OK;
}

/* Where a corridor can leave the rectangle on that side: not in a corner if there is another place. */
static inline mg_cell cell_by_wall(const mg_level *level, mg_dice *dice, mg_patch rect, int direction)
{
    bool upright = direction == MG_UP || direction == MG_DOWN;
    int32_t length = upright ? rect.width : rect.height;
    int32_t along =
        (length > level->corridor_width) + mg_dice_below(dice, MG_MAX(length - 1 - level->corridor_width, 1));
    if (upright)
        return mg_cell_at(level, rect.x + along, direction == MG_UP ? rect.y : rect.y + rect.height - 1);
    return mg_cell_at(level, direction == MG_LEFT ? rect.x : rect.x + rect.width - 1, rect.y + along);
}

static bool is_room(const mg_level *level, mg_patch rect)
{
    return rect.width > level->corridor_width && rect.height > level->corridor_width;
}

static mg_cell end_of(const mg_level *level, leg l)
{
    return l.from + l.length * level->steps[l.direction];
}

/* The rock must also go on for a cell past the leg. */
static bool can_dig(const mg_level *level, leg l)
{
    return mg_rock_ahead(level, l.from, l.direction, l.length + 1) > l.length;
}

/* Most tries fail, and a look at a few cells past the leg is the cheapest way to tell. */
static bool may_hold_room(const mg_level *level, leg l)
{
    const int32_t step = level->steps[l.direction];
    const int32_t aside = 2 * level->steps[l.direction ^ 1];
    const mg_cell near = end_of(level, l);
    const mg_cell far = near + (MG_SMALLEST_ROOM + 1) * step;
    if (MG_MIN(near, far) < abs(aside) || MG_MAX(near, far) + abs(aside) >= level->cell_count)
        return false;
    const uint8_t *tiles = level->tiles;
    return (tiles[l.from + step] | tiles[near] | tiles[near + step + aside] | tiles[near + step - aside] |
            tiles[far - aside] | tiles[far + aside]) == MG_TILE_WALL;
}

static mg_status dig_leg(digger *d, leg l, bool from_start)
{
    mg_dig_ahead(d->level, l.from, l.direction, l.length);
    const int32_t width = d->level->corridor_width;
    if (l.length >= least_leg(d->level))
        return add_feature(d, mg_patch_ahead(d->level, l.from, l.direction, width, l.length, 0), from_start);
    d->wanted -= l.length * width;
    return MG_OK;
}

static mg_status try_to_grow(digger *d, feature parent, int direction, int32_t longest_side)
{
    mg_level *level = d->level;
    mg_dice dice = mg_dice_from(&level->rng);
    leg first = {cell_by_wall(level, &dice, parent.rect, direction), direction, 0};
    first.length = mg_dice_between(&dice, 1, level->values[MAX_CORRIDOR]);
    if (!may_hold_room(level, first) || !can_dig(level, first))
        return MG_OK;
    leg last = {end_of(level, first), direction, 0};
    if (first.length >= least_leg(level) && mg_dice_below(&dice, BEND_ODDS) == 0) {
        last.direction ^= 1 + 2 * mg_dice_below(&dice, 2);
        /* From the side of the square in which the first leg ends. */
        last.from = mg_body_behind(level, last.from, direction) - mg_body_behind(level, 0, last.direction);
        last.length = mg_dice_between(&dice, least_leg(level), level->values[MAX_CORRIDOR]);
        if (!may_hold_room(level, last) || !can_dig(level, last))
            return MG_OK;
    }
    dice = mg_dice_from(&level->rng);
    int32_t breadth = mg_dice_between(&dice, level->values[MG_MIN_ROOM], longest_side);
    int32_t depth = mg_dice_between(&dice, level->values[MG_MIN_ROOM], longest_side);
    int32_t offset = mg_dice_between(&dice, 1, breadth - 1 - level->corridor_width);
    mg_patch room = mg_patch_ahead(level, end_of(level, last), last.direction, breadth, depth, offset);
    if (!mg_is_solid(level, room))
        return MG_OK;

    MG_TRY(mg_dig_room(level, room));
    MG_TRY(add_feature(d, room, parent.from_start));
    MG_TRY(dig_leg(d, first, parent.from_start));
    MG_TRY(dig_leg(d, last, parent.from_start));
    if (is_room(level, parent.rect) && first.length + last.length >= MG_TWO_DOOR_CORRIDOR)
        MG_TRY(mg_level_add_entrance(level, first.from + level->steps[direction]));
    return mg_level_add_entrance(level, end_of(level, last));
}

static bool wall_is_unbroken(const mg_level *level, mg_patch room, int direction)
{
    bool upright = direction == MG_UP || direction == MG_DOWN;
    int32_t x = direction == MG_RIGHT ? room.x + room.width - 1 : room.x;
    int32_t y = direction == MG_DOWN ? room.y + room.height - 1 : room.y;
    mg_cell cell = mg_cell_at(level, x, y) + level->steps[direction];
    for (int32_t left = upright ? room.width : room.height; left > 0;
         left--, cell += upright ? 1 : level->stride)
        if (mg_is_open(level, cell))
            return false;
    return true;
}

/* Finds a straight way from the room to floor that has all the `marks`; its length is 0 if there is none.
 * Only a wall with no door yet is tried, so that two corridors never run side by side. */
static leg find_way_out(mg_level *level, mg_patch room, unsigned marks)
{
    mg_dice dice = mg_dice_from(&level->rng);
    int first = mg_dice_below(&dice, MG_DIRECTIONS);
    for (int turn = 0; turn < MG_DIRECTIONS; turn++) {
        leg l = {.direction = (first + turn) % MG_DIRECTIONS};
        l.from = cell_by_wall(level, &dice, room, l.direction);
        l.length = mg_rock_ahead(level, l.from, l.direction, level->values[MAX_CORRIDOR]);
        mg_cell reached = end_of(level, l) + level->steps[l.direction];
        if (l.length > 0 && mg_body_fits(level, mg_body_behind(level, reached, l.direction ^ 2)) &&
            (level->marks[reached] & marks) == marks && wall_is_unbroken(level, room, l.direction))
            return l;
    }
    return (leg){0};
}

static mg_status break_through(mg_level *level, leg l)
{
    if (l.length == 0)
        return MG_OK;
    const int32_t step = level->steps[l.direction];
    const mg_cell last = mg_dig_ahead(level, l.from, l.direction, l.length);
    const int32_t across = mg_step_across(level, l.direction);
    const mg_cell beyond = last + (level->corridor_width + 1) * step;
    bool into_room =
        mg_is_open(level, beyond) &&
        (mg_is_open(level, beyond - across) || mg_is_open(level, beyond + level->corridor_width * across));
    MG_TRY(mg_level_add_entrance(level, l.from + step));
    return into_room && l.length >= MG_TWO_DOOR_CORRIDOR ? mg_level_add_entrance(level, last) : MG_OK;
}

/* The first two features hold the stairs, whose marks must stay. */
static void mark_start_side(const digger *d, uint8_t marks)
{
    for (const feature *f = d->features + 2; f < d->features + d->count; f++)
        if (f->from_start)
            mg_level_fill(d->level, d->level->marks, f->rect, marks);
}

static mg_patch nearest_feature(const digger *d, bool from_start, mg_patch to)
{
    mg_patch nearest = {0};
    int32_t least = INT32_MAX;
    for (const feature *f = d->features; f < d->features + d->count; f++) {
        int32_t steps = mg_steps_between(mg_patch_corner(f->rect), mg_patch_corner(to));
        if (f->from_start == from_start && steps < least) {
            least = steps;
            nearest = f->rect;
        }
    }
    return nearest;
}

/* The tunnels of mg_connect are one cell wide. */
static mg_status tunnel_between_sides(const digger *d)
{
    if (d->level->corridor_width == 1)
        return mg_connect(d->level, 0);
    const mg_patch far = nearest_feature(d, false, nearest_feature(d, true, d->features[1].rect));
    return mg_dig_between(d->level, nearest_feature(d, true, far), far);
}

/* The newest rooms are the likeliest to face the other side. If none does, a tunnel must be searched for. */
static mg_status join_sides(const digger *d)
{
    leg way = {0};
    mark_start_side(d, MG_MARK_SEEN);
    for (size_t i = d->count; i-- > 0 && way.length == 0;)
        if (!d->features[i].from_start && is_room(d->level, d->features[i].rect))
            way = find_way_out(d->level, d->features[i].rect, MG_MARK_SEEN);
    mark_start_side(d, 0);
    return way.length > 0 ? break_through(d->level, way) : tunnel_between_sides(d);
}

static mg_status generate(mg_level *level)
{
    digger d = {.level = level, .wanted = level->width * level->height * level->values[FILL] / 100};
    MG_TRY(mg_dig_stairs_rooms(level));
    MG_TRY(add_feature(&d, mg_room_patch(&level->rooms[0]), true));
    MG_TRY(add_feature(&d, mg_room_patch(&level->rooms[1]), false));
    for (int round = 0; round < ROUNDS; round++) {
        int32_t longest_side = level->values[round < FULL_SIZE_ROUNDS ? MG_MAX_ROOM : MG_MIN_ROOM];
        for (size_t i = 0; i < d.count && d.wanted > 0; i++)
            for (int direction = 0; direction < MG_DIRECTIONS; direction++)
                MG_TRY(try_to_grow(&d, d.features[i], direction, longest_side));
    }
    MG_TRY(join_sides(&d));
    for (size_t i = 0; i < level->room_count; i++)
        if (mg_rng_percent(&level->rng, level->values[LOOPS]))
            MG_TRY(break_through(level, find_way_out(level, mg_room_patch(&level->rooms[i]), 0)));
    return MG_OK;
}

const mg_algorithm mg_algorithm_digger = {
    .name = "digger",
    .summary = "Rooms and corridors grown from existing walls.",
    .version = 685080,
    .pack = "castle",
    .size = mg_any_size,
    .params = params,
    .param_count = PARAM_COUNT,
    .passes = MG_PASS_VAULTS | MG_PASS_DOORS | MG_PASS_SHAPES | MG_PASSES_COMMON,
    .wide_corridors = true,
    .generate = generate,
};

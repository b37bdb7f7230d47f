/* Binary space partition. Rooms keep two cells from the lines that part them, and corridors bend only on
 * those lines, so no corridor brushes a room. A line is as wide as a corridor, and is known by its first
 * cell. */
#include "base/numbers.h"
#include "dungeon/grid/corridor.h"
#include "dungeon/grid/dice.h"
#include "dungeon/grid/plain_rooms.h"

enum { LEAF = MG_ROOM_PARAM_COUNT, LOOPS, PARAM_COUNT };
static const mg_param params[PARAM_COUNT] = {
    MG_ROOM_PARAMS(4, 12),
    [LEAF] =
        MG_INTEGER("leaf", 6, 128, 8, "Shortest side of a part, which grows to hold min_room and its walls."),
    [LOOPS] = MG_INTEGER("loops", 0, 100, 30, "Percent of the spare crossings between parts that are dug."),
};

enum { ACROSS, DOWN, AXES, NO_AXIS = AXES };
enum { CLEARANCE = 2 }; /* From a room's last cell to the next line. */

/* For a part, the lines round it; for a room, its first and last cells. */
typedef struct {
    int32_t low[AXES], high[AXES];
} bounds;

/* A part that is split is followed by its first half. */
typedef struct part {
    int axis;
    int32_t line;
    const struct part *second;
    bounds room;
} part;

typedef struct {
    mg_level *level;
    part *next_part;
    int32_t leaf;
    int32_t lead; /* From a line to the first cell of the next room. */
    int32_t steps[AXES];
} partition;

/* `stairs` is NULL or the one staircase within the bounds. */
static mg_status make_room(const partition *p, part *leaf, const bounds *b, const int32_t *stairs)
{
    mg_level *level = p->level;
    mg_dice dice = mg_dice_from(&level->rng);
    int32_t size[AXES];
    for (int axis = 0; axis < AXES; axis++) {
        int32_t space = b->high[axis] - b->low[axis] - p->lead - CLEARANCE + 1;
        int32_t most = MG_MIN(space, level->values[MG_MAX_ROOM]);
        size[axis] = mg_dice_between(&dice, MG_MAX(level->values[MG_MIN_ROOM], most / 2 + 1), most);
        int32_t lowest = b->low[axis] + p->lead;
        int32_t highest = lowest + space - size[axis];
        if (stairs) { /* Off the walls, if there is space. */
            int32_t latest = MG_CLAMP(stairs[axis] - 1, lowest, highest);
            lowest = MG_CLAMP(stairs[axis] + 2 - size[axis], lowest, latest);
            highest = latest;
        }
        leaf->room.low[axis] = mg_dice_between(&dice, lowest, highest);
        leaf->room.high[axis] = leaf->room.low[axis] + size[axis] - 1;
    }
    leaf->axis = NO_AXIS;
    return mg_dig_room(level,
                       (mg_patch){leaf->room.low[ACROSS], leaf->room.low[DOWN], size[ACROSS], size[DOWN]});
}

static const bounds *room_at(const part *within, const int32_t at[AXES])
{
    while (within->axis != NO_AXIS)
        within = at[within->axis] < within->line ? within + 1 : within->second;
    return &within->room;
}

/* Whether a corridor from that side of the room would open right beside the exit, which would then plug it.
 */
static bool faces_exit(const mg_level *level, const bounds *room, int axis, int32_t side, int32_t lane)
{
    const int32_t exit[AXES] = {level->exit.x, level->exit.y};
    return exit[axis] == side && exit[!axis] == lane && room->low[!axis] <= lane && lane <= room->high[!axis];
}

/* The lanes in which a corridor leaves `a` and enters `b`: one where the rooms face each other, and else
 * those of their nearest corners. */
static void choose_lanes(mg_level *level, int axis, const bounds *a, const bounds *b, int32_t lanes[2])
{
    const int aside = !axis;
    const int32_t last[2] = {a->high[aside] - level->corridor_width + 1,
                             b->high[aside] - level->corridor_width + 1};
    const int32_t low = MG_MAX(a->low[aside], b->low[aside]) + 1;
    const int32_t high = MG_MIN(last[0], last[1]) - 1;
    const int32_t aim = mg_rng_between(&level->rng, MG_MIN(low, high), MG_MAX(low, high));
    lanes[0] = MG_CLAMP(aim, a->low[aside], last[0]);
    lanes[1] = MG_CLAMP(lanes[0], b->low[aside], last[1]);
    lanes[0] = MG_CLAMP(lanes[1], a->low[aside], last[0]);
    if (level->generation == MG_GENERATION_1 || level->corridor_width > 1)
        return;
    if (faces_exit(level, a, axis, a->high[axis], lanes[0])) {
        lanes[0] += lanes[0] == last[0] ? -1 : 1;
        lanes[1] = MG_CLAMP(lanes[0], b->low[aside], last[1]);
    } else if (faces_exit(level, b, axis, b->low[axis], lanes[1])) {
        lanes[1] += lanes[1] == last[1] ? -1 : 1;
        lanes[0] = MG_CLAMP(lanes[1], a->low[aside], last[0]);
    }
}

static mg_status join_rooms(const partition *p, const part *split, const bounds *a, const bounds *b)
{
    mg_level *level = p->level;
    const int axis = split->axis;
    int32_t lanes[2];
    choose_lanes(level, axis, a, b, lanes);
    const int32_t step = p->steps[axis];
    const mg_cell first_lane = mg_cell_at(level, 0, 0) + lanes[0] * p->steps[!axis];
    const mg_cell last_lane = mg_cell_at(level, 0, 0) + lanes[1] * p->steps[!axis];
    const mg_cell first = first_lane + (a->high[axis] + 1) * step;
    const mg_cell last = last_lane + (b->low[axis] - 1) * step;
    if (first_lane == last_lane) {
        const int32_t length = b->low[axis] - a->high[axis] - 1;
        mg_dig_ahead(level, first - step, axis == ACROSS ? MG_RIGHT : MG_DOWN, length);
        if (length < MG_TWO_DOOR_CORRIDOR + level->corridor_width - 1)
            return mg_level_add_entrance(level, lanes[0] % 2 ? first : last);
    } else {
        mg_dig_corridor(level, first, first_lane + split->line * step);
        mg_dig_corridor(level, first_lane + split->line * step, last_lane + split->line * step);
        mg_dig_corridor(level, last_lane + split->line * step, last);
    }
    MG_TRY(mg_level_add_entrance(level, first));
    return mg_level_add_entrance(level, last);
}

/* The line is cut into stretches, of which one is always crossed and the others make loops. */
static mg_status join_halves(const partition *p, const part *split, const bounds *b)
{
    mg_level *level = p->level;
    const int aside = !split->axis;
    const int32_t stretch = 3 * p->leaf / 2;
    const int32_t stretches = MG_MAX(1, (b->high[aside] - b->low[aside]) / stretch);
    const int32_t certain = mg_rng_below(&level->rng, stretches);
    const bounds *previous[2] = {NULL, NULL};
    for (int32_t i = 0; i < stretches; i++) {
        if (i != certain && !mg_rng_percent(&level->rng, level->values[LOOPS]))
            continue;
        int32_t at[AXES];
        at[split->axis] = split->line;
        at[aside] = b->low[aside] + i * stretch + mg_rng_below(&level->rng, stretch);
        const bounds *first = room_at(split + 1, at);
        const bounds *second = room_at(split->second, at);
        if (first == previous[0] || second == previous[1])
            continue;
        MG_TRY(join_rooms(p, split, first, second));
        previous[0] = first;
        previous[1] = second;
    }
    return MG_OK;
}

/* False if the bounds cannot be split on that axis. */
static bool choose_line(const partition *p, const bounds *b, int axis, const int32_t *stairs, int32_t *line)
{
    int32_t lowest = b->low[axis] + p->leaf;
    int32_t highest = b->high[axis] - p->leaf;
    if (lowest > highest)
        return false;
    *line = mg_rng_between(&p->level->rng, lowest, highest);
    if (stairs && *line > stairs[axis] - p->lead && *line < stairs[axis] + CLEARANCE)
        *line = stairs[axis] + (stairs[axis] + CLEARANCE <= highest ? CLEARANCE : -p->lead);
    return *line >= lowest;
}

static mg_status build(partition *p, const bounds *b, const int32_t *stairs);

static mg_status build_halves(partition *p, part *split, const bounds *b, const int32_t *first_stairs,
                              const int32_t *second_stairs)
{
    bounds first = *b;
    bounds second = *b;
    first.high[split->axis] = second.low[split->axis] = split->line;
    MG_TRY(build(p, &first, first_stairs));
    split->second = p->next_part;
    MG_TRY(build(p, &second, second_stairs));
    return join_halves(p, split, b);
}

static mg_status build(partition *p, const bounds *b, const int32_t *stairs)
{
    part *here = p->next_part++;
    int longer = b->high[DOWN] - b->low[DOWN] > b->high[ACROSS] - b->low[ACROSS] ? DOWN : ACROSS;
    if (!choose_line(p, b, longer, stairs, &here->line))
        return make_room(p, here, b, stairs);
    here->axis = longer;
    bool in_first = stairs && stairs[longer] < here->line;
    return build_halves(p, here, b, in_first ? stairs : NULL, in_first ? NULL : stairs);
}

static mg_status generate(mg_level *level)
{
    MG_TRY(mg_check_room_sizes(level));
    const int32_t line_width = level->corridor_width;
    const int32_t lead = line_width + 1;
    const int32_t least_leaf = level->values[MG_MIN_ROOM] + lead + CLEARANCE - 1;
    const int32_t start[AXES] = {level->start.x, level->start.y};
    const int32_t exit[AXES] = {level->exit.x, level->exit.y};
    const bounds whole = {{-line_width, -line_width}, {level->width, level->height}};
    const int axis = level->width >= level->height ? ACROSS : DOWN;
    const int32_t length = whole.high[axis] + line_width;
    const int32_t breadth = whole.high[!axis] + line_width;
    if (length < 2 * least_leaf || breadth < least_leaf)
        return mg_refuse_room_size(level);

    partition p = {level,
                   NULL,
                   MG_MAX(level->values[LEAF] + 2 * (line_width - 1), least_leaf),
                   lead,
                   {1, level->stride}};
    p.next_part = MG_TAKE(level->arena, part, 2 * (length / p.leaf + 2) * (breadth / p.leaf + 1));
    if (!p.next_part)
        return mg_no_memory(level->error);
    /* The first line parts the start from the exit, whatever the size of a leaf. */
    const int32_t *near = start[axis] < exit[axis] ? start : exit;
    const int32_t *far = near == start ? exit : start;
    const int32_t margin = MG_MIN(p.leaf, length / 2);
    const int32_t lowest = MG_MAX(whole.low[axis] + margin, near[axis] + CLEARANCE);
    const int32_t highest = MG_MIN(whole.high[axis] - margin, far[axis] - lead);
    if (lowest > highest)
        return mg_refuse_room_size(level);
    part *root = p.next_part++;
    root->axis = axis;
    root->line = mg_rng_between(&level->rng, lowest, highest);
    return build_halves(&p, root, &whole, near, far);
}

const mg_algorithm mg_algorithm_bsp = {
    .name = "bsp",
    .summary = "A room in each part of a binary space partition.",
    .version = 155415,
    .pack = "castle",
    .size = mg_any_size,
    .params = params,
    .param_count = PARAM_COUNT,
    .passes = MG_PASS_VAULTS | MG_PASS_DOORS | MG_PASS_SHAPES | MG_PASSES_COMMON,
    .wide_corridors = true,
    .generate = generate,
};

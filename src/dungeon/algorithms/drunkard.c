/* Random walks. One walker would take ever longer to find new rock in a large level, so each block has its
 * own: it first staggers to the home of a neighbour, which joins them all, and then wanders about its own. */
#include "base/numbers.h"
#include "dungeon/algorithm.h"
#include "dungeon/grid/points.h"
#include "dungeon/grid/ring.h"

#include <stdlib.h>

enum { FILL, SPACING, MOMENTUM, PARAM_COUNT };
static const mg_param params[PARAM_COUNT] = {
    [FILL] = MG_INTEGER("fill", 20, 70, 40, "Percent of the level to dig."),
    [SPACING] =
        MG_INTEGER("spacing", 14, 64, 18, "Cells between the walkers' homes, and so between caverns."),
    [MOMENTUM] = MG_INTEGER("momentum", 0, 90, 0, "Percent of steps that keep the direction of the last."),
};

enum {
    PURPOSE_PERCENT = 30, /* Of the steps of a walker that is going somewhere. */
    PURPOSE_PER_FILL = 3, /* If that gives more: so much for each percent that `fill` is below AMPLE_FILL. */
    AMPLE_FILL = 50,
    LOOP_PERCENT = 25,
    STEPS_A_TURN = 64,
    TURNS_AN_OUTING = 3,
    MAX_STEPS_PER_CELL = 1000,
};

typedef struct {
    mg_point home;
    mg_cell cell;
} walker;

typedef struct {
    mg_level *level;
    walker *walkers;
    int32_t columns, rows;
    int32_t wanted; /* Cells still to dig. */
} walker_team;

static void dig(walker_team *team, mg_cell cell)
{
    team->wanted -= team->level->tiles[cell] == MG_TILE_WALL;
    team->level->tiles[cell] = MG_TILE_FLOOR;
}

/* A lean level has no floor to spare for staggering. */
static void stagger(walker_team *team, mg_point from, mg_point to)
{
    mg_level *level = team->level;
    const int32_t purpose = MG_MAX(PURPOSE_PERCENT, PURPOSE_PER_FILL * (AMPLE_FILL - level->values[FILL]));
    dig(team, mg_cell_of(level, from));
    for (int32_t aimless = MAX_STEPS_PER_CELL * level->values[SPACING]; from.x != to.x || from.y != to.y;) {
        int32_t across = abs(to.x - from.x);
        int32_t down = abs(to.y - from.y);
        int direction = 0;
        if (!mg_rng_percent(&level->rng, purpose) && aimless-- > 0)
            direction = mg_rng_below(&level->rng, MG_DIRECTIONS);
        else if (mg_rng_below(&level->rng, across + down) < across)
            direction = to.x > from.x ? MG_RIGHT : MG_LEFT;
        else
            direction = to.y > from.y ? MG_DOWN : MG_UP;
        from = mg_moved(from, direction, 1);
        from = (mg_point){MG_CLAMP(from.x, 1, level->width - 2), MG_CLAMP(from.y, 1, level->height - 2)};
        dig(team, mg_cell_of(level, from));
    }
}

static int32_t within_block(mg_rng *rng, int32_t block, int32_t blocks, int32_t length)
{
    int32_t size = length / blocks;
    return block * length / blocks + mg_rng_between(rng, size / 4, size - 1 - size / 4);
}

static mg_point home_near(const walker_team *team, mg_point point)
{
    int32_t column = point.x * team->columns / team->level->width;
    int32_t row = point.y * team->rows / team->level->height;
    return team->walkers[row * team->columns + column].home;
}

static void join_homes(walker_team *team)
{
    mg_level *level = team->level;
    walker *w = team->walkers;
    for (int32_t row = 0; row < team->rows; row++) {
        for (int32_t column = 0; column < team->columns; column++, w++) {
            w->home.x = within_block(&level->rng, column, team->columns, level->width);
            w->home.y = within_block(&level->rng, row, team->rows, level->height);
            bool west = row == 0 || (column > 0 && mg_rng_percent(&level->rng, 50));
            bool both = mg_rng_percent(&level->rng, LOOP_PERCENT);
            if (column > 0 && (west || both))
                stagger(team, w->home, w[-1].home);
            if (row > 0 && (!west || both))
                stagger(team, w->home, w[-team->columns].home);
            w->cell = mg_cell_of(level, w->home);
        }
    }
    stagger(team, level->start, home_near(team, level->start));
    stagger(team, level->exit, home_near(team, level->exit));
}

static void wander(walker_team *team, walker *w)
{
    const mg_level *level = team->level;
    const int32_t momentum = level->values[MOMENTUM];
    const uint8_t *marks = level->marks;
    uint8_t *tiles = level->tiles;
    mg_rng rng = level->rng;
    mg_cell cell = w->cell;
    int32_t wanted = team->wanted;
    int32_t step = 0;
    for (int i = 0; i < STEPS_A_TURN && wanted > 0; i++) {
        int32_t other = level->steps[mg_rng_below(&rng, MG_DIRECTIONS)];
        step = momentum && mg_rng_percent(&rng, momentum) && step ? step : other;
        if (marks[cell + step] & MG_MARK_RIM)
            step = -step;
        cell += step;
        wanted -= tiles[cell] == MG_TILE_WALL;
        tiles[cell] = MG_TILE_FLOOR;
    }
    w->cell = cell;
    team->wanted = wanted;
    team->level->rng = rng;
}

static mg_status generate(mg_level *level)
{
    const int32_t spacing = level->values[SPACING];
    const int32_t area = level->width * level->height;
    walker_team team = {level, NULL, MG_MAX(1, level->width / spacing), MG_MAX(1, level->height / spacing),
                        (area * level->values[FILL] + 99) / 100};
    const int32_t count = team.columns * team.rows;
    team.walkers = MG_ZEROED(level->arena, walker, count);
    if (!team.walkers)
        return mg_no_memory(level->error);
    join_homes(&team);
    /* So that the exit plugs nothing. */
    for (int i = 0; i < MG_RING_CELLS && level->generation >= MG_GENERATION_2; i++)
        dig(&team, mg_ring_cell(level, mg_cell_of(level, level->exit), i));
    wander(&team, &(walker){.cell = mg_cell_of(level, level->start)});
    wander(&team, &(walker){.cell = mg_cell_of(level, level->exit)});
    /* Outings grow longer, so that a large share is reached as well. */
    int32_t turns_out = TURNS_AN_OUTING;
    int32_t turns_left = turns_out;
    for (int32_t turn = 0; turn < area / count * MAX_STEPS_PER_CELL / STEPS_A_TURN && team.wanted > 0;
         turn++) {
        bool go_home = --turns_left == 0;
        if (go_home)
            turns_left = turns_out += turns_out / 2;
        for (walker *w = team.walkers; w < team.walkers + count; w++) {
            wander(&team, w);
            w->cell = go_home ? mg_cell_of(level, w->home) : w->cell;
        }
    }
    if (team.wanted > 0)
        return mg_fail(level->error, MG_IMPOSSIBLE, "fill: the walkers did not dig %d%% of the level",
                       level->values[FILL]);
    return MG_OK;
}

const mg_algorithm mg_algorithm_drunkard = {
    .name = "drunkard",
    .summary = "Ragged caverns dug by random walks.",
    .version = 999275,
    .pack = "castle",
    .size = mg_any_size,
    .params = params,
    .param_count = PARAM_COUNT,
    .passes = MG_PASS_VAULTS | MG_PASSES_COMMON,
    .generate = generate,
};

/* Patches and streams, which run across rooms and walls alike, and things strewn one by one.
 *
 * A lake or a chasm is worn into the floor a cell at a time, wherever mg_may_block allows. What is left of
 * the floor is then just what the level needs, and where it crosses the pool it becomes a bridge. Aisles are
 * worn away last, which keeps bridges straight. */
#include "base/numbers.h"
#include "base/param.h"
#include "dungeon/decor/decorator.h"
#include "dungeon/grid/ring.h"
#include "dungeon/grid/shuffle.h"

#include <stdlib.h>

enum {
    MOST_CELLS = 4 * MG_FEATURE_MAX_SIZE * MG_FEATURE_MAX_SIZE,
    WORK_PER_CELL = 16, /* Cells looked at for each that a feature should cover, before it gives up. */
    LEAST_WORK = 2000,
    NOISE_STEP = 4,
    NOISE_RANGE = 256,
    SHORTEST_STREAM = 16,
    LONGEST_STREAM = 44,
    SPAN_EVERY = 9, /* Cells along a stream. */
    MOST_ROUNDS = 12,
};

/* The cells of one patch or stream. */
typedef struct {
    mg_cell cells[MOST_CELLS];
    int32_t count;
} area;

static bool is_listed(const mg_decorator *d, mg_cell cell)
{
    return d->plan[cell] & MG_PLAN_LISTED;
}

static void add_cell(const mg_decorator *d, area *a, mg_point at, bool span)
{
    if (!mg_patch_holds(mg_patch_grown(mg_level_patch(d->level), -1), at) || a->count == MOST_CELLS)
        return;
    const mg_cell cell = mg_cell_of(d->level, at);
    if (!is_listed(d, cell))
        a->cells[a->count++] = cell;
    /* A room has its aisles for that. */
    d->plan[cell] |= MG_PLAN_LISTED | (span && !d->room_at[cell] ? MG_PLAN_SPAN : 0);
}

/* Smooth, from 0 to below NOISE_RANGE. Neither coordinate is negative. */
static int32_t noise_at(uint64_t seed, int32_t x, int32_t y)
{
    int32_t sum = 0;
    for (int corner = 0; corner < 4; corner++) {
        const int32_t across = corner & 1 ? x % NOISE_STEP : NOISE_STEP - x % NOISE_STEP;
        const int32_t down = corner & 2 ? y % NOISE_STEP : NOISE_STEP - y % NOISE_STEP;
        const uint64_t bits = mg_hash_at(seed, x / NOISE_STEP + (corner & 1), y / NOISE_STEP + corner / 2);
        sum += across * down * (int32_t)(bits % NOISE_RANGE);
    }
    return sum / (NOISE_STEP * NOISE_STEP);
}

/* An ellipse whose reach wobbles between 0.7 and 1.2 times its own. */
static void draw_patch(const mg_decorator *d, area *a, mg_point middle, int32_t size)
{
    mg_rng *rng = &d->level->rng;
    const uint64_t seed = mg_rng_next(rng);
    const int32_t other = mg_rng_between(rng, (2 * size + 2) / 3, size);
    const bool wide = seed & 1;
    const int32_t width = wide ? size : other;
    const int32_t height = wide ? other : size;
    if (width < 1 || height < 1)
        return;
    const int32_t reach_x = 5 * width / 8;
    const int32_t reach_y = 5 * height / 8;
    for (int32_t y = -reach_y; y <= reach_y; y++) {
        for (int32_t x = -reach_x; x <= reach_x; x++) {
            const int32_t far =
                4 * NOISE_RANGE * x * x / (width * width) + 4 * NOISE_RANGE * y * y / (height * height);
            if (far < NOISE_RANGE / 2 || (far < 3 * NOISE_RANGE / 2 &&
                                          far < NOISE_RANGE / 2 + noise_at(seed, x + reach_x, y + reach_y)))
                add_cell(d, a, (mg_point){middle.x + x, middle.y + y}, (wide ? x : y) == 0);
        }
    }
}

/* It runs across or down, wandering to the side, and narrows to a point at each end. */
static void draw_stream(const mg_decorator *d, area *a, mg_point middle, int32_t width)
{
    enum { BEND = 40, TAPER = 3 };
    mg_rng *rng = &d->level->rng;
    const uint64_t seed = mg_rng_next(rng);
    const int32_t length = mg_rng_between(rng, SHORTEST_STREAM, LONGEST_STREAM);
    const int32_t slope = mg_rng_between(rng, -2, 2);
    int32_t before = 0;
    for (int32_t i = 0; i < length; i++) {
        const int32_t along = i - length / 2;
        const int32_t aside =
            (noise_at(seed, i, 0) - noise_at(seed, length / 2, 0)) / BEND + along * slope / 4;
        const int32_t across = MG_MIN(width, 1 + MG_MIN(i, length - 1 - i) / TAPER);
        before = i == 0 ? aside : before;
        for (int32_t j = MG_MIN(aside, before); j < MG_MAX(aside + across, before + 1); j++)
            add_cell(d, a,
                     seed & 1 ? (mg_point){middle.x + along, middle.y + j}
                              : (mg_point){middle.x + j, middle.y + along},
                     i % SPAN_EVERY == 0);
        before = aside;
    }
}

/* The nearest cells of the passage that the cell is in, if any. */
static void draw_passage(const mg_decorator *d, area *a, mg_cell first)
{
    if (d->plan[first] & MG_PLAN_PASSAGE && !d->room_at[first])
        add_cell(d, a, mg_point_of(d->level, first), false);
    for (int32_t head = 0; head < a->count && a->count < LONGEST_STREAM; head++) {
        for (int side = 0; side < MG_DIRECTIONS; side++) {
            const mg_cell next = a->cells[head] + d->level->steps[side];
            if (d->plan[next] & MG_PLAN_PASSAGE && !d->room_at[next] && mg_is_bare(d, next))
                add_cell(d, a, mg_point_of(d->level, next), false);
        }
    }
}

/* Doors keep their walls, and secrets stay hidden. */
static bool may_wear_wall(const mg_level *level, mg_cell cell)
{
    unsigned marks = level->marks[cell];
    for (int i = 0; i < MG_RING_CELLS; i++)
        marks |= level->marks[mg_ring_cell(level, cell, i)] & ~(unsigned)MG_MARK_RIM;
    return !mg_ring_with(level, cell, MG_TRAIT_DOOR) &&
           !(marks & (MG_MARK_RIM | MG_MARK_AUTHORED | MG_MARK_SECRET));
}

/* Goes to and fro until nothing changes. Returns how many cells it took. */
static int32_t wear_floor(const mg_decorator *d, const area *a, uint8_t tile, unsigned kept, mg_way_round way)
{
    int32_t worn = 0;
    for (int32_t round = 0, before = -1; worn > before && round < MOST_ROUNDS; round++) {
        before = worn;
        for (int32_t i = 0; i < a->count; i++) {
            const mg_cell cell = a->cells[round % 2 ? a->count - 1 - i : i];
            if (!(d->plan[cell] & kept) && mg_is_bare(d, cell) &&
                mg_may_block(d->level, d->room_at, cell, way)) {
                d->level->tiles[cell] = tile;
                worn++;
            }
        }
    }
    return worn;
}

/* Whether the tile lies within so many steps of the cell, straight or diagonally. */
static bool is_near(const mg_level *level, mg_cell cell, uint8_t tile, int32_t steps)
{
    for (int i = 0; i < MG_RING_CELLS; i++) {
        mg_cell next = cell;
        for (int32_t step = 0; step < steps && mg_is_open(level, next); step++)
            next = mg_ring_cell(level, next, i);
        if (level->tiles[next] == tile)
            return true;
    }
    return false;
}

/* A pool eats into the rock only from its own edge, and not where it would be a mere thread. */
static bool is_within_reach(const mg_decorator *d, mg_cell cell)
{
    unsigned listed = 0;
    for (int i = 0; i < MG_RING_CELLS; i++)
        listed |= (unsigned)is_listed(d, mg_ring_cell(d->level, cell, i)) << i;
    return listed & ~mg_ring_with(d->level, cell, MG_TRAIT_WALL) & MG_RING_SIDES &&
           mg_fold_corners(listed) & ~MG_RING_SIDES;
}

static void wear_walls(const mg_decorator *d, const area *a, uint8_t tile)
{
    bool changed = true;
    for (int32_t round = 0; changed && round < MOST_ROUNDS; round++) {
        changed = false;
        for (int32_t i = 0; i < a->count; i++) {
            const mg_cell cell = a->cells[round % 2 ? a->count - 1 - i : i];
            if (d->level->tiles[cell] == d->level->wall_tile && is_within_reach(d, cell) &&
                may_wear_wall(d->level, cell)) {
                d->level->tiles[cell] = tile;
                changed = true;
            }
        }
    }
}

/* The steps that way, over bare floor and `over`, to the tile; or more than a corridor is wide. */
static int32_t steps_to_tile(const mg_decorator *d, mg_cell cell, int direction, uint8_t tile, uint8_t over)
{
    const mg_level *level = d->level;
    for (int32_t steps = 1;
         steps <= level->corridor_width && (mg_is_bare(d, cell) || level->tiles[cell] == over); steps++) {
        cell += level->steps[direction];
        if (level->tiles[cell] == tile)
            return steps;
    }
    return level->corridor_width + 1;
}

/* Whether the floor is no wider there than a corridor, and has the pool on both hands. */
static bool is_a_span(const mg_decorator *d, mg_cell cell, uint8_t pool, uint8_t bridge)
{
    for (int direction = MG_UP; direction <= MG_RIGHT; direction++)
        if (steps_to_tile(d, cell, direction, pool, bridge) +
                steps_to_tile(d, cell, direction ^ 2, pool, bridge) <=
            d->level->corridor_width + 1)
            return true;
    /* A narrow way that runs aslant, in steps. */
    for (int corner = 1; corner < MG_RING_CELLS / 2 && d->level->corridor_width == 1; corner += 2)
        if (d->level->tiles[mg_ring_cell(d->level, cell, corner)] == pool &&
            d->level->tiles[mg_ring_cell(d->level, cell, corner + MG_RING_CELLS / 2)] == pool)
            return true;
    return false;
}

/* Whether it is where spans meet, with only them and the pool round it. */
static bool is_a_junction(const mg_decorator *d, mg_cell cell, uint8_t pool, uint8_t bridge)
{
    const int32_t width = d->level->corridor_width;
    for (int direction = 0; direction < MG_DIRECTIONS; direction++)
        if (steps_to_tile(d, cell, direction, pool, bridge) > width &&
            steps_to_tile(d, cell, direction, bridge, bridge) > width)
            return false;
    return true;
}

/* A ledge between the pool and a wall stays floor. Returns how many cells it took. */
static int32_t build_bridges(const mg_decorator *d, const area *a, uint8_t pool, uint8_t bridge)
{
    int32_t built = 0;
    for (int junctions = 0; junctions <= (built > 0); junctions++) {
        for (const mg_cell *cell = a->cells; cell < a->cells + a->count; cell++) {
            if (mg_is_bare(d, *cell) && (junctions ? is_a_junction : is_a_span)(d, *cell, pool, bridge)) {
                d->level->tiles[*cell] = bridge;
                built++;
            }
        }
    }
    return built;
}

static int32_t flood(const mg_decorator *d, const area *a, uint8_t tile, uint8_t bridge)
{
    const mg_level *level = d->level;
    const unsigned ways = MG_PLAN_PASSAGE | MG_PLAN_AISLE | (bridge != MG_NO_DECOR ? MG_PLAN_SPAN : 0);
    int32_t worn = wear_floor(d, a, tile, ways, MG_ROUND_THE_CELL);
    worn += wear_floor(d, a, tile, ways, MG_BY_A_DETOUR);
    /* What is left of those ways may lead nowhere, or run beside the shore. */
    worn += wear_floor(d, a, tile, 0, MG_ROUND_THE_CELL);
    /* A pool wears away walls too. A thicket or a heap stops at them, and a designer's rooms stay apart. */
    if (level->legend->entries[tile].kind == MG_CELL_GROUND && !level->links_are_designed)
        wear_walls(d, a, tile);
    return worn + (bridge != MG_NO_DECOR ? build_bridges(d, a, tile, bridge) : 0);
}

static void lay_edge(const mg_decorator *d, const area *a, uint8_t tile, uint8_t edge)
{
    enum { EDGE_PERCENT = 55 };
    mg_level *level = d->level;
    for (int32_t i = 0; i < a->count; i++) {
        for (int side = 0; side < MG_DIRECTIONS && level->tiles[a->cells[i]] == tile; side++) {
            const mg_cell next = a->cells[i] + level->steps[side];
            if (mg_is_bare(d, next) && mg_rng_percent(&level->rng, EDGE_PERCENT))
                level->tiles[next] = edge;
        }
    }
}

/* Returns how much floor it covered. */
static int32_t lay_area(const mg_decorator *d, const mg_decor_feature *feature, const area *a)
{
    const uint8_t tile = d->tiles[feature->tile];
    int32_t covered = 0;
    if (mg_tile_is_walkable(d->level, tile)) {
        for (int32_t i = 0; i < a->count; i++)
            covered += mg_rng_percent(&d->level->rng, feature->density) && mg_put_decor(d, a->cells[i], tile);
    } else {
        covered = flood(d, a, tile, d->tiles[feature->bridge]);
    }
    if (d->tiles[feature->edge] != MG_NO_DECOR)
        lay_edge(d, a, tile, d->tiles[feature->edge]);
    for (int32_t i = 0; i < a->count; i++)
        d->plan[a->cells[i]] &= (uint8_t) ~(MG_PLAN_LISTED | MG_PLAN_SPAN);
    return covered;
}

/* Single things keep a cell apart from their own kind, and solid ones keep off the aisles. */
static bool strew(const mg_decorator *d, const mg_decor_feature *feature, mg_cell cell)
{
    const uint8_t tile = d->tiles[feature->tile];
    if (feature->shape == MG_FEATURE_WALLS
            ? !mg_is_by_a_wall(d, cell)
            : d->plan[cell] & MG_PLAN_AISLE && !mg_tile_is_walkable(d->level, tile))
        return false;
    return !is_near(d->level, cell, tile, 2) && mg_put_decor(d, cell, tile);
}

void mg_lay_feature(const mg_decorator *d, const mg_decor_feature *feature)
{
    const int64_t whole = (int64_t)100 * 100 * MG_DECIMAL_ONE;
    mg_level *level = d->level;
    int64_t left = ((int64_t)d->floor_cells * feature->cover * d->amount + whole - 1) / whole;
    int64_t work = LEAST_WORK + WORK_PER_CELL * left;
    mg_shuffle cells = mg_shuffle_of(&level->rng, level->cell_count, INT64_MAX);
    area a;
    for (mg_cell cell = 0; left > 0 && work > 0 && mg_shuffle_next(&cells, &cell);) {
        if (!mg_is_bare(d, cell))
            continue;
        work--;
        if (feature->shape == MG_FEATURE_SCATTER || feature->shape == MG_FEATURE_WALLS) {
            left -= strew(d, feature, cell);
            continue;
        }
        const int32_t size = mg_rng_between(&level->rng, feature->size.low, feature->size.high);
        a.count = 0;
        if (feature->shape == MG_FEATURE_STREAM)
            draw_stream(d, &a, mg_point_of(level, cell), size);
        else if (feature->shape == MG_FEATURE_PASSAGES)
            draw_passage(d, &a, cell);
        else /* The last patch is not much larger than what is left to cover. */
            draw_patch(d, &a, mg_point_of(level, cell),
                       MG_MIN(size, MG_MAX(feature->size.low, 2 * (int32_t)mg_isqrt((uint32_t)left))));
        left -= lay_area(d, feature, &a);
        work -= a.count;
    }
}

/* Rooms that are not boxes. A shape is cut out of a finished room, so the level keeps its corridors, doors
 * and keys. Of a few outlines, a room takes one that its entrances disturb least, and an entrance that lies
 * outside the outline gets a short passage to it. */
#include "base/numbers.h"
#include "dungeon/decor/blocking.h"
#include "dungeon/grid/body.h"
#include "dungeon/grid/points.h"
#include "dungeon/grid/ring.h"
#include "dungeon/passes/passes.h"

#include <stdlib.h>
#include <string.h>

enum { ROUND, CROSSED, L_SHAPED, PILLARED, CAVE_LIKE, SHAPES };
enum { LONGEST_SIDE = 64, OUTLINES_TRIED = 4, LEAST_FOR_PILLARS = 5, LEAST_FOR_CAVE = 6 };

/* A bit for each cell of a room's box that is to become wall. */
typedef struct {
    uint64_t rows[LONGEST_SIDE];
    int32_t width, height;
} outline;

static bool is_cut(const outline *cut, int32_t x, int32_t y)
{
    return cut->rows[y] >> x & 1;
}

static void set_cut(outline *cut, int32_t x, int32_t y, bool value)
{
    cut->rows[y] = (cut->rows[y] & ~(UINT64_C(1) << x)) | (uint64_t)value << x;
}

/* The square of a cell's distance from the middle, as a percent of that of the ellipse that fills the box. */
static int32_t roundness(const outline *cut, int32_t x, int32_t y)
{
    const int32_t across = 2 * x + 1 - cut->width;
    const int32_t down = 2 * y + 1 - cut->height;
    return 100 * across * across / (cut->width * cut->width) +
           100 * down * down / (cut->height * cut->height);
}

static bool is_on_an_axis(const outline *cut, int32_t x, int32_t y)
{
    return abs(2 * x + 1 - cut->width) <= 1 || abs(2 * y + 1 - cut->height) <= 1;
}

/* Pillars stand in from the walls, evenly from both ends. */
static bool has_pillar(int32_t at, int32_t length, int32_t spacing)
{
    const int32_t depth = mg_steps_to_end(at, length);
    return depth % spacing == 1 && length - 2 * depth != 2;
}

static void draw_outline(outline *cut, int shape, mg_rng *rng)
{
    enum { ROUND_REACH = 96, CAVE_REACH = 45, CAVE_WOBBLE = 65 };
    const int32_t width = cut->width;
    const int32_t height = cut->height;
    const int32_t parts = shape == L_SHAPED ? 2 : 3;
    const int32_t notch_x = mg_rng_between(rng, MG_MAX(width / (parts + 1), 1), MG_MAX(width / parts, 1));
    const int32_t notch_y = mg_rng_between(rng, MG_MAX(height / (parts + 1), 1), MG_MAX(height / parts, 1));
    const uint64_t bits = mg_rng_next(rng);
    for (int32_t y = 0; y < height; y++) {
        for (int32_t x = 0; x < width; x++) {
            const int32_t in_x = mg_steps_to_end(x, width);
            const int32_t in_y = mg_steps_to_end(y, height);
            bool wall = false;
            if (shape == ROUND)
                wall = roundness(cut, x, y) > ROUND_REACH || in_x + in_y == 0;
            else if (shape == CROSSED)
                wall = in_x < notch_x && in_y < notch_y;
            else if (shape == L_SHAPED)
                wall = (bits & 1 ? x : width - 1 - x) < notch_x && (bits & 2 ? y : height - 1 - y) < notch_y;
            else if (shape == PILLARED)
                wall = has_pillar(x, width, 2 + (int32_t)(bits & 1)) &&
                       has_pillar(y, height, 2 + (int32_t)(bits & 1)) && (in_x == 1 || in_y == 1);
            else
                wall = roundness(cut, x, y) >
                       CAVE_REACH + (int32_t)(mg_hash_at(bits, (x + 1) / 2, y / 2) % CAVE_WOBBLE);
            /* So that the room keeps its box. */
            set_cut(cut, x, y, wall && !((shape == ROUND || shape == CAVE_LIKE) && is_on_an_axis(cut, x, y)));
        }
    }
}

/* Leaves a straight passage from each entrance to the floor. Returns how many cells that took. */
static int32_t spare_passages(const mg_level *level, mg_patch box, outline *cut)
{
    int32_t spared = 0;
    for (mg_threshold door = {0}; mg_next_threshold(level, box, &door);) {
        const mg_point step = mg_ring_offset(2 * door.inward);
        for (mg_point at = door.point; mg_patch_holds(box, at) && is_cut(cut, at.x - box.x, at.y - box.y);
             at.x += step.x, at.y += step.y, spared++)
            set_cut(cut, at.x - box.x, at.y - box.y, false);
    }
    return spared;
}

/* A cell may have to wait for its neighbours, so it goes round until nothing changes. Leaves in `cut` the
 * cells that had to stay floor, and returns how many it built on. */
static int32_t build_walls(mg_level *level, const int32_t *room_at, mg_patch box, outline *cut)
{
    int32_t built = 0;
    for (bool changed = true; changed;) {
        changed = false;
        for (int32_t y = 0; y < box.height; y++) {
            for (uint64_t left = cut->rows[y]; left; left &= left - 1) {
                const int32_t x = mg_lowest_bit(left);
                const mg_cell cell = mg_cell_at(level, box.x + x, box.y + y);
                if (!mg_may_block(level, room_at, cell, MG_ROUND_THE_CELL))
                    continue;
                level->tiles[cell] = level->wall_tile;
                set_cut(cut, x, y, false);
                changed = true;
                built++;
            }
        }
    }
    return built;
}

static void take_down_walls(mg_level *level, mg_patch box, const outline *planned, const outline *unbuilt)
{
    for (int32_t y = 0; y < box.height; y++)
        for (uint64_t left = planned->rows[y] & ~unbuilt->rows[y]; left; left &= left - 1)
            level->tiles[mg_cell_at(level, box.x + mg_lowest_bit(left), box.y + y)] = level->floor_tile;
}

static int32_t count_cuts(const outline *cut)
{
    int32_t count = 0;
    for (int32_t y = 0; y < cut->height; y++)
        count += mg_count_bits(cut->rows[y]);
    return count;
}

/* Pillars always fit, so they would crowd out the other shapes if they were drawn again after each miss. */
static int draw_shape(mg_rng *rng, mg_patch box, bool again)
{
    const int32_t side = MG_MIN(box.width, box.height);
    const int shape = mg_rng_below(rng, side < LEAST_FOR_PILLARS ? PILLARED
                                        : side < LEAST_FOR_CAVE  ? CAVE_LIKE
                                                                 : SHAPES);
    return again && shape == PILLARED ? ROUND : shape;
}

/* Returns how many of the shape's cells the entrances have kept as floor. */
static int32_t choose_outline(mg_level *level, mg_patch box, int shape, outline *best)
{
    int32_t least = INT32_MAX;
    for (int tried = 0; tried < (shape == ROUND ? 1 : OUTLINES_TRIED) && least > 0; tried++) {
        outline cut = {.width = box.width, .height = box.height};
        draw_outline(&cut, shape, &level->rng);
        const int32_t spared = spare_passages(level, box, &cut);
        if (spared < least) {
            least = spared;
            *best = cut;
        }
    }
    return least;
}

/* It takes the first shape of which enough can be built to tell what it is, or else the one that shows most.
 */
static void shape_room(mg_level *level, const int32_t *room_at, mg_patch box)
{
    enum { LEAST_THAT_SHOWS = 4, LEAST_PERCENT_BUILT = 65 };
    outline best = {0};
    int32_t most = 0;
    for (int tried = 0; tried < SHAPES; tried++) {
        outline planned = {0};
        const int32_t spared = choose_outline(level, box, draw_shape(&level->rng, box, tried > 0), &planned);
        outline unbuilt = planned;
        const int32_t built = build_walls(level, room_at, box, &unbuilt);
        if (built >= LEAST_THAT_SHOWS && 100 * built >= LEAST_PERCENT_BUILT * (spared + count_cuts(&planned)))
            return;
        take_down_walls(level, box, &planned, &unbuilt);
        if (built > most) {
            most = built;
            best = planned;
        }
    }
    build_walls(level, room_at, box, &best);
}

static bool is_plain_room(const mg_level *level, const mg_room *room)
{
    if (strcmp(room->type, "room") != 0 || room->width > LONGEST_SIDE || room->height > LONGEST_SIDE)
        return false;
    uint8_t marks = 0;
    for (int32_t y = 0; y < room->height; y++)
        for (int32_t x = 0; x < room->width; x++)
            marks |= level->marks[mg_cell_at(level, room->x + x, room->y + y)];
    return !(marks & MG_MARK_AUTHORED);
}

mg_status mg_shape_rooms(mg_level *level, int32_t percent)
{
    const mg_arena_mark scratch = mg_arena_here(level->arena);
    const int32_t *room_at = mg_level_map_rooms(level);
    if (!room_at)
        return mg_no_memory(level->error);
    for (const mg_room *room = level->rooms; room < level->rooms + level->room_count; room++)
        if (mg_rng_percent(&level->rng, percent) && is_plain_room(level, room))
            shape_room(level, room_at, mg_room_patch(room));
    mg_arena_rewind(level->arena, scratch);
    return mg_mark_narrow_floor(level);
}

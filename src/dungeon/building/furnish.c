#include "dungeon/building/furnish.h"

#include "base/numbers.h"

#include <stdlib.h>

enum { TRIES = 24, NO_POST = -1, ROOMY = 7 /* A room this deep or broad has space to spare. */ };

/* A room as seen from its door: `across` runs from the left wall, and `back` from the door's wall. */
typedef struct {
    mg_level *level;
    const mg_chamber *room;
    mg_cell corner;
    int32_t across_step, back_step;
    int32_t breadth, depth;
    int32_t axis;                /* The `across` of the door. */
    mg_cell post;                /* Where the room's first person belongs, such as behind a counter. */
    int32_t first_row, last_row; /* The `back` that what stands at the two ends leaves for rows. */
} furnisher;

static furnisher view_from(mg_level *level, const mg_chamber *room, int inward)
{
    mg_patch floor = room->floor;
    int right = (inward + 1) % MG_DIRECTIONS;
    bool upright = inward == MG_UP || inward == MG_DOWN;
    mg_point corner = {inward == MG_LEFT || right == MG_LEFT ? floor.x + floor.width - 1 : floor.x,
                       inward == MG_UP || right == MG_UP ? floor.y + floor.height - 1 : floor.y};
    return (furnisher){level,
                       room,
                       mg_cell_of(level, corner),
                       level->steps[right],
                       level->steps[inward],
                       upright ? floor.width : floor.height,
                       upright ? floor.height : floor.width,
                       upright ? abs(room->threshold.x - corner.x) : abs(room->threshold.y - corner.y),
                       NO_POST,
                       0,
                       0};
}

static mg_cell cell_at(const furnisher *f, int32_t across, int32_t back)
{
    return f->corner + across * f->across_step + back * f->back_step;
}

static bool is_bare(const furnisher *f, mg_cell cell)
{
    return f->level->tiles[cell] == f->room->kind->floor &&
           mg_patch_holds(f->room->floor, mg_point_of(f->level, cell));
}

static bool is_clear(const furnisher *f, mg_cell cell)
{
    return is_bare(f, cell) && !(f->level->marks[cell] & MG_MARK_TAKEN);
}

/* Whether the walkable cells beside it still lead to each other, round it, once it is blocked. */
static bool can_block(const mg_level *level, mg_cell cell)
{
    int beside = 0;
    int joined = 0;
    for (int side = 0; side < MG_DIRECTIONS; side++) {
        int32_t step = level->steps[side];
        int32_t next = level->steps[(side + 1) % MG_DIRECTIONS];
        beside += mg_is_open(level, cell + step);
        joined += mg_is_open(level, cell + step) && mg_is_open(level, cell + step + next) &&
                  mg_is_open(level, cell + next);
    }
    return beside - joined <= 1;
}

static bool is_solid(const furnisher *f, uint8_t tile)
{
    return !(f->level->traits[tile] & MG_TRAIT_OPEN);
}

static bool put(const furnisher *f, mg_cell cell, uint8_t tile)
{
    if (is_solid(f, tile) ? !is_clear(f, cell) || !can_block(f->level, cell) : !is_bare(f, cell))
        return false;
    f->level->tiles[cell] = tile;
    return true;
}

/* Keeps furniture off a cell, so that what is beside it can be used. */
static void reserve(const furnisher *f, mg_cell cell)
{
    f->level->marks[cell] |= MG_MARK_TAKEN;
}

static void put_seat(const furnisher *f, const mg_furnishing *item, mg_cell cell)
{
    enum { PERCENT = 80 };
    if (item->seat != MG_NO_SEAT && mg_rng_percent(&f->level->rng, PERCENT) && is_clear(f, cell))
        put(f, cell, (uint8_t)item->seat);
}

/* Sprites show the front of things, so the north wall suits them best. */
static bool place_by_wall(furnisher *f, const mg_furnishing *item)
{
    enum { NORTH_PERCENT = 40 };
    mg_level *level = f->level;
    int outward =
        mg_rng_percent(&level->rng, NORTH_PERCENT) ? MG_DOWN : mg_rng_below(&level->rng, MG_DIRECTIONS);
    furnisher wall = view_from(level, f->room, outward);
    int32_t length = MG_MIN(item->length, wall.breadth - 1);
    int32_t first = item->placing == MG_PLACE_CORNER ? mg_rng_below(&level->rng, 2) * (wall.breadth - length)
                                                     : mg_rng_below(&level->rng, wall.breadth - length + 1);
    for (int32_t i = 0; i < length; i++)
        if (!is_clear(f, cell_at(&wall, first + i, 0)) || !mg_is_open(level, cell_at(&wall, first + i, 1)))
            return false;
    bool placed = false;
    for (int32_t i = 0; i < length; i++)
        placed |= put(f, cell_at(&wall, first + i, 0), item->tile);
    if (placed) {
        put_seat(f, item, cell_at(&wall, first + length / 2, 1));
        reserve(f, cell_at(&wall, first + length / 2, 1));
    }
    return placed;
}

static bool has_space(const furnisher *f, mg_patch block, bool solid)
{
    for (int32_t back = -1; back <= block.height; back++) {
        for (int32_t across = -1; across <= block.width; across++) {
            mg_cell cell = cell_at(f, block.x + across, block.y + back);
            bool within =
                mg_patch_holds((mg_patch){0, 0, block.width, block.height}, (mg_point){across, back});
            if (solid ? !(within ? is_clear(f, cell) : is_bare(f, cell)) : within && !is_bare(f, cell))
                return false;
        }
    }
    return true;
}

/* The first try is for the very middle. Its length lies along the room's. */
static bool place_in_middle(furnisher *f, const mg_furnishing *item, bool first_try)
{
    mg_rng *rng = &f->level->rng;
    mg_patch block = {0, 0, MG_MIN(f->breadth >= f->depth ? item->length : item->depth, f->breadth - 2),
                      MG_MIN(f->breadth >= f->depth ? item->depth : item->length, f->depth - 2)};
    if (block.width < 1 || block.height < 1)
        return false;
    block.x =
        first_try ? (f->breadth - block.width) / 2 : mg_rng_between(rng, 1, f->breadth - block.width - 1);
    block.y = first_try ? (f->depth - block.height) / 2 : mg_rng_between(rng, 1, f->depth - block.height - 1);
    if (!has_space(f, block, is_solid(f, item->tile)))
        return false;
    for (int32_t i = 0; i < block.width * block.height; i++)
        f->level->tiles[cell_at(f, block.x + i % block.width, block.y + i / block.width)] = item->tile;
    for (int32_t i = 0; i < block.width && block.width >= block.height; i++) {
        put_seat(f, item, cell_at(f, block.x + i, block.y - 1));
        put_seat(f, item, cell_at(f, block.x + i, block.y + block.height));
    }
    for (int32_t i = 0; i < block.height && block.height >= block.width; i++) {
        put_seat(f, item, cell_at(f, block.x - 1, block.y + i));
        put_seat(f, item, cell_at(f, block.x + block.width, block.y + i));
    }
    return true;
}

/* Each further thing of the far end goes to either side of those before it. */
static void place_far(furnisher *f, const mg_furnishing *item, int32_t count)
{
    int32_t back = f->depth - 1 - (f->depth >= ROOMY);
    int32_t middle = mg_room_is_formal(f->room->kind) ? f->axis : f->breadth / 2;
    for (int32_t i = 0; count > 0 && i < f->breadth; i++) {
        int32_t across = middle + 2 * ((i + 1) / 2) * (i % 2 ? -1 : 1);
        if (across < 0 || across >= f->breadth || !put(f, cell_at(f, across, back), item->tile))
            continue;
        count--;
        reserve(f, cell_at(f, across, back - 1));
        f->last_row = back - 3;
        f->post = f->post == NO_POST ? cell_at(f, across, back - 1) : f->post;
    }
}

static void place_near(furnisher *f, const mg_furnishing *item, int32_t count)
{
    for (int32_t i = 1; count > 0 && i < f->breadth && f->depth > 3; i++) {
        int32_t across = f->axis + 2 * ((i + 1) / 2) * (i % 2 ? -1 : 1);
        if (across < 0 || across >= f->breadth || !put(f, cell_at(f, across, 1), item->tile))
            continue;
        count--;
        reserve(f, cell_at(f, across, 0));
        f->first_row = 3;
        f->post = f->post == NO_POST ? cell_at(f, across, 0) : f->post;
    }
}

/* It grows from a side wall, and stops short of the other so that the keeper can get out. */
static void place_counter(furnisher *f, const mg_furnishing *item)
{
    enum { LONGEST = 6 };
    int32_t back = f->depth - 2 - (f->depth >= ROOMY);
    int32_t length = MG_MIN(item->length > 1 ? item->length : LONGEST, f->breadth - 2);
    bool from_left = mg_rng_percent(&f->level->rng, 50);
    for (int tries = 0, placed = 0; tries < 2 && !placed && back > 0; tries++, from_left = !from_left) {
        for (; placed < length; placed++) {
            int32_t across = from_left ? placed : f->breadth - 1 - placed;
            if (!put(f, cell_at(f, across, back), item->tile))
                break;
            put_seat(f, item, cell_at(f, across, back - 1));
            reserve(f, cell_at(f, across, back - 1));
            reserve(f, cell_at(f, across, back + 1));
            f->last_row = back - 2;
            f->post = placed <= length / 2 ? cell_at(f, across, back + 1) : f->post;
        }
    }
}

/* How far from the axis a line of pillars stands. */
static int32_t pillar_offset(const furnisher *f)
{
    enum { NARROWEST = 9 };
    int32_t out = MG_MIN(f->axis, f->breadth - 1 - f->axis);
    return f->breadth < NARROWEST ? f->breadth : out - out / 4;
}

static void place_rows(const furnisher *f, const mg_furnishing *item)
{
    enum { USUAL_LENGTH = 4 };
    int32_t margin = f->breadth >= ROOMY;
    int32_t length = item->length > 1 ? item->length : USUAL_LENGTH;
    int32_t half_aisle = f->breadth >= 2 * ROOMY;
    for (int32_t back = f->first_row; back <= f->last_row; back += 2) {
        for (int32_t across = margin; across < f->breadth - margin; across++) {
            int32_t out = abs(across - f->axis) - half_aisle;
            bool beyond = mg_room_is_formal(f->room->kind) && out + half_aisle >= pillar_offset(f) - 1;
            if (out > 0 && !beyond && out % (length + 1) != 0)
                put(f, cell_at(f, across, back), item->tile);
        }
    }
}

static void place_aisle(const furnisher *f, const mg_furnishing *item)
{
    enum { WIDE_ROOM = 14 };
    int32_t half = f->breadth >= WIDE_ROOM;
    for (int32_t back = 0; back < f->depth; back++)
        for (int32_t across = MG_MAX(f->axis - half, 0); across <= MG_MIN(f->axis + half, f->breadth - 1);
             across++)
            put(f, cell_at(f, across, back), item->tile);
}

static void place_pillars(const furnisher *f, const mg_furnishing *item)
{
    enum { SPACING = 4 };
    int32_t out = pillar_offset(f);
    for (int32_t back = 1; out > 1 && out < f->breadth && back < f->depth - 1; back += SPACING) {
        put(f, cell_at(f, f->axis - out, back), item->tile);
        put(f, cell_at(f, f->axis + out, back), item->tile);
    }
}

static int32_t draw_count(const furnisher *f, mg_quantity quantity)
{
    return mg_rng_between(&f->level->rng, quantity.low, quantity.high) +
           (quantity.every ? f->breadth * f->depth / quantity.every : 0);
}

static void scatter(furnisher *f, const mg_furnishing *item, int32_t count)
{
    for (int32_t tries = 0, alone = count == 1; count > 0 && tries < TRIES; tries++) {
        if (item->placing == MG_PLACE_MIDDLE ? place_in_middle(f, item, alone && tries == 0)
                                             : place_by_wall(f, item)) {
            count--;
            tries = 0;
        }
    }
}

static void place(furnisher *f, const mg_furnishing *item)
{
    int32_t count = draw_count(f, item->quantity);
    if (count == 0)
        return;
    switch (item->placing) {
    case MG_PLACE_WALL:
    case MG_PLACE_CORNER:
    case MG_PLACE_MIDDLE:
        scatter(f, item, count);
        break;
    case MG_PLACE_FAR:
        place_far(f, item, count);
        break;
    case MG_PLACE_NEAR:
        place_near(f, item, count);
        break;
    case MG_PLACE_COUNTER:
        place_counter(f, item);
        break;
    case MG_PLACE_ROWS:
        place_rows(f, item);
        break;
    case MG_PLACE_AISLE:
        place_aisle(f, item);
        break;
    case MG_PLACE_PILLARS:
        place_pillars(f, item);
        break;
    }
}

/* Nobody stands in a doorway, on the stairs or on another's toes. */
static bool has_standing_room(const furnisher *f, mg_cell cell)
{
    const mg_level *level = f->level;
    return mg_is_open(level, cell) && !(level->marks[cell] & MG_MARK_AUTHORED) &&
           !mg_sides_with(level, cell, MG_TRAIT_DOOR);
}

static mg_cell find_standing_room(furnisher *f)
{
    mg_cell cell = f->post;
    f->post = NO_POST;
    for (int tries = 0; tries < TRIES; tries++) {
        if (cell != NO_POST && has_standing_room(f, cell))
            return cell;
        int32_t across = mg_rng_below(&f->level->rng, f->breadth);
        cell = cell_at(f, across, mg_rng_below(&f->level->rng, f->depth));
    }
    return NO_POST;
}

mg_status mg_furnish_room(mg_level *level, const mg_chamber *room)
{
    const mg_room_kind *kind = room->kind;
    furnisher f = view_from(level, room, room->inward);
    f.first_row = 1 + (f.depth >= ROOMY);
    f.last_row = f.depth - 2;
    for (int32_t i = 0; i < kind->furniture_count; i++)
        place(&f, &kind->furniture[i]);
    for (const mg_occupant *person = kind->people; person < kind->people + kind->people_count; person++) {
        for (int32_t count = draw_count(&f, person->quantity); count > 0; count--) {
            mg_cell cell = find_standing_room(&f);
            if (cell == NO_POST)
                break;
            level->marks[cell] |= MG_MARK_AUTHORED;
            MG_TRY(mg_level_add_entity(level, person->type, cell));
        }
    }
    return MG_OK;
}

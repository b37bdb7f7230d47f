#include "dungeon/grid/body.h"

#include <string.h>

/* A place that has been reached holds REACHED and the direction in which it was entered, or FIRST. */
enum { BLOCKED = 0, FREE = MG_TRAIT_OPEN, REACHED = 4, FIRST = 8 };

bool mg_body_fits(const mg_level *level, mg_cell place)
{
    /* The first cell that is not walkable ends it, so it never reads past the margin. */
    for (int32_t y = 0; y < level->corridor_width; y++)
        for (int32_t x = 0; x < level->corridor_width; x++)
            if (place < 0 || !mg_is_open(level, place + y * level->stride + x))
                return false;
    return true;
}

mg_status mg_walk_open(const mg_level *level, mg_walk *walk)
{
    /* With rows before the first, for the places that would cover a cell near the top. */
    const int32_t before = level->corridor_width * level->stride;
    uint8_t *places = MG_ZEROED(level->arena, uint8_t, before + level->cell_count);
    mg_cell *queue = MG_TAKE(level->arena, mg_cell, level->cell_count + 1);
    if (!places || !queue)
        return mg_no_memory(level->error);
    *walk = (mg_walk){level, places + before, queue, 0};
    return MG_OK;
}

static void find_open(const uint8_t *restrict tiles, const uint8_t *restrict traits, int32_t count,
                      uint8_t *restrict places)
{
    for (int32_t x = 0; x < count; x++)
        places[x] = traits[tiles[x]] & FREE;
}

void mg_walk_allow(mg_walk *walk, mg_patch within)
{
    const mg_level *level = walk->level;
    const int32_t stride = level->stride;
    const mg_cell first = mg_cell_at(level, within.x, within.y);
    const mg_cell end = first + within.height * stride;
    walk->count = 0;
    for (mg_cell row = first; row < end; row += stride) {
        find_open(level->tiles + row, level->traits, within.width, walk->places + row);
        walk->places[row - 1] = walk->places[row + within.width] = BLOCKED;
    }
    memset(walk->places + first - stride, BLOCKED, within.width);
    memset(walk->places + end, BLOCKED, within.width);
    /* Each round leaves the places that have room for a body one cell larger. */
    for (int32_t side = 1; side < level->corridor_width; side++) {
        for (uint8_t *row = walk->places + first; row < walk->places + end; row += stride) {
            MG_VECTOR_LOOP
            for (int32_t x = 0; x < within.width; x++)
                row[x] &= row[x + stride];
            for (int32_t x = 0; x < within.width; x++)
                row[x] &= row[x + 1];
        }
    }
}

/* The places that would cover a cell are numbered from 0 to the square of the body's side. */
static mg_cell place_over(const mg_level *level, mg_cell cell, int32_t number)
{
    return cell - number / level->corridor_width * level->stride - number % level->corridor_width;
}

static int32_t places_over(const mg_level *level)
{
    return level->corridor_width * level->corridor_width;
}

void mg_walk_forbid(const mg_walk *walk, mg_cell cell)
{
    for (int32_t i = 0; i < places_over(walk->level); i++)
        walk->places[place_over(walk->level, cell, i)] = BLOCKED;
}

void mg_walk_from_place(mg_walk *walk, mg_cell place)
{
    const int32_t steps[MG_DIRECTIONS] = {-walk->level->stride, 1, walk->level->stride, -1};
    uint8_t *places = walk->places;
    mg_cell *queue = walk->queue;
    int32_t count = walk->count;
    if (places[place] != FREE)
        return;
    places[place] = FIRST;
    queue[count++] = place;
    /* No branch here could be predicted, so each neighbour is written to the queue, and counted if it is new.
     */
    for (int32_t head = count - 1; head < count; head++) {
        const mg_cell from = queue[head];
        for (int direction = 0; direction < MG_DIRECTIONS; direction++) {
            const mg_cell next = from + steps[direction];
            const uint8_t state = places[next];
            queue[count] = next;
            count += state == FREE;
            places[next] = state == FREE ? (uint8_t)(REACHED | direction) : state;
        }
    }
    walk->count = count;
}

void mg_walk_from_cell(mg_walk *walk, mg_cell cell)
{
    for (int32_t i = 0; i < places_over(walk->level); i++)
        mg_walk_from_place(walk, place_over(walk->level, cell, i));
}

bool mg_walk_reached(const mg_walk *walk, mg_cell place)
{
    return walk->places[place] >= REACHED;
}

mg_cell mg_walk_over(const mg_walk *walk, mg_cell cell)
{
    for (int32_t i = 0; i < places_over(walk->level); i++)
        if (mg_walk_reached(walk, place_over(walk->level, cell, i)))
            return place_over(walk->level, cell, i);
    return 0;
}

bool mg_walk_missed(const mg_walk *walk, mg_cell cell)
{
    for (int32_t i = 0; i < places_over(walk->level); i++)
        if (walk->places[place_over(walk->level, cell, i)] == FREE)
            return true;
    return false;
}

mg_cell mg_walk_back(const mg_walk *walk, mg_cell place)
{
    const uint8_t state = walk->places[place];
    return state == FIRST ? 0 : place - walk->level->steps[state - REACHED];
}

/* For each cell, whether a body from the start can cover it and keep off `forbidden`. NULL without memory. */
static const uint8_t *find_covered(const mg_level *level, mg_cell forbidden)
{
    const int32_t cell_count = level->cell_count;
    mg_walk walk;
    uint8_t *restrict covered = MG_ZEROED(level->arena, uint8_t, cell_count);
    if (!covered || mg_walk_open(level, &walk) != MG_OK)
        return NULL;
    mg_walk_allow(&walk, mg_level_patch(level));
    mg_walk_forbid(&walk, forbidden);
    mg_walk_from_cell(&walk, mg_cell_of(level, level->start));
    for (int32_t i = 0; i < places_over(level); i++) {
        const uint8_t *places = walk.places + place_over(level, 0, i);
        for (mg_cell cell = 0; cell < cell_count; cell++)
            covered[cell] |= places[cell] >= REACHED;
    }
    return covered;
}

static bool is_entered(const mg_level *level, const mg_room *room, const uint8_t *covered)
{
    for (int32_t y = room->y; y < room->y + room->height; y++)
        if (memchr(covered + mg_cell_at(level, room->x, y), true, room->width))
            return true;
    return false;
}

static bool reaches_keys_and_rooms(const mg_level *level, const uint8_t *covered)
{
    bool all = true;
    for (size_t i = 0; i < level->entity_count; i++)
        all &= !level->entities[i].key || covered[mg_cell_of(level, mg_entity_point(&level->entities[i]))];
    for (size_t i = 0; i < level->room_count; i++)
        all &= mg_patch_holds(mg_room_patch(&level->rooms[i]), level->exit) ||
               is_entered(level, &level->rooms[i], covered);
    return all;
}

mg_status mg_mark_narrow_floor(mg_level *level)
{
    if (level->corridor_width == 1)
        return MG_OK;
    const mg_arena_mark scratch = mg_arena_here(level->arena);
    const uint8_t *covered = find_covered(level, 0);
    if (!covered)
        return mg_no_memory(level->error);
    for (mg_cell cell = 0; cell < level->cell_count; cell++)
        level->marks[cell] = (uint8_t)((level->marks[cell] & ~MG_MARK_NARROW) |
                                       (mg_is_open(level, cell) & !covered[cell]) * MG_MARK_NARROW);
    bool passable = covered[mg_cell_of(level, level->exit)] && reaches_keys_and_rooms(level, covered);
    mg_arena_rewind(level->arena, scratch);
    if (!passable)
        return mg_fail(level->error, MG_IMPOSSIBLE,
                       "corridor_width: a body %d cells wide cannot get to every room and key, and the exit",
                       level->corridor_width);
    return MG_OK;
}

mg_status mg_exit_is_in_the_way(const mg_level *level, bool *in_the_way)
{
    *in_the_way = false;
    if (level->corridor_width == 1)
        return MG_OK;
    const mg_arena_mark scratch = mg_arena_here(level->arena);
    const uint8_t *covered = find_covered(level, mg_cell_of(level, level->exit));
    if (!covered)
        return mg_no_memory(level->error);
    *in_the_way = !reaches_keys_and_rooms(level, covered);
    mg_arena_rewind(level->arena, scratch);
    return MG_OK;
}

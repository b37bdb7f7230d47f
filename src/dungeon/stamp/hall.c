#include "dungeon/stamp/hall.h"

#include "base/numbers.h"
#include "dungeon/grid/body.h"
#include "dungeon/grid/corridor.h"
#include "dungeon/grid/doorway.h"
#include "dungeon/grid/rock.h"

#include <string.h>

enum {
    TRIES = 600,
    SITES_COMPARED = 12,
    MOST_ROOMS = 3, /* That one hall swallows. */
    LONGEST_CORRIDOR = 24,
    CELLS_PER_STEP = 32,
    /* Of a site, besides one for each cell of its hall. */
    COST_OF_A_ROOM = 20,
    COST_OF_A_GAP = 12, /* A cell of the hall's wall that is open. */
};

typedef struct {
    mg_view view;
    mg_patch box, hall;
    int32_t rooms[MOST_ROOMS], room_count;
    bool is_old_room; /* The hall is one room, as it is. */
    struct {
        mg_cell from;
        int direction;
        int32_t length;
    } corridor;
    int32_t cost;
} site;

static mg_patch box_round(mg_patch a, mg_patch b)
{
    const int32_t x = MG_MIN(a.x, b.x);
    const int32_t y = MG_MIN(a.y, b.y);
    return (mg_patch){x, y, MG_MAX(a.x + a.width, b.x + b.width) - x,
                      MG_MAX(a.y + a.height, b.y + b.height) - y};
}

static bool has_swallowed(const site *s, int32_t room)
{
    for (int32_t i = 0; i < s->room_count; i++)
        if (s->rooms[i] == room)
            return true;
    return false;
}

/* A room that the hall or its wall touches and that it has not swallowed, or -1. */
static int32_t find_touched_room(const mg_halls *halls, const site *s)
{
    const mg_patch walls = mg_patch_grown(s->hall, 1);
    for (int32_t y = walls.y; y < walls.y + walls.height; y++) {
        const int32_t *row = halls->room_at + mg_cell_at(halls->level, walls.x, y);
        for (int32_t x = 0; x < walls.width; x++)
            if (row[x] && row[x] != (x ? row[x - 1] : 0) && !has_swallowed(s, row[x] - 1))
                return row[x] - 1;
    }
    return -1;
}

/* A level whose size varies has a set number of rooms and links, and a hall may not change those. */
static bool swallow_rooms(const mg_halls *halls, site *s)
{
    const mg_level *level = halls->level;
    for (int32_t room = 0; (room = find_touched_room(halls, s)) >= 0;) {
        const mg_patch floor = mg_room_patch(&level->rooms[room]);
        s->hall = box_round(s->hall, floor);
        s->is_old_room = s->hall.width == floor.width && s->hall.height == floor.height;
        if (s->room_count == MOST_ROOMS || (level->size_varies && !s->is_old_room))
            return false;
        s->rooms[s->room_count++] = room;
        s->cost += COST_OF_A_ROOM;
    }
    return true;
}

/* Whether it keeps clear of prefabs and entities. It adds up the cost, and counts the floor that is there. */
static bool look_over(const mg_level *level, site *s, int32_t *floor)
{
    const mg_patch walls = mg_patch_grown(s->hall, 1);
    for (mg_point at = {0, walls.y}; at.y < walls.y + walls.height; at.y++) {
        for (at.x = walls.x; at.x < walls.x + walls.width; at.x++) {
            const mg_cell cell = mg_cell_of(level, at);
            if (level->marks[cell] & MG_MARK_AUTHORED ||
                (level->marks[cell] & MG_MARK_TAKEN && mg_patch_holds(s->box, at)))
                return false;
            const bool inside = mg_patch_holds(s->hall, at);
            *floor += inside && mg_is_open(level, cell) && !(level->marks[cell] & MG_MARK_NARROW);
            s->cost += inside ? 1 : mg_is_open(level, cell) * COST_OF_A_GAP;
        }
    }
    return true;
}

/* Whether a stretch of open cells along the line is too short for a body to pass. */
static bool has_narrow_gap(const mg_level *level, mg_line line)
{
    int32_t gap = 0;
    for (int32_t i = 0; i <= line.length; i++) {
        const bool open = i < line.length && mg_is_open(level, line.first + i * line.step);
        if (!open && gap > 0 && gap < level->corridor_width)
            return true;
        gap = open ? gap + 1 : 0;
    }
    return false;
}

/* Locks would take such a gap for a way through, and might close the only wide one. */
static bool leaves_narrow_gaps(const mg_level *level, mg_patch hall)
{
    const int32_t stride = level->stride;
    const mg_cell corner = mg_cell_at(level, hall.x, hall.y);
    return has_narrow_gap(level, (mg_line){corner - stride, 1, hall.width}) ||
           has_narrow_gap(level, (mg_line){corner + hall.height * stride, 1, hall.width}) ||
           has_narrow_gap(level, (mg_line){corner - 1, stride, hall.height}) ||
           has_narrow_gap(level, (mg_line){corner + hall.width, stride, hall.height});
}

/* The cells round the stairs are all in the hall's floor, or all as they were. */
static bool spares(const site *s, mg_point stairs)
{
    return !mg_patch_holds(mg_patch_grown(s->hall, 1), stairs) ||
           (mg_patch_holds(mg_patch_grown(s->hall, -1), stairs) &&
            !mg_patch_holds(mg_patch_grown(s->box, 1), stairs));
}

static bool can_land(const mg_halls *halls, mg_cell front, int direction)
{
    const mg_level *level = halls->level;
    const int32_t room = halls->room_at[front] - 1;
    const bool in_vault =
        level->marks[front] & MG_MARK_AUTHORED && (room < 0 || strcmp(level->rooms[room].type, "vault") == 0);
    return !in_vault && mg_is_vacant(level, front) &&
           mg_body_fits(level, mg_body_behind(level, front, direction ^ 2));
}

/* The shortest of one try on each side. */
static bool find_corridor(const mg_halls *halls, site *s)
{
    mg_level *level = halls->level;
    const mg_patch hall = s->hall;
    const int32_t x = hall.x + mg_rng_between(&level->rng, 1, hall.width - 1 - level->corridor_width);
    const int32_t y = hall.y + mg_rng_between(&level->rng, 1, hall.height - 1 - level->corridor_width);
    const mg_point sides[MG_DIRECTIONS] = {
        {x, hall.y}, {hall.x + hall.width - 1, y}, {x, hall.y + hall.height - 1}, {hall.x, y}};
    for (int direction = 0; direction < MG_DIRECTIONS; direction++) {
        const mg_cell from = mg_cell_of(level, sides[direction]);
        const int32_t length = mg_rock_ahead(level, from, direction, LONGEST_CORRIDOR);
        if (length > 0 && (s->corridor.length == 0 || length < s->corridor.length) &&
            can_land(halls, from + (length + 1) * level->steps[direction], direction)) {
            s->corridor.from = from;
            s->corridor.direction = direction;
            s->corridor.length = length;
        }
    }
    s->cost += s->corridor.length * level->corridor_width;
    return s->corridor.length > 0;
}

static bool try_site(const mg_halls *halls, const mg_prefab *vault, site *s)
{
    mg_level *level = halls->level;
    const int32_t edge = level->corridor_width + 1;
    *s = (site){.view = mg_random_view(level, vault)};
    s->box = (mg_patch){0, 0, s->view.width, s->view.height};
    if (s->box.width + 2 * edge > level->width || s->box.height + 2 * edge > level->height)
        return false;
    s->box.x = mg_rng_between(&level->rng, edge, level->width - edge - s->box.width);
    s->box.y = mg_rng_between(&level->rng, edge, level->height - edge - s->box.height);
    s->hall = mg_patch_grown(s->box, level->corridor_width);
    int32_t floor = 0;
    if (!swallow_rooms(halls, s) || !spares(s, level->start) || !spares(s, level->exit) ||
        leaves_narrow_gaps(level, s->hall) || !look_over(level, s, &floor))
        return false;
    if (mg_is_solid(level, s->hall))
        return find_corridor(halls, s);
    return s->room_count > 0 || (floor > 0 && !level->size_varies);
}

/* Takes in the wall on one side of a door or the other, where there is floor before and behind it. */
static void widen_door(const mg_level *level, mg_cell door)
{
    const int32_t width = level->corridor_width;
    const int32_t step = mg_is_open(level, door + 1) ? level->stride : 1;
    const int32_t across = mg_other_step(level, step);
    int32_t reach[2] = {0, 0};
    for (int32_t side = 0, misses = 0; reach[0] + reach[1] + 1 < width; side ^= 1) {
        const int32_t onward = side ? step : -step;
        const mg_cell cell = door + (reach[side] + 1) * onward;
        const bool fits = mg_is(level, cell, MG_TRAIT_WALL) && !(level->marks[cell] & MG_MARK_RIM) &&
                          !mg_is(level, cell + onward, MG_TRAIT_HOLLOW) && mg_is_open(level, cell - across) &&
                          mg_is_open(level, cell + across) && !mg_is(level, cell + 2 * onward, MG_TRAIT_DOOR);
        reach[side] += fits;
        misses = fits ? 0 : misses + 1;
        if (misses == 2)
            return;
    }
    mg_hang_door(level, (mg_line){door - reach[0] * step, step, width}, level->tiles[door]);
}

static void widen_doors(const mg_level *level, mg_patch box)
{
    for (int32_t y = box.y; y < box.y + box.height; y++)
        for (mg_cell cell = mg_cell_at(level, box.x, y), end = cell + box.width; cell < end; cell++)
            if (mg_is(level, cell, MG_TRAIT_DOOR) && mg_is_doorway(level, cell))
                widen_door(level, cell);
}

static mg_status add_entrances(mg_level *level, mg_patch hall)
{
    const mg_patch walls = mg_patch_grown(hall, 1);
    for (int32_t y = 0; y < walls.height; y++) {
        const bool whole_row = y == 0 || y == walls.height - 1;
        for (int32_t x = 0; x < walls.width; x += whole_row ? 1 : walls.width - 1) {
            const mg_cell cell = mg_cell_at(level, walls.x + x, walls.y + y);
            if (level->tiles[cell] == level->floor_tile)
                MG_TRY(mg_level_add_entrance(level, cell));
        }
    }
    return MG_OK;
}

static mg_status list_as_room(const mg_halls *halls, const site *s)
{
    mg_level *level = halls->level;
    if (level->room_count == 0 || s->is_old_room)
        return MG_OK;
    for (int32_t i = 0; i < s->room_count; i++)
        level->rooms[s->rooms[i]].width = 0;
    MG_TRY(mg_level_add_room(level, s->hall, "vault"));
    mg_level_paint_room(level, level->room_count - 1, halls->room_at);
    mg_name_prefab_room(level, &s->view, (mg_point){s->box.x, s->box.y});
    return add_entrances(level, s->hall);
}

static mg_status build(const mg_halls *halls, const site *s)
{
    mg_level *level = halls->level;
    mg_level_fill(level, level->tiles, s->hall, level->floor_tile);
    mg_dig_ahead(level, s->corridor.from, s->corridor.direction, s->corridor.length);
    mg_drop_loose_doors(level, mg_patch_grown(s->hall, 1));
    /* So that no door is hung in the way round the vault, and no other vault is laid over it. */
    for (int32_t y = s->hall.y; y < s->hall.y + s->hall.height; y++)
        for (mg_cell cell = mg_cell_at(level, s->hall.x, y), end = cell + s->hall.width; cell < end; cell++)
            level->marks[cell] = (level->marks[cell] & MG_MARK_TAKEN) | MG_MARK_AUTHORED;
    MG_TRY(mg_stamp(level, &s->view, (mg_point){s->box.x, s->box.y}));
    if (level->corridor_width > 1)
        widen_doors(level, s->box);
    return list_as_room(halls, s);
}

mg_status mg_halls_add(mg_halls *halls, const mg_prefab *vault, int64_t *steps_left, mg_patch *hall)
{
    if (!halls->room_at && !(halls->room_at = mg_level_map_rooms(halls->level)))
        return mg_no_memory(halls->level->error);
    site best = {.cost = INT32_MAX};
    for (int32_t tries = 0, found = 0; *steps_left > 0 && tries < TRIES && found < SITES_COMPARED; tries++) {
        site s;
        if (try_site(halls, vault, &s)) {
            found++;
            best = s.cost < best.cost ? s : best;
        }
        *steps_left -= 1 + s.hall.width * s.hall.height / CELLS_PER_STEP;
    }
    *hall = best.hall;
    return best.hall.width > 0 ? build(halls, &best) : MG_OK;
}

void mg_halls_close(const mg_halls *halls)
{
    mg_level *level = halls->level;
    if (!halls->room_at)
        return;
    size_t kept = 0;
    for (size_t i = 0; i < level->room_count; i++)
        if (level->rooms[i].width > 0)
            level->rooms[kept++] = level->rooms[i];
    level->room_count = kept;
}

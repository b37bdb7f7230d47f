/* Secret doors only ever add to a level: a closet in the rock, or a short cut between two places that no lock
 * parts. So a player who finds none of them can still reach every key and the exit. */
#include "base/numbers.h"
#include "dungeon/grid/body.h"
#include "dungeon/grid/corridor.h"
#include "dungeon/grid/doorway.h"
#include "dungeon/grid/rock.h"
#include "dungeon/grid/shuffle.h"
#include "dungeon/passes/passes.h"

enum { LONGEST_SHORT_CUT = 6, BEST_DETOUR = 14, MAX_NEARBY = 2 * BEST_DETOUR * (BEST_DETOUR + 1) + 1 };

/* What is settled for, as the good places run out. */
typedef struct {
    int32_t closet_side;  /* With corridors of one cell. */
    int32_t detour;       /* The way round a short cut is longer than this. */
    int32_t tries_a_door; /* 0 for every cell. */
} ambition;
static const ambition ambitions[] = {{3, BEST_DETOUR, 400}, {2, 10, 0}, {1, 4, 0}};

static bool is_public_floor(const mg_level *level, mg_cell cell)
{
    return mg_is(level, cell, MG_TRAIT_PLAIN) &&
           !(level->marks[cell] & (MG_MARK_SECRET | MG_MARK_TAKEN | MG_MARK_NARROW));
}

/* The line, as wide as a corridor, that begins at that cell and faces that way. */
static mg_line line_at(const mg_level *level, mg_cell cell, int direction)
{
    return (mg_line){cell, mg_step_across(level, direction), level->corridor_width};
}

/* Whether a player can stand with their front on that line, and a door may be hidden just ahead of it. */
static bool can_face_door(const mg_level *level, mg_cell front, int direction)
{
    const mg_line line = line_at(level, front, direction);
    for (int32_t i = 0; i < line.length; i++)
        if (!is_public_floor(level, front + i * line.step))
            return false;
    return level->generation == MG_GENERATION_1 ||
           (mg_body_fits(level, mg_body_behind(level, front, direction)) &&
            !mg_touches_door(level, line_at(level, front + level->steps[direction], direction)));
}

static bool is_within(const mg_level *level, mg_cell from, mg_cell to, int32_t steps)
{
    mg_cell nearby[MAX_NEARBY];
    int32_t count = 0;
    nearby[count++] = from;
    level->marks[from] |= MG_MARK_SEEN;
    for (int32_t head = 0; steps > 0; steps--) {
        for (const int32_t end = count; head < end; head++) {
            for (int direction = 0; direction < MG_DIRECTIONS; direction++) {
                mg_cell next = nearby[head] + level->steps[direction];
                if (mg_is_open(level, next) && !(level->marks[next] & MG_MARK_SEEN)) {
                    level->marks[next] |= MG_MARK_SEEN;
                    nearby[count++] = next;
                }
            }
        }
    }
    bool found = level->marks[to] & MG_MARK_SEEN;
    while (count > 0)
        level->marks[nearby[--count]] &= (uint8_t)~MG_MARK_SEEN;
    return found;
}

/* With a door in its first cells. Returns the last. */
static mg_line dig_secretly(const mg_level *level, mg_cell from, int direction, int32_t length)
{
    const mg_line last = line_at(level, mg_dig_ahead(level, from, direction, length), direction);
    for (int32_t i = 1; i <= length; i++)
        for (int32_t lane = 0; lane < last.length; lane++)
            level->marks[from + i * level->steps[direction] + lane * last.step] |= MG_MARK_SECRET;
    mg_hang_door(level, line_at(level, from + level->steps[direction], direction), MG_TILE_SECRET_DOOR);
    return last;
}

/* Through a thin wall it is one door, and through a thick one a passage with a door at each end. Returns the
 * number of doors made. */
static int32_t try_short_cut(const mg_level *level, mg_cell from, int direction, int32_t detour, int32_t most)
{
    int32_t length = mg_rock_ahead(level, from, direction, LONGEST_SHORT_CUT);
    int32_t doors = length == 1 ? 1 : 2;
    mg_cell to = from + (length + 1) * level->steps[direction];
    if (length == 0 || length == 2 || doors > most || !can_face_door(level, to, direction ^ 2) ||
        !can_face_door(level, from, direction) || (level->zones && level->zones[from] != level->zones[to]) ||
        is_within(level, from, to, detour))
        return 0;
    mg_hang_door(level, dig_secretly(level, from, direction, length), MG_TILE_SECRET_DOOR);
    return doors;
}

/* Whether a door ahead of that line would be a diagonal step from both a room and one of its corridors. */
static bool is_at_a_mouth(const mg_level *level, mg_line front)
{
    const mg_cell flanks[] = {front.first - front.step, front.first + front.length * front.step};
    for (const mg_room *room = level->rooms; room < level->rooms + level->room_count; room++)
        for (int end = 0; end < 2 && mg_patch_holds(mg_room_patch(room), mg_point_of(level, front.first));
             end++)
            if (mg_is_open(level, flanks[end]) &&
                !mg_patch_holds(mg_room_patch(room), mg_point_of(level, flanks[end])))
                return true;
    return false;
}

/* A prefab's own wall may lie between the door and the rock. */
static int32_t try_closet(const mg_level *level, mg_cell from, int direction, int32_t side)
{
    int32_t length = level->marks[from + level->steps[direction]] & MG_MARK_AUTHORED ? 2 : 1;
    if (mg_rock_ahead(level, from, direction, length) < length)
        return 0;
    mg_cell entrance = from + length * level->steps[direction];
    const int32_t size = side + level->corridor_width - 1;
    mg_patch closet = mg_patch_ahead(level, entrance, direction, size, size, side / 2);
    if (!mg_is_solid(level, closet) || !can_face_door(level, from, direction) ||
        (level->links_are_designed && is_at_a_mouth(level, line_at(level, from, direction))))
        return 0;
    dig_secretly(level, from, direction, length);
    mg_level_fill(level, level->tiles, closet, level->floor_tile);
    mg_level_fill(level, level->marks, closet, MG_MARK_SECRET);
    level->marks[entrance + size * level->steps[direction]] |= MG_MARK_HOARD;
    return 1;
}

static int32_t hide_doors(mg_level *level, const ambition *s, int32_t left)
{
    const int64_t tries = s->tries_a_door ? (int64_t)s->tries_a_door * left : INT64_MAX;
    mg_shuffle cells = mg_shuffle_of(&level->rng, level->cell_count, tries);
    for (mg_cell cell = 0; left > 0 && mg_shuffle_next(&cells, &cell);) {
        if (!is_public_floor(level, cell))
            continue;
        int32_t made = 0;
        for (int turn = 0; turn < MG_DIRECTIONS && !made; turn++) {
            int direction = (cell + turn) % MG_DIRECTIONS;
            /* Short cuts are far the easier to find, so at first every other door is a closet's. */
            if (!level->links_are_designed && (!s->tries_a_door || left % 2 == 0))
                made = try_short_cut(level, cell, direction, s->detour, left);
            if (!made)
                made = try_closet(level, cell, direction, s->closet_side);
        }
        left -= made;
    }
    return left;
}

mg_status mg_place_secrets(mg_level *level, int32_t count)
{
    int32_t left = count;
    for (size_t i = 0; i < MG_COUNT(ambitions); i++)
        left = hide_doors(level, &ambitions[i], left);
    if (left > 0)
        return mg_fail(level->error, MG_IMPOSSIBLE, "secrets: the level's walls can hide %d doors, not %d",
                       count - left, count);
    return MG_OK;
}

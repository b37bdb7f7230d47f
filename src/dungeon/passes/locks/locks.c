/* Locks and keys. A lock is worth having only if it cannot be walked round, and its key must be found first.
 *
 * 1. gates.c cuts the floor into areas at every gate: a doorway, or a line of floor from wall to wall.
 * 2. gate_tree.c picks a spanning tree of the areas, rooted at the start, that keeps the widest gates.
 * 3. Locking a gate of that tree cuts off a subtree. The pieces that the locks leave are the zones. Each lock
 *    is chosen in turn, to halve a zone fairly for little building.
 * 4. Every other gate between two zones is walled up, so the locks are the only ways between them.
 * 5. The zones are numbered in the order they open, those off the way to the exit first. Key n lies in zone
 *    n - 1, which is open by the time that it is needed.
 *
 *     start - A - B - exit          start - A = B - exit       = is locked, and x is walled up.
 *             |   |         ->              |   |              Zone 0 is start, A and C, and holds the key.
 *             C - D                         C x D              Zone 1 is B, D and the exit.
 */
#include "base/numbers.h"
#include "dungeon/grid/body.h"
#include "dungeon/grid/doorway.h"
#include "dungeon/grid/points.h"
#include "dungeon/grid/rock.h"
#include "dungeon/passes/locks/gates.h"
#include "dungeon/passes/passes.h"

#include <string.h>

enum {
    LOCK_COST = 4, /* Added to what a lock's walls cost, so that a few walls do not rule out a good place. */
    FAIRNESS_WEIGHT = 64, /* Beyond a fair share, evenness only breaks ties. */
    KEY_JITTER = 8,
    MAX_ZONES = MG_MAX_LOCKS + 1,
};

/* The ways of planning, in the order they are tried. */
enum { NO_WALLS, WALLS_ACROSS, WALLS_ALONG };

/* A place for a lock, as good as worth / cost. Branch 0 is none. */
typedef struct {
    int32_t branch;
    int64_t worth, cost;
} candidate;

/* Zone 0 holds the start. */
typedef struct {
    int32_t *members; /* Its branches, in order. The first is entered through its lock. */
    int32_t count;
    candidate best;
    int32_t key; /* That opens it; 0 until it has its place in the order. */
} zone;

typedef struct {
    mg_level *level;
    bool may_build;
    mg_gate_graph graph;
    mg_gate_tree tree;
    uint8_t *zone_of; /* For each branch. */
    int32_t *scratch; /* Likewise. */
    zone zones[MAX_ZONES];
    int32_t zone_count;
    int32_t fair_share; /* Of the vacancies, for each zone. */
} plan;

static bool is_better(candidate a, candidate b)
{
    return a.worth * b.cost > b.worth * a.cost;
}

/* The best lock leaves a fair share of the level on both its sides and needs little building. */
static void find_best_lock(const plan *p, zone *z)
{
    const mg_branch *branches = p->tree.branches;
    int32_t *below = p->scratch; /* The vacancies in and under a branch, within the zone. */
    for (int32_t i = 0; i < z->count; i++)
        below[z->members[i]] = branches[z->members[i]].vacancies;
    for (int32_t i = z->count - 1; i > 0; i--)
        below[branches[z->members[i]].parent] += below[z->members[i]];

    candidate best = {.cost = 1};
    for (int32_t i = 1; i < z->count; i++) {
        const int32_t id = z->members[i];
        const mg_branch *branch = &branches[id];
        if ((p->zone_count == 1 && !branch->leads_to_exit) || (!p->may_build && branch->bypass_cost > 0) ||
            branch->pinches > 0)
            continue;
        int32_t lesser = MG_MIN(below[id], below[z->members[0]] - below[id]);
        int64_t worth = (int64_t)MG_MIN(lesser, p->fair_share) * FAIRNESS_WEIGHT + lesser;
        candidate here = {id, branch->leads_to_exit ? 2 * worth : worth,
                          LOCK_COST + branch->gate_cost + branch->bypass_cost};
        if (is_better(here, best))
            best = here;
    }
    z->best = best;
}

static void split_zone(plan *p, zone *z)
{
    const uint8_t id = (uint8_t)p->zone_count++;
    int32_t kept = 0;
    int32_t moved = 0;
    for (int32_t i = 0; i < z->count; i++) {
        const int32_t member = z->members[i];
        if (member == z->best.branch || (i > 0 && p->zone_of[p->tree.branches[member].parent] == id)) {
            p->zone_of[member] = id;
            p->scratch[moved++] = member;
        } else {
            z->members[kept++] = member;
        }
    }
    z->count = kept;
    p->zones[id] =
        (zone){.members = memcpy(z->members + kept, p->scratch, moved * sizeof *z->members), .count = moved};
    find_best_lock(p, z);
    find_best_lock(p, &p->zones[id]);
}

/* Changes nothing in the level. */
static mg_status make_plan(plan *p, int32_t step, int32_t count)
{
    mg_level *level = p->level;
    MG_TRY(mg_find_gates(level, step, p->may_build, &p->graph));
    MG_TRY(mg_span_gates(level, &p->graph, &p->tree));
    int32_t *members = MG_TAKE(level->arena, int32_t, p->tree.count);
    p->zone_of = MG_ZEROED(level->arena, uint8_t, p->tree.count);
    p->scratch = MG_TAKE(level->arena, int32_t, p->tree.count);
    if (!members || !p->zone_of || !p->scratch)
        return mg_no_memory(level->error);
    int32_t vacancies = 0;
    for (int32_t i = 0; i < p->tree.count; i++) {
        members[i] = i;
        vacancies += p->tree.branches[i].vacancies;
    }
    p->fair_share = vacancies / (count + 1) + 1;
    p->zones[p->zone_count++] = (zone){.members = members, .count = p->tree.count};
    find_best_lock(p, p->zones);
    while (p->zone_count <= count) {
        zone *chosen = p->zones;
        for (zone *z = p->zones + 1; z < p->zones + p->zone_count; z++)
            chosen = is_better(z->best, chosen->best) ? z : chosen;
        if (chosen->best.branch == 0)
            return mg_fail(
                level->error, MG_IMPOSSIBLE,
                "locks: the level has room for %d, not %d; each needs a doorway that is the only way "
                "through, and one must lie between the start and the exit",
                p->zone_count - 1, count);
        split_zone(p, chosen);
    }
    return MG_OK;
}

/* Side zones first, so that their keys are needed on the way to the exit. */
static void order_locks(plan *p)
{
    mg_level *level = p->level;
    while (level->lock_count + 1 < p->zone_count) {
        zone *next = NULL;
        for (zone *z = p->zones + 1; z < p->zones + p->zone_count; z++) {
            const mg_branch *branch = &p->tree.branches[z->members[0]];
            int32_t outside = p->zone_of[branch->parent];
            if (!z->key && (outside == 0 || p->zones[outside].key) && (!next || !branch->leads_to_exit))
                next = z;
        }
        if (!next)
            return;
        level->locks[level->lock_count] = p->graph.gates[p->tree.branches[next->members[0]].gate].door;
        next->key = ++level->lock_count;
    }
}

/* Zones are known from here on by the key that opens them. */
static uint8_t zone_of_area(const plan *p, int32_t area)
{
    return (uint8_t)p->zones[p->zone_of[p->tree.branch_of[area]]].key;
}

static void build_gates(const plan *p)
{
    mg_level *level = p->level;
    for (const mg_gate *gate = p->graph.gates; gate < p->graph.gates + p->graph.gate_count; gate++) {
        uint8_t near = zone_of_area(p, gate->areas[0]);
        bool closed = near != zone_of_area(p, gate->areas[1]);
        for (int32_t i = 0; i < gate->length; i++) {
            level->zones[gate->first + i * gate->step] = near;
            if (closed)
                level->tiles[gate->first + i * gate->step] = level->wall_tile;
        }
    }
    for (const zone *z = p->zones + 1; z < p->zones + p->zone_count; z++) {
        const mg_gate *gate = &p->graph.gates[p->tree.branches[z->members[0]].gate];
        mg_hang_door(level, (mg_line){gate->door, gate->step, level->corridor_width}, MG_TILE_LOCKED_DOOR);
    }
}

/* A key lies in a room if it can, away from both the way into its zone and the lock that it opens. */
static void paint_zones_and_hide_keys(const plan *p, mg_cell places[MAX_ZONES])
{
    mg_level *level = p->level;
    mg_point doors[MAX_ZONES + 1] = {level->start};
    for (int32_t i = 0; i < level->lock_count; i++)
        doors[i + 1] = mg_point_of(level, level->locks[i]);
    int32_t best[MAX_ZONES] = {0};
    for (mg_point at = {0, 0}; at.y < level->height; at.y++) {
        for (at.x = 0; at.x < level->width; at.x++) {
            mg_cell cell = mg_cell_of(level, at);
            if (p->graph.areas[cell] == MG_NO_REGION)
                continue;
            uint8_t z = level->zones[cell] = zone_of_area(p, p->graph.areas[cell]);
            int32_t merit = MG_MIN(mg_steps_between(at, doors[z]), mg_steps_between(at, doors[z + 1]));
            merit += p->graph.parts[cell] & MG_PART_ROOM ? level->width + level->height : 0;
            if (merit + KEY_JITTER <= best[z] || !mg_is_vacant(level, cell))
                continue;
            merit += mg_rng_between(&level->rng, 1, KEY_JITTER);
            if (merit > best[z]) {
                best[z] = merit;
                places[z] = cell;
            }
        }
    }
    for (int32_t i = 0; i < level->lock_count; i++)
        level->marks[places[i]] |= MG_MARK_TAKEN;
}

static mg_status add_keys(mg_level *level, const mg_cell *places)
{
    for (int32_t i = 0; i < level->lock_count; i++) {
        MG_TRY(mg_level_add_entity(level, "key", places[i]));
        level->entities[level->entity_count - 1].key = i + 1;
    }
    return MG_OK;
}

/* A corridor that was walled up leads nowhere now. */
static void trim_stubs(const plan *p)
{
    const mg_level *level = p->level;
    for (const mg_gate *gate = p->graph.gates; gate < p->graph.gates + p->graph.gate_count; gate++)
        if (gate->length == level->corridor_width && !mg_is_open(level, gate->first))
            for (int direction = 0; direction < MG_DIRECTIONS; direction++)
                mg_trim_dead_end(level, gate->first + level->steps[direction]);
}

static bool has_floor(const mg_level *level, int32_t x, int32_t y, int32_t step, int32_t length)
{
    for (mg_cell cell = mg_cell_at(level, x, y); length > 0; length--, cell += step)
        if (mg_is(level, cell, MG_TRAIT_HOLLOW))
            return true;
    return false;
}

/* A wall that is built inside a room may take all the floor along one side of its box. */
static void tighten_box(const mg_level *level, mg_room *room)
{
    for (; !has_floor(level, room->x, room->y, 1, room->width); room->height--)
        room->y++;
    for (; !has_floor(level, room->x, room->y, level->stride, room->height); room->width--)
        room->x++;
    while (!has_floor(level, room->x, room->y + room->height - 1, 1, room->width))
        room->height--;
    while (!has_floor(level, room->x + room->width - 1, room->y, level->stride, room->height))
        room->width--;
}

mg_status mg_place_locks(mg_level *level, int32_t count)
{
    /* The stairs are at the two ends of the longer side, so walls across it are likelier to part them. */
    const int32_t across = level->width >= level->height ? level->stride : 1;
    const int32_t along = across == 1 ? level->stride : 1;
    uint8_t *zones = MG_ZEROED(level->arena, uint8_t, level->cell_count);
    if (!zones)
        return mg_no_memory(level->error);
    const mg_arena_mark before = mg_arena_here(level->arena);
    plan p;
    mg_status status = MG_IMPOSSIBLE;
    for (int way = level->all_authored ? NO_WALLS : WALLS_ACROSS;
         way <= WALLS_ALONG && status == MG_IMPOSSIBLE; way++) {
        mg_arena_rewind(level->arena, before);
        p = (plan){.level = level, .may_build = way != NO_WALLS};
        status = make_plan(&p, way == WALLS_ALONG ? along : across, count);
    }
    MG_TRY(status);
    level->zones = zones;
    order_locks(&p);
    build_gates(&p);
    for (size_t i = 0; i < level->room_count && level->all_authored; i++)
        tighten_box(level, &level->rooms[i]);
    mg_cell keys[MAX_ZONES] = {0};
    paint_zones_and_hide_keys(&p, keys);
    if (level->entrance_count > 0)
        trim_stubs(&p);
    mg_arena_rewind(level->arena, before); /* The plan of a large maze takes fifty bytes a cell. */
    MG_TRY(add_keys(level, keys));
    return mg_mark_narrow_floor(level);
}

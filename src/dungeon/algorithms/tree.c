/* A tree of rooms on a board of slots, each room a prefab. The spine, from the start to the exit, is found
 * first and the side rooms are hung on it, so that a side room never boxes the spine in. */
#include "base/numbers.h"
#include "dungeon/algorithm.h"
#include "dungeon/grid/points.h"
#include "dungeon/passes/passes.h"
#include "dungeon/stamp/corridor.h"
#include "dungeon/stamp/deck.h"
#include "dungeon/stamp/sockets.h"
#include "dungeon/stamp/stamp.h"
#include "dungeon/stamp/uses.h"
#include "dungeon/stamp/wide_entries.h"

#include <string.h>

enum { MAX_GRID = 31, MAX_CHILDREN = 3 };
enum { GRID, DEPTH, CORRIDOR, PARAM_COUNT };
static const mg_param params[PARAM_COUNT] = {
    [GRID] = MG_INTEGER("grid", 3, MAX_GRID, 5, "Slots along each side of the board."),
    [DEPTH] = MG_INTEGER("depth", 1, 200, 3, "Rooms between the start room and the exit room."),
    [CORRIDOR] = MG_INTEGER("corridor", 1, 16, 3, "Least cells between two rooms' walls."),
};

/* A tree that straggles is mostly rock, so it is grown again. */
enum { ROOMS_FOR_TREES = 1000 };
/* With each spine that is boxed in, the next is this many percent more likely to keep close to what is taken.
 */
enum { MAX_SPINES = 400, CARE_STEP = 4 };

typedef struct {
    mg_point slot;
    int32_t parent;
    int direction; /* From its parent. */
    mg_view view;
    mg_point corner;
    unsigned sides;                 /* A bit for each direction in which it has a corridor. */
    int32_t offsets[MG_DIRECTIONS]; /* Of those corridors from its middle. */
} room;

typedef struct {
    mg_level *level;
    int32_t grid;
    bool taken[MAX_GRID][MAX_GRID];
    room *rooms; /* The spine in order, then the side rooms. */
    int32_t count, spine;
    bool keeps_way_plain; /* No side room is on the way to the exit or behind the boss. */
    mg_point size;
    mg_point crossings[MAX_GRID]; /* Where corridors may bend, after each column and each row of slots. */
} tree;

static bool is_free(const tree *t, mg_point slot)
{
    return mg_patch_holds((mg_patch){0, 0, t->grid, t->grid}, slot) && !t->taken[slot.y][slot.x];
}

static int32_t ways_on(const tree *t, mg_point slot)
{
    int32_t ways = 0;
    for (int direction = 0; direction < MG_DIRECTIONS; direction++)
        ways += is_free(t, mg_moved(slot, direction, 1));
    return ways;
}

/* With care it takes the slot with the fewest ways on, which by Warnsdorff's rule leaves no gaps behind. */
static bool add_child(tree *t, int32_t parent, bool careful)
{
    room *child = &t->rooms[t->count];
    int32_t least = INT32_MAX;
    int32_t ties = 0;
    for (int direction = 0; direction < MG_DIRECTIONS; direction++) {
        mg_point slot = mg_moved(t->rooms[parent].slot, direction, 1);
        if (!is_free(t, slot))
            continue;
        int32_t ways = careful ? ways_on(t, slot) : 1;
        int32_t cost = ways > 0 ? ways : MG_DIRECTIONS;
        ties = cost < least ? 0 : ties;
        least = MG_MIN(least, cost);
        if (cost == least && mg_rng_below(&t->level->rng, ++ties) == 0)
            *child = (room){.slot = slot, .parent = parent, .direction = direction};
    }
    if (ties == 0)
        return false;
    t->taken[child->slot.y][child->slot.x] = true;
    t->rooms[parent].sides |= 1U << child->direction;
    child->sides = 1U << (child->direction ^ 2);
    t->count++;
    return true;
}

static bool grow_spine(tree *t, int32_t care)
{
    memset(t->taken, 0, sizeof t->taken);
    t->rooms[0] = (room){.slot = {t->grid / 2, t->grid / 2}};
    t->taken[t->grid / 2][t->grid / 2] = true;
    for (t->count = 1; t->count < t->spine;)
        if (!add_child(t, t->count - 1, mg_rng_percent(&t->level->rng, care)))
            return false;
    return true;
}

static mg_status grow(tree *t)
{
    for (int32_t attempt = 0; !grow_spine(t, attempt * CARE_STEP); attempt++)
        if (attempt == MAX_SPINES)
            return mg_fail(
                t->level->error, MG_IMPOSSIBLE,
                "depth: a chain of %d rooms does not fit on a grid of %d; lower depth or raise grid",
                t->spine, t->grid);
    const bool spares_boss = t->keeps_way_plain && t->level->pack->roles & MG_ROLE_BOSS;
    for (int32_t parent = 1; parent < t->spine - 1 - spares_boss; parent++)
        for (int32_t more = mg_rng_below(&t->level->rng, MAX_CHILDREN); more > 0; more--)
            add_child(t, parent, false);
    return MG_OK;
}

enum { START_DECK, EXIT_DECK, PLAIN_DECK, REWARD_DECK, BOSS_DECK, DECK_COUNT };

/* The boss guards the exit, and rewards lie off the way to it. */
static int wanted_deck(const tree *t, mg_deck *decks, int32_t index)
{
    if (index == 0 || index == t->spine - 1)
        return index == 0 ? START_DECK : EXIT_DECK;
    if (index == t->spine - 2 && (mg_deck_owes(&decks[BOSS_DECK]) || mg_deck_weight(&decks[BOSS_DECK]) > 0))
        return BOSS_DECK;
    if (index < t->spine && t->keeps_way_plain)
        return PLAIN_DECK;
    for (int deck = BOSS_DECK; deck >= PLAIN_DECK; deck--)
        if (mg_deck_owes(&decks[deck]))
            return deck;
    uint64_t rewards = index < t->spine ? 0 : (uint64_t)mg_deck_weight(&decks[REWARD_DECK]);
    uint64_t all = rewards + (uint64_t)mg_deck_weight(&decks[PLAIN_DECK]);
    return rewards > 0 && mg_rng_next(&t->level->rng) % all < rewards ? REWARD_DECK : PLAIN_DECK;
}

static mg_status refuse_short_way(const tree *t)
{
    const mg_pack *pack = t->level->pack;
    for (const mg_prefab *prefab = pack->prefabs; prefab < pack->prefabs + pack->prefab_count; prefab++)
        if (prefab->role == MG_ROLE_PLAIN)
            return mg_fail(
                t->level->error, MG_IMPOSSIBLE,
                "depth: the way to the exit needs more ordinary rooms, but %s, like any other group of "
                "them, has reached its max or has a weight of 0; lower depth or raise its max",
                pack->groups[prefab->group].name);
    return mg_fail(
        t->level->error, MG_IMPOSSIBLE,
        "depth: the way to the exit needs ordinary rooms, but every group is tagged start, exit, boss, "
        "treasure, shop or vault");
}

/* Gives the room a view of the prefab. False if none has sockets on the sides where the corridors come. */
static bool turn_to_fit(mg_level *level, const mg_prefab *prefab, room *r)
{
    const unsigned first = mg_random_view(level, prefab).transform;
    for (unsigned change = 0; change < MG_TRANSFORM_COUNT; change++) {
        r->view = mg_prefab_view(prefab, first ^ (change & level->pack->groups[prefab->group].transforms));
        if (mg_find_sockets(level, &r->view, r->sides, r->offsets))
            return true;
    }
    return false;
}

static mg_status furnish_room(tree *t, mg_deck *decks, int32_t index)
{
    enum { MOST_DEALS = 8 };
    const bool only_plain = index < t->spine && t->keeps_way_plain;
    for (int32_t deals = 1;; deals++) {
        mg_deck *deck = &decks[wanted_deck(t, decks, index)];
        const mg_prefab *prefab = mg_deck_deal(deck);
        for (int other = PLAIN_DECK; !prefab && other <= (only_plain ? PLAIN_DECK : BOSS_DECK); other++) {
            deck = &decks[other];
            prefab = mg_deck_deal(deck);
        }
        if (!prefab)
            return only_plain ? refuse_short_way(t) : mg_out_of_prefabs(t->level, "room");
        if (turn_to_fit(t->level, prefab, &t->rooms[index]))
            return MG_OK;
        if (deals == MOST_DEALS)
            return mg_fail(
                t->level->error, MG_IMPOSSIBLE,
                "%s: a room of this tree has corridors on %d sides, and this lacks sockets for them at "
                "corridor_width=%d; add some to each side, or use algo=graph",
                prefab->file, mg_count_bits(t->rooms[index].sides), t->level->corridor_width);
        mg_deck_take_back(deck, prefab);
    }
}

static mg_status furnish(tree *t, mg_dealer *dealer)
{
    const mg_pack *pack = t->level->pack;
    unsigned plain = mg_filler_roles(pack) & ~(MG_ROLE_REWARD | MG_ROLE_BOSS);
    const unsigned roles[DECK_COUNT] = {MG_ROLE_START, MG_ROLE_EXIT, plain, MG_ROLE_REWARD, MG_ROLE_BOSS};
    mg_deck decks[DECK_COUNT];
    MG_TRY(mg_dealer_open(t->level, dealer));
    for (int deck = 0; deck < DECK_COUNT; deck++)
        MG_TRY(mg_deck_open(*dealer, roles[deck], false, &decks[deck]));
    /* In the order of their claims: the start, the exit, the boss, then the spine and the side rooms. */
    MG_TRY(furnish_room(t, decks, 0));
    MG_TRY(furnish_room(t, decks, t->spine - 1));
    MG_TRY(furnish_room(t, decks, t->spine - 2));
    for (int32_t index = 1; index < t->spine - 2 && t->keeps_way_plain; index++)
        MG_TRY(furnish_room(t, decks, index));
    for (int32_t index = t->count - 1; index > 0; index--)
        if (!t->rooms[index].view.prefab)
            MG_TRY(furnish_room(t, decks, index));
    return MG_OK;
}

static int32_t *along(mg_point *point, bool across)
{
    return across ? &point->x : &point->y;
}

/* The middles of the rooms in a row or column of slots lie on one line, so that corridors are straight unless
 * sockets are off that line. */
static void place_along(tree *t, bool across)
{
    int32_t before[MAX_GRID] = {0};
    int32_t after[MAX_GRID] = {0};
    for (room *r = t->rooms; r < t->rooms + t->count; r++) {
        mg_patch floor = mg_floor_box(&r->view, (mg_point){0, 0});
        int32_t first = across ? floor.x : floor.y;
        int32_t length = across ? floor.width : floor.height;
        int32_t middle = first + length / 2;
        int32_t lane = *along(&r->slot, across);
        /* A prefab that is drawn without walls still needs room for them. */
        before[lane] = MG_MAX(before[lane], middle - MG_MIN(0, first - 1));
        after[lane] =
            MG_MAX(after[lane], MG_MAX(across ? r->view.width : r->view.height, first + length + 1) - middle);
        *along(&r->corner, across) = -middle;
    }
    const int32_t width = t->level->corridor_width;
    const int32_t gap = MG_MAX(t->level->values[CORRIDOR], mg_pack_has_sockets(t->level->pack) ? width : 1);
    int32_t lines[MAX_GRID];
    int32_t next = 0;
    for (int32_t lane = 0; lane < t->grid; lane++) {
        lines[lane] = next + before[lane];
        next = after[lane] ? lines[lane] + after[lane] + gap : next;
        *along(&t->crossings[lane], across) = next - (gap + width + 1) / 2;
    }
    *along(&t->size, across) = next - gap;
    for (room *r = t->rooms; r < t->rooms + t->count; r++)
        *along(&r->corner, across) += lines[*along(&r->slot, across)];
}

static bool is_too_sparse(const tree *t)
{
    int64_t floor = 0;
    for (const room *r = t->rooms; r < t->rooms + t->count; r++)
        floor += r->view.prefab->layers[0].cells;
    return floor * 100 < (int64_t)t->size.x * t->size.y * MG_LEAST_FLOOR_PERCENT;
}

static mg_status plan_once(tree *t)
{
    mg_dealer dealer;
    MG_TRY(grow(t));
    MG_TRY(furnish(t, &dealer));
    MG_TRY(mg_dealer_settle(dealer, mg_use_tree.roles(t->level->pack), "a tree of this depth has"));
    place_along(t, true);
    place_along(t, false);
    if (t->size.x > MG_MAX_SIDE || t->size.y > MG_MAX_SIDE)
        return mg_fail(t->level->error, MG_IMPOSSIBLE,
                       "these rooms make a level of %dx%d, and the limit is %d a side; lower depth or grid",
                       t->size.x, t->size.y, MG_MAX_SIDE);
    return MG_OK;
}

/* A tree with too many or too few rooms for the pack's counts is also grown again. */
static mg_status plan(tree *t)
{
    const mg_arena_mark scratch = mg_arena_here(t->level->arena);
    for (int32_t budget = ROOMS_FOR_TREES;; budget -= t->count) {
        mg_status status = plan_once(t);
        mg_arena_rewind(t->level->arena, scratch);
        bool boxed_in = t->count < t->spine;
        if (status == MG_NO_MEMORY || boxed_in || (status == MG_OK && (!is_too_sparse(t) || budget <= 0)) ||
            budget <= -ROOMS_FOR_TREES)
            return status;
    }
}

static mg_status place_stairs(const tree *t)
{
    mg_level *level = t->level;
    const room *last = &t->rooms[t->spine - 1];
    MG_TRY(mg_place_stairs(level, &t->rooms[0].view, t->rooms[0].corner, MG_SYMBOL_START));
    return mg_place_stairs(level, &last->view, last->corner, MG_SYMBOL_EXIT);
}

static mg_stamped_room stamped(const tree *t, const room *r)
{
    return (mg_stamped_room){mg_room_patch(&t->level->rooms[r - t->rooms]), r->offsets};
}

/* For the corridor from the room's parent. */
static int32_t crossing_for(const tree *t, const room *r)
{
    const mg_point other = t->rooms[r->parent].slot;
    return r->slot.y == other.y ? t->crossings[MG_MIN(r->slot.x, other.x)].x
                                : t->crossings[MG_MIN(r->slot.y, other.y)].y;
}

static mg_status join_rooms(const tree *t)
{
    mg_level *level = t->level;
    for (room *r = t->rooms + 1; r < t->rooms + t->count; r++) {
        mg_prepare_side(level, stamped(t, &t->rooms[r->parent]), r->direction);
        mg_prepare_side(level, stamped(t, r), r->direction ^ 2);
    }
    for (room *r = t->rooms + 1; r < t->rooms + t->count; r++)
        MG_TRY(mg_join_rooms(level, stamped(t, &t->rooms[r->parent]), stamped(t, r), r->direction,
                             crossing_for(t, r)));
    return place_stairs(t);
}

static mg_status join_rooms_widely(const tree *t)
{
    mg_level *level = t->level;
    mg_walk walk;
    MG_TRY(place_stairs(t));
    MG_TRY(mg_walk_open(level, &walk));
    for (room *r = t->rooms; r < t->rooms + t->count; r++)
        mg_open_wide_room(&walk, stamped(t, r), r->sides);
    for (room *r = t->rooms + 1; r < t->rooms + t->count; r++)
        MG_TRY(mg_join_wide_rooms(level, stamped(t, &t->rooms[r->parent]), stamped(t, r), r->direction,
                                  crossing_for(t, r)));
    return MG_OK;
}

static mg_status build(tree *t)
{
    mg_level *level = t->level;
    MG_TRY(mg_level_begin(level, t->size.x, t->size.y));
    mg_level_fill(level, level->tiles, mg_level_patch(level), level->pack->wall);
    for (room *r = t->rooms; r < t->rooms + t->count; r++) {
        MG_TRY(mg_stamp(level, &r->view, r->corner));
        MG_TRY(mg_add_prefab_room(level, &r->view, r->corner,
                                  mg_room_type(level->pack, r->view.prefab, "combat")));
        mg_shut_outer_doors(level, (mg_patch){r->corner.x, r->corner.y, r->view.width, r->view.height});
    }
    MG_TRY(level->corridor_width == 1 ? join_rooms(t) : join_rooms_widely(t));
    /* For a room whose floor was joined only through its outer doors. */
    return mg_connect(level, 0);
}

static mg_status generate(mg_level *level)
{
    MG_TRY(mg_use_pack(level, &mg_use_tree));
    if (level->corridor_width > 1)
        MG_TRY(mg_check_wide_prefabs(level, mg_use_tree.roles(level->pack)));
    tree t = {.level = level, .grid = level->values[GRID], .spine = level->values[DEPTH] + 2};
    t.keeps_way_plain = level->generation >= MG_GENERATION_2;
    t.rooms = MG_TAKE(level->arena, room, MAX_CHILDREN * t.spine);
    if (!t.rooms)
        return mg_no_memory(level->error);
    MG_TRY(plan(&t));
    return build(&t);
}

const mg_algorithm mg_algorithm_tree = {
    .name = "tree",
    .summary = "A tree of prefab rooms on a board, joined by straight corridors.",
    .version = 542455,
    .pack = "castle",
    .drawn = true,
    .params = params,
    .param_count = PARAM_COUNT,
    .passes = MG_PASS_VAULTS | MG_PASS_DOORS | MG_PASSES_COMMON,
    .wide_corridors = true,
    .generate = generate,
};

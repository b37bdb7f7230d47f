/* Prefabs scattered on open floor: those with the stairs, then each group's min, then as many as fit. */
#include "base/numbers.h"
#include "dungeon/algorithm.h"
#include "dungeon/stamp/deck.h"
#include "dungeon/stamp/lots.h"
#include "dungeon/stamp/uses.h"

#include <stdlib.h>

enum { DENSITY, PARAM_COUNT };
static const mg_param params[PARAM_COUNT] = {
    [DENSITY] =
        MG_INTEGER("density", 0, 60, 45, "Percent of the level that prefabs cover, as far as they fit."),
};

enum {
    TRIES = 24,
    CELLS_PER_MISS = 256, /* The filling ends after this many misses, and LEAST_MISSES more. */
    LEAST_MISSES = 8,
    /* What must be placed is first scattered, then packed, and at last no longer built round the stairs. */
    SCATTERED_PLANS = 4,
    HOUSED_PLANS = 32,
    MAX_PLANS = 400,
};

/* The start or the exit. */
typedef struct {
    unsigned role;
    mg_symbol_kind kind;
    mg_point *point;
    mg_deck deck;
    bool housed;
} staircase;

typedef struct {
    mg_level *level;
    mg_lots lots;
    mg_dealer dealer;
    staircase staircases[2];
    mg_deck fillers;
} plan;

static mg_status find_anchor(mg_level *level, const mg_prefab *prefab, mg_symbol_kind kind, int32_t *cell)
{
    *cell = kind == MG_SYMBOL_START ? prefab->start : prefab->exit;
    return *cell != MG_NO_CELL ? MG_OK : mg_find_stairs(level, prefab, kind, cell);
}

/* How far from the edges the stairs must be for every prefab that may stand round them. */
static mg_status measure_reach(mg_level *level, mg_point *reach)
{
    const mg_pack *pack = level->pack;
    for (const mg_prefab *prefab = pack->prefabs; prefab < pack->prefabs + pack->prefab_count; prefab++) {
        if (!(prefab->role & (MG_ROLE_START | MG_ROLE_EXIT)))
            continue;
        int32_t cell = MG_NO_CELL;
        MG_TRY(find_anchor(level, prefab, prefab->role == MG_ROLE_START ? MG_SYMBOL_START : MG_SYMBOL_EXIT,
                           &cell));
        int32_t x = MG_MAX(cell % prefab->width + 1, prefab->width - cell % prefab->width);
        int32_t y = MG_MAX(cell / prefab->width + 1, prefab->height - cell / prefab->width);
        bool turns = pack->groups[prefab->group].transforms & MG_QUARTER_TURNS;
        reach->x = MG_MAX(reach->x, turns ? MG_MAX(x, y) : x);
        reach->y = MG_MAX(reach->y, turns ? MG_MAX(x, y) : y);
    }
    return MG_OK;
}

static int32_t move_in(int32_t position, int32_t reach, int32_t length)
{
    reach = MG_MIN(reach, (length - 1) / 2);
    return MG_CLAMP(position, reach, length - 1 - reach);
}

/* Generation 1 moves both by one rule, so that floors line up as long as they have the same pack. */
static mg_status move_stairs_in(plan *p)
{
    mg_level *level = p->level;
    mg_point reach = {0, 0};
    MG_TRY(measure_reach(level, &reach));
    for (staircase *s = p->staircases; s < p->staircases + MG_COUNT(p->staircases); s++) {
        level->marks[mg_cell_of(level, *s->point)] &= (uint8_t)~MG_MARK_TAKEN;
        *s->point = (mg_point){move_in(s->point->x, reach.x, level->width),
                               move_in(s->point->y, reach.y, level->height)};
    }
    int32_t longer = MG_MAX(level->width, level->height);
    bool wide = level->width >= level->height;
    if (abs(wide ? level->start.x - level->exit.x : level->start.y - level->exit.y) < (longer + 3) / 4)
        return mg_fail(
            level->error, MG_IMPOSSIBLE,
            "the start and exit prefabs reach %d cells from their stairs, too far for those to lie apart "
            "in %dx%d; raise width or height",
            wide ? reach.x : reach.y, level->width, level->height);
    return MG_OK;
}

static mg_status no_room(const plan *p, const mg_prefab *prefab)
{
    const mg_group *group = &p->level->pack->groups[prefab->group];
    if (p->lots.out_of_memory)
        return mg_no_memory(p->level->error);
    return mg_fail(
        p->level->error, MG_IMPOSSIBLE,
        "%s: no room for this %dx%d prefab in %dx%d, beside %zu others (%s has a min of %d); raise width "
        "or height",
        prefab->file, prefab->width, prefab->height, p->level->width, p->level->height, p->lots.count,
        group->name, group->min);
}

static mg_status house_in_own_prefab(plan *p, staircase *s)
{
    MG_TRY(mg_deck_open(p->dealer, s->role, true, &s->deck));
    const mg_prefab *prefab = mg_deck_deal(&s->deck);
    s->housed = prefab;
    if (!prefab)
        return MG_OK;
    int32_t cell = MG_NO_CELL;
    MG_TRY(find_anchor(p->level, prefab, s->kind, &cell));
    if (mg_lots_anchor(&p->lots, prefab, cell, *s->point))
        return MG_OK;
    /* The stairs may not move, so near an edge they are on other ground of the prefab than it marks. */
    bool shifted =
        p->level->generation >= MG_GENERATION_2 && mg_lots_anchor_near(&p->lots, prefab, cell, *s->point);
    return shifted ? MG_OK : no_room(p, prefab);
}

static void house_in_any_prefab(plan *p, staircase *s)
{
    for (int32_t tries = 0; tries < TRIES && !s->housed; tries++) {
        const mg_prefab *prefab = mg_deck_deal(&p->fillers);
        if (!prefab)
            return;
        s->housed = mg_lots_anchor(&p->lots, prefab, MG_NO_CELL, *s->point);
        if (!s->housed)
            mg_deck_take_back(&p->fillers, prefab);
    }
}

static mg_status place_next(plan *p, mg_deck *deck, int32_t attempt)
{
    const mg_prefab *prefab = mg_deck_deal(deck);
    if (!prefab)
        return mg_out_of_prefabs(p->level, "prefab");
    if (mg_lots_scatter(&p->lots, prefab, attempt < SCATTERED_PLANS ? TRIES : 0) ||
        mg_lots_pack(&p->lots, prefab))
        return MG_OK;
    return no_room(p, prefab);
}

static mg_status place_needed(plan *p, int32_t attempt)
{
    mg_lots_clear(&p->lots);
    p->lots.steps_left -= p->level->pack->prefab_count;
    MG_TRY(mg_dealer_open(p->level, &p->dealer));
    MG_TRY(mg_deck_open(p->dealer, mg_filler_roles(p->level->pack), true, &p->fillers));
    for (size_t i = 0; i < MG_COUNT(p->staircases); i++)
        MG_TRY(house_in_own_prefab(p, &p->staircases[i]));
    for (size_t i = 0; i < MG_COUNT(p->staircases) && attempt < HOUSED_PLANS; i++)
        house_in_any_prefab(p, &p->staircases[i]);
    for (size_t i = 0; i < MG_COUNT(p->staircases); i++)
        while (mg_deck_owes(&p->staircases[i].deck))
            MG_TRY(place_next(p, &p->staircases[i].deck, attempt));
    /* A level with no prefab at all would hide that none fits. */
    while (mg_deck_owes(&p->fillers) || p->lots.count == 0)
        MG_TRY(place_next(p, &p->fillers, attempt));
    return MG_OK;
}

/* Scattering many needed prefabs can use up every step, so packing starts with a full share. */
static mg_status plan_needed(plan *p)
{
    const mg_arena_mark scratch = mg_arena_here(p->level->arena);
    const mg_lots fresh = p->lots;
    mg_status status = MG_IMPOSSIBLE;
    for (int32_t attempt = 0; attempt < MAX_PLANS && status == MG_IMPOSSIBLE; attempt++) {
        int64_t steps_left = attempt == SCATTERED_PLANS ? fresh.steps_left : p->lots.steps_left;
        if (steps_left <= 0)
            continue;
        mg_arena_rewind(p->level->arena, scratch);
        p->lots = fresh;
        p->lots.steps_left = steps_left;
        status = place_needed(p, attempt);
    }
    p->lots.steps_left = fresh.steps_left;
    return p->lots.out_of_memory ? mg_no_memory(p->level->error) : status;
}

static void fill_up(plan *p)
{
    const int64_t area = (int64_t)p->level->width * p->level->height;
    int64_t misses_left = LEAST_MISSES + area / CELLS_PER_MISS;
    while (p->lots.covered * 100 < area * p->level->values[DENSITY] && misses_left > 0) {
        const mg_prefab *prefab = mg_deck_deal(&p->fillers);
        if (!prefab)
            return;
        if (!mg_lots_scatter(&p->lots, prefab, TRIES)) {
            mg_deck_take_back(&p->fillers, prefab);
            misses_left--;
        }
    }
}

/* Stairs that no prefab houses are a room of one cell, so that a level with rooms has its start and exit. */
static mg_status add_stairs_room(mg_level *level, mg_point stairs)
{
    for (size_t i = 0; i < level->room_count; i++)
        if (mg_patch_holds(mg_room_patch(&level->rooms[i]), stairs))
            return MG_OK;
    return level->room_count > 0 ? mg_level_add_room(level, (mg_patch){stairs.x, stairs.y, 1, 1}, "room")
                                 : MG_OK;
}

/* No two lots have the same corner. */
static int in_reading_order(const void *first, const void *second)
{
    mg_point a = ((const mg_prefab_lot *)first)->corner;
    mg_point b = ((const mg_prefab_lot *)second)->corner;
    return a.y != b.y ? a.y - b.y : a.x - b.x;
}

static mg_status build(const plan *p)
{
    mg_level *level = p->level;
    /* So that whatever walks the rooms of a large level walks its memory in order. */
    qsort(p->lots.lots, p->lots.count, sizeof *p->lots.lots, in_reading_order);
    mg_level_fill(level, level->tiles, mg_level_patch(level), level->pack->floor);
    for (size_t i = 0; i < p->lots.count; i++) {
        const mg_prefab_lot *lot = &p->lots.lots[i];
        MG_TRY(mg_stamp(level, &lot->view, lot->corner));
        if (mg_has_open_floor(level, &lot->view, lot->corner))
            MG_TRY(mg_add_prefab_room(level, &lot->view, lot->corner,
                                      mg_room_type(level->pack, lot->view.prefab, "room")));
    }
    MG_TRY(add_stairs_room(level, level->start));
    return add_stairs_room(level, level->exit);
}

static mg_status generate(mg_level *level)
{
    MG_TRY(mg_use_pack(level, &mg_use_islands));
    plan p = {.level = level,
              .staircases = {{.role = MG_ROLE_START, .kind = MG_SYMBOL_START, .point = &level->start},
                             {.role = MG_ROLE_EXIT, .kind = MG_SYMBOL_EXIT, .point = &level->exit}}};
    if (level->generation == MG_GENERATION_1)
        MG_TRY(move_stairs_in(&p));
    MG_TRY(mg_lots_open(level, &p.lots));
    MG_TRY(plan_needed(&p));
    fill_up(&p);
    return p.lots.out_of_memory ? mg_no_memory(level->error) : build(&p);
}

const mg_algorithm mg_algorithm_islands = {
    .name = "islands",
    .summary = "Prefabs flipped, turned and scattered on open floor.",
    .version = 516962,
    .pack = "factory",
    .drawn = true,
    .size = mg_any_size,
    .params = params,
    .param_count = PARAM_COUNT,
    .passes = MG_PASSES_COMMON,
    .generate = generate,
};

/* Monsters, traps and treasure. None is put next to another, to a key or to the stairs, nor near the start.
 */
#include "base/numbers.h"
#include "dungeon/grid/doorway.h"
#include "dungeon/grid/points.h"
#include "dungeon/grid/scan.h"
#include "dungeon/grid/shuffle.h"
#include "dungeon/passes/passes.h"
#include "dungeon/passes/safe_way.h"
#include "dungeon/passes/spawner.h"

#include <string.h>

enum {
    START_CLEARANCE = 5,
    WIDEST_GAP = 4,
    OPEN_TRAP_ODDS = 7,    /* One open cell in so many suits a trap as well as a passage does. */
    CELLS_PER_GAP = 16,    /* The level's cells for each entity, over the square of its gap. */
    CHOOSY_TRIES = 200,    /* For each entity, before any cell will do. */
    CELLS_PER_MEMBER = 12, /* Of a group, that are looked at round its first. */
};

typedef struct {
    const char *type, *param;
    mg_spawn_kind table;
    bool (*suits)(const mg_level *level, mg_cell cell);
    bool blocks; /* A player cannot clear it out of the way. */
} entity_kind;

static bool in_the_open(const mg_level *level, mg_cell cell)
{
    return mg_sides_with(level, cell, MG_TRAIT_OPEN) == (1 << MG_DIRECTIONS) - 1;
}

static bool on_the_way(const mg_level *level, mg_cell cell)
{
    return mg_doorway_at(level, cell).length > 0 || mg_sides_with(level, cell, MG_TRAIT_DOOR) ||
           (in_the_open(level, cell) && cell % OPEN_TRAP_ODDS == 0);
}

/* A dead end, or the corner of something wider than a corridor. */
static bool in_a_nook(const mg_level *level, mg_cell cell)
{
    unsigned sides = mg_sides_with(level, cell, MG_TRAIT_OPEN);
    mg_cell diagonal = cell;
    for (int direction = 0; direction < MG_DIRECTIONS; direction++)
        diagonal += sides >> direction & 1 ? level->steps[direction] : 0;
    return mg_count_bits(sides) <= 2 && diagonal != cell && mg_is_open(level, diagonal);
}

/* Whether the cell is free, with nothing else within `gap` cells of it. */
static bool has_room(const mg_level *level, mg_cell cell, int32_t gap)
{
    if (!mg_is_vacant(level, cell))
        return false;
    mg_point at = mg_point_of(level, cell);
    if (mg_steps_between(at, level->start) < START_CLEARANCE)
        return false;
    const int32_t left = MG_MAX(at.x - gap, 0);
    const int32_t width = MG_MIN(at.x + gap, level->width - 1) - left + 1;
    const uint8_t *last = level->marks + mg_cell_at(level, left, MG_MIN(at.y + gap, level->height - 1));
    for (const uint8_t *row = level->marks + mg_cell_at(level, left, MG_MAX(at.y - gap, 0)); row <= last;
         row += level->stride) {
        uint8_t marks = 0;
        for (int32_t x = 0; x < width; x++)
            marks |= row[x];
        if (marks & MG_MARK_TAKEN)
            return false;
    }
    return true;
}

static const entity_kind kinds[MG_SPAWN_TABLES] = {
    [MG_SPAWN_MONSTERS] = {"monster", "monsters", MG_SPAWN_MONSTERS, in_the_open, false},
    [MG_SPAWN_TRAPS] = {"trap", "traps", MG_SPAWN_TRAPS, on_the_way, true},
    [MG_SPAWN_TREASURE] = {"treasure", "treasure", MG_SPAWN_TREASURE, in_a_nook, false},
};

static bool may_stand(const mg_level *level, const entity_kind *kind, mg_cell cell, int32_t gap)
{
    return has_room(level, cell, gap) && (!kind->blocks || mg_spare_safe_way(level, cell));
}

static mg_status add_entity(mg_level *level, const entity_kind *kind, const mg_spawn *spawn, mg_cell cell)
{
    MG_TRY(mg_level_add_entity(level, kind->type, cell));
    if (spawn)
        mg_spawn_apply(spawn, &level->entities[level->entity_count - 1]);
    return MG_OK;
}

/* Lists up to `most` of the cells nearest to `cells[0]` on foot, on this side of any door. */
static int32_t list_nearby(const mg_level *level, mg_cell *cells, int32_t most)
{
    int32_t count = 1;
    level->marks[cells[0]] |= MG_MARK_SEEN;
    for (int32_t head = 0; head < count; head++) {
        for (int direction = 0; direction < MG_DIRECTIONS && count < most; direction++) {
            const mg_cell next = cells[head] + level->steps[direction];
            if (mg_is_open(level, next) && !mg_is(level, next, MG_TRAIT_DOOR) &&
                !(level->marks[next] & MG_MARK_SEEN)) {
                level->marks[next] |= MG_MARK_SEEN;
                cells[count++] = next;
            }
        }
    }
    for (int32_t i = 0; i < count; i++)
        level->marks[cells[i]] &= (uint8_t)~MG_MARK_SEEN;
    return count;
}

static void take_back_since(mg_level *level, size_t first)
{
    while (level->entity_count > first) {
        const mg_point at = mg_entity_point(&level->entities[--level->entity_count]);
        level->marks[mg_cell_of(level, at)] &= (uint8_t)~MG_MARK_TAKEN;
    }
}

/* Puts an entity on the cell, and the rest of its group round it. With `whole`, a group that finds too little
 * room is not placed at all. */
static mg_status place_group(mg_level *level, const entity_kind *kind, mg_cell cell, bool whole,
                             int32_t *left)
{
    const size_t first = level->entity_count;
    const mg_spawn *spawn = level->spawns ? mg_spawn_choose(level, kind->table, cell) : NULL;
    MG_TRY(add_entity(level, kind, spawn, cell));
    if (spawn && spawn->group.high > 1) {
        const int32_t drawn = mg_rng_between(&level->rng, spawn->group.low, spawn->group.high);
        const size_t end = first + (size_t)MG_MIN(drawn, *left);
        mg_cell nearby[CELLS_PER_MEMBER * MG_SPAWN_MAX_GROUP];
        nearby[0] = cell;
        const int32_t count = list_nearby(level, nearby, CELLS_PER_MEMBER * drawn);
        for (int32_t i = 1; i < count && level->entity_count < end; i++)
            if (mg_spawn_fits(level, spawn, nearby[i]) && may_stand(level, kind, nearby[i], 1))
                MG_TRY(add_entity(level, kind, spawn, nearby[i]));
        if (whole && level->entity_count < MG_MIN(end, first + (size_t)spawn->group.low))
            take_back_since(level, first);
    }
    *left -= (int32_t)(level->entity_count - first);
    return MG_OK;
}

/* Keeps the walkable cells of the list, with no branch on which they are. Returns how many. */
static int32_t keep_open(const mg_level *level, mg_cell *cells, int32_t count)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < count; i++) {
        cells[kept] = cells[i];
        kept += mg_is_open(level, cells[i]);
    }
    return kept;
}

/* Only the last resort, which tries every cell, settles for groups that are short. */
static mg_status scatter(mg_level *level, const entity_kind *kind, int32_t gap, bool choosy, int32_t *left)
{
    const bool last_resort = !choosy && gap == 1;
    mg_shuffle cells =
        mg_shuffle_of(&level->rng, level->cell_count, last_resort ? INT64_MAX : CHOOSY_TRIES * *left);
    while (*left > 0 && mg_shuffle_draw(&cells)) {
        const mg_cell *end = cells.batch + keep_open(level, cells.batch, cells.end);
        for (const mg_cell *cell = cells.batch; *left > 0 && cell < end; cell++)
            if ((!choosy || kind->suits(level, *cell)) && may_stand(level, kind, *cell, gap))
                MG_TRY(place_group(level, kind, *cell, !last_resort, left));
    }
    return MG_OK;
}

static bool is_plain(const mg_entity *entity, const char *type)
{
    return !entity->kind && strcmp(entity->type, type) == 0;
}

/* Keeps at most `count` of those that prefabs brought, and returns how many more are needed. */
static int32_t thin_out(mg_level *level, const char *type, int32_t count)
{
    int32_t unseen = 0;
    for (size_t i = 0; i < level->entity_count; i++)
        unseen += is_plain(&level->entities[i], type);
    size_t kept = 0;
    for (size_t i = 0; i < level->entity_count; i++) {
        const mg_entity entity = level->entities[i];
        bool counts = is_plain(&entity, type);
        if (counts && mg_rng_below(&level->rng, unseen--) >= count) {
            level->marks[mg_cell_of(level, mg_entity_point(&entity))] &= (uint8_t)~MG_MARK_TAKEN;
            continue;
        }
        count -= counts;
        level->entities[kept++] = entity;
    }
    level->entity_count = kept;
    return count;
}

static mg_status populate(mg_level *level, const entity_kind *kind, int32_t count, int32_t left)
{
    uint32_t cells_each = (uint32_t)(level->cell_count / (level->entity_count + (size_t)count));
    int32_t gap = (int32_t)mg_isqrt(cells_each / CELLS_PER_GAP);
    gap = MG_CLAMP(gap, 1, WIDEST_GAP);
    MG_TRY(scatter(level, kind, gap, true, &left));
    for (; gap > 0; gap /= 2)
        MG_TRY(scatter(level, kind, gap, false, &left));
    if (left > 0)
        return mg_fail(level->error, MG_IMPOSSIBLE,
                       "%s: only %d of %d fit, with a cell between entities and none near the start",
                       kind->param, count - left, count);
    return MG_OK;
}

mg_status mg_place_monsters(mg_level *level, int32_t count)
{
    const entity_kind *kind = &kinds[MG_SPAWN_MONSTERS];
    MG_TRY(mg_spawner_open(level));
    return populate(level, kind, count, thin_out(level, kind->type, count));
}

mg_status mg_place_traps(mg_level *level, int32_t count)
{
    const entity_kind *kind = &kinds[MG_SPAWN_TRAPS];
    MG_TRY(mg_spawner_open(level));
    int32_t left = thin_out(level, kind->type, count);
    if (level->generation >= MG_GENERATION_2) {
        MG_TRY(mg_mark_safe_way(level));
        /* Whoever drew the whole level knew its ways, unless locks have changed them. */
        left += level->all_authored && level->lock_count == 0 ? 0 : mg_clear_safe_way(level);
    }
    return populate(level, kind, count, left);
}

mg_status mg_place_treasure(mg_level *level, int32_t count)
{
    const entity_kind *kind = &kinds[MG_SPAWN_TREASURE];
    MG_TRY(mg_spawner_open(level));
    int32_t left = thin_out(level, kind->type, count);
    mg_cell_search hoards = mg_search_flags(level, level->marks, MG_MARK_HOARD);
    for (mg_cell cell = 0; left > 0 && mg_search_next(&hoards, &cell);)
        if (has_room(level, cell, 1))
            MG_TRY(place_group(level, kind, cell, true, &left));
    return populate(level, kind, count, left);
}

mg_status mg_spawn_for_prefabs(mg_level *level)
{
    MG_TRY(mg_spawner_open(level));
    for (size_t i = 0; level->spawns && i < level->entity_count; i++) {
        mg_entity *entity = &level->entities[i];
        for (const entity_kind *kind = kinds; kind < kinds + MG_COUNT(kinds); kind++) {
            if (!is_plain(entity, kind->type) || entity->properties)
                continue;
            const mg_spawn *spawn =
                mg_spawn_choose(level, kind->table, mg_cell_of(level, mg_entity_point(entity)));
            if (spawn)
                mg_spawn_apply(spawn, entity);
        }
    }
    return MG_OK;
}

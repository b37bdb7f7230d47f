/* Monsters, traps and treasure. None is put next to another, to a key or to the stairs, nor near the start.
 */
#include "base/numbers.h"
#include "dungeon/grid/doorway.h"
#include "dungeon/grid/scan.h"
#include "dungeon/grid/shuffle.h"
#include "dungeon/passes/passes.h"
#include "dungeon/passes/safe_way.h"

#include <stdlib.h>
#include <string.h>

enum {
    START_CLEARANCE = 5, /* Counting across plus down. */
    WIDEST_GAP = 4,
    OPEN_TRAP_ODDS = 7, /* One open cell in so many suits a trap as well as a passage does. */
    CELLS_PER_GAP = 16, /* The level's cells for each entity, over the square of its gap. */
    CHOOSY_TRIES = 200, /* For each entity, before any cell will do. */
};

typedef struct {
    const char *type, *param;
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
    if (abs(at.x - level->start.x) + abs(at.y - level->start.y) < START_CLEARANCE)
        return false;
    for (int32_t y = MG_MAX(at.y - gap, 0); y <= MG_MIN(at.y + gap, level->height - 1); y++)
        for (int32_t x = MG_MAX(at.x - gap, 0); x <= MG_MIN(at.x + gap, level->width - 1); x++)
            if (level->marks[mg_cell_at(level, x, y)] & MG_MARK_TAKEN)
                return false;
    return true;
}

static mg_status scatter(mg_level *level, const entity_kind *kind, int32_t gap, bool choosy, int32_t *left)
{
    mg_shuffle cells = mg_shuffle_of(&level->rng, level->cell_count);
    int32_t tries = choosy || gap > 1 ? CHOOSY_TRIES * *left : level->cell_count;
    for (mg_cell cell = 0; *left > 0 && tries-- > 0 && mg_shuffle_next(&cells, &cell);) {
        if (mg_is_open(level, cell) && (!choosy || kind->suits(level, cell)) && has_room(level, cell, gap) &&
            (!kind->blocks || mg_spare_safe_way(level, cell))) {
            MG_TRY(mg_level_add_entity(level, kind->type, cell));
            --*left;
        }
    }
    return MG_OK;
}

/* Keeps at most `count` of those that prefabs brought, and returns how many more are needed. */
static int32_t thin_out(mg_level *level, const char *type, int32_t count)
{
    int32_t unseen = 0;
    for (size_t i = 0; i < level->entity_count; i++)
        unseen += strcmp(level->entities[i].type, type) == 0;
    size_t kept = 0;
    for (size_t i = 0; i < level->entity_count; i++) {
        const mg_entity entity = level->entities[i];
        bool counts = strcmp(entity.type, type) == 0;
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
    static const entity_kind monster = {"monster", "monsters", in_the_open, false};
    return populate(level, &monster, count, thin_out(level, monster.type, count));
}

mg_status mg_place_traps(mg_level *level, int32_t count)
{
    static const entity_kind trap = {"trap", "traps", on_the_way, true};
    const int32_t left = thin_out(level, trap.type, count);
    if (left > 0 && level->generation >= MG_GENERATION_2)
        MG_TRY(mg_mark_safe_way(level));
    return populate(level, &trap, count, left);
}

mg_status mg_place_treasure(mg_level *level, int32_t count)
{
    static const entity_kind treasure = {"treasure", "treasure", in_a_nook, false};
    int32_t left = thin_out(level, treasure.type, count);
    mg_search hoards = mg_search_flags(level, level->marks, MG_MARK_HOARD);
    for (mg_cell cell = 0; left > 0 && mg_search_next(&hoards, &cell);) {
        if (has_room(level, cell, 1)) {
            MG_TRY(mg_level_add_entity(level, treasure.type, cell));
            left--;
        }
    }
    return populate(level, &treasure, count, left);
}

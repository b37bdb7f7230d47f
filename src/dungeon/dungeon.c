/* One level, from request to map: the algorithm, then the passes, then the lists. */
#include "base/numbers.h"
#include "content/decor/decor.h"
#include "content/spawns/spawns.h"
#include "dungeon/grid/body.h"
#include "dungeon/grid/plain_rooms.h"
#include "dungeon/passes/passes.h"
#include "dungeon/registry.h"
#include "dungeon/stamp/sealed.h"
#include "map/autotile.h"

#include <string.h>

/* A small layout that has no room for what a pass must add is drawn again. A large one would fail again. */
enum { MAX_ATTEMPTS = 24, CELLS_FOR_ATTEMPTS = 1 << 18 };
/* Chance evens out over more than so many cells, or things for a pass to place. */
enum { MOST_CELLS_BY_CHANCE = 2048, MOST_THINGS_BY_CHANCE = 40 };

/* Where the algorithm's own values begin. */
static size_t first_own_value(const mg_algorithm *algorithm)
{
    return algorithm->size ? MG_SIZE_PARAM_COUNT : 0;
}

void mg_dungeon_adjust_defaults(mg_dungeon *dungeon, const bool *given)
{
    size_t first = first_own_value(dungeon->algorithm);
    mg_adjust_room_sizes(dungeon->algorithm, given + first, dungeon->values + first);
}

/* 0 if the algorithm does not have the pass. */
static int32_t pass_value(const mg_dungeon *dungeon, unsigned bit)
{
    const mg_algorithm *algorithm = dungeon->algorithm;
    size_t index = first_own_value(algorithm) + algorithm->param_count;
    for (const mg_pass *pass = mg_passes; pass->run && algorithm->passes & bit; pass++) {
        if (pass->bit == bit)
            return dungeon->values[index];
        index += (algorithm->passes & pass->bit) != 0;
    }
    return 0;
}

bool mg_algorithm_takes_graph(const mg_algorithm *algorithm)
{
    return algorithm->takes_graph;
}

bool mg_dungeon_uses_pack(const mg_dungeon *dungeon)
{
    return dungeon->algorithm->drawn || pass_value(dungeon, MG_PASS_VAULTS) > 0;
}

bool mg_dungeon_uses_decor(const mg_dungeon *dungeon)
{
    return pass_value(dungeon, MG_PASS_DECOR) > 0;
}

/* The parameters of an algorithm that takes no size are counts and lengths, so its level grows with each. */
int64_t mg_dungeon_cells(const mg_dungeon *dungeon)
{
    enum { USUAL_CELLS = 128 * 128, MOST_CELLS = MG_MAX_SIDE * MG_MAX_SIDE };
    const mg_algorithm *algorithm = dungeon->algorithm;
    const int32_t *values = dungeon->values;
    if (algorithm->estimate)
        return algorithm->estimate(dungeon).cells;
    if (algorithm->size)
        return (int64_t)values[MG_SIZE_WIDTH] * values[MG_SIZE_HEIGHT];
    int64_t cells = USUAL_CELLS;
    for (size_t i = 0; i < algorithm->param_count; i++) {
        int64_t usual = MG_MAX(algorithm->params[i].fallback, 1);
        cells = MG_MIN(cells * MG_MAX(values[i], usual) / usual, MOST_CELLS);
    }
    return cells;
}

uint64_t mg_dungeon_cost(const mg_dungeon *dungeon)
{
    enum {
        CELLS_PER_US = 25,
        US_PER_VAULT = 200,
        US_PER_SECRET = 10,
        US_PER_LOCK = 100,
        ENTITIES_PER_US = 4,
        SPAWNS_PER_US = 40,
        SHAPED_CELLS_PER_US = 60,
        DECORATED_CELLS_PER_US = 16,
        USUAL_COVER = 35
    };
    const mg_algorithm *algorithm = dungeon->algorithm;
    int64_t layout =
        algorithm->cost ? algorithm->cost(dungeon->values) : mg_dungeon_cells(dungeon) / CELLS_PER_US;
    if (algorithm->estimate)
        layout = algorithm->estimate(dungeon).microseconds;
    const int64_t entities = pass_value(dungeon, MG_PASS_MONSTERS) + pass_value(dungeon, MG_PASS_TRAPS) +
                             pass_value(dungeon, MG_PASS_TREASURE);
    layout += entities / ENTITIES_PER_US;
    const int64_t tested = mg_dungeon_cells(dungeon) * mg_common_values_of(dungeon).corridor_width;
    layout += tested * pass_value(dungeon, MG_PASS_SHAPES) / 100 / SHAPED_CELLS_PER_US;
    if (mg_dungeon_uses_decor(dungeon) && dungeon->decor_pack)
        layout += tested * MG_MAX(dungeon->decor_pack->decor->cover, USUAL_COVER) / USUAL_COVER /
                  DECORATED_CELLS_PER_US;
    for (int kind = 0; dungeon->spawns && kind < MG_SPAWN_TABLES; kind++)
        layout += entities * (int64_t)dungeon->spawns->tables[kind].count / SPAWNS_PER_US;
    return (uint64_t)layout + (uint64_t)pass_value(dungeon, MG_PASS_VAULTS) * US_PER_VAULT +
           (uint64_t)pass_value(dungeon, MG_PASS_SECRETS) * US_PER_SECRET +
           (uint64_t)pass_value(dungeon, MG_PASS_LOCKS) * US_PER_LOCK;
}

static mg_status lay_out(const mg_dungeon *dungeon, int32_t attempt, mg_level *level)
{
    const mg_algorithm *algorithm = dungeon->algorithm;
    const mg_common_values common = mg_common_values_of(dungeon);
    if (common.floors > 0 && common.floor > common.floors)
        return mg_fail(level->error, MG_IMPOSSIBLE, "floor (%d) must not be more than floors (%d)",
                       common.floor, common.floors);
    level->dungeon = dungeon;
    level->indoors = algorithm->indoors;
    level->graph = dungeon->graph;
    level->spawns = dungeon->spawns;
    level->size_varies = !algorithm->size;
    level->floor = common.floor;
    level->corridor_width = common.corridor_width;
    level->wall_tile = MG_TILE_WALL;
    level->floor_tile = level->corridor_tile = MG_TILE_FLOOR;
    mg_level_use_legend(level, &mg_dungeon_legend);
    level->values = dungeon->values;
    level->start = level->exit = (mg_point){-1, -1};
    if (algorithm->size) {
        level->values += MG_SIZE_PARAM_COUNT;
        MG_TRY(mg_level_begin(level, dungeon->values[MG_SIZE_WIDTH], dungeon->values[MG_SIZE_HEIGHT]));
        mg_choose_stairs(level, dungeon->seed);
    }
    level->rng = (mg_rng){mg_hash_at(mg_salt(dungeon->seed, 0), level->floor, attempt)};
    MG_TRY(algorithm->generate(level));
    level->corridor_tile = level->floor_tile;
    if (!level->indoors)
        MG_TRY(mg_settle_stairs(level));
    return mg_free_opened_cells(level);
}

/* Only a small level can fall far short of its usual share of floor by chance. */
static bool is_unusually_thin(const mg_algorithm *algorithm, const mg_level *level)
{
    if (!algorithm->size || level->cell_count > MOST_CELLS_BY_CHANCE)
        return false;
    for (size_t i = 0; i < algorithm->param_count; i++)
        if (level->values[i] != algorithm->params[i].fallback)
            return false;
    return mg_has_less_floor(level, MG_LEAST_FLOOR_PERCENT);
}

/* Leaves `last` at the bit of the pass that failed. */
static mg_status run_passes(const mg_dungeon *dungeon, mg_level *level, unsigned *last)
{
    const uint64_t seed = level->rng.state;
    MG_TRY(mg_mark_narrow_floor(level));
    for (const mg_pass *pass = mg_passes; pass->run; pass++) {
        const int32_t value = pass_value(dungeon, pass->bit);
        if (value > 0) {
            *last = pass->bit;
            level->rng = mg_rng_for(seed, pass->bit);
            MG_TRY(pass->run(level, value));
        }
    }
    level->rng = mg_rng_for(seed, 0);
    return mg_spawn_for_prefabs(level);
}

/* A level that takes no size, and had no room for its vaults, gets more rock: to the east, then to the south.
 */
static mg_point more_spare_rock(const mg_level *level)
{
    mg_point spare = level->spare_rock;
    const int32_t depth = mg_room_for_a_vault(level);
    if (spare.x == 0 && level->width + depth <= MG_MAX_SIDE / 2)
        spare.x = depth;
    else if (spare.y == 0 && level->height + depth <= MG_MAX_SIDE / 2)
        spare.y = depth;
    return spare;
}

/* Drops the margin, after which the level's cells no longer index its tiles. */
static void close_up_rows(const mg_level *level)
{
    for (int32_t y = 0; y < level->height; y++)
        memmove(level->tiles + y * level->width, level->tiles + mg_cell_at(level, 0, y), level->width);
}

static mg_status publish(const mg_level *level, const char *algo, unsigned wants, mg_map *map)
{
    *map = (mg_map){.algo = algo,
                    .width = level->width,
                    .height = level->height,
                    .legend = level->legend,
                    .tiles = level->tiles,
                    .start = level->start,
                    .exit = level->exit,
                    .painted_rooms = level->painted_rooms,
                    .painted_room_count = level->painted_room_count};
    if (wants & MG_WANT_LISTS) {
        map->entities = level->entities;
        map->entity_count = level->entity_count;
        MG_TRY(mg_list_rooms_and_doors(level, map));
    }
    MG_TRY(mg_publish_sealed(level, map));
    if (wants & MG_WANT_AUTOTILE) {
        map->autotile = MG_TAKE(level->arena, uint8_t, level->width * level->height);
        if (!map->autotile)
            return mg_no_memory(level->error);
        mg_autotile(level->legend, level->tiles + mg_cell_at(level, 0, 0), level->stride, level->width,
                    level->height, map->autotile);
    }
    close_up_rows(level);
    return MG_OK;
}

mg_status mg_dungeon_generate(const mg_dungeon *request, unsigned wants, mg_arena *arena, mg_map *map,
                              mg_error *error)
{
    const mg_algorithm *algorithm = request->algorithm;
    mg_dungeon dungeon = *request;
    const int32_t shorter_side =
        algorithm->size ? MG_MIN(dungeon.values[MG_SIZE_WIDTH], dungeon.values[MG_SIZE_HEIGHT]) : MG_MAX_SIDE;
    mg_widen_room_sizes(algorithm, mg_common_values_of(request).corridor_width, shorter_side,
                        dungeon.values + first_own_value(algorithm));
    const mg_arena_mark before = mg_arena_here(arena);
    mg_point spare_rock = {0, 0};
    for (int32_t attempt = 0;; attempt++) {
        mg_level level = {.pack = dungeon.pack,
                          .generation = dungeon.generation,
                          .arena = arena,
                          .error = error,
                          .spare_rock = spare_rock};
        MG_TRY(lay_out(&dungeon, attempt, &level));
        bool last = attempt + 1 >= MG_MIN(MAX_ATTEMPTS, CELLS_FOR_ATTEMPTS / level.cell_count);
        bool flawed = !last && is_unusually_thin(algorithm, &level);
        if (!flawed && !last && attempt < MAX_ATTEMPTS / 2)
            MG_TRY(mg_exit_is_in_the_way(&level, &flawed));
        if (!flawed) {
            unsigned failed = 0;
            mg_status status = run_passes(&dungeon, &level, &failed);
            if (status == MG_OK)
                return publish(&level, algorithm->name, wants, map);
            if (status != MG_IMPOSSIBLE || last || pass_value(&dungeon, failed) > MOST_THINGS_BY_CHANCE)
                return status;
            if (failed == MG_PASS_VAULTS && level.size_varies && level.generation >= MG_GENERATION_2)
                spare_rock = more_spare_rock(&level);
        }
        mg_arena_rewind(arena, before);
    }
}

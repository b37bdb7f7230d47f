#include "dungeon/registry.h"

#include "dungeon/passes/passes.h"

#include <assert.h>

extern const mg_algorithm mg_algorithm_rooms;
extern const mg_algorithm mg_algorithm_bsp;
extern const mg_algorithm mg_algorithm_digger;
extern const mg_algorithm mg_algorithm_cave;
extern const mg_algorithm mg_algorithm_drunkard;
extern const mg_algorithm mg_algorithm_maze;
extern const mg_algorithm mg_algorithm_walk;
extern const mg_algorithm mg_algorithm_tree;
extern const mg_algorithm mg_algorithm_fixed;
extern const mg_algorithm mg_algorithm_jigsaw;
extern const mg_algorithm mg_algorithm_islands;
extern const mg_algorithm mg_algorithm_wfc;
extern const mg_algorithm mg_algorithm_graph;
extern const mg_algorithm mg_algorithm_building;

const mg_algorithm *const mg_algorithms[] = {
    &mg_algorithm_rooms,  &mg_algorithm_bsp,      &mg_algorithm_digger,
    &mg_algorithm_cave,   &mg_algorithm_drunkard, &mg_algorithm_maze,
    &mg_algorithm_walk,   &mg_algorithm_tree,     &mg_algorithm_fixed,
    &mg_algorithm_jigsaw, &mg_algorithm_islands,  &mg_algorithm_wfc,
    &mg_algorithm_graph,  &mg_algorithm_building, NULL,
};

enum { MAX_VAULTS = 10000, MAX_SECRETS = 10000, MAX_ENTITIES = 100000 };

const mg_pass mg_passes[] = {
    {MG_PASS_VAULTS, MG_INTEGER("vaults", 0, MAX_VAULTS, 0, "Prefabs from the pack to mix into the level."),
     mg_place_vaults},
    {MG_PASS_DOORS, MG_INTEGER("doors", 0, 100, 100, "Percent of room entrances that have a door."),
     mg_hang_doors},
    {MG_PASS_LOCKS, MG_INTEGER("locks", 0, MG_MAX_LOCKS, 0, "Locked doors, each with its own key."),
     mg_place_locks},
    {MG_PASS_SECRETS, MG_INTEGER("secrets", 0, MAX_SECRETS, 0, "Secret doors, to closets and short cuts."),
     mg_place_secrets},
    {MG_PASS_SHAPES,
     MG_INTEGER("shapes", 0, 100, 0,
                "Percent of rooms that are round, crossed, L-shaped, pillared or cave-like.",
                .since = MG_GENERATION_2),
     mg_shape_rooms},
    {MG_PASS_DECOR,
     MG_INTEGER("decor", 0, 100, 0,
                "How much of the pack's water, chasms, plants, furniture and lights to add.",
                .since = MG_GENERATION_2),
     mg_decorate},
    {MG_PASS_TREASURE,
     MG_INTEGER("treasure", 0, MAX_ENTITIES, 0, "Treasures in all. 0 leaves only what prefabs bring."),
     mg_place_treasure},
    {MG_PASS_MONSTERS,
     MG_INTEGER("monsters", 0, MAX_ENTITIES, 0, "Monsters in all. 0 leaves only what prefabs bring."),
     mg_place_monsters},
    {MG_PASS_TRAPS,
     MG_INTEGER("traps", 0, MAX_ENTITIES, 0, "Traps in all. 0 leaves only what prefabs bring."),
     mg_place_traps},
    {0},
};

const mg_param mg_any_size[MG_SIZE_PARAM_COUNT] = MG_SIZE_PARAMS(MG_MAX_SIDE);

static const mg_param corridor_width_param =
    MG_INTEGER("corridor_width", 1, MG_WIDEST_CORRIDOR, 1,
               "Cells across a corridor or a door. Rooms grow to fit.", .since = MG_GENERATION_2);
static const mg_param floor_param = MG_INTEGER(
    "floor", 1, INT32_MAX, 1, "Which floor to make. Each is a new level.", .since = MG_GENERATION_2);
static const mg_param floors_param =
    MG_INTEGER("floors", 0, INT32_MAX, 0,
               "How many floors there are; the last has no `next`. With 0, a dungeon is endless, and a "
               "building has the floors of its plan.",
               .since = MG_GENERATION_2);

const char *mg_algorithm_name(const mg_algorithm *algorithm)
{
    return algorithm->name;
}

const char *mg_algorithm_summary(const mg_algorithm *algorithm)
{
    return algorithm->summary;
}

bool mg_algorithm_is_drawn(const mg_algorithm *algorithm)
{
    return algorithm->drawn;
}

bool mg_algorithm_is_indoors(const mg_algorithm *algorithm)
{
    return algorithm->indoors;
}

unsigned mg_algorithm_version(const mg_algorithm *algorithm)
{
    return algorithm->version;
}

const char *mg_algorithm_pack(const mg_algorithm *algorithm)
{
    return algorithm->pack;
}

size_t mg_algorithm_params(const mg_algorithm *algorithm, const mg_param *params[MG_DUNGEON_MAX_PARAMS])
{
    size_t count = 0;
    for (size_t i = 0; algorithm->size && i < MG_SIZE_PARAM_COUNT; i++)
        params[count++] = &algorithm->size[i];
    for (size_t i = 0; i < algorithm->param_count; i++)
        params[count++] = &algorithm->params[i];
    for (const mg_pass *pass = mg_passes; pass->run; pass++)
        if (algorithm->passes & pass->bit)
            params[count++] = &pass->param;
    if (algorithm->wide_corridors)
        params[count++] = &corridor_width_param;
    if (!algorithm->size)
        params[count++] = &floor_param;
    params[count++] = &floors_param;
    assert(count <= MG_DUNGEON_MAX_PARAMS);
    return count;
}

mg_common_values mg_common_values_of(const mg_dungeon *dungeon)
{
    const mg_algorithm *algorithm = dungeon->algorithm;
    const int32_t *value = dungeon->values + (algorithm->size ? MG_SIZE_PARAM_COUNT : 0) +
                           algorithm->param_count + mg_count_bits(algorithm->passes);
    mg_common_values common;
    common.corridor_width = algorithm->wide_corridors ? *value++ : 1;
    common.floor = algorithm->size ? dungeon->values[MG_SIZE_FLOOR] : *value++;
    common.floors = *value || !algorithm->floor_count ? *value : algorithm->floor_count(dungeon);
    return common;
}

bool mg_dungeon_has_next(const mg_dungeon *dungeon)
{
    const mg_common_values common = mg_common_values_of(dungeon);
    return dungeon->generation >= MG_GENERATION_2 &&
           common.floor < (common.floors ? common.floors : INT32_MAX);
}

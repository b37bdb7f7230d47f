#include "dungeon/passes/spawner.h"

#include "base/numbers.h"

#include <strings.h>

static mg_status measure_steps(const mg_level *level, mg_spawner *spawner)
{
    spawner->steps = mg_level_distances(level, mg_cell_of(level, level->start));
    if (!spawner->steps)
        return mg_no_memory(level->error);
    for (mg_cell cell = 0; cell < level->cell_count; cell++)
        spawner->most_steps = MG_MAX(spawner->most_steps, spawner->steps[cell]);
    return MG_OK;
}

mg_status mg_spawner_open(mg_level *level)
{
    if (!level->spawns || level->spawner)
        return MG_OK;
    if (!level->spawns->of_a_pack)
        MG_TRY(mg_spawns_check_ground(level->spawns, level->legend, level->error));
    bool by_room = false;
    bool by_depth = false;
    for (int kind = 0; kind < MG_SPAWN_TABLES; kind++) {
        for (size_t i = 0; i < level->spawns->tables[kind].count; i++) {
            const mg_spawn *spawn = &level->spawns->tables[kind].entries[i];
            by_room |= spawn->rooms.count > 0;
            by_depth |= spawn->depth.low > 0 || spawn->depth.high < MG_SPAWN_MAX_DEPTH;
        }
    }
    mg_spawner *spawner = MG_ZEROED(level->arena, mg_spawner, 1);
    if (!spawner || (by_room && !(spawner->room_at = mg_level_map_rooms(level))))
        return mg_no_memory(level->error);
    level->spawner = spawner;
    return by_depth ? measure_steps(level, spawner) : MG_OK;
}

/* What an entry may be tied to. */
typedef struct {
    const char *room, *ground;
    int32_t depth;
} place;

static place place_at(const mg_level *level, mg_cell cell)
{
    const mg_spawner *spawner = level->spawner;
    place at = {"corridor", mg_is_open(level, cell) ? level->legend->entries[level->tiles[cell]].name : "",
                0};
    if (spawner->room_at && spawner->room_at[cell])
        at.room = mg_final_room_type(level, &level->rooms[spawner->room_at[cell] - 1]);
    if (spawner->most_steps > 0)
        at.depth =
            (int32_t)((int64_t)MG_MAX(spawner->steps[cell], 0) * MG_SPAWN_MAX_DEPTH / spawner->most_steps);
    return at;
}

static bool is_among(const char *name, mg_spawn_names allowed)
{
    for (size_t i = 0; i < allowed.count; i++)
        if ((name[0] | ' ') == (allowed.names[i][0] | ' ') && strcasecmp(name, allowed.names[i]) == 0)
            return true;
    return allowed.count == 0;
}

static bool is_within(int32_t value, mg_spawn_range range)
{
    return value >= range.low && value <= range.high;
}

static bool fits(const mg_level *level, const mg_spawn *spawn, const place *at)
{
    return is_within(level->floor, spawn->floors) && is_within(at->depth, spawn->depth) &&
           is_among(at->ground, spawn->ground) && is_among(at->room, spawn->rooms);
}

bool mg_spawn_fits(const mg_level *level, const mg_spawn *spawn, mg_cell cell)
{
    const place at = place_at(level, cell);
    return fits(level, spawn, &at);
}

const mg_spawn *mg_spawn_choose(mg_level *level, mg_spawn_kind kind, mg_cell cell)
{
    const mg_spawn_table *table = &level->spawns->tables[kind];
    const place at = place_at(level, cell);
    uint64_t sums[MG_SPAWNS_MAX]; /* Of the weights that fit, up to and including each entry. */
    uint64_t sum = 0;
    for (size_t i = 0; i < table->count; i++)
        sums[i] = sum += fits(level, &table->entries[i], &at) ? (uint64_t)table->entries[i].weight : 0;
    const uint64_t point = sum > 0 ? mg_rng_next(&level->rng) % sum : 0;
    for (size_t i = 0; i < table->count; i++)
        if (point < sums[i])
            return &table->entries[i];
    return NULL;
}

/* Spawn tables, which say what the monsters, traps and treasure passes place. */
#pragma once

#include "content/section.h"

enum { MG_SPAWNS_MAX = 256, MG_SPAWN_MAX_GROUP = 32, MG_SPAWN_MAX_DEPTH = 100 };

typedef enum { MG_SPAWN_MONSTERS, MG_SPAWN_TRAPS, MG_SPAWN_TREASURE, MG_SPAWN_TABLES } mg_spawn_kind;

/* Both included. */
typedef struct {
    int32_t low, high;
} mg_spawn_range;

/* In lower case. With none, anything will do. */
typedef struct {
    const char **names;
    size_t count;
} mg_spawn_names;

typedef struct {
    const char *type;
    const char *properties; /* The text of a JSON object, or NULL. */
    int32_t weight;         /* In thousandths. */
    mg_spawn_range floors, group;
    mg_spawn_range depth; /* Percent of the steps from the start to the farthest cell. */
    mg_spawn_names rooms; /* Their types, or "corridor". */
    mg_spawn_names ground;
} mg_spawn;

typedef struct {
    const mg_spawn *entries;
    size_t count;
} mg_spawn_table;

typedef struct mg_spawns {
    mg_spawn_table tables[MG_SPAWN_TABLES];
    bool of_a_pack; /* Their `ground` names the pack's tiles, which a level need not have. */
    uint64_t hash;
} mg_spawns;

/* Each reads a member of the entry, which may be absent. */
mg_spawn_range mg_spawn_range_read(const mg_node *entry, const char *key, int32_t min, int32_t max,
                                   mg_spawn_range usual);
mg_spawn_names mg_spawn_names_read(const mg_node *entry, const char *key, mg_arena *arena);

/* The section "spawns". Each table that a pack has takes the place of the one that it inherits. */
void mg_spawns_read(const mg_section *section);

/* From the body of a request. */
MG_MUST_USE mg_status mg_spawns_from_json(json_t *value, mg_arena *arena, const mg_spawns **spawns,
                                          mg_error *error);

/* Refuses a `ground` that names no walkable tile of the legend. */
MG_MUST_USE mg_status mg_spawns_check_ground(const mg_spawns *spawns, const mg_legend *legend,
                                             mg_error *error);

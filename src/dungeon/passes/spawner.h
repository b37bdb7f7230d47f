/* Chooses from a spawn table what stands on a cell. */
#pragma once

#include "content/spawns/spawns.h"
#include "dungeon/grid/level.h"

/* The grids that the level's tables need. It is made once the terrain is done, and shared by the passes. */
typedef struct mg_spawner {
    const int32_t *room_at; /* As mg_level_map_rooms gives. NULL if no entry is tied to rooms. */
    const int32_t *steps;   /* From the start. NULL if none is tied to depth. */
    int32_t most_steps;
} mg_spawner;

/* Gives the level its spawner, unless it has one or needs none. */
MG_MUST_USE mg_status mg_spawner_open(mg_level *level);

bool mg_spawn_fits(const mg_level *level, const mg_spawn *spawn, mg_cell cell);

/* By weight, among the entries that fit. NULL if none does. The level must have spawn tables. */
const mg_spawn *mg_spawn_choose(mg_level *level, mg_spawn_kind kind, mg_cell cell);

/* The plain type, such as "monster", becomes the entity's kind. */
static inline void mg_spawn_apply(const mg_spawn *spawn, mg_entity *entity)
{
    entity->kind = entity->type;
    entity->type = spawn->type;
    entity->properties = spawn->properties;
}

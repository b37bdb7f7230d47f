/* The entities of a window of the world. */
#pragma once

#include "map/id.h"
#include "world/raster/scene.h"

/* At a cell in ground coordinates. False if memory runs out. */
static inline bool mg_add_entity(mg_scene *scene, const char *type, const char *properties,
                                 const char *id_class, mg_position at)
{
    mg_map *map = scene->map;
    if (map->entity_count == scene->entity_capacity)
        map->entities = mg_arena_grow(scene->survey.work.arena, map->entities, map->entity_count,
                                      &scene->entity_capacity, sizeof *map->entities);
    if (!map->entities)
        return false;
    mg_entity *entity = &map->entities[map->entity_count++];
    *entity = (mg_entity){.type = type,
                          .x = at.x - scene->survey.origin.x,
                          .y = at.y - scene->survey.origin.y,
                          .room = -1,
                          .properties = properties};
    mg_id_format(entity->id, id_class, entity->x, entity->y);
    return true;
}

/* That the level keeps to what the user's content says: spawn tables, and the sockets of prefabs. */
#include "base/numbers.h"
#include "content/prefab/prefab.h"
#include "content/spawns/spawns.h"
#include "inspection.h"

#include <string.h>
#include <strings.h>

/* The steps from the start to each cell, as a percent of those to the farthest. 0 for a sealed cell. */
static const int32_t *measure_depths(const inspection *in)
{
    int32_t *steps = take(in, in->cell_count, sizeof *steps);
    int32_t *queue = take(in, in->cell_count, sizeof *queue);
    int32_t count = 1;
    queue[0] = cell_at(in, in->map->start.x, in->map->start.y);
    for (int32_t head = 0; head < count; head++) {
        for (int side = 0; side < 4; side++) {
            const int32_t next = neighbour(in, queue[head], side);
            if (next != NONE && next != queue[0] && in->walkable[next] && steps[next] == 0) {
                steps[next] = steps[queue[head]] + 1;
                queue[count++] = next;
            }
        }
    }
    const int32_t most = MG_MAX(steps[queue[count - 1]], 1);
    for (int32_t i = 0; i < count; i++)
        steps[queue[i]] = (int32_t)((int64_t)steps[queue[i]] * MG_SPAWN_MAX_DEPTH / most);
    return steps;
}

static bool allows_name(mg_spawn_names allowed, const char *name)
{
    bool found = allowed.count == 0;
    for (size_t i = 0; i < allowed.count; i++)
        found |= strcasecmp(allowed.names[i], name) == 0;
    return found;
}

static bool allows_value(mg_spawn_range range, int32_t value)
{
    return value >= range.low && value <= range.high;
}

static bool fits(const inspection *in, const mg_spawn *spawn, const mg_entity *entity, const int32_t *depths)
{
    const mg_map *map = in->map;
    const int32_t cell = cell_of_entity(in, entity);
    return spawn->weight > 0 && allows_value(spawn->floors, request_value(in->request, "floor")) &&
           allows_value(spawn->depth, depths[cell]) &&
           allows_name(spawn->rooms, entity->room == NONE ? "corridor" : map->rooms[entity->room].type) &&
           allows_name(spawn->ground, in->sealed[cell] ? "" : map->legend->entries[map->tiles[cell]].name);
}

const char *spawns_fault(const inspection *in)
{
    static const char *const kinds[MG_SPAWN_TABLES] = {
        [MG_SPAWN_MONSTERS] = "monster", [MG_SPAWN_TRAPS] = "trap", [MG_SPAWN_TREASURE] = "treasure"};
    const int32_t *depths = in->request->spawns ? measure_depths(in) : NULL;
    for (size_t i = 0; depths && i < in->map->entity_count * MG_SPAWN_TABLES; i++) {
        const mg_entity *entity = &in->map->entities[i / MG_SPAWN_TABLES];
        const mg_spawn_table *table = &in->request->spawns->tables[i % MG_SPAWN_TABLES];
        if (!is_of_kind(entity, kinds[i % MG_SPAWN_TABLES]))
            continue;
        bool any = false;
        bool own = false;
        for (size_t entry = 0; entry < table->count; entry++) {
            const mg_spawn *spawn = &table->entries[entry];
            const bool fitting = fits(in, spawn, entity, depths);
            any |= fitting;
            own |=
                fitting && strcmp(spawn->type, entity->type) == 0 && spawn->properties == entity->properties;
        }
        REQUIRE(!entity->kind || own, "an entity is where its entry does not allow");
        REQUIRE(entity->kind || entity->properties || !any, "an entity is plain, though an entry fits");
    }
    return NULL;
}

/* NULL unless the room is from a pack of the request's own. */
static const mg_prefab *prefab_of(const inspection *in, const mg_room *room)
{
    const mg_pack *pack = in->request->pack;
    if (!room->prefab || !request_has_own_pack(in->request))
        return NULL;
    for (int32_t i = 0; i < pack->prefab_count; i++)
        if (strcmp(room->prefab, pack->prefabs[i].file) == 0)
            return &pack->prefabs[i];
    return NULL;
}

bool is_drawn_floor(const inspection *in, const mg_room *room, int32_t cell)
{
    const mg_prefab *prefab = prefab_of(in, room);
    if (!prefab)
        return false;
    const mg_view view = mg_prefab_view(prefab, room->transform);
    const mg_point at = {cell % in->map->width - room->origin.x, cell / in->map->width - room->origin.y};
    return in->request->pack->symbols[mg_view_at(&view, at.x, at.y)].movement & MG_GROUND_LAYER;
}

bool has_drawn_start(const inspection *in)
{
    for (size_t i = 0; i < in->map->room_count; i++) {
        const mg_prefab *prefab = prefab_of(in, &in->map->rooms[i]);
        if (prefab && prefab->start != MG_NO_CELL && room_holds(&in->map->rooms[i], in->map->start))
            return true;
    }
    return false;
}

const char *sockets_fault(const inspection *in)
{
    const mg_pack *pack = in->request->pack;
    for (size_t i = 0; i < in->map->room_count; i++) {
        const mg_room *room = &in->map->rooms[i];
        const mg_prefab *prefab = prefab_of(in, room);
        if (!prefab)
            continue;
        const mg_view view = mg_prefab_view(prefab, room->transform);
        /* `tree` clears a way for a wide body anywhere in the box round the floor, which may take in the
         * edge. */
        const bool clears_box =
            strcmp(in->map->algo, "tree") == 0 && request_value(in->request, "corridor_width") > 1;
        bool sockets = false;
        bool breached = false;
        for (int32_t cell = 0; cell < view.width * view.height; cell++) {
            const mg_point at = {cell % view.width, cell / view.width};
            const mg_symbol_kind kind = pack->symbols[mg_view_at(&view, at.x, at.y)].kind;
            const bool outermost =
                at.x == 0 || at.y == 0 || at.x == view.width - 1 || at.y == view.height - 1;
            sockets |= kind == MG_SYMBOL_SOCKET;
            const mg_point placed = {room->origin.x + at.x, room->origin.y + at.y};
            breached |= outermost && kind == MG_SYMBOL_BUILDING &&
                        !(clears_box && room_holds(room, placed)) &&
                        in->walkable[cell_at(in, placed.x, placed.y)];
        }
        REQUIRE(!sockets || !breached, "a room with sockets is entered through its wall");
    }
    return NULL;
}

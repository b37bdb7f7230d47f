#include "base/numbers.h"
#include "inspection.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *take(const inspection *in, size_t count, size_t size)
{
    void *memory = mg_arena_zeroed(in->scratch, count, size);
    if (!memory)
        abort();
    return memory;
}

int32_t cell_at(const inspection *in, int32_t x, int32_t y)
{
    return x < 0 || y < 0 || x >= in->map->width || y >= in->map->height ? NONE : y * in->map->width + x;
}

int32_t neighbour(const inspection *in, int32_t cell, int side)
{
    return cell_at(in, cell % in->map->width + (side == 1) - (side == 3),
                   cell / in->map->width + (side == 2) - (side == 0));
}

int32_t label_regions(const inspection *in, const bool *open, int32_t *labels)
{
    mg_arena_mark before = mg_arena_here(in->scratch);
    int32_t *stack = take(in, in->cell_count, sizeof *stack);
    memset(labels, NONE, in->cell_count * sizeof *labels);
    int32_t count = 0;
    for (int32_t first = 0; first < in->cell_count; first++) {
        if (!open[first] || labels[first] != NONE)
            continue;
        labels[first] = count;
        stack[0] = first;
        for (int32_t depth = 1; depth > 0;) {
            int32_t cell = stack[--depth];
            for (int side = 0; side < 4; side++) {
                int32_t next = neighbour(in, cell, side);
                if (next != NONE && open[next] && labels[next] == NONE) {
                    labels[next] = count;
                    stack[depth++] = next;
                }
            }
        }
        count++;
    }
    mg_arena_rewind(in->scratch, before);
    return count;
}

bool is_of_kind(const mg_entity *entity, const char *kind)
{
    return strcmp(entity->kind ? entity->kind : entity->type, kind) == 0;
}

static int32_t steps_between(int32_t x, int32_t y, mg_point point)
{
    return abs(x - point.x) + abs(y - point.y);
}

static const char *sealed_fault(const inspection *in)
{
    const mg_map *map = in->map;
    REQUIRE(map->sealed_count == 0 || request_has_own_pack(in->request), "a built-in pack has sealed cells");
    for (size_t i = 0; i < map->sealed_count; i++) {
        int32_t cell = cell_at(in, map->sealed[i].x, map->sealed[i].y);
        REQUIRE(cell != NONE && in->walkable[cell], "a sealed cell is not floor, or is listed twice");
        in->walkable[cell] = false;
        in->sealed[cell] = true;
    }
    for (int32_t cell = 0; cell < in->cell_count; cell++)
        for (int side = 0; side < 4 && in->sealed[cell]; side++)
            REQUIRE(neighbour(in, cell, side) == NONE || !in->walkable[neighbour(in, cell, side)],
                    "a sealed cell can be reached");
    return NULL;
}

static const char *ground_fault(const inspection *in)
{
    const mg_map *map = in->map;
    int32_t floor = 0;
    for (int32_t cell = 0; cell < in->cell_count; cell++) {
        REQUIRE(map->tiles[cell] < map->legend->count, "a tile is not in the legend");
        in->walkable[cell] = map->legend->entries[map->tiles[cell]].movement & 1;
        floor += in->walkable[cell];
        for (int side = 0; side < 4 && in->walkable[cell] && !in->drawn; side++)
            REQUIRE(neighbour(in, cell, side) != NONE, "floor touches the edge");
    }
    const char *fault = sealed_fault(in);
    REQUIRE(!fault, fault);
    REQUIRE(label_regions(in, in->walkable, take(in, in->cell_count, sizeof(int32_t))) == 1,
            "the floor is not one region");
    REQUIRE(!request_is_default(in->request) || floor * 100 > in->cell_count * 15, "not over 15% floor");

    int32_t start = cell_at(in, map->start.x, map->start.y);
    int32_t exit = cell_at(in, map->exit.x, map->exit.y);
    REQUIRE(start != NONE && exit != NONE && in->walkable[start] && in->walkable[exit],
            "the stairs are not on floor");
    REQUIRE(start != exit, "the start is the exit");
    REQUIRE(in->drawn || (map->tiles[start] == MG_TILE_START && map->tiles[exit] == MG_TILE_EXIT),
            "the stairs are not drawn");
    int32_t width = request_value(in->request, "width");
    int32_t height = request_value(in->request, "height");
    if (width != NONE) {
        REQUIRE(map->width == width && map->height == height, "not the size asked for");
        REQUIRE(4 * steps_between(map->start.x, map->start.y, map->exit) >= MG_MAX(width, height),
                "the exit is near the start");
    }
    return NULL;
}

static const char *entities_fault(const inspection *in)
{
    static const char *const kinds[][2] = {
        {"monster", "monsters"}, {"trap", "traps"}, {"treasure", "treasure"}};
    const mg_map *map = in->map;
    const mg_entity *const end = map->entity_count ? map->entities + map->entity_count : map->entities;
    bool *taken = take(in, in->cell_count, sizeof *taken);
    taken[cell_at(in, map->start.x, map->start.y)] = taken[cell_at(in, map->exit.x, map->exit.y)] = true;
    for (const mg_entity *e = map->entities; e != end; e++) {
        int32_t cell = cell_of_entity(in, e);
        REQUIRE(cell != NONE && (in->walkable[cell] || in->sealed[cell]), "an entity is in a wall");
        REQUIRE(map->legend->entries[map->tiles[cell]].kind != MG_CELL_DOOR, "an entity is in a door");
        REQUIRE(!taken[cell], "an entity shares its cell");
        taken[cell] = true;
        char id[MG_ID_SIZE];
        snprintf(id, sizeof id, "f%d_%d", request_value(in->request, "floor"), cell);
        REQUIRE(strcmp(e->id, in->request->generation == MG_GENERATION_1 ? "" : id) == 0,
                "an entity has a wrong id");
    }
    for (const mg_entity *e = map->entities; e != end && !in->drawn; e++) {
        if (strcmp(e->type, "key") == 0)
            continue;
        const mg_point at = {(int32_t)e->x, (int32_t)e->y};
        REQUIRE(steps_between(at.x, at.y, map->start) >= 5, "an entity is near the start");
        for (int32_t i = 0; i < 9; i++)
            REQUIRE(i == 4 || !taken[cell_at(in, at.x + i % 3 - 1, at.y + i / 3 - 1)], "two entities touch");
    }
    for (size_t kind = 0; kind < MG_COUNT(kinds); kind++) {
        int32_t count = 0;
        for (const mg_entity *e = map->entities; e != end; e++)
            count += is_of_kind(e, kinds[kind][0]);
        int32_t asked = request_value(in->request, kinds[kind][1]);
        REQUIRE(count == asked || (in->drawn && asked <= 0), "not as many entities as asked for");
    }
    return NULL;
}

const char *level_fault(const mg_dungeon *request, const mg_map *map, mg_arena *scratch)
{
    static const char *(*const checks[])(const inspection *) = {ground_fault, entities_fault, doors_fault,
                                                                rooms_fault,  ways_fault,     graph_fault,
                                                                spawns_fault, sockets_fault};
    inspection in = {request, map, scratch, map->width * map->height, mg_dungeon_uses_pack(request),
                     NULL,    NULL};
    in.sealed = take(&in, in.cell_count, sizeof *in.sealed);
    in.walkable = take(&in, in.cell_count, sizeof *in.walkable);
    if (mg_algorithm_is_indoors(request->algorithm))
        return building_fault(&in);
    const char *fault = NULL;
    for (size_t i = 0; i < MG_COUNT(checks) && !fault; i++)
        fault = checks[i](&in);
    return fault;
}

void judge(const mg_dungeon *request, mg_arena *arena, verdict *result)
{
    mg_arena_rewind(arena, (mg_arena_mark){0});
    result->error.detail[0] = '\0';
    result->status = mg_dungeon_generate(request, MG_WANT_LISTS, arena, &result->map, &result->error);
    if (result->status == MG_OK)
        result->fault = level_fault(request, &result->map, arena);
    else if (result->status != MG_IMPOSSIBLE || request_is_default(request) || !result->error.detail[0] ||
             (strstr(result->error.detail, "cannot get to every room") && !request_has_own_pack(request)))
        result->fault = result->error.detail;
    else
        result->fault = NULL;
}

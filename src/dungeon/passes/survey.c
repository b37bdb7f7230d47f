/* Reads links, doors and distances off the tiles. Each walkable cell belongs to the room nearest on foot, and
 * two rooms are linked where their cells touch. So a link is always a way that crosses no third room, and a
 * corridor that serves many rooms gives a number of links in step with them, not with their square. */
#include "dungeon/passes/passes.h"
#include "dungeon/scan.h"

#include <string.h>

enum { NO_ROOM = -1, NO_LINK = -1 };

/* One end of a link, in its room's list. */
typedef struct {
    int32_t other, next;
} link_end;

/* A cell next to one of another room's. */
typedef struct {
    mg_cell cell;
    int32_t beyond;
} border;

typedef struct {
    const mg_level *level;
    int32_t *owners; /* For each cell. Those outside the rooms are marked as seen. */
    mg_cell *queue;
    int32_t queued;
    int32_t *first_end; /* For each room. */
    link_end *ends;     /* Two for each link. */
    border *borders;
    size_t end_count, end_capacity, border_count, border_capacity;
} survey;

static mg_status add_end(survey *s, int32_t room, int32_t other)
{
    s->ends = mg_arena_grow(s->level->arena, s->ends, s->end_count, &s->end_capacity, sizeof *s->ends);
    if (!s->ends)
        return mg_no_memory(s->level->error);
    s->ends[s->end_count] = (link_end){other, s->first_end[room]};
    s->first_end[room] = (int32_t)s->end_count++;
    return MG_OK;
}

static mg_status link_rooms(survey *s, int32_t a, int32_t b)
{
    /* Both lists are read in step, so a room with very many links costs no more than its neighbour. */
    for (int32_t i = s->first_end[a], j = s->first_end[b]; i != NO_LINK && j != NO_LINK;
         i = s->ends[i].next, j = s->ends[j].next)
        if (s->ends[i].other == b || s->ends[j].other == a)
            return MG_OK;
    MG_TRY(add_end(s, a > b ? a : b, a > b ? b : a));
    return add_end(s, a > b ? b : a, a > b ? a : b);
}

static mg_status meet(survey *s, mg_cell cell, int32_t beyond)
{
    s->borders =
        mg_arena_grow(s->level->arena, s->borders, s->border_count, &s->border_capacity, sizeof *s->borders);
    if (!s->borders)
        return mg_no_memory(s->level->error);
    s->borders[s->border_count++] = (border){cell, beyond};
    return link_rooms(s, s->owners[cell], beyond);
}

/* Both cells are walkable. */
static inline mg_status step_into(survey *s, mg_cell from, mg_cell cell)
{
    if (s->owners[cell] != NO_ROOM)
        return s->owners[cell] == s->owners[from] ? MG_OK : meet(s, from, s->owners[cell]);
    s->owners[cell] = s->owners[from];
    s->queue[s->queued++] = cell;
    s->level->marks[cell] |= MG_MARK_SEEN;
    return MG_OK;
}

static mg_status leave_side(survey *s, mg_cell first, int32_t length, int direction)
{
    const mg_level *level = s->level;
    int32_t out = level->steps[direction];
    int32_t along = direction == MG_UP || direction == MG_DOWN ? 1 : level->stride;
    for (mg_cell cell = first; length--; cell += along)
        if (mg_is_open(level, cell + out) && mg_is_open(level, cell))
            MG_TRY(step_into(s, cell, cell + out));
    return MG_OK;
}

static mg_status leave_room(survey *s, int32_t id)
{
    const mg_room *room = &s->level->rooms[id];
    mg_cell corner = mg_cell_at(s->level, room->x, room->y);
    MG_TRY(leave_side(s, corner, room->width, MG_UP));
    MG_TRY(leave_side(s, corner + room->width - 1, room->height, MG_RIGHT));
    MG_TRY(leave_side(s, corner + (room->height - 1) * s->level->stride, room->width, MG_DOWN));
    return leave_side(s, corner, room->height, MG_LEFT);
}

static mg_status share_out_cells(survey *s)
{
    const mg_level *level = s->level;
    const int32_t room_count = (int32_t)level->room_count;
    memset(s->owners, NO_ROOM, level->cell_count * sizeof *s->owners);
    for (int32_t id = 0; id < room_count; id++) {
        const mg_room room = level->rooms[id];
        s->first_end[id] = NO_LINK;
        for (int32_t y = room.y; y < room.y + room.height; y++) {
            int32_t *row = s->owners + mg_cell_at(level, room.x, y);
            for (int32_t x = 0; x < room.width; x++)
                row[x] = id;
        }
    }
    for (int32_t id = 0; id < room_count; id++)
        MG_TRY(leave_room(s, id));
    for (int32_t head = 0; head < s->queued; head++)
        for (unsigned sides = mg_sides_with(level, s->queue[head], MG_TRAIT_OPEN); sides; sides &= sides - 1)
            MG_TRY(step_into(s, s->queue[head], s->queue[head] + level->steps[__builtin_ctz(sides)]));
    return MG_OK;
}

static void describe_rooms(const survey *s)
{
    const mg_level *level = s->level;
    mg_room *rooms = level->rooms;
    for (mg_room *room = rooms; room < rooms + level->room_count; room++) {
        room->distance = -1;
        if (mg_rect_holds(mg_room_rect(room), level->start))
            room->type = "start";
        else if (mg_rect_holds(mg_room_rect(room), level->exit))
            room->type = "exit";
    }
    int32_t *queue = s->queue;
    queue[0] = s->owners[mg_cell_of(level, level->start)];
    if (queue[0] == NO_ROOM)
        return;
    rooms[queue[0]].distance = 0;
    for (int32_t head = 0, tail = 1; head < tail; head++) {
        for (int32_t end = s->first_end[queue[head]]; end != NO_LINK; end = s->ends[end].next) {
            int32_t other = s->ends[end].other;
            if (rooms[other].distance < 0) {
                rooms[other].distance = rooms[queue[head]].distance + 1;
                queue[tail++] = other;
            }
        }
    }
}

static mg_door describe_door(const mg_level *level, mg_cell cell)
{
    mg_point point = mg_point_of(level, cell);
    mg_door door = {point.x, point.y, 0, {NO_ROOM, NO_ROOM}, level->tiles[cell] == MG_TILE_SECRET_DOOR};
    for (int32_t i = 0; i < level->lock_count && level->tiles[cell] == MG_TILE_LOCKED_DOOR; i++)
        if (level->locks[i] == cell)
            door.key = i + 1;
    return door;
}

static mg_status list_doors(const mg_level *level, mg_map *map)
{
    size_t capacity = 0;
    mg_search doors = mg_search_tiles(level, MG_TRAIT_DOOR);
    for (mg_cell cell = 0; mg_search_next(&doors, &cell);) {
        map->doors = mg_arena_grow(level->arena, map->doors, map->door_count, &capacity, sizeof(mg_door));
        if (!map->doors)
            return mg_no_memory(level->error);
        map->doors[map->door_count++] = describe_door(level, cell);
    }
    return MG_OK;
}

static void hand_over(survey *s, mg_cell cell, int32_t room)
{
    if (s->level->marks[cell] & MG_MARK_SEEN) {
        s->level->marks[cell] &= (uint8_t)~MG_MARK_SEEN;
        s->owners[cell] = room;
        s->queue[s->queued++] = cell;
    }
}

/* A door joins its own room to the one across the nearest border, which is found by spreading back from the
 * borders through the corridors. */
static void name_rooms_of_doors(survey *s, mg_door *doors, size_t count)
{
    const mg_level *level = s->level;
    for (size_t i = 0; i < count; i++) {
        mg_cell cell = mg_cell_at(level, doors[i].x, doors[i].y);
        doors[i].rooms[0] = s->owners[cell];
        level->marks[cell] |= MG_MARK_SEEN;
    }
    s->queued = 0;
    for (size_t i = 0; i < s->border_count; i++)
        hand_over(s, s->borders[i].cell, s->borders[i].beyond);
    for (int32_t head = 0; head < s->queued; head++)
        for (int direction = 0; direction < MG_DIRECTIONS; direction++)
            hand_over(s, s->queue[head] + level->steps[direction], s->owners[s->queue[head]]);
    for (size_t i = 0; i < count; i++) {
        int32_t beyond = s->owners[mg_cell_at(level, doors[i].x, doors[i].y)];
        doors[i].rooms[1] = beyond == doors[i].rooms[0] ? NO_ROOM : beyond;
    }
}

static mg_status list_rooms_and_links(survey *s, mg_map *map)
{
    const mg_level *level = s->level;
    s->owners = MG_TAKE(level->arena, int32_t, level->cell_count);
    s->queue = MG_TAKE(level->arena, mg_cell, level->cell_count);
    s->first_end = MG_TAKE(level->arena, int32_t, level->room_count);
    s->ends = mg_arena_grow(level->arena, NULL, 0, &s->end_capacity, sizeof *s->ends);
    if (!s->owners || !s->queue || !s->first_end || !s->ends)
        return mg_no_memory(level->error);
    MG_TRY(share_out_cells(s));
    describe_rooms(s);
    map->rooms = level->rooms;
    map->room_count = level->room_count;
    map->link_count = s->end_count / 2;
    map->links = MG_TAKE(level->arena, mg_link, map->link_count);
    if (!map->links)
        return mg_no_memory(level->error);
    for (size_t i = 0; i < map->link_count; i++)
        map->links[i] = (mg_link){s->ends[2 * i].other, s->ends[2 * i + 1].other};
    return MG_OK;
}

mg_status mg_survey(const mg_level *level, mg_map *map)
{
    MG_TRY(list_doors(level, map));
    if (level->room_count == 0)
        return MG_OK;
    survey s = {.level = level};
    MG_TRY(list_rooms_and_links(&s, map));
    name_rooms_of_doors(&s, map->doors, map->door_count);
    return MG_OK;
}

/* Reads links, doors and distances off the tiles. Each walkable cell belongs to the room nearest on foot, and
 * two rooms are linked where their cells touch. So a link is always a way that crosses no third room, and a
 * corridor that serves many rooms gives a number of links in step with them, not with their square. */
#include "dungeon/passes/passes.h"

#include <string.h>

enum { NO_ROOM = -1, NO_LINK = -1 };

/* One end of a link, in its room's list. */
typedef struct {
    int32_t other, next;
} link_end;

typedef struct {
    const mg_level *level;
    int32_t *owners; /* For each cell. */
    mg_cell *queue;
    int32_t queued;
    int32_t *first_end; /* For each room. */
    link_end *ends;     /* Two for each link. */
    size_t end_count, end_capacity;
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

static mg_status step_into(survey *s, int32_t room, mg_cell cell)
{
    if (!mg_is_open(s->level, cell) || s->owners[cell] == room)
        return MG_OK;
    if (s->owners[cell] != NO_ROOM)
        return link_rooms(s, room, s->owners[cell]);
    s->owners[cell] = room;
    s->queue[s->queued++] = cell;
    return MG_OK;
}

static mg_status leave_side(survey *s, int32_t room, mg_cell first, int32_t length, int direction)
{
    const mg_level *level = s->level;
    int32_t out = level->steps[direction];
    int32_t along = direction == MG_UP || direction == MG_DOWN ? 1 : level->stride;
    for (mg_cell cell = first; length--; cell += along)
        if (mg_is_open(level, cell + out) && mg_is_open(level, cell))
            MG_TRY(step_into(s, room, cell + out));
    return MG_OK;
}

static mg_status leave_room(survey *s, int32_t id)
{
    const mg_room *room = &s->level->rooms[id];
    mg_cell corner = mg_cell_at(s->level, room->x, room->y);
    MG_TRY(leave_side(s, id, corner, room->width, MG_UP));
    MG_TRY(leave_side(s, id, corner + room->width - 1, room->height, MG_RIGHT));
    MG_TRY(leave_side(s, id, corner + (room->height - 1) * s->level->stride, room->width, MG_DOWN));
    return leave_side(s, id, corner, room->height, MG_LEFT);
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
        for (int direction = 0; direction < MG_DIRECTIONS; direction++)
            MG_TRY(step_into(s, s->owners[s->queue[head]], s->queue[head] + level->steps[direction]));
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

/* The first other room's cell that is reached by walking out through the door, or NO_ROOM. The cells walked
 * are struck off, so that all the doors together walk the level once. */
static int32_t room_beyond(const survey *s, mg_cell door, uint8_t *walked)
{
    const mg_level *level = s->level;
    const int32_t room = s->owners[door];
    const mg_rect inside = mg_room_rect(&level->rooms[room]);
    s->queue[0] = door;
    walked[door] = true;
    int32_t found = NO_ROOM;
    int32_t tail = 1;
    for (int32_t head = 0; head < tail && found == NO_ROOM; head++) {
        for (int direction = 0; direction < MG_DIRECTIONS; direction++) {
            mg_cell next = s->queue[head] + level->steps[direction];
            if (!mg_is_open(level, next))
                continue;
            if (s->owners[next] != room) {
                found = s->owners[next];
            } else if (!walked[next] && !mg_rect_holds(inside, mg_point_of(level, next))) {
                walked[next] = true;
                s->queue[tail++] = next;
            }
        }
    }
    for (int32_t i = 0; i < tail && found != NO_ROOM; i++)
        walked[s->queue[i]] = false;
    return found;
}

static mg_door describe_door(const survey *s, mg_cell cell, uint8_t *walked)
{
    const mg_level *level = s->level;
    mg_point point = mg_point_of(level, cell);
    mg_door door = {point.x, point.y, 0, {NO_ROOM, NO_ROOM}, level->tiles[cell] == MG_TILE_SECRET_DOOR};
    for (int32_t i = 0; i < level->lock_count && level->tiles[cell] == MG_TILE_LOCKED_DOOR; i++)
        if (level->locks[i] == cell)
            door.key = i + 1;
    if (s->owners && s->owners[cell] != NO_ROOM) {
        door.rooms[0] = s->owners[cell];
        door.rooms[1] = room_beyond(s, cell, walked);
    }
    return door;
}

static mg_status list_doors(const survey *s, mg_map *map)
{
    const mg_level *level = s->level;
    uint8_t *walked = MG_ZEROED(level->arena, uint8_t, s->owners ? level->cell_count : 0);
    if (!walked)
        return mg_no_memory(level->error);
    size_t capacity = 0;
    for (mg_cell cell = 0; cell < level->cell_count; cell++) {
        if (!mg_is(level, cell, MG_TRAIT_DOOR))
            continue;
        map->doors = mg_arena_grow(level->arena, map->doors, map->door_count, &capacity, sizeof(mg_door));
        if (!map->doors)
            return mg_no_memory(level->error);
        map->doors[map->door_count++] = describe_door(s, cell, walked);
    }
    return MG_OK;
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
    survey s = {.level = level};
    if (level->room_count > 0)
        MG_TRY(list_rooms_and_links(&s, map));
    return list_doors(&s, map);
}

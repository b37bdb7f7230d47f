/* Reads links, doors and distances off the tiles. Each walkable cell belongs to the room nearest on foot, and
 * two rooms are linked where their cells touch. So a link is always a way that crosses no third room, and a
 * corridor that serves many rooms gives a number of links in step with them, not with their square. */
#include "base/numbers.h"
#include "dungeon/grid/doorway.h"
#include "dungeon/grid/scan.h"
#include "dungeon/passes/passes.h"
#include "map/id.h"

#include <limits.h>
#include <string.h>

enum { NO_ROOM = -1, NO_LINK = -1 };
/* The owner of a door inside a room, which a spread may come to but not pass: other corridors lie behind. */
enum { LAST_STOP = -2 };
enum { FRONT_CELLS = 4096, STEPS_A_TURN = 8, LOOK_AHEAD = 6, CELLS_IN_CACHE = 1 << 18 };

/* One end of a link, in its room's list. */
typedef struct {
    int32_t other, next;
} link_end;

/* A cell next to one of another room's. */
typedef struct {
    mg_cell cell;
    int32_t beyond;
} border;

/* A stretch of the queue. */
typedef struct {
    int32_t first, end;
} front;

typedef struct {
    const mg_level *level;
    int32_t *owners; /* For each cell. Those outside the rooms are marked as seen. */
    mg_cell *queue;
    int32_t queued;
    front *fronts;
    int32_t *first_end; /* For each room. */
    link_end *ends;     /* Two for each link. */
    border *borders;
    size_t end_count, end_capacity, border_count, border_capacity;
} lister;

/* Spreads breadth first from the cells queued. One front across a large level would drag all of it through
 * the cache at every step, so the queue is cut into fronts that take turns at a few steps each. */
static mg_status spread(lister *s, mg_status (*advance)(lister *s, front cells))
{
    int32_t count = 0;
    for (int32_t first = 0; first < s->queued; first += FRONT_CELLS)
        s->fronts[count++] = (front){first, MG_MIN(first + FRONT_CELLS, s->queued)};
    while (count > 0) {
        int32_t alive = 0;
        for (int32_t i = 0; i < count; i++) {
            front cells = s->fronts[i];
            for (int step = 0; step < STEPS_A_TURN && cells.first < cells.end; step++) {
                int32_t first = s->queued;
                MG_TRY(advance(s, cells));
                cells = (front){first, s->queued};
            }
            if (cells.first < cells.end)
                s->fronts[alive++] = cells;
        }
        count = alive;
    }
    return MG_OK;
}

/* A large level is not in the cache, and branches that cannot be predicted keep the processor from reading
 * ahead. */
MG_INLINE void prefetch_column(const lister *s, mg_cell top, int32_t rows)
{
    for (mg_cell cell = top; rows > 0; rows--, cell += s->level->stride) {
        MG_PREFETCH(s->owners + cell);
        MG_PREFETCH(s->level->tiles + cell);
        MG_PREFETCH(s->level->marks + cell);
    }
}

MG_INLINE void prefetch_queue(const lister *s, int32_t index, int32_t queued)
{
    if (s->level->cell_count > CELLS_IN_CACHE && index + LOOK_AHEAD < queued)
        prefetch_column(s, s->queue[index + LOOK_AHEAD] - s->level->stride, 3);
}

MG_INLINE void prefetch_room(const lister *s, size_t id)
{
    if (s->level->cell_count <= CELLS_IN_CACHE || id + LOOK_AHEAD >= s->level->room_count)
        return;
    const mg_room *room = &s->level->rooms[id + LOOK_AHEAD];
    prefetch_column(s, mg_cell_at(s->level, room->x + room->width, room->y - 1), room->height + 2);
    prefetch_column(s, mg_cell_at(s->level, room->x - 1, room->y - 1), room->height + 2);
}

static mg_status add_end(lister *s, int32_t room, int32_t other)
{
    if (s->end_count == s->end_capacity)
        s->ends = mg_arena_grow(s->level->arena, s->ends, s->end_count, &s->end_capacity, sizeof *s->ends);
    if (!s->ends)
        return mg_no_memory(s->level->error);
    s->ends[s->end_count] = (link_end){other, s->first_end[room]};
    s->first_end[room] = (int32_t)s->end_count++;
    return MG_OK;
}

static mg_status link_rooms(lister *s, int32_t a, int32_t b)
{
    /* Both lists are read in step, so a room with very many links costs no more than its neighbour. */
    for (int32_t i = s->first_end[a], j = s->first_end[b]; i != NO_LINK && j != NO_LINK;
         i = s->ends[i].next, j = s->ends[j].next)
        if (s->ends[i].other == b || s->ends[j].other == a)
            return MG_OK;
    MG_TRY(add_end(s, a > b ? a : b, a > b ? b : a));
    return add_end(s, a > b ? b : a, a > b ? a : b);
}

static mg_status meet(lister *s, mg_cell cell, int32_t beyond)
{
    if (s->border_count == s->border_capacity)
        s->borders = mg_arena_grow(s->level->arena, s->borders, s->border_count, &s->border_capacity,
                                   sizeof *s->borders);
    if (!s->borders)
        return mg_no_memory(s->level->error);
    s->borders[s->border_count++] = (border){cell, beyond};
    return link_rooms(s, s->owners[cell], beyond);
}

/* The low bit of each of eight tiles, the first lowest, if it is not plain wall. */
static uint64_t find_not_wall(const uint8_t *tiles)
{
    return mg_nonzero_bytes(mg_load_cells(tiles));
}

static inline mg_status try_leaving(lister *s, mg_cell from, mg_cell to)
{
    if (!mg_is_open(s->level, from) || !mg_is_open(s->level, to))
        return MG_OK;
    if (s->owners[to] != NO_ROOM)
        return s->owners[to] == s->owners[from] ? MG_OK : meet(s, from, s->owners[to]);
    s->owners[to] = s->owners[from];
    s->queue[s->queued++] = to;
    s->level->marks[to] |= MG_MARK_SEEN;
    return MG_OK;
}

/* Nearly all that lies round a room is wall, so each of these two first finds what is not, with no branch. */
static mg_status leave_north_and_south(lister *s, const mg_room *room)
{
    const int32_t stride = s->level->stride;
    const mg_cell corner = mg_cell_at(s->level, room->x, room->y);
    const mg_cell beyond[] = {corner - stride, corner + room->height * stride};
    for (int32_t x = 0; x < room->width; x += MG_TILES_A_WORD) {
        const uint8_t *tiles = s->level->tiles + x;
        uint64_t found = find_not_wall(tiles + beyond[0]) | find_not_wall(tiles + beyond[1]) << 1;
        found &= UINT64_MAX >> CHAR_BIT * MG_MAX(x + MG_TILES_A_WORD - room->width, 0);
        for (; found; found &= found - 1) {
            const int south = mg_lowest_bit(found) % CHAR_BIT;
            const mg_cell to = beyond[south] + x + mg_lowest_bit(found) / CHAR_BIT;
            MG_TRY(try_leaving(s, to + stride - 2 * south * stride, to));
        }
    }
    return MG_OK;
}

static mg_status leave_west_and_east(lister *s, const mg_room *room)
{
    enum { ROWS_A_WORD = 32 };
    const int32_t stride = s->level->stride;
    const int32_t across = room->width + 1;
    for (int32_t y = 0; y < room->height; y += ROWS_A_WORD) {
        const mg_cell west = mg_cell_at(s->level, room->x - 1, room->y + y);
        uint64_t found = 0;
        for (const uint8_t *top = s->level->tiles + west,
                           *row = top + MG_MIN(room->height - y, ROWS_A_WORD) * stride;
             row > top;) {
            row -= stride;
            found = found << 2 | (row[0] != MG_TILE_WALL) | (unsigned)(row[across] != MG_TILE_WALL) << 1;
        }
        for (; found; found &= found - 1) {
            const int east = mg_lowest_bit(found) % 2;
            const mg_cell to = west + mg_lowest_bit(found) / 2 * stride + east * across;
            MG_TRY(try_leaving(s, to + 1 - 2 * east, to));
        }
    }
    return MG_OK;
}

static mg_status claim_neighbours(lister *s, front cells)
{
    /* Copies, which stores to the grids cannot be thought to change. */
    const int32_t steps[MG_DIRECTIONS] = {-s->level->stride, 1, s->level->stride, -1};
    const uint8_t *tiles = s->level->tiles;
    const uint8_t *traits = s->level->traits;
    uint8_t *marks = s->level->marks;
    int32_t *owners = s->owners;
    mg_cell *queue = s->queue;
    int32_t queued = s->queued;
    for (int32_t i = cells.first; i < cells.end; i++) {
        prefetch_queue(s, i, queued);
        const mg_cell cell = queue[i];
        const int32_t owner = owners[cell];
        unsigned foreign = 0;
        for (int direction = 0; direction < MG_DIRECTIONS; direction++) {
            const mg_cell next = cell + steps[direction];
            foreign |= (traits[tiles[next]] & MG_TRAIT_OPEN & (owners[next] != owner)) << direction;
        }
        for (; foreign; foreign &= foreign - 1) {
            const mg_cell next = cell + steps[mg_lowest_bit(foreign)];
            if (owners[next] != NO_ROOM) {
                MG_TRY(meet(s, cell, owners[next]));
                continue;
            }
            owners[next] = owner;
            queue[queued++] = next;
            marks[next] |= MG_MARK_SEEN;
        }
    }
    s->queued = queued;
    return MG_OK;
}

static mg_status share_out_cells(lister *s)
{
    const mg_level *level = s->level;
    const int32_t room_count = (int32_t)level->room_count;
    memset(s->owners, NO_ROOM, level->cell_count * sizeof *s->owners);
    for (int32_t id = 0; id < room_count; id++) {
        s->first_end[id] = NO_LINK;
        prefetch_room(s, id);
        mg_level_number(level, s->owners, mg_room_patch(&level->rooms[id]), id);
    }
    for (int32_t id = 0; id < room_count; id++) {
        prefetch_room(s, id);
        MG_TRY(leave_north_and_south(s, &level->rooms[id]));
        MG_TRY(leave_west_and_east(s, &level->rooms[id]));
    }
    return spread(s, claim_neighbours);
}

static void describe_rooms(const lister *s)
{
    const mg_level *level = s->level;
    mg_room *rooms = level->rooms;
    for (mg_room *room = rooms; room < rooms + level->room_count; room++) {
        room->distance = -1;
        room->type = mg_final_room_type(level, room);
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

static mg_door describe_door(const mg_level *level, mg_line line)
{
    const mg_cell cell = line.first;
    const mg_point point = mg_point_of(level, cell);
    mg_door door = {.x = point.x,
                    .y = point.y,
                    .rooms = {NO_ROOM, NO_ROOM},
                    .secret = level->tiles[cell] == MG_TILE_SECRET_DOOR,
                    .width = line.step == 1 ? line.length : 1,
                    .height = line.step == 1 ? 1 : line.length};
    for (int32_t i = 0; i < level->lock_count && level->tiles[cell] == MG_TILE_LOCKED_DOOR; i++)
        if (level->locks[i] == cell)
            door.key = i + 1;
    for (size_t i = 0; i < level->designed_door_count; i++) {
        const mg_designed_door *designed = &level->designed_doors[i];
        if (designed->cell != cell)
            continue;
        door.key = designed->key;
        door.key_name = designed->key_name;
        door.one_way = designed->one_way;
        door.from = designed->from;
        door.to = designed->to;
        door.heading = designed->heading;
    }
    return door;
}

static mg_status list_doors(const mg_level *level, mg_map *map)
{
    /* Room for the usual doors, so that the list seldom grows. */
    size_t capacity = level->entrance_count;
    map->door_count = 0;
    map->doors = capacity ? MG_TAKE(level->arena, mg_door, capacity) : NULL;
    if (capacity && !map->doors)
        return mg_no_memory(level->error);
    mg_cell_search doors = mg_search_tiles(level, MG_TRAIT_DOOR);
    for (mg_cell cell = 0; mg_search_next(&doors, &cell);) {
        const mg_line line = level->corridor_width > 1 ? mg_door_at(level, cell) : (mg_line){cell, 1, 1};
        if (line.first != cell)
            continue;
        MG_TRY(mg_level_check_count(level, map->door_count, MG_MAX_DOORS, "doors"));
        if (map->door_count == capacity)
            map->doors = mg_arena_grow(level->arena, map->doors, map->door_count, &capacity, sizeof(mg_door));
        if (!map->doors)
            return mg_no_memory(level->error);
        map->doors[map->door_count++] = describe_door(level, line);
    }
    return MG_OK;
}

/* Returns whether the spread goes on from the cell. If that has been handed over already, it writes to the
 * margin, which spares a branch. */
static inline bool hand_over(uint8_t *marks, int32_t *owners, mg_cell cell, int32_t room)
{
    const bool waiting = marks[cell] & MG_MARK_SEEN;
    const bool goes_on = waiting & (owners[cell] != LAST_STOP);
    marks[cell] &= (uint8_t)~MG_MARK_SEEN;
    owners[cell & -waiting] = room;
    return goes_on;
}

static mg_status hand_over_neighbours(lister *s, front cells)
{
    const int32_t steps[MG_DIRECTIONS] = {-s->level->stride, 1, s->level->stride, -1};
    uint8_t *marks = s->level->marks;
    int32_t *owners = s->owners;
    mg_cell *queue = s->queue;
    int32_t queued = s->queued;
    for (int32_t i = cells.first; i < cells.end; i++) {
        prefetch_queue(s, i, queued);
        const mg_cell cell = queue[i];
        const int32_t room = owners[cell];
        for (int direction = 0; direction < MG_DIRECTIONS; direction++)
            queued += hand_over(marks, owners, queue[queued] = cell + steps[direction], room);
    }
    s->queued = queued;
    return MG_OK;
}

/* A door joins its own room to the one across the nearest border, which is found by spreading back from the
 * borders through the corridors. */
static mg_status name_rooms_of_doors(lister *s, mg_door *doors, size_t count)
{
    const mg_level *level = s->level;
    for (size_t i = 0; i < count; i++) {
        mg_cell cell = mg_cell_at(level, doors[i].x, doors[i].y);
        doors[i].rooms[0] = s->owners[cell];
        if (!(level->marks[cell] & MG_MARK_SEEN) && level->generation >= MG_GENERATION_2)
            s->owners[cell] = LAST_STOP;
        level->marks[cell] |= MG_MARK_SEEN;
    }
    s->queued = 0;
    for (size_t i = 0; i < s->border_count; i++) {
        s->queue[s->queued] = s->borders[i].cell;
        s->queued += hand_over(level->marks, s->owners, s->borders[i].cell, s->borders[i].beyond);
    }
    MG_TRY(spread(s, hand_over_neighbours));
    for (size_t i = 0; i < count; i++) {
        int32_t beyond = s->owners[mg_cell_at(level, doors[i].x, doors[i].y)];
        doors[i].rooms[1] = beyond == doors[i].rooms[0] || beyond == LAST_STOP ? NO_ROOM : beyond;
    }
    return MG_OK;
}

/* An entity's id is made of its floor and its cell, so other passes and counts never change it. */
static void name_entities(const mg_level *level)
{
    for (size_t i = 0; i < level->entity_count && level->generation >= MG_GENERATION_2; i++) {
        mg_entity *entity = &level->entities[i];
        mg_id_format(entity->id, "f", level->floor, entity->y * level->width + entity->x);
    }
}

static void find_rooms_of_entities(const lister *s)
{
    const mg_level *level = s->level;
    for (size_t i = 0; i < level->entity_count; i++) {
        const mg_point at = mg_entity_point(&level->entities[i]);
        const int32_t room = s->owners[mg_cell_of(level, at)];
        if (room != NO_ROOM && mg_patch_holds(mg_room_patch(&level->rooms[room]), at))
            level->entities[i].room = room;
    }
}

static mg_status list_rooms_and_links(lister *s, mg_map *map)
{
    const mg_level *level = s->level;
    s->owners = MG_TAKE(level->arena, int32_t, level->cell_count);
    s->queue = MG_TAKE(level->arena, mg_cell, level->cell_count);
    s->first_end = MG_TAKE(level->arena, int32_t, level->room_count);
    s->ends = mg_arena_grow(level->arena, NULL, 0, &s->end_capacity, sizeof *s->ends);
    s->fronts = MG_TAKE(level->arena, front, level->cell_count / FRONT_CELLS + 1);
    if (!s->owners || !s->queue || !s->fronts || !s->first_end || !s->ends)
        return mg_no_memory(level->error);
    MG_TRY(share_out_cells(s));
    describe_rooms(s);
    find_rooms_of_entities(s);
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

mg_status mg_list_rooms_and_doors(const mg_level *level, mg_map *map)
{
    name_entities(level);
    MG_TRY(list_doors(level, map));
    if (level->room_count == 0)
        return MG_OK;
    lister s = {.level = level};
    MG_TRY(list_rooms_and_links(&s, map));
    return name_rooms_of_doors(&s, map->doors, map->door_count);
}

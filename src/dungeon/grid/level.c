#include "dungeon/grid/level.h"

#include "base/numbers.h"
#include "dungeon/grid/points.h"

#include <string.h>

static void mark_rim(mg_level *level)
{
    uint8_t *marks = level->marks;
    const int32_t stride = level->stride;
    const int32_t two_rows = 2 * stride;
    const int32_t last_rows = level->cell_count - two_rows;
    memset(marks, MG_MARK_RIM, two_rows);
    memset(marks + last_rows, MG_MARK_RIM, two_rows);
    /* The last two cells of a row are followed by the first two of the next. */
    for (mg_cell row = two_rows; row <= last_rows; row += stride)
        memset(marks + row - 2, MG_MARK_RIM, 4);
}

mg_status mg_level_begin(mg_level *level, int32_t width, int32_t height)
{
    width += level->spare_rock.x;
    height += level->spare_rock.y;
    level->width = width;
    level->height = height;
    level->stride = width + 2;
    level->cell_count = level->stride * (height + 2);
    level->steps[MG_UP] = -level->stride;
    level->steps[MG_RIGHT] = 1;
    level->steps[MG_DOWN] = level->stride;
    level->steps[MG_LEFT] = -1;
    _Static_assert(MG_TILE_WALL == 0, "a zeroed grid is solid wall");
    level->tiles = MG_ZEROED(level->arena, uint8_t, level->cell_count + MG_TILES_A_WORD);
    level->marks = MG_ZEROED(level->arena, uint8_t, level->cell_count);
    if (!level->tiles || !level->marks)
        return mg_no_memory(level->error);
    mark_rim(level);
    return MG_OK;
}

static uint8_t traits_of(const mg_legend_entry *entry)
{
    if (!(entry->movement & MG_GROUND_LAYER))
        return !entry->movement && entry->groups & MG_GROUP_WALL ? MG_TRAIT_WALL : 0;
    if (entry->kind == MG_CELL_DOOR)
        return MG_TRAIT_OPEN | MG_TRAIT_DOOR;
    return entry->movement == MG_GROUND_LAYER ? MG_TRAIT_OPEN | MG_TRAIT_PLAIN : MG_TRAIT_OPEN;
}

void mg_level_use_legend(mg_level *level, const mg_legend *legend)
{
    level->legend = legend;
    for (size_t id = 0; id < legend->count; id++)
        level->traits[id] = traits_of(&legend->entries[id]);
}

mg_status mg_level_check_count(const mg_level *level, size_t count, size_t limit, const char *things)
{
    if (count < limit || level->generation < MG_GENERATION_2)
        return MG_OK;
    return mg_fail(level->error, MG_TOO_LARGE,
                   "a level may have at most %zu %s; make it smaller, or use prefabs that bring fewer", limit,
                   things);
}

mg_status mg_level_add_room(mg_level *level, mg_patch floor, const char *type)
{
    MG_TRY(mg_level_check_count(level, level->room_count, MG_MAX_ROOMS, "rooms"));
    if (level->room_count == level->room_capacity)
        level->rooms = mg_arena_grow(level->arena, level->rooms, level->room_count, &level->room_capacity,
                                     sizeof(mg_room));
    if (!level->rooms)
        return mg_no_memory(level->error);
    level->rooms[level->room_count++] =
        (mg_room){.x = floor.x, .y = floor.y, .width = floor.width, .height = floor.height, .type = type};
    return MG_OK;
}

mg_status mg_level_add_entity(mg_level *level, const char *type, mg_cell cell)
{
    MG_TRY(mg_level_check_count(level, level->entity_count, MG_MAX_ENTITIES, "entities"));
    if (level->entity_count == level->entity_capacity)
        level->entities = mg_arena_grow(level->arena, level->entities, level->entity_count,
                                        &level->entity_capacity, sizeof(mg_entity));
    if (!level->entities)
        return mg_no_memory(level->error);
    mg_point point = mg_point_of(level, cell);
    level->entities[level->entity_count++] =
        (mg_entity){.type = type, .x = point.x, .y = point.y, .room = -1};
    level->marks[cell] |= MG_MARK_TAKEN;
    return MG_OK;
}

mg_status mg_level_add_designed_door(mg_level *level, mg_designed_door door)
{
    level->designed_doors = mg_arena_grow(level->arena, level->designed_doors, level->designed_door_count,
                                          &level->designed_door_capacity, sizeof door);
    if (!level->designed_doors)
        return mg_no_memory(level->error);
    level->designed_doors[level->designed_door_count++] = door;
    return MG_OK;
}

mg_status mg_level_add_entrance(mg_level *level, mg_cell cell)
{
    if (level->entrance_count == level->entrance_capacity)
        level->entrances = mg_arena_grow(level->arena, level->entrances, level->entrance_count,
                                         &level->entrance_capacity, sizeof(mg_cell));
    if (!level->entrances)
        return mg_no_memory(level->error);
    level->entrances[level->entrance_count++] = cell;
    level->tiles[cell] = level->floor_tile;
    return MG_OK;
}

/* A row of a usual room is written as so many pieces, which overlap if it is short. A loop or a call would
 * cost a wrong guess at its length. */
enum { PIECES = 4, PIECE = 4 };

MG_INLINE void fill_rows(void *first, mg_patch rect, int32_t stride, const void *piece, size_t size)
{
    uint8_t *row = first;
    size_t offsets[PIECES];
    for (int32_t i = 0; i < PIECES; i++)
        offsets[i] = size * MG_MIN(i * PIECE, rect.width - PIECE);
    for (int32_t y = 0; y < rect.height; y++, row += size * stride)
        for (int32_t i = 0; i < PIECES; i++)
            memcpy(row + offsets[i], piece, size * PIECE);
}

static bool takes_pieces(mg_patch rect)
{
    return rect.width >= PIECE && rect.width <= PIECES * PIECE;
}

void mg_level_fill(const mg_level *level, uint8_t *grid, mg_patch rect, uint8_t value)
{
    const int32_t stride = level->stride;
    uint8_t *row = grid + mg_cell_at(level, rect.x, rect.y);
    if (takes_pieces(rect)) {
        fill_rows(row, rect, stride, (uint8_t[PIECE]){value, value, value, value}, sizeof value);
        return;
    }
    for (int32_t y = 0; y < rect.height; y++, row += stride)
        memset(row, value, rect.width);
}

void mg_level_number(const mg_level *level, int32_t *grid, mg_patch rect, int32_t number)
{
    const int32_t stride = level->stride;
    int32_t *row = grid + mg_cell_at(level, rect.x, rect.y);
    if (takes_pieces(rect)) {
        fill_rows(row, rect, stride, (int32_t[PIECE]){number, number, number, number}, sizeof number);
        return;
    }
    for (int32_t y = 0; y < rect.height; y++, row += stride)
        for (int32_t x = 0; x < rect.width; x++)
            row[x] = number;
}

void mg_level_paint_room(const mg_level *level, size_t index, int32_t *room_at)
{
    mg_level_number(level, room_at, mg_room_patch(&level->rooms[index]), (int32_t)index + 1);
}

int32_t *mg_level_map_rooms(const mg_level *level)
{
    int32_t *room_at = MG_ZEROED(level->arena, int32_t, level->cell_count);
    for (size_t i = 0; room_at && i < level->room_count; i++)
        mg_level_paint_room(level, i, room_at);
    return room_at;
}

bool mg_has_less_floor(const mg_level *level, int32_t percent)
{
    int32_t floor = 0;
    for (mg_cell cell = 0; cell < level->cell_count; cell++)
        floor += mg_is_open(level, cell);
    return floor * 100 < level->width * level->height * percent;
}

const char *mg_final_room_type(const mg_level *level, const mg_room *room)
{
    if (level->indoors)
        return room->type;
    if (mg_patch_holds(mg_room_patch(room), level->start))
        return "start";
    return mg_patch_holds(mg_room_patch(room), level->exit) ? "exit" : room->type;
}

mg_point mg_nearest_floor(const mg_level *level, mg_patch rect, mg_point point)
{
    mg_point nearest = point;
    int32_t least = INT32_MAX;
    for (mg_point at = {0, rect.y}; at.y < rect.y + rect.height; at.y++) {
        for (at.x = rect.x; at.x < rect.x + rect.width; at.x++) {
            const int32_t steps = mg_steps_between(at, point);
            if (steps < least && mg_is_open(level, mg_cell_of(level, at))) {
                least = steps;
                nearest = at;
            }
        }
    }
    return nearest;
}

int32_t *mg_level_distances(const mg_level *level, mg_cell from)
{
    int32_t *distances = MG_TAKE(level->arena, int32_t, level->cell_count);
    mg_arena_mark scratch = mg_arena_here(level->arena);
    mg_cell *queue = MG_TAKE(level->arena, mg_cell, level->cell_count + 1);
    uint8_t *unseen = MG_TAKE(level->arena, uint8_t, level->cell_count);
    if (!distances || !queue || !unseen)
        return NULL;
    /* Copies, which stores to the grids cannot be thought to change. */
    const int32_t steps[MG_DIRECTIONS] = {-level->stride, 1, level->stride, -1};
    const uint8_t *tiles = level->tiles;
    for (mg_cell cell = 0, end = level->cell_count; cell < end; cell++)
        unseen[cell] = level->traits[tiles[cell]] & MG_TRAIT_OPEN;
    memset(distances, -1, level->cell_count * sizeof *distances);
    queue[0] = from;
    unseen[from] = false;
    /* No branch could be predicted, so each neighbour is written to the queue, and counted if it is new. */
    for (int32_t head = 0, tail = 1, distance = 0, farther = 1; head < tail; head++) {
        distance += head == farther;
        farther = head == farther ? tail : farther;
        const mg_cell cell = queue[head];
        distances[cell] = distance;
        for (int direction = 0; direction < MG_DIRECTIONS; direction++) {
            const mg_cell next = queue[tail] = cell + steps[direction];
            tail += unseen[next];
            unseen[next] = false;
        }
    }
    mg_arena_rewind(level->arena, scratch);
    return distances;
}

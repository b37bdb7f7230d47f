#include "dungeon/stamp/sockets.h"

#include "base/numbers.h"
#include "content/prefab/drawing.h"
#include "dungeon/grid/ring.h"
#include "dungeon/stamp/stamp.h"

#include <string.h>

static const mg_symbol outside = {.kind = MG_SYMBOL_EMPTY};

static const mg_symbol *symbol_at(const mg_pack *pack, const mg_view *view, int32_t x, int32_t y)
{
    const bool inside = mg_patch_holds((mg_patch){0, 0, view->width, view->height}, (mg_point){x, y});
    return inside ? &pack->symbols[mg_view_at(view, x, y)] : &outside;
}

bool mg_pack_has_sockets(const mg_pack *pack)
{
    for (int32_t i = 0; i < pack->symbol_count; i++)
        if (mg_is_socket(&pack->symbols[i]))
            return true;
    return false;
}

typedef enum { SOLID, REACHED, SHUT_IN } access;

static access access_at(const mg_pack *pack, const mg_view *view, int32_t x, int32_t y)
{
    const mg_symbol *symbol = symbol_at(pack, view, x, y);
    if (symbol != &outside && view->prefab->seals[mg_view_cell(view, x, y)] & MG_SEALED_FROM_OUTSIDE)
        return symbol->movement & MG_GROUND_LAYER ? SHUT_IN : SOLID;
    return symbol->kind == MG_SYMBOL_EMPTY || symbol->movement & MG_GROUND_LAYER ? REACHED : SOLID;
}

/* Whether it is a socket in a wall that runs that way, between floor that is shut in and the outside. */
static bool could_open(const mg_pack *pack, const mg_view *view, mg_point at, mg_point along)
{
    if (!mg_is_socket(symbol_at(pack, view, at.x, at.y)))
        return false;
    const access before = access_at(pack, view, at.x - along.y, at.y - along.x);
    const access behind = access_at(pack, view, at.x + along.y, at.y + along.x);
    return before != SOLID && behind != SOLID && before != behind &&
           access_at(pack, view, at.x - along.x, at.y - along.y) == SOLID &&
           access_at(pack, view, at.x + along.x, at.y + along.y) == SOLID;
}

static bool touches_door(const mg_pack *pack, const mg_view *view, mg_point at)
{
    for (int i = 0; i < MG_RING_CELLS; i++)
        if (symbol_at(pack, view, at.x + mg_ring_offset(i).x, at.y + mg_ring_offset(i).y)->kind ==
            MG_SYMBOL_DOOR)
            return true;
    return false;
}

static mg_point onward(mg_point at, mg_point step, int32_t count)
{
    return (mg_point){at.x + count * step.x, at.y + count * step.y};
}

/* `cells` are the view's own, and the pack's last symbol is the door. */
static void hang_doors(const mg_pack *pack, const mg_view *view, mg_point along, uint8_t *cells)
{
    for (int32_t cell = 0; cell < view->width * view->height; cell++) {
        const mg_point first = {cell % view->width, cell / view->width};
        if (!could_open(pack, view, first, along) || could_open(pack, view, onward(first, along, -1), along))
            continue;
        int32_t length = 1;
        while (could_open(pack, view, onward(first, along, length), along))
            length++;
        const mg_point middle = onward(first, along, (length - 1) / 2);
        if (!touches_door(pack, view, middle))
            cells[mg_view_cell(view, middle.x, middle.y)] = (uint8_t)(pack->symbol_count - 1);
    }
}

static bool open_prefab(const mg_pack *pack, mg_prefab *prefab, mg_arena *arena)
{
    const size_t area = (size_t)prefab->width * prefab->height;
    uint8_t *cells = MG_TAKE(arena, uint8_t, area);
    if (!cells)
        return false;
    prefab->cells = memcpy(cells, prefab->cells, area);
    const mg_view view = mg_prefab_view(prefab, 0);
    hang_doors(pack, &view, (mg_point){1, 0}, cells);
    hang_doors(pack, &view, (mg_point){0, 1}, cells);
    prefab->seals = NULL;
    prefab->backs = 0;
    const bool measured = mg_prefab_measure(prefab, pack, arena, arena);
    prefab->has_sockets = true; /* Even if all are doors now. */
    return measured;
}

const mg_pack *mg_open_sockets(const mg_pack *pack, unsigned roles, mg_arena *arena)
{
    if (!mg_pack_has_sockets(pack))
        return pack;
    mg_pack *opened = mg_copy_pack(pack, arena);
    if (!opened)
        return NULL;
    opened->symbols[opened->symbol_count++] =
        (mg_symbol){.character = MG_OPENED_SOCKET,
                    .kind = MG_SYMBOL_DOOR,
                    .tile = MG_TILE_DOOR,
                    .movement = pack->legend.entries[MG_TILE_DOOR].movement};
    for (mg_prefab *prefab = opened->prefabs; prefab < opened->prefabs + opened->prefab_count; prefab++)
        if (prefab->role & roles && prefab->sealed != MG_NO_CELL && prefab->has_sockets &&
            !open_prefab(opened, prefab, arena))
            return NULL;
    return opened;
}

/* Whether a lane of a corridor passes a socket, and comes straight to floor that is not sealed. On the edge
 * of the drawing it would run along the outer wall, so there it may take none of that away. */
static bool enters_by_socket(const mg_level *level, const mg_view *view, int side, int32_t lane)
{
    const bool upright = side == MG_UP || side == MG_DOWN;
    const int32_t length = upright ? view->height : view->width;
    const bool on_edge = lane == 0 || lane == (upright ? view->width : view->height) - 1;
    bool passed = false;
    for (int32_t i = 0; i < length; i++) {
        const int32_t depth = side == MG_UP || side == MG_LEFT ? i : length - 1 - i;
        const mg_point at = {upright ? lane : depth, upright ? depth : lane};
        const mg_symbol *symbol = symbol_at(level->pack, view, at.x, at.y);
        if (symbol->movement & MG_GROUND_LAYER)
            return passed && !mg_is_sealed(level, view->prefab, mg_view_cell(view, at.x, at.y));
        if (on_edge && symbol->kind == MG_SYMBOL_BUILDING)
            return false;
        passed |= mg_is_socket(symbol);
    }
    return false;
}

bool mg_enters_by_sockets(const mg_level *level, const mg_view *view, int side, int32_t first_lane)
{
    for (int32_t lane = first_lane; lane < first_lane + level->corridor_width; lane++)
        if (!enters_by_socket(level, view, side, lane))
            return false;
    return true;
}

static bool find_sockets_on(const mg_level *level, const mg_view *view, int side, int32_t *offset)
{
    const mg_patch floor = mg_floor_box(view, (mg_point){0, 0});
    const bool upright = side == MG_UP || side == MG_DOWN;
    const int32_t length = upright ? floor.width : floor.height;
    const int32_t width = level->corridor_width;
    const int32_t middle = (upright ? floor.x + length / 2 : floor.y + length / 2) - width / 2;
    for (int32_t i = 0; i <= length; i++) {
        *offset = i % 2 ? -(i + 1) / 2 : i / 2;
        if (mg_enters_by_sockets(level, view, side, middle + *offset))
            return true;
    }
    return false;
}

bool mg_find_sockets(const mg_level *level, const mg_view *view, unsigned sides,
                     int32_t offsets[MG_DIRECTIONS])
{
    memset(offsets, 0, MG_DIRECTIONS * sizeof *offsets);
    if (!view->prefab->has_sockets)
        return true;
    for (; sides; sides &= sides - 1)
        if (!find_sockets_on(level, view, mg_lowest_bit(sides), &offsets[mg_lowest_bit(sides)]))
            return false;
    return true;
}

void mg_guard_walls(const mg_level *level, const mg_view *view, mg_point corner)
{
    for (int32_t y = 0; y < view->height; y++)
        for (int32_t x = 0; x < view->width; x++)
            if (symbol_at(level->pack, view, x, y)->kind == MG_SYMBOL_BUILDING)
                level->marks[mg_cell_at(level, corner.x + x, corner.y + y)] |= MG_MARK_RIM;
}

/* Furnishes a room in one of the ways that the decor has for its type and size. */
#include "base/numbers.h"
#include "dungeon/decor/decorator.h"
#include "dungeon/grid/points.h"
#include "dungeon/grid/ring.h"
#include "dungeon/grid/shuffle.h"

#include <stdlib.h>
#include <strings.h>

static bool names_type(const mg_decor_room *way, const char *type)
{
    for (size_t i = 0; i < way->types.count; i++)
        if (strcasecmp(way->types.names[i], type) == 0)
            return true;
    return false;
}

/* Among those that name the room's type or, with `type` NULL, those that name none. NULL if none fits. */
static const mg_decor_room *choose_way(const mg_decorator *d, int32_t area, const char *type)
{
    const mg_decor_room *chosen = NULL;
    int32_t sum = 0;
    for (size_t i = 0; i < d->decor->room_count; i++) {
        const mg_decor_room *way = &d->decor->rooms[i];
        if (way->weight == 0 || area < way->area.low || area > way->area.high ||
            (type ? !names_type(way, type) : way->types.count > 0))
            continue;
        sum += way->weight;
        chosen = mg_rng_below(&d->level->rng, sum) < way->weight ? way : chosen;
    }
    return chosen;
}

/* `at` counts from the room's corner. */
static bool is_in_pattern(mg_decor_spot spot, mg_patch box, mg_point at, bool on_aisle)
{
    const bool wide = box.width >= box.height;
    const int32_t length = wide ? box.width : box.height;
    const int32_t along = wide ? at.x : at.y;
    const int32_t from_end = mg_steps_to_end(along, length);
    const int32_t from_side = wide ? mg_steps_to_end(at.y, box.height) : mg_steps_to_end(at.x, box.width);
    const mg_point off = {abs(at.x - box.width / 2), abs(at.y - box.height / 2)};
    switch (spot) {
    case MG_SPOT_MIDDLE:
        return off.x + off.y == 0;
    case MG_SPOT_AROUND:
        return off.x == off.y && off.x == (MG_MIN(box.width, box.height) > 6 ? 2 : 1);
    case MG_SPOT_PILLARS:
        return from_side == 1 && from_end % 2 == 1 && length - 2 * from_end != 2 && !on_aisle;
    case MG_SPOT_ROWS:
        return from_side > 0 && from_end > 0 && along % 2 == 1 && !on_aisle;
    case MG_SPOT_AISLE:
        return on_aisle;
    default:
        return from_side > 0 && from_end > 0;
    }
}

/* A carpet that a wall or a pool cuts would be left in rags. */
static bool aisles_are_clear(const mg_decorator *d, mg_patch box)
{
    for (int32_t i = 0; i < box.width * box.height; i++) {
        const mg_cell cell = mg_cell_at(d->level, box.x + i % box.width, box.y + i / box.width);
        const bool feature = d->level->legend->entries[d->level->tiles[cell]].kind == MG_CELL_GROUND &&
                             !mg_is_bare(d, cell) && !(d->level->marks[cell] & MG_MARK_TAKEN);
        if (d->plan[cell] & MG_PLAN_AISLE && (feature || mg_is(d->level, cell, MG_TRAIT_WALL)))
            return false;
    }
    return true;
}

/* Patterns are drawn for a box, so in a shaped room they keep clear of its walls. */
static void lay_pattern(const mg_decorator *d, mg_patch box, mg_decor_spot spot, uint8_t tile)
{
    if (spot == MG_SPOT_AISLE && !aisles_are_clear(d, box))
        return;
    for (mg_point at = {0, 0}; at.y < box.height; at.y++) {
        for (at.x = 0; at.x < box.width; at.x++) {
            const mg_cell cell = mg_cell_at(d->level, box.x + at.x, box.y + at.y);
            if (is_in_pattern(spot, box, at, d->plan[cell] & MG_PLAN_AISLE) &&
                (spot == MG_SPOT_AISLE || !mg_ring_with(d->level, cell, MG_TRAIT_WALL)))
                mg_put_decor(d, cell, tile);
        }
    }
}

static bool suits(const mg_decorator *d, mg_decor_spot spot, mg_cell cell)
{
    if (spot == MG_SPOT_WALL)
        return mg_is_by_a_wall(d, cell);
    const unsigned walls = mg_sides_with(d->level, cell, MG_TRAIT_WALL);
    const bool in_corner = walls & (1 << MG_UP | 1 << MG_DOWN) && walls & (1 << MG_LEFT | 1 << MG_RIGHT);
    return !(d->plan[cell] & MG_PLAN_AISLE) && (spot != MG_SPOT_CORNER || in_corner);
}

/* From a piece against a wall, eastward or southward along it. */
static void extend_run(const mg_decorator *d, mg_cell first, int32_t length, uint8_t tile)
{
    const unsigned walls = mg_sides_with(d->level, first, MG_TRAIT_WALL);
    const int32_t step = walls & (1 << MG_UP | 1 << MG_DOWN) ? 1 : d->level->stride;
    mg_cell cell = first + step;
    while (--length > 0 && d->room_at[cell] == d->room_at[first] && mg_is_by_a_wall(d, cell) &&
           mg_put_decor(d, cell, tile))
        cell += step;
}

static void place_some(const mg_decorator *d, mg_patch box, const mg_decor_piece *piece, uint8_t tile)
{
    mg_level *level = d->level;
    int32_t left = mg_rng_between(&level->rng, piece->count.low, piece->count.high);
    mg_shuffle cells = mg_shuffle_of(&level->rng, box.width * box.height, INT64_MAX);
    for (int32_t i = 0; left > 0 && mg_shuffle_next(&cells, &i);) {
        const mg_cell cell = mg_cell_at(level, box.x + i % box.width, box.y + i / box.width);
        if (!mg_is_bare(d, cell) || !suits(d, piece->spot, cell) || !mg_put_decor(d, cell, tile))
            continue;
        extend_run(d, cell, piece->length, tile);
        left--;
    }
}

void mg_decorate_room(const mg_decorator *d, const mg_room *room)
{
    const mg_patch box = mg_room_patch(room);
    const int32_t area = box.width * box.height;
    const mg_decor_room *way = choose_way(d, area, mg_final_room_type(d->level, room));
    way = way ? way : choose_way(d, area, NULL);
    if (!way || area < 2)
        return;
    for (int32_t i = 0; i < area && d->tiles[way->floor] != MG_NO_DECOR; i++)
        mg_put_decor(d, mg_cell_at(d->level, box.x + i % box.width, box.y + i / box.width),
                     d->tiles[way->floor]);
    for (const mg_decor_piece *piece = way->pieces; piece < way->pieces + way->piece_count; piece++) {
        const uint8_t tile = d->tiles[piece->tile];
        if (tile == MG_NO_DECOR)
            continue;
        if (piece->spot > MG_SPOT_ANYWHERE)
            lay_pattern(d, box, piece->spot, tile);
        else
            place_some(d, box, piece, tile);
    }
}

#include "world/features/ways/way.h"

#include "map/id.h"
#include "world/raster/canvas.h"

uint64_t mg_way_key(const mg_way *way)
{
    return mg_hash_at(mg_hash_at(way->terrain, way->from.x, way->from.y), way->to.x, way->to.y);
}

void mg_way_id(const mg_way *way, char id[MG_ID_SIZE])
{
    enum { DIGITS = 16 };
    uint64_t key = mg_way_key(way);
    *id++ = 'w';
    for (int i = 0; i < DIGITS; i++, key >>= 4)
        *id++ = "0123456789abcdef"[key & 15];
    *id = '\0';
}

void mg_way_end_id(const mg_way_end *end, mg_position origin, char id[MG_ID_SIZE])
{
    static const char *const classes[] = {
        [MG_END_JUNCTION] = "j", [MG_END_SITE] = "s", [MG_END_CITY] = "c", [MG_END_LANDMARK] = "l"};
    mg_id_format(id, classes[end->kind], end->x + end->anchor.x - origin.x,
                 end->y + end->anchor.y - origin.y);
}

bool mg_way_trace(mg_way *way, mg_arena *arena)
{
    mg_canvas frame = {.rect = {way->from.x, way->from.y, 1, 1}};
    int32_t most = MG_TRACE_SPILL;
    for (int32_t i = 0; i < way->count; i++)
        most += mg_most_traced(&way->curves[i], MG_WAY_BITS);
    way->cells = MG_TAKE(arena, mg_point, most);
    way->cell_count = 1;
    for (int32_t i = 0; way->cells && i < way->count; i++)
        way->cell_count +=
            mg_trace(&frame, &way->curves[i], MG_WAY_BITS, way->cells + way->cell_count - 1) - 1;
    return way->cells;
}

mg_rect mg_way_cell_bounds(const mg_way *way, int32_t first, int32_t last)
{
    mg_point low = way->cells[first];
    mg_point high = low;
    for (const mg_point *cell = way->cells + first; cell <= way->cells + last; cell++) {
        low = (mg_point){MG_MIN(low.x, cell->x), MG_MIN(low.y, cell->y)};
        high = (mg_point){MG_MAX(high.x, cell->x), MG_MAX(high.y, cell->y)};
    }
    return mg_rect_between(way->from.x + low.x, way->from.y + low.y, way->from.x + high.x,
                           way->from.y + high.y);
}

bool mg_way_comes_near(const mg_way *way, mg_rect cells)
{
    if (!mg_rect_meets(way->bounds, cells))
        return false;
    for (int32_t i = 0; i < way->count; i++)
        if (mg_rect_meets(mg_curve_bounds(&way->curves[i]), cells))
            return true;
    return false;
}

bool mg_way_touches(const mg_way *way, mg_rect cells)
{
    for (int32_t i = 0; i < way->cell_count; i++)
        if (mg_rect_holds(cells, way->from.x + way->cells[i].x, way->from.y + way->cells[i].y))
            return true;
    return false;
}

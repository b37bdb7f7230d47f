#include "world/raster/lake_rivers.h"

#include "world/raster/river_trace.h"

/* A stretch as it is painted. */
typedef struct {
    mg_rect rect; /* The dabs are from its corner. */
    mg_brush brush;
    int32_t count;
    mg_point dabs[MG_TRACE_MAX];
} stroke;

static void trace(const mg_lake_map *map, const mg_reach *reach, stroke *out)
{
    mg_canvas canvas = {.rect = reach->banks, .shift = map->shift};
    out->rect = canvas.rect;
    out->brush.width = 0;
    out->count = mg_trace_river(&canvas, &reach->stretch, &out->brush, out->dabs);
}

/* The brush with the samples that share a side with it. */
static mg_brush outlined(const mg_brush *brush)
{
    mg_brush wider = {.width = brush->width + 2};
    for (int32_t row = 0; row < wider.width; row++) {
        int32_t indent = MG_BRUSH_MAX_WIDTH;
        for (int32_t near = MG_MAX(row - 2, 0); near <= MG_MIN(row, brush->width - 1); near++)
            indent = MG_MIN(indent, brush->indents[near] + (near != row - 1));
        wider.indents[row] = (uint8_t)indent;
    }
    return wider;
}

/* The first dab that covers some of the patch, or -1. */
static int32_t first_dab_on(const stroke *river, const mg_lake_patch *patch)
{
    int32_t width = river->brush.width;
    for (int32_t i = 0; i < river->count; i++) {
        mg_rect dab = {river->rect.x + river->dabs[i].x - width / 2,
                       river->rect.y + river->dabs[i].y - width / 2, width, width};
        for (int32_t row = mg_rect_meets(dab, patch->box) ? 0 : width; row < width; row++)
            if (mg_patch_meets_row(patch, dab.y + row, dab.x + river->brush.indents[row],
                                   mg_rect_right(dab) - river->brush.indents[row]))
                return i;
    }
    return -1;
}

static bool lies_on_river(mg_lake_map *map, const mg_lake_patch *patch)
{
    stroke river;
    mg_reach_walk walk = mg_reaches_in(map, patch->box);
    for (const mg_reach *reach; (reach = mg_next_reach(&walk));) {
        trace(map, reach, &river);
        if (first_dab_on(&river, patch) >= 0)
            return true;
    }
    return false;
}

/* Follows a lake until it meets a river or a part already kept, ends, or proves too wide to follow. */
static bool has_river(mg_lake_map *map, mg_lake_patch *start)
{
    for (const mg_lake_patch *patch = start->lake->patches; patch; patch = patch->next_in_lake)
        if (lies_on_river(map, patch))
            return true;
    for (const mg_lake_patch *patch; (patch = mg_grow_lake(map, start));)
        if (start->lake->verdict == MG_LAKE_KEPT || mg_cells_across(map, start->lake->box) > MG_WIDEST_LAKE ||
            lies_on_river(map, patch))
            return true;
    return false;
}

static bool judge(mg_lake_map *map, mg_lake_patch *patch)
{
    const int32_t *settings = map->world->settings;
    bool is_pond = mg_lake_fits(map, patch, MG_WIDEST_POND);
    if (patch->lake->verdict == MG_LAKE_KEPT)
        return true;
    /* Generation 1 judges only ponds. */
    bool needs_river = map->world->generation >= MG_GENERATION_2;
    if (is_pond) {
        int64_t cells = patch->lake->samples << (2 * map->shift);
        if (cells < settings[MG_SET_LAKE_MIN_SIZE])
            return false;
        needs_river = cells >= settings[MG_SET_LAKE_RIVER_SIZE];
    }
    return !needs_river || !settings[MG_SET_RIVER_SCALE] || has_river(map, patch);
}

bool mg_lake_is_kept(mg_lake_map *map, mg_lake_patch *patch)
{
    if (!mg_lake_of(map, patch))
        return false;
    if (patch->lake->verdict == MG_LAKE_UNJUDGED) {
        bool kept = judge(map, patch);
        patch->lake->verdict = kept ? MG_LAKE_KEPT : MG_LAKE_DROPPED;
    }
    return patch->lake->verdict == MG_LAKE_KEPT;
}

void mg_list_kept_patches(mg_lake_map *map, mg_rect rect, mg_lake_patches *list)
{
    size_t kept = list->count;
    mg_list_patches(map, rect, list);
    for (size_t i = kept; i < list->count; i++)
        if (mg_lake_is_kept(map, list->items[i]))
            list->items[kept++] = list->items[i];
    list->count = kept;
}

bool mg_reach_meets_lake(mg_lake_map *map, mg_reach *reach)
{
    mg_lake_patches *shores = &reach->shores;
    if (reach->shores_known)
        return shores->count > 0;
    reach->shores_known = true;
    mg_list_patches(map, reach->banks, shores);
    if (shores->count == 0)
        return false;
    stroke river;
    trace(map, reach, &river);
    river.brush = outlined(&river.brush);
    size_t kept = 0;
    int32_t last = 0;
    for (size_t i = 0; i < shores->count; i++) {
        int32_t dab = first_dab_on(&river, shores->items[i]);
        if (dab < 0 || !mg_lake_is_kept(map, shores->items[i]))
            continue;
        shores->items[kept++] = shores->items[i];
        last = MG_MAX(last, dab);
    }
    shores->count = kept;
    reach->tail = MG_WHOLE_STRETCH * MG_MAX(river.count - last - 2, 0) / river.count;
    return kept > 0;
}

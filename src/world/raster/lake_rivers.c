#include "world/raster/lake_rivers.h"

#include "world/raster/river_trace.h"

enum {
    SHAPING_SAMPLES = 3, /* How far off the samples lie that shape a stretch and its heights. */
};

static bool is_river(const mg_survey *survey, mg_position at)
{
    return mg_drain_rank(*mg_drainage_at(&survey->ground.drainage, at.x, at.y)) >= survey->river_rank;
}

/* The rivers that flow into a sample. Returns how many. */
static int find_inflows(const mg_survey *survey, mg_position sample, mg_position inflows[MG_MOST_INFLOWS])
{
    int count = 0;
    for (int dy = -1; dy <= 1; dy++) {
        const mg_drain *nodes = mg_drainage_at(&survey->ground.drainage, sample.x, sample.y + dy);
        for (int dx = -1; dx <= 1; dx++)
            if ((dx || dy) && mg_drain_heading(nodes[dx]) == mg_heading(-dx, -dy) &&
                mg_drain_rank(nodes[dx]) >= survey->river_rank)
                inflows[count++] = (mg_position){sample.x + dx, sample.y + dy};
    }
    return count;
}

/* Streams that join run side by side for a while, so all start their last stretch as low as the lowest. */
static int32_t height_above(const mg_survey *survey, mg_position sample)
{
    const mg_drainage *drainage = &survey->ground.drainage;
    mg_position inflows[MG_MOST_INFLOWS];
    mg_drain lowest = INT32_MAX;
    for (int i = find_inflows(survey, sample, inflows); i-- > 0;)
        lowest = MG_MIN(lowest, *mg_drainage_at(drainage, inflows[i].x, inflows[i].y));
    mg_drain node = *mg_drainage_at(drainage, sample.x, sample.y);
    return (mg_drain_height(mg_drain_heading(node) == MG_SINK ? node : lowest) + mg_drain_height(node)) >> 1;
}

mg_reach *mg_reach_of(mg_lake_map *map, mg_position sample)
{
    mg_entry **link = mg_entry_link(map->reaches, sample);
    if (*link)
        return (mg_reach *)*link;
    const mg_survey *survey = mg_lake_survey(map, mg_rect_around(sample.x, sample.y, SHAPING_SAMPLES));
    mg_reach *reach = survey ? mg_lake_map_take(map, sizeof *reach) : NULL;
    if (!reach)
        return NULL;
    *reach = (mg_reach){{.key = sample}, survey, mg_course_of(survey, sample), .ceiling = MG_HIGHEST_METRES};
    mg_position below = mg_downstream(&survey->ground.drainage, sample);
    reach->stretch.top_height = height_above(survey, below);
    reach->stretch.bottom_height = height_above(survey, mg_downstream(&survey->ground.drainage, below));
    *link = &reach->entry;
    return reach;
}

int mg_reaches_above(mg_lake_map *map, const mg_reach *reach, mg_reach *above[MG_MOST_INFLOWS])
{
    mg_position inflows[MG_MOST_INFLOWS];
    int count = 0;
    for (int i = find_inflows(reach->survey, reach->entry.key, inflows); i-- > 0;)
        count += (above[count] = mg_reach_of(map, inflows[i])) != NULL;
    return count;
}

/* The samples of the map that a stretch can cover or lie beside. */
static mg_rect banks_of(const mg_lake_map *map, const mg_stretch *stretch)
{
    return mg_rect_grow(mg_rect_coarser(mg_curve_bounds(&stretch->curve), map->shift),
                        (stretch->width >> map->shift) / 2 + 2);
}

mg_reach_walk mg_reaches_in(mg_lake_map *map, mg_rect rect)
{
    mg_rect samples =
        mg_course_owners(map->world, mg_rect_finer(mg_rect_grow(rect, 1), map->shift), MG_SURVEY_LEVEL);
    return (mg_reach_walk){map, mg_lake_survey(map, samples), rect, samples, mg_rect_grow(samples, -1), 0};
}

mg_reach *mg_next_reach(mg_reach_walk *walk)
{
    mg_rect samples = walk->samples;
    while (walk->survey && walk->next < samples.width * samples.height) {
        mg_position at = {samples.x + walk->next % samples.width, samples.y + walk->next / samples.width};
        walk->next++;
        if (!is_river(walk->survey, at))
            continue;
        mg_position below = mg_downstream(&walk->survey->ground.drainage, at);
        mg_reach *reach = mg_rect_holds(walk->near, below.x, below.y) ? mg_reach_of(walk->map, at) : NULL;
        if (reach && mg_rect_meets(banks_of(walk->map, &reach->stretch), walk->rect))
            return reach;
    }
    return NULL;
}

/* A stretch as it is painted. */
typedef struct {
    mg_rect rect; /* The dabs are from its corner. */
    mg_brush brush;
    int32_t count;
    mg_point dabs[MG_TRACE_MAX];
} stroke;

static void trace(const mg_lake_map *map, const mg_stretch *stretch, stroke *out)
{
    mg_canvas canvas = {.rect = banks_of(map, stretch), .shift = map->shift};
    out->rect = canvas.rect;
    out->brush.width = 0;
    out->count = mg_trace_river(&canvas, stretch, &out->brush, out->dabs);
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
static int32_t first_dab_on(const stroke *river, const mg_patch *patch)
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

static bool lies_on_river(mg_lake_map *map, const mg_patch *patch)
{
    stroke river;
    mg_reach_walk walk = mg_reaches_in(map, patch->box);
    for (const mg_reach *reach; (reach = mg_next_reach(&walk));) {
        trace(map, &reach->stretch, &river);
        if (first_dab_on(&river, patch) >= 0)
            return true;
    }
    return false;
}

/* Follows a lake until it meets a river or a part already kept, ends, or proves too wide to follow. */
static bool has_river(mg_lake_map *map, mg_patch *start)
{
    for (const mg_patch *patch = start->lake->patches; patch; patch = patch->next_in_lake)
        if (lies_on_river(map, patch))
            return true;
    for (const mg_patch *patch; (patch = mg_grow_lake(map, start));)
        if (start->lake->verdict == MG_LAKE_KEPT || mg_cells_across(map, start->lake->box) > MG_WIDEST_LAKE ||
            lies_on_river(map, patch))
            return true;
    return false;
}

static bool judge(mg_lake_map *map, mg_patch *patch)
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

bool mg_lake_is_kept(mg_lake_map *map, mg_patch *patch)
{
    if (!mg_lake_of(map, patch))
        return false;
    if (patch->lake->verdict == MG_LAKE_UNJUDGED) {
        bool kept = judge(map, patch);
        patch->lake->verdict = kept ? MG_LAKE_KEPT : MG_LAKE_DROPPED;
    }
    return patch->lake->verdict == MG_LAKE_KEPT;
}

void mg_list_kept_patches(mg_lake_map *map, mg_rect rect, mg_patches *list)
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
    mg_patches *shores = &reach->shores;
    if (reach->shores_known)
        return shores->count > 0;
    reach->shores_known = true;
    mg_list_patches(map, banks_of(map, &reach->stretch), shores);
    if (shores->count == 0)
        return false;
    stroke river;
    trace(map, &reach->stretch, &river);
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

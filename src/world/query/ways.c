#include "world/query/ways.h"

#include "world/features/ways/district.h"
#include "world/raster/scene.h"
#include "world/terrain/surveyor.h"

static mg_way_line describe(const mg_way *way, mg_position origin)
{
    mg_way_line line = {.kind = way->terrain == MG_ROAD ? "road" : "trail"};
    mg_way_id(way, line.id);
    mg_way_end_id(&way->from, origin, line.from);
    mg_way_end_id(&way->to, origin, line.to);
    return line;
}

static bool follow_cells(const mg_survey *survey, const mg_way *way, mg_way_line *line)
{
    line->points = MG_TAKE(survey->work.arena, mg_position, way->cell_count);
    for (int32_t i = 0; line->points && i < way->cell_count; i++) {
        mg_position cell = mg_way_cell(way, i);
        line->points[line->count++] = mg_fine_position(cell.x - survey->origin.x, cell.y - survey->origin.y);
    }
    return line->points;
}

static bool follow_curves(const mg_survey *survey, const mg_way *way, int shift, mg_way_line *line)
{
    int bits = mg_way_bits(shift);
    line->points = MG_TAKE(survey->work.arena, mg_position, (way->count << bits) + 1);
    for (int32_t i = 0; line->points && i < way->count; i++) {
        for (int step = i > 0; step <= 1 << bits; step++) {
            mg_position at = mg_curve_at(&way->curves[i], step, bits);
            line->points[line->count++] =
                (mg_position){at.x - survey->origin.x * MG_FINE, at.y - survey->origin.y * MG_FINE};
        }
    }
    return line->points;
}

bool mg_list_way_lines(const mg_survey *survey, const mg_ways *ways, mg_rect cells, int shift,
                       mg_way_lines *lines)
{
    *lines = (mg_way_lines){MG_TAKE(survey->work.arena, mg_way_line, ways->count), 0};
    for (size_t i = 0; lines->items && i < ways->count; i++) {
        const mg_way *way = &ways->items[i];
        if (shift == 0 ? !mg_way_touches(way, cells) : !mg_rect_meets(way->bounds, cells))
            continue;
        mg_way_line *line = &lines->items[lines->count++];
        *line = describe(way, survey->origin);
        if (!(shift == 0 ? follow_cells(survey, way, line) : follow_curves(survey, way, shift, line)))
            return false;
    }
    return lines->items;
}

bool mg_find_way_lines(mg_survey *survey, mg_window window, mg_way_lines *lines)
{
    *lines = (mg_way_lines){0};
    if (!mg_shows_roads(survey->world, window.shift))
        return true;
    mg_scene scene = {.survey = *survey};
    if (!mg_scene_frame(&scene, window, 0) || !mg_scene_plan(&scene))
        return false;
    *survey = scene.survey;
    return mg_list_way_lines(survey, &scene.ways, mg_scene_cells(&scene, scene.view), window.shift, lines);
}

static bool find_whole_ways(const mg_survey *begun, mg_rect cells, mg_way_lines *lines)
{
    mg_rect near = mg_rect_grow(cells, mg_way_stray());
    mg_arena_mark mark = mg_arena_here(begun->work.arena);
    mg_district district;
    mg_ways ways;
    if (!mg_district_open(&district, begun, near) || !mg_district_lines(&district, near, &ways))
        return false;
    mg_rect bounds = near;
    for (size_t i = 0; i < ways.count; i++)
        if (mg_way_comes_near(&ways.items[i], near))
            bounds = mg_rect_union(bounds, ways.items[i].bounds);
    mg_arena_rewind(begun->work.arena, mark);
    bounds = mg_rect_grow(bounds, mg_way_stray());
    return mg_district_open(&district, begun, bounds) && mg_district_ways(&district, bounds, &ways) &&
           mg_list_way_lines(begun, &ways, cells, 0, lines);
}

mg_status mg_world_whole_ways(const mg_world *world, mg_window window, const mg_memo *memo, mg_arena *arena,
                              mg_way_lines *lines, mg_error *error)
{
    mg_survey begun;
    MG_TRY(mg_survey_begin(&begun, world, memo, arena, error));
    mg_rect cells = {window.x + begun.origin.x, window.y + begun.origin.y, window.width, window.height};
    return find_whole_ways(&begun, cells, lines) ? MG_OK : mg_no_memory(error);
}

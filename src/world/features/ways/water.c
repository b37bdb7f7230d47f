#include "world/features/ways/water.h"

#include "world/raster/river_trace.h"
#include "world/raster/wells.h"

enum { SQUARE_LEVEL = 4, WORD_BITS = 64 };

static bool open_still(const mg_survey *survey, mg_rect cells, mg_still_water *water)
{
    enum { LEVEL = 3 };
    if (!mg_band_meets(water->band, mg_noise_bounds(survey->work, water->noise, &water->plane, cells, 0))) {
        water->plane.values = NULL;
        return true;
    }
    water->plane =
        mg_noise_refine(survey->work, water->noise, water->plane, mg_noise_support(cells, LEVEL), LEVEL);
    return water->plane.values;
}

/* The squares of `known` that a rectangle meets. */
static mg_rect squares_of(const mg_waters *waters, mg_rect cells)
{
    cells = mg_rect_overlap(cells, waters->known);
    cells.x -= waters->known.x;
    cells.y -= waters->known.y;
    return mg_rect_coarser(cells, SQUARE_LEVEL);
}

static uint64_t *set_at(const mg_waters *waters, int64_t line)
{
    return waters->sets + line * waters->set_words;
}

static void index_stretch(const mg_waters *waters, size_t index)
{
    mg_rect squares = squares_of(waters, waters->traced[index].box);
    uint64_t bit = 1ULL << index % WORD_BITS;
    for (int64_t x = squares.x; x <= mg_rect_right(squares); x++)
        set_at(waters, x)[index / WORD_BITS] |= bit;
    for (int64_t y = squares.y; y <= mg_rect_bottom(squares); y++)
        set_at(waters, waters->columns + y)[index / WORD_BITS] |= bit;
}

static bool find_rivers(mg_waters *waters)
{
    const mg_survey *survey = waters->survey;
    mg_arena *arena = survey->work.arena;
    if (!mg_courses_find(survey, &survey->ground.drainage, waters->known, survey->river_rank,
                         &waters->rivers))
        return false;
    size_t count = waters->rivers.count;
    mg_rect squares = squares_of(waters, waters->known);
    waters->columns = squares.width;
    waters->set_words = (int32_t)((count + WORD_BITS - 1) / WORD_BITS);
    waters->sets = MG_ZEROED(arena, uint64_t, (squares.width + squares.height) * waters->set_words);
    waters->traced = MG_TAKE(arena, mg_traced_stretch, count);
    if (!waters->sets || !waters->traced)
        return false;
    for (size_t i = 0; i < count; i++) {
        const mg_stretch *stretch = &waters->rivers.items[i];
        mg_point *dabs =
            MG_TAKE(arena, mg_point, mg_most_traced(&stretch->curve, MG_RIVER_BITS) + MG_TRACE_SPILL);
        if (!dabs)
            return false;
        waters->traced[i] = (mg_traced_stretch){
            mg_rect_grow(mg_curve_bounds(&stretch->curve), stretch->width / 2 + 1), dabs, 0};
        index_stretch(waters, i);
    }
    return true;
}

bool mg_waters_open(mg_waters *waters, const mg_survey *survey, mg_rect cells, bool fills_wells)
{
    *waters = (mg_waters){
        survey, cells,
        .lakes = {survey->lake, &survey->lake_noise, mg_band_above(survey->lake_level, MG_LAKE), false},
        .sea = {survey->coast, &survey->coast_noise, mg_band_up_to(0, MG_SEA), fills_wells}};
    return open_still(survey, cells, &waters->lakes) && open_still(survey, cells, &waters->sea) &&
           find_rivers(waters);
}

static bool open_canvas(const mg_survey *survey, mg_canvas *canvas)
{
    if (!canvas->tiles)
        *canvas = mg_canvas_new(survey->work.arena, canvas->rect, 0);
    return canvas->tiles;
}

static bool paint_stretch(const mg_waters *waters, size_t index, mg_canvas *canvas)
{
    mg_traced_stretch *traced = &waters->traced[index];
    mg_brush brush = {0};
    if (traced->dab_count == 0)
        traced->dab_count = mg_trace_river(&(mg_canvas){.rect = waters->known}, &waters->rivers.items[index],
                                           &brush, traced->dabs);
    int32_t width = waters->rivers.items[index].width;
    mg_point corner = {(int32_t)(canvas->rect.x - waters->known.x),
                       (int32_t)(canvas->rect.y - waters->known.y)};
    mg_rect near = mg_rect_grow((mg_rect){0, 0, canvas->rect.width, canvas->rect.height}, width / 2);
    mg_point dabs[MG_TRACE_MAX];
    int32_t count = 0;
    for (int32_t i = 0; i < traced->dab_count; i++) {
        mg_point at = dabs[count] = (mg_point){traced->dabs[i].x - corner.x, traced->dabs[i].y - corner.y};
        count += mg_rect_holds(near, at.x, at.y);
    }
    if (count == 0)
        return true;
    if (!open_canvas(waters->survey, canvas))
        return false;
    if (brush.width != width)
        brush = mg_brush_of(width);
    mg_paint_discs(canvas, &brush, dabs, count, MG_RIVER);
    return true;
}

static bool paint_rivers(const mg_waters *waters, mg_canvas *canvas)
{
    mg_rect squares = squares_of(waters, canvas->rect);
    for (int32_t word = 0; word < waters->set_words; word++) {
        uint64_t in_columns = 0;
        uint64_t in_rows = 0;
        for (int64_t y = squares.y; y <= mg_rect_bottom(squares); y++)
            in_rows |= set_at(waters, waters->columns + y)[word];
        for (int64_t x = squares.x; in_rows && x <= mg_rect_right(squares); x++)
            in_columns |= set_at(waters, x)[word];
        for (uint64_t near = in_columns & in_rows; near; near &= near - 1) {
            size_t index = (size_t)word * WORD_BITS + (size_t)mg_lowest_bit(near);
            if (mg_rect_meets(waters->traced[index].box, canvas->rect) &&
                !paint_stretch(waters, index, canvas))
                return false;
        }
    }
    return true;
}

static bool paint_still(const mg_survey *survey, const mg_still_water *water, mg_canvas *canvas)
{
    mg_work work = survey->work;
    if (!water->plane.values ||
        !mg_band_meets(water->band, mg_noise_bounds(work, water->noise, &water->plane, canvas->rect, 0)))
        return true;
    if (!open_canvas(survey, canvas))
        return false;
    mg_arena_mark mark = mg_arena_here(work.arena);
    mg_plane cells = mg_noise_refine(work, water->noise, water->plane, canvas->rect, 0);
    if (!cells.values ||
        (water->fills_wells && mg_plane_range(work, &cells).low <= 0 && !mg_fill_wells_alone(survey, &cells)))
        return false;
    mg_paint_band(work, canvas, &cells, water->band);
    mg_arena_rewind(work.arena, mark);
    return true;
}

bool mg_waters_paint(const mg_waters *waters, mg_rect cells, mg_canvas *canvas)
{
    mg_waters beyond;
    if (!mg_rect_covers(waters->known, cells)) {
        if (!mg_waters_open(&beyond, waters->survey, cells, waters->sea.fills_wells))
            return false;
        waters = &beyond;
    }
    *canvas = (mg_canvas){.rect = cells};
    return paint_rivers(waters, canvas) && paint_still(waters->survey, &waters->lakes, canvas) &&
           paint_still(waters->survey, &waters->sea, canvas);
}

static bool is_dry_along(const mg_canvas *water, const mg_way *way, mg_point from, mg_point to)
{
    for (mg_ray ray = mg_ray_between(from, to); mg_ray_step(&ray);)
        if (*mg_canvas_at(water, way->from.x + ray.at.x, way->from.y + ray.at.y))
            return false;
    return true;
}

/* A line's cells can depend on the end that it is drawn from. */
bool mg_is_dry_between(const mg_canvas *water, const mg_way *way, mg_point a, mg_point b)
{
    return !water->tiles || (is_dry_along(water, way, a, b) && is_dry_along(water, way, b, a));
}

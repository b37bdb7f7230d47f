#include "world/features/ways/water.h"

#include "world/raster/layers/layers.h"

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

static bool find_rivers(mg_waters *waters, mg_rect cells)
{
    const mg_survey *survey = waters->survey;
    if (!mg_courses_find(survey, &survey->ground.drainage, cells, survey->river_rank, &waters->rivers))
        return false;
    waters->banks = MG_TAKE(survey->work.arena, mg_rect, waters->rivers.count);
    for (size_t i = 0; waters->banks && i < waters->rivers.count; i++) {
        const mg_stretch *stretch = &waters->rivers.items[i];
        waters->banks[i] = mg_rect_grow(mg_curve_bounds(&stretch->curve), stretch->width / 2 + 1);
    }
    return waters->banks;
}

bool mg_waters_open(mg_waters *waters, const mg_survey *survey, mg_rect cells)
{
    *waters =
        (mg_waters){survey, cells,
                    .lakes = {survey->lake, &survey->lake_noise, mg_band_above(survey->lake_level, MG_LAKE)},
                    .sea = {survey->coast, &survey->coast_noise, mg_band_up_to(0, MG_SEA)}};
    return open_still(survey, cells, &waters->lakes) && open_still(survey, cells, &waters->sea) &&
           find_rivers(waters, cells);
}

static bool open_canvas(const mg_survey *survey, mg_canvas *canvas)
{
    if (!canvas->tiles)
        *canvas = mg_canvas_new(survey->work.arena, canvas->rect, 0);
    return canvas->tiles;
}

static void paint_stretch(const mg_canvas *canvas, const mg_stretch *stretch, mg_brush *brush)
{
    mg_point points[MG_TRACE_MAX];
    int32_t count = mg_trace_river(canvas, stretch, brush, points);
    mg_rect near = mg_rect_grow((mg_rect){0, 0, canvas->rect.width, canvas->rect.height}, brush->width / 2);
    int32_t kept = 0;
    for (int32_t i = 0; i < count; i++) {
        points[kept] = points[i];
        kept += mg_rect_holds(near, points[i].x, points[i].y);
    }
    for (int32_t i = 0; i < kept; i++)
        mg_paint_disc(canvas, brush, points[i], MG_RIVER);
}

/* As mg_rect_meets, but with one branch that is seldom taken in place of four that are as good as random. */
static bool seldom_meets(mg_rect a, mg_rect b)
{
    return ((uint64_t)(b.x + b.width - 1 - a.x) < (uint64_t)(a.width + b.width - 1)) &
           ((uint64_t)(b.y + b.height - 1 - a.y) < (uint64_t)(a.height + b.height - 1));
}

static bool paint_rivers(const mg_waters *waters, mg_canvas *canvas)
{
    mg_brush brush = {0};
    mg_rect cells = canvas->rect;
    for (size_t i = 0; i < waters->rivers.count; i++) {
        if (!seldom_meets(waters->banks[i], cells))
            continue;
        if (!open_canvas(waters->survey, canvas))
            return false;
        paint_stretch(canvas, &waters->rivers.items[i], &brush);
    }
    return true;
}

static bool paint_still(const mg_survey *survey, const mg_still_water *water, mg_canvas *canvas)
{
    if (!water->plane.values || !mg_band_meets(water->band, mg_noise_bounds(survey->work, water->noise,
                                                                            &water->plane, canvas->rect, 0)))
        return true;
    return open_canvas(survey, canvas) &&
           mg_paint_field(survey->work, canvas, water->noise, water->plane, canvas->rect, &water->band, 1);
}

bool mg_waters_paint(const mg_waters *waters, mg_rect cells, mg_canvas *canvas)
{
    /* A long list is slower to go through than the rivers are to find again. */
    enum { LONGEST_LIST = 256 };
    const mg_survey *survey = waters->survey;
    mg_waters near = *waters;
    if (!mg_rect_covers(waters->known, cells)
            ? !mg_waters_open(&near, survey, cells)
            : waters->rivers.count > LONGEST_LIST && !find_rivers(&near, cells))
        return false;
    *canvas = (mg_canvas){.rect = cells};
    return paint_rivers(&near, canvas) && paint_still(survey, &near.lakes, canvas) &&
           paint_still(survey, &near.sea, canvas);
}

#include "world/features/lattice.h"

#include "world/features/course.h"

#include <assert.h>

mg_rect mg_lattice_span(const mg_survey *survey, int32_t spacing, mg_rect cells)
{
    int64_t x = cells.x - survey->origin.x + spacing / 2;
    int64_t y = cells.y - survey->origin.y + spacing / 2;
    return mg_rect_between(mg_floor_div(x, spacing), mg_floor_div(y, spacing),
                           mg_floor_div(x + cells.width - 1, spacing),
                           mg_floor_div(y + cells.height - 1, spacing));
}

bool mg_lattice_open(mg_lattice *lattice, const mg_survey *survey, mg_lattice_rules rules, mg_rect cells)
{
    mg_rect rect = mg_lattice_span(survey, rules.spacing, cells);
    *lattice = (mg_lattice){survey, rules, rect,
                            MG_TAKE(survey->work.arena, mg_spot, rect.width * rect.height), false};
    if (!lattice->spots)
        return false;
    uint64_t seed = mg_stream_seed(survey->world, rules.stream);
    for (int32_t row = 0; row < rect.height; row++)
        for (int32_t column = 0; column < rect.width; column++)
            lattice->spots[row * rect.width + column] =
                rules.place(survey, seed, rect.x + column, rect.y + row);
    return true;
}

bool mg_lattice_uses(mg_lattice *lattice, mg_spot *spot)
{
    if (spot->verdict == MG_SPOT_UNJUDGED && !lattice->rules.judge(lattice->survey, spot)) {
        spot->verdict = MG_SPOT_UNUSED;
        lattice->failed = true;
    }
    return spot->verdict == MG_SPOT_USED;
}

int32_t mg_spot_reach(const mg_world *world)
{
    return MG_SPOT_CLEARANCE + mg_course_reach(world);
}

mg_spot_walk mg_spots_in(const mg_lattice *lattice, mg_rect cells)
{
    mg_rect span = mg_lattice_span(lattice->survey, lattice->rules.spacing, cells);
    assert(mg_rect_covers(lattice->rect, span));
    mg_spot *first =
        lattice->spots + (span.y - lattice->rect.y) * lattice->rect.width + (span.x - lattice->rect.x);
    return (mg_spot_walk){first, lattice->rect.width, cells, span, 0, 0};
}

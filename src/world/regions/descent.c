#include "world/regions/descent.h"

#include "world/terrain/surveyor.h"

/* A stream is followed into the next block and to its outlet, whose neighbours are then read. */
enum { LOOK_ROUND = 3 };

bool mg_descend(const mg_survey *survey, mg_rect rect, int level, int top, mg_descent *descent)
{
    descent->seed = mg_stream_seed(survey->world, MG_STREAM_DRAINAGE);
    descent->top = MG_MAX(MG_MIN(mg_first_level(survey->world), top), level);
    for (int at = level; at <= descent->top; at++)
        descent->asked[at] = at == level ? rect : mg_drainage_support(descent->asked[at - 1]);
    mg_ground ground = {0};
    for (int at = descent->top; at >= level; at--) {
        mg_rect held = mg_rect_grow(descent->asked[at], LOOK_ROUND);
        ground = at == descent->top ? mg_survey_ground(survey, held, at)
                                    : mg_survey_refine(survey, &ground, held, at);
        descent->levels[at] = ground.drainage;
        held = ground.drainage.rect;
        descent->outlets[at] =
            MG_ZEROED(survey->work.arena, uint8_t, (at > level) * held.width * held.height);
        if (!mg_ground_ok(&ground) || !descent->outlets[at])
            return false;
    }
    return true;
}

bool mg_share_ground(mg_survey *survey, const mg_rect wanted[MG_CONTINENT_LEVEL + 1],
                     mg_ground ground[MG_CONTINENT_LEVEL + 1])
{
    int first = mg_first_level(survey->world);
    mg_rect rects[MG_CONTINENT_LEVEL + 1] = {{0}};
    for (int level = 1; level <= first; level++) {
        /* The sample to spare is for a descent's look round. */
        mg_rect support = mg_rect_grow(mg_drainage_support(rects[level - 1]), 1);
        rects[level] = !rects[level - 1].width ? wanted[level]
                       : wanted[level].width   ? mg_rect_union(wanted[level], support)
                                               : support;
    }
    memset(ground, 0, (MG_CONTINENT_LEVEL + 1) * sizeof *ground);
    for (int level = first; rects[level].width; level--) {
        ground[level] =
            mg_survey_refine(survey, level < first ? &ground[level + 1] : NULL, rects[level], level);
        if (!mg_ground_ok(&ground[level]))
            return false;
    }
    survey->known_ground = ground;
    return true;
}

int mg_inflows(const mg_drainage *drainage, mg_position sample, mg_position inflows[MG_MAX_INFLOWS])
{
    const mg_drain *node = mg_drainage_at(drainage, sample.x, sample.y);
    /* A bit for each of the nine that flows here, found without a branch. */
    uint32_t flowing = 0;
    for (int32_t i = 0; i < 9; i++)
        flowing |= (uint32_t)(i != 4 && mg_drain_heading(node[(i / 3 - 1) * drainage->stride + i % 3 - 1]) ==
                                            mg_heading(1 - i % 3, 1 - i / 3))
                   << i;
    int count = 0;
    for (; flowing; flowing &= flowing - 1) {
        int i = mg_lowest_bit(flowing);
        mg_position from = {sample.x + i % 3 - 1, sample.y + i / 3 - 1};
        int at = count++;
        for (; at > 0 && mg_rank_at(drainage, inflows[at - 1]) < mg_rank_at(drainage, from); at--)
            inflows[at] = inflows[at - 1];
        inflows[at] = from;
    }
    return count;
}

bool mg_is_main_stream(const mg_drainage *drainage, mg_position sample)
{
    mg_position inflows[MG_MAX_INFLOWS];
    return mg_inflows(drainage, mg_downstream(drainage, sample), inflows) > 0 &&
           mg_same_position(inflows[0], sample);
}

#include "world/regions/descent.h"

/* A stream is followed into the next block and to its outlet, whose neighbours are then read. */
enum { LOOK_ROUND = 3 };

bool mg_descend(const mg_survey *survey, mg_rect rect, int level, mg_descent *descent)
{
    descent->seed = mg_stream_seed(survey->world, MG_STREAM_DRAINAGE);
    descent->top = MG_MAX(mg_first_level(survey->world), level);
    for (int at = level; at <= descent->top; at++)
        descent->asked[at] = at == level ? rect : mg_drainage_support(descent->asked[at - 1]);
    mg_ground ground = {0};
    for (int at = descent->top; at >= level; at--) {
        ground = mg_ground_refine(survey->work, survey->world, at == descent->top ? NULL : &ground,
                                  mg_rect_grow(descent->asked[at], LOOK_ROUND), at);
        if (!mg_ground_ok(&ground))
            return false;
        descent->levels[at] = ground.drainage;
    }
    return true;
}

mg_position mg_outlet(const mg_descent *descent, int level, mg_position block)
{
    int32_t which = mg_drainage_outlet(&descent->levels[level + 1], descent->seed, block.x, block.y);
    return (mg_position){block.x * 2 + which % 2, block.y * 2 + which / 2};
}

int mg_inflows(const mg_drainage *drainage, mg_position sample, mg_position inflows[MG_MAX_INFLOWS])
{
    int count = 0;
    for (int32_t dy = -1; dy <= 1; dy++) {
        for (int32_t dx = -1; dx <= 1; dx++) {
            mg_position from = {sample.x + dx, sample.y + dy};
            if ((!dx && !dy) || !mg_same_position(mg_downstream(drainage, from), sample))
                continue;
            int at = count++;
            for (; at > 0 && mg_rank_at(drainage, inflows[at - 1]) < mg_rank_at(drainage, from); at--)
                inflows[at] = inflows[at - 1];
            inflows[at] = from;
        }
    }
    return count;
}

bool mg_is_main_stream(const mg_drainage *drainage, mg_position sample)
{
    mg_position inflows[MG_MAX_INFLOWS];
    return mg_inflows(drainage, mg_downstream(drainage, sample), inflows) > 0 &&
           mg_same_position(inflows[0], sample);
}

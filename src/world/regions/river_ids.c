/* A river may be a million cells long, so nothing can follow it to its mouth. But among the continents it is
 * only a few samples long, and each finer level threads the same stream through smaller samples. So a sample
 * asks the level above which river it is, and only a stream that is new at this level takes a new id: the
 * middle of its last sample. Where two streams meet, the one of higher rank goes on. */
#include "world/regions/river_ids.h"

#include "world/terrain/surveyor.h"

bool mg_river_ids_open(mg_river_ids *ids, const mg_survey *survey, mg_rect rect, int level)
{
    *ids = (mg_river_ids){.survey = survey};
    if (!mg_descend(survey, rect, level, MG_CONTINENT_LEVEL, &ids->descent))
        return false;
    for (int at = level; at <= ids->descent.top; at++) {
        mg_rect held = ids->descent.levels[at].rect;
        ids->known[at] = MG_ZEROED(survey->work.arena, mg_position, held.width * held.height);
        if (!ids->known[at])
            return false;
    }
    return true;
}

/* Each step is downhill, so the walk ends. */
static mg_position follow_to_the_end(mg_river_ids *ids, mg_position sample)
{
    enum { STRIDE = 6, LOOK_AHEAD = 2 };
    const mg_survey *survey = ids->survey;
    mg_arena_mark mark = mg_arena_here(survey->work.arena);
    for (mg_drainage drainage = ids->descent.levels[ids->descent.top];;) {
        if (!mg_rect_covers(drainage.rect, mg_rect_around(sample.x, sample.y, LOOK_AHEAD))) {
            mg_rect ahead = mg_rect_around(sample.x, sample.y, STRIDE);
            drainage = mg_survey_ground(survey, ahead, ids->descent.top).drainage;
            ids->failed |= !drainage.nodes;
        }
        if (!drainage.nodes || !mg_is_main_stream(&drainage, sample))
            break;
        sample = mg_downstream(&drainage, sample);
    }
    mg_arena_rewind(survey->work.arena, mark);
    return mg_sample_middle(sample, ids->descent.top);
}

/* Whether the stream that comes from the block `from` passes the sample on its way to that block's outlet. */
static bool passes(const mg_descent *descent, int level, mg_position from, mg_position sample)
{
    mg_position outlet = mg_outlet(descent, level, mg_block_of(sample));
    mg_position at = mg_outlet(descent, level, from);
    while (!mg_same_position(at, sample) && !mg_same_position(at, outlet))
        at = mg_downstream(&descent->levels[level], at);
    return mg_same_position(at, sample);
}

/* The river of the level above that runs through the sample, if one does. */
static bool inherit(mg_river_ids *ids, int level, mg_position sample, mg_position *id)
{
    const mg_descent *descent = &ids->descent;
    mg_position block = mg_block_of(sample);
    mg_position own = mg_river_id(ids, level + 1, block);
    mg_position inflows[MG_MAX_INFLOWS];
    int count = mg_inflows(&descent->levels[level + 1], block, inflows);
    bool found = false;
    for (int i = 0; i < count; i++) {
        if (!passes(descent, level, inflows[i], sample))
            continue;
        mg_position other = mg_river_id(ids, level + 1, inflows[i]);
        if (!found || mg_same_position(other, own))
            *id = other;
        found = true;
    }
    return found;
}

static mg_position find_id(mg_river_ids *ids, int level, mg_position sample)
{
    if (level == ids->descent.top)
        return follow_to_the_end(ids, sample);
    if (mg_same_position(sample, mg_outlet(&ids->descent, level, mg_block_of(sample))))
        return mg_river_id(ids, level + 1, mg_block_of(sample));
    mg_position id = {0};
    if (inherit(ids, level, sample, &id))
        return id;
    const mg_drainage *drainage = &ids->descent.levels[level];
    mg_position next = mg_downstream(drainage, sample);
    bool is_source = mg_is_main_stream(drainage, sample) && !inherit(ids, level, next, &id);
    return is_source ? mg_river_id(ids, level, next) : mg_sample_middle(sample, level);
}

mg_position mg_river_id(mg_river_ids *ids, int level, mg_position sample)
{
    mg_rect held = ids->descent.levels[level].rect;
    mg_position *known = &ids->known[level][(sample.y - held.y) * held.width + (sample.x - held.x)];
    if (!known->x)
        *known = find_id(ids, level, sample);
    return *known;
}

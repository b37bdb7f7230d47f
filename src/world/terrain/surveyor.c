#include "world/terrain/surveyor.h"

#include "world/memos.h"
#include "world/terrain/basins.h"
#include "world/terrain/conditions.h"

enum {
    SPARSEST_RIVER_RANK = 35, /* The least that is a river at a density of 0. */
    NO_RIVERS = 64,           /* Above every rank. */
    LAKE_SWING = 10000,       /* The most that the lake noise adds below the survey's level. */
};

/* The octaves that come after mg_confine_lakes would, at full strength, make lakes of their own. */
static mg_noise lake_noise_of(const mg_world *world)
{
    mg_noise noise = mg_set_field(world, MG_STREAM_LAKES, MG_SET_LAKE_FREQUENCY);
    noise.amplitude[MG_SURVEY_LEVEL] /= 2;
    int32_t swing = mg_noise_swing(&noise, MG_SURVEY_LEVEL, 0);
    for (int level = 1; swing > LAKE_SWING && level <= MG_SURVEY_LEVEL; level++)
        noise.amplitude[level] = (int16_t)(noise.amplitude[level] * LAKE_SWING / swing);
    return noise;
}

mg_status mg_survey_begin(mg_survey *survey, const mg_world *world, const mg_memo *memo, mg_arena *arena,
                          mg_error *error)
{
    const int32_t *settings = world->settings;
    *survey = (mg_survey){
        .world = world,
        .work.arena = arena,
        .memo = memo,
        .river_rank =
            settings[MG_SET_RIVER_SCALE] ? SPARSEST_RIVER_RANK - settings[MG_SET_RIVER_DENSITY] : NO_RIVERS,
        .lake_level = mg_unshaped(settings[MG_SET_LAKE_THRESHOLD], settings[MG_SET_LAKE_POWER]),
        .coast_noise = mg_field(world, MG_STREAM_COAST),
        .lake_noise = lake_noise_of(world),
    };
    survey->lake_floor = survey->lake_level - mg_noise_swing(&survey->lake_noise, MG_SURVEY_LEVEL, 0) / 2;

    MG_TRY(mg_simd_choose(&survey->work.simd, error));
    if (world->content->unique_count && !(survey->uniques = MG_ZEROED(arena, mg_uniques, 1)))
        return mg_no_memory(error);
    if (survey->uniques)
        survey->uniques->world = world;
    if (mg_recall_origin(survey))
        return MG_OK;
    mg_ground *descent = MG_ZEROED(arena, mg_ground, MG_CONTINENT_LEVEL + 1);
    survey->known_ground = descent;
    if (!descent || !mg_find_origin(survey->work, world, &survey->origin, descent))
        return mg_no_memory(error);
    mg_remember_origin(survey);
    return MG_OK;
}

/* The finest of the known ground on which a rectangle can rest, or NULL. */
static const mg_ground *known_under(const mg_survey *survey, mg_rect rect, int level)
{
    for (; survey->known_ground && level <= mg_first_level(survey->world); level++) {
        const mg_ground *known = &survey->known_ground[level];
        if (known->drainage.nodes && mg_rect_covers(known->drainage.rect, rect))
            return known;
        rect = mg_drainage_support(rect);
    }
    return NULL;
}

/* The nodes are copied, since a survey raises the ranks of the streams that drain its lakes. */
static mg_ground part_of(mg_work work, const mg_ground *ground, mg_rect rect)
{
    mg_drainage drainage = mg_drainage_new(work, rect, ground->drainage.level);
    for (int64_t y = rect.y; drainage.nodes && y <= mg_rect_bottom(rect); y++)
        memcpy(mg_drainage_at(&drainage, rect.x, y), mg_drainage_at(&ground->drainage, rect.x, y),
               rect.width * sizeof *drainage.nodes);
    return (mg_ground){drainage, mg_plane_part(ground->belts, rect), mg_plane_part(ground->chains, rect),
                       mg_plane_part(ground->rugged, rect), mg_plane_part(ground->moisture, rect)};
}

mg_ground mg_survey_refine(const mg_survey *survey, const mg_ground *coarser, mg_rect rect, int level)
{
    const mg_ground *known = known_under(survey, rect, level);
    if (!known || (coarser && known->drainage.level >= coarser->drainage.level))
        return mg_ground_refine(survey->work, survey->world, coarser, rect, level);
    return known->drainage.level > level ? mg_ground_refine(survey->work, survey->world, known, rect, level)
                                         : part_of(survey->work, known, rect);
}

/* Ground from the continents down. For a small rectangle, most of the way is shared with its neighbours. */
mg_ground mg_survey_ground(const mg_survey *survey, mg_rect rect, int level)
{
    enum { SHARED_LEVEL = 7, BLOCK = 16, MARGIN = 12 };
    mg_rect support = mg_ground_support(rect, SHARED_LEVEL - level);
    mg_rect block = {(support.x + support.width / 2) & -BLOCK, (support.y + support.height / 2) & -BLOCK,
                     BLOCK, BLOCK};
    block = mg_rect_grow(block, MARGIN);
    if (!mg_memo_is_roomy(survey->memo) || level >= SHARED_LEVEL || !mg_rect_covers(block, support) ||
        known_under(survey, rect, level))
        return mg_survey_refine(survey, NULL, rect, level);
    mg_ground shared;
    if (!mg_recall_ground(survey, block, &shared)) {
        shared = mg_ground_refine(survey->work, survey->world, NULL, block, SHARED_LEVEL);
        if (mg_ground_ok(&shared))
            mg_remember_ground(survey, &shared);
    }
    return mg_ground_refine(survey->work, survey->world, &shared, rect, level);
}

bool mg_survey_land(mg_survey *survey, mg_rect rect, int level, int stream_level)
{
    enum { STREAM_MARGIN = 5 };
    mg_work work = survey->work;
    const mg_world *world = survey->world;
    rect = mg_rect_grow(rect, level == MG_SURVEY_LEVEL ? mg_lake_margin(world) : 0);
    mg_rect streams = mg_ground_support(rect, stream_level - level);
    mg_ground coarse = mg_survey_ground(
        survey, stream_level > level ? mg_rect_grow(streams, STREAM_MARGIN) : streams, stream_level);
    survey->streams = coarse.drainage;
    survey->ground = mg_survey_refine(survey, &coarse, rect, level);

    mg_noise woodland = mg_field(world, MG_STREAM_WOODLAND);
    mg_noise warmth = mg_field(world, MG_STREAM_WARMTH);
    if (level > MG_SURVEY_LEVEL)
        woodland = mg_noise_calmed(woodland, level);
    survey->lake = mg_noise_plane(work, &survey->lake_noise, rect, level);
    survey->woodland = mg_noise_plane(work, &woodland, rect, level);
    survey->warmth = mg_noise_plane(work, &warmth, rect, level);
    survey->coast = mg_plane_new(work, rect, level);
    survey->aridity = mg_plane_new(work, rect, level);
    survey->swamp_bias = mg_plane_new(work, rect, level);
    survey->road_cost = mg_plane_new(work, rect, level);

    if (!mg_ground_ok(&coarse) || !mg_ground_ok(&survey->ground) || !survey->lake.values ||
        !survey->woodland.values || !survey->warmth.values || !survey->coast.values ||
        !survey->aridity.values || !survey->swamp_bias.values || !survey->road_cost.values)
        return false;
    mg_weigh_conditions(survey);
    return level > MG_SURVEY_LEVEL || mg_confine_lakes(survey);
}

bool mg_survey_cover(mg_survey *survey, mg_rect rect, int shift)
{
    return mg_survey_land(survey, rect, MG_MAX(shift, MG_SURVEY_LEVEL), mg_stream_level(shift));
}

bool mg_survey_covers(const mg_survey *survey, mg_rect rect)
{
    const mg_plane *lake = &survey->lake; /* The narrowest of its planes. */
    return lake->values && lake->level == MG_SURVEY_LEVEL && mg_rect_covers(lake->rect, rect);
}

bool mg_survey_widen(mg_survey *survey, mg_rect rect)
{
    return mg_survey_covers(survey, rect) || mg_survey_cover(survey, rect, 0);
}

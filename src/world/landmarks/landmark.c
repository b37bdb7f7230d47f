#include "world/landmarks/landmark.h"

#include "map/id.h"
#include "world/features/names.h"

#include <stdio.h>

enum { PLAY = 10, WIDE_PLAY = 22 };

/* Ground that a picture from afar shows only roughly needs a wider search. */
static int32_t play_for(const mg_habitat *habitat)
{
    bool is_thin = habitat->tested & MG_WHERE_NEARNESS || !mg_terrain_set_has(&habitat->on, MG_FIELD);
    return is_thin ? WIDE_PLAY : PLAY;
}

int32_t mg_widest_plot(const mg_content *content, mg_landmark_filter filter)
{
    int32_t widest = 0;
    for (size_t i = 0; i < content->landmark_count; i++) {
        const mg_landmark_kind *kind = &content->landmarks[i];
        if (mg_landmark_is_wanted(kind, filter))
            widest = MG_MAX(widest, kind->side + 2 * play_for(&kind->habitat));
    }
    return widest;
}

mg_landmark mg_landmark_new(const mg_landmark_kind *kind, uint64_t random)
{
    mg_rng rng = mg_rng_for(random, 0);
    const mg_prefab *prefab = &kind->prefabs[mg_rng_below(&rng, kind->prefab_count)];
    unsigned transform = (unsigned)mg_rng_below(&rng, MG_TRANSFORM_COUNT) & kind->transforms;
    mg_landmark landmark = {.kind = kind, .random = random, .view = mg_prefab_view(prefab, transform)};
    int32_t play = play_for(&kind->habitat);
    int32_t widest = kind->spacing ? kind->spacing - 1 : INT32_MAX;
    landmark.plot.width = MG_MIN(landmark.view.width + 2 * play, widest);
    landmark.plot.height = MG_MIN(landmark.view.height + 2 * play, widest);
    return landmark;
}

bool mg_landmarks_add(mg_arena *arena, mg_landmarks *landmarks, const mg_landmark *landmark)
{
    landmarks->items =
        mg_arena_grow(arena, landmarks->items, landmarks->count, &landmarks->capacity, sizeof *landmark);
    if (landmarks->items)
        landmarks->items[landmarks->count++] = *landmark;
    return landmarks->items;
}

mg_place mg_landmark_place(const mg_survey *survey, const mg_landmark *landmark)
{
    const mg_landmark_kind *kind = landmark->kind;
    mg_place place = {.kind = kind->kind,
                      .x = landmark->box.x - survey->origin.x,
                      .y = landmark->box.y - survey->origin.y,
                      .width = landmark->box.width,
                      .height = landmark->box.height};
    mg_id_format(place.id, "l", place.x, place.y);
    if (kind->name)
        snprintf(place.name, sizeof place.name, "%s", kind->name);
    else
        mg_name_place(survey->world, landmark->random, &kind->nouns, &place);
    return place;
}

int32_t mg_landmark_terrain_at(const mg_legend *legend, const mg_landmark *landmark, int32_t x, int32_t y)
{
    static const mg_point sides[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    const mg_landmark_symbol *symbol = mg_landmark_symbol_at(landmark, x, y);
    for (size_t i = 0; symbol->entity && i < MG_COUNT(sides); i++) {
        mg_point at = {x + sides[i].x, y + sides[i].y};
        if (!mg_rect_holds(landmark->box, landmark->box.x + at.x, landmark->box.y + at.y))
            continue;
        int32_t terrain = mg_landmark_symbol_at(landmark, at.x, at.y)->terrain;
        if (terrain != MG_NO_TERRAIN && legend->entries[terrain].kind == MG_CELL_GROUND &&
            legend->entries[terrain].movement)
            return terrain;
    }
    return symbol->terrain;
}

int64_t mg_most_landmarks(const mg_content *content, mg_landmark_filter filter, int32_t width, int32_t height)
{
    int64_t count = 0;
    for (size_t i = 0; i < content->landmark_count; i++) {
        int64_t spacing = content->landmarks[i].spacing;
        if (mg_landmark_is_wanted(&content->landmarks[i], filter))
            count += spacing ? (int64_t)width * height / (spacing * spacing) + 1 : 1;
    }
    return count;
}

uint64_t mg_landmarks_cost(const mg_content *content, mg_landmark_filter filter, int32_t width,
                           int32_t height)
{
    enum { US_EACH = 100, CELLS_PER_US = 60 };
    return (uint64_t)MG_MIN(mg_most_landmarks(content, filter, width, height) * US_EACH,
                            (int64_t)width * height / CELLS_PER_US);
}

bool mg_landmark_is_wanted(const mg_landmark_kind *kind, mg_landmark_filter filter)
{
    return (!filter.only || filter.only == kind) && (!kind->spacing || kind->side >= filter.least_side) &&
           (kind->road || !filter.with_road) &&
           (!filter.with_tile || mg_terrain_set_has(&kind->tiles, filter.with_tile));
}

static bool is_beside(const mg_scene *picture, int64_t x, int64_t y, uint8_t first, uint8_t last)
{
    const uint8_t *tile = mg_canvas_at(&picture->canvas, x, y);
    ptrdiff_t stride = picture->canvas.stride;
    const ptrdiff_t steps[] = {0, -1, 1, -stride, stride};
    for (size_t i = 0; i < MG_COUNT(steps); i++)
        if (tile[steps[i]] >= first && tile[steps[i]] <= last)
            return true;
    return false;
}

/* A rough picture has no rivers, but its survey knows which samples they run through. */
static bool is_by_water(const mg_scene *picture, int64_t x, int64_t y)
{
    const mg_survey *survey = &picture->survey;
    return is_beside(picture, x, y, MG_SEA, MG_LAKE_SHORE) ||
           (picture->extent == MG_ROUGH_LAND &&
            mg_drain_rank(*mg_drainage_at(&survey->ground.drainage, x, y)) >=
                mg_least_visible_rank(survey, picture->canvas.shift));
}

/* Beaches and swamps are too thin to show from afar, so the ground where they form stands for them. */
int mg_ground_likelihood(const mg_scene *picture, const mg_landmark_kind *kind, const mg_habitat_test *test,
                         int64_t x, int64_t y)
{
    const mg_habitat *habitat = test->habitat;
    const mg_survey *survey = &picture->survey;
    uint8_t tile = *mg_canvas_at(&picture->canvas, x, y);
    bool is_land = survey->world->content->legend.entries[tile].groups & MG_GROUP_LAND;
    int64_t sample = (int64_t)1 << picture->canvas.shift;
    bool shows =
        mg_terrain_set_has(&habitat->on, tile) ||
        (is_land && mg_terrain_set_has(&habitat->on, MG_BEACH) && is_beside(picture, x, y, MG_SEA, MG_SEA));
    bool may_be_swamp = is_land && mg_terrain_set_has(&habitat->on, MG_SWAMP) &&
                        mg_sample(&survey->swamp_bias, x * sample, y * sample) == 0;
    if (!(shows || may_be_swamp || mg_terrain_set_has(&kind->hints, tile)) ||
        !mg_where_holds(picture, test, x, y))
        return 0;
    if (!shows && !may_be_swamp)
        return 1;
    bool needs_water = !shows || (habitat->tested >> MG_WHERE_WATER & 1 &&
                                  habitat->where[MG_WHERE_WATER].high <= MG_MAX_NEARNESS);
    return !needs_water || is_by_water(picture, x, y) ? MG_MOST_LIKELY : 1;
}

/* The organic plan. layout.h explains it. */
#include "world/features/plans/organic/layout.h"

mg_layout *mg_layout_new(mg_arena *arena)
{
    return MG_TAKE(arena, mg_layout, 1);
}

static bool is_barren(const mg_survey *survey, const mg_spot *spot)
{
    return survey->world->settings[MG_SET_CLIMATE] &&
           (mg_warmth_at(survey, spot->x, spot->y) < MG_TUNDRA_WARMTH ||
            mg_sample(&survey->aridity, spot->x, spot->y) > 0);
}

static void begin(mg_layout *layout, mg_city_plan *plan)
{
    enum { WALLED_TOWN_PERCENT = 35 };
    static const int32_t radius_percent[MG_CITY_RANK_COUNT] = {38, 40, 45, 52}; /* Of the reach. */
    layout->plan = plan;
    layout->settings = plan->survey->world->settings;
    layout->seed = mg_mix(plan->spot->random);
    layout->rank = mg_city_rank_of(plan->style, plan->size);
    layout->walled = layout->rank == MG_CAPITAL ||
                     (layout->rank == MG_TOWN &&
                      mg_byte_percent(mg_random_at(layout, MG_FOR_CITY, 0, 0), WALLED_TOWN_PERCENT));
    /* A wall and its lane take room. */
    layout->radius =
        MG_MAX(plan->reach * radius_percent[layout->walled ? MG_CAPITAL : layout->rank] / 100, 3);
    layout->listed_paving = layout->frontage_count = 0;
    layout->listed_zones = 0;
    layout->barren = is_barren(plan->survey, plan->spot);
    layout->lots = mg_lot_at(plan, 0, 0);
    for (int side = 0; side < 4; side++)
        layout->steps[side] = mg_facing_steps[side].y * plan->stride + mg_facing_steps[side].x;
    layout->slope = mg_slope_at(layout, (mg_point){0, 0});
    /* Straight uphill is for the citadel. */
    layout->uptown_angle = mg_angle_of(layout->slope) + (layout->seed & 1 ? MG_TURN / 6 : -MG_TURN / 6);
}

static void name_terrains(mg_city_plan *plan)
{
    static const struct {
        mg_lot lot;
        mg_cover cover;
    } covers[] = {
        {MG_LOT_WALL, MG_COVER_WALL},     {MG_LOT_YARD, MG_COVER_YARD},   {MG_LOT_GARDEN, MG_COVER_GREEN},
        {MG_LOT_STREET, MG_COVER_STREET}, {MG_LOT_LANE, MG_COVER_LANE},   {MG_LOT_PLAZA, MG_COVER_PLAZA},
        {MG_LOT_SQUARE, MG_COVER_LANE},   {MG_LOT_COURT, MG_COVER_PLAZA}, {MG_LOT_QUAY, MG_COVER_QUAY},
        {MG_LOT_PIER, MG_COVER_PIER},
    };
    _Static_assert(2 * MG_LOT_JOINED <= MG_LOT_VALUES, "every lot has a terrain");
    int16_t *terrains = plan->lot_terrains;
    for (int lot = 0; lot < MG_LOT_JOINED; lot++)
        terrains[lot] = MG_NO_TERRAIN;
    for (size_t i = 0; i < MG_COUNT(covers); i++)
        terrains[covers[i].lot] = plan->style->covers[covers[i].cover];
    for (int32_t crop = 0; crop < plan->style->crop_count; crop++)
        terrains[MG_LOT_CROP + crop] = plan->style->crops[crop];
    terrains[MG_LOT_BRIDGE] = MG_BRIDGE;
    if (plan->layout->barren)
        terrains[MG_LOT_GARDEN] = terrains[MG_LOT_YARD];
    memcpy(terrains + MG_LOT_JOINED, terrains, MG_LOT_JOINED * sizeof *terrains);
}

void mg_plan_organic(mg_city_plan *plan, const mg_city_view *ground)
{
    enum { LARGE_AREA = 9 }; /* Buildings this large need their room before the side streets take it. */
    static const uint8_t lot_of[256] = {
        [MG_SEA] = MG_LOT_WATER,   [MG_LAKE] = MG_LOT_WATER,  [MG_LAKE_SHORE] = MG_LOT_WATER,
        [MG_RIVER] = MG_LOT_RIVER, [MG_BEACH] = MG_LOT_BEACH, [MG_ROAD] = MG_LOT_WAY,
        [MG_BRIDGE] = MG_LOT_WAY,  [MG_TRAIL] = MG_LOT_WAY,
    };
    mg_layout *layout = plan->layout;
    mg_read_lots(plan, ground, lot_of, MG_LOT_EDGE);
    begin(layout, plan);
    mg_find_shore(layout);
    mg_draw_outline(layout);
    mg_begin_streets(layout);
    mg_lay_plaza(layout);
    mg_lay_main_streets(layout);
    mg_furnish_plaza(layout);
    mg_lay_quays(layout);
    if (layout->walled)
        mg_raise_wall(layout);
    if (layout->rank == MG_CAPITAL)
        mg_raise_citadel(layout);
    mg_build_great_buildings(layout, LARGE_AREA);
    mg_lay_side_streets(layout);
    mg_lay_piers(layout);
    mg_lay_farm_lanes(layout);
    mg_build_great_buildings(layout, 0);
    mg_build_houses(layout);
    mg_lay_open_ground(layout, plan->wanted);
    if (layout->walled)
        mg_list_wall(layout);
    name_terrains(plan);
}

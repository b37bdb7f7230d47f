#include "world/features/plans/planner.h"

#include "map/id.h"

static void offer_kinds(mg_city_plan *plan)
{
    for (int zone = 0; zone < MG_ZONE_COUNT; zone++)
        plan->zones[zone].count = plan->zones[zone].total_odds = 0;
    for (int32_t kind = 0; kind < plan->style->building_count; kind++) {
        const mg_building_kind *entry = &plan->style->buildings[kind];
        plan->built[kind] = 0;
        if (!entry->odds || !mg_may_build(plan, kind))
            continue;
        for (uint32_t zones = entry->zones; zones; zones &= zones - 1) {
            mg_zone_kinds *choice = &plan->zones[mg_lowest_bit(zones)];
            choice->kinds[choice->count++] = (uint8_t)kind;
            choice->total_odds += entry->odds;
        }
    }
}

mg_city_plan *mg_city_plan_new(const mg_survey *survey)
{
    mg_city_plan *plan = MG_TAKE(survey->work.arena, mg_city_plan, 1);
    if (!plan)
        return NULL;
    plan->survey = survey;
    plan->style = mg_city_style_of(survey->world);
    if (plan->style->plan == MG_PLAN_GRID)
        return plan;
    plan->layout = mg_layout_new(survey->work.arena);
    return plan->layout ? plan : NULL;
}

void mg_plan_city(mg_city_plan *plan, const mg_spot *spot, int32_t size, const mg_city_view *ground,
                  mg_rect shown)
{
    plan->spot = spot;
    plan->size = size;
    plan->reach = mg_city_reach(size);
    shown = (mg_rect){shown.x - spot->x, shown.y - spot->y, shown.width, shown.height};
    plan->wanted = mg_rect_overlap(shown, mg_rect_around(0, 0, plan->reach));
    plan->stride = 2 * (plan->reach + MG_PLAN_MARGIN) + 1;
    plan->paving_count = plan->plot_count = plan->wall_count = 0;
    offer_kinds(plan);
    (plan->style->plan == MG_PLAN_GRID ? mg_plan_grid : mg_plan_organic)(plan, ground);
}

mg_building mg_plot_building(const mg_city_plan *plan, const mg_plot *plot)
{
    const mg_building_kind *kind = &plan->style->buildings[plot->kind];
    int64_t x = plan->spot->x - plan->survey->origin.x;
    int64_t y = plan->spot->y - plan->survey->origin.y;
    mg_building building = {
        .kind = kind->kind,
        .x = x + plot->x,
        .y = y + plot->y,
        .size = MG_MAX(plot->width, plot->height),
        .width = plot->width,
        .height = plot->height,
        .facing = (mg_facing)plot->facing,
        .entrance = {x + plot->entrance_x, y + plot->entrance_y},
        .random = (uint32_t)mg_hash_at(plan->spot->random, plot->x, plot->y),
        .floor_plan = kind->interior,
    };
    mg_id_format(building.id, "b", building.x, building.y);
    return building;
}

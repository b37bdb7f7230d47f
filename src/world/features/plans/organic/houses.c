/* Buildings, on the free lots beside the streets. */
#include "world/features/plans/organic/layout.h"

#define ZONE(name) (1U << MG_ZONE_##name)

int32_t mg_first_kind(const mg_layout *layout, mg_zone zone)
{
    const mg_city_style *style = layout->plan->style;
    for (int32_t kind = 0; kind < style->building_count; kind++)
        if (style->buildings[kind].zones >> zone & 1 && mg_may_build(layout->plan, kind))
            return kind;
    return -1;
}

mg_plot mg_plot_beside(mg_point street, int side, mg_building_size size, int32_t offset, int32_t kind)
{
    mg_point near = mg_step(mg_step(street, side, 1), mg_right_of(side), -offset);
    mg_point far = mg_step(mg_step(near, side, size.depth - 1), mg_right_of(side), size.frontage - 1);
    return (mg_plot){(int8_t)MG_MIN(near.x, far.x),
                     (int8_t)MG_MIN(near.y, far.y),
                     (int8_t)(abs(far.x - near.x) + 1),
                     (int8_t)(abs(far.y - near.y) + 1),
                     (int8_t)street.x,
                     (int8_t)street.y,
                     (uint8_t)mg_opposite(side),
                     (uint8_t)kind};
}

bool mg_plot_lies_on(const mg_layout *layout, const mg_plot *plot, uint8_t first_lot, uint8_t last_lot)
{
    int32_t reach = layout->plan->reach;
    if (MG_MIN(plot->x, plot->y) < -reach ||
        MG_MAX(plot->x + plot->width, plot->y + plot->height) > reach + 1)
        return false;
    const uint8_t *lots = mg_lot_of(layout, (mg_point){plot->x, plot->y});
    for (int32_t row = 0; row < plot->height; row++, lots += layout->steps[MG_FACING_SOUTH])
        for (int32_t column = 0; column < plot->width; column++)
            if ((uint8_t)(lots[column] - first_lot) > last_lot - first_lot)
                return false;
    return true;
}

static mg_plot grown(mg_plot plot)
{
    return (mg_plot){(int8_t)(plot.x - 1), (int8_t)(plot.y - 1), (int8_t)(plot.width + 2),
                     (int8_t)(plot.height + 2), .kind = plot.kind};
}

/* With paving all round it, it stands in nobody's way. */
static bool stand_on_plaza(mg_layout *layout, mg_point before, int32_t kind)
{
    mg_plot plot =
        mg_plot_beside(before, MG_FACING_NORTH, layout->plan->style->buildings[kind].sizes[0], 0, kind);
    mg_plot surroundings = grown(plot);
    if (!mg_plot_lies_on(layout, &plot, MG_LOT_PLAZA | MG_LOT_JOINED, MG_LOT_SQUARE | MG_LOT_JOINED) ||
        !mg_plot_lies_on(layout, &surroundings, MG_LOT_JOINED, UINT8_MAX))
        return false;
    mg_add_plot(layout->plan, plot, MG_LOT_BUILT);
    return true;
}

/* Of the cells of paving, those that have the plaza to their north. */
static int32_t list_stands(const mg_layout *layout, mg_point *stands, int32_t most)
{
    const mg_city_plan *plan = layout->plan;
    int32_t count = 0;
    for (int32_t i = 0; i < plan->paving_count && count < most; i++) {
        stands[count] = (mg_point){plan->paving[i].x, plan->paving[i].y};
        uint8_t north = *mg_lot_of(layout, mg_step(stands[count], MG_FACING_NORTH, 1));
        count += north == (MG_LOT_PLAZA | MG_LOT_JOINED) || north == (MG_LOT_SQUARE | MG_LOT_JOINED);
    }
    return count;
}

void mg_furnish_plaza(mg_layout *layout)
{
    enum { MOST_STANDS = 128, STALL_PERCENT = 65 };
    mg_city_plan *plan = layout->plan;
    mg_point stands[MOST_STANDS];
    int32_t count = list_stands(layout, stands, MOST_STANDS);
    for (int32_t kind = 0; count && kind < plan->style->building_count; kind++) {
        const mg_building_kind *entry = &plan->style->buildings[kind];
        bool wanted = !entry->odds && entry->zones & ZONE(PLAZA) && mg_may_build(plan, kind);
        for (int32_t i = 0; wanted && i < count; i++)
            wanted = !stand_on_plaza(layout, stands[i], kind) || mg_may_build(plan, kind);
    }
    for (int32_t i = 0; layout->rank >= MG_TOWN && i < count && plan->zones[MG_ZONE_PLAZA].count; i++) {
        uint64_t random = mg_random_at(layout, MG_FOR_PLAZA, stands[i].x, stands[i].y);
        if (mg_byte_percent(random >> 16, STALL_PERCENT))
            stand_on_plaza(layout, stands[i], mg_choose_kind(plan, MG_ZONE_PLAZA, random));
    }
}

/* What a street makes of the lots beside it, wherever they lie. */
static uint32_t zones_by_street(const mg_layout *layout, uint8_t street, int32_t distance)
{
    switch (street - MG_LOT_JOINED) {
    case MG_LOT_PLAZA:
    case MG_LOT_SQUARE:
        return ZONE(PLAZA_SIDE);
    case MG_LOT_QUAY:
        return distance > layout->radius * 3 / 4 ? ZONE(HARBOR) | ZONE(QUAY_END) : ZONE(HARBOR);
    default:
        return 0;
    }
}

/* Each side is written, and kept only if its lot is free, since a branch on that would be guessed wrong. */
static void list_frontages_of(mg_layout *layout, mg_paving at, const uint8_t *street, int32_t distance)
{
    enum { BEHIND = 3 }; /* Steps to what lies behind a small building. */
    uint32_t own = zones_by_street(layout, *street, distance);
    uint32_t seaside = layout->shore_distance && !own ? ZONE(HARBOR) : 0;
    uint32_t allowed = *street == (MG_LOT_COURT | MG_LOT_JOINED) ? ZONE(CITADEL) : ~ZONE(CITADEL);
    bool on_farm =
        *street == (MG_LOT_LANE | MG_LOT_JOINED) && distance > (2 * layout->radius + layout->plan->reach) / 3;
    own |= ZONE(CITADEL);
    const uint32_t by_lot[] = {
        [MG_LOT_COUNTRY] = own | (on_farm ? ZONE(FARM) : ZONE(SUBURB)),
        [MG_LOT_TOWN] = own | ZONE(HOMES) | (distance <= layout->radius * 3 / 5 ? ZONE(CENTER) : ZONE(PARK))};
    int32_t count = layout->frontage_count;
    for (int side = 0; side < 4; side++) {
        uint8_t lot = street[layout->steps[side]];
        uint8_t behind = street[BEHIND * layout->steps[side]];
        uint32_t zones = by_lot[lot & 1] | (behind == MG_LOT_RIVER) * ZONE(RIVERSIDE) |
                         ((behind == MG_LOT_BEACH) | (behind == MG_LOT_WATER)) * seaside;
        layout->frontages[count] =
            (mg_frontage){at.x, at.y, (uint8_t)side, (uint8_t)distance, zones & allowed};
        count += mg_is_free(lot);
    }
    layout->frontage_count = count;
}

/* Adds those of the paving that is new since the last time. */
static void list_frontages(mg_layout *layout)
{
    const mg_city_plan *plan = layout->plan;
    int32_t first = layout->frontage_count;
    for (int32_t i = layout->listed_paving;
         i < plan->paving_count && layout->frontage_count + 4 <= MG_PLAN_LOTS; i++) {
        mg_paving at = plan->paving[i];
        const uint8_t *street = mg_lot_of(layout, (mg_point){at.x, at.y});
        int32_t distance = mg_rough_distance(at.x, at.y);
        if (mg_is_joined(*street) && *street != (MG_LOT_BRIDGE | MG_LOT_JOINED) && distance < plan->reach)
            list_frontages_of(layout, at, street, distance);
    }
    layout->listed_paving = plan->paving_count;
    for (int32_t i = first; i < layout->frontage_count; i++)
        layout->listed_zones |= layout->frontages[i].zones;
}

static bool is_vacant(const mg_layout *layout, const mg_frontage *at)
{
    return mg_is_free(mg_lot_of(layout, (mg_point){at->x, at->y})[layout->steps[at->side]]);
}

/* The free lots in a line from `lot`, up to `most`. */
static inline int32_t free_run(const uint8_t *lot, ptrdiff_t step, int32_t most)
{
    int32_t run = 0;
    while (run < most && mg_is_free(lot[run * step]))
        run++;
    return run;
}

/* The lines of `depth` free lots that lie side by side, from the one after `lot`, up to `most`. */
static inline int32_t free_lines(const uint8_t *lot, ptrdiff_t aside, ptrdiff_t out, int32_t depth,
                                 int32_t most)
{
    int32_t count = 0;
    while (count < most && free_run(lot + (count + 1) * aside, out, depth) == depth)
        count++;
    return count;
}

/* With its door as near the middle as it can be. A wide building has it nowhere else. */
static bool build_sized(mg_layout *layout, const mg_frontage *at, int32_t kind, mg_building_size size)
{
    enum { WIDE = 4 };
    mg_point street = {at->x, at->y};
    ptrdiff_t out = layout->steps[at->side];
    ptrdiff_t aside = layout->steps[mg_right_of(at->side)];
    const uint8_t *lot = mg_lot_of(layout, street) + out;
    if (free_run(lot, out, size.depth) < size.depth)
        return false;
    int32_t most = size.frontage >= WIDE ? size.frontage / 2 : size.frontage - 1;
    int32_t right = free_lines(lot, aside, out, size.depth, most);
    int32_t offset = MG_MAX((size.frontage - 1) / 2, size.frontage - 1 - right);
    int32_t left = free_lines(lot, -aside, out, size.depth, MG_MIN(offset, most));
    if (left + 1 + right < size.frontage)
        return false;
    mg_add_plot(layout->plan, mg_plot_beside(street, at->side, size, left, kind), MG_LOT_BUILT);
    return true;
}

static bool build(mg_layout *layout, const mg_frontage *at, int32_t kind, int32_t first_size)
{
    const mg_building_kind *entry = &layout->plan->style->buildings[kind];
    for (int32_t i = first_size; i < entry->size_count; i = entry->next_sizes[i])
        if (build_sized(layout, at, kind, entry->sizes[i]))
            return true;
    return false;
}

/* Keeps the next building from touching the last. */
static void plant_garden(const mg_layout *layout)
{
    const mg_city_plan *plan = layout->plan;
    mg_plot garden = grown(plan->plots[plan->plot_count - 1]);
    uint8_t *lots = mg_lot_of(layout, (mg_point){garden.x, garden.y});
    for (int32_t row = 0; row < garden.height; row++, lots += plan->stride)
        for (int32_t column = 0; column < garden.width; column++)
            lots[column] = mg_is_free(lots[column]) ? MG_LOT_GARDEN : lots[column];
}

static bool build_great(mg_layout *layout, int32_t kind)
{
    const mg_building_kind *entry = &layout->plan->style->buildings[kind];
    int32_t count = layout->frontage_count;
    uint64_t random =
        mg_random_at(layout, MG_FOR_GREAT_BUILDING, (int32_t)entry->stream, layout->plan->built[kind]);
    int32_t next = (int32_t)((random >> 32) * (uint64_t)count >> 32);
    for (int32_t i = 0; i < count; i++, next = next + 1 < count ? next + 1 : 0) {
        const mg_frontage *at = &layout->frontages[next];
        if (!(at->zones & entry->zones) || !is_vacant(layout, at) || !build(layout, at, kind, 0))
            continue;
        if (at->zones & (ZONE(FARM) | ZONE(SUBURB)))
            plant_garden(layout);
        return true;
    }
    return false;
}

void mg_build_great_buildings(mg_layout *layout, int32_t least_area)
{
    const mg_city_style *style = layout->plan->style;
    list_frontages(layout);
    for (int32_t kind = 0; kind < style->building_count; kind++) {
        const mg_building_kind *entry = &style->buildings[kind];
        bool wanted = !entry->odds && entry->zones & layout->listed_zones &&
                      entry->sizes[0].frontage * entry->sizes[0].depth >= least_area;
        while (wanted && mg_may_build(layout->plan, kind))
            wanted = build_great(layout, kind);
    }
}

/* In thousandths. A town is built up, a village is loose, and houses thin out along the roads. */
static int32_t chance_of_building(const mg_layout *layout, const mg_frontage *at)
{
    enum { USUAL_SHARE = 750, ON_A_FARM = 110 };
    static const int32_t inside[MG_CITY_RANK_COUNT] = {600, 750, 960, 1000};
    static const int32_t just_outside[MG_CITY_RANK_COUNT] = {250, 350, 750, 1000};
    int32_t chance = inside[layout->rank];
    int32_t reach = layout->plan->reach;
    if (at->zones & ZONE(FARM))
        chance = ON_A_FARM;
    else if (at->zones & ZONE(SUBURB))
        chance = just_outside[layout->rank] * (reach * 7 / 8 - at->distance) /
                 MG_MAX(reach * 7 / 8 - layout->radius, 1);
    return chance * layout->settings[MG_SET_BUILDING_SHARE] / USUAL_SHARE;
}

static uint32_t zones_to_try(const mg_layout *layout, const mg_frontage *at, uint64_t random)
{
    /* Shops and parks reach by a percentage of the built-up radius, since the size includes the farmland. */
    const int32_t *settings = layout->settings;
    int32_t distance = 100 * at->distance / layout->radius;
    uint32_t zones = at->zones & ~(ZONE(CENTER) | ZONE(PARK));
    if (!(zones & ZONE(HOMES)))
        return zones;
    if (mg_within_zone(random, settings[MG_SET_SHOP_RADIUS], settings[MG_SET_SHOP_SPREAD], distance))
        return zones | ZONE(CENTER);
    if (mg_within_zone(random >> 16, settings[MG_SET_PARK_RADIUS], settings[MG_SET_PARK_SPREAD],
                       2 * distance))
        return zones | ZONE(PARK);
    return zones;
}

/* The zones are in order of precedence. */
static bool build_lot(mg_layout *layout, const mg_frontage *at, uint32_t zones, uint64_t random)
{
    for (; zones; zones &= zones - 1) {
        int32_t kind = mg_choose_kind(layout->plan, (mg_zone)mg_lowest_bit(zones), random >> 4);
        if (kind >= 0 &&
            build(layout, at, kind, mg_choose_size(&layout->plan->style->buildings[kind], random)))
            return true;
    }
    return false;
}

void mg_build_farm(mg_layout *layout, mg_point end, int side)
{
    mg_frontage at = {.x = (int8_t)end.x, .y = (int8_t)end.y, .side = (uint8_t)side};
    if (mg_is_joined(*mg_lot_of(layout, end)) && layout->settings[MG_SET_BUILDING_SHARE] &&
        build_lot(layout, &at, ZONE(FARM), mg_random_at(layout, MG_FOR_HOUSE, end.x, end.y)))
        plant_garden(layout);
}

/* The rich live on the high ground, among gardens. */
static bool is_uptown(const mg_layout *layout, const mg_frontage *at)
{
    enum { HALF_ANGLE = MG_TURN / 9 };
    return layout->rank == MG_CAPITAL && at->zones & ZONE(PARK) &&
           abs(mg_angle_between(mg_angle_of((mg_point){at->x, at->y}), layout->uptown_angle)) <= HALF_ANGLE;
}

void mg_build_houses(mg_layout *layout)
{
    static const int32_t detached_percent[MG_CITY_RANK_COUNT] = {100, 70, 45, 35};
    for (int32_t i = 0; i < layout->frontage_count; i++) {
        const mg_frontage *at = &layout->frontages[i];
        if (!is_vacant(layout, at))
            continue;
        uint64_t random = mg_random_at(layout, MG_FOR_HOUSE, 4 * at->x + at->side, at->y);
        if (mg_thousandths(random >> 48) >= chance_of_building(layout, at))
            continue;
        bool uptown = is_uptown(layout, at);
        if (!build_lot(layout, at, zones_to_try(layout, at, random) | (uptown ? ZONE(PARK) : 0),
                       random >> 32))
            continue;
        bool built_up = layout->rank >= MG_TOWN && !uptown && !(at->zones & (ZONE(SUBURB) | ZONE(FARM)));
        if (!built_up && (uptown || at->zones & ZONE(FARM) ||
                          mg_byte_percent(random >> 4, detached_percent[layout->rank])))
            plant_garden(layout);
    }
}

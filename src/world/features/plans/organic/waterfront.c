/* A city beside the sea or a large lake is a port. A town has quays along its shore, and any port has piers
 * with boats. */
#include "world/features/plans/organic/layout.h"

/* Whether there is room to sail: a pond or a creek makes no port. */
static bool is_open_water(const mg_layout *layout, mg_point at)
{
    enum { ROOM = 3 };
    const uint8_t *lot = mg_lot_of(layout, at);
    for (int side = 0; side < 4; side++)
        if (lot[ROOM * layout->steps[side]] != MG_LOT_WATER)
            return false;
    return true;
}

void mg_find_shore(mg_layout *layout)
{
    enum { RAYS = 32, PACE = 2, OFFSHORE = 6 };
    int32_t farthest = MG_MIN(layout->radius * 3 / 2 + 2, layout->plan->reach - OFFSHORE - 3);
    layout->shore_distance = 0;
    for (int32_t angle = 0; angle < MG_TURN; angle += MG_TURN / RAYS) {
        mg_point unit = mg_toward(angle, MG_UNIT);
        for (int32_t distance = PACE; distance <= farthest; distance += PACE) {
            if (*mg_lot_of(layout, (mg_point){unit.x * distance >> 8, unit.y * distance >> 8}) !=
                MG_LOT_WATER)
                continue;
            if (!is_open_water(layout, mg_toward(angle, distance + OFFSHORE)))
                continue;
            layout->shore_angle = angle;
            layout->shore_distance = distance;
            farthest = distance - 1;
        }
    }
}

/* `wet` has a lot more at each end than `lots`. */
static void pave_shore(uint8_t *restrict lots, const uint8_t *restrict wet, int32_t count)
{
    for (int32_t x = 0; x < count; x++)
        lots[x] = ((lots[x] == MG_LOT_TOWN) & (wet[x] | wet[x + 1] | wet[x + 2])) ? MG_LOT_QUAY : lots[x];
}

void mg_lay_quays(mg_layout *layout)
{
    int32_t reach = layout->plan->reach;
    ptrdiff_t stride = layout->plan->stride;
    if (!layout->shore_distance || layout->rank < MG_TOWN)
        return;
    for (int32_t y = -reach; y <= reach; y++) {
        uint8_t *lots = mg_lot_of(layout, (mg_point){-reach - 1, y});
        uint8_t wet[2 * MG_PLAN_RADIUS + 1] = {0};
        if (!memchr(lots, MG_LOT_TOWN, (size_t)(2 * reach + 3)))
            continue;
        for (int32_t x = 0; x < 2 * reach + 3; x++)
            wet[x] = (lots[x - stride] == MG_LOT_WATER) | (lots[x] == MG_LOT_WATER) |
                     (lots[x + stride] == MG_LOT_WATER);
        pave_shore(lots + 1, wet, 2 * reach + 1);
    }
    mg_join_all(layout);
}

/* Whether the water is clear for a pier, for boats beside it, and for them to get round its end. */
static bool has_berths(const mg_layout *layout, mg_point root, int side, int32_t length)
{
    ptrdiff_t aside = layout->steps[mg_right_of(side)];
    for (int32_t out = 1; out <= length + 2; out++) {
        const uint8_t *lot = mg_lot_of(layout, mg_step(root, side, out));
        int32_t beam = MG_MIN(out - 1, 3);
        for (int32_t i = -beam; i <= beam; i++)
            if (lot[i * aside] != MG_LOT_WATER)
                return false;
    }
    return true;
}

static void moor(mg_layout *layout, mg_point pier, int side, uint64_t random)
{
    int32_t kind = mg_choose_kind(layout->plan, MG_ZONE_MOORING, random);
    if (kind < 0)
        return;
    mg_building_size size = layout->plan->style->buildings[kind].sizes[0];
    mg_plot plot = mg_plot_beside(pier, side, size, size.frontage / 2, kind);
    if (mg_plot_lies_on(layout, &plot, MG_LOT_WATER, MG_LOT_WATER))
        mg_add_plot(layout->plan, plot, MG_LOT_BUILT);
}

static bool lay_pier(mg_layout *layout, mg_point root, int side)
{
    enum { SHORTEST = 3, MOORED_PERCENT = 65 };
    uint64_t random = mg_random_at(layout, MG_FOR_PIER, root.x, root.y);
    int32_t length = mg_byte_between(random, SHORTEST, SHORTEST + (int32_t)layout->rank);
    if (!has_berths(layout, root, side, length))
        return false;
    for (int32_t out = 1; out <= length; out++)
        *mg_lot_of(layout, mg_step(root, side, out)) = MG_LOT_PIER;
    mg_join(layout, mg_step(root, side, 1));
    for (int berth = mg_right_of(side), i = 0; i < 2; i++, berth = mg_opposite(berth)) {
        random >>= 20;
        if (mg_byte_percent(random >> 12, MOORED_PERCENT))
            moor(layout, mg_step(root, side, length), berth, random);
    }
    return true;
}

void mg_lay_piers(mg_layout *layout)
{
    static const int32_t most[MG_CITY_RANK_COUNT] = {1, 1, 4, 7};
    const mg_city_plan *plan = layout->plan;
    int32_t left = layout->shore_distance ? most[layout->rank] : 0;
    for (int32_t i = 0, count = plan->paving_count; i < count && left; i++) {
        mg_point root = {plan->paving[i].x, plan->paving[i].y};
        const uint8_t *lot = mg_lot_of(layout, root);
        for (int side = 0; side < 4 && left && *lot != (MG_LOT_WAY | MG_LOT_JOINED); side++)
            left -= lot[layout->steps[side]] == MG_LOT_WATER && lay_pier(layout, root, side);
    }
}

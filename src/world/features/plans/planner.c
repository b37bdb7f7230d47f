#include "world/features/plans/planner.h"

/* Most of a row is long runs of one terrain. */
static void read_row(uint8_t *restrict lots, const uint8_t *restrict tiles, int32_t count,
                     const uint8_t *lot_of)
{
    const uint64_t each_byte = UINT64_MAX / UINT8_MAX;
    int32_t x = 0;
    for (uint64_t word = 0; x + (int32_t)sizeof word <= count; x += (int32_t)sizeof word) {
        memcpy(&word, tiles + x, sizeof word);
        if (word == tiles[x] * each_byte)
            memset(lots + x, lot_of[tiles[x]], sizeof word);
        else
            for (size_t i = 0; i < sizeof word; i++)
                lots[x + i] = lot_of[tiles[x + i]];
    }
    for (; x < count; x++)
        lots[x] = lot_of[tiles[x]];
}

void mg_read_lots(mg_city_plan *plan, const mg_city_view *ground, const uint8_t lot_of[256], uint8_t barred)
{
    mg_city_view view = *ground;
    int32_t reach = plan->reach;
    memset(plan->lots, barred, (size_t)(plan->stride * plan->stride));
    for (int32_t y = -reach; y <= reach; y++) {
        uint8_t *lots = mg_lot_at(plan, 0, y);
        const uint8_t *row = mg_city_tile(&view, -view.x, y);
        if (view.shift == 0)
            read_row(lots - reach, row - reach, 2 * reach + 1, lot_of);
        for (int32_t x = -reach; x <= reach && view.shift > 0; x++)
            lots[x] = lot_of[row[(view.x + x) >> view.shift]];
    }
}

bool mg_may_build(const mg_city_plan *plan, int32_t kind)
{
    const mg_building_kind *entry = &plan->style->buildings[kind];
    return plan->size >= entry->min_city_size && plan->size <= entry->max_city_size &&
           plan->built[kind] < entry->max_per_city;
}

void mg_withdraw_kind(mg_city_plan *plan, uint8_t kind)
{
    const mg_building_kind *entry = &plan->style->buildings[kind];
    for (uint32_t zones = entry->zones; zones; zones &= zones - 1) {
        mg_zone_kinds *choice = &plan->zones[mg_lowest_bit(zones)];
        int32_t kept = 0;
        for (int32_t i = 0; i < choice->count; i++)
            if (choice->kinds[i] != kind)
                choice->kinds[kept++] = choice->kinds[i];
        choice->count = kept;
        choice->total_odds -= entry->odds;
    }
}

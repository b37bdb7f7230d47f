/* A capital's castle, on the highest ground inside the wall that has room for it:
 *
 *     TT#########TT     T tower, # wall, g gate tower
 *     TT..KKKKK..TT     K the keep, which is the first kind of the citadel's zone
 *     #oo.KKKKK.oo#     o lots for its other kinds
 *     #oo.KKKKK.oo#     . the court
 *     #oo.......oo#
 *     TT.........TT
 *     TT###g.g###TT
 */
#include "world/features/plans/organic/layout.h"

enum { WING = 2, COURT_DEPTH = 3, TOWER = 2, LONGEST_APPROACH = 14 };

typedef struct {
    mg_point gate;
    int inward; /* From the gate to the keep. */
    mg_building_size size;
    int32_t approach; /* Cells from the gate to the street before it. */
} citadel;

/* `across` is from the left wall, and `back` from the front one. */
static mg_point cell_of(const citadel *c, int32_t across, int32_t back)
{
    return mg_step(mg_step(c->gate, c->inward, back), mg_right_of(c->inward), across - c->size.frontage / 2);
}

/* Sets the approach. */
static bool has_room(const mg_layout *layout, citadel *c)
{
    mg_plot whole =
        mg_plot_beside(mg_step(c->gate, c->inward, -1), c->inward, c->size, c->size.frontage / 2, 0);
    if (!mg_plot_lies_on(layout, &whole, MG_LOT_TOWN, MG_LOT_TOWN))
        return false;
    for (c->approach = 1; c->approach <= LONGEST_APPROACH; c->approach++) {
        uint8_t lot = *mg_lot_of(layout, mg_step(c->gate, c->inward, -c->approach));
        if (lot != MG_LOT_TOWN)
            return mg_is_joined(lot);
    }
    return false;
}

static bool find_room(const mg_layout *layout, citadel *c)
{
    enum { ANGLES = 32, NEAREST = 5 };
    int32_t uphill = mg_angle_of(layout->slope);
    for (int32_t i = 0; i < ANGLES; i++) {
        int32_t angle = uphill + (i + 1) / 2 * (i & 1 ? 1 : -1) * (MG_TURN / ANGLES);
        c->inward = mg_side_toward(mg_toward(angle, MG_UNIT));
        for (int32_t distance = layout->radius * 3 / 4; distance >= NEAREST + c->size.depth / 2;
             distance -= 2) {
            c->gate = mg_step(mg_toward(angle, distance), c->inward, -c->size.depth / 2);
            if (has_room(layout, c))
                return true;
        }
    }
    return false;
}

static uint8_t lot_for(const citadel *c, int32_t across, int32_t back)
{
    int32_t from_side = MG_MIN(across, c->size.frontage - 1 - across);
    int32_t from_end = MG_MIN(back, c->size.depth - 1 - back);
    if (from_side == 0 || from_end == 0 || (from_side < TOWER && from_end < TOWER))
        return back == 0 && across == c->size.frontage / 2 ? MG_LOT_COURT : MG_LOT_WALL;
    return from_side <= WING && from_end >= TOWER ? MG_LOT_TOWN : MG_LOT_COURT;
}

static void build_towers(mg_layout *layout, const citadel *c)
{
    for (int corner = 0; corner < 4; corner++) {
        int32_t kind = mg_first_kind(layout, MG_ZONE_WALL);
        bool right = corner & 1;
        bool rear = corner & 2;
        mg_point before = cell_of(c, right ? c->size.frontage - 1 - TOWER : TOWER,
                                  rear ? c->size.depth - TOWER : TOWER - 1);
        int side = right ? mg_right_of(c->inward) : mg_opposite(mg_right_of(c->inward));
        if (kind >= 0)
            mg_add_plot(layout->plan,
                        mg_plot_beside(before, side, (mg_building_size){TOWER, TOWER}, right == rear, kind),
                        MG_LOT_BUILT);
    }
}

void mg_raise_citadel(mg_layout *layout)
{
    int32_t kind = mg_first_kind(layout, MG_ZONE_CITADEL);
    if (kind < 0)
        return;
    mg_building_size keep = layout->plan->style->buildings[kind].sizes[0];
    citadel c = {
        .size = {(uint8_t)(keep.frontage + 2 * (WING + 2)), (uint8_t)(keep.depth + COURT_DEPTH + 2)}};
    if (!find_room(layout, &c))
        return;
    for (int32_t back = 0; back < c.size.depth; back++)
        for (int32_t across = 0; across < c.size.frontage; across++)
            *mg_lot_of(layout, cell_of(&c, across, back)) = lot_for(&c, across, back);
    mg_add_plot(
        layout->plan,
        mg_plot_beside(mg_step(c.gate, c.inward, COURT_DEPTH), c.inward, keep, keep.frontage / 2, kind),
        MG_LOT_BUILT);
    for (int32_t out = 1; out < c.approach; out++)
        *mg_lot_of(layout, mg_step(c.gate, c.inward, -out)) = MG_LOT_STREET;
    mg_join(layout, c.gate);
    build_towers(layout, &c);
    mg_build_gate(layout, c.gate, mg_opposite(c.inward));
}

/* The wall follows the outline, and stops for water and for streets. A lane runs round inside it, from which
 * its towers are entered. */
#include "world/features/plans/organic/layout.h"

static mg_point outline_at(const mg_layout *layout, int32_t index)
{
    return layout->outline[(index + layout->outline_count) % layout->outline_count];
}

static uint8_t *lot_on_outline(const mg_layout *layout, int32_t index)
{
    return mg_lot_of(layout, outline_at(layout, index));
}

/* Not where only a scrap of it would stand, as on an islet. */
static void raise_curtain(mg_layout *layout)
{
    enum { SHORTEST = 3 };
    for (int32_t i = 0; i < layout->outline_count; i++) {
        int32_t run = 0;
        while (run < layout->outline_count && (*lot_on_outline(layout, i + run) == MG_LOT_TOWN ||
                                               *lot_on_outline(layout, i + run) == MG_LOT_WALL))
            run++;
        bool ashore =
            mg_is_paved(*lot_on_outline(layout, i - 1)) || mg_is_paved(*lot_on_outline(layout, i + run));
        for (int32_t j = 0; j < run; j++)
            *lot_on_outline(layout, i + j) = run >= SHORTEST || ashore || i == 0 ? MG_LOT_WALL : MG_LOT_YARD;
        i += run;
    }
}

static bool is_beside(const mg_layout *layout, mg_point at, uint8_t lot)
{
    const uint8_t *here = mg_lot_of(layout, at);
    return here[-1] == lot || here[1] == lot || here[layout->steps[0]] == lot ||
           here[layout->steps[2]] == lot;
}

/* A tower juts out from its corner, unless it would then not touch the town. With no room its width is 0. */
static mg_plot tower_at(const mg_layout *layout, mg_point corner, int32_t kind)
{
    mg_building_size size = layout->plan->style->buildings[kind].sizes[0];
    bool juts = is_beside(layout, corner, MG_LOT_TOWN);
    mg_plot plot = {(int8_t)((corner.x < 0) == juts ? corner.x - size.frontage + 1 : corner.x),
                    (int8_t)((corner.y < 0) == juts ? corner.y - size.depth + 1 : corner.y),
                    (int8_t)size.frontage, (int8_t)size.depth, .kind = (uint8_t)kind};
    for (int32_t i = 0; i < size.frontage * size.depth; i++) {
        uint8_t lot = *mg_lot_of(layout, (mg_point){plot.x + i % size.frontage, plot.y + i / size.frontage});
        if (!mg_is_free(lot) && lot != MG_LOT_WALL && lot != MG_LOT_BEACH)
            plot.width = 0;
    }
    return plot;
}

static void lay_lane_round(const mg_layout *layout, mg_point at)
{
    for (int32_t y = -1; y <= 1; y++) {
        uint8_t *lots = mg_lot_of(layout, (mg_point){at.x, at.y + y});
        for (int32_t x = -1; x <= 1; x++)
            lots[x] = lots[x] == MG_LOT_TOWN ? MG_LOT_LANE : lots[x];
    }
}

static void clear_for_tower(const mg_layout *layout, const mg_plot *tower)
{
    int32_t area = tower->width * tower->height;
    for (int32_t i = 0; i < area; i++)
        *mg_lot_of(layout, (mg_point){tower->x + i % tower->width, tower->y + i / tower->width}) =
            MG_LOT_WALL;
    for (int32_t i = 0; i < area; i++)
        lay_lane_round(layout, (mg_point){tower->x + i % tower->width, tower->y + i / tower->width});
}

/* Makes a building of a piece of wall, if a street touches it. */
static void open_tower(mg_layout *layout, mg_plot tower)
{
    if (!mg_may_build(layout->plan, tower.kind) || !mg_plot_lies_on(layout, &tower, MG_LOT_WALL, MG_LOT_WALL))
        return;
    int inward = mg_side_toward((mg_point){-tower.x, -tower.y});
    for (int turn = 0; turn < 4; turn++) {
        for (int32_t i = 0; i < tower.width * tower.height; i++) {
            int side = (inward + turn) & 3;
            mg_point before =
                mg_step((mg_point){tower.x + i % tower.width, tower.y + i / tower.width}, side, 1);
            if (!mg_is_joined(*mg_lot_of(layout, before)))
                continue;
            tower.entrance_x = (int8_t)before.x;
            tower.entrance_y = (int8_t)before.y;
            tower.facing = (uint8_t)side;
            mg_add_plot(layout->plan, tower, MG_LOT_BUILT);
            return;
        }
    }
}

void mg_build_gate(mg_layout *layout, mg_point at, int outward)
{
    uint8_t lot = *mg_lot_of(layout, at);
    mg_point before = mg_step(at, outward, 1);
    int32_t arch = mg_first_kind(layout, MG_ZONE_GATE);
    if (arch >= 0 && mg_is_joined(*mg_lot_of(layout, before)))
        mg_add_plot(layout->plan,
                    mg_plot_beside(before, mg_opposite(outward), (mg_building_size){1, 1}, 0, arch), lot);
    for (int side = 0; side < 4; side++) {
        int32_t tower = mg_first_kind(layout, MG_ZONE_GATE_SIDE);
        if (tower >= 0 && *mg_lot_of(layout, mg_step(at, side, 1)) == MG_LOT_WALL)
            mg_add_plot(layout->plan, mg_plot_beside(at, side, (mg_building_size){1, 1}, 0, tower),
                        MG_LOT_BUILT);
    }
}

static bool is_masonry(uint8_t lot)
{
    return lot == MG_LOT_WALL || lot == MG_LOT_BUILT;
}

/* A street may share several cells with a slanting wall. Each end of such a gap has its tower. */
static void build_gates(mg_layout *layout)
{
    for (int32_t i = 0; i < layout->outline_count; i++) {
        mg_point at = outline_at(layout, i);
        uint8_t lot = *mg_lot_of(layout, at);
        if (!mg_is_joined(lot) || lot == (MG_LOT_QUAY | MG_LOT_JOINED) || !is_beside(layout, at, MG_LOT_WALL))
            continue;
        const uint8_t *here = mg_lot_of(layout, at);
        bool level_wall = is_masonry(here[-1]) || is_masonry(here[1]);
        mg_build_gate(layout, at,
                      level_wall ? mg_facing_towards(0, at.y | 1) : mg_facing_towards(at.x | 1, 0));
    }
}

static bool ends_wall(uint8_t lot)
{
    return lot == MG_LOT_RIVER || lot == MG_LOT_WATER || lot == (MG_LOT_QUAY | MG_LOT_JOINED);
}

static void build_water_towers(mg_layout *layout)
{
    for (int32_t i = 0; i < layout->outline_count; i++) {
        if (*lot_on_outline(layout, i) != MG_LOT_WALL ||
            (!ends_wall(*lot_on_outline(layout, i - 1)) && !ends_wall(*lot_on_outline(layout, i + 1))))
            continue;
        mg_point at = layout->outline[i];
        int32_t kind = mg_first_kind(layout, MG_ZONE_GATE_SIDE);
        if (kind >= 0)
            open_tower(layout, (mg_plot){(int8_t)at.x, (int8_t)at.y, 1, 1, .kind = (uint8_t)kind});
    }
}

/* The outline has no further use, so becomes the plan's wall. */
void mg_list_wall(mg_layout *layout)
{
    mg_city_plan *plan = layout->plan;
    plan->wall = layout->outline;
    for (int32_t i = 0; i < layout->outline_count; i++)
        if (is_masonry(*mg_lot_of(layout, layout->outline[i])))
            layout->outline[plan->wall_count++] = layout->outline[i];
}

void mg_raise_wall(mg_layout *layout)
{
    raise_curtain(layout);
    mg_plot towers[MG_MAX_CORNERS];
    int32_t tower_count = 0;
    int32_t kind = mg_first_kind(layout, MG_ZONE_WALL);
    for (int32_t i = 0; i < layout->corner_count && kind >= 0; i++) {
        mg_point corner = outline_at(layout, layout->corners[i]);
        towers[tower_count] = tower_at(layout, corner, kind);
        tower_count += towers[tower_count].width && *mg_lot_of(layout, corner) == MG_LOT_WALL;
    }
    for (int32_t i = 0; i < tower_count; i++)
        clear_for_tower(layout, &towers[i]);
    for (int32_t i = 0; i < layout->outline_count; i++)
        if (*lot_on_outline(layout, i) == MG_LOT_WALL)
            lay_lane_round(layout, layout->outline[i]);
    mg_join_all(layout);
    for (int32_t i = 0; i < tower_count; i++)
        open_tower(layout, towers[i]);
    build_gates(layout);
    build_water_towers(layout);
}

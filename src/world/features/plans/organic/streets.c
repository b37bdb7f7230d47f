/* Streets are walked before they are laid. Each lot knows its clearance, the steps to the nearest street. A
 * side street must get a whole block clear of the street that it leaves; when its clearance falls again it is
 * nearing another, and runs straight down the clearance to meet it. So streets meet squarely, never run side
 * by side, and stop being added when no block is too deep. */
#include "world/features/plans/organic/layout.h"

void mg_begin_streets(mg_layout *layout)
{
    mg_city_plan *plan = layout->plan;
    int32_t block = layout->settings[MG_SET_BLOCK_SIZE] + (layout->rank < MG_TOWN);
    layout->block = MG_MIN(block, MG_MAX_CLEARANCE);
    layout->clearance = layout->clearances + (layout->lots - plan->lots);
    memset(layout->clearances, layout->block + 1, (size_t)(plan->stride * plan->stride + MG_CLEARANCE_ROW));
    for (int32_t row = 0; row <= 2 * layout->block; row++)
        for (int32_t column = 0; column < MG_CLEARANCE_ROW; column++)
            layout->clearance_rows[row][column] =
                (uint8_t)(abs(row - layout->block) + abs(column - layout->block));
    *layout->lots = mg_is_paved(*layout->lots) ? *layout->lots : MG_LOT_LANE;
    mg_join(layout, (mg_point){0, 0});
}

static void lower_row(uint8_t *restrict clearance, const uint8_t *restrict most)
{
    for (int i = 0; i < MG_CLEARANCE_ROW; i++)
        clearance[i] = MG_MIN(clearance[i], most[i]);
}

static void add_paving(mg_layout *layout, mg_point at)
{
    mg_city_plan *plan = layout->plan;
    int32_t block = layout->block;
    ptrdiff_t stride = plan->stride;
    *mg_lot_of(layout, at) |= MG_LOT_JOINED;
    plan->paving[plan->paving_count++] = (mg_paving){(int8_t)at.x, (int8_t)at.y, 0, 0};
    uint8_t *corner = layout->clearance + mg_lot_index(layout, (mg_point){at.x - block, at.y - block});
    for (int32_t row = 0; row <= 2 * block; row++)
        lower_row(corner + row * stride, layout->clearance_rows[row]);
}

static void spread_from(mg_layout *layout, int32_t first)
{
    const mg_city_plan *plan = layout->plan;
    for (int32_t i = first; i < plan->paving_count; i++) {
        mg_point at = {plan->paving[i].x, plan->paving[i].y};
        const uint8_t *lot = mg_lot_of(layout, at);
        for (int side = 0; side < 4; side++)
            if ((uint8_t)(lot[layout->steps[side]] - MG_LOT_WAY) < MG_LOT_JOINED - MG_LOT_WAY)
                add_paving(layout, mg_step(at, side, 1));
    }
}

void mg_join(mg_layout *layout, mg_point at)
{
    if (mg_is_joined(*mg_lot_of(layout, at)))
        return;
    add_paving(layout, at);
    spread_from(layout, layout->plan->paving_count - 1);
}

void mg_join_all(mg_layout *layout)
{
    spread_from(layout, 0);
}

void mg_lay_plaza(mg_layout *layout)
{
    static const int32_t half_widths[MG_CITY_RANK_COUNT] = {0, 2, 3, 4};
    int32_t half = half_widths[layout->rank];
    uint64_t random = mg_random_at(layout, MG_FOR_PLAZA, 0, 0);
    mg_point middle = {mg_byte_between(random, -half / 2, half / 2),
                       mg_byte_between(random >> 8, -half / 2, half / 2)};
    mg_point size = {half + (int32_t)(random >> 16 & 1), half - (int32_t)(random >> 17 & 1) * (half > 2)};
    for (int32_t y = -size.y; half && y <= size.y; y++) {
        for (int32_t x = -size.x; x <= size.x; x++) {
            /* Each corner is cut back by up to two cells. */
            int32_t cut = (int32_t)(random >> (24 + 8 * (x < 0) + 16 * (y < 0)) & 255) % 3;
            uint8_t *lot = mg_lot_of(layout, (mg_point){middle.x + x, middle.y + y});
            if (mg_is_free(*lot) && abs(x) + abs(y) <= size.x + size.y - cut)
                *lot = layout->rank >= MG_TOWN ? MG_LOT_PLAZA : MG_LOT_SQUARE;
        }
    }
    mg_join_all(layout);
}

enum { LONGEST_STREET = 96, BETWEEN_BRIDGES = 4 };

typedef struct {
    mg_point at;
    int side;     /* The way that it last stepped. */
    mg_point lag; /* How far its true line has got ahead of it, in MG_UNITs. */
    int32_t count;
    int32_t next_bridge; /* The least `count` at which it may bridge again. */
    mg_point cells[LONGEST_STREET + 2 * MG_MAX_CLEARANCE];
} walker;

static void start(walker *w, mg_point at, int side)
{
    w->at = at;
    w->side = side;
    w->lag = (mg_point){0, 0};
    w->count = w->next_bridge = 0;
}

static void advance(walker *w, int side)
{
    w->side = side;
    w->cells[w->count++] = w->at = mg_step(w->at, side, 1);
}

/* The next step along a heading. It keeps straight on until it is well off its line, which leaves runs that
 * are long enough to build along. */
static int steer(walker *w, int32_t heading)
{
    enum { STUBBORNNESS = MG_UNIT };
    mg_point ahead = mg_toward(heading, MG_UNIT);
    int32_t length = abs(ahead.x) + abs(ahead.y);
    w->lag = (mg_point){w->lag.x + ahead.x * MG_UNIT / length, w->lag.y + ahead.y * MG_UNIT / length};
    int right = mg_right_of(w->side);
    int32_t aside = w->lag.x * mg_facing_steps[right].x + w->lag.y * mg_facing_steps[right].y;
    int side = aside > STUBBORNNESS ? right : aside < -STUBBORNNESS ? mg_opposite(right) : w->side;
    w->lag = mg_step(w->lag, side, -MG_UNIT);
    return side;
}

static bool is_near_bridge(const uint8_t *water, ptrdiff_t aside)
{
    enum { SPACING = MG_PLAN_MARGIN - 1 };
    bool found = false;
    for (int32_t i = -SPACING; i <= SPACING; i++)
        found |= water[i * aside] == (MG_LOT_BRIDGE | MG_LOT_JOINED);
    return found;
}

/* Between its first cell and its last, a bridge has water on both sides, so it does not run along a bank. */
static bool runs_across(const uint8_t *bank, ptrdiff_t step, ptrdiff_t aside, int32_t span)
{
    for (int32_t i = 2; i < span; i++)
        if (bank[i * step - aside] != MG_LOT_RIVER || bank[i * step + aside] != MG_LOT_RIVER)
            return false;
    return true;
}

/* Crosses straight over the river ahead, if the far bank is near enough, and is paved or is `ground` or the
 * town's. */
static bool bridge(const mg_layout *layout, walker *w, int side, int32_t longest, uint8_t ground)
{
    const uint8_t *lot = mg_lot_of(layout, w->at);
    ptrdiff_t step = layout->steps[side];
    ptrdiff_t aside = layout->steps[mg_right_of(side)];
    int32_t span = 0;
    if (w->count < w->next_bridge)
        return false;
    for (lot += step; *lot == MG_LOT_RIVER; lot += step, span++)
        if (span == longest || mg_is_paved(lot[aside]) || mg_is_paved(lot[-aside]) ||
            is_near_bridge(lot, aside))
            return false;
    if ((*lot != ground && *lot != MG_LOT_TOWN && !mg_is_paved(*lot)) || w->count + span >= LONGEST_STREET ||
        !runs_across(mg_lot_of(layout, w->at), step, aside, span))
        return false;
    for (int32_t i = 0; i < span + mg_is_free(*lot); i++)
        advance(w, side);
    w->next_bridge = w->count + BETWEEN_BRIDGES;
    return true;
}

static void lay(mg_layout *layout, const walker *w)
{
    for (int32_t i = 0; i < w->count; i++) {
        uint8_t *lot = mg_lot_of(layout, w->cells[i]);
        if (*lot == MG_LOT_RIVER)
            *lot = MG_LOT_BRIDGE;
        else if (!mg_is_paved(*lot))
            *lot = *lot == MG_LOT_TOWN && layout->rank >= MG_TOWN ? MG_LOT_STREET : MG_LOT_LANE;
    }
    if (w->count)
        mg_join(layout, w->cells[0]);
}

/* Whether its last cell lies near one from well before, so that it would run back beside itself. */
static bool doubles_back(const walker *w)
{
    enum { NEAR = 3, MOST_STEPS = 12 };
    for (int32_t steps = 3; steps <= MG_MIN(w->count - 1, MOST_STEPS); steps++) {
        mg_point before = w->cells[w->count - 1 - steps];
        int32_t distance = abs(before.x - w->at.x) + abs(before.y - w->at.y);
        if (distance < steps && distance < NEAR)
            return true;
    }
    return false;
}

/* Runs down the clearance to the nearest street. False if something is in the way. */
static bool meet_street(const mg_layout *layout, walker *w)
{
    static const int turns[] = {0, 1, 3};
    for (ptrdiff_t at = mg_lot_index(layout, w->at); layout->clearance[at] > 1;
         at = mg_lot_index(layout, w->at)) {
        int chosen = -1;
        for (size_t i = 0; i < MG_COUNT(turns) && chosen < 0; i++) {
            int side = (w->side + turns[i]) & 3;
            ptrdiff_t next = at + layout->steps[side];
            if (layout->clearance[next] < layout->clearance[at] && mg_is_free(layout->lots[next]))
                chosen = side;
        }
        if (chosen < 0)
            return false;
        advance(w, chosen);
        if (doubles_back(w))
            return false;
    }
    return true;
}

/* A heading that swings slowly to either side. */
static int32_t wander(uint64_t random, int32_t step, int32_t swing)
{
    enum { SLOWEST = 6, FASTEST = 12 }; /* Of a turn's parts in each step. */
    int32_t phase = (int32_t)(random & 255) + step * mg_byte_between(random >> 8, SLOWEST, FASTEST);
    return mg_toward(phase, swing).x;
}

/* The shortest way through where the wall will be, which keeps a gate narrow; -1 if that is not near. */
static int way_through_wall(const mg_layout *layout, mg_point at, mg_point heading)
{
    enum { NEAR = 3 };
    const uint8_t *lot = mg_lot_of(layout, at);
    const int sides[2] = {mg_facing_towards(heading.x | 1, 0), mg_facing_towards(0, heading.y | 1)};
    for (int32_t steps = 1; steps <= NEAR && layout->walled && *lot == MG_LOT_TOWN; steps++)
        for (int i = 0; i < 2; i++)
            if (lot[steps * layout->steps[sides[i]]] == MG_LOT_COUNTRY)
                return sides[i];
    return -1;
}

/* From the centre, out to `length` from it or to water that it cannot bridge. */
static void lay_main_street(mg_layout *layout, int32_t angle, int32_t length, int32_t swing)
{
    enum { LONGEST_BRIDGE = 12 };
    uint64_t random = mg_random_at(layout, MG_FOR_MAIN_STREET, angle / 32, 1);
    walker w;
    mg_point heading = mg_toward(angle, MG_UNIT);
    start(&w, (mg_point){0, 0}, mg_side_toward(heading));
    /* It goes on a little past a bridge, which would otherwise lead nowhere. */
    while (w.count < LONGEST_STREET &&
           (mg_rough_distance(w.at.x, w.at.y) < length || w.count < w.next_bridge)) {
        int side = way_through_wall(layout, w.at, heading);
        if (side < 0)
            side = steer(&w, angle + wander(random, w.count, swing));
        uint8_t lot = *mg_lot_of(layout, mg_step(w.at, side, 1));
        if (mg_is_joined(lot) && w.count < layout->radius / 2) {
            w.at = mg_step(w.at, side, 1); /* It begins where it leaves the others. */
            w.side = side;
            w.count = w.next_bridge = 0;
        } else if (mg_is_free(lot) || lot == MG_LOT_BEACH) {
            advance(&w, side);
        } else if (lot != MG_LOT_RIVER || !bridge(layout, &w, side, LONGEST_BRIDGE, MG_LOT_COUNTRY)) {
            break;
        }
    }
    lay(layout, &w);
}

enum { SECTORS = 32, SECTOR = MG_TURN / SECTORS };

/* A bit for each sector in which a street is half way out. */
static uint32_t served_sectors(const mg_layout *layout)
{
    const mg_city_plan *plan = layout->plan;
    uint32_t served = 0;
    for (const mg_paving *at = plan->paving; at < plan->paving + plan->paving_count; at++)
        if (abs(mg_rough_distance(at->x, at->y) - layout->radius * 3 / 4) <= 1)
            served |= 1U << mg_angle_of((mg_point){at->x, at->y}) / SECTOR;
    return served;
}

/* The length of the longest run of sectors without a street, and in `middle` its middle one. */
static int32_t widest_gap(uint32_t served, int32_t *middle)
{
    int32_t widest = 0;
    for (int32_t i = 0, run = 0; i < 2 * SECTORS; i++) {
        run = served >> i % SECTORS & 1 ? 0 : run + 1;
        if (run > widest) {
            widest = run;
            *middle = (i - run / 2) % SECTORS;
        }
    }
    return widest;
}

void mg_lay_main_streets(mg_layout *layout)
{
    enum { SWING = 18, HARBOR_SWING = 6 };
    static const int32_t widest_allowed[MG_CITY_RANK_COUNT] = {22, 14, 10, 9};
    int32_t reach = layout->plan->reach;
    uint32_t served = served_sectors(layout);
    if (layout->shore_distance) {
        lay_main_street(layout, layout->shore_angle, reach, HARBOR_SWING);
        served |= 1U << layout->shore_angle / SECTOR;
    }
    /* With no road at all, the first street follows the contour. */
    int32_t sector = (mg_angle_of(layout->slope) / SECTOR + SECTORS / 4) % SECTORS;
    while (!served || widest_gap(served, &sector) > widest_allowed[layout->rank]) {
        uint64_t random = mg_random_at(layout, MG_FOR_MAIN_STREET, sector / 4, 0);
        lay_main_street(layout, sector * SECTOR + mg_byte_between(random, -SECTOR, SECTOR),
                        mg_byte_between(random >> 8, (2 * layout->radius + reach) / 3, reach * 7 / 8), SWING);
        served |= 1U << sector;
    }
}

/* Side streets run round the centre or out from it; on a steep hillside, along the contour or up it. */
static int32_t grain_at(const mg_layout *layout, mg_point at)
{
    enum { STEEP = 40 };
    bool steep = mg_rough_distance(layout->slope.x, layout->slope.y) >= STEEP;
    return mg_angle_of(steep ? mg_slope_at(layout, at) : at);
}

/* Starts a walker from a street, if it gets a whole block clear by going straight out. */
static bool leave_street(const mg_layout *layout, walker *w, mg_point from, int side)
{
    ptrdiff_t at = mg_lot_index(layout, from);
    if (layout->clearance[at + layout->block * layout->steps[side]] < layout->block)
        return false;
    start(w, from, side);
    for (int32_t i = 1; i <= layout->block; i++) {
        if (!mg_is_free(layout->lots[at + i * layout->steps[side]]))
            return false;
        advance(w, side);
    }
    return true;
}

typedef struct {
    int32_t length, longest_bridge;
    uint8_t ground; /* The free lot that it keeps to. */
    int32_t least;  /* The length that makes it worth laying if it meets no street. */
} street_rules;

/* False if it came to nothing. */
static bool walk_on(const mg_layout *layout, walker *w, street_rules rules, uint64_t random)
{
    enum { SWING = 16, HEAD_START = 2, QUARTER = MG_TURN / 4 };
    int32_t outward = mg_angle_of(mg_facing_steps[w->side]);
    int32_t to_grain = (mg_angle_between(grain_at(layout, w->at), outward) + QUARTER / 2) & -QUARTER;
    /* Its first straight steps have already taken it off its line. */
    mg_point ahead = mg_toward(grain_at(layout, w->at) + to_grain, HEAD_START * MG_UNIT);
    w->lag = mg_step(ahead, w->side, -HEAD_START * MG_UNIT);
    while (w->count < rules.length) {
        if (layout->clearance[mg_lot_index(layout, w->at)] < layout->block) {
            int32_t clear = w->count - 1;
            if (meet_street(layout, w))
                return true;
            w->count = clear;
            break;
        }
        int side = steer(w, grain_at(layout, w->at) + to_grain + wander(random, w->count, SWING));
        uint8_t lot = *mg_lot_of(layout, mg_step(w->at, side, 1));
        if (lot == rules.ground)
            advance(w, side);
        else if (lot != MG_LOT_RIVER || !bridge(layout, w, side, rules.longest_bridge, rules.ground))
            break;
    }
    while (w->count && *mg_lot_of(layout, w->cells[w->count - 1]) == MG_LOT_RIVER &&
           !mg_is_paved(*mg_lot_of(layout, mg_step(w->cells[w->count - 1], w->side, 1))))
        w->count--;
    return w->count >= rules.least;
}

static bool is_street(uint8_t lot)
{
    return mg_is_joined(lot) && lot != (MG_LOT_COURT | MG_LOT_JOINED);
}

typedef struct {
    int32_t percent; /* Of the places where a street could begin. */
    int32_t ring;    /* Those places' distance from the centre, or 0 for any. */
    int32_t shortest, longest;
} branching;

/* A bit for each side of a street's cell on which the lot is the town's and free, and no street is within a
 * block. */
static inline unsigned sides_to_branch(const mg_layout *layout, mg_point from)
{
    ptrdiff_t at = mg_lot_index(layout, from);
    unsigned sides = 0;
    for (int side = 0; side < 4; side++)
        sides |= (unsigned)((layout->lots[at + layout->steps[side]] == MG_LOT_TOWN) &
                            (layout->clearance[at + layout->block * layout->steps[side]] >= layout->block))
                 << side;
    return sides;
}

static void try_side_street(mg_layout *layout, mg_point from, unsigned sides, const branching *how)
{
    enum { LONGEST_BRIDGE = 8, BRIDGE_PERCENT = 50 };
    uint64_t random = mg_random_at(layout, MG_FOR_SIDE_STREET, from.x, from.y);
    if (!mg_byte_percent(random >> 32, how->percent) || !is_street(*mg_lot_of(layout, from)))
        return;
    street_rules rules = {mg_byte_between(random >> 16, how->shortest, how->longest),
                          mg_byte_percent(random >> 24, BRIDGE_PERCENT) ? LONGEST_BRIDGE : 0, MG_LOT_TOWN,
                          layout->block + 1};
    for (walker w; sides; sides &= sides - 1)
        if (leave_street(layout, &w, from, mg_lowest_bit(sides)) && walk_on(layout, &w, rules, random))
            lay(layout, &w);
}

/* It tries the new streets too. */
static void branch(mg_layout *layout, branching how)
{
    const mg_city_plan *plan = layout->plan;
    for (int32_t i = 0; i < plan->paving_count; i++) {
        mg_point from = {plan->paving[i].x, plan->paving[i].y};
        if (how.ring && mg_rough_distance(from.x, from.y) != how.ring)
            continue;
        unsigned sides = sides_to_branch(layout, from);
        if (sides)
            try_side_street(layout, from, sides, &how);
    }
}

void mg_lay_side_streets(mg_layout *layout)
{
    /* If each began at the first place that it could, they would be evenly spaced. */
    enum { FIRST_PERCENT = 25, SHORTEST = 10, LONGEST = 30 };
    int32_t ring = layout->radius * 3 / 5;
    if (layout->rank > MG_VILLAGE)
        branch(layout, (branching){100, ring, LONGEST, 2 * LONGEST});
    if (layout->rank > MG_HAMLET)
        branch(layout, (branching){FIRST_PERCENT, 0, SHORTEST, LONGEST});
    if (layout->rank > MG_VILLAGE)
        branch(layout, (branching){100, 0, SHORTEST, LONGEST});
}

void mg_lay_farm_lanes(mg_layout *layout)
{
    enum { PERCENT = 20, LONGEST = 22 };
    const mg_city_plan *plan = layout->plan;
    int32_t longest = MG_MIN(plan->reach / 2, LONGEST);
    for (int32_t i = 0, count = plan->paving_count; i < count; i++) {
        mg_point from = {plan->paving[i].x, plan->paving[i].y};
        uint64_t random = mg_random_at(layout, MG_FOR_FARM_LANE, from.x, from.y);
        int side = (int)(random >> 40 & 3);
        if (!mg_byte_percent(random >> 32, PERCENT) ||
            mg_rough_distance(from.x, from.y) > plan->reach * 3 / 4 ||
            mg_lot_of(layout, from)[layout->steps[side]] != MG_LOT_COUNTRY)
            continue;
        street_rules rules = {mg_byte_between(random >> 16, longest / 2, longest), 0, MG_LOT_COUNTRY,
                              layout->block};
        walker w;
        if (leave_street(layout, &w, from, side) && walk_on(layout, &w, rules, random)) {
            lay(layout, &w);
            mg_build_farm(layout, w.cells[w.count - 1], w.side);
        }
    }
}

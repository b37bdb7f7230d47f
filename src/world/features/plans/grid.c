/* The grid plan. Four main streets leave the centre, side streets fork from them at each block, breadth
 * first, and then each lot beside a street is built on. */
#include "world/features/plans/planner.h"

enum { FREE, TRAIL, STREET, BARRED };

enum {
    SHORTEST_STREET = 3,
    FORK_PERCENT = 85,
    BLOCK_PLAY = 2,      /* Cells by which a block may be longer than `block_size`. */
    TIGHT_CITY_SIZE = 5, /* A smaller city has its first forks a cell nearer the centre. */
    FORK_LOSS = 3,       /* The most by which a fork is shorter than the rest of its street. */
    MAX_STREETS = 2048,
};

/* A street that is waiting to be laid, from the cell after x, y. */
typedef struct {
    int8_t x, y, dx, dy;
    int16_t length;
} street;

typedef struct {
    mg_city_plan *plan;
    const int32_t *settings;
    mg_rng rng;
    int32_t outskirts[3][3]; /* How far side streets go towards each point of the compass. */
    int32_t street_count;
    street streets[MAX_STREETS];
} builder;

static bool is_inside(const builder *b, int32_t x, int32_t y)
{
    int32_t column = 1 + (2 * x > abs(y)) - (-2 * x > abs(y));
    int32_t row = 1 + (2 * y > abs(x)) - (-2 * y > abs(x));
    return mg_rough_distance(x, y) <= b->outskirts[row][column];
}

/* How many cells a side street can run. It stops short of water and of running close beside another street,
 * and it ends at a street that it meets, going a little further than planned to do so. */
static int32_t side_street_length(const builder *b, street s)
{
    enum { OVERRUN = 2 };
    mg_city_plan *plan = b->plan;
    ptrdiff_t ahead = s.dy * plan->stride + s.dx;
    ptrdiff_t aside = s.dx * plan->stride + s.dy;
    const uint8_t *lot = mg_lot_at(plan, s.x, s.y);
    int32_t planned = 0;
    for (int32_t length = 0; length <= planned + OVERRUN; length++) {
        lot += ahead;
        if (*lot == STREET)
            return length < 2 ? 0 : length;
        bool crowded = lot[aside] == STREET || lot[-aside] == STREET;
        for (ptrdiff_t side = -2 * aside, i = 0; i < 2; i++, side = -side)
            crowded |= lot[side] == STREET && lot[side + ahead] == STREET && lot[side - ahead] == STREET;
        if (*lot == BARRED || crowded)
            break;
        planned += planned == length && length < s.length &&
                   is_inside(b, s.x + s.dx * (length + 1), s.y + s.dy * (length + 1));
    }
    return planned < SHORTEST_STREET ? 0 : planned;
}

static int32_t main_street_length(mg_city_plan *plan, street s, int32_t radius)
{
    int32_t length = 0;
    while (length < radius && *mg_lot_at(plan, s.dx * (length + 1), s.dy * (length + 1)) != BARRED)
        length++;
    return length;
}

static void pave(mg_city_plan *plan, mg_paving at)
{
    *mg_lot_at(plan, at.x, at.y) = STREET;
    plan->paving[plan->paving_count++] = at;
}

/* Paves the street, and queues its forks, each a little shorter than what remains of it. */
static void lay(builder *b, street s, int32_t length)
{
    int32_t block = b->settings[MG_SET_BLOCK_SIZE];
    int32_t fork = mg_rng_between(&b->rng, block, block + BLOCK_PLAY) -
                   (b->plan->size < TIGHT_CITY_SIZE && block > SHORTEST_STREET);
    for (int32_t i = 1; i <= length; i++) {
        mg_paving at = {(int8_t)(s.x + s.dx * i), (int8_t)(s.y + s.dy * i), s.dx, s.dy};
        pave(b->plan, at);
        if (i != fork)
            continue;
        fork += mg_rng_between(&b->rng, block, block + BLOCK_PLAY);
        for (int turn = -1; turn <= 1; turn += 2) {
            int32_t rest = s.length - i - mg_rng_between(&b->rng, 1, FORK_LOSS);
            if (mg_rng_percent(&b->rng, FORK_PERCENT) && rest >= SHORTEST_STREET &&
                b->street_count < MAX_STREETS)
                b->streets[b->street_count++] =
                    (street){at.x, at.y, (int8_t)(turn * s.dy), (int8_t)(turn * s.dx), (int16_t)rest};
        }
    }
}

/* A lot beside a cell of street. A building spreads from it outwards, and onwards along the street. */
typedef struct {
    mg_paving street;
    int32_t turn;
    uint8_t *lot;
    ptrdiff_t out, along;
} frontage;

MG_INLINE frontage frontage_at(mg_city_plan *plan, mg_paving at, int32_t turn)
{
    ptrdiff_t out = turn * (at.dx * plan->stride + at.dy);
    return (frontage){at, turn, mg_lot_at(plan, at.x, at.y) + out, out, at.dy * plan->stride + at.dx};
}

MG_INLINE bool fits(frontage at, mg_building_size size)
{
    uint8_t taken = FREE;
    const uint8_t *line = at.lot;
    for (int32_t row = 0; row < size.depth; row++, line += at.out)
        for (int32_t column = 0; column < size.frontage; column++)
            taken |= line[column * at.along];
    return taken == FREE;
}

/* The middle of the building's front if the street runs that far, or else the cell where it begins. */
MG_INLINE mg_point entrance_of(frontage at, int32_t frontage_size)
{
    int32_t steps = 0;
    while (2 * steps + 2 < frontage_size && at.lot[(steps + 1) * at.along - at.out] == STREET)
        steps++;
    return (mg_point){at.street.x + steps * at.street.dx, at.street.y + steps * at.street.dy};
}

MG_INLINE void build(mg_city_plan *plan, frontage at, int32_t kind, mg_building_size size)
{
    mg_point out = {at.turn * at.street.dy, at.turn * at.street.dx};
    mg_point span = {out.x * (size.depth - 1) + at.street.dx * (size.frontage - 1),
                     out.y * (size.depth - 1) + at.street.dy * (size.frontage - 1)};
    mg_point entrance = entrance_of(at, size.frontage);
    mg_add_plot(plan,
                (mg_plot){(int8_t)(at.street.x + out.x + MG_MIN(span.x, 0)),
                          (int8_t)(at.street.y + out.y + MG_MIN(span.y, 0)), (int8_t)(abs(span.x) + 1),
                          (int8_t)(abs(span.y) + 1), (int8_t)entrance.x, (int8_t)entrance.y,
                          (uint8_t)mg_facing_towards(-out.x, -out.y), (uint8_t)kind},
                BARRED);
}

/* Builds the first of the kind's sizes that fits, from `first` on. */
MG_INLINE bool try_sizes(mg_city_plan *plan, frontage at, int32_t kind, int32_t first)
{
    const mg_building_kind *entry = &plan->style->buildings[kind];
    for (int32_t i = first; i < entry->size_count; i = entry->next_sizes[i]) {
        if (fits(at, entry->sizes[i])) {
            build(plan, at, kind, entry->sizes[i]);
            return true;
        }
    }
    return false;
}

static bool build_great(builder *b, int32_t kind)
{
    enum { TRIES = 12 };
    mg_city_plan *plan = b->plan;
    int32_t farthest = plan->size * plan->style->buildings[kind].within / 100;
    for (int i = 0; i < TRIES; i++) {
        mg_paving at = plan->paving[mg_rng_below(&b->rng, plan->paving_count)];
        frontage lot = frontage_at(plan, at, 2 * mg_rng_below(&b->rng, 2) - 1);
        if (mg_rough_distance(at.x, at.y) <= farthest && try_sizes(plan, lot, kind, 0))
            return true;
    }
    return false;
}

/* They go on the main streets, before the side streets take the room. */
static void build_great_buildings(builder *b)
{
    const mg_city_style *style = b->plan->style;
    for (int32_t kind = 0; kind < style->building_count; kind++)
        for (bool placed = !style->buildings[kind].odds && style->buildings[kind].zones & MG_GRID_ZONES;
             placed && mg_may_build(b->plan, kind);)
            placed = build_great(b, kind);
}

MG_INLINE bool build_in_zone(mg_city_plan *plan, frontage at, mg_zone zone, uint64_t random)
{
    int32_t kind = mg_choose_kind(plan, zone, random >> 4);
    return kind >= 0 && try_sizes(plan, at, kind, mg_choose_size(&plan->style->buildings[kind], random));
}

static void build_lot(builder *b, frontage at)
{
    const int32_t *settings = b->settings;
    uint64_t random = mg_rng_next(&b->rng); /* 16 bits each for shops, parks, the building and vacancy. */
    if (mg_thousandths(random >> 48) >= settings[MG_SET_BUILDING_SHARE])
        return;
    int32_t distance = 100 * mg_rough_distance(at.street.x, at.street.y) / b->plan->size; /* In percent. */
    if (mg_within_zone(random, settings[MG_SET_SHOP_RADIUS], settings[MG_SET_SHOP_SPREAD], distance) &&
        build_in_zone(b->plan, at, MG_ZONE_CENTER, random >> 32))
        return;
    if (mg_within_zone(random >> 16, settings[MG_SET_PARK_RADIUS], settings[MG_SET_PARK_SPREAD], distance) &&
        build_in_zone(b->plan, at, MG_ZONE_PARK, random >> 32))
        return;
    build_in_zone(b->plan, at, MG_ZONE_HOMES, random >> 32);
}

static void lay_main_streets(builder *b)
{
    /* A street is planned longer than it is laid, so that its last forks have length. */
    enum { LEAST_SPARE = 3 };
    static const int8_t compass[4][2] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    int32_t reach = b->plan->reach;
    pave(b->plan, (mg_paving){0, 0, 1, 0});
    for (int i = 0; i < 4; i++) {
        int32_t spare = mg_rng_between(&b->rng, LEAST_SPARE, LEAST_SPARE + reach * 2 / 3);
        street s = {0, 0, compass[i][0], compass[i][1], (int16_t)(reach + spare)};
        lay(b, s, main_street_length(b->plan, s, reach - mg_rng_between(&b->rng, 0, reach / 4)));
    }
}

static void lay_side_streets(builder *b)
{
    int32_t reach = b->plan->reach;
    int32_t deepest_dent = MG_MAX(reach * 3 / 5 - SHORTEST_STREET, 1);
    for (int i = 0; i < 9; i++)
        b->outskirts[i / 3][i % 3] = reach - mg_rng_between(&b->rng, 1, deepest_dent);
    for (int32_t i = 0; i < b->street_count; i++)
        lay(b, b->streets[i], side_street_length(b, b->streets[i]));
}

static void build_lots(builder *b)
{
    mg_city_plan *plan = b->plan;
    for (int32_t i = 1; i < plan->paving_count; i++) {
        for (int32_t turn = -1; turn <= 1; turn += 2) {
            frontage at = frontage_at(plan, plan->paving[i], turn);
            if (*at.lot == FREE)
                build_lot(b, at);
        }
    }
}

void mg_plan_grid(mg_city_plan *plan, const mg_city_view *ground)
{
    static const uint8_t lot_of[256] = {
        [MG_SEA] = BARRED,   [MG_RIVER] = BARRED, [MG_LAKE] = BARRED,   [MG_LAKE_SHORE] = BARRED,
        [MG_BEACH] = BARRED, [MG_ROAD] = STREET,  [MG_BRIDGE] = STREET, [MG_TRAIL] = TRAIL,
    };
    mg_read_lots(plan, ground, lot_of, BARRED);
    builder b;
    b.plan = plan;
    b.settings = plan->survey->world->settings;
    b.rng = (mg_rng){plan->spot->random};
    b.street_count = 0;
    lay_main_streets(&b);
    build_great_buildings(&b);
    lay_side_streets(&b);
    build_lots(&b);
}

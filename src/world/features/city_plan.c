#include "world/features/city_plan.h"

#include <stdlib.h>
#include <string.h>

enum {
    SHORTEST_STREET = 3,
    FORK_PERCENT = 85,
    SUPERMARKET_CITY = 5, /* The least size of a city that has one, */
    GREAT_PARK_CITY = 9,  /* and so on. */
    MALL_CITY = 18,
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

void mg_city_plan_clear(mg_city_plan *plan, int32_t size)
{
    plan->size = size;
    plan->reach = mg_city_reach(size);
    plan->stride = 2 * (plan->reach + MG_PLAN_MARGIN) + 1;
    plan->paving_count = plan->plot_count = 0;
    memset(plan->lots, MG_LOT_BARRED, (size_t)(plan->stride * plan->stride));
}

/* Within a few percent of the true distance. */
static int32_t from_centre(int32_t x, int32_t y)
{
    return (31 * MG_MAX(abs(x), abs(y)) + 13 * MG_MIN(abs(x), abs(y))) / 32;
}

static bool is_inside(const builder *b, int32_t x, int32_t y)
{
    int32_t column = 1 + (2 * x > abs(y)) - (-2 * x > abs(y));
    int32_t row = 1 + (2 * y > abs(x)) - (-2 * y > abs(x));
    return from_centre(x, y) <= b->outskirts[row][column];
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
        if (*lot == MG_LOT_STREET)
            return length < 2 ? 0 : length;
        bool crowded = lot[aside] == MG_LOT_STREET || lot[-aside] == MG_LOT_STREET;
        for (ptrdiff_t side = -2 * aside, i = 0; i < 2; i++, side = -side)
            crowded |= lot[side] == MG_LOT_STREET && lot[side + ahead] == MG_LOT_STREET &&
                       lot[side - ahead] == MG_LOT_STREET;
        if (*lot == MG_LOT_BARRED || crowded)
            break;
        planned += planned == length && length < s.length &&
                   is_inside(b, s.x + s.dx * (length + 1), s.y + s.dy * (length + 1));
    }
    return planned < SHORTEST_STREET ? 0 : planned;
}

static int32_t main_street_length(mg_city_plan *plan, street s, int32_t radius)
{
    int32_t length = 0;
    while (length < radius && *mg_lot_at(plan, s.dx * (length + 1), s.dy * (length + 1)) != MG_LOT_BARRED)
        length++;
    return length;
}

static void pave(mg_city_plan *plan, mg_paving at)
{
    *mg_lot_at(plan, at.x, at.y) = MG_LOT_STREET;
    plan->paving[plan->paving_count++] = at;
}

/* Paves the street, and queues its forks, each a little shorter than what remains of it. */
static void lay(builder *b, street s, int32_t length)
{
    int32_t block = b->settings[MG_SET_BLOCK_SIZE];
    int32_t fork = mg_rng_between(&b->rng, block, block + 2) -
                   (b->plan->size < SUPERMARKET_CITY && block > SHORTEST_STREET);
    for (int32_t i = 1; i <= length; i++) {
        mg_paving at = {(int8_t)(s.x + s.dx * i), (int8_t)(s.y + s.dy * i), s.dx, s.dy};
        pave(b->plan, at);
        if (i != fork)
            continue;
        fork += mg_rng_between(&b->rng, block, block + 2);
        for (int turn = -1; turn <= 1; turn += 2) {
            int32_t rest = s.length - i - mg_rng_between(&b->rng, 1, 3);
            if (mg_rng_percent(&b->rng, FORK_PERCENT) && rest >= SHORTEST_STREET &&
                b->street_count < MAX_STREETS)
                b->streets[b->street_count++] =
                    (street){at.x, at.y, (int8_t)(turn * s.dy), (int8_t)(turn * s.dx), (int16_t)rest};
        }
    }
}

/* A lot beside a street, and the two ways in which a building spreads from it: outwards, and along the
 * street. */
typedef struct {
    int32_t x, y, spread_x, spread_y;
} frontage;

static frontage frontage_at(mg_paving at, int32_t turn)
{
    return (frontage){at.x + turn * at.dy, at.y + turn * at.dx, turn * at.dy + at.dx, turn * at.dx + at.dy};
}

/* The side of the largest free square there, up to `limit`. */
static int32_t room_at(mg_city_plan *plan, frontage at, int32_t limit)
{
    const uint8_t *lot = mg_lot_at(plan, at.x, at.y);
    ptrdiff_t across = at.spread_x;
    ptrdiff_t down = at.spread_y * plan->stride;
    for (int32_t edge = 0; edge < limit; edge++) {
        uint8_t taken = MG_LOT_FREE;
        for (int32_t i = 0; i <= edge; i++)
            taken |= lot[edge * across + i * down] | lot[i * across + edge * down];
        if (taken)
            return edge;
    }
    return limit;
}

static void build(mg_city_plan *plan, frontage at, mg_building_kind kind, int32_t size)
{
    int32_t left = at.spread_x < 0 ? at.x - size + 1 : at.x;
    int32_t top = at.spread_y < 0 ? at.y - size + 1 : at.y;
    for (int32_t row = 0; row < size; row++)
        for (int32_t column = 0; column < size; column++)
            *mg_lot_at(plan, left + column, top + row) = MG_LOT_BARRED;
    plan->plots[plan->plot_count++] = (mg_plot){(int8_t)left, (int8_t)top, (int8_t)size, (uint8_t)kind};
}

/* The great buildings go on the main streets before the side streets take the room. */
static void build_landmark(builder *b, mg_building_kind kind, int32_t size, int32_t farthest)
{
    enum { TRIES = 12 };
    for (int i = 0; i < TRIES; i++) {
        mg_paving at = b->plan->paving[mg_rng_below(&b->rng, b->plan->paving_count)];
        frontage lot = frontage_at(at, 2 * mg_rng_below(&b->rng, 2) - 1);
        if (from_centre(at.x, at.y) <= farthest && room_at(b->plan, lot, size) == size) {
            build(b->plan, lot, kind, size);
            return;
        }
    }
}

/* Whether max(radius, normal(radius, spread)) passes the distance. The normal is a sum of four nibbles. */
static bool within_zone(uint64_t random, int32_t radius, int32_t spread, int32_t distance)
{
    enum { MEAN = 30, DEVIATION = 9 };
    int32_t sum = (int32_t)((random & 15) + (random >> 4 & 15) + (random >> 8 & 15) + (random >> 12 & 15));
    return radius + MG_MAX(sum - MEAN, 0) * spread / DEVIATION > distance;
}

/* `distance` is from the centre, in percent of the city's size. */
static void build_lot(builder *b, frontage at, int32_t distance)
{
    enum { LARGEST = 3 };
    /* Cells a side, by chance in sixteenths. */
    static const uint8_t house_sizes[] = {3, 2, 2, 2, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
    static const uint8_t park_sizes[] = {3, 3, 3, 3, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2};
    const int32_t *settings = b->settings;
    uint64_t random = mg_rng_next(&b->rng);
    if (mg_thousandths(random >> 48) >= settings[MG_SET_BUILDING_SHARE])
        return;
    int32_t room = room_at(b->plan, at, LARGEST);
    int32_t chance = (int32_t)(random >> 32 & 15);
    if (room == 1)
        build(b->plan, at, MG_BUILDING_HOUSE, 1);
    else if (within_zone(random, settings[MG_SET_SHOP_RADIUS], settings[MG_SET_SHOP_SPREAD], distance))
        build(b->plan, at, MG_BUILDING_SHOP, 2);
    else if (within_zone(random >> 16, settings[MG_SET_PARK_RADIUS], settings[MG_SET_PARK_SPREAD], distance))
        build(b->plan, at, MG_BUILDING_PARK, MG_MIN(park_sizes[chance], room));
    else
        build(b->plan, at, MG_BUILDING_HOUSE, MG_MIN(house_sizes[chance], room));
}

void mg_city_plan_make(mg_city_plan *plan, const mg_world *world, uint64_t random)
{
    static const int8_t compass[4][2] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    builder b;
    b.plan = plan;
    b.settings = world->settings;
    b.rng = (mg_rng){random};
    b.street_count = 0;
    pave(plan, (mg_paving){0, 0, 1, 0});
    for (int i = 0; i < 4; i++) {
        street s = {0, 0, compass[i][0], compass[i][1],
                    (int16_t)(plan->reach + mg_rng_between(&b.rng, 3, 3 + plan->reach * 2 / 3))};
        lay(&b, s, main_street_length(plan, s, plan->reach - mg_rng_between(&b.rng, 0, plan->reach / 4)));
    }

    if (plan->size >= MALL_CITY)
        build_landmark(&b, MG_BUILDING_MALL, 5, plan->size / 2);
    if (plan->size >= GREAT_PARK_CITY)
        build_landmark(&b, MG_BUILDING_PARK, 4, plan->size);
    if (plan->size >= SUPERMARKET_CITY)
        build_landmark(&b, MG_BUILDING_SUPERMARKET, 3, plan->size * 2 / 3);
    for (int i = 0; i < 9; i++)
        b.outskirts[i / 3][i % 3] =
            plan->reach - mg_rng_between(&b.rng, 1, MG_MAX(plan->reach * 3 / 5 - 3, 1));
    for (int32_t i = 0; i < b.street_count; i++)
        lay(&b, b.streets[i], side_street_length(&b, b.streets[i]));
    for (int32_t i = 1; i < plan->paving_count; i++) {
        int32_t distance = 100 * from_centre(plan->paving[i].x, plan->paving[i].y) / plan->size;
        for (int32_t turn = -1; turn <= 1; turn += 2) {
            frontage lot = frontage_at(plan->paving[i], turn);
            if (*mg_lot_at(plan, lot.x, lot.y) == MG_LOT_FREE)
                build_lot(&b, lot, distance);
        }
    }
}

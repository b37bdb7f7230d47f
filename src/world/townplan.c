#include "world/townplan.h"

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
    mg_townplan *plan;
    const int32_t *settings;
    mg_rng rng;
    int32_t street_count;
    street streets[MAX_STREETS];
} builder;

void mg_townplan_clear(mg_townplan *plan, int32_t size)
{
    plan->size = size;
    plan->reach = mg_town_reach(size);
    plan->stride = 2 * (plan->reach + MG_PLAN_MARGIN) + 1;
    plan->paving_count = plan->plot_count = 0;
    memset(plan->lots, MG_LOT_BARRED, (size_t)(plan->stride * plan->stride));
}

/* Within a few percent of the true distance. */
static int32_t from_centre(int32_t x, int32_t y)
{
    return (31 * MG_MAX(abs(x), abs(y)) + 13 * MG_MIN(abs(x), abs(y))) / 32;
}

/* How many cells a side street can run. It stops short of water and of running close beside another street,
 * and it ends at a street that it meets, going a little further than planned to do so. */
static int32_t side_street_length(mg_townplan *plan, street s, int32_t radius)
{
    enum { OVERRUN = 2 };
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
                   from_centre(s.x + s.dx * (length + 1), s.y + s.dy * (length + 1)) <= radius;
    }
    return planned < SHORTEST_STREET ? 0 : planned;
}

static int32_t main_street_length(mg_townplan *plan, street s, int32_t radius)
{
    int32_t length = 0;
    while (length < radius && *mg_lot_at(plan, s.dx * (length + 1), s.dy * (length + 1)) != MG_LOT_BARRED)
        length++;
    return length;
}

static void pave(mg_townplan *plan, mg_paving at)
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

/* Builds on the square beside a cell of street, on the side `turn`, if all of it is free. */
static bool build(mg_townplan *plan, mg_paving at, int32_t turn, const char *kind, mg_terrain terrain,
                  int32_t size)
{
    int32_t out_x = turn * at.dy;
    int32_t out_y = turn * at.dx;
    int32_t left = at.x + out_x + (size - 1) * MG_MIN(out_x + at.dx, 0);
    int32_t top = at.y + out_y + (size - 1) * MG_MIN(out_y + at.dy, 0);
    uint8_t *corner = mg_lot_at(plan, left, top);
    uint8_t taken = 0;
    for (int32_t row = 0; row < size; row++)
        for (int32_t column = 0; column < size; column++)
            taken |= corner[row * plan->stride + column];
    if (taken)
        return false;
    for (int32_t row = 0; row < size; row++)
        for (int32_t column = 0; column < size; column++)
            corner[row * plan->stride + column] = MG_LOT_BARRED;
    plan->plots[plan->plot_count++] = (mg_plot){kind, terrain, (int8_t)left, (int8_t)top, (int8_t)size};
    return true;
}

/* The great buildings go on the main streets before the side streets take the room. */
static void build_landmark(builder *b, const char *kind, mg_terrain terrain, int32_t size, int32_t farthest)
{
    enum { TRIES = 12 };
    for (int i = 0; i < TRIES; i++) {
        mg_paving at = b->plan->paving[mg_rng_below(&b->rng, b->plan->paving_count)];
        int32_t turn = 2 * mg_rng_below(&b->rng, 2) - 1;
        if (from_centre(at.x, at.y) <= farthest && build(b->plan, at, turn, kind, terrain, size))
            return;
    }
}

/* Whether max(radius, normal(radius, spread)) passes the distance. The normal is a sum of four nibbles. */
static bool within_zone(uint64_t random, int32_t radius, int32_t spread, int32_t distance)
{
    enum { MEAN = 30, DEVIATION = 9 };
    int32_t sum = (int32_t)((random & 15) + (random >> 4 & 15) + (random >> 8 & 15) + (random >> 12 & 15));
    return radius + MG_MAX(sum - MEAN, 0) * spread / DEVIATION > distance;
}

static void build_lot(builder *b, mg_paving at, int32_t turn)
{
    mg_townplan *plan = b->plan;
    const int32_t *settings = b->settings;
    if (*mg_lot_at(plan, at.x + turn * at.dy, at.y + turn * at.dx) != MG_LOT_FREE)
        return;
    uint64_t random = mg_rng_next(&b->rng);
    if ((int32_t)((random >> 48) * MG_DECIMAL_ONE >> 16) >= settings[MG_SET_BUILDING_SHARE])
        return;
    int32_t distance = 100 * from_centre(at.x, at.y) / plan->size;
    int32_t large = (int32_t)(random >> 32 & 15);
    if (within_zone(random, settings[MG_SET_SHOP_RADIUS], settings[MG_SET_SHOP_SPREAD], distance) &&
        build(plan, at, turn, "shop", MG_SHOP, 2))
        return;
    if (within_zone(random >> 16, settings[MG_SET_PARK_RADIUS], settings[MG_SET_PARK_SPREAD], distance) &&
        build(plan, at, turn, "park", MG_PARK, large < 4 ? 3 : 2))
        return;
    int32_t size = 1 + (large < 6) + (large < 1);
    while (!build(plan, at, turn, "house", MG_HOUSE, size) && size > 1)
        size--;
}

void mg_townplan_make(mg_townplan *plan, const mg_world *world, uint64_t random)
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
        build_landmark(&b, "mall", MG_SHOP, 5, plan->size / 2);
    if (plan->size >= GREAT_PARK_CITY)
        build_landmark(&b, "park", MG_PARK, 4, plan->size);
    if (plan->size >= SUPERMARKET_CITY)
        build_landmark(&b, "supermarket", MG_SHOP, 3, plan->size * 2 / 3);
    for (int32_t i = 0; i < b.street_count; i++)
        lay(&b, b.streets[i],
            side_street_length(plan, b.streets[i],
                               plan->reach - mg_rng_between(&b.rng, 1, 1 + plan->reach / 4)));
    for (int32_t i = 1; i < plan->paving_count; i++) {
        build_lot(&b, plan->paving[i], -1);
        build_lot(&b, plan->paving[i], 1);
    }
}

/* The hub begins as the whole floor. Bands are cut off its sides, and each band into rooms, so nearly every
 * room has a door on the hub, which shrinks to a hall or a landing. No cut passes the hub's threshold, which
 * is how the front door and the stairs stay in it.
 *
 *     +-----+----+------+
 *     |  1  | 2  |  3   |   the first band
 *     +-----+----+-+----+
 *     |            | 4  |   the second
 *     |    hub     +----+
 *     |            | 5  |
 *     +----^-------+----+
 */
#include "dungeon/building/partition.h"

#include "base/numbers.h"
#include "dungeon/grid/points.h"

#include <stdlib.h>

enum {
    NARROWEST_ROOM = 3,
    NARROWEST_HUB = 2,
    NARROWEST_CLOSET = 2,
    CLOSET_AREA = 9,
    WALL = 1,
    FORMAL_BAND = 4 /* Its depth. */
};

bool mg_room_is_formal(const mg_room_kind *kind)
{
    for (int32_t i = 0; i < kind->furniture_count; i++)
        if (kind->furniture[i].placing == MG_PLACE_AISLE || kind->furniture[i].placing == MG_PLACE_PILLARS)
            return true;
    return false;
}

/* A room's area with its share of the walls. */
static int32_t gross_area(const mg_room_kind *kind)
{
    return kind->area + 2 * (int32_t)mg_isqrt((uint64_t)kind->area) + 1;
}

typedef struct {
    const mg_room_kind *kinds[MG_MAX_BUILDING_ROOMS];
    int32_t count, next;
    int32_t area; /* Gross, of the hub and those from `next` on. */
} wish_list;

/* Takes each room of which at least half would fit. One that is repeated needs more, so that a large floor
 * has larger rooms as well as more of them. */
static void list_wishes(const mg_storey *storey, mg_patch inside, wish_list *wishes)
{
    int32_t space = (inside.width + WALL) * (inside.height + WALL) - gross_area(storey->rooms[0]);
    *wishes = (wish_list){{storey->rooms[0]}, 1, 1, gross_area(storey->rooms[0])};
    for (int32_t i = 1; wishes->count < MG_MAX_BUILDING_ROOMS; i++) {
        if (i == storey->count)
            i = storey->repeat_from;
        if (i == storey->count)
            return;
        int32_t area = gross_area(storey->rooms[i]);
        int32_t needed = i < storey->repeat_from ? area : area * 3 / 2;
        if (needed / 2 > space)
            return;
        space -= needed;
        wishes->area += area;
        wishes->kinds[wishes->count++] = storey->rooms[i];
    }
}

static bool is_upright(int side)
{
    return side == MG_UP || side == MG_DOWN;
}

static int32_t least_width(const mg_chamber *hub)
{
    return MG_MAX((int32_t)mg_isqrt((uint64_t)hub->kind->area) * 2 / 3, NARROWEST_HUB);
}

/* The deepest band that can be cut from a side of the hub. */
static int32_t spare_depth(const mg_chamber *hub, int side)
{
    mg_patch floor = hub->floor;
    const int32_t to_threshold[MG_DIRECTIONS] = {
        [MG_UP] = hub->threshold.y - floor.y,
        [MG_RIGHT] = floor.x + floor.width - 1 - hub->threshold.x,
        [MG_DOWN] = floor.y + floor.height - 1 - hub->threshold.y,
        [MG_LEFT] = hub->threshold.x - floor.x,
    };
    return MG_MIN(to_threshold[side], (is_upright(side) ? floor.height : floor.width) - least_width(hub)) -
           WALL;
}

/* A formal hub keeps its door on its axis: it loses its far end, and then both sides if it is very broad. */
static int formal_side(const mg_chamber *hub, int32_t bands)
{
    enum { BROAD = 24 };
    int32_t breadth = is_upright(hub->inward) ? hub->floor.width : hub->floor.height;
    if (bands == 0)
        return spare_depth(hub, hub->inward) >= NARROWEST_ROOM ? hub->inward : -1;
    if (bands == 1 && breadth >= BROAD && spare_depth(hub, hub->inward ^ 1) >= FORMAL_BAND)
        return hub->inward ^ 1;
    return bands == 2 && spare_depth(hub, hub->inward ^ 3) >= FORMAL_BAND ? hub->inward ^ 3 : -1;
}

/* A bit for each side that may be cut. A small hub becomes a corridor, through the middle if it can. */
static unsigned open_sides(const mg_chamber *hub)
{
    enum { ACROSS = 1 << MG_LEFT | 1 << MG_RIGHT, DOWN = 1 << MG_UP | 1 << MG_DOWN, CORRIDOR_SHARE = 6 };
    if (hub->kind->area * CORRIDOR_SHARE > hub->floor.width * hub->floor.height)
        return ACROSS | DOWN;
    return MG_MAX(spare_depth(hub, MG_LEFT), spare_depth(hub, MG_RIGHT)) <
                   MG_MAX(spare_depth(hub, MG_UP), spare_depth(hub, MG_DOWN))
               ? ACROSS
               : DOWN;
}

/* -1 if none of the sides has room for a band. */
static int deepest_side(const mg_chamber *hub, unsigned sides, mg_rng *rng)
{
    enum { PLAY = 3 };
    int best = -1;
    int32_t deepest = 0;
    for (int side = 0; side < MG_DIRECTIONS; side++) {
        int32_t depth = spare_depth(hub, side) + mg_rng_below(rng, PLAY + 1);
        if (sides >> side & 1 && spare_depth(hub, side) >= NARROWEST_ROOM && depth > deepest) {
            deepest = depth;
            best = side;
        }
    }
    return best;
}

static mg_patch cut_band(mg_patch *hub, int side, int32_t depth)
{
    mg_patch band = *hub;
    int32_t *band_start = is_upright(side) ? &band.y : &band.x;
    int32_t *hub_start = is_upright(side) ? &hub->y : &hub->x;
    int32_t *hub_depth = is_upright(side) ? &hub->height : &hub->width;
    *(is_upright(side) ? &band.height : &band.width) = depth;
    *hub_depth -= depth + WALL;
    if (side == MG_UP || side == MG_LEFT)
        *hub_start += depth + WALL;
    else
        *band_start += *hub_depth + WALL;
    return band;
}

/* Gives the next `count` wishes, whose gross areas add up to `area`, each its share of the band's length. */
static void share_band(mg_patch band, int side, int32_t count, int32_t area, wish_list *wishes, mg_rng *rng,
                       mg_partition *partition)
{
    int along = (side ^ 1) ^ (2 * mg_rng_below(rng, 2));
    for (; count > 0; count--) {
        const mg_room_kind *kind = wishes->kinds[wishes->next++];
        int32_t length = is_upright(along) ? band.height : band.width;
        int32_t share = (length + WALL) * gross_area(kind) / area - WALL + mg_rng_between(rng, 0, 1);
        share = MG_CLAMP(share, NARROWEST_ROOM, length - (count - 1) * (NARROWEST_ROOM + WALL));
        partition->rooms[partition->count++] =
            (mg_chamber){.floor = count > 1 ? cut_band(&band, along, share) : band, .kind = kind};
        area -= gross_area(kind);
        wishes->area -= gross_area(kind);
    }
}

/* It leaves room for a band on the corridor's other side, if there can be one. */
static int32_t spare_beside_corridor(const mg_chamber *hub, int side)
{
    int32_t extent = is_upright(side) ? hub->floor.height : hub->floor.width;
    int32_t shared = extent - WALL - least_width(hub) - WALL - NARROWEST_ROOM;
    bool both_sides = spare_depth(hub, side ^ 2) >= NARROWEST_ROOM && shared >= NARROWEST_ROOM;
    return MG_MIN(spare_depth(hub, side), both_sides ? shared : extent);
}

static void add_band(int side, bool is_corridor, wish_list *wishes, mg_rng *rng, mg_partition *partition)
{
    mg_chamber *hub = &partition->rooms[0];
    int32_t length = (is_upright(side) ? hub->floor.width : hub->floor.height) + WALL;
    int32_t extent = (is_upright(side) ? hub->floor.height : hub->floor.width) + WALL;
    int32_t count = 0;
    int32_t area = 0;
    for (int32_t used = 0; wishes->next + count < wishes->count; count++) {
        const mg_room_kind *kind = wishes->kinds[wishes->next + count];
        used += MG_MAX((int32_t)mg_isqrt((uint64_t)kind->area), NARROWEST_ROOM) + WALL;
        if (count > 0 && used > length)
            break;
        area += gross_area(kind);
    }
    int32_t depth = (extent * area + wishes->area / 2) / wishes->area - WALL;
    int32_t least =
        count == 1 && wishes->kinds[wishes->next]->area <= CLOSET_AREA ? NARROWEST_CLOSET : NARROWEST_ROOM;
    int32_t most = is_corridor ? spare_beside_corridor(hub, side) : spare_depth(hub, side);
    depth = MG_CLAMP(mg_room_is_formal(hub->kind) ? FORMAL_BAND : depth, least, most);
    /* What would be left is too little for another band, and would only widen a corridor. */
    if (is_corridor && most - depth <= NARROWEST_ROOM)
        depth = most;
    share_band(cut_band(&hub->floor, side, depth), side, count, area, wishes, rng, partition);
}

/* The hub's corner that is nearest to the middle of the floor, and not by its threshold. */
static mg_point corner_for_stairs(const mg_chamber *hub, mg_patch inside)
{
    enum { BY_THRESHOLD = 1000 };
    mg_point best = {0};
    int32_t least = INT32_MAX;
    for (int corner = 0; corner < 4; corner++) {
        mg_point at = {hub->floor.x + corner % 2 * (hub->floor.width - 1),
                       hub->floor.y + corner / 2 * (hub->floor.height - 1)};
        int32_t steps = mg_steps_between(at, hub->threshold);
        int32_t fault = abs(2 * (at.x - inside.x) - inside.width) +
                        abs(2 * (at.y - inside.y) - inside.height) + MG_MAX(3 - steps, 0) * BY_THRESHOLD;
        if (fault < least) {
            least = fault;
            best = at;
        }
    }
    return best;
}

/* Returns whether every wish got a room. */
static bool cut_rooms(wish_list wishes, mg_chamber whole, mg_rng *rng, mg_partition *partition)
{
    enum { ALL_SIDES = (1 << MG_DIRECTIONS) - 1 };
    mg_chamber *hub = &partition->rooms[0];
    *hub = whole;
    partition->count = 1;
    bool formal = mg_room_is_formal(hub->kind);
    unsigned sides = formal ? ALL_SIDES : open_sides(hub);
    for (int32_t bands = 0; wishes.next < wishes.count; bands++) {
        int side = formal ? formal_side(hub, bands) : deepest_side(hub, sides, rng);
        /* A corridor that has come out as wide as a room gives up its ends. */
        if (side < 0 && !formal && MG_MIN(hub->floor.width, hub->floor.height) > NARROWEST_ROOM + WALL)
            side = deepest_side(hub, sides = ALL_SIDES, rng);
        if (side < 0)
            return false;
        add_band(side, sides != ALL_SIDES, &wishes, rng, partition);
    }
    return true;
}

static wish_list reversed(wish_list wishes)
{
    wish_list result = wishes;
    for (int32_t i = 1; i < wishes.count; i++)
        result.kinds[i] = wishes.kinds[wishes.count - i];
    return result;
}

/* The last bands lie nearest to the hub, so the chief rooms go last, unless that would leave some out. */
void mg_partition_floor(const mg_storey *storey, mg_patch inside, mg_point threshold, int inward, mg_rng *rng,
                        mg_partition *partition)
{
    wish_list wishes;
    list_wishes(storey, inside, &wishes);
    mg_chamber whole = {inside, storey->rooms[0], threshold, inward};
    if (!cut_rooms(reversed(wishes), whole, rng, partition))
        cut_rooms(wishes, whole, rng, partition);
    partition->stairs = corner_for_stairs(&partition->rooms[0], inside);
}

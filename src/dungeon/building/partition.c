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

#include <stdlib.h>

enum { NARROWEST_ROOM = 3, NARROWEST_HUB = 2, WALL = 1 };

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

/* Takes each room of which at least half would fit. */
static void list_wishes(const mg_storey *storey, mg_patch inside, wish_list *wishes)
{
    int32_t space = (inside.width + WALL) * (inside.height + WALL);
    *wishes = (wish_list){{storey->rooms[0]}, 1, 1, gross_area(storey->rooms[0])};
    for (int32_t i = 1; wishes->count < MG_MAX_BUILDING_ROOMS; i++) {
        if (i == storey->count)
            i = storey->repeat_from;
        if (i == storey->count || wishes->area + gross_area(storey->rooms[i]) / 2 > space)
            return;
        wishes->area += gross_area(storey->rooms[i]);
        wishes->kinds[wishes->count++] = storey->rooms[i];
    }
}

static bool is_upright(int side)
{
    return side == MG_UP || side == MG_DOWN;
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
    int32_t least = MG_MAX((int32_t)mg_isqrt((uint64_t)hub->kind->area) * 2 / 3, NARROWEST_HUB);
    return MG_MIN(to_threshold[side], (is_upright(side) ? floor.height : floor.width) - least) - WALL;
}

/* -1 if no side has room for a band. A formal hub keeps its axis, so loses only its far end. */
static int side_to_cut(const mg_chamber *hub, bool first, mg_rng *rng)
{
    enum { PLAY = 3 };
    if (mg_room_is_formal(hub->kind))
        return first && spare_depth(hub, hub->inward) >= NARROWEST_ROOM ? hub->inward : -1;
    int best = -1;
    int32_t deepest = 0;
    for (int side = 0; side < MG_DIRECTIONS; side++) {
        int32_t depth = spare_depth(hub, side) + mg_rng_below(rng, PLAY + 1);
        if (spare_depth(hub, side) >= NARROWEST_ROOM && depth > deepest) {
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

static void add_band(int side, wish_list *wishes, mg_rng *rng, mg_partition *partition)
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
    depth = MG_CLAMP(depth, NARROWEST_ROOM, spare_depth(hub, side));
    share_band(cut_band(&hub->floor, side, depth), side, count, area, wishes, rng, partition);
}

static mg_point farthest_corner(mg_patch patch, mg_point from)
{
    return (mg_point){2 * (from.x - patch.x) < patch.width ? patch.x + patch.width - 1 : patch.x,
                      2 * (from.y - patch.y) < patch.height ? patch.y + patch.height - 1 : patch.y};
}

void mg_partition_floor(const mg_storey *storey, mg_patch inside, mg_point threshold, int inward, mg_rng *rng,
                        mg_partition *partition)
{
    wish_list wishes;
    list_wishes(storey, inside, &wishes);
    mg_chamber *hub = &partition->rooms[0];
    *hub = (mg_chamber){inside, storey->rooms[0], threshold, inward};
    partition->count = 1;
    while (wishes.next < wishes.count) {
        int side = side_to_cut(hub, partition->count == 1, rng);
        if (side < 0)
            break;
        add_band(side, &wishes, rng, partition);
    }
    partition->stairs = farthest_corner(hub->floor, threshold);
}

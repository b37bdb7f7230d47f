/* A province is a set of catchments, so its border is a watershed. On samples about a third of a province
 * across, each joins the province with the nearest centre. At each finer level, a sample then belongs where
 * its water goes, which moves the border onto ever smaller ridges and leaves no trace of the lattice.
 *
 *      ridge        great river        ridge
 *        :  A -> A -> A | B <- B <- B  :
 *
 * A great river that runs near the line between two centres is given both provinces, one for each bank, and
 * hands each to the streams that join it from that side. So the border runs down the river instead. */
#include "world/regions/catchments.h"

enum { SAMPLES_ACROSS_A_PROVINCE = 3, BORDER_RANK_ABOVE_LEVEL = 6 };

static mg_province_label label_near(const mg_survey *survey, mg_region_lattice lattice, mg_position corner,
                                    int64_t x, int64_t y)
{
    mg_position square = mg_region_near(lattice, (mg_position){x - survey->origin.x, y - survey->origin.y});
    return mg_label_of(corner, square);
}

static void join_nearest_centres(const mg_survey *survey, mg_position corner, int level,
                                 const mg_catchments *all)
{
    mg_region_lattice lattice = mg_province_lattice(survey->world);
    int64_t size = 1 << level;
    for (int64_t y = all->rect.y; y <= mg_rect_bottom(all->rect); y++) {
        for (int64_t x = all->rect.x; x <= mg_rect_right(all->rect); x++) {
            mg_drain drain = all->drainage.nodes ? *mg_drainage_at(&all->drainage, x, y) : 0;
            mg_position middle = {x * size + size / 2, y * size + size / 2};
            int64_t reach = mg_drain_rank(drain) >= all->border_rank ? size * 3 / 4 : 0;
            mg_position left = {mg_drain_dy(drain) * reach, -mg_drain_dx(drain) * reach};
            mg_banks *banks = mg_banks_at(all, x, y);
            banks->left = label_near(survey, lattice, corner, middle.x + left.x, middle.y + left.y);
            banks->right = reach ? label_near(survey, lattice, corner, middle.x - left.x, middle.y - left.y)
                                 : banks->left;
        }
    }
}

/* In eighths of a turn, clockwise from north. */
static int bearing(mg_position from, mg_position to)
{
    static const int8_t bearings[3][3] = {{7, 0, 1}, {6, 0, 2}, {5, 4, 3}};
    return bearings[to.y - from.y + 1][to.x - from.x + 1];
}

static bool joins_on_the_right(const mg_drainage *drainage, mg_position tributary, mg_position river)
{
    enum { TURN = 8 };
    mg_position inflows[MG_MAX_INFLOWS];
    int ahead = bearing(river, mg_downstream(drainage, river));
    bool has_upstream = mg_inflows(drainage, river, inflows) > 0 && !mg_same_position(inflows[0], tributary);
    int behind = has_upstream ? bearing(river, inflows[0]) : ahead + TURN / 2;
    return (bearing(river, tributary) - ahead + TURN) % TURN < (behind - ahead + TURN) % TURN;
}

static mg_banks inherit(const mg_descent *descent, int level, const mg_catchments *coarse, mg_position sample)
{
    mg_position block = mg_block_of(sample);
    if (mg_same_position(sample, mg_outlet(descent, level, block)))
        return *mg_banks_at(coarse, block.x, block.y);
    const mg_drainage *drainage = &descent->levels[level];
    mg_position next = mg_downstream(drainage, sample);
    mg_banks banks = inherit(descent, level, coarse, next);
    if (banks.left == banks.right ||
        (mg_rank_at(drainage, sample) >= coarse->border_rank && mg_is_main_stream(drainage, sample)))
        return banks;
    mg_province_label side = joins_on_the_right(drainage, sample, next) ? banks.right : banks.left;
    return (mg_banks){side, side};
}

/* A sample drains into its own block or one of the three that it touches. */
static bool is_inland(const mg_catchments *coarse, int64_t x, int64_t y)
{
    mg_province_label label = mg_banks_at(coarse, x >> 1, y >> 1)->left;
    bool same = true;
    for (int64_t row = (y - 1) >> 1; row <= (y + 1) >> 1; row++) {
        const mg_banks *pair = mg_banks_at(coarse, (x - 1) >> 1, row);
        same &= (pair[0].left == label) & (pair[0].right == label) & (pair[1].left == label) &
                (pair[1].right == label);
    }
    return same;
}

static void hand_down(const mg_descent *descent, int level, const mg_catchments *coarse,
                      const mg_catchments *fine)
{
    for (int64_t y = fine->rect.y; y <= mg_rect_bottom(fine->rect); y++)
        for (int64_t x = fine->rect.x; x <= mg_rect_right(fine->rect); x++)
            *mg_banks_at(fine, x, y) = is_inland(coarse, x, y)
                                           ? *mg_banks_at(coarse, x >> 1, y >> 1)
                                           : inherit(descent, level, coarse, (mg_position){x, y});
}

bool mg_find_catchments(const mg_survey *survey, mg_position corner, mg_rect rect, int level,
                        mg_catchments *found)
{
    int top =
        mg_highest_bit((uint64_t)mg_province_lattice(survey->world).spacing / SAMPLES_ACROSS_A_PROVINCE);
    top = MG_MIN(top, mg_first_level(survey->world));
    int32_t border_rank = MG_MAX(MG_RANKS_PER_LEVEL * top + BORDER_RANK_ABOVE_LEVEL, survey->river_rank + 1);
    mg_descent descent = {0};
    if (level <= top && !mg_descend(survey, rect, level, &descent))
        return false;
    descent.asked[level] = rect;
    for (int at = MG_MAX(top, level); at >= level; at--) {
        mg_rect asked = descent.asked[at];
        mg_catchments fine = {MG_TAKE(survey->work.arena, mg_banks, asked.width * asked.height), asked,
                              descent.levels[at], border_rank};
        if (!fine.banks)
            return false;
        if (at >= top)
            join_nearest_centres(survey, corner, at, &fine);
        else
            hand_down(&descent, at, found, &fine);
        *found = fine;
    }
    return true;
}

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

static bool join_nearest_centres(const mg_survey *survey, mg_position corner, int level,
                                 const mg_catchments *all)
{
    mg_rect cells = mg_rect_finer(mg_rect_grow(all->rect, 1), level);
    cells.x -= survey->origin.x;
    cells.y -= survey->origin.y;
    mg_region_finder finder;
    if (!mg_region_finder_open(&finder, survey->work.arena, mg_province_lattice(survey->world), cells,
                               (int64_t)all->rect.width * all->rect.height))
        return false;
    mg_banks *banks = all->banks;
    for (int64_t y = all->rect.y; y <= mg_rect_bottom(all->rect); y++) {
        for (int64_t x = all->rect.x; x <= mg_rect_right(all->rect); x++, banks++) {
            mg_drain drain = all->drainage.nodes ? *mg_drainage_at(&all->drainage, x, y) : 0;
            mg_position at = mg_sample_middle((mg_position){x, y}, level);
            at = (mg_position){at.x - survey->origin.x, at.y - survey->origin.y};
            int64_t reach = mg_drain_rank(drain) >= all->border_rank ? (3 << level) / 4 : 0;
            mg_position left = {at.x + mg_drain_dy(drain) * reach, at.y - mg_drain_dx(drain) * reach};
            mg_position right = {2 * at.x - left.x, 2 * at.y - left.y};
            banks->left = mg_label_of(corner, mg_region_find(&finder, left));
            banks->right = reach ? mg_label_of(corner, mg_region_find(&finder, right)) : banks->left;
        }
    }
    return true;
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

static bool is_outlet(const mg_descent *descent, int level, mg_position sample)
{
    return mg_same_position(sample, mg_outlet(descent, level, mg_block_of(sample)));
}

/* Where the sample's water reaches a river that is a border. */
static mg_banks choose_bank(const mg_descent *descent, int level, int32_t border_rank, mg_banks river,
                            mg_position sample)
{
    if (is_outlet(descent, level, sample))
        return river;
    const mg_drainage *drainage = &descent->levels[level];
    mg_position next = mg_downstream(drainage, sample);
    mg_banks banks = choose_bank(descent, level, border_rank, river, next);
    if (banks.left == banks.right ||
        (mg_rank_at(drainage, sample) >= border_rank && mg_is_main_stream(drainage, sample)))
        return banks;
    mg_province_label side = joins_on_the_right(drainage, sample, next) ? banks.right : banks.left;
    return (mg_banks){side, side};
}

static mg_banks inherit(const mg_descent *descent, int level, const mg_catchments *coarse, mg_position sample)
{
    mg_position end = sample;
    while (!is_outlet(descent, level, end))
        end = mg_downstream(&descent->levels[level], end);
    mg_banks banks = *mg_banks_at(coarse, end.x >> 1, end.y >> 1);
    return banks.left == banks.right ? banks
                                     : choose_bank(descent, level, coarse->border_rank, banks, sample);
}

/* A sample drains into its own block or one of the three that it touches. So the four samples round a corner
 * of blocks need no look at the ground if those four blocks are alike. */
static void hand_down(const mg_descent *descent, int level, const mg_catchments *coarse,
                      const mg_catchments *fine)
{
    mg_rect rect = fine->rect;
    for (int64_t top = (rect.y - 1) | 1; top <= mg_rect_bottom(rect); top += 2) {
        for (int64_t left = (rect.x - 1) | 1; left <= mg_rect_right(rect); left += 2) {
            const mg_banks *above = mg_banks_at(coarse, left >> 1, top >> 1);
            const mg_banks *below = above + coarse->rect.width;
            bool alike = above->left == above->right && memcmp(above, above + 1, sizeof *above) == 0 &&
                         memcmp(above, below, 2 * sizeof *above) == 0;
            for (int64_t y = MG_MAX(top, rect.y); y <= MG_MIN(top + 1, mg_rect_bottom(rect)); y++)
                for (int64_t x = MG_MAX(left, rect.x); x <= MG_MIN(left + 1, mg_rect_right(rect)); x++)
                    *mg_banks_at(fine, x, y) =
                        alike ? *above : inherit(descent, level, coarse, (mg_position){x, y});
        }
    }
}

bool mg_find_catchments(const mg_survey *survey, mg_position corner, mg_rect rect, int level,
                        mg_catchments *found)
{
    int top =
        mg_highest_bit((uint64_t)mg_province_lattice(survey->world).spacing / SAMPLES_ACROSS_A_PROVINCE);
    top = MG_MIN(top, mg_first_level(survey->world));
    int32_t border_rank = MG_MAX(MG_RANKS_PER_LEVEL * top + BORDER_RANK_ABOVE_LEVEL, survey->river_rank + 1);
    mg_descent descent = {0};
    if (level <= top && !mg_descend(survey, rect, level, top, &descent))
        return false;
    descent.asked[level] = rect;
    for (int at = MG_MAX(top, level); at >= level; at--) {
        mg_rect asked = descent.asked[at];
        mg_catchments fine = {MG_TAKE(survey->work.arena, mg_banks, asked.width * asked.height), asked,
                              descent.levels[at], border_rank};
        if (!fine.banks || (at >= top && !join_nearest_centres(survey, corner, at, &fine)))
            return false;
        if (at < top)
            hand_down(&descent, at, found, &fine);
        *found = fine;
    }
    return true;
}

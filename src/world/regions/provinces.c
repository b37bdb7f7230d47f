/* Catchments are found on the survey's samples. Between those, a cell takes a vote among the four round it,
 * which rounds the corners; and beside a river that is a border, it looks at which bank it is on. */
#include "world/regions/provinces.h"

#include "world/features/course.h"
#include "world/regions/catchments.h"
#include "world/terrain/surveyor.h"

enum {
    SAMPLE = 1 << MG_SURVEY_LEVEL,
    BANK_WIDTH = 36, /* Cells from a river within which its line counts for more than the samples. */
    BANK_BITS = 3,   /* A stretch is cut into 2^3 straight pieces. */
    /* Samples round a window that hold every stretch with a bank in it, and the sample that each flows to. */
    MARGIN = 7,
};

/* A cell's middle, in half cells from the middle of sample 0. */
static int64_t from_first_middle(int64_t at, int shift)
{
    return (2 * at + 1) * (1 << shift) - SAMPLE;
}

static mg_province_label vote(const mg_catchments *all, uint64_t seed, int64_t x, int64_t y)
{
    enum { SPAN = 2 * SAMPLE, LEAST_VOICE = 96 };
    int64_t column = x >> (MG_SURVEY_LEVEL + 1);
    int64_t row = y >> (MG_SURVEY_LEVEL + 1);
    const mg_banks *above = mg_banks_at(all, column, row);
    const mg_banks *below = above + all->rect.width;
    const mg_province_label labels[] = {above[0].left, above[1].left, below[0].left, below[1].left};
    if (labels[0] == labels[1] && labels[0] == labels[2] && labels[0] == labels[3])
        return labels[0];
    const int32_t across[] = {SPAN - (int32_t)(x & (SPAN - 1)), (int32_t)(x & (SPAN - 1))};
    const int32_t down[] = {SPAN - (int32_t)(y & (SPAN - 1)), (int32_t)(y & (SPAN - 1))};
    int32_t votes[4] = {0};
    for (int i = 0; i < 4; i++) {
        int32_t voice = LEAST_VOICE + (int32_t)(mg_hash_at(seed, column + i % 2, row + i / 2) & UINT8_MAX);
        for (int j = 0; j < 4; j++)
            votes[j] += labels[j] == labels[i] ? across[i % 2] * down[i / 2] * voice : 0;
    }
    int winner = 0;
    for (int i = 1; i < 4; i++)
        winner = votes[i] > votes[winner] ? i : winner;
    return labels[winner];
}

typedef struct {
    const mg_province_grid *grid;
    int shift;
    int32_t *nearest; /* For each sample, the squared distance to the river that it has so far. */
} riverside;

static void part_banks(const riverside *side, mg_position from, mg_position to, mg_banks banks)
{
    const mg_rect all = side->grid->rect;
    mg_rect rect = mg_rect_overlap(
        all, mg_rect_coarser(mg_rect_grow(mg_line_bounds(from, to), BANK_WIDTH), side->shift));
    const int64_t dx = to.x - from.x;
    const int64_t dy = to.y - from.y;
    const int64_t length2 = dx * dx + dy * dy;
    const int64_t half = (MG_FINE / 2) << side->shift;
    for (int64_t y = rect.y; length2 && y <= mg_rect_bottom(rect); y++) {
        for (int64_t x = rect.x; x <= mg_rect_right(rect); x++) {
            int64_t east = (2 * x + 1) * half - from.x;
            int64_t south = (2 * y + 1) * half - from.y;
            int64_t along = east * dx + south * dy;
            int64_t aside = south * dx - east * dy;
            int64_t distance = along <= 0         ? east * east + south * south
                               : along >= length2 ? (east - dx) * (east - dx) + (south - dy) * (south - dy)
                                                  : aside * aside / length2;
            int32_t *nearest = side->nearest + (y - all.y) * all.width + (x - all.x);
            if (distance < *nearest) {
                *nearest = (int32_t)distance;
                *mg_label_at(side->grid, x, y) = aside > 0 ? banks.right : banks.left;
            }
        }
    }
}

static bool has_border_river(const mg_catchments *all)
{
    for (int32_t i = 0; i < all->rect.width * all->rect.height; i++)
        if (all->banks[i].left != all->banks[i].right)
            return true;
    return false;
}

static bool follow_rivers(const mg_survey *begun, const mg_catchments *all, int shift,
                          const mg_province_grid *grid)
{
    mg_survey survey = *begun;
    mg_rect cells = mg_rect_grow(mg_rect_finer(grid->rect, shift), BANK_WIDTH);
    mg_rect surveyed = mg_rect_coarser(mg_rect_grow(cells, mg_course_reach(survey.world)), MG_SURVEY_LEVEL);
    int32_t count = grid->rect.width * grid->rect.height;
    riverside side = {grid, shift, MG_TAKE(survey.work.arena, int32_t, count)};
    mg_stretches rivers;
    if (!side.nearest || !mg_survey_cover(&survey, surveyed, 0) ||
        !mg_courses_find(&survey, &survey.ground.drainage, cells, all->border_rank, &rivers))
        return false;
    for (int32_t i = 0; i < count; i++)
        side.nearest[i] = BANK_WIDTH * MG_FINE * BANK_WIDTH * MG_FINE;
    for (size_t i = 0; i < rivers.count; i++) {
        const mg_stretch *stretch = &rivers.items[i];
        /* A stretch lies round the sample that its own flows to. */
        mg_position middle = mg_downstream(&all->drainage, stretch->sample);
        mg_banks banks = *mg_banks_at(all, middle.x, middle.y);
        if (banks.left == banks.right || !mg_is_main_stream(&all->drainage, stretch->sample))
            continue;
        for (int step = 0; step < 1 << BANK_BITS; step++)
            part_banks(&side, mg_curve_at(&stretch->curve, step, BANK_BITS),
                       mg_curve_at(&stretch->curve, step + 1, BANK_BITS), banks);
    }
    return true;
}

static bool fill(const mg_survey *survey, int shift, const mg_province_grid *grid)
{
    mg_rect rect = grid->rect;
    bool is_close = shift < MG_SURVEY_LEVEL;
    int32_t margin = MARGIN + mg_river_width(survey->world, MG_TOP_RANK) / SAMPLE;
    mg_catchments all;
    if (!mg_find_catchments(survey, grid->corner,
                            is_close ? mg_rect_grow(mg_rect_coarser(rect, MG_SURVEY_LEVEL - shift), margin)
                                     : rect,
                            MG_MAX(shift, MG_SURVEY_LEVEL), &all))
        return false;
    uint64_t seed = mg_stream_seed(survey->world, MG_STREAM_PROVINCES);
    mg_province_label *label = grid->labels;
    for (int64_t y = rect.y; y <= mg_rect_bottom(rect); y++)
        for (int64_t x = rect.x; x <= mg_rect_right(rect); x++)
            *label++ = is_close ? vote(&all, seed, from_first_middle(x, shift), from_first_middle(y, shift))
                                : mg_banks_at(&all, x, y)->left;
    return !is_close || !has_border_river(&all) || follow_rivers(survey, &all, shift, grid);
}

bool mg_find_provinces(const mg_survey *survey, mg_rect rect, int shift, mg_province_grid *grid)
{
    enum { SPARE_SQUARES = 16 }; /* More than the margins of all the levels come to. */
    int32_t spacing = mg_province_lattice(survey->world).spacing;
    mg_rect cells = mg_rect_finer(rect, shift);
    *grid = (mg_province_grid){MG_TAKE(survey->work.arena, mg_province_label, rect.width * rect.height),
                               rect,
                               {mg_floor_div(cells.x - survey->origin.x, spacing) - SPARE_SQUARES,
                                mg_floor_div(cells.y - survey->origin.y, spacing) - SPARE_SQUARES}};
    mg_arena_mark mark = mg_arena_here(survey->work.arena);
    bool done = grid->labels && fill(survey, shift, grid);
    mg_arena_rewind(survey->work.arena, mark);
    return done;
}

mg_point mg_label_extent(const mg_province_grid *grid)
{
    uint32_t column = 0;
    uint32_t row = 0;
    for (int32_t i = 0; i < grid->rect.width * grid->rect.height; i++) {
        column = MG_MAX(column, (uint16_t)grid->labels[i]);
        row = MG_MAX(row, grid->labels[i] >> MG_LABEL_COLUMN_BITS);
    }
    return (mg_point){(int32_t)column + 1, (int32_t)row + 1};
}

bool mg_merge_into_realms(const mg_survey *survey, mg_province_grid *grid)
{
    mg_point extent = mg_label_extent(grid);
    mg_province_label *realms = MG_ZEROED(survey->work.arena, mg_province_label, extent.x * extent.y);
    if (!realms)
        return false;
    enum { SPARE_SQUARES = 4 }; /* So no label is zero. */
    mg_position corner = mg_realm_of(survey->world, grid->corner);
    corner = (mg_position){corner.x - SPARE_SQUARES, corner.y - SPARE_SQUARES};
    mg_region_lattice provinces = mg_province_lattice(survey->world);
    mg_rect cells = {(grid->corner.x - 1) * provinces.spacing, (grid->corner.y - 1) * provinces.spacing,
                     (extent.x + 2) * provinces.spacing, (extent.y + 2) * provinces.spacing};
    int32_t count = grid->rect.width * grid->rect.height;
    mg_region_finder finder;
    if (!mg_region_finder_open(&finder, survey->work.arena, mg_realm_lattice(survey->world), cells, count))
        return false;
    for (mg_province_label *label = grid->labels; label < grid->labels + count; label++) {
        mg_province_label *realm = &realms[mg_label_index(extent, *label)];
        if (!*realm)
            *realm = mg_label_of(
                corner,
                mg_region_find(&finder, mg_region_centre(provinces, mg_labelled_square(grid, *label))));
        *label = *realm;
    }
    grid->corner = corner;
    return true;
}

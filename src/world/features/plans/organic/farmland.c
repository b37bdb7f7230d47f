/* The ground that is left: yards and gardens among the houses, and a patchwork of fields round them.
 *
 * The fields are drawn on a plane of their own, as if nothing stood there. Then all that the city has built
 * is cut out of them, and the scraps that this leaves, which hold no square of three lots a side, go to
 * grass. Only the rows that are wanted are worked on. */
#include "world/features/plans/organic/layout.h"

enum { NARROWEST = 4, WIDEST = 16, SLANT_BITS = 4, MOST_SLANT = 2 };

typedef struct {
    const mg_layout *layout;
    uint8_t *crops;  /* At the centre. */
    int32_t percent; /* Of the fields near the city that are farmed. */
    int32_t slant;   /* Sixteenths of a cell by which each row is shifted from the one above. */
    int32_t largest; /* The most cells in a field. */
    uint8_t lots_of_crops[MG_MAX_CROPS];
} farmer;

static uint8_t *crop_at(const farmer *f, int32_t x, int32_t y)
{
    return f->crops + mg_lot_index(f->layout, (mg_point){x + (y * f->slant >> SLANT_BITS), y});
}

/* Two fields of one crop would run together, so it tries to differ from those to its west and north. */
static uint8_t choose_crop(const farmer *f, mg_point corner, mg_point size, uint64_t random)
{
    enum { TRIES = 5 };
    _Static_assert(MG_LOT_CROP + MG_MAX_CROPS <= 64, "each has a bit");
    uint64_t beside = 1ULL << *crop_at(f, corner.x - 1, corner.y + 1) |
                      1ULL << *crop_at(f, corner.x - 1, corner.y + size.y - 2) |
                      1ULL << *crop_at(f, corner.x + 1, corner.y - 1) |
                      1ULL << *crop_at(f, corner.x + size.x - 2, corner.y - 1);
    uint8_t crop = 0;
    for (int i = 0; i < TRIES && (i == 0 || beside >> crop & 1); i++, random >>= 8)
        crop = f->lots_of_crops[mg_byte_between(random, 0, f->layout->plan->style->crop_count - 1)];
    return crop;
}

static bool is_farmed(const farmer *f, mg_point corner, mg_point size, uint64_t random)
{
    enum { NEAREST_END = 85, FARTHEST_END = 120 }; /* Percent of the reach, at which farms may end. */
    int32_t reach = f->layout->plan->reach;
    mg_point middle = {corner.x + size.x / 2, corner.y + size.y / 2};
    middle.x += middle.y * f->slant >> SLANT_BITS;
    int32_t distance = mg_rough_distance(middle.x, middle.y) + MG_MAX(size.x, size.y) / 4;
    return distance * 100 <= reach * mg_byte_between(random, NEAREST_END, FARTHEST_END) &&
           mg_byte_percent(random >> 8, f->percent) && *mg_lot_of(f->layout, middle) != MG_LOT_WATER;
}

/* It runs over into the fields to its east, which are drawn later. */
static void sow(const farmer *f, mg_point corner, mg_point size, uint64_t random)
{
    uint8_t crop =
        is_farmed(f, corner, size, random) ? choose_crop(f, corner, size, mg_mix(random)) : MG_LOT_COUNTRY;
    uint8_t *row = f->crops + mg_lot_index(f->layout, corner);
    ptrdiff_t stride = f->layout->plan->stride;
    for (int32_t left = size.y, slant = f->slant, shift = corner.y * slant; left > 0;
         left--, shift += slant, row += stride)
        memset(row + (shift >> SLANT_BITS), crop, WIDEST);
}

/* Halves the ground across its longer side until it is the size of a field. */
static void divide(const farmer *f, mg_point corner, mg_point size, uint64_t random)
{
    for (;;) {
        random = mg_mix(random);
        bool wide = size.x * mg_byte_between(random >> 48, 2, 8) > size.y * 4 || size.y < 2 * NARROWEST;
        bool small = size.x * size.y <= mg_byte_between(random >> 56, f->largest / 3, f->largest);
        wide |= small;
        int32_t length = wide ? size.x : size.y;
        if (size.x <= WIDEST && (small || length < 2 * NARROWEST)) {
            sow(f, corner, size, random);
            return;
        }
        int32_t first =
            MG_CLAMP(length * mg_byte_between(random, 35, 65) / 100, NARROWEST, length - NARROWEST);
        divide(f, corner, wide ? (mg_point){first, size.y} : (mg_point){size.x, first}, ~random);
        corner = mg_step(corner, wide ? MG_FACING_EAST : MG_FACING_SOUTH, first);
        size = mg_step(size, wide ? MG_FACING_WEST : MG_FACING_NORTH, first);
    }
}

static void draw_fields(mg_layout *layout)
{
    enum { FARMED_PERCENT = 90, BARREN_PERCENT = 15 };
    static const int32_t largest[MG_CITY_RANK_COUNT] = {44, 60, 80, 96};
    const mg_city_plan *plan = layout->plan;
    const mg_city_style *style = plan->style;
    int32_t reach = plan->reach;
    uint64_t random = mg_random_at(layout, MG_FOR_FIELD, 0, 0);
    farmer f = {layout,
                layout->crops + (layout->lots - plan->lots),
                layout->barren ? BARREN_PERCENT : FARMED_PERCENT,
                mg_byte_between(random, -MOST_SLANT, MOST_SLANT),
                largest[layout->rank],
                {0}};
    /* A terrain that is listed several times has the lot of the first. */
    for (int32_t i = 0; i < style->crop_count; i++)
        f.lots_of_crops[i] =
            (uint8_t)(MG_LOT_CROP +
                      ((const uint8_t *)memchr(style->crops, style->crops[i], (size_t)i + 1) - style->crops));
    memset(layout->crops, MG_LOT_COUNTRY, (size_t)(plan->stride * plan->stride));
    if (style->crop_count)
        divide(&f, (mg_point){-reach, -reach}, (mg_point){2 * reach + 1, 2 * reach + 1}, random);
}

typedef struct {
    mg_layout *layout;
    ptrdiff_t first, end; /* Lots. */
} rows_job;

/* Two rows more each way are read by what follows. */
MG_INLINE void lay_yards(const rows_job *job)
{
    enum { YARD_DEPTH = 2 };
    mg_layout *layout = job->layout;
    uint8_t *restrict lots = layout->plan->lots;
    uint8_t *restrict crops = layout->crops;
    const uint8_t *restrict clearance = layout->clearances;
    uint8_t near = layout->rank >= MG_TOWN ? MG_LOT_YARD : MG_LOT_GARDEN;
    uint8_t middling = layout->rank >= MG_TOWN ? MG_LOT_GARDEN : MG_LOT_COUNTRY;
    uint8_t block = (uint8_t)layout->block;
    ptrdiff_t margin = 2 * layout->plan->stride + 2;
    MG_VECTOR_LOOP
    for (ptrdiff_t i = job->first - margin, end = job->end + margin; i < end; i++) {
        uint8_t ground = clearance[i] <= YARD_DEPTH ? near
                         : clearance[i] <= block    ? middling
                                                    : MG_LOT_COUNTRY;
        /* Paving that no street has reached, as on an islet, is not laid after all. */
        uint8_t lot = lots[i] > MG_LOT_WAY && !mg_is_joined(lots[i]) ? MG_LOT_BEACH : lots[i];
        /* Nor is a wall round a far bank that no street has reached. */
        bool idle_wall = (lot == MG_LOT_WALL) & (clearance[i] > block);
        lot = ((lot == MG_LOT_TOWN) | idle_wall) ? ground : lot;
        lots[i] = lot;
        crops[i] &= (uint8_t) - (lot == MG_LOT_COUNTRY);
    }
}

/* Erodes the fields and dilates them again. */
MG_INLINE void lay_fields(const rows_job *job)
{
    uint8_t *restrict lots = job->layout->plan->lots;
    const uint8_t *restrict crops = job->layout->crops;
    uint8_t *restrict cores = job->layout->clearances; /* Which have no further use. */
    ptrdiff_t stride = job->layout->plan->stride;
    MG_VECTOR_LOOP
    for (ptrdiff_t i = job->first - stride - 1, end = job->end + stride + 1; i < end; i++) {
        uint8_t differences = 0;
        for (ptrdiff_t dy = -1; dy <= 1; dy++)
            for (ptrdiff_t dx = -1; dx <= 1; dx++)
                differences |= crops[i + dy * stride + dx] ^ crops[i];
        cores[i] = (uint8_t) - (differences == 0);
    }
    MG_VECTOR_LOOP
    for (ptrdiff_t i = job->first, end = job->end; i < end; i++) {
        uint8_t near_core = 0;
        for (ptrdiff_t dy = -1; dy <= 1; dy++)
            for (ptrdiff_t dx = -1; dx <= 1; dx++)
                near_core |= cores[i + dy * stride + dx];
        uint8_t crop = crops[i];
        lots[i] |= crop && !near_core ? MG_LOT_GARDEN : crop;
    }
}

MG_INLINE void lay_rows_body(const rows_job *job)
{
    lay_yards(job);
    lay_fields(job);
}
MG_KERNEL(lay_rows, rows_job)

void mg_lay_open_ground(mg_layout *layout, mg_rect wanted)
{
    _Static_assert(MG_LOT_COUNTRY == 0, "a crop is ORed into its lot");
    const mg_city_plan *plan = layout->plan;
    draw_fields(layout);
    lay_rows(plan->survey->work.simd,
             &(rows_job){
                 layout, mg_lot_offset(plan, (int32_t)wanted.x, (int32_t)wanted.y),
                 mg_lot_offset(plan, (int32_t)mg_rect_right(wanted), (int32_t)mg_rect_bottom(wanted)) + 1});
}

/* The ground that is left: yards and gardens among the houses, and a patchwork of fields round them. */
#include "world/features/plans/organic/layout.h"

void mg_lay_yards(mg_layout *layout)
{
    enum { YARD_DEPTH = 2 };
    uint8_t *restrict lots = layout->plan->lots;
    const uint8_t *restrict clearance = layout->clearances;
    uint8_t near = layout->rank >= MG_TOWN ? MG_LOT_YARD : MG_LOT_GARDEN;
    uint8_t middling = layout->rank >= MG_TOWN ? MG_LOT_GARDEN : MG_LOT_COUNTRY;
    uint8_t block = (uint8_t)layout->block;
    int32_t count = layout->plan->stride * layout->plan->stride;
    for (int32_t i = 0; i < count; i++) {
        uint8_t ground = clearance[i] <= YARD_DEPTH ? near
                         : clearance[i] <= block    ? middling
                                                    : MG_LOT_COUNTRY;
        /* Paving that no street has reached, as on an islet, is not laid after all. */
        uint8_t lot = lots[i] > MG_LOT_WAY && !mg_is_joined(lots[i]) ? MG_LOT_BEACH : lots[i];
        /* Nor is a wall round a far bank that no street has reached. */
        bool idle_wall = (lot == MG_LOT_WALL) & (clearance[i] > block);
        lots[i] = ((lot == MG_LOT_TOWN) | idle_wall) ? ground : lot;
    }
}

typedef struct {
    mg_layout *layout;
    int32_t percent; /* Of the fields near the city that are farmed. */
    int32_t slant;   /* Sixteenths of a cell by which each row is shifted from the one above. */
    int32_t largest; /* The most cells in a field. */
} farmer;

enum { WORD = sizeof(uint64_t) };

/* A word of lots at a time. Adding 127 to a lot sets its top bit, unless it is free. */
static void sow_word(uint8_t *lots, const uint8_t *seed)
{
    _Static_assert(MG_LOT_COUNTRY == 0 && MG_LOT_VALUES <= 128, "no sum carries into the next lot");
    const uint64_t each_byte = UINT64_MAX / UINT8_MAX;
    uint64_t word = 0;
    uint64_t crops = 0;
    memcpy(&word, lots, WORD);
    memcpy(&crops, seed, WORD);
    uint64_t vacant = ~(word + 127 * each_byte) >> 7 & each_byte;
    word |= crops & vacant * UINT8_MAX;
    memcpy(lots, &word, WORD);
}

/* Two fields of one crop would run together, so it tries to differ from those to its west and north. */
static uint8_t choose_crop(const mg_layout *layout, mg_point middle, mg_point size, uint64_t random)
{
    enum { TRIES = 4, LOOK = MG_PLAN_MARGIN };
    const mg_city_style *style = layout->plan->style;
    uint8_t west = *mg_lot_of(layout, (mg_point){middle.x - MG_MIN(size.x / 2 + 2, LOOK), middle.y});
    uint8_t north = *mg_lot_of(layout, (mg_point){middle.x, middle.y - MG_MIN(size.y / 2 + 1, LOOK)});
    uint8_t crop = 0;
    for (int i = 0; i < TRIES && (i == 0 || crop == west || crop == north); i++, random >>= 8) {
        /* A terrain that is listed several times has the lot of the first. */
        const uint8_t *first =
            memchr(style->crops, style->crops[mg_byte_between(random, 0, style->crop_count - 1)],
                   (size_t)style->crop_count);
        crop = (uint8_t)(MG_LOT_CROP + (first - style->crops));
    }
    return crop;
}

static void sow(const farmer *f, mg_point corner, mg_point size, uint64_t random)
{
    enum { NEAREST_END = 85, FARTHEST_END = 120 }; /* Percent of the reach, at which farms may end. */
    const mg_layout *layout = f->layout;
    int32_t reach = layout->plan->reach;
    mg_point middle = {corner.x + size.x / 2, corner.y + size.y / 2};
    middle.x += middle.y * f->slant >> 4;
    int32_t distance = mg_rough_distance(middle.x, middle.y) + MG_MAX(size.x, size.y) / 4;
    if (distance * 100 > reach * mg_byte_between(random, NEAREST_END, FARTHEST_END) ||
        !mg_byte_percent(random >> 8, f->percent) || MG_MAX(abs(middle.x), abs(middle.y)) > reach ||
        *mg_lot_of(layout, middle) == MG_LOT_WATER)
        return;
    uint8_t crop = choose_crop(layout, middle, size, random >> 16);
    uint8_t seed[2 * WORD] = {0}; /* Each window on it sows so many lots of a word. */
    memset(seed, crop, WORD);
    for (int32_t y = corner.y; y < corner.y + size.y; y++) {
        int32_t left = corner.x + (y * f->slant >> 4);
        int32_t right = MG_MIN(left + size.x, reach + 1);
        for (int32_t x = MG_MAX(left, -reach); x < right; x += WORD)
            sow_word(mg_lot_of(layout, (mg_point){x, y}), seed + MG_MAX(WORD - (right - x), 0));
    }
}

/* Halves the ground across its longer side until it is the size of a field. */
static void divide(const farmer *f, mg_point corner, mg_point size)
{
    enum { NARROWEST = 3 };
    uint64_t random = mg_random_at(f->layout, MG_FOR_FIELD, corner.x * 256 + size.x, corner.y * 256 + size.y);
    bool wide = size.x * mg_byte_between(random >> 24, 2, 8) > size.y * 4;
    int32_t length = wide ? size.x : size.y;
    if (size.x * size.y <= mg_byte_between(random >> 32, f->largest / 3, f->largest) ||
        length < 2 * NARROWEST) {
        sow(f, corner, size, mg_mix(random));
        return;
    }
    int32_t first =
        MG_CLAMP(length * mg_byte_between(random >> 40, 35, 65) / 100, NARROWEST, length - NARROWEST);
    divide(f, corner, wide ? (mg_point){first, size.y} : (mg_point){size.x, first});
    divide(f, wide ? (mg_point){corner.x + first, corner.y} : (mg_point){corner.x, corner.y + first},
           wide ? (mg_point){size.x - first, size.y} : (mg_point){size.x, size.y - first});
}

/* A strip of crop one lot wide, such as a lane or a garden cuts off, is left to grass. */
static void drop_slivers(uint8_t *restrict out, const uint8_t *restrict lots, int32_t stride)
{
    for (int32_t i = stride; i < stride * (stride - 1); i++) {
        uint8_t lot = lots[i];
        bool is_crop = (uint8_t)(lot - MG_LOT_CROP) < MG_MAX_CROPS;
        bool thin = ((lots[i - 1] != lot) & (lots[i + 1] != lot)) |
                    ((lots[i - stride] != lot) & (lots[i + stride] != lot));
        out[i] = (is_crop & thin) ? MG_LOT_GARDEN : lot;
    }
}

void mg_lay_fields(mg_layout *layout)
{
    enum { MOST_SLANT = 2, FARMED_PERCENT = 90, BARREN_PERCENT = 15 };
    static const int32_t largest[MG_CITY_RANK_COUNT] = {40, 54, 72, 84};
    mg_city_plan *plan = layout->plan;
    farmer f = {layout, layout->barren ? BARREN_PERCENT : FARMED_PERCENT,
                mg_byte_between(mg_random_at(layout, MG_FOR_FIELD, 0, 0), -MOST_SLANT, MOST_SLANT),
                largest[layout->rank]};
    if (!plan->style->crop_count)
        return;
    divide(&f, (mg_point){-plan->reach, -plan->reach}, (mg_point){2 * plan->reach + 1, 2 * plan->reach + 1});
    /* The clearances have no further use. */
    drop_slivers(layout->clearances, plan->lots, plan->stride);
    drop_slivers(plan->lots, layout->clearances, plan->stride);
}

#include "world/raster/patches.h"

typedef struct {
    const mg_plane *plane;
    int16_t level;
    uint64_t inverse;
    uint64_t *rows;
} mask_job;

MG_INLINE void mask_above_body(const mask_job *job)
{
    int16_t level = job->level;
    for (int32_t y = 0; y < MG_BLOCK_SIZE; y++) {
        const int16_t *values = job->plane->values + y * job->plane->stride;
        uint8_t flags[MG_BLOCK_SIZE];
        MG_VECTOR_LOOP
        for (int x = 0; x < MG_BLOCK_SIZE; x++)
            flags[x] = (uint8_t) - (values[x] > level);
        job->rows[y] = mg_bits_of_flags(flags) ^ job->inverse;
    }
}
MG_KERNEL(mask_above, mask_job)

void mg_mask_block(mg_simd simd, const mg_plane *plane, int32_t level, bool invert, mg_block_mask *mask)
{
    mask_above(simd, &(mask_job){plane, (int16_t)level, invert ? UINT64_MAX : 0, mask->rows});
}

/* The runs of `wet` that hold a bit of `seeds`. A carry spreads them east, and doubling steps west. */
static uint64_t runs_with(uint64_t wet, uint64_t seeds)
{
    seeds |= ((wet + seeds) ^ wet) & wet;
    bool whole = !(seeds >> 1 & wet & ~seeds);
    for (int step = 1; !whole && step < MG_BLOCK_SIZE; step *= 2) {
        seeds |= seeds >> step & wet;
        wet &= wet >> step;
    }
    return seeds;
}

/* Moves the patch of the first sample of row `top` out of the mask, into zeroed rows. Returns how many rows
 * it has. */
static int32_t flood(uint64_t *mask, int32_t top, uint64_t rows[MG_BLOCK_SIZE])
{
    int32_t height = 1;
    mask += top;
    rows[0] = runs_with(mask[0], mask[0] & -mask[0]);
    mask[0] ^= rows[0];
    /* Bit y says that row y has grown since its neighbours were last looked at. */
    for (uint64_t grown = 1; grown;) {
        int32_t y = mg_lowest_bit(grown);
        grown &= grown - 1;
        for (int32_t beside = y ? y - 1 : 1; beside <= y + 1 && top + beside < MG_BLOCK_SIZE; beside += 2) {
            if (!(mask[beside] & rows[y]))
                continue;
            height = MG_MAX(height, beside + 1);
            uint64_t more = runs_with(mask[beside], mask[beside] & rows[y]);
            rows[beside] |= more;
            mask[beside] ^= more;
            grown |= (uint64_t)1 << beside;
        }
    }
    return height;
}

static mg_lake_patch *take_patch(mg_arena *arena, mg_block_mask *mask, int32_t top)
{
    uint64_t rows[MG_BLOCK_SIZE] = {0};
    int32_t height = flood(mask->rows, top, rows);
    mg_lake_patch *patch = mg_arena_take(arena, 1, sizeof *patch + height * sizeof *rows);
    if (!patch)
        return NULL;
    uint64_t columns = 0;
    int32_t samples = 0;
    for (int32_t y = 0; y < height; y++) {
        columns |= rows[y];
        samples += mg_count_bits(rows[y]);
    }
    int left = mg_lowest_bit(columns);
    *patch = (mg_lake_patch){.box = {mask->rect.x + left, mask->rect.y + top, mg_count_bits(columns), height},
                             .samples = samples};
    for (int32_t y = 0; y < height; y++)
        patch->rows[y] = rows[y] >> left;
    return patch;
}

bool mg_take_patches(mg_arena *arena, mg_block_mask *mask, mg_lake_patch **first)
{
    *first = NULL;
    for (int32_t y = 0; y < MG_BLOCK_SIZE; y++) {
        for (; mask->rows[y]; first = &(*first)->next_in_block)
            if (!(*first = take_patch(arena, mask, y)))
                return false;
    }
    return true;
}

/* The patch's samples in a row, with that at `x` in bit 0. */
static uint64_t row_from(const mg_lake_patch *patch, int64_t x, int64_t y)
{
    int64_t offset = x - patch->box.x;
    if (y < patch->box.y || y > mg_rect_bottom(patch->box) || MG_MAX(offset, -offset) >= MG_BLOCK_SIZE)
        return 0;
    uint64_t row = patch->rows[y - patch->box.y];
    return offset > 0 ? row >> offset : row << -offset;
}

bool mg_patches_touch(const mg_lake_patch *a, const mg_lake_patch *b)
{
    mg_rect near = mg_rect_overlap(mg_rect_grow(a->box, 1), b->box);
    int64_t x = b->box.x;
    for (int64_t y = near.y; near.width > 0 && y <= mg_rect_bottom(near); y++)
        if (b->rows[y - b->box.y] &
            (row_from(a, x - 1, y) | row_from(a, x + 1, y) | row_from(a, x, y - 1) | row_from(a, x, y + 1)))
            return true;
    return false;
}

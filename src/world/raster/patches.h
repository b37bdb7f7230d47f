/* Connected patches of water within one square block of samples. A row of a block is one word, so whole rows
 * are flooded and compared at once. */
#pragma once

#include "base/compiler.h"
#include "noise/plane.h"

enum { MG_BLOCK_BITS = 6, MG_BLOCK_SIZE = 1 << MG_BLOCK_BITS };

/* Its samples are joined by their sides. */
typedef struct mg_lake_patch {
    mg_rect box;
    int32_t samples;
    struct mg_lake_patch *next_in_block;

    /* For lake_map.c. */
    struct mg_lake *lake;
    struct mg_lake_patch *next_in_lake;

    uint64_t rows[]; /* One for each of the box's, with its west edge in bit 0. */
} mg_lake_patch;

typedef struct {
    mg_rect rect;
    uint64_t rows[MG_BLOCK_SIZE];
} mg_block_mask;

/* Sets the rows to where a plane that is one block in size is above `level`, or with `invert` where it is
 * not. */
void mg_mask_block(mg_simd simd, const mg_plane *plane, int32_t level, bool invert, mg_block_mask *mask);

/* Empties the mask into a list of patches. False if memory runs out. */
bool mg_take_patches(mg_arena *arena, mg_block_mask *mask, mg_lake_patch **first);

/* Whether the patch has any of the samples of a row from `left` to `right`. */
static inline bool mg_patch_meets_row(const mg_lake_patch *patch, int64_t y, int64_t left, int64_t right)
{
    left = MG_MAX(left - patch->box.x, 0);
    right = MG_MIN(right - patch->box.x, MG_BLOCK_SIZE - 1);
    return left <= right && (uint64_t)(y - patch->box.y) < (uint64_t)patch->box.height &&
           patch->rows[y - patch->box.y] << (MG_BLOCK_SIZE - 1 - right) >> (MG_BLOCK_SIZE - 1 - right + left);
}

/* Whether a sample of one shares a side with a sample of the other. */
bool mg_patches_touch(const mg_lake_patch *a, const mg_lake_patch *b);

/* A walk over a patch's runs of samples, row by row from the north-west. It starts as {patch}. */
typedef struct {
    const mg_lake_patch *patch;
    int32_t rows_begun;
    uint64_t rest;
    mg_rect run;
} mg_run_walk;

/* Moves `run` on to the next. False after the last. */
static inline bool mg_next_run(mg_run_walk *walk)
{
    mg_rect box = walk->patch->box;
    if (!walk->rest && walk->rows_begun == box.height)
        return false;
    if (!walk->rest)
        walk->rest = walk->patch->rows[walk->rows_begun++];
    int left = mg_lowest_bit(walk->rest);
    uint64_t carried = walk->rest + ((uint64_t)1 << left);
    int end = carried ? mg_lowest_bit(carried) : MG_BLOCK_SIZE;
    walk->run = (mg_rect){box.x + left, box.y + walk->rows_begun - 1, end - left, 1};
    walk->rest &= carried;
    return true;
}

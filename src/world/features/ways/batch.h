/* Many cells whose values are read from the survey together, which vector units do far faster than one cell
 * at a time. All of this is for the bodies of kernels. */
#pragma once

#include "world/features/ways/soundings.h"

/* The most cells, and the spare places that whole vectors may run into. */
enum { MG_BATCH_SIZE = 256, MG_BATCH_BLOCK = MG_LANES / 2, MG_BATCH_ROOM = MG_BATCH_SIZE + MG_BATCH_BLOCK };

typedef struct {
    mg_position sample; /* Cells are counted from the middle of this sample of the survey. */
    int32_t count;
    int32_t x[MG_BATCH_ROOM], y[MG_BATCH_ROOM];
} mg_batch;

/* Empties it, for cells near a fine position. Returns the fine position that they are then counted from. */
MG_INLINE mg_position mg_batch_begin(mg_batch *batch, mg_position near)
{
    enum { BITS = MG_SURVEY_LEVEL + MG_FINE_BITS, SIZE = 1 << BITS };
    batch->sample = (mg_position){near.x >> BITS, near.y >> BITS};
    batch->count = 0;
    return (mg_position){batch->sample.x * SIZE + SIZE / 2, batch->sample.y * SIZE + SIZE / 2};
}

/* Says how many cells have been put in. */
MG_INLINE void mg_batch_end(mg_batch *batch, int32_t count)
{
    batch->count = count;
    memset(batch->x + count, 0, MG_BATCH_BLOCK * sizeof *batch->x);
    memset(batch->y + count, 0, MG_BATCH_BLOCK * sizeof *batch->y);
}

/* The count, rounded up to whole vectors. What is read for the spare places means nothing. */
MG_INLINE int32_t mg_batch_lanes(const mg_batch *batch)
{
    return mg_whole_half_lanes(batch->count);
}

/* A rectangle of ground as the batch counts it. */
MG_INLINE mg_rect mg_batch_rect(const mg_batch *batch, mg_rect cells)
{
    enum { SIZE = 1 << MG_SURVEY_LEVEL };
    cells.x -= batch->sample.x * SIZE + SIZE / 2;
    cells.y -= batch->sample.y * SIZE + SIZE / 2;
    return cells;
}

/* mg_plane_between for each cell, on one of the survey's planes. */
MG_INLINE void mg_batch_read(const mg_batch *batch, const mg_plane *plane, int32_t *values)
{
    enum { SIZE = 1 << MG_SURVEY_LEVEL };
    int32_t count = batch->count;
    int32_t lanes = mg_batch_lanes(batch);
    int32_t stride = plane->stride;
    int32_t first = (int32_t)((batch->sample.y - plane->rect.y) * stride + batch->sample.x - plane->rect.x);
    MG_VECTOR_LOOP
    for (int32_t i = 0; i < lanes; i++)
        values[i] = first + (batch->y[i] >> MG_SURVEY_LEVEL) * stride + (batch->x[i] >> MG_SURVEY_LEVEL);
    /* Two samples side by side are one load, with the western in its low half. */
    uint32_t above[MG_BATCH_ROOM];
    uint32_t below[MG_BATCH_ROOM];
    memset(above + count, 0, MG_BATCH_BLOCK * sizeof *above);
    memset(below + count, 0, MG_BATCH_BLOCK * sizeof *below);
    for (int32_t i = 0; i < count; i++) {
        /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): `lanes` is at least `count`. */
        const uint16_t *pair = (const uint16_t *)plane->values + values[i];
        above[i] = pair[0] | (uint32_t)pair[1] << 16;
        below[i] = pair[stride] | (uint32_t)pair[stride + 1] << 16;
    }
    MG_VECTOR_LOOP
    for (int32_t i = 0; i < lanes; i++) {
        int32_t across = batch->x[i] & (SIZE - 1);
        int32_t down = batch->y[i] & (SIZE - 1);
        int32_t top_left = (int32_t)(above[i] << 16) >> 16;
        int32_t bottom_left = (int32_t)(below[i] << 16) >> 16;
        int32_t top = top_left * SIZE + (((int32_t)above[i] >> 16) - top_left) * across;
        int32_t bottom = bottom_left * SIZE + (((int32_t)below[i] >> 16) - bottom_left) * across;
        values[i] = (top * SIZE + (bottom - top) * down) >> (2 * MG_SURVEY_LEVEL);
    }
}

MG_INLINE void mg_batch_fill(const mg_batch *batch, int32_t value, int32_t *values)
{
    int32_t lanes = mg_batch_lanes(batch);
    for (int32_t i = 0; i < lanes; i++)
        values[i] = value;
}

/* Reads the coast plane and the lake plane. One that is not near reads as far from any shore. */
MG_INLINE void mg_batch_read_shores(const mg_batch *batch, const mg_survey *survey, mg_shores near,
                                    int32_t *coasts, int32_t *lakes)
{
    if (near.sea)
        mg_batch_read(batch, &survey->coast, coasts);
    else
        mg_batch_fill(batch, INT16_MAX, coasts);
    if (near.lakes)
        mg_batch_read(batch, &survey->lake, lakes);
    else
        mg_batch_fill(batch, INT16_MIN, lakes);
}

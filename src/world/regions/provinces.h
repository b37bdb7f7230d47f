/* Which province each sample of a window lies in. The sea has provinces too, which callers leave out. */
#pragma once

#include "world/regions/realms.h"
#include "world/terrain/survey.h"

/* A province's square of the lattice, relative to a grid's `corner`: its column, and its row above that. */
typedef uint32_t mg_province_label;

typedef struct {
    mg_province_label *labels; /* Row-major. */
    mg_rect rect;              /* Samples, in ground coordinates. */
    mg_position corner;
} mg_province_grid;

enum { MG_LABEL_COLUMN_BITS = 16 };

static inline mg_position mg_labelled_square(const mg_province_grid *grid, mg_province_label label)
{
    return (mg_position){grid->corner.x + (uint16_t)label, grid->corner.y + (label >> MG_LABEL_COLUMN_BITS)};
}

static inline mg_province_label mg_label_of(mg_position corner, mg_position square)
{
    return (uint32_t)(square.x - corner.x) | (uint32_t)(square.y - corner.y) << MG_LABEL_COLUMN_BITS;
}

static inline mg_province_label *mg_label_at(const mg_province_grid *grid, int64_t x, int64_t y)
{
    return grid->labels + (y - grid->rect.y) * grid->rect.width + (x - grid->rect.x);
}

/* The rectangle's samples are 2^shift cells apart. The survey need only have begun. False if memory runs out.
 */
bool mg_find_provinces(const mg_survey *survey, mg_rect rect, int shift, mg_province_grid *grid);

/* Makes each label that of its province's realm. False if memory runs out. */
bool mg_merge_into_realms(const mg_survey *survey, mg_province_grid *grid);

/* The columns and rows that the labels reach, for a table with a place for each. */
mg_point mg_label_extent(const mg_province_grid *grid);

static inline size_t mg_label_index(mg_point extent, mg_province_label label)
{
    return (size_t)(label >> MG_LABEL_COLUMN_BITS) * extent.x + (uint16_t)label;
}

/* The cells of a search area, made a chunk at a time as the search comes to them. */
#pragma once

#include "world/query/routing/area.h"

/* What a step onto a cell costs. */
enum { MG_COST_BARRED, MG_COST_WAY, MG_COST_OPEN, MG_COST_ROUGH, MG_COST_SWAMP };

typedef struct {
    uint8_t terrain;
    uint8_t marks; /* MG_ON_SKELETON, and lower bits that are the search's own and 0 at first. */
} mg_grid_cell;

/* The skeleton is the ways, the cells that touch what is barred, and a net of straight lines across the rest.
 * It joins all that the land joins, with far fewer cells. */
enum { MG_ON_SKELETON = 1 << 7 };

typedef struct {
    mg_grid_cell cells[MG_CHUNK_SIZE * MG_CHUNK_SIZE];
    mg_rect ground;
    bool has_ways; /* The search's own too. */
} mg_grid_chunk;

typedef struct {
    const mg_search_area *area;
    mg_point corner; /* Of the area, in its first chunk. */
    int32_t columns;
    mg_grid_chunk **chunks;
    int32_t chunk_count;
    uint8_t costs[UINT8_MAX + 1]; /* By terrain. */
} mg_grid;

/* Here false and NULL mean that memory ran out. */
bool mg_grid_open(mg_grid *grid, const mg_search_area *area);
mg_grid_chunk *mg_grid_make_chunk(mg_grid *grid, int32_t index);

static inline mg_grid_chunk *mg_grid_chunk_at(mg_grid *grid, mg_point at)
{
    int32_t index = (int32_t)((uint32_t)(at.y + grid->corner.y) / MG_CHUNK_SIZE) * grid->columns +
                    (int32_t)((uint32_t)(at.x + grid->corner.x) / MG_CHUNK_SIZE);
    return grid->chunks[index] ? grid->chunks[index] : mg_grid_make_chunk(grid, index);
}

static inline mg_grid_cell *mg_grid_at(mg_grid *grid, mg_point at)
{
    mg_grid_chunk *chunk = mg_grid_chunk_at(grid, at);
    uint32_t column = (uint32_t)(at.x + grid->corner.x) % MG_CHUNK_SIZE;
    uint32_t row = (uint32_t)(at.y + grid->corner.y) % MG_CHUNK_SIZE;
    return chunk ? &chunk->cells[row * MG_CHUNK_SIZE + column] : NULL;
}

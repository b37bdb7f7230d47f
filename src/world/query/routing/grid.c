#include "world/query/routing/grid.h"

#include "map/tile.h"
#include "world/raster/draw.h"

/* A pack's terrain is a way or a wood if it is drawn as one. */
static uint8_t cost_of(const mg_legend *legend, size_t terrain)
{
    const mg_legend_entry *entry = &legend->entries[terrain];
    if (!(entry->movement & MG_GROUND_LAYER))
        return MG_COST_BARRED;
    if (entry->groups & mg_world_legend.entries[MG_TRAIL].groups)
        return MG_COST_WAY;
    if (terrain == MG_SWAMP)
        return MG_COST_SWAMP;
    bool wood = entry->groups & mg_world_legend.entries[MG_FOREST].groups;
    return wood || terrain == MG_HILLS || terrain == MG_SNOW ? MG_COST_ROUGH : MG_COST_OPEN;
}

bool mg_grid_open(mg_grid *grid, const mg_search_area *area)
{
    mg_location first = mg_area_location(area, (mg_point){0, 0});
    *grid = (mg_grid){.area = area,
                      .corner = {(int32_t)(first.x - mg_floor_div(first.x, MG_CHUNK_SIZE) * MG_CHUNK_SIZE),
                                 (int32_t)(first.y - mg_floor_div(first.y, MG_CHUNK_SIZE) * MG_CHUNK_SIZE)}};
    grid->columns = (grid->corner.x + area->cells.width) / MG_CHUNK_SIZE + 1;
    int32_t rows = (grid->corner.y + area->cells.height) / MG_CHUNK_SIZE + 1;
    const mg_legend *legend = &area->survey.world->content->legend;
    for (size_t i = 0; i < legend->count; i++)
        grid->costs[i] = cost_of(legend, i);
    grid->chunks = MG_ZEROED(area->survey.work.arena, mg_grid_chunk *, grid->columns * rows);
    return grid->chunks;
}

static void fill_chunk(const mg_grid *grid, const uint8_t *tiles, mg_grid_chunk *chunk)
{
    enum { SIZE = MG_CHUNK_SIZE, MESH = 30 };
    uint8_t padded[(SIZE + 2) * SIZE + 2] = {0};
    uint8_t *costs = padded + SIZE + 1;
    for (int32_t i = 0; i < SIZE * SIZE; i++)
        costs[i] = grid->costs[tiles[i]];
    MG_VECTOR_LOOP
    for (int32_t i = 0; i < SIZE * SIZE; i++) {
        uint8_t least = UINT8_MAX;
        for (int32_t row = -SIZE; row <= SIZE; row += SIZE)
            for (int32_t column = -1; column <= 1; column++)
                least = MG_MIN(least, costs[i + row + column]);
        chunk->cells[i].terrain = tiles[i];
        chunk->cells[i].marks = ((least == MG_COST_BARRED) | (costs[i] == MG_COST_WAY)) ? MG_ON_SKELETON : 0;
    }
    /* The last line is the far rim, where what is barred in the next chunk cannot be seen. */
    for (int32_t line = 0; line <= SIZE; line += MESH) {
        for (int32_t i = 0, at = MG_MIN(line, SIZE - 1); i < SIZE; i++)
            chunk->cells[at * SIZE + i].marks = chunk->cells[i * SIZE + at].marks = MG_ON_SKELETON;
    }
}

mg_grid_chunk *mg_grid_make_chunk(mg_grid *grid, int32_t index)
{
    const mg_survey *survey = &grid->area->survey;
    mg_arena *arena = survey->work.arena;
    mg_location first =
        mg_area_location(grid->area, (mg_point){index % grid->columns * MG_CHUNK_SIZE - grid->corner.x,
                                                index / grid->columns * MG_CHUNK_SIZE - grid->corner.y});
    mg_grid_chunk *chunk = MG_TAKE(arena, mg_grid_chunk, 1);
    mg_arena_mark mark = mg_arena_here(arena);
    mg_map map;
    if (!chunk ||
        !mg_draw_window(survey, (mg_window){first.x, first.y, MG_CHUNK_SIZE, MG_CHUNK_SIZE, 0}, 0, &map))
        return NULL;
    fill_chunk(grid, map.tiles, chunk);
    mg_arena_rewind(arena, mark);
    chunk->ground =
        (mg_rect){first.x + survey->origin.x, first.y + survey->origin.y, MG_CHUNK_SIZE, MG_CHUNK_SIZE};
    chunk->has_ways = false;
    grid->chunk_count++;
    return grid->chunks[index] = chunk;
}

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
    for (size_t i = 0; i < MG_COUNT(chunk->cells); i++)
        chunk->cells[i] = (mg_grid_cell){map.tiles[i], 0};
    mg_arena_rewind(arena, mark);
    chunk->ground =
        (mg_rect){first.x + survey->origin.x, first.y + survey->origin.y, MG_CHUNK_SIZE, MG_CHUNK_SIZE};
    chunk->has_ways = false;
    grid->chunk_count++;
    return grid->chunks[index] = chunk;
}

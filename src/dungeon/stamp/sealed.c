#include "dungeon/stamp/sealed.h"

#include "dungeon/grid/regions.h"

enum { STAND_IN = MG_MAX_TILES }; /* The one id that no legend has. */

static mg_status seal(mg_level *level, mg_cell cell, size_t first_of_prefab)
{
    level->marks[cell] |= MG_MARK_AUTHORED;
    if (!mg_is_open(level, cell)) /* An empty cell of the prefab, over rock. */
        return MG_OK;
    MG_TRY(mg_level_check_count(level, level->sealed_count, MG_MAX_ENTITIES, "sealed cells"));
    level->sealed = mg_arena_grow(level->arena, level->sealed, level->sealed_count, &level->sealed_capacity,
                                  sizeof *level->sealed);
    if (!level->sealed)
        return mg_no_memory(level->error);
    level->sealed[level->sealed_count++] =
        (mg_sealed_cell){cell, (int32_t)first_of_prefab, level->tiles[cell]};
    level->tiles[cell] = STAND_IN;
    return MG_OK;
}

mg_status mg_seal_cells(mg_level *level, const mg_view *view, mg_point corner)
{
    const mg_prefab *prefab = view->prefab;
    if ((level->seal == MG_SEALED_FROM_FLOOR ? prefab->layers[0].cut_off : prefab->sealed) == MG_NO_CELL)
        return MG_OK;
    const size_t first = level->sealed_count;
    level->traits[STAND_IN] = MG_TRAIT_SEALED;
    for (int32_t y = 0; y < view->height; y++)
        for (int32_t x = 0; x < view->width; x++)
            if (mg_is_sealed(level, view->prefab, mg_view_cell(view, x, y)))
                MG_TRY(seal(level, mg_cell_at(level, corner.x + x, corner.y + y), first));
    return MG_OK;
}

static void restore_tiles(const mg_level *level)
{
    for (size_t i = 0; i < level->sealed_count; i++)
        if (level->tiles[level->sealed[i].cell] == STAND_IN)
            level->tiles[level->sealed[i].cell] = level->sealed[i].tile;
}

/* A prefab may have no wall of its own round a sealed cell, and then the rock there must stay. */
static void keep_shut(const mg_level *level, mg_cell cell)
{
    level->tiles[cell] = STAND_IN;
    for (int direction = 0; direction < MG_DIRECTIONS; direction++)
        level->marks[cell + level->steps[direction]] |= MG_MARK_AUTHORED;
}

mg_status mg_free_opened_cells(mg_level *level)
{
    if (level->sealed_count == 0)
        return MG_OK;
    restore_tiles(level);
    const mg_arena_mark scratch = mg_arena_here(level->arena);
    mg_regions regions;
    MG_TRY(mg_regions_find(level, level->tiles, level->traits, MG_TRAIT_OPEN, &regions));
    const int32_t *region_at = mg_regions_paint(level, &regions);
    if (!region_at)
        return mg_no_memory(level->error);
    size_t kept = 0;
    for (size_t i = 0; i < level->sealed_count; i++) {
        /* Even if a corridor has taken it over, it is the room's floor, and must stay. */
        level->marks[level->sealed[i].cell] |= MG_MARK_AUTHORED;
        if (region_at[level->sealed[i].cell] != region_at[mg_cell_of(level, level->start)]) {
            keep_shut(level, level->sealed[i].cell);
            level->sealed[kept++] = level->sealed[i];
        }
    }
    level->sealed_count = kept;
    mg_arena_rewind(level->arena, scratch);
    return MG_OK;
}

mg_status mg_publish_sealed(const mg_level *level, mg_map *map)
{
    if (level->sealed_count == 0)
        return MG_OK;
    restore_tiles(level);
    map->sealed = MG_TAKE(level->arena, mg_point, level->sealed_count);
    if (!map->sealed)
        return mg_no_memory(level->error);
    for (; map->sealed_count < level->sealed_count; map->sealed_count++)
        map->sealed[map->sealed_count] = mg_point_of(level, level->sealed[map->sealed_count].cell);
    return MG_OK;
}

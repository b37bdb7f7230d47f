/* What the code that chooses sprites has to work with. Most follow from the tiles, a row at a time. What
 * comes from a map's lists, such as buildings and entities, is put on the stage beforehand and laid over each
 * row. */
#pragma once

#include "base/simd.h"
#include "map/tile.h"
#include "render/scene.h"

enum { MG_NEIGHBOURS = 8, MG_CELL_SALT = 1 };

typedef struct mg_level_stage mg_level_stage;
typedef struct mg_world_stage mg_world_stage;
typedef struct mg_figure mg_figure;

/* How a pack's own art draws one entry of the legend. */
typedef struct {
    const mg_own_look *look; /* NULL if it does not. */
    const uint8_t *same;     /* By id, whether a neighbour is of its kind. */
    int on;                  /* The id of what shows through it, or -1. */
} mg_own_binding;

typedef struct mg_stage {
    const mg_map *map;
    mg_art art;
    mg_arena *arena;
    const uint8_t *tiles; /* At the map's first cell, with at least MG_BORDER more on every side. */
    ptrdiff_t stride;
    ptrdiff_t steps[MG_NEIGHBOURS]; /* Clockwise from north, like the bits of a mask. */
    mg_own_binding own[UINT8_MAX + 1];
    const mg_level_stage *level; /* One of these two is NULL. */
    const mg_world_stage *world;

    struct mg_painted_stage *painted; /* NULL if no room has tiles of its own. */

    mg_figure *figures;
    size_t figure_count, figure_capacity;
    uint32_t *first_figures, *last_figures; /* By row, and counted from 1. */
    bool out_of_memory;
    mg_sprite_row row; /* It is clear when a stage is asked to fill it. */
} mg_stage;

/* Those that return a bool return false when memory runs out. */
bool mg_level_stage_begin(mg_stage *stage);
void mg_level_stage_row(const mg_stage *stage, int32_t y);
bool mg_world_stage_begin(mg_stage *stage, mg_simd simd);
void mg_world_stage_row(const mg_stage *stage, int32_t y);
bool mg_own_bind(mg_stage *stage);
bool mg_painted_stage_begin(mg_stage *stage);
/* After the rest of the row is laid. */
void mg_lay_piles(const mg_stage *stage, int32_t y);

/* What rules or the pack's art give a cell, or 0. It also sets the cell's turn in the stage's row. */
mg_sprite mg_own_choose(const mg_stage *stage, int32_t x, int32_t y, uint64_t bits);

/* Has a sprite laid over a cell, which is counted from the map's first. One off the map is dropped. */
void mg_stage_put(mg_stage *stage, int64_t x, int64_t y, mg_sprite_layer layer, mg_sprite sprite);
void mg_lay_figures(const mg_stage *stage, int32_t y);
void mg_put_buildings(mg_stage *stage);

static inline bool mg_is_amid_its_kind(const uint8_t *cell, ptrdiff_t stride)
{
    const uint8_t own = *cell, *north = cell - stride, *south = cell + stride;
    return !((north[-1] ^ own) | (north[0] ^ own) | (north[1] ^ own) | (cell[-1] ^ own) | (cell[1] ^ own) |
             (south[-1] ^ own) | (south[0] ^ own) | (south[1] ^ own));
}

static inline bool mg_is_solid(const mg_legend_entry *entry)
{
    return !(entry->movement & MG_GROUND_LAYER);
}

static inline bool mg_set_suits(const mg_sprite_set *set, const mg_legend_entry *entry)
{
    return set && set->solid == mg_is_solid(entry);
}

/* A floor, door, pool or block in nearly the entry's colour. */
static inline const mg_sprite_set *mg_stand_in(const mg_tileset *tileset, const mg_legend_entry *entry)
{
    const char *prefix = mg_is_solid(entry) ? (entry->kind == MG_CELL_GROUND ? "any_pool_" : "any_block_")
                                            : (entry->kind == MG_CELL_DOOR ? "any_door_" : "any_floor_");
    return mg_tileset_nearest(tileset, prefix, entry->color);
}

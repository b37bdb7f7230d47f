/* What the parts of the decor pass share. */
#pragma once

#include "content/decor/decor.h"
#include "dungeon/decor/blocking.h"

/* What the pass knows of a cell. */
enum {
    MG_PLAN_PASSAGE = 1, /* Floor too narrow to be anything but a way through. It is never cut. */
    MG_PLAN_AISLE = 2,   /* On a straight way from an entrance to the middle of its room. */
    MG_PLAN_LISTED = 4,  /* In the feature that is being laid. */
    MG_PLAN_SPAN = 8,    /* Where that feature would like a bridge. */
};

typedef struct {
    mg_level *level;
    const mg_decor *decor;
    int32_t amount; /* The parameter, in percent. */
    int32_t floor_cells;
    const int32_t *room_at;
    uint8_t *plan;
    uint8_t tiles[MG_TILE_IDS]; /* The level's tile for each of the decor's, or MG_NO_DECOR. */
    bool bare[MG_TILE_IDS];     /* The level's tiles that decor may cover. */
    uint8_t spared;             /* The marks of cells that are left as they are. */
} mg_decorator;

static inline bool mg_is_bare(const mg_decorator *d, mg_cell cell)
{
    return d->bare[d->level->tiles[cell]] && !(d->level->marks[cell] & d->spared);
}

static inline bool mg_tile_is_walkable(const mg_level *level, uint8_t tile)
{
    return level->traits[tile] & MG_TRAIT_OPEN;
}

/* Puts one of the level's tiles on a bare cell, if that is safe and leaves the passages open. */
bool mg_put_decor(const mg_decorator *d, mg_cell cell, uint8_t tile);
/* Whether the cell is against a straight stretch of wall, and can be put there without crowding a door. */
bool mg_is_by_a_wall(const mg_decorator *d, mg_cell cell);

void mg_lay_feature(const mg_decorator *d, const mg_decor_feature *feature);
void mg_decorate_room(const mg_decorator *d, const mg_room *room);

/* Settles how each terrain of a world's legend is drawn: by the pack's own art, by the look or the `tile_`
 * set of its name, or else by a stand-in of nearly its colour. */
#pragma once

#include "render/stage.h"

typedef enum { MG_SCATTERED, MG_JOINED, MG_CLUSTERED, MG_PEAKS } mg_treatment;

typedef struct {
    mg_treatment treatment;
    mg_terrain_look look; /* Its ground is an index into the cast's. */
    mg_sprite first;      /* What is scattered; */
    uint16_t count;
    uint32_t odds;      /* and on how many cells in 65,536. */
    bool is_own_ground; /* Its own art is all in its ground. */
} mg_role;

/* Where two meet, the later lies over the earlier. A pack's own come first, as nothing may be drawn on them.
 */
typedef struct {
    mg_sprite first;
    uint16_t count;
    const uint16_t *own_tiles; /* In place of `first`, or NULL. */
    const mg_sprite_set *edge; /* May be NULL. */
    uint8_t patches;
    bool kept;
} mg_cast_ground;

typedef struct {
    mg_role roles[UINT8_MAX + 1];
    mg_cast_ground grounds[UINT8_MAX + 1]; /* The last, MG_BORROWED_GROUND, draws nothing. */
    uint8_t usual_ground;                  /* For what has none to borrow. */
} mg_cast;

void mg_cast_world(const mg_stage *stage, mg_cast *cast);

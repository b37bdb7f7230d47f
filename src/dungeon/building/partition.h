/* Divides one floor of a building into rooms. */
#pragma once

#include "content/interior/interiors.h"
#include "dungeon/grid/level.h"

enum { MG_MAX_BUILDING_ROOMS = 64 };

typedef struct {
    mg_patch floor;
    const mg_room_kind *kind;
    mg_point threshold; /* The cell of it on which one comes in, */
    int inward;         /* and the direction of that step. */
} mg_chamber;

/* The first room is the hub, which is entered from outside or by the stairs. */
typedef struct {
    mg_chamber rooms[MG_MAX_BUILDING_ROOMS];
    int32_t count;
    mg_point stairs; /* A corner of the hub, for those that lead up. */
} mg_partition;

/* `inside` is within the outer wall, and the hub will hold `threshold`. */
void mg_partition_floor(const mg_storey *storey, mg_patch inside, mg_point threshold, int inward, mg_rng *rng,
                        mg_partition *partition);

/* Whether its furniture lines up on its door, so that the door belongs in the middle of a wall. */
bool mg_room_is_formal(const mg_room_kind *kind);

/* The work that algorithms share. registry.c lists the passes that have a parameter, in the order they run.
 */
#pragma once

#include "dungeon/grid/level.h"

/* Puts the start and exit of a sized level on odd cells, at least three from every edge and in opposite
 * quarters of its longer side. They depend on nothing but the seed, the floor and the size. */
void mg_choose_stairs(mg_level *level, uint64_t seed);

/* Chooses the start or exit if the algorithm did not, and draws both. */
MG_MUST_USE mg_status mg_settle_stairs(mg_level *level);

/* Makes the walkable cells one region. Pockets of fewer than `least_pocket` cells with no stairs or entity
 * are walled up, and the rest joined by the shortest tunnels. A tunnel's ends become entrances. It avoids
 * authored cells, the rim and the sides of doors: MG_IMPOSSIBLE if those shut a region in. */
MG_MUST_USE mg_status mg_connect(mg_level *level, int32_t least_pocket);

MG_MUST_USE mg_status mg_place_vaults(mg_level *level, int32_t count);
/* The depth of rock in which any of the pack's vaults can be given a hall. */
int32_t mg_room_for_a_vault(const mg_level *level);
MG_MUST_USE mg_status mg_hang_doors(mg_level *level, int32_t percent);
MG_MUST_USE mg_status mg_place_locks(mg_level *level, int32_t count);
MG_MUST_USE mg_status mg_place_secrets(mg_level *level, int32_t count);
MG_MUST_USE mg_status mg_shape_rooms(mg_level *level, int32_t percent);
MG_MUST_USE mg_status mg_decorate(mg_level *level, int32_t amount);

/* Each leaves exactly `count` of its kind, those that prefabs brought included. */
MG_MUST_USE mg_status mg_place_treasure(mg_level *level, int32_t count);
MG_MUST_USE mg_status mg_place_monsters(mg_level *level, int32_t count);
MG_MUST_USE mg_status mg_place_traps(mg_level *level, int32_t count);

/* Lets the spawn tables choose the type of each plain monster, trap and treasure that a prefab brought. */
MG_MUST_USE mg_status mg_spawn_for_prefabs(mg_level *level);

/* Fills the map's rooms, links and doors from the tiles. */
MG_MUST_USE mg_status mg_list_rooms_and_doors(const mg_level *level, mg_map *map);

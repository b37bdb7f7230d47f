/* Putting prefabs on a level. */
#pragma once

#include "content/prefab/prefab.h"
#include "dungeon/stamp/sealed.h"

/* Ground that can hold the stairs. */
static inline bool mg_is_free_ground(const mg_symbol *symbol)
{
    return (symbol->movement & MG_GROUND_LAYER) && symbol->kind != MG_SYMBOL_DOOR && !symbol->entity;
}

static inline bool mg_can_hold_stairs(const mg_level *level, const mg_prefab *prefab, int32_t cell)
{
    return mg_is_free_ground(&level->pack->symbols[prefab->cells[cell]]) &&
           !mg_is_sealed(level, prefab, cell);
}

/* A copy whose prefabs may be changed, with room for as many symbols as a cell can name. NULL without memory.
 */
mg_pack *mg_copy_pack(const mg_pack *pack, mg_arena *arena);

/* Under a random one of the transforms that its group allows. */
mg_view mg_random_view(mg_level *level, const mg_prefab *prefab);

/* Lays the tiles, marks them as authored and adds the entities. Empty cells leave the level as it is. */
MG_MUST_USE mg_status mg_stamp(mg_level *level, const mg_view *view, mg_point corner);

/* Adds the symbol's trap or actor, as often as its chance says. */
MG_MUST_USE mg_status mg_stamp_entity(mg_level *level, const mg_symbol *symbol, mg_cell cell);

/* The box round the floor of a view stamped at that corner; of no size if it has none. */
mg_patch mg_floor_box(const mg_view *view, mg_point corner);

/* Whether a view stamped at that corner has floor that is not sealed, and so can be a room. */
bool mg_has_open_floor(const mg_level *level, const mg_view *view, mg_point corner);

/* Adds the room of a view stamped at that corner. From generation 2 it says which prefab it is. */
MG_MUST_USE mg_status mg_add_prefab_room(mg_level *level, const mg_view *view, mg_point corner,
                                         const char *type);

/* Says the same of the room that was added last. */
void mg_name_prefab_room(const mg_level *level, const mg_view *view, mg_point corner);

/* The type of room that the prefab makes: what its role says, else its first tag, else `untagged`. */
const char *mg_room_type(const mg_pack *pack, const mg_prefab *prefab, const char *untagged);

/* The prefab's cell for MG_SYMBOL_START or MG_SYMBOL_EXIT: a random one of those drawn or, with none, the
 * free ground nearest its middle. */
MG_MUST_USE mg_status mg_find_stairs(mg_level *level, const mg_prefab *prefab, mg_symbol_kind kind,
                                     int32_t *cell);

/* Makes that cell of a stamped view the level's start or exit. */
MG_MUST_USE mg_status mg_place_stairs(mg_level *level, const mg_view *view, mg_point corner,
                                      mg_symbol_kind kind);

/* The refusal when a deck runs out. `needed` is such as "room". */
MG_MUST_USE mg_status mg_out_of_prefabs(const mg_level *level, const char *needed);

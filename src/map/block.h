/* A map and all that it points to as one block of memory, for the C API and for memos. */
#pragma once

#include <mapgen/map.h>

size_t mg_map_block_size(const mg_map *map);

/* `block` has that size, and the alignment of an int64_t. The copy lies at its start. */
mg_map *mg_map_to_block(const mg_map *map, void *block);

/* Mends the pointers of a block whose bytes have been copied from the address `was`. */
void mg_map_block_moved(mg_map *map, uintptr_t was);

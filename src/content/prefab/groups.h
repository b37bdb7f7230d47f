/* The "prefabs" of a pack. */
#pragma once

#include "content/files/files.h"
#include "content/json/node.h"

/* Fills the groups and prefabs of a pack that has its legend. If the node is absent, every file is a prefab.
 * `files` is NULL for a pack in a request, which may name none. */
void mg_groups_read(const mg_node *list, const mg_pack_files *files, mg_arena *arena, mg_pack *pack);

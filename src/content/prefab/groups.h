/* The "prefabs" of a pack. */
#pragma once

#include "content/section.h"

/* Fills the groups and prefabs of a pack that has its legend. In a folder whose pack.json has no "prefabs",
 * they are the files that no other section has read, as files/choice.h chooses them. */
void mg_groups_read(const mg_section *section);

/* Reads just the `files` or `rows` of an entry, and its `transforms`, into a pack that has a legend and no
 * prefabs. The files are then no prefabs of the entry's own pack, unless its "prefabs" names them. */
void mg_group_read_drawings(const mg_node *entry, mg_arena *arena, mg_pack *pack, mg_group *group);

uint64_t mg_prefabs_hash(const mg_pack *pack);
/* Leaves the hash as it is if its entities have none. */
uint64_t mg_hash_own_properties(const mg_prefab *prefab, uint64_t hash);
uint64_t mg_under_hash(const mg_pack *pack);

/* In lower case. Adds to `count`. NULL after a fault that leaves none. */
const char **mg_tags_read(const mg_node *list, mg_arena *arena, size_t *count);

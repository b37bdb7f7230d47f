/* What is legal in a pack but cannot be meant. Each only warns, and does nothing unless someone listens. */
#pragma once

#include "content/files/files.h"
#include "content/json/node.h"

/* Such as "boss, shop" or "ground ". */
void mg_warn_of_stray_marks(const mg_node *node, const char *word);

/* Such as packs.json, which would be ignored. */
void mg_warn_of_misnamed_manifests(const mg_pack_files *files, const mg_faults *faults);

/* Blanks that lie inside a prefab where its floor should be. False if memory runs out. */
bool mg_warn_of_blank_floor(const mg_pack *pack, const mg_faults *faults, mg_arena *scratch);

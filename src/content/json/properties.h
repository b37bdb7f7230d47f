/* The `properties` that a pack gives a thing, which mapgen passes on to the game unread. */
#pragma once

#include "content/json/node.h"

enum { MG_PROPERTIES_MAX_BYTES = 1024 };

/* Copies the object into the arena as compact JSON with sorted keys. It leaves the result alone if the node
 * is absent. False after a fault. */
bool mg_properties_read(const mg_node *node, mg_arena *arena, const char **text);

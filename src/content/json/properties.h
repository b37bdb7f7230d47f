/* The `properties` that a pack gives a thing, which mapgen passes on to the game unread. */
#pragma once

#include "content/json/node.h"

enum { MG_PROPERTIES_MAX_BYTES = 1024 };

/* As compact JSON with sorted keys. Returns its size, which is 0 if memory runs out. Past the limit, the text
 * is of no use. */
size_t mg_properties_write(const json_t *object, char text[MG_PROPERTIES_MAX_BYTES + 1]);

/* Copies the object into the arena as that text. It leaves the result alone if the node
 * is absent. False after a fault. */
bool mg_properties_read(const mg_node *node, mg_arena *arena, const char **text);

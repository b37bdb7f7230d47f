/* Characters for what was drawn without one. */
#pragma once

#include "content/prefab/character.h"
#include "content/prefab/prefab.h"

/* The name's initial if it is free, else another that is: no tile's glyph, no character of the legend, and
 * not one of `keys`, an object that may be NULL. */
mg_glyph mg_free_glyph(const mg_pack *pack, const json_t *keys, const char *name);

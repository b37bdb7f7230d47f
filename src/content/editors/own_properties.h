/* The properties that an editor gives one entity. They lie over those of its entry in the legend. */
#pragma once

#include "content/editors/import.h"

/* Each is false after a fault. */

/* These add to `values`, in place of any of the same name. */
bool mg_add_tiled_properties(mg_import *import, const mg_element *owner, json_t *values);
bool mg_add_ldtk_fields(mg_import *import, const mg_element *entity, json_t *values);

/* Gives them to the entity that was just placed on the cell. `owner` is what a fault names. */
bool mg_keep_own_properties(mg_import *import, const mg_element *owner, int32_t cell, json_t *values);

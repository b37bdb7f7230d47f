/* The tileset that is compiled into the program, from the text sheets in assets/tileset. */
#pragma once

#include "base/status.h"
#include "content/tileset/tileset.h"

/* It is composed the first time that it is needed, and fails only if an edit has broken a sheet. */
MG_MUST_USE mg_status mg_tileset_builtin(const mg_tileset **tileset, mg_error *error);

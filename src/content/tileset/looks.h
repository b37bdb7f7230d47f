/* Reads looks.txt, which says how a tileset's sets draw the world's grounds, terrains and buildings. */
#pragma once

#include "base/asset.h"
#include "base/status.h"
#include "content/tileset/tileset.h"

/* The tileset has all its sets. */
MG_MUST_USE mg_status mg_looks_read(const mg_asset *sheet, mg_tileset *tileset, mg_error *error);

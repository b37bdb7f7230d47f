/* Reads a tileset from text sheets, whose format is in docs/built-in-art.md. */
#pragma once

#include "base/asset.h"
#include "base/status.h"
#include "content/tileset/tileset.h"

/* Fills a zeroed tileset. A refusal names the file and line. */
MG_MUST_USE mg_status mg_tileset_read(const mg_asset *sheets, mg_tileset *tileset, mg_error *error);

/* Whether one catalog may take another's place in a running server. */
#pragma once

#include "dungeon/dungeon.h"
#include "service/catalog/catalog.h"

/* Remembers that the level's pack, if it is one of the catalog's, has served that use. Safe from any thread.
 */
void mg_catalog_note_level(const mg_catalog *catalog, const mg_dungeon *level);

/* Refuses if a pack that has changed fails its trial for a use that it has served, or no longer reads for a
 * preset that it has served; or, if it has served nothing, fails a plain `mapgen check` that it used to pass.
 * Otherwise `fresh` remembers what `old` did. */
MG_MUST_USE mg_status mg_catalog_succeed(mg_catalog *fresh, const mg_catalog *old, mg_error *error);

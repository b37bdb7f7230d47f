/* Whether a pack works for a use, as `mapgen check` and a reload both ask. */
#pragma once

#include "dungeon/stamp/uses.h"

/* The use that a pack, which has prefabs, looks made for. */
const mg_use *mg_use_guess(const mg_pack *pack);

/* MG_OK if any of a few seeds gives a level. */
MG_MUST_USE mg_status mg_use_try(const mg_use *use, const mg_pack *pack, mg_error *error);

/* Inspects the pack and its vaults, and tries it if that shows no fault. */
void mg_use_examine(const mg_use *use, const mg_pack *pack, mg_faults *faults);
/* The same, for the first fault alone. */
MG_MUST_USE mg_status mg_use_check(const mg_use *use, const mg_pack *pack, mg_error *error);

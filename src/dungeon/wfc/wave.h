/* Chooses a pattern for each cell of a level, inside its rim, so that neighbours overlap. */
#pragma once

#include "dungeon/wfc/patterns.h"

/* Writes each cell's symbol to `symbols`, which has the level's shape. The start and the exit take one of the
 * set `for_stairs` if they can. `file` names the sample in a refusal. */
MG_MUST_USE mg_status mg_wave_collapse(mg_level *level, const mg_patterns *patterns,
                                       const uint64_t *for_stairs, const char *file, uint8_t *symbols);

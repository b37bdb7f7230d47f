/* A generation is to a saved map what a format version is to a file: one that a release has served is served
 * for ever, with the same cells. There is one generator; a mend is a step, or a row in a table, that says
 * from which generation it applies. */
#pragma once

typedef enum { MG_GENERATION_1 = 1, MG_GENERATION_2, MG_NEWEST_GENERATION = MG_GENERATION_2 } mg_generation;

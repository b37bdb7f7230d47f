/* The tiles of a Tiled layer or chunk, in any of its encodings. */
#pragma once

#include "content/editors/element.h"

/* `format` has the encoding and the compression, and `holder` has the data: in XML they are the <data> and
 * itself or a <chunk>; in JSON, the layer and itself or a chunk. The gids are in the arena. NULL after a
 * fault.
 */
const uint32_t *mg_tiled_data_read(const mg_element *format, const mg_element *holder, size_t count,
                                   mg_arena *arena);

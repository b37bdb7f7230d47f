/* An atlas as a PNG. */
#pragma once

#include "base/buffer.h"
#include "render/atlas.h"

MG_MUST_USE mg_status mg_write_atlas(const mg_atlas *atlas, mg_arena *arena, mg_buffer *out, mg_error *error);

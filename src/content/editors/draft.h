/* A first pack.json for a folder that has none. */
#pragma once

#include "base/buffer.h"
#include "content/files/files.h"

/* Its legend has every character and name in the folder's prefabs that the default legend lacks. Faults in
 * the files are passed over. */
MG_MUST_USE mg_status mg_draft_manifest(const mg_pack_files *files, mg_buffer *out, mg_error *error);

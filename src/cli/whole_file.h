/* Writing a file so that nobody ever sees a part of it. */
#pragma once

#include "base/status.h"

#include <stddef.h>

/* Writes `temporary`, which must be on the same file system, and then renames it to `path`. */
MG_MUST_USE mg_status mg_write_by_renaming(const char *path, const char *temporary, const void *bytes,
                                           size_t size, mg_error *error);

/* The same with a temporary file beside `path`, or beside what it links to, unless that is a device or a
 * pipe. A file that it replaces gives the new one its permissions, and one that is read-only is refused. */
MG_MUST_USE mg_status mg_write_whole_file(const char *path, const void *bytes, size_t size, mg_error *error);

/* Makes the folders that `path` would be in. */
MG_MUST_USE mg_status mg_make_parents(const char *path, mg_error *error);

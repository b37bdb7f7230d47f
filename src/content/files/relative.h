/* A file that another file of a pack refers to, as a Tiled tileset does to its image. */
#pragma once

#include "content/files/files.h"

/* `path` starts from the folder of the file called `from`. Only the pack's own list is searched, so nothing
 * outside it can be found. False after a fault. */
bool mg_pack_files_find_from(const mg_pack_files *files, const char *from, const char *path, size_t *index,
                             mg_faults *faults);

#include "cli/whole_file.h"

#include <errno.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool write_in_place(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    if (!file)
        return false;
    setvbuf(file, NULL, _IONBF, 0);
    bool written = fwrite(bytes, 1, size, file) == size;
    return fclose(file) == 0 && written;
}

static mg_status refuse(const char *path, mg_error *error)
{
    return mg_fail(error, MG_SYSTEM, "cannot write %s: %s", path, strerror(errno));
}

mg_status mg_write_by_renaming(const char *path, const char *temporary, const void *bytes, size_t size,
                               mg_error *error)
{
    if (write_in_place(temporary, bytes, size) && rename(temporary, path) == 0)
        return MG_OK;
    mg_status status = refuse(path, error);
    unlink(temporary);
    return status;
}

mg_status mg_write_whole_file(const char *path, const void *bytes, size_t size, mg_error *error)
{
    struct stat existing;
    if (lstat(path, &existing) == 0 && !S_ISREG(existing.st_mode))
        return write_in_place(path, bytes, size) ? MG_OK : refuse(path, error);
    const char *slash = strrchr(path, '/');
    char temporary[PATH_MAX];
    snprintf(temporary, sizeof temporary, "%.*s.mapgen-%ld.part", slash ? (int)(slash + 1 - path) : 0, path,
             (long)getpid());
    return mg_write_by_renaming(path, temporary, bytes, size, error);
}

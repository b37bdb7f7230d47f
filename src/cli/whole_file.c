#include "cli/whole_file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/magic.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

enum { READ_AND_WRITE = 0666, ANYONE = 0777 };

/* `mode` is for a new file, less the umask. */
static bool write_in_place(const char *path, mode_t mode, const char *bytes, size_t size)
{
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, mode);
    if (file < 0)
        return false;
    for (ssize_t count = 0; size > 0 && (count = write(file, bytes, size)) > 0; size -= (size_t)count)
        bytes += count;
    return close(file) == 0 && size == 0;
}

static mg_status refuse(const char *path, mg_error *error)
{
    return mg_fail(error, MG_SYSTEM, "cannot write %s: %s", path, strerror(errno));
}

static mg_status write_and_rename(const char *path, const char *temporary, mode_t mode, const void *bytes,
                                  size_t size, mg_error *error)
{
    if (write_in_place(temporary, mode, bytes, size) && rename(temporary, path) == 0)
        return MG_OK;
    mg_status status = refuse(path, error);
    unlink(temporary);
    return status;
}

mg_status mg_write_by_renaming(const char *path, const char *temporary, const void *bytes, size_t size,
                               mg_error *error)
{
    return write_and_rename(path, temporary, READ_AND_WRITE, bytes, size, error);
}

/* The name that the file's bytes are under, or will be. False for what is no file of a folder, such as
 * /dev/stdout. */
static bool follow_links(const char *path, char real[PATH_MAX])
{
    enum { MOST_LINKS = 40 };
    snprintf(real, PATH_MAX, "%s", path);
    for (int links = 0; links < MOST_LINKS; links++) {
        char target[PATH_MAX] = "";
        if (readlink(real, target, sizeof target - 1) < 0)
            return true;
        char *slash = strrchr(real, '/');
        char *name = slash ? slash + 1 : real;
        struct statfs system;
        *name = '\0';
        if (statfs(slash ? real : ".", &system) == 0 && system.f_type == PROC_SUPER_MAGIC)
            return false;
        name = target[0] == '/' ? real : name;
        size_t room = PATH_MAX - (size_t)(name - real);
        if ((size_t)snprintf(name, room, "%s", target) >= room)
            return false;
    }
    return false;
}

mg_status mg_write_whole_file(const char *path, const void *bytes, size_t size, mg_error *error)
{
    struct stat existing = {.st_mode = READ_AND_WRITE};
    char real[PATH_MAX];
    if (!follow_links(path, real) ||
        (stat(real, &existing) == 0 && (!S_ISREG(existing.st_mode) || access(real, W_OK) != 0)))
        return write_in_place(path, READ_AND_WRITE, bytes, size) ? MG_OK : refuse(path, error);
    const char *slash = strrchr(real, '/');
    char temporary[PATH_MAX];
    snprintf(temporary, sizeof temporary, "%.*s.mapgen-%ld.part", slash ? (int)(slash + 1 - real) : 0, real,
             (long)getpid());
    return write_and_rename(real, temporary, existing.st_mode & ACCESSPERMS, bytes, size, error);
}

mg_status mg_make_parents(const char *path, mg_error *error)
{
    const char *slash = strrchr(path, '/');
    char parent[PATH_MAX];
    snprintf(parent, sizeof parent, "%.*s", slash ? (int)(slash - path) : 0, path);
    if (!parent[0] || access(parent, F_OK) == 0)
        return MG_OK;
    MG_TRY(mg_make_parents(parent, error));
    if (mkdir(parent, ANYONE) != 0 && errno != EEXIST)
        return mg_fail(error, MG_SYSTEM, "cannot make the folder %s: %s", parent, strerror(errno));
    return MG_OK;
}

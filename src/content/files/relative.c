#include "content/files/relative.h"

#include <limits.h>
#include <string.h>

static const char slashes[] = "/\\";

/* Adds the steps of a path to `joined`, which is empty or ends with a slash. False if they leave the pack. */
static bool follow(const char *path, char *joined, size_t *length)
{
    while (*path) {
        size_t size = strcspn(path, slashes);
        if (size == 2 && strncmp(path, "..", size) == 0) {
            if (*length == 0)
                return false;
            for (--*length; *length > 0 && joined[*length - 1] != '/';)
                --*length;
        } else if (size > 1 || (size == 1 && *path != '.')) {
            memcpy(joined + *length, path, size);
            *length += size;
            joined[(*length)++] = '/';
        }
        path += size + (path[size] != '\0');
    }
    return true;
}

bool mg_pack_files_find_from(const mg_pack_files *files, const char *from, const char *path, size_t *index,
                             mg_faults *faults)
{
    char joined[PATH_MAX];
    size_t length = 0;
    bool is_absolute = strspn(path, slashes) > 0 || strchr(path, ':');
    if (is_absolute || strlen(from) + strlen(path) + 2 >= sizeof joined || !follow(from, joined, &length) ||
        !follow("..", joined, &length) || !follow(path, joined, &length))
        return mg_fault(faults, MG_INVALID,
                        "%s: \"%.100s\" is outside the pack; copy it in, and refer to the copy", from, path);
    joined[length - (length > 0)] = '\0';
    return mg_pack_files_find(files, joined, index) ||
           mg_fault(faults, MG_INVALID, "%s: the pack has no file \"%.100s\"", from, joined);
}

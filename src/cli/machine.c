/* /proc/self/cgroup names the process's group in each hierarchy, and /proc/self/mountinfo says where that
 * hierarchy, or a part of it, is mounted. A group is bound by its parents' limits too. */
#include "cli/machine.h"

#include "base/numbers.h"

#include <limits.h>
#include <sched.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LINE_SIZE = 3 * PATH_MAX, MOUNT_ROOT_FIELD = 3, MOUNT_POINT_FIELD, MOST_MOUNT_FIELDS = 16 };

static FILE *open_in(const char *folder, const char *name)
{
    char path[PATH_MAX];
    return snprintf(path, sizeof path, "%s/%s", folder, name) < (int)sizeof path ? fopen(path, "re") : NULL;
}

/* The word at `index` in a file of one line. 0 if there is none, or if it is "max" or -1, for no limit. */
static long long read_number(const char *folder, const char *name, int index)
{
    char line[64] = "";
    FILE *file = open_in(folder, name);
    if (!file)
        return 0;
    const char *word = fgets(line, sizeof line, file);
    fclose(file);
    if (word && index)
        word = strchr(word, ' ');
    long long number = word ? strtoll(word, NULL, 10) : 0;
    return MG_MAX(number, 0);
}

static void limit_cores(mg_machine *machine, long long quota, long long period)
{
    if (quota && period)
        machine->cores = (int)MG_MIN(machine->cores, (quota - 1) / period + 1);
}

static void apply_group(const char *folder, mg_machine *machine)
{
    /* Past memory.high the kernel slows a process down to a crawl. */
    static const char *const memory_files[] = {"memory.max", "memory.high", "memory.limit_in_bytes"};
    for (size_t i = 0; i < MG_COUNT(memory_files); i++) {
        size_t bytes = (size_t)read_number(folder, memory_files[i], 0);
        if (bytes)
            machine->memory = MG_MIN(machine->memory, bytes);
    }
    limit_cores(machine, read_number(folder, "cpu.max", 0), read_number(folder, "cpu.max", 1));
    limit_cores(machine, read_number(folder, "cpu.cfs_quota_us", 0),
                read_number(folder, "cpu.cfs_period_us", 0));
}

/* A container sees its own group as the top of the mount. */
static void apply_group_and_parents(const char *root, char *const *mount, const char *group,
                                    mg_machine *machine)
{
    const char *mount_root = strcmp(mount[MOUNT_ROOT_FIELD], "/") == 0 ? "" : mount[MOUNT_ROOT_FIELD];
    const char *below = strncmp(group, mount_root, strlen(mount_root)) == 0 ? group + strlen(mount_root) : "";
    char folder[PATH_MAX];
    if (snprintf(folder, sizeof folder, "%s%s%s", root, mount[MOUNT_POINT_FIELD], below) >=
        (int)sizeof folder)
        return;
    const char *top = folder + strlen(root) + strlen(mount[MOUNT_POINT_FIELD]);
    for (char *end = strchr(folder, '\0'); end && end >= top; end = strrchr(folder, '/')) {
        *end = '\0';
        apply_group(folder, machine);
    }
}

static bool lists(const char *list, const char *word)
{
    size_t length = strlen(word);
    for (const char *at = list; (at = strstr(at, word)); at++)
        if ((at == list || at[-1] == ',') && (at[length] == ',' || !at[length]))
            return true;
    return false;
}

/* `controllers` is empty for version 2. A line of mountinfo ends with the type, the source and the options.
 */
static void apply_hierarchy(const char *root, const char *controllers, const char *group, mg_machine *machine)
{
    FILE *mounts = open_in(root, "proc/self/mountinfo");
    if (!mounts)
        return;
    for (char line[LINE_SIZE]; fgets(line, sizeof line, mounts);) {
        char *fields[MOST_MOUNT_FIELDS];
        int count = 0;
        for (char *rest = line, *field;
             count < MOST_MOUNT_FIELDS && (field = strsep(&rest, " \n")) && *field;)
            fields[count++] = field;
        if (count > MOUNT_POINT_FIELD + 3 &&
            strcmp(fields[count - 3], *controllers ? "cgroup" : "cgroup2") == 0 &&
            (!*controllers || lists(fields[count - 1], controllers)))
            apply_group_and_parents(root, fields, group, machine);
    }
    fclose(mounts);
}

mg_machine mg_machine_measure(const char *root)
{
    cpu_set_t cores;
    mg_machine machine = {sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1,
                          (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE)};
    FILE *groups = open_in(root, "proc/self/cgroup");
    if (!groups)
        return machine;
    for (char line[LINE_SIZE]; fgets(line, sizeof line, groups);) {
        char *rest = line;
        strsep(&rest, ":");
        const char *controllers = strsep(&rest, ":");
        const char *group = strsep(&rest, "\n");
        if (group && (!*controllers || lists(controllers, "memory") || lists(controllers, "cpu")))
            apply_hierarchy(root, controllers, group, &machine);
    }
    fclose(groups);
    return machine;
}

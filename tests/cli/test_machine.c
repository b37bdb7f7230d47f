/* Reads cgroups from sample files, laid out as the kernel has them. */
#include "base/numbers.h"
#include "cli/machine.h"
#include "cli/whole_file.h"
#include "support/test.h"

#include <ftw.h>
#include <limits.h>
#include <stdio.h>

#define V2_MOUNT "35 25 0:30 / /sys/fs/cgroup rw,nosuid shared:9 - cgroup2 cgroup2 rw,nsdelegate\n"
#define V1_MOUNTS(top)                                                                  \
    "22 1 8:1 / / rw - ext4 /dev/sda1 rw\n"                                             \
    "40 35 0:36 " top " /sys/fs/cgroup/cpuset ro - cgroup cgroup rw,cpuset\n"           \
    "41 35 0:37 " top " /sys/fs/cgroup/cpu,cpuacct ro - cgroup cgroup rw,cpu,cpuacct\n" \
    "42 35 0:38 " top " /sys/fs/cgroup/memory ro master:18 - cgroup cgroup rw,memory\n"

enum { MEGABYTE = 1 << 20, MOST_FILES = 5, OPEN_FOLDERS = 8 };

static const struct {
    const char *what, *groups, *mounts;
    const char *files[MOST_FILES][2];
    int megabytes, cores; /* 0 for the machine's. */
} samples[] = {
    {"a container",
     "0::/\n",
     V2_MOUNT,
     {{"memory.max", "536870912\n"}, {"cpu.max", "50000 100000\n"}},
     512,
     1},
    {"no limits", "0::/a\n", V2_MOUNT, {{"a/memory.max", "max\n"}, {"a/cpu.max", "max 100000\n"}}, 0, 0},
    {"a service in a tighter slice",
     "0::/a.slice/b.service\n",
     V2_MOUNT,
     {{"a.slice/b.service/memory.max", "536870912\n"},
      {"a.slice/memory.max", "268435456\n"},
      {"a.slice/cpu.max", "150000 100000\n"}},
     256,
     2},
    {"a soft limit", "0::/\n", V2_MOUNT, {{"memory.max", "max\n"}, {"memory.high", "134217728\n"}}, 128, 0},
    {"a container of version 1",
     "5:cpuset:/docker/1f\n4:cpu,cpuacct:/docker/1f\n3:memory:/docker/1f\n0::/\n",
     V1_MOUNTS("/docker/1f"),
     {{"memory/memory.limit_in_bytes", "134217728\n"},
      {"cpu,cpuacct/cpu.cfs_quota_us", "100000\n"},
      {"cpu,cpuacct/cpu.cfs_period_us", "100000\n"}},
     128,
     1},
    {"a host of version 1",
     "4:cpu,cpuacct:/\n3:memory:/a\n",
     V1_MOUNTS("/"),
     {{"memory/memory.limit_in_bytes", "9223372036854771712\n"},
      {"memory/a/memory.limit_in_bytes", "268435456\n"},
      {"memory/b/memory.limit_in_bytes", "1048576\n"},
      {"cpu,cpuacct/cpu.cfs_quota_us", "-1\n"},
      {"cpu,cpuacct/cpu.cfs_period_us", "100000\n"}},
     256,
     0},
    {"nonsense", "\n:\n0:\n", "\n- cgroup2 a b\n", {{"memory.max", "1048576\n"}}, 0, 0},
};

static void put(const char *root, const char *folder, const char *name, const char *text)
{
    char path[PATH_MAX];
    mg_error error;
    snprintf(path, sizeof path, "%s/%s/%s", root, folder, name);
    ASSERT_OK(mg_make_parents(path, &error));
    FILE *file = fopen(path, "w");
    fputs(text, file);
    fclose(file);
}

static int remove_entry(const char *path, const struct stat *file, int kind, struct FTW *place)
{
    (void)file, (void)kind, (void)place;
    return remove(path);
}

START_TEST(the_tightest_limit_counts)
{
    for (size_t i = 0; i < MG_COUNT(samples); i++) {
        char root[] = "/tmp/mapgen-machine-XXXXXX";
        ck_assert(mkdtemp(root));
        mg_machine whole = mg_machine_measure(root);
        put(root, "proc/self", "cgroup", samples[i].groups);
        put(root, "proc/self", "mountinfo", samples[i].mounts);
        for (int file = 0; file < MOST_FILES && samples[i].files[file][0]; file++)
            put(root, "sys/fs/cgroup", samples[i].files[file][0], samples[i].files[file][1]);
        mg_machine machine = mg_machine_measure(root);
        nftw(root, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
        size_t memory = samples[i].megabytes ? (size_t)samples[i].megabytes * MEGABYTE : whole.memory;
        int cores = samples[i].cores ? MG_MIN(samples[i].cores, whole.cores) : whole.cores;
        ck_assert_msg(machine.memory == memory && machine.cores == cores, "%s: %zu bytes and %d cores",
                      samples[i].what, machine.memory, machine.cores);
    }
}
END_TEST

TEST_MAIN(the_tightest_limit_counts)

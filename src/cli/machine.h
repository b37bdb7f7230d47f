/* The cores and the memory that this process may use: the machine's, or less within a cgroup (v1 or v2). */
#pragma once

#include <stddef.h>

typedef struct {
    int cores; /* A quota is rounded up. */
    size_t memory;
} mg_machine;

/* `root` goes before /proc and /sys; it is "" but in tests. What cannot be read sets no limit. */
mg_machine mg_machine_measure(const char *root);

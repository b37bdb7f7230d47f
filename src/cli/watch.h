/* Notices saved files by looking at their times and sizes. Unlike the kernel's notices, that follows a file
 * that an editor replaces by renaming, and works in folders shared with a container or over a network. */
#pragma once

#include "cli/options.h"
#include "engine/clock.h"

typedef struct {
    uint64_t loaded, last_seen; /* Digests of the files' states. */
    mg_time pause;              /* Until it is worth looking again. */
} mg_watch;

/* Each takes the config file and the folders of packs from the options. Call this before reading them. */
void mg_watch_begin(mg_watch *watch, const mg_options *options);

/* True if the files have changed since then, and have stopped changing: a save may take several steps. */
bool mg_watch_has_changed(mg_watch *watch, const mg_options *options);

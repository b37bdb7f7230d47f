/* Reads the config file and the packs again for a running server. */
#pragma once

#include "cli/watch.h"
#include "http/server.h"

typedef struct {
    const mg_options *running; /* As the server started. */
    mg_options latest;         /* As they last read without a mistake, if they have been read again. */
    bool watching;
    mg_watch watch;
} mg_reloader;

/* Before the packs are first read, so that no save is missed. It holds nothing until a reload. */
mg_reloader mg_reloader_make(const mg_options *running);
void mg_reloader_free(mg_reloader *reloader);

/* With --watch: whether a file has been saved. */
bool mg_reloader_is_due(mg_reloader *reloader);

/* Says on standard error how it went. */
void mg_reload(mg_reloader *reloader, mg_server *server);

#pragma once

#include "base/status.h"

enum { MG_LISTENER_URL_SIZE = 96 };

/* Opens `count` sockets on one address, among which the kernel shares out connections. */
MG_MUST_USE mg_status mg_listen(const char *host, int port, int *sockets, int count,
                                char url[MG_LISTENER_URL_SIZE], mg_error *error);

/* An I/O thread: one listening socket and its connections. */
#pragma once

#include "http/server_state.h"

typedef struct mg_loop mg_loop;

/* Takes over the socket, even if it fails. */
MG_MUST_USE mg_status mg_loop_start(mg_server_state *state, int index, int listener, mg_loop **loop,
                                    mg_error *error);

/* Once the server is stopping: wake each loop, wait for each, close the engine, and then free them. */
void mg_loop_wake(mg_loop *loop);
void mg_loop_wait(mg_loop *loop);
void mg_loop_free(mg_loop *loop);
